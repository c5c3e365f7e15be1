//! The JSON export: all that the vault holds but vectors, which can be made again.
//!
//! Every later Rosemary must read what this writes. `docs/formats.md` describes it, and `tests/export-v1.json` pins it.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::entity::Link;
use crate::memory::Standing;
use crate::vault::{Db, Digest, ImportMark, Job, ScopedConversation, Tombstone, Use, UserRule};
use crate::{Error, Event, Memory, Message, Receipt, Result, Scope, Time};

pub const FORMAT: &str = "rosemary-export";
pub const VERSION: u64 = 1;

#[derive(Deserialize, Serialize)]
pub struct Export {
    format: String,
    version: u64,
    exported_at: Time,
    pub keys: Vec<Digest>,
    pub conversations: Vec<ScopedConversation>,
    pub messages: Vec<Message>,
    pub memories: Vec<ExportedMemory>,
    pub uses: Vec<Use>,
    pub tombstones: Vec<Tombstone>,
    pub imports: Vec<ImportMark>,
    pub jobs: Vec<Job>,
    pub rules: Vec<UserRule>,
    pub receipts: Vec<Receipt>,
}

#[derive(Deserialize, Serialize)]
pub struct ExportedMemory {
    #[serde(flatten)]
    pub memory: Memory,
    pub standing: Standing,
    pub links: Vec<Link>,
    pub history: Vec<Event>,
}

/// With no scope, exports everything.
pub fn export(engine: &Engine, path: &Path, scope: Option<&Scope>) -> Result<()> {
    if engine.vault.owns(path) {
        return Err(Error::invalid(format!("{} is part of the vault. Export to another file.", path.display())));
    }
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
        let path = path.display();
        return Err(Error::invalid(format!("Cannot export to {path}: exports are JSON. End the name with .json.")));
    }
    let export = engine.vault.read(|db| Export::read(db, scope, engine.now().time))?;
    export.write(path).map_err(Error::file(path))
}

impl Export {
    fn read(db: &Db, scope: Option<&Scope>, exported_at: Time) -> Result<Self> {
        let with_history = |memory: Memory| {
            let (links, history) = (db.links(memory.id)?, db.history(memory.id)?);
            Ok(ExportedMemory { standing: memory.standing.clone(), links, history, memory })
        };
        // A tombstone or a rule covers its whole user, and a receipt has no scope.
        let user = scope.map(|scope| Scope::of_user(&scope.user_id));
        Ok(Self {
            format: FORMAT.into(),
            version: VERSION,
            exported_at,
            keys: db.keys()?.all().collect(),
            conversations: db.scoped_conversations(scope)?,
            messages: db.messages(scope)?,
            memories: db.memories(scope)?.into_iter().map(with_history).collect::<Result<_>>()?,
            uses: db.uses(scope)?,
            tombstones: db.tombstones(user.as_ref())?,
            imports: db.import_marks(scope)?,
            jobs: db.jobs(scope)?,
            rules: db.user_rules(scope.map(|scope| scope.user_id.as_str()))?,
            receipts: if scope.is_none() { db.receipts()? } else { Vec::new() },
        })
    }

    /// The scope of each conversation and memory.
    pub fn scopes(&self) -> impl Iterator<Item = &Scope> {
        let of_memories = self.memories.iter().map(|exported| &exported.memory.scope);
        self.conversations.iter().map(|conversation| &conversation.scope).chain(of_memories)
    }

    /// Writes beside the path and then renames, so a failure leaves an earlier export whole.
    /// A temporary file is its owner's alone.
    fn write(&self, path: &Path) -> io::Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let file = tempfile::Builder::new().prefix("rosemary-export-").suffix(".partial").tempfile_in(folder)?;
        let mut writer = BufWriter::new(file);
        serde_json::to_writer_pretty(&mut writer, self)?;
        writeln!(writer)?;
        let file = writer.into_inner()?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        // Only Unix can sync a folder, which is what makes the new name durable.
        if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
    }
}
