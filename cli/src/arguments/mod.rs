//! The command line's grammar. Its doc comments are the text of `--help`.

mod clients;
mod policy;
mod search;
mod transfer;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use rosemary_memory::{Conversation, Entity, ErasureTarget, Id, Memory, Metadata, Moment, Period, Result, Scope};

pub use clients::Clients;
pub use policy::{Days, Policy, PolicyChange};
pub use search::{List, Place, Related, Search};
pub use transfer::{Backup, Import, PassphraseChange, QueueChange, RemoveData};

const FOOTER: &str = "\
Put -- before a text that starts with a hyphen.
ROSEMARY_HOME names the vault's folder, and ROSEMARY_MODELS that of the models.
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
    Mcp {
        /// The client that it acts as [default: the only one]
        #[arg(long, value_name = "NAME")]
        client: Option<String>,
    },
    /// Serve Mem0's HTTP API to this machine's programs
    Serve {
        /// 0 is any free one
        #[arg(long, value_name = "N", default_value_t = rosemary_connect::DEFAULT_PORT)]
        port: u16,
    },
    /// Shut every client out, until you unlock the vault here or in the window
    Lock,
    /// Let clients in again
    Unlock,
    /// Copy the vault to a file, encrypted if the vault is; or restore such a copy
    Backup(Backup),
    /// Show whether the vault is encrypted; set, change or remove its passphrase
    Passphrase {
        #[command(subcommand)]
        change: Option<PassphraseChange>,
    },
    /// Remove all of Rosemary's data from this machine
    RemoveData(RemoveData),
    /// Measure the chat model's speed at 512 tokens
    Bench,
}

#[derive(Subcommand)]
pub enum Models {
    /// Download, verify and quantize the models
    Pull {
        /// Copy them from this folder instead of downloading them
        #[arg(long, value_name = "FOLDER")]
        from: Option<PathBuf>,
    },
    /// Show each model, its size and whether it is installed, and the models that can chat
    List,
    /// Choose the chat model, or the embedder and embed every text with it; with no name, show the choices
    Use {
        /// For chat: FILE.gguf, a name from `models list`, or built-in. For search: english or multilingual
        name: Option<String>,
        /// Leave the embedding to the window or to `extract`
        #[arg(long, requires = "name")]
        later: bool,
    },
}

#[derive(Subcommand)]
pub enum VaultCommand {
    /// Learn from a text, or keep it as written
    Add(Add),
    /// Store chat histories, lists of memories, notes or an export, and learn from them
    Import(Import),
    /// List the imports that can be undone
    Imports,
    /// Work off the queue of messages, in all scopes
    Extract {
        /// Try failed jobs again too
        #[arg(long)]
        retry: bool,
    },
    /// Show the jobs that wait or have failed; pause or resume them
    Queue {
        #[command(subcommand)]
        change: Option<QueueChange>,
    },
    /// List the believed memories
    List(List),
    /// Search memories or messages
    Search(Search),
    /// Walk from a person, place or thing to the memories and entities around it
    Related(Related),
    /// Show a memory with its sources
    Show { id: Id<Memory> },
    /// Show every change to a memory
    History { id: Id<Memory> },
    /// Correct a memory; its history keeps the old text
    Edit { id: Id<Memory>, text: String },
    /// Confirm that a memory is true
    Confirm { id: Id<Memory> },
    /// Give a memory to every reply, as far as the prompt has room
    Pin { id: Id<Memory> },
    /// Give a memory only to the replies that it bears on
    Unpin { id: Id<Memory> },
    /// Stop believing a memory, and do not learn it again; it can be restored
    Delete { id: Id<Memory> },
    /// Bring back a deleted or superseded memory
    Restore { id: Id<Memory> },
    /// Take back a client's latest update of a memory
    Undo { id: Id<Memory> },
    /// Add, list or revoke the other programs that may use the vault; see what they did
    #[command(subcommand)]
    Clients(Clients),
    /// List the people, places and things that memories name; merge or split them
    Entities(Entities),
    /// Show or change what may be remembered
    Policy(Policy),
    /// Remove something from every file for good
    Erase(Erase),
    /// Get one reply, or hold a conversation on standard input
    Chat(Chat),
    /// List the stored conversations
    Conversations(ScopeFlags),
    /// Write the vault to a file; with no scope, all of it
    Export {
        /// Its extension chooses: .json is complete and restores, .md is for reading, .csv for a spreadsheet
        file: PathBuf,
        #[command(flatten)]
        scope: ScopeFlags,
    },
    /// Check the vault's integrity, and the indexes against it
    Check,
}

#[derive(Args)]
pub struct Add {
    /// What was said; - reads all of standard input
    pub text: String,
    /// Keep the text as one memory, as written
    #[arg(long, group = "keeping")]
    pub verbatim: bool,
    /// Keep an agent's run, as JSON messages or a transcript, as one memory of its goal and steps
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
pub struct Entities {
    #[command(subcommand)]
    pub change: Option<EntityChange>,
    #[command(flatten)]
    pub scope: ScopeFlags,
}

#[derive(Subcommand)]
pub enum EntityChange {
    /// Make two entities one, with the names of both
    Merge { id: Id<Entity>, other: Id<Entity> },
    /// Make some of an entity's memories name another of the same name
    Split {
        id: Id<Entity>,
        #[arg(required = true, value_name = "MEMORY")]
        memories: Vec<Id<Memory>>,
    },
}

#[derive(Args)]
pub struct Erase {
    #[command(flatten)]
    pub target: Target,
    /// Do not preview or ask
    #[arg(long)]
    pub yes: bool,
    #[command(flatten)]
    pub scope: ScopeFlags,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Target {
    /// A memory, with its history and the words that it came from
    id: Option<Id<Memory>>,
    /// The memories and sentences that hold this phrase, in any letter case
    #[arg(long, value_name = "PHRASE", allow_hyphen_values = true)]
    text: Option<String>,
    /// A conversation, and what was learned from it
    #[arg(long, value_name = "ID")]
    conversation: Option<Id<Conversation>>,
    /// Everything about this person, place or thing
    #[arg(long, value_name = "NAME")]
    entity: Option<String>,
    /// Everything in the scope; with no scope, the whole vault
    #[arg(long)]
    everything: bool,
}

impl Target {
    /// Never falls back on everything: that has to be asked for.
    pub fn chosen(self) -> Option<ErasureTarget> {
        self.id
            .map(ErasureTarget::Memory)
            .or(self.text.map(ErasureTarget::Text))
            .or(self.conversation.map(ErasureTarget::Conversation))
            .or(self.entity.map(ErasureTarget::Entity))
            .or(self.everything.then_some(ErasureTarget::Everything))
    }
}

#[derive(Args)]
pub struct Chat {
    /// The message; without it, each line of standard input is one
    pub text: Option<String>,
    /// Recall, but store nothing
    #[arg(long)]
    pub private: bool,
    /// Give the model no memories
    #[arg(long)]
    pub no_memory: bool,
    #[command(flatten)]
    pub scope: ScopeFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Scope")]
pub struct ScopeFlags {
    /// Whose memories these are; your own are those of `me`
    #[arg(long, global = true, value_name = "NAME")]
    user: Option<String>,
    /// Only this agent's
    #[arg(long, global = true, value_name = "NAME")]
    agent: Option<String>,
    /// Only this run's
    #[arg(long, global = true, value_name = "NAME")]
    run: Option<String>,
    /// Only this app's
    #[arg(long, global = true, value_name = "NAME")]
    app: Option<String>,
}

impl ScopeFlags {
    pub fn or_default(self) -> Result<Scope> {
        Scope::new(self.user, self.agent, self.run, self.app)
    }

    /// For commands that reach every scope unless one is named.
    pub fn if_given(self) -> Result<Option<Scope>> {
        let is_given = [&self.user, &self.agent, &self.run, &self.app].iter().any(|flag| flag.is_some());
        is_given.then(|| self.or_default()).transpose()
    }
}

fn metadata(text: &str) -> std::result::Result<Metadata, String> {
    serde_json::from_str(text).map_err(|error| format!(r#"{error}. Write a JSON object, such as {{"topic": "pets"}}."#))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    fn erase(words: &[&str]) -> std::result::Result<Erase, clap::Error> {
        let Command::Vault(command) = Arguments::try_parse_from([&["rosemary", "erase"], words].concat())?.command
        else {
            panic!("not a command on the vault");
        };
        let VaultCommand::Erase(erase) = *command else { panic!("not an erasure") };
        Ok(erase)
    }

    #[test]
    fn the_grammar_is_consistent() {
        Arguments::command().debug_assert();
    }

    #[test]
    fn an_erasure_needs_exactly_one_target() {
        assert!(erase(&["--yes"]).is_err());
        assert!(erase(&["--everything", "--text", "Pico"]).is_err());
        let target = erase(&["--text", "-40 degrees"]).unwrap().target.chosen();
        assert!(matches!(target, Some(ErasureTarget::Text(phrase)) if phrase == "-40 degrees"));
    }

    #[test]
    fn any_scope_flag_confines_an_erasure() {
        let scope = |words: &[&str]| erase(&[&["--everything"], words].concat()).unwrap().scope.if_given();
        assert_eq!(scope(&[]), Ok(None));
        for flag in ["--user", "--agent", "--run", "--app"] {
            assert!(scope(&[flag, "work"]).unwrap().is_some(), "{flag}");
            // An unset shell variable must not widen the erasure to every scope.
            assert!(scope(&[flag, ""]).is_err(), "{flag}");
        }
    }
}
