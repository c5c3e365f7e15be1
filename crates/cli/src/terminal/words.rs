//! Puts values into words for reading.

use indicatif::DecimalBytes;
use rosemary_memory::{Error, ErrorCode, Folders, Installer};
use serde::Serialize;

/// A message can be a whole document; the JSON output has all of it.
const EXCERPT_CHARS: usize = 400;

/// The word that the JSON output has for a state, a role or the like.
pub fn name(value: &impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or_default().replace('_', " ")
}

/// "1 memory", "2 memories", "3 days".
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']))) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number} {stem}ies"),
        (_, None) => format!("{number} {noun}s"),
    }
}

/// An estimate, no more exact than it deserves.
pub fn duration(seconds: u64) -> String {
    match seconds {
        ..60 => "under a minute".into(),
        _ => format!("about {}", indicatif::HumanDuration(std::time::Duration::from_secs(seconds))),
    }
}

pub fn excerpt(text: &str) -> String {
    text.char_indices().nth(EXCERPT_CHARS).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// The engine's messages serve the window too, so the command that mends a model is named here.
pub fn explain(error: &anyhow::Error) -> String {
    match error.downcast_ref::<Error>().map(|error| error.code) {
        Some(ErrorCode::ModelMissing) => {
            let size = download_size().map_or_else(String::new, |size| format!(" That is {size} to download."));
            format!("{error:#} `rosemary models pull` downloads and verifies the models.{size}")
        }
        Some(ErrorCode::ModelDamaged | ErrorCode::ModelFailed) => {
            format!("{error:#} `rosemary models pull` downloads and verifies the models.")
        }
        _ => format!("{error:#}"),
    }
}

/// Of the models that are missing, so that nobody starts a download without knowing it.
fn download_size() -> Option<DecimalBytes> {
    let models = Installer::new(&Folders::from_environment().ok()?).status();
    let bytes = models.iter().filter(|model| !model.installed).map(|model| model.download_bytes).sum();
    (bytes > 0).then_some(DecimalBytes(bytes))
}
