//! Imports and exports through a real vault.

mod conversations;
mod export;
mod lists;

use std::fs;

use crate::tests::Fixture;
use crate::{Cancel, ImportReport, Memory, Result, Scope, View};

impl Fixture {
    pub fn import(&self, name: &str, content: impl AsRef<[u8]>) -> Result<ImportReport> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, content).unwrap();
        self.app.import(&[path], &Scope::default(), &mut |_| {}, &Cancel::default())
    }

    pub fn export(&self, scope: Option<&Scope>) -> String {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("export.json");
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

/// The text as editors and other systems save it.
fn as_saved(text: &str) -> [Vec<u8>; 5] {
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let spaced = format!("\n\n{}\n\n", text.replace('\n', "\n\n"));
    [text.into(), format!("\u{feff}{text}").into(), text.replace('\n', "\r\n").into(), spaced.into(), utf_16]
}
