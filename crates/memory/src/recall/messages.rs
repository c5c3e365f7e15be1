//! Searches messages. Each is scored by its surroundings too, since an answer seldom repeats its question's words.

use std::collections::{BTreeSet, HashMap};

use rosemary_core::{Audience, Id, Message, Result, Scope, text};
use rosemary_models::Cancel;
use rosemary_vault::{Db, IndexedMessage};
use serde_json::{Value, json};

use super::hit::{Hit, Scored, hits};
use super::probe::{Phrasing, Probe};
use super::question::{Named, Question};
use super::ranking::Ranking;
use super::{RELATED, Search, Signal};
use crate::audience;
use crate::engine::Engine;

/// What a filter may ask of a message, beside its scope.
const FIELDS: [&str; 6] = ["id", "conversation_id", "external_id", "role", "name", "created_at"];

/// The share that a message gains of those one and two places away. It answers the one before it more often than the
/// one after it explains it.
const EARLIER_SHARES: [f32; 2] = [0.4, 0.15];
const LATER_SHARES: [f32; 2] = [0.25, 0.15];
const CONVERSATION_SHARE: f32 = 0.5;
/// In standard deviations.
const SPEAKER_BONUS: f32 = 3.0;
const DATE_BONUS: f32 = 6.0;
/// For a message that tells when, if the question asks when.
const WHEN_BONUS: f32 = 3.0;
/// Both other signals favour short texts, yet "Wow!" answers nothing. Between these lengths a longer message gains.
const BYTES: (f32, f32) = (30.0, 400.0);

pub fn messages(engine: &Engine, search: &Search, cancel: &Cancel) -> Result<Vec<Hit<Message>>> {
    messages_where(engine, search, |_| true, cancel)
}

/// Of the messages that `search` would find, those that `accepts` takes.
pub fn messages_where(
    engine: &Engine,
    search: &Search,
    accepts: impl Fn(&IndexedMessage) -> bool,
    cancel: &Cancel,
) -> Result<Vec<Hit<Message>>> {
    let query = search.checked_query()?;
    if let Some(filter) = &search.filter {
        filter.keep_to(&[&FIELDS[..], &Scope::FIELDS].concat(), "A message")?;
    }
    let admits = |item: &IndexedMessage| {
        search.scope.covers(&item.scope)
            && search.as_of.is_none_or(|period| item.said.day <= period.last())
            && search.known_at.is_none_or(|then| item.said.time <= then.time)
    };
    let is_wanted = |item: &IndexedMessage| {
        accepts(item) && search.filter.as_ref().is_none_or(|filter| filter.accepts(&|it| field(item, it.name())))
    };
    let question = Question::read(query, engine.now().day);
    let found = engine.messages.with(engine.parts(), &search.scope.user_id, cancel, |corpus| {
        let probe = |embedder| Probe::new(&*engine.models, embedder, query, Phrasing::AsAsked, cancel);
        match Ranking::new(corpus, (search, query), &admits, probe)? {
            Some(ranking) => score(&ranking, search, &question, is_wanted),
            None => Ok(Vec::new()),
        }
    })?;
    let is_hidden =
        |audience| audience == Audience::Draft || audience == Audience::OffTheRecord && !search.finds_off_the_record;
    let fetch = |db: &Db, id| match db.recallable_message(id)? {
        Some(message) if is_hidden(audience::of(db, &message)?) => Ok(None),
        message => Ok(message.filter(|message| text::says_something(&message.content))),
    };
    hits((engine, search), found, fetch, |message| &message.content, cancel)
}

fn field(item: &IndexedMessage, name: &str) -> Value {
    match name {
        "id" => json!(item.id),
        "conversation_id" => json!(item.conversation),
        "external_id" => json!(item.external_id),
        "role" => json!(item.role),
        "name" => json!(item.speaker),
        "created_at" => json!(item.said.time),
        _ => json!(item.scope.field(name)),
    }
}

/// The wanted ones among the candidates and their neighbours. A message that is not wanted still lends its score.
fn score(
    ranking: &Ranking<IndexedMessage>,
    search: &Search,
    question: &Question,
    is_wanted: impl Fn(&IndexedMessage) -> bool,
) -> Result<Vec<(Id<Message>, Scored)>> {
    let mut named = Named::in_query(&search.query);
    let previous = |key: &u32| ranking.item(*key).previous.filter(|&previous| ranking.admits(previous));
    let neighbours = |key: u32| {
        let earlier = std::iter::successors(previous(&key), previous).zip(EARLIER_SHARES);
        earlier.chain(std::iter::successors(ranking.next(key), |&key| ranking.next(key)).zip(LATER_SHARES))
    };
    let widened = |keys: &BTreeSet<u32>| -> BTreeSet<u32> {
        keys.iter().flat_map(|&key| neighbours(key).map(|(key, _)| key).chain([key])).collect()
    };
    let mut seeds = ranking.candidates(&is_wanted)?;
    if question.date.is_some() {
        let is_of_then = |item: &IndexedMessage| is_wanted(item) && question.nearness_to(item.said.day) >= 1.0;
        seeds.extend(ranking.sharing_words(usize::MAX, is_of_then));
    }
    let mut candidates = widened(&seeds);
    candidates.retain(|&key| is_wanted(ranking.item(key)));

    let (mut own, mut best) = (HashMap::new(), HashMap::new());
    for key in widened(&candidates) {
        let (scored, item) = (ranking.score(key, 0.0)?, ranking.item(key));
        let (sum, similarity) = best.entry(item.conversation).or_insert((0.0f32, 0.0f32));
        let spoke = if named.any(item.speaker.as_slice()) { RELATED } else { 0.0 };
        (*sum, *similarity) = (sum.max(scored.sum()), similarity.max(scored.similarity).max(spoke));
        own.insert(key, scored);
    }

    let scored = candidates.into_iter().map(|key| {
        let (mut scored, item) = (own[&key], ranking.item(key));
        let (best_sum, best_similarity) = best[&item.conversation];
        let around: f32 = neighbours(key).map(|(key, share)| share * own[&key].sum().max(0.0)).sum();
        let length = ((item.bytes as f32).clamp(BYTES.0, BYTES.1) / BYTES.0).ln();
        scored[Signal::Context] = around + CONVERSATION_SHARE * best_sum + length;
        scored[Signal::Entities] = SPEAKER_BONUS * f32::from(named.any(item.speaker.as_slice()));
        scored[Signal::Time] = DATE_BONUS * question.nearness_to(item.said.day)
            + WHEN_BONUS * f32::from(question.asks_when && item.tells_when);
        // A conversation that bears on the question makes each of its messages just related.
        scored.similarity = scored.similarity.max(best_similarity.min(RELATED));
        (item.id, scored)
    });
    Ok(scored.collect())
}
