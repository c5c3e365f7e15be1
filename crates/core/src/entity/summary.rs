//! An entity as a list or a page shows it: with counts in place of its memories.

use std::cmp::Reverse;

use serde::Serialize;
use ts_rs::TS;

use super::{Entity, EntityKind, Mention};
use crate::id::Id;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct EntitySummary {
    pub id: Id<Entity>,
    /// The name that the user gave it, or else the one that most of its memories use.
    pub name: String,
    pub aliases: Vec<String>,
    pub kind: EntityKind,
    /// What they are to the speaker, such as "sister" or "dog".
    pub relation: Option<String>,
    /// In every state but deleted.
    pub memories: usize,
    pub deleted: usize,
    /// Only if another entity has the same name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub namesake: Option<Namesake>,
}

/// What tells an entity from the others with its name.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Namesake {
    /// The text of its first memory. None where its relation or its kind is enough.
    pub memory: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EntityPage {
    pub rows: Vec<EntitySummary>,
    pub total: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct EntityDetail {
    pub entity: EntitySummary,
    /// The closest first.
    pub neighbours: Vec<Neighbour>,
    /// No new memory may hold its name.
    pub forbidden: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Neighbour {
    pub entity: EntitySummary,
    /// The believed memories that name both.
    pub shared: usize,
}

impl EntitySummary {
    /// From each way in which it is mentioned, with how often, oldest first.
    pub fn gather<'a>(
        id: Id<Entity>,
        mentions: impl Iterator<Item = (&'a Mention, usize)> + Clone,
        memories: usize,
    ) -> Option<Self> {
        let names = |are_nameless: bool| {
            let mentions = mentions.clone().filter(move |(mention, _)| mention.is_nameless() == are_nameless);
            by_frequency(mentions.map(|(mention, count)| (&mention.name, count))).cloned()
        };
        // A relation stands in for a name until one is given, and is never an alias.
        let (mut relations, mut names) = (names(true), names(false));
        let kinds = mentions.clone().map(|(mention, count)| (mention.kind, count));
        Some(Self {
            id,
            name: names.next().or_else(|| relations.next())?,
            aliases: names.collect(),
            kind: by_frequency(kinds).find(|&kind| kind != EntityKind::Other).unwrap_or(EntityKind::Other),
            relation: mentions.filter_map(|(mention, _)| mention.relation.as_ref()).last().cloned(),
            memories,
            deleted: 0,
            namesake: None,
        })
    }

    /// With the name that the user has chosen, if they have, and its commonest as an alias.
    pub fn called(mut self, chosen: Option<&String>) -> Self {
        if let Some(chosen) = chosen.filter(|&chosen| *chosen != self.name) {
            self.aliases.retain(|alias| alias != chosen);
            self.aliases.insert(0, std::mem::replace(&mut self.name, chosen.clone()));
        }
        self
    }

    /// All that it is called.
    pub fn labels(&self) -> String {
        let labels = [&self.name].into_iter().chain(&self.aliases).chain(&self.relation);
        labels.map(String::as_str).collect::<Vec<_>>().join(" ")
    }
}

/// Each value once, the commonest first.
fn by_frequency<T: PartialEq>(values: impl Iterator<Item = (T, usize)>) -> impl Iterator<Item = T> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for (value, times) in values {
        match counts.iter_mut().find(|(known, _)| *known == value) {
            Some((_, count)) => *count += times,
            None => counts.push((value, times)),
        }
    }
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts.into_iter().map(|(value, _)| value)
}
