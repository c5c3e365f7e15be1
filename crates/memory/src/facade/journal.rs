//! The journal: entries that are learned from and get no reply, and the draft of the next one.

use rosemary_core::limits::{MESSAGE_CHARS, bounded};
use rosemary_core::{Audience, ErrorCode, Id, Message, Result, Role, Scope};
use rosemary_vault::browse::Rows;
use rosemary_vault::{Db, Job, Origin, Subject};

use crate::chat::{self, Turn};
use crate::facade::App;
use crate::write::{Author, Writer};

impl App {
    /// Newest first, each with what was learned from it.
    pub fn journal(&self, scope: &Scope, offset: usize, limit: usize) -> Result<Vec<Turn>> {
        let rows = Rows::new(offset, limit)?;
        let mut entries = Vec::new();
        for id in self.engine.vault.read(|db| db.journal_entries(scope.user(), rows))? {
            match chat::transcript(&self.engine, id) {
                // It has just been erased.
                Err(error) if error.code == ErrorCode::NotFound => {}
                turns => entries.extend(turns?.into_iter().next()),
            }
        }
        Ok(entries)
    }

    /// Empty if there is none.
    pub fn journal_draft(&self, scope: &Scope) -> Result<String> {
        let drafts = self.engine.vault.read(|db| db.journal_drafts(scope.user()))?;
        Ok(drafts.into_iter().map(|draft| draft.content).collect::<Vec<_>>().join("\n\n"))
    }

    /// In place of the last. An empty text leaves none. Gives it as it was stored, with its credentials masked.
    pub fn keep_draft(&self, scope: &Scope, text: &str) -> Result<String> {
        self.engine.vault.write(|db| {
            drop_drafts(db, scope)?;
            if text.trim().is_empty() {
                return Ok(String::new());
            }
            Ok(self.store(db, scope, text, Audience::Draft)?.content)
        })
    }

    /// The draft has become this entry. It is read in the background.
    pub fn write_entry(&self, scope: &Scope, text: &str) -> Result<()> {
        self.engine.vault.write(|db| drop_drafts(db, scope).and_then(|()| self.enter(db, scope, text)))
    }

    /// An entry that leaves the draft as it is.
    pub fn capture_thought(&self, scope: &Scope, text: &str) -> Result<()> {
        self.engine.vault.write(|db| self.enter(db, scope, text))
    }

    fn enter(&self, db: &Db, scope: &Scope, text: &str) -> Result<()> {
        let entry = self.store(db, scope, text, Audience::Journal)?;
        db.put_provenance(entry.id, &Origin::Journal.into())?;
        // What is said in a chat goes before the parts of a long text.
        db.put_job(&Job::new(Subject::Message(entry.id), entry.content.len() <= rosemary_reading::PART_BYTES))
    }

    fn store(&self, db: &Db, scope: &Scope, text: &str, audience: Audience) -> Result<Message> {
        let (text, now) = (bounded(text, "entry", MESSAGE_CHARS)?, self.engine.now());
        let message = Message::new(Id::new(), Role::User, text.to_owned(), now);
        db.add_conversation(message.conversation_id, scope)?;
        db.set_audience(message.conversation_id, audience)?;
        db.unlist(message.conversation_id)?;
        Writer::new(db, Author::Owner, Some(scope), now.time)?.add_message(scope, message)
    }
}

fn drop_drafts(db: &Db, scope: &Scope) -> Result<()> {
    db.journal_drafts(scope.user())?.iter().try_for_each(|draft| db.remove_conversation(draft.conversation_id))
}
