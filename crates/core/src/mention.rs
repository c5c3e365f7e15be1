//! A name in a memory, and what sort of thing bears it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EntityKind {
    Person,
    Animal,
    Place,
    Organisation,
    Product,
    Title,
    Code,
    /// No memory shows what it is.
    Other,
}

/// A name, and what one memory shows of its bearer. One with no name, as Mum is, has the relation in its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub name: String,
    pub kind: EntityKind,
    pub relation: Option<String>,
    /// An earlier name in the memory that it is stated to be another name for.
    pub same_as: Option<String>,
}

impl Mention {
    /// A name of whose bearer nothing is known.
    pub fn bare(name: &str) -> Self {
        Self { name: name.to_owned(), kind: EntityKind::Other, relation: None, same_as: None }
    }

    pub fn is_nameless(&self) -> bool {
        self.relation.as_ref() == Some(&self.name)
    }
}

impl EntityKind {
    pub fn is_living(self) -> bool {
        matches!(self, Self::Person | Self::Animal)
    }
}
