//! A profile's memories as a person looks through them: a page at a time, with no model and no index in RAM.

mod about;
mod mentions;
mod passage;
mod review;
#[cfg(test)]
mod tests;
mod timeline;
mod typed_dates;

use std::cmp::Reverse;

use jiff::civil::Date;
use rosemary_core::{Result, State};
use rosemary_vault::Db;
use rosemary_vault::browse::{Entry, Listed, Narrowing, Rows};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use about::{AboutYou, Lines};
pub(crate) use mentions::mentions;
pub use passage::Passage;
pub use review::{Conflict, Review};
pub use timeline::{Clock, Month, Span, SpanGroup, Timeline, TimelineView};
pub use typed_dates::{DateSpan, TypedDates, read_period};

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
    /// Under all of the narrowing but its states and its expiry.
    pub counts: StateCounts,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct StateCounts {
    pub unreviewed: usize,
    pub confirmed: usize,
    /// These are not counted as unreviewed or as confirmed.
    pub expired: usize,
    pub held: usize,
    pub superseded: usize,
    pub deleted: usize,
}

impl MemoryPage {
    pub(crate) fn read(
        db: &Db,
        user: &str,
        narrowing: &Narrowing,
        order: Order,
        rows: Rows,
        today: Date,
    ) -> Result<Self> {
        let mut entries = narrowing.in_any_state(db, user, today)?;
        let mut counts = StateCounts::default();
        entries.iter().for_each(|entry| *counts.of(entry) += 1);
        entries.retain(|entry| narrowing.has_state_of(entry));
        entries.sort_by_key(|entry| {
            let time = if order == Order::Newest { entry.created_at } else { entry.mentioned_at };
            Reverse((entry.pinned, time, entry.key))
        });
        let page = rows.of(&entries).map(|entry| db.listed(entry.key, today));
        Ok(Self { rows: page.collect::<Result<_>>()?, total: entries.len(), counts })
    }
}

impl StateCounts {
    fn of(&mut self, entry: &Entry) -> &mut usize {
        match entry.state {
            _ if entry.expired => &mut self.expired,
            State::Unreviewed => &mut self.unreviewed,
            State::Confirmed => &mut self.confirmed,
            State::Held => &mut self.held,
            State::Superseded => &mut self.superseded,
            State::Deleted => &mut self.deleted,
        }
    }
}
