//! Follows the notes of an import, and withdraws what only their old text said.
//!
//! The old text stays in the vault, marked as outdated, so that an edit loses nothing and can be taken back.

use std::collections::{HashMap, HashSet};

use rosemary_core::{Action, Actor, HeldReason, Id, Memory, Message, PastImport, Result, Scope, Source, Time, text};
use rosemary_formats::Said;
use rosemary_vault::{Db, Keys, NotePart};
use sha2::{Digest as _, Sha256};

use super::Import;
use super::marks::{json, page_bytes};
use crate::again::is_decided;
use crate::reconcile::bring_back;

/// A digest of a note's scope and its path or id.
type NoteName = [u8; 32];

pub struct Edits<'a> {
    import: &'a Import,
    id: Id<PastImport>,
    open: Option<OpenNote>,
    /// Only a note that was read whole shows what is no longer in it.
    whole: HashSet<NoteName>,
    /// A passage that has moved to another note of the import is not outdated.
    present: HashSet<Id<Message>>,
}

struct OpenNote {
    name: NoteName,
    is_whole: bool,
    /// How often each passage has come, since a note may repeat one.
    repeats: HashMap<[u8; 32], u32>,
}

impl<'a> Edits<'a> {
    pub fn new(import: &'a Import, id: Id<PastImport>) -> Self {
        Self { import, id, open: None, whole: HashSet::new(), present: HashSet::new() }
    }

    /// What follows is part of this note, or of none.
    pub fn start(&mut self, note: Option<&str>) -> Result<()> {
        let Scope { agent_id, run_id, app_id, .. } = &self.import.scope;
        let name = note.map(|note| json(&("note", agent_id, run_id, app_id, note))).transpose()?;
        self.open =
            name.map(|name| OpenNote { name: Sha256::digest(name).into(), is_whole: true, repeats: HashMap::new() });
        Ok(())
    }

    pub fn note_gap(&mut self) {
        self.open.iter_mut().for_each(|open| open.is_whole = false);
    }

    pub fn end(&mut self) {
        self.whole.extend(self.open.take().filter(|open| open.is_whole).map(|open| open.name));
    }

    /// What a passage is known by, whatever has changed around it in its note.
    pub fn link(&mut self, Said { role, content, time, page, .. }: &Said) -> Result<Option<[u8; 32]>> {
        let Some(open) = &mut self.open else { return Ok(None) };
        let own = json(&(role, content, time.as_ref().map(|time| &time.written)))?;
        let passage = Sha256::new_with_prefix(open.name).chain_update(own).chain_update(page_bytes(*page));
        let repeats = open.repeats.entry(passage.clone().finalize().into()).or_default();
        *repeats += 1;
        Ok(Some(passage.chain_update(repeats.to_le_bytes()).finalize().into()))
    }

    /// Notes that the open note has this message. Says whether an earlier edit had taken it out.
    pub fn keep(&mut self, db: &Db, keys: &Keys, message: Id<Message>) -> Result<bool> {
        let Some(open) = &self.open else { return Ok(false) };
        let part = NotePart { note: keys.of_bytes(&self.import.scope.user_id, &open.name), outdated_by: None };
        let before = db.note_part(message)?;
        let is_back = self.present.insert(message) && before.is_some_and(|before| before.outdated_by.is_some());
        if !self.import.dry_run && before != Some(part) {
            db.put_note_part(message, part)?;
            if is_back {
                db.reinstate(message)?;
            }
        }
        Ok(is_back)
    }

    pub fn has_notes(&self) -> bool {
        !self.whole.is_empty()
    }

    /// Comes once every file has been read. Gives the number of passages that are gone.
    pub fn withdraw(&self, db: &Db, now: Time) -> Result<usize> {
        let (keys, mut edited, mut count) = (db.keys()?, Vec::new(), 0);
        for name in &self.whole {
            let digests = keys.candidates(&self.import.scope.user_id, name);
            let parts = digests.map(|note| db.parts_of_note(note)).collect::<Result<Vec<_>>>()?.concat();
            let before = count;
            for &part in parts.iter().filter(|part| !self.present.contains(part)) {
                if !db.is_outdated(part)? {
                    count += 1;
                    self.outdate(db, part, now)?;
                }
            }
            edited.extend((count > before && !self.import.dry_run).then_some(parts));
        }
        edited.iter().try_for_each(|parts| withdraw_from(db, parts, now)).map(|()| count)
    }

    fn outdate(&self, db: &Db, part: Id<Message>, now: Time) -> Result<()> {
        if self.import.dry_run {
            return Ok(());
        }
        db.outdate(part, self.id)?;
        db.memories_ended_by(part)?.iter().try_for_each(|ended| bring_back(db, ended.id, Actor::Import, now))
    }
}

/// `parts` are all that one note says or has said.
fn withdraw_from(db: &Db, parts: &[Id<Message>], now: Time) -> Result<()> {
    let (mut sentences, mut outdated) = (HashSet::new(), Vec::new());
    for &part in parts {
        if db.is_outdated(part)? {
            outdated.push(part);
        } else if let Some(Message { content, .. }) = db.message(part)? {
            sentences.extend(text::sentences(&content).into_iter().map(|span| content[span].to_owned()));
        }
    }
    for part in outdated {
        for memory in db.memories_from(part)? {
            if memory.held_reason == Some(HeldReason::Withdrawn)
                || is_decided(db, &memory)?
                || is_still_said(db, &memory, &sentences)?
            {
                continue;
            }
            db.change(memory.id, (Action::Withdrawn, Actor::Import, now), |it| it.hold(HeldReason::Withdrawn))?;
            for replaced in db.memories_replaced_by(memory.id)? {
                bring_back(db, replaced.id, Actor::Import, now)?;
            }
        }
    }
    Ok(())
}

/// A passage is a paragraph or a whole list, so most edits leave most of its sentences as they were.
fn is_still_said(db: &Db, memory: &Memory, sentences: &HashSet<String>) -> Result<bool> {
    for Source { message_id, quote, .. } in &memory.sources {
        if !db.is_outdated(*message_id)? {
            return Ok(true);
        }
        let Some(Message { content, .. }) = db.message(*message_id)? else { continue };
        let Some(start) = content.find(quote) else { continue };
        let mut quoted = text::sentences(&content);
        quoted.retain(|span| span.start < start + quote.len() && start < span.end);
        if !quoted.is_empty() && quoted.into_iter().all(|span| sentences.contains(&content[span])) {
            return Ok(true);
        }
    }
    Ok(false)
}
