//! Memories under headings: those about the user, those about one entity, and those that an import brought.

use std::cmp::Reverse;

use jiff::civil::Date;
use rosemary_core::{ClaimKind, Entity, EntitySummary, Id, Memory, PastImport, Result, Scope, State};
use rosemary_vault::Db;
use rosemary_vault::browse::{Listed, Rows};
use serde::Serialize;
use ts_rs::TS;

use super::review::ranked;
use crate::overview::{Overview, Section, is_current};

const PEOPLE: usize = 8;

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct AboutYou {
    /// None is empty.
    pub sections: Vec<Lines>,
    /// The most mentioned of the people and animals whose relation to the user is known.
    pub people: Vec<EntitySummary>,
}

/// The first of the `total` memories under a heading.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Lines {
    pub title: String,
    pub rows: Vec<Listed>,
    pub total: usize,
}

impl AboutYou {
    pub(crate) fn read(db: &Db, user: &str, today: Date) -> Result<Self> {
        let sections = Overview::read(db, &Scope::of_user(user), today)?.sections;
        let mut related = db.entity_summaries(user)?;
        related.retain(|it| it.kind.is_living() && it.relation.is_some());
        related.sort_by_key(|it| Reverse(it.memories));
        let mut people = Vec::new();
        for entity in related {
            if people.len() < PEOPLE && db.has_believed_memory(user, entity.id)? {
                people.push(db.told_apart(user, entity)?);
            }
        }
        let lines = |section| Lines::of(db, section, usize::MAX, today);
        Ok(Self { sections: sections.into_iter().map(lines).collect::<Result<_>>()?, people })
    }
}

impl Lines {
    /// Each of its memories is under one heading. Plans come soonest first, and the rest newest first.
    pub(crate) fn of_entity(db: &Db, user: &str, entity: Id<Entity>, rows: Rows, today: Date) -> Result<Vec<Self>> {
        db.entity_summary(user, entity)?;
        let mut memories = db.bare_memories_of(user, entity)?;
        let mut sections = Overview::of_one(&memories, today).sections;
        for section in &mut sections {
            if section.memories.first().is_some_and(|it| it.claim.is_none_or(|it| it.kind != ClaimKind::Plan)) {
                section.memories.reverse();
            }
        }
        memories.retain(|it| !is_current(it, today));
        memories.sort_by_key(|it| Reverse(it.said_at()));
        let is_past = |it: &Memory| it.state == State::Superseded || it.state.is_believed();
        let (past, unused) = memories.into_iter().partition(is_past);
        sections.extend(
            [("In the past", past), ("Not in use", unused)].map(|(title, memories)| Section { title, memories }),
        );
        sections.retain(|section| !section.memories.is_empty());
        sections.into_iter().map(|section| Self::of(db, section, rows.limit, today)).collect()
    }

    /// The believed memories that it listed or that quote it, those that matter most first.
    pub(crate) fn of_import(db: &Db, user: &str, import: Id<PastImport>, rows: Rows, today: Date) -> Result<Self> {
        let mut learned = ranked(db.imported(user, import)?);
        learned.retain(|(_, state)| state.is_believed());
        let shown = rows.of(&learned).map(|&(key, _)| db.listed(key, today));
        Ok(Self { title: "What Rosemary learned".into(), rows: shown.collect::<Result<_>>()?, total: learned.len() })
    }

    fn of(db: &Db, Section { title, memories }: Section, limit: usize, today: Date) -> Result<Self> {
        let rows = memories.iter().take(limit).map(|memory| db.listed_memory(memory.id, today));
        Ok(Self { title: title.into(), rows: rows.collect::<Result<_>>()?, total: memories.len() })
    }
}
