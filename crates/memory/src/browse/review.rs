//! What waits for the user's decision, and the few imported memories that are most worth a look.

use jiff::civil::Date;
use rosemary_core::{Category, Result, State, Weight};
use rosemary_vault::Db;
use rosemary_vault::browse::{Imported, Listed};
use serde::Serialize;
use ts_rs::TS;

/// Of held memories and of conflicts. More follow as these are decided.
const SHOWN: u32 = 100;
const SUGGESTED: usize = 30;
/// Fewer imported memories than this can be read in the list.
const LARGE_IMPORT: usize = 50;
/// What each further memory of one category loses, so that no category takes every place.
const SAMENESS: f32 = 0.5;
/// What a notable fact has over a detail, and a defining one over that.
const WEIGHT_STEP: f32 = 2.0;

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Review {
    /// The newest first.
    pub held: Vec<Listed>,
    pub held_total: usize,
    pub conflicts: Vec<Conflict>,
    pub conflict_total: usize,
    /// After a large import, the unreviewed memories that matter most. None takes the place of one that is decided.
    pub suggested: Vec<Listed>,
}

/// Two believed memories that may contradict each other, in the order in which they were last said.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Conflict {
    pub earlier: Listed,
    pub later: Listed,
}

impl Review {
    pub(crate) fn read(db: &Db, user: &str, today: Date) -> Result<Self> {
        let listed = |keys: Vec<i64>| keys.into_iter().map(|key| db.listed(key, today)).collect::<Result<_>>();
        let conflict =
            |(earlier, later)| Ok(Conflict { earlier: db.listed(earlier, today)?, later: db.listed(later, today)? });
        Ok(Self {
            held: listed(db.held(user, SHOWN)?)?,
            held_total: db.count_held(user)?,
            conflicts: db.conflict_pairs(user, today, SHOWN)?.into_iter().map(conflict).collect::<Result<_>>()?,
            conflict_total: db.count_conflicts(user, today)?,
            suggested: listed(suggested(db.undismissed(user)?))?,
        })
    }
}

/// Those that the user has confirmed or deleted keep their places, so the list gets shorter and then ends.
fn suggested(imported: Vec<Imported>) -> Vec<i64> {
    if imported.len() < LARGE_IMPORT {
        return Vec::new();
    }
    let chosen = ranked(imported).into_iter().take(SUGGESTED);
    chosen.filter(|&(_, state)| state == State::Unreviewed).map(|(key, _)| key).collect()
}

/// The key and the state of each, those that matter most first.
pub(super) fn ranked(mut imported: Vec<Imported>) -> Vec<(i64, State)> {
    imported.sort_by_key(|memory| (memory.mentioned_at, memory.key));
    let score = |(place, memory): (usize, &Imported)| {
        let recency = place as f32 / imported.len() as f32;
        let weight = memory.categories.iter().map(|&category| weight(category)).fold(0.0, f32::max);
        let claimed = f32::from(memory.weight.unwrap_or(Weight::Notable) as u8) * WEIGHT_STEP;
        weight + claimed + f32::from(memory.fills_slot) + (memory.sources.max(1) as f32).ln() + recency
    };
    let mut ranked: Vec<(f32, &Imported)> = imported.iter().enumerate().map(score).zip(&imported).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut ahead = [0.0; Category::ALL.len() + 1];
    for (score, memory) in &mut ranked {
        let ahead = &mut ahead[memory.categories.first().map_or(0, |&category| category as usize + 1)];
        *score -= SAMENESS * *ahead;
        *ahead += 1.0;
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.into_iter().map(|(_, memory)| (memory.key, memory.state)).collect()
}

/// How much a wrong memory of this kind would mislead an assistant.
fn weight(category: Category) -> f32 {
    use Category::*;
    match category {
        Identity | Diet | Instructions => 4.0,
        Home | Work | Family | Health => 3.5,
        Pets | Education | Money | Beliefs | Sexuality | Legal | Address => 2.5,
        Friends | Preferences | Hobbies => 1.5,
        _ => 1.0,
    }
}
