//! Withdraws the memories that rest on nothing but the old text of notes.
//!
//! A passage is a paragraph or a whole list, so most edits leave most of its sentences as they were. The memory of
//! such a sentence stays, and gains the new passage as a source once that has been read.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use rosemary_core::{Action, Actor, HeldReason, Id, Memory, Message, Result, Role, Source, Time, text};
use rosemary_vault::{Db, Digest};

use crate::again::is_decided;
use crate::reconcile::bring_back;

/// What notes say now.
struct Said<'a> {
    db: &'a Db<'a>,
    /// The sentences of those that have just been read, to which one may have moved.
    just_read: HashSet<String>,
    by_note: HashMap<Digest, HashSet<String>>,
}

/// Looks at all of the user's, since one that an earlier edit spared may have lost its sentence since. Gives their number.
pub fn withdraw_unsaid(db: &Db, user: &str, just_read: impl Iterator<Item = Id<Message>>, now: Time) -> Result<usize> {
    let mut said = Said { db, just_read: sentences_of(db, just_read)?, by_note: HashMap::new() };
    let mut count = 0;
    for memory in db.memories_of_old_text(user)? {
        if is_decided(db, &memory)? || said.supports(&memory)? {
            continue;
        }
        db.change(memory.id, (Action::Withdrawn, Actor::Import, now), |it| it.hold(HeldReason::Withdrawn))?;
        db.memories_replaced_by(memory.id)?.iter().try_for_each(|it| bring_back(db, it.id, Actor::Import, now))?;
        count += 1;
    }
    Ok(count)
}

impl Said<'_> {
    fn supports(&mut self, memory: &Memory) -> Result<bool> {
        let db = self.db;
        for Source { message_id, quote, .. } in &memory.sources {
            let Some((Message { content, .. }, part)) = db.message(*message_id)?.zip(db.note_part(*message_id)?) else {
                continue;
            };
            let Some(start) = content.find(quote) else { continue };
            let in_note = match self.by_note.entry(part.note) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(sentences_of(db, db.parts_of_note(part.note)?.into_iter())?),
            };
            let mut quoted = text::sentences(&content);
            quoted.retain(|span| span.start < start + quote.len() && start < span.end);
            let is_said = |sentence: &str| in_note.contains(sentence) || self.just_read.contains(sentence);
            if !quoted.is_empty() && quoted.into_iter().all(|span| is_said(&content[span])) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Those that are the user's, and not outdated.
fn sentences_of(db: &Db, parts: impl Iterator<Item = Id<Message>>) -> Result<HashSet<String>> {
    let mut sentences = HashSet::new();
    for part in parts {
        if !db.is_outdated(part)?
            && let Some(Message { content, role: Role::User, .. }) = db.message(part)?
        {
            sentences.extend(text::sentences(&content).into_iter().map(|span| content[span].to_owned()));
        }
    }
    Ok(sentences)
}
