//! A client's updates and deletions. The user can undo each, and none erases anything.

use std::collections::HashSet;

use rosemary_core::{Actor, Client, Error, Id, Memory, Result, Scope, Visibility, Visit, VisitKind};
use rosemary_models::Cancel;
use rosemary_vault::Db;

use super::{OwnerKind, Session, Shared, Within};
use crate::write::{Author, Screening, Update, Writer};

const LARGEST_BATCH: usize = 1_000;

impl Session {
    /// All are made, or none. A new text is screened as an added one is, so its memory may be withheld afterwards.
    pub fn update(&self, updates: &[Update]) -> Result<Vec<Option<Shared>>> {
        let engine = &*self.app.engine;
        self.catch_up()?;
        let drafts = self.read(|db, client, visibility| {
            let writer = Writer::new(db, Author::Client(client, visibility), None, engine.now().time)?;
            check_batch(updates.iter().map(|update| update.id))?;
            let draft = |update: &Update| writer.draft(update).map(|draft| update.needs_screening().then_some(draft));
            updates.iter().map(draft).collect::<Result<Vec<_>>>()
        })?;
        let drafts: Vec<&Memory> = drafts.iter().flatten().collect();
        let mut screenings = Screening::of(engine, Actor::Client, &drafts, &Cancel::default())?.into_iter();
        let updated = self.write(|db, client, visibility| {
            let now = engine.now().time;
            let writer = Writer::new(db, Author::Client(client, visibility), None, now)?;
            let visit = db.add_visit(&client.name, VisitKind::Updated, now, None)?;
            db.add_visited(&visit, updates.iter().map(|update| update.id))?;
            let make = |update: &Update| {
                let screening = update.needs_screening().then(|| screenings.next()).flatten().unwrap_or_default();
                let memory = writer.update(update, &screening)?;
                Ok(visibility.admits(&memory).then(|| Shared::of(memory)))
            };
            updates.iter().map(make).collect::<Result<Vec<_>>>()
        })?;
        self.embed(updates.iter().filter(|update| update.text.is_some()).map(|update| update.id))?;
        Ok(updated)
    }

    /// All are deleted, or none. As after the user's own deletion, their words are not learned again.
    pub fn delete(&self, ids: &[Id<Memory>]) -> Result<Id<Visit>> {
        self.delete_chosen(|_, _, _| check_batch(ids.iter().copied()).map(|()| ids.to_vec())).map(|(visit, _)| visit)
    }

    /// Deletes every memory there that the client can see, and counts them.
    pub fn delete_all(&self, within: &Within) -> Result<(Id<Visit>, usize)> {
        if *within == Within::default() {
            return Err(Error::invalid("Say whose memories to delete: give user_id, agent_id, run_id or app_id."));
        }
        self.delete_chosen(|db, client, visibility| seen_in(db, visibility, [self.scope(client, within)?]))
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
        self.delete_chosen(|db, client, visibility| {
            let users = within.user_id.clone().map_or_else(|| db.users_of(client), |user| Ok(vec![user]))?;
            let scopes = users.into_iter().map(|user| within.scope_for(client, Some(user)));
            seen_in(db, visibility, scopes.collect::<Result<Vec<_>>>()?)
        })
    }

    fn delete_chosen(
        &self,
        choose: impl FnOnce(&Db, &Client, &Visibility) -> Result<Vec<Id<Memory>>>,
    ) -> Result<(Id<Visit>, usize)> {
        self.catch_up()?;
        self.write(|db, client, visibility| {
            let now = self.app.engine.now().time;
            let writer = Writer::new(db, Author::Client(client, visibility), None, now)?;
            let ids = choose(db, client, visibility)?;
            let visit = db.add_visit(&client.name, VisitKind::Deleted, now, None)?;
            ids.iter().try_for_each(|&id| writer.delete(id).map(drop))?;
            db.add_visited(&visit, ids.iter().copied())?;
            Ok((visit.id, ids.len()))
        })
    }
}

fn check_batch(ids: impl ExactSizeIterator<Item = Id<Memory>>) -> Result<()> {
    let count = ids.len();
    if !(1..=LARGEST_BATCH).contains(&count) {
        return Err(Error::invalid(format!("The batch has {count} memories. Give 1 to {LARGEST_BATCH}.")));
    }
    match ids.collect::<HashSet<_>>().len() == count {
        true => Ok(()),
        false => Err(Error::invalid("The batch names a memory twice. Name each once.")),
    }
}

fn seen_in(db: &Db, visibility: &Visibility, scopes: impl IntoIterator<Item = Scope>) -> Result<Vec<Id<Memory>>> {
    let mut seen = Vec::new();
    for scope in scopes {
        seen.extend(
            db.bare_memories(&scope)?.into_iter().filter(|memory| visibility.admits(memory)).map(|memory| memory.id),
        );
    }
    Ok(seen)
}
