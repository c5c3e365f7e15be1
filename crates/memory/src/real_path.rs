//! The one path by which a file or folder is stored and shown, whichever way the user named it.

use std::io;
use std::path::{Path, PathBuf};

/// As [`Path::canonicalize`], but `C:\Notes` where Windows gives `\\?\C:\Notes`, unless only that form reaches it.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let real = path.canonicalize()?;
    let familiar = real.to_str().and_then(without_prefix);
    Ok(familiar.filter(|familiar| familiar.canonicalize().is_ok_and(|same| same == real)).unwrap_or(real))
}

fn without_prefix(path: &str) -> Option<PathBuf> {
    let rest = path.strip_prefix(r"\\?\")?;
    match rest.strip_prefix(r"UNC\") {
        Some(share) => Some(format!(r"\\{share}").into()),
        None => (rest.get(1..3) == Some(r":\")).then(|| rest.into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drive_or_a_share_loses_the_prefix_and_a_volume_with_no_letter_keeps_it() {
        assert_eq!(without_prefix(r"\\?\C:\Notes"), Some(r"C:\Notes".into()));
        assert_eq!(without_prefix(r"\\?\UNC\attic\home\Notes"), Some(r"\\attic\home\Notes".into()));
        assert_eq!(without_prefix(r"\\?\Volume{7}\Notes"), None);
        assert_eq!(without_prefix("/home/ana/notes"), None);
    }
}
