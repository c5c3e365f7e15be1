//! The grammar of the commands that look things up.

use clap::{Args, ValueEnum};
use rosemary_memory::{Filter, Moment, Period};

use super::ScopeFlags;

#[derive(Args)]
pub struct List {
    /// Include held, superseded, deleted and expired memories
    #[arg(long)]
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
    /// The most results to give [default: 10]
    #[arg(long, value_name = "N")]
    pub top_k: Option<usize>,
    /// Where to look
    #[arg(long = "in", value_enum, default_value_t = Place::Memories)]
    pub place: Place,
    /// The least similarity of a result, from 0, which admits unrelated texts, to 1 [default: 0.1]
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true)]
    pub threshold: Option<f32>,
    /// Have the cross-encoder read the best results, which is slower
    #[arg(long)]
    pub rerank: bool,
    /// Show each signal's share of a score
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
pub struct Narrowing {
    /// Only what matches, as in {"categories": "pets"}
    #[arg(long, value_name = "JSON")]
    filter: Option<String>,
    /// What was true in 2024, 2024-02 or on 2024-02-29
    #[arg(long, value_name = "DATE")]
    pub as_of: Option<Period>,
    /// What Rosemary believed at this time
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

#[derive(Args)]
pub struct Related {
    /// A name, or an id from `entities`
    pub entity: String,
    /// How many memories away to go
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub hops: u8,
    #[command(flatten)]
    pub scope: ScopeFlags,
}
