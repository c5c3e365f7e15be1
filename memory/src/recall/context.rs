//! Scores a message by its surroundings too, since an answer seldom repeats the words of its question.
//!
//! A message's date needs no signal here: it is indexed among the message's keywords.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::ranking::{Ranking, Scored};
use super::{Named, Signals};
use crate::vault::IndexedMessage;
use crate::{Id, Message, Result};

/// A message answers the one before it more often than the one after it explains it.
const PREVIOUS_SHARE: f32 = 0.4;
const NEXT_SHARE: f32 = 0.25;
const CONVERSATION_SHARE: f32 = 0.5;
/// In standard deviations.
const SPEAKER_BONUS: f32 = 3.0;

/// The candidates and their neighbours, from each conversation that has a related message or a named speaker.
pub fn score<'a>(
    ranking: &Ranking<'a, IndexedMessage>,
    mut named: Named<'a>,
    hits: usize,
) -> Result<Vec<(Id<Message>, Signals)>> {
    let previous = |key: u32| ranking.item(key).previous.filter(|&previous| ranking.admits(previous));
    let next: HashMap<u32, u32> = ranking.admitted().iter().filter_map(|&key| Some((previous(key)?, key))).collect();
    let next = |key: u32| next.get(&key).copied();
    let with_neighbours = |keys: &BTreeSet<u32>| -> BTreeSet<u32> {
        keys.iter().flat_map(|&key| [previous(key), Some(key), next(key)]).flatten().collect()
    };
    let candidates = with_neighbours(&ranking.candidates(hits)?);

    let (mut own, mut best, mut related) = (HashMap::new(), HashMap::new(), HashSet::new());
    for key in with_neighbours(&candidates) {
        let (Scored { signals, is_related }, item) = (ranking.score(key)?, ranking.item(key));
        own.insert(key, signals);
        let best = best.entry(item.conversation).or_insert(0.0f32);
        *best = best.max(signals.sum());
        if is_related || named.any(item.speaker.as_slice()) {
            related.insert(item.conversation);
        }
    }

    let gain = |neighbour: Option<u32>| neighbour.map_or(0.0, |key| own[&key].sum().max(0.0));
    let scored = candidates.into_iter().filter(|&key| related.contains(&ranking.item(key).conversation)).map(|key| {
        let item = ranking.item(key);
        let neighbours = PREVIOUS_SHARE * gain(previous(key)) + NEXT_SHARE * gain(next(key));
        let context = neighbours + CONVERSATION_SHARE * best[&item.conversation];
        let entities = if named.any(item.speaker.as_slice()) { SPEAKER_BONUS } else { 0.0 };
        (item.id, Signals { entities, context, ..own[&key] })
    });
    Ok(scored.collect())
}
