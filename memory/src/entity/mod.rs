//! The people, places and things that memories name, and which names stand for the same one.

mod linking;
mod mention;
mod summary;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use linking::{best_match, plain, sketch};
pub use mention::mentions;
pub use summary::{EntityDetail, EntityPage, EntitySummary, Neighbour};

use crate::{Error, ErrorCode, Id, Memory};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Entity {
    pub id: Id<Entity>,
    /// The name that most of its memories use.
    pub name: String,
    pub aliases: Vec<String>,
    pub kind: EntityKind,
    /// What they are to the speaker, such as "sister" or "dog".
    pub relation: Option<String>,
    /// The memories that name it, in every state.
    pub memories: Vec<Id<Memory>>,
}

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

/// A name, and what one memory shows of its bearer.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub name: String,
    pub kind: EntityKind,
    pub relation: Option<String>,
}

/// Which entity a name in a memory stands for.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Link {
    pub name: String,
    pub entity_id: Id<Entity>,
}

impl Entity {
    /// From all its mentions, oldest first.
    pub(crate) fn gather(id: Id<Entity>, mentions: &[(Id<Memory>, Mention)]) -> Option<Self> {
        let mut memories: Vec<_> = mentions.iter().map(|&(memory, _)| memory).collect();
        memories.dedup();
        let EntitySummary { name, aliases, kind, relation, .. } =
            EntitySummary::gather(id, mentions.iter().map(|(_, mention)| (mention, 1)), memories.len())?;
        Some(Self { id, name, aliases, kind, relation, memories })
    }

    pub(crate) fn missing(id: Id<Entity>) -> Error {
        Error::new(ErrorCode::NotFound, format!("No entity here has the id {id}. List the entities to see their ids."))
    }
}
