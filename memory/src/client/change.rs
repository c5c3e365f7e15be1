//! A client's updates and deletions. The user can undo each, and none erases anything.

use std::collections::HashSet;

use super::screening::{Screening, WITHHELD, check_metadata};
use super::sight::Sight;
use super::{Client, Deed, Overwritten, OwnerKind, Session, Shared, Visit, Within};
use crate::intake::{Intake, bounded_memory};
use crate::memory::Standing;
use crate::vault::{Cause, Db, StoredVisit};
use crate::{Action, Actor, Error, ErrorCode, Id, Memory, Metadata, Moment, Period, Result, Scope, Time, text};

const LARGEST_BATCH: usize = 1_000;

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

    /// The memory with the changes that need no model.
    fn applied_to(&self, old: &Memory, intake: &Intake, now: Time) -> Result<Memory> {
        if self.text.is_none() && self.metadata.is_none() && self.at.is_none() && self.expires.is_none() {
            return Err(Error::invalid("Nothing to change was given. Give a text, metadata or a date."));
        }
        let mut memory = old.clone();
        if let Some(text) = &self.text {
            memory.text = intake.clean(bounded_memory(text, old)?);
        }
        if memory.text != old.text {
            memory.standing.said_at = Some(now);
        }
        if let Some(metadata) = &self.metadata {
            check_metadata(intake, metadata)?;
            memory.metadata.extend(metadata.clone());
            memory.metadata = intake.clean_metadata(memory.metadata)?;
        }
        memory.valid_from = self.at.map(|at| Period::day(at.day)).or(old.valid_from);
        memory.expiration_date = self.expires.unwrap_or(old.expiration_date);
        Ok(memory)
    }

    fn needs_screening(&self) -> bool {
        self.text.is_some() || self.expires.is_some()
    }
}

impl Session {
    /// All are made, or none. A new text is screened as an added one is, so its memory may be withheld afterwards.
    pub fn update(&self, updates: &[Update]) -> Result<Vec<Option<Shared>>> {
        let engine = &*self.app.engine;
        self.catch_up()?;
        let drafts = self.read(|db, client, sight| {
            check_batch(client, updates.iter().map(|update| update.id))?;
            let draft = |update: &Update| {
                let old = sight.memory(db, update.id)?;
                let draft = update.applied_to(&old, &Intake::new(db, &old.scope.user_id)?, engine.now().time)?;
                Ok(update.needs_screening().then_some(draft))
            };
            updates.iter().map(draft).collect::<Result<Vec<_>>>()
        })?;
        let mut screenings = Screening::of(engine, &drafts.iter().flatten().collect::<Vec<_>>())?.into_iter();
        let updated = self.write(|db, client, sight| {
            client.refuse_if_read_only()?;
            let visit = db.add_visit(&client.name, Deed::Updated, engine.now().time, None)?;
            db.add_visited(&visit, updates.iter().map(|update| update.id))?;
            let make = |update: &Update| {
                let screening = update.needs_screening().then(|| screenings.next()).flatten();
                let memory = apply(db, &visit, (update, screening), &sight.memory(db, update.id)?)?;
                Ok(sight.admits(&memory).then(|| Shared::of(memory)))
            };
            updates.iter().map(make).collect::<Result<Vec<_>>>()
        })?;
        self.embed(updates.iter().filter(|update| update.text.is_some()).map(|update| update.id))?;
        Ok(updated)
    }

    /// All are deleted, or none. As after the user's own deletion, their words are not learned again.
    pub fn delete(&self, ids: &[Id<Memory>]) -> Result<Id<Visit>> {
        let chosen = |db: &Db, client: &Client, sight: &Sight| {
            check_batch(client, ids.iter().copied())?;
            ids.iter().map(|id| sight.memory(db, *id)).collect()
        };
        self.delete_chosen(chosen).map(|(visit, _)| visit)
    }

    /// Deletes every memory there that the client can see, and counts them.
    pub fn delete_all(&self, within: &Within) -> Result<(Id<Visit>, usize)> {
        if *within == Within::default() {
            return Err(Error::invalid("Say whose memories to delete: give user_id, agent_id, run_id or app_id."));
        }
        self.delete_chosen(|db, client, sight| seen_in(db, sight, [self.scope(client, within)?]))
    }

    /// As [`Self::delete_all`], for an [`super::Owner`]. An agent, a run or an app may have memories of several users.
    pub fn delete_owner(&self, kind: OwnerKind, name: &str) -> Result<(Id<Visit>, usize)> {
        let mut within = Within::default();
        *match kind {
            OwnerKind::User => &mut within.user_id,
            OwnerKind::Agent => &mut within.agent_id,
            OwnerKind::Run => &mut within.run_id,
            OwnerKind::App => &mut within.app_id,
        } = Some(name.to_owned());
        self.delete_chosen(|db, client, sight| {
            let users = within.user_id.clone().map_or_else(|| client.users(db), |user| Ok(vec![user]))?;
            let scopes = users.into_iter().map(|user| within.scope_for(client, Some(user)));
            seen_in(db, sight, scopes.collect::<Result<Vec<_>>>()?)
        })
    }

    fn delete_chosen(
        &self,
        choose: impl FnOnce(&Db, &Client, &Sight) -> Result<Vec<Memory>>,
    ) -> Result<(Id<Visit>, usize)> {
        self.catch_up()?;
        self.write(|db, client, sight| {
            client.refuse_if_read_only()?;
            let (memories, now) = (choose(db, client, sight)?, self.app.engine.now().time);
            let visit = db.add_visit(&client.name, Deed::Deleted, now, None)?;
            for Memory { id, scope, text, .. } in &memories {
                db.bury(scope, text, Cause::Deleted, Some(*id))?;
                let event = (Action::Deleted, Actor::Client, now);
                db.change_for(Some(&client.name), *id, event, |memory| memory.standing.deleted_at = Some(now))?;
            }
            db.add_visited(&visit, memories.iter().map(|memory| memory.id))?;
            Ok((visit.id, memories.len()))
        })
    }
}

fn apply(
    db: &Db,
    visit: &StoredVisit,
    (update, screening): (&Update, Option<Screening>),
    old: &Memory,
) -> Result<Memory> {
    let user = old.scope.user_id.as_str();
    let intake = Intake::new(db, user)?;
    let mut memory = update.applied_to(old, &intake, visit.at)?;
    match screening {
        Some(screening) if memory.text != old.text => {
            let is_barred = screening.is_refused
                || !text::says_something(&memory.text)
                || intake.forbidden.is_named_in(&memory.text)
                || db.tombstone(user, &memory.text)?.is_some();
            if is_barred {
                return Err(Error::new(ErrorCode::NotAllowed, format!("Nothing was changed. {WITHHELD}")));
            }
            screening.apply(&mut memory);
            // The user pinned other words than these.
            (memory.client, memory.pinned) = (Some(visit.client.clone()), false);
            memory.find_entities();
        }
        Some(screening) if update.expires.is_some() => screening.limit_expiry(&mut memory),
        _ => {}
    }
    if memory == *old {
        return Ok(memory);
    }
    let event = (Action::Updated, Actor::Client, visit.at);
    let memory = db.change_for(Some(&visit.client), old.id, event, |stored| *stored = memory)?;
    let Memory { categories, client, metadata, pinned, standing, .. } = old.clone();
    let metadata = (metadata != memory.metadata).then_some(metadata);
    let Standing { attribute, said_at, .. } = standing;
    db.add_overwritten(old.id, &Overwritten { categories, attribute, said_at, client, pinned, metadata })?;
    Ok(memory)
}

fn check_batch(client: &Client, ids: impl ExactSizeIterator<Item = Id<Memory>>) -> Result<()> {
    client.refuse_if_read_only()?;
    let count = ids.len();
    if !(1..=LARGEST_BATCH).contains(&count) {
        return Err(Error::invalid(format!("The batch has {count} memories. Give 1 to {LARGEST_BATCH}.")));
    }
    match ids.collect::<HashSet<_>>().len() == count {
        true => Ok(()),
        false => Err(Error::invalid("The batch names a memory twice. Name each once.")),
    }
}

fn seen_in(db: &Db, sight: &Sight, scopes: impl IntoIterator<Item = Scope>) -> Result<Vec<Memory>> {
    let mut seen = Vec::new();
    for scope in scopes {
        seen.extend(db.bare_memories(&scope)?.into_iter().filter(|memory| sight.admits(memory)));
    }
    Ok(seen)
}
