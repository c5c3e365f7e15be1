//! The grammar of `clients`.

use clap::Subcommand;
use rosemary_memory::client::Visit;
use rosemary_memory::{Category, Id};

use crate::terminal::name;

#[derive(Subcommand)]
pub enum Clients {
    /// Let a program use the vault, and print its token; it may send what it reads to its own servers
    Add {
        name: String,
        /// The one profile that it may use [default: me]
        #[arg(long, value_name = "NAME")]
        user: Option<String>,
        /// Let it use every user's memories, yours too; for an app of your own
        #[arg(long, conflicts_with = "user")]
        any_user: bool,
        /// Do not let it add, update or delete
        #[arg(long)]
        read_only: bool,
        /// A sensitive category that it may read
        #[arg(long, value_name = "CATEGORY", value_parser = category, value_delimiter = ',')]
        share: Vec<Category>,
    },
    /// Show each client and what it may do
    List,
    /// Refuse a client's requests from now on
    Revoke { name: String },
    /// Choose the sensitive categories that a client may read; with none, all are local only
    Share {
        name: String,
        #[arg(value_name = "CATEGORY", value_parser = category)]
        categories: Vec<Category>,
    },
    /// Print the settings that connect Claude Desktop, Claude Code, Cursor or VS Code as a client
    Settings { name: String },
    /// Show what a client read and wrote, newest first
    Log {
        name: String,
        /// The number of requests
        #[arg(long, default_value_t = 20, value_name = "N")]
        last: usize,
    },
    /// Take back the updates or deletions of one request in the log
    Undo { id: Id<Visit> },
}

fn category(text: &str) -> Result<Category, String> {
    let sensitive = || Category::ALL.into_iter().filter(|category| category.is_sensitive());
    let found = sensitive().find(|category| name(category).eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| format!("choose one of {}", sensitive().map(|it| name(&it)).collect::<Vec<_>>().join(", ")))
}
