//! What a list is asked for, and one of its rows.

use jiff::civil::Date;
use rosemary_core::{Category, Entity, Error, Id, Memory, Period, Result, State, Time};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Entry, Words};
use crate::db::Db;
use crate::provenance::{Origin, Provenance};

/// The longest page, and so the most memories that one decision can be about.
pub const MOST_ROWS: usize = 500;

/// Which memories a list shows. The default narrows nothing.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct Narrowing {
    /// Each is found anywhere in a memory, whatever its letter case and accents. Quotation marks make a phrase.
    pub words: String,
    /// None means all.
    pub states: Vec<State>,
    /// Only those that have expired, or only those that have not.
    pub expired: Option<bool>,
    pub category: Option<Category>,
    pub entity: Option<Id<Entity>>,
    pub origin: Option<Origin>,
    /// The dates are those of the last mention.
    pub since: Option<Period>,
    pub until: Option<Period>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Listed {
    pub memory: Memory,
    /// When the user last said it.
    pub mentioned_at: Time,
    pub origin: Origin,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub provenance: Option<Provenance>,
    /// It would be believed, but for its expiry.
    pub expired: bool,
    /// It is a plan whose date has passed.
    pub lapsed: bool,
}

/// One page's place in a list.
#[derive(Clone, Copy)]
pub struct Rows {
    pub offset: usize,
    pub limit: usize,
}

impl Narrowing {
    pub fn in_any_state(&self, db: &Db, user: &str, today: Date) -> Result<Vec<Entry>> {
        let mut entries = db.entries(user, self, &Words::new(&self.words)?)?;
        entries.retain(|entry| {
            self.since.is_none_or(|since| since.first() <= entry.mentioned_at.day())
                && self.until.is_none_or(|until| entry.mentioned_at.day() <= until.last())
        });
        let overdue = db.keys_past_expiry(user, today)?;
        entries.iter_mut().for_each(|entry| entry.expired = entry.state.is_believed() && overdue.contains(&entry.key));
        Ok(entries)
    }

    pub fn has_state_of(&self, entry: &Entry) -> bool {
        (self.states.is_empty() || self.states.contains(&entry.state))
            && self.expired.is_none_or(|expired| expired == entry.expired)
    }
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
