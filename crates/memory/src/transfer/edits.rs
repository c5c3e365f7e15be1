//! Follows the notes of an import, and withdraws what only their old text said.
//!
//! The old text stays in the vault, marked as outdated, so that an edit loses nothing and can be taken back.

use std::collections::{HashMap, HashSet};

use rosemary_core::{Actor, Id, Message, PastImport, Result, Scope, Time};
use rosemary_formats::Said;
use rosemary_vault::{Db, Digest, Keys, NotePart};
use sha2::{Digest as _, Sha256};

use super::Import;
use super::marks::{json, page_bytes};
use super::unsaid::withdraw_unsaid;
use crate::reconcile::bring_back;

/// A digest of a note's scope and its path or id.
type NoteName = [u8; 32];

pub struct Edits<'a> {
    import: &'a Import,
    id: Id<PastImport>,
    open: Option<OpenNote>,
    /// Only a note that was read whole shows what is no longer in it.
    whole: HashSet<NoteName>,
    /// With the notes that have it. A passage that has moved to another note of the import is not outdated.
    present: HashMap<Id<Message>, Vec<Digest>>,
}

pub struct Withdrawn {
    pub passages: usize,
    pub memories: usize,
}

struct OpenNote {
    name: NoteName,
    is_whole: bool,
    /// How often each passage has come, since a note may repeat one.
    repeats: HashMap<[u8; 32], u32>,
}

impl<'a> Edits<'a> {
    pub fn new(import: &'a Import, id: Id<PastImport>) -> Self {
        Self { import, id, open: None, whole: HashSet::new(), present: HashMap::new() }
    }

    /// What follows is part of this note, or of none.
    pub fn start(&mut self, note: Option<&str>) -> Result<()> {
        let name = note.map(|note| note_name(&self.import.scope, note)).transpose()?;
        self.open = name.map(|name| OpenNote { name, is_whole: true, repeats: HashMap::new() });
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
        let notes = self.present.entry(message).or_default();
        let is_back = notes.is_empty() && before.is_some_and(|before| before.outdated_by.is_some());
        notes.push(part.note);
        if !self.import.dry_run && before != Some(part) {
            if let Some(NotePart { note, outdated_by: None }) = before {
                db.note_copy(message, note)?;
            }
            db.put_note_part(message, part)?;
            if is_back {
                db.reinstate(message)?;
            }
        }
        Ok(is_back)
    }

    /// The note changed while it was being read, so that reading does not show what is gone from it.
    pub fn distrust(&mut self, note: &str) -> Result<()> {
        self.whole.remove(&note_name(&self.import.scope, note)?);
        Ok(())
    }

    pub fn has_notes(&self) -> bool {
        !self.whole.is_empty()
    }

    /// Comes once every file has been read. `removed` are notes that no longer say anything.
    pub fn withdraw(&self, db: &Db, removed: &[Digest], now: Time) -> Result<Withdrawn> {
        let (keys, user, dry_run) = (db.keys()?, self.import.scope.user(), self.import.dry_run);
        let read = self.whole.iter().flat_map(|name| keys.candidates(user, name));
        let notes: Vec<Digest> = read.chain(removed.iter().copied()).collect();
        for &note in notes.iter().filter(|_| !dry_run) {
            let mut copies = db.copies_in_note(note)?;
            copies.retain(|&copy| !self.present.get(&copy).is_some_and(|notes| notes.contains(&note)));
            copies.into_iter().try_for_each(|copy| db.remove_copy(copy, note))?;
        }
        let mut passages = 0;
        for &note in &notes {
            for part in db.parts_of_note(note)? {
                if !self.present.contains_key(&part) && !db.is_outdated(part)? {
                    passages += usize::from(self.take_out(db, part, now)?);
                }
            }
        }
        if passages == 0 || dry_run {
            return Ok(Withdrawn { passages, memories: 0 });
        }
        Ok(Withdrawn { passages, memories: withdraw_unsaid(db, user, self.present.keys().copied(), now)? })
    }

    /// Says whether the passage is outdated, which it is not while another note has it.
    fn take_out(&self, db: &Db, part: Id<Message>, now: Time) -> Result<bool> {
        let other = db.note_with_copy(part)?;
        match other {
            _ if self.import.dry_run => {}
            Some(note) => db.pass_to_copy(part, note)?,
            None => {
                db.outdate(part, self.id)?;
                db.memories_ended_by(part)?.iter().try_for_each(|it| bring_back(db, it.id, Actor::Import, now))?;
            }
        }
        Ok(other.is_none())
    }
}

/// What the vault knows a note by.
pub fn note_digest(keys: &Keys, scope: &Scope, note: &str) -> Result<Digest> {
    Ok(keys.of_bytes(scope.user(), &note_name(scope, note)?))
}

fn note_name(Scope { agent_id, run_id, app_id, .. }: &Scope, note: &str) -> Result<NoteName> {
    Ok(Sha256::digest(json(&("note", agent_id, run_id, app_id, note))?).into())
}
