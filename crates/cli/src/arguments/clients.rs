//! The grammar of `clients`.

use clap::Subcommand;
use rosemary_memory::internal::client::Visit;
use rosemary_memory::{Category, Id};

use super::category;

#[derive(Subcommand)]
pub enum Clients {
    /// Let a program use the vault, and print its token; it may send what it reads to its own servers
    #[command(after_help = "JSON: {token}")]
    Add {
        /// What to call it, such as claude
        name: String,
        /// The one user whose memories it may use [default: me]
        #[arg(long, value_name = "NAME")]
        user: Option<String>,
        /// Let it use every user's memories, yours too; for an app of your own
        #[arg(long, conflicts_with = "user")]
        any_user: bool,
        /// Do not let it add, update or delete
        #[arg(long)]
        read_only: bool,
        /// Sensitive categories that it may read, with commas between them, as in health,money
        #[arg(long, value_name = "CATEGORY", value_parser = category::sensitive, value_delimiter = ',')]
        share: Vec<Category>,
    },
    /// Show each client and what it may do
    #[command(after_help = "JSON: {results: [Client]}")]
    List,
    /// Refuse a client's requests from now on
    #[command(after_help = "JSON: Client")]
    Revoke {
        /// The client's name
        name: String,
    },
    /// Choose the sensitive categories that a client may read; with none named, it reads none
    #[command(after_help = "JSON: Client")]
    Share {
        /// The client's name
        name: String,
        /// Such as health or money; they replace those that it had
        #[arg(value_name = "CATEGORY", value_parser = category::sensitive)]
        categories: Vec<Category>,
    },
    /// Print the settings that connect Claude Desktop, Claude Code, Cursor or VS Code as a client
    #[command(after_help = "JSON: {results: [{assistant, steps, text}]}")]
    Settings {
        /// The client's name
        name: String,
    },
    /// Show what a client read and wrote, newest first
    #[command(after_help = "JSON: {results: [{id, deed, at, count, elsewhere, memories, can_undo}]}")]
    Log {
        /// The client's name
        name: String,
        /// How many requests to show
        #[arg(long, default_value_t = 20, value_name = "N")]
        last: usize,
    },
    /// Take back the updates or deletions of one request in the log
    #[command(after_help = "JSON: {memories}")]
    Undo {
        /// The request's id, from `clients log`
        id: Id<Visit>,
    },
}
