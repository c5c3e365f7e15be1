//! What a memory claims. It is read once and stored, so that nothing has to parse the memory's text again.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::time::Period;

/// What a memory claims. Its topic is the memory's category, and the people in it are its entities.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize, TS)]
pub struct Claim {
    pub subject: Whom,
    pub kind: ClaimKind,
    pub slot: Option<Slot>,
    pub weight: Weight,
    /// When it began, happened or is to happen, if the user said so.
    pub time: Option<Period>,
    /// The year of birth that a stated age implies. It may be one too late.
    pub born: Option<i16>,
}

/// Whom a claim is about.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Whom {
    User,
    /// The first person or animal among the memory's entities.
    Other,
}

/// How a claim lasts.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClaimKind {
    /// True until it ends.
    State,
    /// It happened once, and is never stale.
    Event,
    /// It lapses when its date has passed.
    Plan,
    /// How an assistant is to behave in later chats.
    Instruction,
}

/// Something that a person has one of at a time.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Slot {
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
    Manager,
}

/// How much a claim matters. Trivia is not kept.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Weight {
    Detail,
    Notable,
    Defining,
}

impl Claim {
    /// A plan whose date has passed is neither upcoming nor known to have happened.
    pub fn has_lapsed(&self, today: Date) -> bool {
        self.kind == ClaimKind::Plan && self.time.is_some_and(|time| time.last() < today)
    }
}

impl Whom {
    pub const ALL: [Self; 2] = [Self::User, Self::Other];
}

impl ClaimKind {
    pub const ALL: [Self; 4] = [Self::State, Self::Event, Self::Plan, Self::Instruction];
}

impl Slot {
    pub const ALL: [Self; 12] = [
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
        Self::Manager,
    ];
}

impl Weight {
    pub const ALL: [Self; 3] = [Self::Detail, Self::Notable, Self::Defining];
}
