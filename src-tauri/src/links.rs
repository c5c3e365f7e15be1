//! Hands a link to the user's browser or mail program. A model or an imported file may have written it.

use rosemary_memory::{Error, ErrorCode, Result};
use tauri::Url;

const LONGEST: usize = 8_000;

pub fn open(link: &str) -> Result<()> {
    open::that_detached(checked(link)?.as_str()).map_err(|cause| {
        Error::new(ErrorCode::FileFailed, format!("No program opened the link: {cause}. Copy it into your browser."))
    })
}

fn checked(link: &str) -> Result<Url> {
    let refuse = |reason: &str| Err(Error::new(ErrorCode::InvalidInput, format!("The link was not opened: {reason}.")));
    if link.len() > LONGEST {
        return refuse(&format!("it is longer than {LONGEST} bytes"));
    }
    let Ok(url) = Url::parse(link) else { return refuse("it is not a whole address") };
    // Some mail programs attach whichever local file such a link names.
    let attaches = url.query_pairs().any(|(name, _)| name.to_ascii_lowercase().starts_with("attach"));
    match url.scheme() {
        "mailto" if attaches => refuse("it would attach a file"),
        "http" | "https" | "mailto" => Ok(url),
        _ => refuse("Rosemary opens only web and mail addresses"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_web_and_mail_addresses_pass() {
        for link in ["https://example.com/a?attach=1", "HTTP://example.com", "mailto:ana@example.com?subject=Hi"] {
            assert!(checked(link).is_ok(), "{link}");
        }
        let long = format!("https://example.com/{}", "a".repeat(LONGEST));
        let others = ["file:///notes.txt", "javascript:void 0", "notes.txt", "--help", "", &long];
        for link in others.into_iter().chain(["mailto:ana@example.com?Attach=notes.txt"]) {
            assert_eq!(checked(link).unwrap_err().code, ErrorCode::InvalidInput, "{link}");
        }
    }
}
