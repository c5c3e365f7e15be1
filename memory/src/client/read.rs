//! A client's searches and lists. Nothing is given out before its visit is in the log.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Client, Deed, Selection, Session, Shared};
use crate::vault::Db;
use crate::{Cancel, Error, Filter, Hit, Id, Memory, Result, Scope, Search, Time, recall};

const LARGEST_PAGE: usize = 1_000;

/// The fields are those of [`Search`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Query {
    pub text: String,
    pub selection: Selection,
    pub top_k: Option<usize>,
    pub threshold: Option<f32>,
    pub rerank: bool,
    pub explain: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Page {
    /// From 1.
    pub number: usize,
    pub size: usize,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Paged<T> {
    /// Of all pages together.
    pub count: usize,
    pub items: Vec<T>,
    pub has_more: bool,
}

/// A user, an agent, a run or an app that has memories. Mem0 calls it an entity.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Owner {
    pub kind: OwnerKind,
    pub name: String,
    pub memories: usize,
    pub created_at: Time,
    pub updated_at: Time,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum OwnerKind {
    User,
    Agent,
    Run,
    App,
}

impl Query {
    pub fn new(text: String, selection: Selection) -> Self {
        Self { text, selection, top_k: None, threshold: None, rerank: false, explain: false }
    }
}

impl Session {
    /// Best first.
    pub fn search(&self, query: &Query) -> Result<Vec<Hit<Shared>>> {
        self.catch_up()?;
        let Query { text, selection, rerank, explain, .. } = query;
        let (scopes, sight) = self.read(|_, client, sight| Ok((self.scopes(client, selection)?, sight.clone())))?;
        let mut search = Search::new(text, Scope::default());
        search.filter = Some(Filter::seen_by(sight, selection.filter.clone()));
        search.top_k = query.top_k.unwrap_or(search.top_k);
        search.threshold = query.threshold.unwrap_or(search.threshold);
        (search.show_expired, search.rerank, search.explain) = (selection.show_expired, *rerank, *explain);
        let mut hits = Vec::new();
        for scope in scopes {
            search.scope = scope;
            hits.extend(recall::memories(&self.app.engine, &search, &Cancel::default())?);
        }
        hits.sort_by(|a, b| b.score.total_cmp(&a.score));
        hits.truncate(search.top_k);
        self.write(|db, client, sight| {
            // The models ran outside this transaction, and the user may have acted meanwhile.
            let mut given = Vec::new();
            for Hit { item, score, explanation } in hits {
                let memory = db.find_memory(item.id)?.filter(|memory| sight.admits(memory));
                given.extend(memory.map(|memory| Hit { item: Shared::of(memory), score, explanation }));
            }
            self.log(db, client, Deed::Searched, given.iter().map(|hit| hit.item.id))?;
            Ok(given)
        })
    }

    /// Oldest first.
    pub fn list(&self, selection: &Selection, page: Page) -> Result<Paged<Shared>> {
        page.check()?;
        self.catch_up()?;
        let needs_entities = selection.filter.as_ref().is_some_and(|filter| filter.tests_any(&["entities"]));
        let mut memories = self.read(|db, client, sight| {
            let mut memories = Vec::new();
            for scope in self.scopes(client, selection)? {
                let all = if needs_entities { db.memories(Some(&scope)) } else { db.bare_memories(&scope) };
                memories.extend(all?.into_iter().filter(|memory| sight.admits(memory)));
            }
            Ok(memories)
        })?;
        memories.retain(|memory| {
            self.is_current(memory, selection.show_expired)
                && selection.filter.as_ref().is_none_or(|filter| filter.accepts_memory(memory))
        });
        memories.sort_by_key(|memory| (memory.created_at, memory.id));
        let Paged { count, items, has_more } = page.of(memories);
        Ok(Paged { count, items: self.give(Deed::Listed, items)?, has_more })
    }

    /// Those of the client's profile or, if it has none, of `me`.
    pub fn pinned(&self) -> Result<Vec<Shared>> {
        self.catch_up()?;
        let mut memories = self.read(|db, client, _| {
            db.memories_for_every_chat(&client.rights.user_id.as_deref().map_or_else(Scope::default, Scope::of_user))
        })?;
        memories.retain(|memory| memory.pinned && self.is_current(memory, false));
        self.give(Deed::Listed, memories)
    }

    /// Also one that has expired.
    pub fn get(&self, id: Id<Memory>) -> Result<Shared> {
        self.catch_up()?;
        self.write(|db, client, sight| {
            let memory = sight.memory(db, id)?;
            self.log(db, client, Deed::Read, [id]).map(|()| Shared::of(memory))
        })
    }

    /// Users first. Only the memories that the client can see are counted.
    pub fn owners(&self, page: Page) -> Result<Paged<Owner>> {
        page.check()?;
        self.catch_up()?;
        let mut owners = BTreeMap::new();
        for user in self.read(|db, client, _| client.users(db))? {
            let seen = self.read(|db, _, sight| {
                Ok(db
                    .bare_memories(&Scope::of_user(&user))?
                    .into_iter()
                    .filter(|it| sight.admits(it))
                    .collect::<Vec<_>>())
            })?;
            seen.iter().for_each(|memory| count_in(&mut owners, memory));
        }
        self.write(|db, client, _| self.log(db, client, Deed::Counted, []))?;
        Ok(page.of(owners.into_values().collect()))
    }

    /// Leaves out those that the client can no longer see.
    pub(super) fn give(&self, deed: Deed, memories: Vec<Memory>) -> Result<Vec<Shared>> {
        self.write(|db, client, sight| {
            let mut given = Vec::new();
            for Memory { id, .. } in memories {
                given.extend(db.find_memory(id)?.filter(|memory| sight.admits(memory)).map(Shared::of));
            }
            self.log(db, client, deed, given.iter().map(|memory| memory.id)).map(|()| given)
        })
    }

    pub(super) fn log(
        &self,
        db: &Db,
        client: &Client,
        deed: Deed,
        ids: impl IntoIterator<Item = Id<Memory>>,
    ) -> Result<()> {
        db.add_visited(&db.add_visit(&client.name, deed, self.app.engine.now().time, None)?, ids)
    }

    fn is_current(&self, memory: &Memory, show_expired: bool) -> bool {
        show_expired || memory.expiration_date.is_none_or(|expiry| self.app.engine.now().day <= expiry.last())
    }
}

impl Client {
    pub(super) fn users(&self, db: &Db) -> Result<Vec<String>> {
        self.rights.user_id.clone().map_or_else(|| db.users(), |user| Ok(vec![user]))
    }
}

impl Page {
    fn check(self) -> Result<()> {
        if self.number == 0 {
            return Err(Error::invalid("There is no page 0. Pages count from 1."));
        }
        match self.size {
            1..=LARGEST_PAGE => Ok(()),
            size => Err(Error::invalid(format!("Cannot give a page of {size}. Ask for 1 to {LARGEST_PAGE}."))),
        }
    }

    fn of<T>(self, all: Vec<T>) -> Paged<T> {
        let (count, start) = (all.len(), (self.number - 1).saturating_mul(self.size));
        let items = all.into_iter().skip(start).take(self.size).collect();
        Paged { count, items, has_more: start.saturating_add(self.size) < count }
    }
}

fn count_in(owners: &mut BTreeMap<(OwnerKind, String), Owner>, memory: &Memory) {
    const KINDS: [OwnerKind; 4] = [OwnerKind::User, OwnerKind::Agent, OwnerKind::Run, OwnerKind::App];
    let Memory { created_at, updated_at, .. } = *memory;
    for (kind, field) in KINDS.into_iter().zip(Scope::FIELDS) {
        let Some(name) = memory.scope.field(field) else { continue };
        let new = || Owner { kind, name: name.into(), memories: 0, created_at, updated_at };
        let owner = owners.entry((kind, name.into())).or_insert_with(new);
        owner.memories += 1;
        (owner.created_at, owner.updated_at) = (owner.created_at.min(created_at), owner.updated_at.max(updated_at));
    }
}
