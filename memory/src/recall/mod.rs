//! Finds the memories and messages that bear on a question, and nothing when none does.

mod context;
mod probe;
mod ranking;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use serde::Serialize;

use crate::engine::Engine;
use crate::intake::bounded;
use crate::vault::{Db, IndexedMemory, IndexedMessage};
use crate::{Cancel, Error, Id, Memory, Message, Period, Result, Scope, text};
use probe::Phrasing;
use ranking::{Ranking, Scored};

pub const QUERY_CHARS: usize = 6_000;
const MOST_HITS: usize = 1_000;
/// What a memory gains when the question names one of its entities, in standard deviations.
const ENTITY_BONUS: f32 = 1.0;

#[derive(Clone, Debug)]
pub struct Search {
    pub query: String,
    pub scope: Scope,
    pub top_k: usize,
    /// Finds the memories that were true in this period, or the messages that were said by its end.
    pub as_of: Option<Period>,
    /// Gives each hit its signals.
    pub explain: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Hit<T> {
    #[serde(flatten)]
    pub item: T,
    /// Between 0 and 1. It orders the hits of one search, and means nothing beside those of another.
    pub score: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub signals: Option<Signals>,
}

/// What each signal adds to a hit, in standard deviations above the scope's average text. Hits sort by their sum.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Signals {
    pub meaning: f32,
    pub keywords: f32,
    /// The question names an entity of the memory, or the speaker of the message.
    pub entities: f32,
    /// A message's share in the scores of its neighbours and its conversation.
    pub context: f32,
}

impl Search {
    pub fn new(query: impl Into<String>, scope: Scope) -> Self {
        Self { query: query.into(), scope, top_k: 10, as_of: None, explain: false }
    }

    fn checked_query(&self) -> Result<&str> {
        if !(1..=MOST_HITS).contains(&self.top_k) {
            return Err(Error::invalid(format!("Cannot give {} results. Ask for 1 to {MOST_HITS}.", self.top_k)));
        }
        bounded(&self.query, "query", QUERY_CHARS)
    }
}

impl Signals {
    fn sum(&self) -> f32 {
        self.meaning + self.keywords + self.entities + self.context
    }
}

pub fn memories(engine: &Engine, search: &Search, cancel: &Cancel) -> Result<Vec<Hit<Memory>>> {
    let (query, today) = (search.checked_query()?, engine.now().day);
    let admits = |item: &IndexedMemory| search.scope.covers(&item.scope) && item.validity.holds(today, search.as_of);
    let widened = engine.vault.read(|db| with_aliases(db, &search.scope.user_id, query))?;
    let found = engine.memories.with(engine.parts(), &search.scope.user_id, cancel, |corpus| {
        let probe = || probe::probe(&*engine.models, query, Phrasing::OfTheUser, cancel);
        let Some(ranking) = Ranking::new(corpus, &widened, admits, probe)? else { return Ok(Vec::new()) };
        let mut named = Named::in_query(&widened);
        let mut candidates = ranking.candidates(search.top_k)?;
        candidates.extend(ranking.sharing_words(search.top_k, |item| named.any(&item.entities)));
        let mut found = Vec::new();
        for key in candidates {
            let (Scored { mut signals, is_related }, item) = (ranking.score(key)?, ranking.item(key));
            if named.any(&item.entities) {
                signals.entities = ENTITY_BONUS;
            }
            found.extend((is_related || signals.entities > 0.0).then_some((item.id, signals)));
        }
        Ok(found)
    })?;
    hits(engine, search, found, |db, id| {
        Ok(db.find_memory(id)?.filter(|memory| memory.validity().holds(today, search.as_of)))
    })
}

pub fn messages(engine: &Engine, search: &Search, cancel: &Cancel) -> Result<Vec<Hit<Message>>> {
    let query = search.checked_query()?;
    let admits = |item: &IndexedMessage| {
        search.scope.covers(&item.scope) && search.as_of.is_none_or(|period| item.said_on <= period.last())
    };
    let found = engine.messages.with(engine.parts(), &search.scope.user_id, cancel, |corpus| {
        let probe = || probe::probe(&*engine.models, query, Phrasing::AsAsked, cancel);
        match Ranking::new(corpus, query, admits, probe)? {
            Some(ranking) => context::score(&ranking, Named::in_query(query), search.top_k),
            None => Ok(Vec::new()),
        }
    })?;
    hits(engine, search, found, |db, id| {
        Ok(db.recallable_message(id)?.filter(|message| text::says_something(&message.content)))
    })
}

/// The query, followed by the other names of the entities that it names.
fn with_aliases(db: &Db, user: &str, query: &str) -> Result<String> {
    const NAME_WORDS: usize = 3;
    let (words, mut widened) = (text::words(query), vec![query.to_owned()]);
    for run in (1..=NAME_WORDS).flat_map(|length| words.windows(length)) {
        widened.extend(db.aliases(user, &run.iter().map(text::Word::bare).collect::<Vec<_>>().join(" "))?);
    }
    Ok(widened.join(" "))
}

/// The best that the vault still vouches for: another process may have changed it since the indexes followed.
fn hits<T>(
    engine: &Engine,
    search: &Search,
    mut found: Vec<(Id<T>, Signals)>,
    fetch: impl Fn(&Db, Id<T>) -> Result<Option<T>>,
) -> Result<Vec<Hit<T>>> {
    /// The sum of signals that scores 0.73; a sum of nought scores 0.5.
    const SCALE: f32 = 5.0;
    found.sort_by(|a, b| b.1.sum().total_cmp(&a.1.sum()).then(b.0.cmp(&a.0)));
    engine.vault.read(|db| {
        let hit = |(id, signals): (Id<T>, Signals)| -> Result<Option<Hit<T>>> {
            let score = 1.0 / (1.0 + (-signals.sum() / SCALE).exp());
            Ok(fetch(db, id)?.map(|item| Hit { item, score, signals: search.explain.then_some(signals) }))
        };
        found.into_iter().map(hit).filter_map(Result::transpose).take(search.top_k).collect()
    })
}

/// Tells which names a question holds, whatever their letter case or possessive ending.
struct Named<'a> {
    query: String,
    /// Many rows share a name.
    known: HashMap<&'a str, bool>,
}

impl<'a> Named<'a> {
    fn in_query(query: &str) -> Self {
        Self { query: Self::spaced(query), known: HashMap::new() }
    }

    fn any(&mut self, names: &'a [String]) -> bool {
        // A speaker may be called "me" or "user", which no question means as a name.
        let is_named = |name: &str| self.query.contains(&Self::spaced(name)) && !text::terms(name).is_empty();
        names.iter().any(|name| *self.known.entry(name).or_insert_with(|| is_named(name)))
    }

    fn spaced(text: &str) -> String {
        text::words(text).iter().fold(" ".to_owned(), |spaced, word| spaced + word.bare() + " ")
    }
}
