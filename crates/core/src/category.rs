//! What a memory is about.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// What a memory is about.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Category {
    Identity,
    Home,
    Work,
    Education,
    Family,
    Friends,
    Pets,
    Diet,
    Hobbies,
    Travel,
    Possessions,
    Preferences,
    Instructions,
    Health,
    Money,
    Beliefs,
    Sexuality,
    Legal,
    Address,
}

impl Category {
    pub const ALL: [Self; 19] = [
        Self::Identity,
        Self::Home,
        Self::Work,
        Self::Education,
        Self::Family,
        Self::Friends,
        Self::Pets,
        Self::Diet,
        Self::Hobbies,
        Self::Travel,
        Self::Possessions,
        Self::Preferences,
        Self::Instructions,
        Self::Health,
        Self::Money,
        Self::Beliefs,
        Self::Sexuality,
        Self::Legal,
        Self::Address,
    ];

    /// Those that a client reads only if they are shared with it.
    pub fn sensitive() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|category| category.is_sensitive())
    }

    /// By default, facts in these categories are held until the user confirms them. Diets and allergies are not
    /// among them, since forgetting those does harm.
    pub fn is_sensitive(self) -> bool {
        matches!(self, Self::Health | Self::Money | Self::Beliefs | Self::Sexuality | Self::Legal | Self::Address)
    }
}
