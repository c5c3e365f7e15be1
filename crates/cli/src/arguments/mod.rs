//! The command line's grammar. Its doc comments are the text of `--help`, the manual pages and the reference.

mod category;
mod clients;
mod entities;
mod erase;
mod learning;
mod policy;
#[cfg(test)]
mod reference;
mod scope;
mod search;
mod transfer;
mod watch;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use clap_complete::Shell;
use rosemary_memory::{Id, Memory};

pub use clients::Clients;
pub use entities::{Entities, EntityChange, Related};
pub use erase::Erase;
pub use learning::{Add, Chat, Extract};
pub use policy::{Days, Policy, PolicyChange};
use scope::ScopeFlags;
pub use search::{List, Place, Search};
pub use transfer::{Backup, Import, PassphraseChange, QueueChange, RemoveData};
pub use watch::{Later, Watch};

const FOOTER: &str = "\
Start with `rosemary models pull`, then `rosemary add \"I live in Porto.\"` and `rosemary list`.
Put -- before a text that starts with a hyphen.

ROSEMARY_HOME names the vault's folder (on Linux, ~/.local/share/rosemary/vault).
ROSEMARY_MODELS names the models' folder (on Linux, ~/.cache/rosemary/models).
ROSEMARY_PASSPHRASE opens an encrypted vault without asking.";

#[derive(Parser)]
#[command(name = "rosemary", version, about, after_help = FOOTER)]
pub struct Arguments {
    /// Print JSON, and nothing else, on standard output
    #[arg(long, global = true, help_heading = "Output")]
    pub json: bool,
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Install, list or choose the models
    #[command(subcommand)]
    Models(Models),
    #[command(flatten)]
    Vault(Box<VaultCommand>),
    /// Serve an assistant over MCP, on standard input and output
    #[command(after_help = "JSON: the protocol's messages")]
    Mcp {
        /// The client that it acts as, from `clients list` [default: the only one]
        #[arg(long, value_name = "NAME")]
        client: Option<String>,
    },
    /// Serve Mem0's HTTP API to this machine's programs
    #[command(after_help = "JSON: {url}")]
    Serve {
        /// The port on loopback; 0 is any free one
        #[arg(long, value_name = "N", default_value_t = rosemary_connect::DEFAULT_PORT)]
        port: u16,
        /// Also answer to this name, such as host.docker.internal; it still listens on loopback only
        #[arg(long, value_name = "NAME")]
        allow_host: Vec<String>,
    },
    /// Shut every client out, until you unlock the vault here or in the window
    #[command(after_help = "JSON: {locked}")]
    Lock,
    /// Let clients in again
    #[command(after_help = "JSON: {locked}")]
    Unlock,
    /// Copy the vault to a file, encrypted if the vault is; restore such a copy; or make them automatically
    #[command(after_help = "JSON: {file}, or for automatic backups {schedule, backups, failure}")]
    Backup(Backup),
    /// Show whether the vault is encrypted; set, change or remove its passphrase
    #[command(after_help = "JSON: {encrypted, in_keyring}")]
    Passphrase {
        #[command(subcommand)]
        change: Option<PassphraseChange>,
    },
    /// Remove all of Rosemary's data from this machine
    #[command(after_help = "JSON: {removed: [path]}")]
    RemoveData(RemoveData),
    /// Examine the models, vault, processor and disk, and give each fault's remedy; safe to share
    #[command(after_help = "JSON: {results: [{aspect, health, detail, remedy}]}")]
    Doctor,
    /// Measure the chat model's speed on a prompt of 512 tokens
    #[command(after_help = "JSON: {model_file, prefill_tokens_per_s, decode_tokens_per_s}")]
    Bench,
    /// Print a script with which a shell completes these commands
    #[command(after_help = "JSON: {script}")]
    Completions {
        /// The shell that will read it
        shell: Shell,
    },
    /// Write the manual pages, for a package
    #[command(hide = true)]
    Manual {
        /// Where to write them; it is made if need be
        folder: PathBuf,
    },
}

#[derive(Subcommand)]
pub enum Models {
    /// Download and prepare the models; verify those that are installed, and replace any that is damaged
    #[command(after_help = "JSON: {results: [Model], photos: Model, chat: [ChatModel]}")]
    Pull {
        /// Copy them from this folder instead of downloading them
        #[arg(long, value_name = "FOLDER")]
        from: Option<PathBuf>,
        /// Get only the optional model that describes photos, which is otherwise left out
        #[arg(long)]
        photos: bool,
    },
    /// Show each model, its size and whether it is installed, and the models that can chat
    #[command(after_help = "JSON: {results: [Model], photos: Model, chat: [ChatModel]}")]
    List,
    /// Choose the model that chats, or the one that searches (the embedder); with no name, show both choices
    #[command(after_help = "JSON: {chat: ChatModel, embedder?, next?}")]
    Use {
        /// For chat: FILE.gguf, a name from `models list`, or built-in. For search: english or multilingual
        name: Option<String>,
        /// A new embedder must read every text again; leave that to the window or `extract`
        #[arg(long, requires = "name")]
        later: bool,
    },
}

#[derive(Subcommand)]
pub enum VaultCommand {
    /// Learn from a text, or keep it as written
    #[command(after_help = "JSON: {results: [Memory], replaced: [Memory], repeated: [id], retold: [Memory], skipped, \
                      explanation: [{text, step, reason, memory_id}]}")]
    Add(Add),
    /// Get one reply, or hold a conversation on standard input
    #[command(after_help = "JSON: {reply, stopped, used: [{kind, id}], offered: [Memory], conversation_id}")]
    Chat(Chat),
    /// Show who you are, as Rosemary knows you; or what it knows of one person
    #[command(after_help = "JSON: {sections: [{title, memories: [Memory]}]}")]
    About(entities::About),
    /// List the memories that Rosemary believes, oldest first
    #[command(after_help = "JSON: {results: [Memory]}")]
    List(List),
    /// Search memories or messages
    #[command(after_help = "JSON: {results: [Memory or Message, with score]}")]
    Search(Search),
    /// Show a memory with the words that it came from
    #[command(after_help = "JSON: Memory")]
    Show(MemoryId),
    /// Show every change to a memory
    #[command(after_help = "JSON: {results: [Event]}")]
    History(MemoryId),
    /// Correct and confirm a memory; its history keeps the old text
    #[command(after_help = "JSON: Memory")]
    Edit {
        /// The memory's id
        id: Id<Memory>,
        /// Its new text
        text: String,
    },
    /// Confirm that a memory is true; a held one is then believed
    #[command(after_help = "JSON: Memory")]
    Confirm(MemoryId),
    /// Give a memory to every chat reply, as far as the prompt has room
    #[command(after_help = "JSON: Memory")]
    Pin(MemoryId),
    /// Give a memory only to the replies that it bears on
    #[command(after_help = "JSON: Memory")]
    Unpin(MemoryId),
    /// Stop believing a memory, and do not learn it again; it can be restored
    #[command(after_help = "JSON: Memory, with replaced: [Memory] if it had replaced any")]
    Delete(MemoryId),
    /// Bring back a deleted or superseded memory
    #[command(after_help = "JSON: Memory")]
    Restore {
        /// The memory's id
        id: Id<Memory>,
        /// It holds beside the memory that replaced it, so do not ask which is true, now or later
        #[arg(long)]
        both_true: bool,
    },
    /// Take back a client's latest update of a memory
    #[command(after_help = "JSON: Memory")]
    Undo(MemoryId),
    /// Remove something from the vault's files for good; it previews and asks first
    #[command(
        after_help = "JSON: {id, erased_at, memories, revisions, messages, conversations, checked, stays?, matched_nothing?, out_of_reach}"
    )]
    Erase(Erase),
    /// List the stored conversations, newest first
    #[command(after_help = "JSON: {results: [{id, title, updated_at}]}")]
    Conversations(ScopeFlags),
    /// List the people, places and things that memories name; merge or split them
    #[command(after_help = "JSON: {results: [Entity]}")]
    Entities(Entities),
    /// Show the memories and entities around a person, place or thing
    #[command(after_help = "JSON: {results: [{hops, entities, memories}]}")]
    Related(Related),
    /// Show or change what may be remembered, and for how long
    #[command(after_help = "JSON: {rules, forbidden_names, lifetimes}")]
    Policy(Policy),
    /// Store chat histories, lists of memories, notes or an export, and learn from them
    #[command(after_help = "JSON: {id, formats, conversations, messages, memories, known, out_of_range, edited, \
        speakers, first_day, last_day, embedding_seconds, extraction_seconds, skipped, notes}")]
    Import(Import),
    /// List the imports that can be undone, newest first
    #[command(after_help = "JSON: {results: [{id, imported_at, user_id, formats, messages, memories}]}")]
    Imports,
    /// Keep folders of notes in step with the vault
    #[command(subcommand)]
    Watch(Watch),
    /// Learn from every message that waits in the queue, in all scopes
    #[command(after_help = "JSON: {messages, memories, failed, unread, unwritten}, and withdrawn with --again. \
        --dry-run: {messages, seconds, outdated: [Memory], left_alone, off_the_record}. \
        --undo: {read, waiting, added, withdrawn}")]
    Extract(Extract),
    /// Show the jobs that wait or have failed; pause or resume them
    #[command(after_help = "JSON: {waiting, failed, unembedded, paused, seconds_left, blocked}")]
    Queue {
        #[command(subcommand)]
        change: Option<QueueChange>,
    },
    /// Write the vault to a file that is not encrypted; with no scope flag, all of it
    #[command(after_help = "JSON: {file}")]
    Export {
        /// Its extension sets the format: .json is complete and can be imported, .md is to read, .csv is a table
        file: PathBuf,
        #[command(flatten)]
        scope: ScopeFlags,
    },
    /// Check the vault's integrity, and the search indexes against it
    #[command(after_help = "JSON: {memories, messages, faults}")]
    Check,
    /// Add, list or revoke the other programs that may use the vault; see what they did
    #[command(subcommand)]
    Clients(Clients),
}

#[derive(Args)]
pub struct MemoryId {
    /// The memory's id
    pub id: Id<Memory>,
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_grammar_is_consistent() {
        Arguments::command().debug_assert();
    }
}
