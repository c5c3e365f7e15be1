//! Erasure on a real vault, judged by the bytes of its files.

mod clock;
mod derived;
mod digests;
mod duties;
mod lifetimes;
mod memory;
mod people;
mod phrase;
mod promises;
mod related;
mod whole;

use std::fs;
use std::process::Command;

use rosemary_core::{Actor, Conversation, Id, Memory, Message, Receipt, Role, Scope, Source, StayReason};
use tempfile::TempDir;

use crate::erase::ErasureTarget;
use crate::tests::Fixture;
use crate::write::Intake;

impl Fixture {
    /// Whether any file in the vault's folder holds the word now, in any letter case. A child process
    /// copies them, because closing a handle on the vault here would drop this process's locks.
    pub fn files_hold(&self, word: &str) -> bool {
        let copies = TempDir::new().unwrap();
        let folder = copies.path().join("vault");
        assert!(Command::new("cp").arg("-R").args([self.folder.path(), &folder]).status().unwrap().success());
        let mut files = fs::read_dir(folder).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap());
        files.any(|bytes| bytes.windows(word.len()).any(|window| window.eq_ignore_ascii_case(word.as_bytes())))
    }

    /// Stores a conversation in which the user and the assistant take turns.
    fn converse(&self, scope: &Scope, turns: &[&str]) -> Vec<Message> {
        let (id, roles) = (Id::new(), [Role::User, Role::Assistant].into_iter().cycle());
        let turns =
            turns.iter().zip(roles).map(|(text, role)| Message::new(id, role, (*text).into(), self.engine.now()));
        let messages: Vec<Message> = turns.collect();
        let stored = self.engine.vault.write(|db| {
            db.add_conversation(id, scope)?;
            messages.iter().try_for_each(|message| db.add_message(message))
        });
        stored.map(|()| messages).unwrap()
    }

    pub fn quote(&self, message: &Message, quote: &str, text: &str) -> Memory {
        let now = self.engine.now();
        let stored = self.engine.vault.write(|db| {
            let mut memory = Memory::new(text.into(), db.conversation(message.conversation_id, None)?, now, now.time);
            memory.entities = rosemary_reading::names_by_shape(text);
            memory.sources.push(source(message, quote));
            db.add(&memory, Actor::Extractor, now.time).map(|()| memory)
        });
        stored.unwrap()
    }

    fn rewrite(&self, id: Id<Memory>, edit: impl FnOnce(&mut Memory)) {
        let mut memory = self.app.memory(id).unwrap();
        edit(&mut memory);
        self.engine.vault.write(|db| db.save(&memory)).unwrap();
    }

    fn give(&self, memory: &Memory, reply: &Message) {
        self.engine.vault.write(|db| db.add_use(reply.id, rosemary_core::Used::Memory { id: memory.id })).unwrap();
    }

    /// Also asserts that the preview changed nothing and foretold the receipt, and that the vault is sound.
    fn erase(&self, target: ErasureTarget, scope: Option<&Scope>) -> Receipt {
        let preview = self.app.preview_erasure(&target, scope).unwrap();
        assert_eq!(self.app.preview_erasure(&target, scope).unwrap(), preview);
        let receipt = self.app.erase_as_previewed(&target, scope, &preview).unwrap();
        let foretold = (preview.memories.len(), preview.messages, preview.conversations);
        assert_eq!((receipt.memories, receipt.messages, receipt.conversations), foretold);
        assert!(receipt.stays.iter().flatten().all(|left| left.reason != StayReason::Missed), "{receipt:?}");
        assert_eq!(self.app.check().unwrap().faults, [""; 0]);
        receipt
    }

    fn contents(&self, conversation: Id<Conversation>) -> Vec<String> {
        let messages = self.engine.vault.read(|db| db.messages_of(conversation)).unwrap();
        messages.into_iter().map(|message| message.content).collect()
    }

    fn quotes(&self, memory: &Memory) -> Vec<String> {
        self.app.memory(memory.id).unwrap().sources.into_iter().map(|source| source.quote).collect()
    }

    /// The text as a later import would store it.
    fn admitted(&self, user: &str, text: &str) -> String {
        self.engine.vault.read(|db| Ok(Intake::new(db, user)?.clean(text))).unwrap()
    }
}

fn source(message: &Message, quote: &str) -> Source {
    Source::new(message.id, quote.into(), rosemary_reading::VERSION)
}

fn me() -> Scope {
    Scope::default()
}

fn agent(name: &str) -> Scope {
    Scope::new(None, Some(name.into()), None, None).unwrap()
}

#[test]
fn an_erased_message_takes_the_words_that_a_reply_elsewhere_repeated_from_it() {
    let narrow = Scope::new(None, Some("chef".into()), None, None).unwrap();
    for is_whole_scope in [false, true] {
        let fixture = Fixture::new();
        let said = fixture.converse(&narrow, &["The quince came from Ottilie's orchard."]).remove(0);
        let later = fixture.converse(&Scope::default(), &["Whose was it?", "It was Ottilie's.", "Any orchard tips?"]);
        fixture.engine.vault.write(|db| db.add_use(later[1].id, rosemary_core::Used::Message { id: said.id })).unwrap();
        let target =
            if is_whole_scope { ErasureTarget::Everything } else { ErasureTarget::Conversation(said.conversation_id) };
        fixture.erase(target, Some(&narrow));
        let left = fixture.engine.vault.read(|db| db.messages(None)).unwrap();
        let left: Vec<String> = left.into_iter().map(|message| message.content).collect();
        assert_eq!(left, ["Whose was it?", "[erased]", "Any orchard tips?"]);
    }
}
