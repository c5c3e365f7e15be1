//! The grammar of `watch`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::ScopeFlags;

const SYNCED: &str = "JSON: {results: [{folder: Folder, read, removed, messages, edited, withdrawn, speakers, notes}], \
    memories}, with Folder as in `watch list`";

#[derive(Subcommand)]
pub enum Watch {
    /// Learn from a folder of notes or chat histories now, and again as it changes; nothing is written there
    #[command(after_help = SYNCED)]
    Add {
        /// It is read with the folders in it
        folder: PathBuf,
        /// The speaker or document in its files that is you; repeat it if you have several names
        #[arg(long, value_name = "NAME")]
        me: Vec<String>,
        #[command(flatten)]
        later: Later,
        #[command(flatten)]
        scope: ScopeFlags,
    },
    /// List the watched folders, and their files that could not be read; with no scope flag, everyone's
    #[command(after_help = "JSON: {results: [{id, path, user_id, me, files, messages, fault, skipped}]}")]
    List(ScopeFlags),
    /// Stop watching a folder; what it brought stays, until `import --undo` erases it
    #[command(after_help = "JSON: {results: [Folder]}, with Folder as in `watch list`")]
    Remove {
        /// Its path, from `watch list`
        folder: PathBuf,
        #[command(flatten)]
        scope: ScopeFlags,
    },
    /// Take in what has changed, as the window, `mcp` and `serve` do by themselves
    #[command(after_help = SYNCED)]
    Sync {
        /// Only this one [default: all]
        folder: Option<PathBuf>,
        #[command(flatten)]
        later: Later,
        #[command(flatten)]
        scope: ScopeFlags,
    },
}

#[derive(Args)]
pub struct Later {
    /// Store and embed, which is enough to search; leave the learning to the window or `extract`
    #[arg(long)]
    pub extract_later: bool,
    /// Only store, which is enough to search by keyword; leave the rest to the window or `extract`
    #[arg(long)]
    pub embed_later: bool,
}
