//! A client's searches and lists. Nothing is given out before its visit is in the log.

use std::collections::BTreeMap;

use rosemary_core::{Client, Error, Filter, Id, Memory, Result, Scope, Time, VisitKind};
use rosemary_models::Cancel;
use rosemary_vault::Db;
use serde::{Deserialize, Serialize};

use super::shared::visible;
use super::{Selection, Session, Shared, long_query};
use crate::overview::{Overview, Section};
use crate::recall::{self, Hit, Search};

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
        let (scopes, visibility) =
            self.read(|_, client, visibility| Ok((self.scopes(client, selection)?, visibility.clone())))?;
        let mut search = Search::new(text, Scope::default());
        search.filter = Some(Filter::seen_by(visibility, selection.filter.clone()));
        search.top_k = query.top_k.unwrap_or(search.top_k);
        search.threshold = query.threshold.unwrap_or(search.threshold);
        (search.show_expired, search.rerank, search.explain) = (selection.show_expired, *rerank, *explain);
        let mut rankings = Vec::new();
        for part in long_query::parts(text) {
            search.query = part.to_owned();
            let mut hits = Vec::new();
            for scope in &scopes {
                search.scope = scope.clone();
                hits.extend(recall::memories(&self.app.engine, &search, &Cancel::default())?);
            }
            hits.sort_by(|a, b| b.score.total_cmp(&a.score));
            rankings.push(hits);
        }
        let hits = long_query::merge(rankings, search.top_k);
        self.write(|db, client, visibility| {
            // The models ran outside this transaction, and the user may have acted meanwhile.
            let mut given = Vec::new();
            for Hit { item, score, explanation } in hits {
                let memory = db.find_memory(item.id)?.filter(|memory| visibility.admits(memory));
                given.extend(memory.map(|memory| Hit { item: Shared::of(memory), score, explanation }));
            }
            self.log(db, client, VisitKind::Searched, given.iter().map(|hit| hit.item.id))?;
            Ok(given)
        })
    }

    /// Oldest first.
    pub fn list(&self, selection: &Selection, page: Page) -> Result<Paged<Shared>> {
        page.check()?;
        self.catch_up()?;
        let needs_entities = selection.filter.as_ref().is_some_and(|filter| filter.tests_any(&["entities"]));
        let mut memories = self.read(|db, client, visibility| {
            let mut memories = Vec::new();
            for scope in self.scopes(client, selection)? {
                let all = if needs_entities { db.memories(Some(&scope)) } else { db.bare_memories(&scope) };
                memories.extend(all?.into_iter().filter(|memory| visibility.admits(memory)));
            }
            Ok(memories)
        })?;
        memories.retain(|memory| {
            self.is_current(memory, selection.show_expired)
                && selection.filter.as_ref().is_none_or(|filter| filter.accepts_memory(memory))
        });
        memories.sort_by_key(|memory| (memory.created_at, memory.id));
        let Paged { count, items, has_more } = page.of(memories);
        Ok(Paged { count, items: self.give(VisitKind::Listed, items)?, has_more })
    }

    /// Those of the client's profile. A client for any user has none, since this names no user.
    pub fn pinned(&self) -> Result<Vec<Shared>> {
        self.catch_up()?;
        let mut memories = self.read(|db, client, _| match &client.rights.user_id {
            Some(user) => db.memories_for_every_chat(&Scope::of_user(user)),
            None => Ok(Vec::new()),
        })?;
        memories.retain(|memory| memory.pinned && self.is_current(memory, false));
        self.give(VisitKind::Listed, memories)
    }

    /// Of the same user as [`Session::pinned`], from the memories that the client can see.
    pub fn overview(&self) -> Result<Overview<Shared>> {
        self.catch_up()?;
        self.write(|db, client, visibility| {
            let scope = client.rights.user_id.as_deref().map_or_else(Scope::default, Scope::of_user);
            let seen = db.memories(Some(&scope))?.into_iter().filter(|memory| visibility.admits(memory)).collect();
            let sections = Overview::of(seen, self.app.engine.now().day).sections;
            self.log(
                db,
                client,
                VisitKind::Listed,
                sections.iter().flat_map(|it| &it.memories).map(|memory| memory.id),
            )?;
            let shared =
                |it: Section| Section { title: it.title, memories: it.memories.into_iter().map(Shared::of).collect() };
            Ok(Overview { sections: sections.into_iter().map(shared).collect() })
        })
    }

    /// Also one that has expired.
    pub fn get(&self, id: Id<Memory>) -> Result<Shared> {
        self.catch_up()?;
        self.write(|db, client, visibility| {
            let memory = visible(db, visibility, id)?;
            self.log(db, client, VisitKind::Read, [id]).map(|()| Shared::of(memory))
        })
    }

    /// Users first. Only the memories that the client can see are counted.
    pub fn owners(&self, page: Page) -> Result<Paged<Owner>> {
        page.check()?;
        self.catch_up()?;
        let mut owners = BTreeMap::new();
        for user in self.read(|db, client, _| db.users_of(client))? {
            let seen = self.read(|db, _, visibility| {
                Ok(db
                    .bare_memories(&Scope::of_user(&user))?
                    .into_iter()
                    .filter(|it| visibility.admits(it))
                    .collect::<Vec<_>>())
            })?;
            seen.iter().for_each(|memory| count_in(&mut owners, memory));
        }
        self.write(|db, client, _| self.log(db, client, VisitKind::Counted, []))?;
        Ok(page.of(owners.into_values().collect()))
    }

    /// Leaves out those that the client can no longer see.
    pub(super) fn give(&self, kind: VisitKind, memories: Vec<Memory>) -> Result<Vec<Shared>> {
        self.write(|db, client, visibility| {
            let mut given = Vec::new();
            for Memory { id, .. } in memories {
                given.extend(db.find_memory(id)?.filter(|memory| visibility.admits(memory)).map(Shared::of));
            }
            self.log(db, client, kind, given.iter().map(|memory| memory.id)).map(|()| given)
        })
    }

    pub(super) fn log(
        &self,
        db: &Db,
        client: &Client,
        kind: VisitKind,
        ids: impl IntoIterator<Item = Id<Memory>>,
    ) -> Result<()> {
        db.add_visited(&db.add_visit(&client.name, kind, self.app.engine.now().time, None)?, ids)
    }

    fn is_current(&self, memory: &Memory, show_expired: bool) -> bool {
        show_expired || memory.expiration_date.is_none_or(|expiry| self.app.engine.now().day <= expiry.last())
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
