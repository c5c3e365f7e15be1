//! Notes how memories stood before a piece of work changed them, whichever it turns out to reach.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rosemary_core::{Id, Link, Memory, Result};

use crate::db::Db;
use crate::jobs::{Job, Subject};
use crate::judgements::Judgement;
use crate::tombstones::Tombstone;

/// A memory, with all that the vault keeps beside it and that a decision can change.
#[derive(Clone, Debug)]
pub struct Noted {
    pub memory: Memory,
    pub links: Vec<Link>,
    pub judgements: Vec<Judgement>,
    pub tombstones: Vec<Tombstone>,
    pub job: Option<Job>,
}

impl Db<'_> {
    /// Gives the memories that `work` wrote to, as they were.
    pub fn noting_changes<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<(T, Vec<Noted>)> {
        let noted = Rc::new(RefCell::new(BTreeMap::<Id<Memory>, Noted>::new()));
        let noting = Rc::clone(&noted);
        self.journal.replace(Some(Rc::new(move |db: &Db, id: Id<Memory>| -> Result<()> {
            let is_noted = noting.borrow().contains_key(&id);
            if !is_noted && let Some(memory) = db.find_memory(id)? {
                noting.borrow_mut().insert(id, db.noted(memory)?);
            }
            Ok(())
        })));
        let outcome = work();
        self.journal.take();
        Ok((outcome?, noted.take().into_values().collect()))
    }

    pub fn noted(&self, memory: Memory) -> Result<Noted> {
        Ok(Noted {
            links: self.links(memory.id)?,
            judgements: self.judgements(memory.id)?,
            tombstones: self.tombstones_of(memory.id)?,
            job: self.job(Subject::Memory(memory.id))?,
            memory,
        })
    }

    pub(super) fn note_before(&self, id: Id<Memory>) -> Result<()> {
        self.journal.borrow().as_ref().map_or(Ok(()), |note| note(self, id))
    }
}
