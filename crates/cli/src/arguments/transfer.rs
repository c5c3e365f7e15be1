//! The grammar of the commands that move, guard or remove the vault's data as a whole.

use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::{ArgGroup, Args, Subcommand};
use rosemary_memory::{Id, PastImport, Period};

use super::{Later, ScopeFlags};

#[derive(Args)]
pub struct Import {
    /// Exports, chats, lists, tables, notes or documents, or folders of them
    #[arg(required_unless_present = "undo", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The speaker, document or account in the files that is you; repeat it if you have several names
    #[arg(long, value_name = "NAME")]
    pub me: Vec<String>,
    #[command(flatten)]
    pub later: Later,
    /// Say what would be added and how long that would take, and store nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Only what was said in or after this day, month or year
    #[arg(long, value_name = "DATE")]
    pub since: Option<Period>,
    /// Only what was said in or before this day, month or year
    #[arg(long, value_name = "DATE")]
    pub until: Option<Period>,
    /// Erase what an import brought, and what was learned from it alone; ID is from `imports` [default: the latest]
    #[arg(long, value_name = "ID", conflicts_with_all = ["files", "me", "extract_later", "embed_later", "dry_run", "since", "until"])]
    pub undo: Option<Option<Id<PastImport>>>,
    /// Do not ask before an undo, or before Rosemary's own export fills other profiles
    #[arg(long)]
    pub yes: bool,
    #[command(flatten)]
    pub scope: ScopeFlags,
}

#[derive(Clone, Copy, PartialEq, Eq, Subcommand)]
pub enum QueueChange {
    /// Stop embedding and extracting imports, in every process; chats are still learned from
    Pause,
    /// Let that work go on, in the window or with `extract`
    Resume,
}

#[derive(Args)]
#[command(group(ArgGroup::new("job").required(true)))]
pub struct Backup {
    /// The file to write, or with --restore to read
    #[arg(group = "job")]
    pub file: Option<PathBuf>,
    /// Replace the vault with the backup in this file
    #[arg(long, conflicts_with_all = ["every", "status", "replace", "stop"])]
    pub restore: bool,
    /// Back up automatically: now, and then whenever Rosemary runs and this many days have passed
    #[arg(long, group = "job", value_name = "DAYS", requires = "to")]
    pub every: Option<NonZeroU16>,
    /// The folder for automatic backups, best on another disk
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["file", "status", "replace", "stop"])]
    pub to: Option<PathBuf>,
    /// How many automatic backups to keep
    #[arg(long, value_name = "N", default_value = "5", conflicts_with_all = ["file", "status", "replace", "stop"])]
    pub keep: NonZeroU16,
    /// List the automatic backups, their schedule and any failure
    #[arg(long, group = "job")]
    pub status: bool,
    /// Make an automatic backup now and remove the older ones, as after an erasure
    #[arg(long, group = "job")]
    pub replace: bool,
    /// Turn automatic backups off; their files stay
    #[arg(long, group = "job")]
    pub stop: bool,
    /// Overwrite the file, or replace the vault or the backups, without asking
    #[arg(long)]
    pub yes: bool,
}

#[derive(Subcommand)]
pub enum PassphraseChange {
    /// Encrypt the vault, or change its passphrase; asks for the new one, or reads ROSEMARY_NEW_PASSPHRASE
    Set,
    /// Decrypt the vault
    Remove,
    /// Keep the passphrase in the system's keyring, so that nothing asks for it
    Keyring {
        /// Take it out of the keyring again
        #[arg(long)]
        forget: bool,
    },
}

#[derive(Args)]
pub struct RemoveData {
    /// Remove the models too
    #[arg(long)]
    pub models: bool,
    /// Do not ask first
    #[arg(long)]
    pub yes: bool,
}
