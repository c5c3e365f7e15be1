//! Imports and exports through a real vault.

mod conversations;
mod export;
mod history;
mod lists;
mod notes;
mod people;
mod profiles;

use std::fs;

use rosemary_core::{Memory, Result, Scope};
use rosemary_models::Cancel;

use crate::facade::View;
use crate::tests::Fixture;
use crate::transfer::{Import, ImportReport};

impl Fixture {
    pub fn import(&self, name: &str, content: impl AsRef<[u8]>) -> Result<ImportReport> {
        self.import_with(name, content, |_| {})
    }

    fn import_with(
        &self,
        name: &str,
        content: impl AsRef<[u8]>,
        set: impl FnOnce(&mut Import),
    ) -> Result<ImportReport> {
        let folder = tempfile::tempdir().unwrap();
        let mut import = Import::new(vec![folder.path().join(name)], Scope::default());
        fs::write(&import.files[0], content).unwrap();
        set(&mut import);
        self.app.import(&import, &mut |_| {}, &Cancel::default())
    }

    pub fn export(&self, scope: Option<&Scope>) -> String {
        self.export_as("export.json", scope)
    }

    fn export_as(&self, name: &str, scope: Option<&Scope>) -> String {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        self.app.export(&path, scope).unwrap();
        fs::read_to_string(path).unwrap()
    }

    fn all_memories(&self) -> Vec<Memory> {
        self.app.list(&Scope::default(), View { all: true, ..View::default() }).unwrap()
    }

    pub fn memory_texts(&self) -> Vec<String> {
        self.all_memories().into_iter().map(|memory| memory.text).collect()
    }

    fn message_texts(&self) -> Vec<String> {
        self.engine.vault.read(|db| db.messages(None)).unwrap().into_iter().map(|message| message.content).collect()
    }
}
