//! What a memory is about, and which of a person's single-valued attributes it gives.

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
    #[doc(hidden)]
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

    /// By default, facts in these categories are held until the user confirms them. Diets and allergies are not
    /// among them, since forgetting those does harm.
    pub fn is_sensitive(self) -> bool {
        matches!(self, Self::Health | Self::Money | Self::Beliefs | Self::Sexuality | Self::Legal | Self::Address)
    }
}

/// Something that a person has one of at a time, so that a new value replaces the old.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Attribute {
    Name,
    Age,
    Residence,
    Employer,
    Occupation,
    Partner,
    Vehicle,
    Phone,
    Contact,
    Diet,
    Favourite,
}

impl Attribute {
    pub const ALL: [Self; 11] = [
        Self::Name,
        Self::Age,
        Self::Residence,
        Self::Employer,
        Self::Occupation,
        Self::Partner,
        Self::Vehicle,
        Self::Phone,
        Self::Contact,
        Self::Diet,
        Self::Favourite,
    ];
}
