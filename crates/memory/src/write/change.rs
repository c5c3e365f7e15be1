//! Gives a memory new words, metadata or dates, or deletes it.

use rosemary_core::{
    Action, Client, Error, ErrorCode, Event, Id, Memory, Metadata, Moment, Overwritten, Period, Result, Standing, State,
};
use rosemary_reading::dates;
use rosemary_vault::{Bearing, Cause, Db, Job, Subject};

use super::decision::refuse_if_deleted;
use super::{Screening, WITHHELD, Writer, reword};
use crate::reconcile;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Update {
    pub id: Id<Memory>,
    pub text: Option<String>,
    /// Its keys replace those of the same names, and the others stay.
    pub metadata: Option<Metadata>,
    /// When it became true.
    pub at: Option<Moment>,
    /// `Some(None)` clears the expiry.
    pub expires: Option<Option<Period>>,
}

impl Update {
    pub fn new(id: Id<Memory>) -> Self {
        Self { id, text: None, metadata: None, at: None, expires: None }
    }

    /// Whether the policy has a say in it.
    pub(crate) fn needs_screening(&self) -> bool {
        self.text.is_some() || self.expires.is_some()
    }
}

impl Writer<'_> {
    /// The memory as an update would leave it after limits and masking, for the policy to judge. It writes nothing.
    pub fn draft(&self, update: &Update) -> Result<Memory> {
        let mut memory = self.memory(update.id)?;
        refuse_if_deleted(&memory)?;
        if update.text.is_none() && update.metadata.is_none() && update.at.is_none() && update.expires.is_none() {
            return Err(Error::invalid("Nothing to change was given. Give a text, metadata or a date."));
        }
        let intake = self.intake(&memory.scope)?;
        if let Some(text) = &update.text {
            let text = intake.clean_memory(text, &memory)?;
            // The owner's correction puts right what was said then. A client says something new.
            if text != memory.text && self.author.client().is_some() {
                memory.standing.said_at = Some(self.now);
            }
            memory.text = text;
        }
        if let Some(metadata) = &update.metadata {
            intake.check_clients_metadata(metadata)?;
            memory.metadata.extend(metadata.clone());
            memory.metadata = intake.clean_metadata(memory.metadata)?;
        }
        memory.valid_from = update.at.map(|at| Period::day(at.day)).or(memory.valid_from);
        memory.expiration_date = update.expires.unwrap_or(memory.expiration_date);
        Ok(memory)
    }

    /// `screening` is that of the update's [`Self::draft`].
    pub fn update(&self, update: &Update, screening: &Screening) -> Result<Memory> {
        let old = self.memory(update.id)?;
        let mut new = self.draft(update)?;
        if new.text != old.text {
            self.refuse_if_barred(&new, screening)?;
            if update.at.is_none() {
                new.valid_from = valid_from(&old, &new);
            }
            new.standing.repairs.valid_from &= new.valid_from == old.valid_from;
            reword(&mut new, &old.text);
        }
        match self.author.client() {
            Some(client) => {
                if new.text != old.text {
                    screening.apply(&mut new);
                } else if update.expires.is_some() {
                    screening.limit_expiry(&mut new);
                }
                self.overwrite(client, old, new)
            }
            None => self.correct(&old, new),
        }
    }

    /// Takes it out of recall, and keeps its words from being learned again.
    pub fn delete(&self, id: Id<Memory>) -> Result<Memory> {
        let memory = self.memory(id)?;
        self.db.bury(&memory.scope, &memory.text, Cause::Deleted, Some(id))?;
        self.commit(id, Action::Deleted, |memory| {
            memory.standing.deleted_at.get_or_insert(self.now);
        })
    }

    fn refuse_if_barred(&self, new: &Memory, screening: &Screening) -> Result<()> {
        let intake = self.intake(&new.scope)?;
        let is_client = self.author.client().is_some();
        // A correction is how the owner takes back words that they once deleted or corrected.
        let tombstone = if is_client { intake.tombstone(self.db, &new.text)? } else { None };
        match intake.bars(&new.text).map(String::from).or(tombstone).or_else(|| screening.refusal()) {
            None => Ok(()),
            Some(_) if is_client => Err(Error::new(ErrorCode::NotAllowed, format!("Nothing was changed. {WITHHELD}"))),
            Some(reason) => Err(Error::invalid(format!("That text was not stored. {reason} Use other words."))),
        }
    }

    /// The owner's words are confirmed, and those that they replace are not learned again.
    fn correct(&self, old: &Memory, mut new: Memory) -> Result<Memory> {
        let is_rewritten = new.text != old.text;
        new.confirm();
        if is_rewritten {
            new.client = None;
            // New words may be of another category, and a sensitive one at that.
            self.db.put_job(&Job::new(Subject::Memory(old.id), true))?;
        }
        let action = if is_rewritten { Action::Corrected } else { Action::Confirmed };
        let mut settled = self.db.judgements(old.id)?;
        settled.retain(|judgement| judgement.bearing == Bearing::Settled);
        let corrected = self.commit(old.id, action, |stored| *stored = new)?;
        // New words drop its judgements, but not what the user has said of it and another.
        settled.into_iter().try_for_each(|judgement| self.db.put_judgement(judgement))?;
        self.db.bury(&old.scope, &old.text, Cause::Corrected, Some(old.id))?;
        self.db.unbury(&corrected)?;
        if old.state == State::Held { reconcile::settle(self.db, old.id, self.now) } else { Ok(corrected) }
    }

    /// What a client replaces is kept, so that the owner can undo that.
    pub(super) fn overwrite(&self, client: &Client, old: Memory, mut new: Memory) -> Result<Memory> {
        if new == old {
            return Ok(new);
        }
        if new.text != old.text {
            new.client = Some(client.name.clone());
            // The user pinned other words than these.
            new.pinned = false;
            self.db.queue_reconciling(old.id)?;
        }
        let new = self.commit(old.id, Action::Updated, |stored| *stored = new)?;
        let Memory { id, categories, client, metadata, pinned, standing: Standing { said_at, .. }, .. } = old;
        let metadata = (metadata != new.metadata).then_some(metadata);
        self.db.add_overwritten(id, &Overwritten { categories, said_at, client, pinned, metadata })?;
        Ok(new)
    }
}

/// A date in new words replaces the old one at once, and one that only the old words gave goes with them. One that the
/// user has set gives way only to a new one.
fn valid_from(old: &Memory, new: &Memory) -> Option<Period> {
    let kind = old.claim.map(|claim| claim.kind);
    let stated = |memory: &Memory| dates::resolve(&memory.text, memory.said_at().day(), kind).1;
    if old.standing.repairs.valid_from {
        return stated(new).filter(|&date| Some(date) != stated(old)).or(old.valid_from);
    }
    stated(new).or(stated(old).map(|_| Period::day(new.said_at().day()))).or(old.valid_from)
}

/// The latest update by a client whose text still stands, with its place in the memory's history.
pub fn standing_update(db: &Db, memory: &Memory) -> Result<Option<(usize, Event)>> {
    let (mut updates, mut reverted) = (Vec::new(), Vec::new());
    for (place, event) in db.history(memory.id)?.into_iter().enumerate() {
        match event.action {
            Action::Updated => updates.push((place, event)),
            Action::Reverted => reverted.extend(updates.pop()),
            Action::Reapplied => updates.extend(reverted.pop()),
            _ => {}
        }
    }
    Ok(updates.pop().filter(|(_, event)| event.after.text == memory.text && memory.state != State::Deleted))
}
