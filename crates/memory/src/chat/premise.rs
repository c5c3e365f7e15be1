//! Declines a question that names something which its notes do not tell of, and says what that is.

use rosemary_core::{Result, Role, text};
use rosemary_reading::chat;
use rosemary_vault::Db;

use super::answer::Answer;
use super::gather::Gatherer;
use super::note::{Note, Origin};

const TURNS_AROUND: u32 = 12;

impl Gatherer<'_> {
    /// `notes` are best first.
    pub fn refusal(&self, question: &str, notes: &[Note]) -> Result<Option<Answer>> {
        let Some(best) = notes.first() else { return Ok(None) };
        let statements: Vec<String> = notes.iter().map(Note::statement).collect();
        let statements: Vec<&str> = statements.iter().map(String::as_str).collect();
        let Some(untold) = chat::untold(&*self.engine.models, question, &statements, self.cancel)? else {
            return Ok(None);
        };
        for note in notes {
            if self.engine.vault.read(|db| was_said_around(db, note, untold))? {
                return Ok(None);
            }
        }
        let opening = format!("I don't know. I have nothing about “{untold}”. This is the nearest:");
        // It does not answer the question, so a document still may.
        Ok(Some(Answer::listing(opening, vec![Note { bearing: 0.0, ..best.clone() }])))
    }
}

/// A note leaves out what its conversation made plain, such as the town in which a dinner was eaten.
fn was_said_around(db: &Db, note: &Note, words: &str) -> Result<bool> {
    let message = match &note.origin {
        Origin::Excerpt(message, _) => Some((**message).clone()),
        Origin::Memory(memory) => memory.sources.first().map(|it| db.message(it.message_id)).transpose()?.flatten(),
        Origin::InView(_) => None,
    };
    let Some(message) = message else { return Ok(false) };
    let mut told = Vec::new();
    for around in db.messages_before(&message, TURNS_AROUND)?.into_iter().chain([message]) {
        let own = db.recallable_message(around.id)?.filter(|it| it.role == Role::User);
        told.extend(own.iter().flat_map(|it| text::terms(&it.content)));
    }
    Ok(text::terms(words).iter().all(|term| told.contains(term)))
}
