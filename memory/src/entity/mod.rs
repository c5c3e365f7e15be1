//! The people, places and things that memories name, and which names stand for the same one.

mod linking;
mod mention;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use linking::{best_match, sketch};
pub use mention::mentions;

use crate::{Id, Memory};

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
        let mut names = by_frequency(mentions.iter().map(|(_, mention)| &mention.name)).into_iter().cloned();
        let kinds = mentions.iter().map(|(_, mention)| mention.kind).filter(|&kind| kind != EntityKind::Other);
        let mut memories: Vec<_> = mentions.iter().map(|&(memory, _)| memory).collect();
        memories.dedup();
        Some(Self {
            id,
            name: names.next()?,
            aliases: names.collect(),
            kind: by_frequency(kinds).first().copied().unwrap_or(EntityKind::Other),
            relation: mentions.iter().rev().find_map(|(_, mention)| mention.relation.clone()),
            memories,
        })
    }
}

/// Each value once, the commonest first.
fn by_frequency<T: PartialEq>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for value in values {
        match counts.iter_mut().find(|(known, _)| *known == value) {
            Some((_, count)) => *count += 1,
            None => counts.push((value, 1)),
        }
    }
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts.into_iter().map(|(value, _)| value).collect()
}
