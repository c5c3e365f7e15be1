//! The people, places and things that memories name, and which names stand for the same one.

mod linking;
mod role;
mod summary;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{Error, ErrorCode};
use crate::id::Id;
use crate::memory::Memory;
use crate::mention::{EntityKind, Mention};

pub use linking::{Known, by_name, by_relation, clash, newly_named, sketch};
pub use role::Role;
pub use summary::{EntityDetail, EntityPage, EntitySummary, Namesake, Neighbour};

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Entity {
    pub id: Id<Entity>,
    /// The name that the user gave it, or else the one that most of its memories use.
    pub name: String,
    pub aliases: Vec<String>,
    pub kind: EntityKind,
    /// What they are to the speaker, such as "sister" or "dog".
    pub relation: Option<String>,
    /// The memories that name it, in every state.
    pub memories: Vec<Id<Memory>>,
}

/// Which entity a name in a memory stands for.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Link {
    pub name: String,
    pub entity_id: Id<Entity>,
    /// None until the memory has been read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<EntityKind>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub relation: Option<String>,
    #[serde(default, skip_serializing_if = "Certainty::is_default")]
    pub certainty: Certainty,
}

/// Whether a link may still move by itself.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Certainty {
    /// Reading, the user or an earlier release has decided it.
    #[default]
    Settled,
    /// Settled, and the name that the user has given the entity. The memory's text need not hold it.
    Chosen,
    /// Made from the name alone, before the memory was read.
    Guessed,
    /// The name may mean several entities. It has one of its own until context has picked.
    Undecided,
}

impl Entity {
    /// From all its mentions, oldest first.
    pub fn gather(id: Id<Entity>, mentions: &[(Id<Memory>, Mention)], chosen: Option<&String>) -> Option<Self> {
        let mut memories: Vec<_> = mentions.iter().map(|&(memory, _)| memory).collect();
        memories.dedup();
        let EntitySummary { name, aliases, kind, relation, .. } =
            EntitySummary::gather(id, mentions.iter().map(|(_, mention)| (mention, 1)), memories.len())?.called(chosen);
        Some(Self { id, name, aliases, kind, relation, memories })
    }

    pub fn missing(id: Id<Entity>) -> Error {
        Error::new(ErrorCode::NotFound, format!("No entity here has the id {id}. List the entities to see their ids."))
    }
}

impl Mention {
    pub fn role(&self) -> Option<Role> {
        self.relation.as_deref().map(Role::of)
    }
}

impl Link {
    pub fn new(mention: &Mention, entity_id: Id<Entity>, certainty: Certainty) -> Self {
        let kind = Some(mention.kind).filter(|&kind| kind != EntityKind::Other);
        Self { name: mention.name.clone(), entity_id, kind, relation: mention.relation.clone(), certainty }
    }

    pub fn mention(&self) -> Mention {
        let kind = self.kind.unwrap_or(EntityKind::Other);
        Mention { kind, relation: self.relation.clone(), ..Mention::bare(&self.name) }
    }
}

impl Certainty {
    pub fn is_settled(self) -> bool {
        matches!(self, Self::Settled | Self::Chosen)
    }

    fn is_default(&self) -> bool {
        *self == Self::default()
    }
}
