//! Searches what an erasure has left for the name itself, so that its receipt can say what stays and why.

use std::collections::{BTreeMap, HashMap};

use rosemary_core::{Remainder, Result, Scope, StayReason};
use rosemary_vault::{Db, StoredText};

use super::phrase::{Likeness, Phrase};

/// Of another profile it gives a count, and nothing else.
pub fn search(db: &Db, phrase: &Phrase, erased_in: &Scope) -> Result<Vec<Remainder>> {
    let mut holders: HashMap<String, StayReason> = HashMap::new();
    db.each_text(&mut |StoredText { holder, scope, text }| {
        if let Some(reason) = phrase.likeness(&text).and_then(|likeness| reason(likeness, scope.as_ref(), erased_in)) {
            holders.entry(holder).and_modify(|known| *known = reason.min(*known)).or_insert(reason);
        }
        Ok(())
    })?;
    let mut counts = BTreeMap::new();
    for reason in holders.into_values() {
        *counts.entry(reason).or_insert(0) += 1;
    }
    Ok(counts.into_iter().map(|(reason, texts)| Remainder::new(reason, texts)).collect())
}

fn reason(likeness: Likeness, found_in: Option<&Scope>, erased_in: &Scope) -> Option<StayReason> {
    match (found_in, likeness) {
        (Some(scope), Likeness::Sure) if erased_in.covers(scope) => Some(StayReason::Missed),
        (Some(scope), Likeness::Doubtful) if erased_in.covers(scope) => Some(StayReason::Namesake),
        (Some(scope), Likeness::Lookalike) if erased_in.covers(scope) => Some(StayReason::Lookalike),
        (_, Likeness::Lookalike) => None,
        (Some(scope), _) if scope.user_id == erased_in.user_id => Some(StayReason::OtherScope),
        (Some(_), _) => Some(StayReason::OtherProfile),
        (None, _) => Some(StayReason::Label),
    }
}
