//! A rule of the policy, and how long messages and deleted memories are kept.

use std::num::NonZeroU16;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::category::Category;
use crate::memory::HeldReason;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
pub struct Rule {
    pub about: About,
    pub handling: Handling,
    /// A memory expires this many days after it was last said.
    #[ts(type = "number | null")]
    pub lifetime_days: Option<NonZeroU16>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum About {
    Category(Category),
    /// In the user's own words, as in "my job".
    Topic(String),
}

/// Where several rules cover a fact, the strictest wins.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Handling {
    Remember,
    Hold,
    Never,
}

/// `None` is for ever.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, Serialize, TS)]
pub struct Lifetimes {
    /// From the day on which a message was said. The memories drawn from it stay, with their quotes.
    #[ts(type = "number | null")]
    pub message_days: Option<NonZeroU16>,
    /// From the day on which a memory was deleted.
    #[ts(type = "number | null")]
    pub deleted_days: Option<NonZeroU16>,
}

impl About {
    pub fn held_reason(&self) -> HeldReason {
        match self {
            Self::Category(category) if category.is_sensitive() => HeldReason::Sensitive,
            _ => HeldReason::Policy,
        }
    }
}

impl std::fmt::Display for About {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Category(category) => write!(f, "the category {}", format!("{category:?}").to_lowercase()),
            Self::Topic(topic) => write!(f, "the topic “{topic}”"),
        }
    }
}

impl Lifetimes {
    /// A message that was said before this day has outlived its lifetime.
    pub fn first_day_kept(self, today: Date) -> Option<Date> {
        first_kept(self.message_days, today)
    }

    /// A memory that was deleted before this day has outlived its lifetime.
    pub fn first_deletion_kept(self, today: Date) -> Option<Date> {
        first_kept(self.deleted_days, today)
    }
}

fn first_kept(days: Option<NonZeroU16>, today: Date) -> Option<Date> {
    days.map(|days| today.saturating_sub(jiff::Span::new().days(days.get())))
}
