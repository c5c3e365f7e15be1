//! The grammar of `add`, `chat` and `extract`.

use clap::Args;
use rosemary_memory::{Metadata, Moment, Period};

use super::ScopeFlags;

#[derive(Args)]
pub struct Add {
    /// What was said; - reads all of standard input
    pub text: String,
    /// Keep the text as one confirmed memory, as written
    #[arg(long, group = "keeping")]
    pub verbatim: bool,
    /// Keep an agent's run (JSON messages or a transcript) as one memory of its goal and steps; needs --agent
    #[arg(long, group = "keeping", requires = "agent")]
    pub procedure: bool,
    /// Say which step kept or dropped each sentence, and why
    #[arg(long, group = "keeping")]
    pub explain: bool,
    /// When it was said, as in 2024-02-29T18:30:00Z [default: now]
    #[arg(long, value_name = "TIME")]
    pub at: Option<Moment>,
    /// A JSON object to keep with each memory
    #[arg(long, value_name = "JSON", value_parser = metadata)]
    pub meta: Option<Metadata>,
    /// The last day, month or year in which it is recalled
    #[arg(long, value_name = "DATE")]
    pub expires: Option<Period>,
    #[command(flatten)]
    pub scope: ScopeFlags,
}

#[derive(Args)]
pub struct Chat {
    /// The message; without it or a photo, each line of standard input is one
    pub text: Option<String>,
    /// Attach a JPEG, PNG or WebP; only a model's description of it is kept. Repeat it for up to 8
    #[arg(long = "photo", value_name = "FILE")]
    pub photos: Vec<std::path::PathBuf>,
    /// Use memories, but store nothing and learn nothing
    #[arg(long)]
    pub private: bool,
    /// Give the model no memories or earlier messages; the message is still stored
    #[arg(long)]
    pub no_memory: bool,
    #[command(flatten)]
    pub scope: ScopeFlags,
}

#[derive(Args)]
pub struct Extract {
    /// Try failed jobs again too
    #[arg(long)]
    pub retry: bool,
    /// Also read again what an earlier version read, and withdraw its memories unless they are found again or you
    /// have decided on them; with no scope flag, in all scopes
    #[arg(long)]
    pub again: bool,
    /// Only show what --again would read and withdraw
    #[arg(long, requires = "again", conflicts_with_all = ["retry", "undo"])]
    pub dry_run: bool,
    /// Stop --again, bring back what it withdrew, and withdraw what it added
    #[arg(long, requires = "again", conflicts_with = "retry")]
    pub undo: bool,
    #[command(flatten)]
    pub scope: ScopeFlags,
}

fn metadata(text: &str) -> Result<Metadata, String> {
    serde_json::from_str(text).map_err(|error| format!(r#"{error}. Write a JSON object, such as {{"topic": "pets"}}."#))
}
