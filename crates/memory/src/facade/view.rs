//! Reads memories: a list at any point of either clock, and one memory with its history and passages.

use rosemary_core::{
    Category, Entity, EntitySummary, Event, Filter, Id, Memory, Moment, Period, Result, Scope, Source, Time, text,
};
use rosemary_vault::browse::Listed;
use rosemary_vault::{Db, Origin, Provenance};
use serde::Serialize;
use ts_rs::TS;

use crate::browse::Passage;
use crate::facade::{App, Rosemary};
use crate::write::{standing_update, subject_of};

const USES_SHOWN: u32 = 20;

/// Which memories [`Rosemary::list`] gives. By default, those believed now.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct View {
    /// Memories in every state, not only the believed.
    pub all: bool,
    /// What was true then.
    pub as_of: Option<Period>,
    /// What was known then, in the words that it had then.
    pub known_at: Option<Moment>,
    pub show_expired: bool,
    pub filter: Option<Filter>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct MemoryDetail {
    pub memory: Memory,
    pub mentioned_at: Time,
    pub origin: Origin,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub provenance: Option<Provenance>,
    /// It would be believed, but for its expiry.
    pub expired: bool,
    /// It is a plan whose date has passed.
    pub lapsed: bool,
    pub history: Vec<Event>,
    /// The place in `history` of the client's update that can be undone.
    pub undoable_update: Option<usize>,
    /// Those of its quotes whose messages are still there.
    pub passages: Vec<Passage>,
    pub replaced: Vec<Memory>,
    pub replaced_by: Option<Memory>,
    /// The user chose that one over it, which does not say that it ever was true.
    pub set_aside: bool,
    /// Without those that have expired, and none if it has.
    pub conflicts: Vec<Memory>,
    /// The one among its `entities` that it is about, unless it is about the user or nobody who has a page.
    pub subject: Option<Id<Entity>>,
    pub entities: Vec<EntitySummary>,
    /// The latest 20 of the `use_count` replies that were given it.
    pub uses: Vec<Passage>,
    pub use_count: usize,
}

impl Rosemary {
    /// Oldest first.
    pub fn list(&self, scope: &Scope, view: View) -> Result<Vec<Memory>> {
        let mut memories = self.engine.vault.read(|db| {
            let memories = db.memories(Some(scope))?;
            let Some(then) = view.known_at else { return Ok(memories) };
            memories.into_iter().filter_map(|memory| db.as_known(memory, then.time).transpose()).collect()
        })?;
        let today = view.known_at.unwrap_or(self.engine.now()).day;
        memories.retain(|memory| view.all || memory.validity().lasting(view.show_expired).holds(today, view.as_of));
        memories.retain(|memory| view.filter.as_ref().is_none_or(|filter| filter.accepts_memory(memory)));
        Ok(memories)
    }

    /// In any state, with its sources.
    pub fn memory(&self, id: Id<Memory>) -> Result<Memory> {
        self.engine.vault.read(|db| db.memory(id))
    }

    /// Oldest first.
    pub fn history(&self, id: Id<Memory>) -> Result<Vec<Event>> {
        self.engine.vault.read(|db| db.memory(id).and_then(|_| db.history(id)))
    }
}

fn passage(db: &Db, source: &Source) -> Result<Option<Passage>> {
    let Some(message) = db.message(source.message_id)? else { return Ok(None) };
    let quote = text::occurrences(&message.content, &source.quote).next();
    quote.map(|quote| Passage::new(db, &message, quote)).transpose()
}

impl App {
    /// Whether it is a plan whose date has passed, now or at the time that a view is of.
    pub fn has_lapsed(&self, memory: &Memory, view: &View) -> bool {
        let known = view.known_at.unwrap_or(self.engine.now()).day;
        memory.has_lapsed(view.as_of.map_or(known, Period::first))
    }

    /// The file, the program or the journal that a memory came from.
    pub fn provenance(&self, memory: &Memory) -> Result<Option<Provenance>> {
        self.engine.vault.read(|db| db.provenance_of(memory))
    }

    /// The memories that these replaced, and that restoring would bring back.
    pub fn replaced_by(&self, scope: Option<&Scope>, ids: &[Id<Memory>]) -> Result<Vec<Memory>> {
        self.engine.vault.read(|db| {
            ids.iter().try_for_each(|&id| db.memory_within(scope, id).map(drop))?;
            db.still_replaced_by(ids.iter().copied())
        })
    }

    /// What to store for a correction that speaks to the user, as the window does: "User lives…" for "You live…".
    pub fn in_stored_voice(&self, scope: &Scope, id: Id<Memory>, typed: &str) -> Result<String> {
        let memory = self.engine.vault.read(|db| db.memory_within(Some(scope), id))?;
        // The "you" of an order is the assistant.
        let is_order =
            memory.categories.contains(&Category::Instructions) && text::addressed(&memory.text) == memory.text;
        Ok(if is_order { typed.to_owned() } else { text::stored_voice(typed, &memory.text) })
    }

    /// The stored words of a memory that was typed as the window shows it, or else the typed ones.
    pub fn as_known(&self, scope: &Scope, typed: &str) -> Result<String> {
        let stored = text::stored_voice(typed, "");
        let is_known = !self.engine.vault.read(|db| db.memories_saying(scope.user(), &stored))?.is_empty();
        Ok(if is_known { stored } else { typed.to_owned() })
    }

    /// A memory with all that explains it.
    pub fn detail(&self, scope: &Scope, id: Id<Memory>) -> Result<MemoryDetail> {
        self.engine.vault.read(|db| {
            db.memory_within(Some(scope), id)?;
            let Listed { memory, mentioned_at, origin, provenance, expired, lapsed } =
                db.listed_memory(id, self.engine.now().day)?;
            let mut entities: Vec<_> = db.links(id)?.into_iter().map(|link| link.entity_id).collect();
            entities.sort();
            entities.dedup();
            let summary = |entity| db.entity_summary(&memory.scope.user_id, entity);
            let replies = db.replies_using(id, USES_SHOWN)?;
            let mut conflicts = memory.conflicts_with.iter().map(|&id| db.memory(id)).collect::<Result<Vec<_>>>()?;
            conflicts.retain(|other| !expired && !other.validity().has_expired(self.engine.now().day));
            Ok(MemoryDetail {
                mentioned_at,
                origin,
                provenance,
                expired,
                lapsed,
                history: db.history(id)?,
                undoable_update: standing_update(db, &memory)?.map(|(place, _)| place),
                passages: memory.sources.iter().filter_map(|it| passage(db, it).transpose()).collect::<Result<_>>()?,
                replaced: db.memories_replaced_by(id)?,
                replaced_by: memory.superseded_by.map(|id| db.memory(id)).transpose()?,
                set_aside: memory.superseded_by.map_or(Ok(false), |successor| db.are_settled(id, successor))?,
                conflicts,
                subject: subject_of(db, &memory)?,
                entities: entities.into_iter().map(summary).collect::<Result<_>>()?,
                uses: replies.iter().map(|reply| Passage::opening(db, reply)).collect::<Result<_>>()?,
                use_count: db.count_uses(id)?,
                memory,
            })
        })
    }
}
