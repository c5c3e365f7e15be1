//! A profile's memories as a person looks through them: a page at a time, with no model and no index in RAM.

mod passage;
mod review;
#[cfg(test)]
mod tests;
mod timeline;
mod words;

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use passage::Passage;
pub use review::{Conflict, Review};
pub use timeline::{Clock, Month, Span, SpanGroup, Timeline, TimelineView};
pub use words::Words;

use crate::vault::Db;
use crate::vault::browse::Entry;
use crate::{Category, Entity, Error, Id, Memory, Period, Result, State, Time};

/// The longest page, and so the most memories that one decision can be about.
pub const MOST_ROWS: usize = 500;

/// Which memories a list shows. The default narrows nothing.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
#[non_exhaustive]
pub struct Narrowing {
    /// Each is found anywhere in a memory, whatever its letter case and accents.
    pub words: String,
    /// None means all.
    pub states: Vec<State>,
    pub category: Option<Category>,
    pub entity: Option<Id<Entity>>,
    pub origin: Option<Origin>,
    /// The dates are those of the last mention.
    pub since: Option<Period>,
    pub until: Option<Period>,
}

/// How a memory first came.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Origin {
    Chat,
    Import,
    Written,
    Client,
}

/// Pinned memories come first in either.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Order {
    Newest,
    Mentioned,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct MemoryPage {
    pub rows: Vec<Listed>,
    pub total: usize,
    /// Under all of the narrowing but its states.
    pub counts: StateCounts,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Listed {
    pub memory: Memory,
    /// When the user last said it.
    pub mentioned_at: Time,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct StateCounts {
    pub unreviewed: usize,
    pub confirmed: usize,
    pub held: usize,
    pub superseded: usize,
    pub deleted: usize,
}

impl MemoryPage {
    pub(crate) fn read(db: &Db, user: &str, narrowing: &Narrowing, order: Order, rows: Rows) -> Result<Self> {
        let mut entries = narrowing.in_any_state(db, user)?;
        let mut counts = StateCounts::default();
        entries.iter().for_each(|entry| *counts.of(entry.state) += 1);
        entries.retain(|entry| narrowing.has_state(entry.state));
        entries.sort_by_key(|entry| {
            let time = if order == Order::Newest { entry.created_at } else { entry.mentioned_at };
            Reverse((entry.pinned, time, entry.key))
        });
        let page = rows.of(&entries).map(|entry| db.listed(entry.key));
        Ok(Self { rows: page.collect::<Result<_>>()?, total: entries.len(), counts })
    }
}

impl Narrowing {
    pub(crate) fn in_any_state(&self, db: &Db, user: &str) -> Result<Vec<Entry>> {
        let mut entries = db.entries(user, self, &Words::new(&self.words)?)?;
        entries.retain(|entry| {
            self.since.is_none_or(|since| since.first() <= entry.mentioned_at.day())
                && self.until.is_none_or(|until| entry.mentioned_at.day() <= until.last())
        });
        Ok(entries)
    }

    pub(crate) fn has_state(&self, state: State) -> bool {
        self.states.is_empty() || self.states.contains(&state)
    }
}

impl StateCounts {
    fn of(&mut self, state: State) -> &mut usize {
        match state {
            State::Unreviewed => &mut self.unreviewed,
            State::Confirmed => &mut self.confirmed,
            State::Held => &mut self.held,
            State::Superseded => &mut self.superseded,
            State::Deleted => &mut self.deleted,
        }
    }
}

/// One page's place in a list.
#[derive(Clone, Copy)]
pub struct Rows {
    pub offset: usize,
    pub limit: usize,
}

impl Rows {
    pub fn new(offset: usize, limit: usize) -> Result<Self> {
        if limit > MOST_ROWS {
            return Err(Error::invalid(format!("Cannot give {limit} rows at once. Ask for {MOST_ROWS} at most.")));
        }
        Ok(Self { offset, limit })
    }

    pub fn of<T>(self, all: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        all.into_iter().skip(self.offset).take(self.limit)
    }
}
