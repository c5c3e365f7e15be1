//! The grammar of the commands that look things up.

use clap::{Args, ValueEnum};
use rosemary_memory::{Filter, Moment, Period, Scope};

use super::ScopeFlags;

#[derive(Args)]
pub struct List {
    /// Include held, superseded, deleted and expired memories
    #[arg(long, conflicts_with = "as_of")]
    pub all: bool,
    #[command(flatten)]
    pub narrowing: Narrowing,
    #[command(flatten)]
    pub scope: ScopeFlags,
}

#[derive(Args)]
pub struct Search {
    /// What to look for; - answers each line of standard input with one line
    pub query: String,
    /// The most results to give
    #[arg(long, value_name = "N", default_value_t = defaults().top_k)]
    pub top_k: usize,
    /// Where to look
    #[arg(long = "in", value_enum, default_value_t = Place::Memories)]
    pub place: Place,
    /// The least similarity of a result, from 0, which admits unrelated texts, to 1
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true, default_value_t = defaults().threshold)]
    pub threshold: f32,
    /// Have a second model read and reorder the best results, which is slower
    #[arg(long)]
    pub rerank: bool,
    /// Show what each score is made of
    #[arg(long)]
    pub explain: bool,
    #[command(flatten)]
    pub narrowing: Narrowing,
    #[command(flatten)]
    pub scope: ScopeFlags,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Place {
    Memories,
    Messages,
}

#[derive(Args)]
#[command(next_help_heading = "Narrowing")]
pub struct Narrowing {
    /// Only what matches this filter, as in {"categories": "pets"}
    #[arg(long, value_name = "JSON")]
    filter: Option<String>,
    /// What was true in this year, month or day, as in 2024, 2024-02 or 2024-02-29
    #[arg(long, value_name = "DATE")]
    pub as_of: Option<Period>,
    /// What Rosemary believed at this time, in the words that it had then
    #[arg(long, value_name = "TIME")]
    pub known_at: Option<Moment>,
    /// Include expired memories
    #[arg(long)]
    pub show_expired: bool,
}

impl Narrowing {
    pub fn filter(&self) -> rosemary_memory::Result<Option<Filter>> {
        self.filter.as_deref().map(str::parse).transpose()
    }
}

fn defaults() -> rosemary_memory::Search {
    rosemary_memory::Search::new("", Scope::default())
}
