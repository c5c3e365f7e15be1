//! Searches memories: those believed now, those of the time that a question asks about, or those believed back then.

use jiff::civil::Date;
use rosemary_core::text::{self, english};
use rosemary_core::{Memory, Result, State, Time};
use rosemary_models::{Cancel, Embedder};
use rosemary_vault::{Changed, Db};

use super::hit::{Hit, Scored, hits};
use super::idioms::in_plain_words;
use super::probe::{Phrasing, Probe};
use super::question::{Named, Question};
use super::ranking::Ranking;
use super::{RELATED, Search, Signal};
use crate::embedder::EmbedderChoice;
use crate::engine::Engine;
use crate::index::Corpus;

/// In standard deviations: what a memory gains when the question names one of its entities, is about its category,
/// or is about its time.
const ENTITY_BONUS: f32 = 1.0;
const CATEGORY_BONUS: f32 = 2.5;
const TIME_BONUS: f32 = 2.0;
/// What a matching category, and a question that is about the user at all, count towards being related.
const CATEGORY_CREDIT: f32 = 1.0;
const PERSONAL_CREDIT: f32 = 2.0;
/// The most that recency, repetition or a pin adds. Together they are far less than one shared word.
const TIE_BREAK: f32 = 0.1;
const LAPSED_PLAN: f32 = -0.3;
/// A name is a word of the query, so memories that have it lie near the top by keywords.
const NAMED_DEPTH: usize = 2_000;
/// How many candidates the multilingual embedder reads again, where the English one cannot judge them.
const REREAD: usize = 48;

struct Finder<'a> {
    engine: &'a Engine,
    search: &'a Search,
    /// The query without its idioms.
    plain: String,
    /// The query, its plain words, and the other names of those whom it names.
    widened: String,
    question: Question,
    today: Date,
    cancel: &'a Cancel,
}

pub fn memories(engine: &Engine, search: &Search, cancel: &Cancel) -> Result<Vec<Hit<Memory>>> {
    let finder = Finder::new(engine, search, cancel)?;
    finder.find(|memory| finder.holds(memory))
}

/// The memories on the query that `accepts` takes, whether or not they may be recalled.
pub fn in_any_state(
    engine: &Engine,
    search: &Search,
    accepts: impl Fn(&Memory) -> bool,
    cancel: &Cancel,
) -> Result<Vec<Memory>> {
    Ok(Finder::new(engine, search, cancel)?.find(accepts)?.into_iter().map(|hit| hit.item).collect())
}

impl<'a> Finder<'a> {
    fn new(engine: &'a Engine, search: &'a Search, cancel: &'a Cancel) -> Result<Self> {
        let (query, today) = (search.checked_query()?, search.known_at.unwrap_or(engine.now()).day);
        let plain = in_plain_words(query);
        let both = if plain == query { plain.clone() } else { format!("{query} {plain}") };
        let widened = engine.vault.read(|db| with_aliases(db, &search.scope.user_id, &both))?;
        Ok(Self { engine, search, plain, widened, question: Question::read(query, today), today, cancel })
    }

    fn holds(&self, memory: &Memory) -> bool {
        let validity = memory.validity().lasting(self.search.show_expired);
        let is_asked_for = || match self.question.date {
            Some(date) if date.first() <= self.today && validity.holds(self.today, Some(date)) => true,
            _ => self.question.looks_back,
        };
        validity.holds(self.today, self.search.as_of)
            || self.search.as_of.is_none()
                && memory.state == State::Superseded
                && !validity.is_withdrawn(self.today)
                && is_asked_for()
    }

    fn find(&self, holds: impl Fn(&Memory) -> bool) -> Result<Vec<Hit<Memory>>> {
        let Self { engine, search, cancel, .. } = *self;
        let admits = |memory: &Memory| {
            search.scope.covers(&memory.scope)
                && holds(memory)
                && search.filter.as_ref().is_none_or(|filter| filter.accepts_memory(memory))
        };
        let rank = |corpus: &mut Corpus<Memory>| Ok((corpus.embedder, self.rank(corpus, admits)?));
        let (embedder, mut found) = match search.known_at {
            Some(then) => rank(&mut self.as_known(then.time)?)?,
            None => engine.memories.with(engine.parts(), &search.scope.user_id, cancel, rank)?,
        };
        found.sort_by(|a, b| b.1.sum().total_cmp(&a.1.sum()));
        let best = &found[..found.len().min(REREAD.max(search.top_k))];
        let half = best.len().div_ceil(2);
        let is_mostly_english =
            || best.iter().filter(|(it, _)| english::is_english(&it.text)).take(half).count() == half;
        if embedder == Embedder::English && !(english::is_english(&search.query) && is_mostly_english()) {
            let rows = best.iter().zip(0..).map(|((it, _), key)| Changed::new(key, it.clone(), it.text.clone()));
            let mut corpus = Corpus::of(&*engine.models, Embedder::Multilingual, rows.collect(), cancel)?;
            found = self.rank(&mut corpus, |_| true)?;
        }

        let fetch = |db: &Db, id| {
            let memory = db.find_memory(id)?;
            let known = memory.map(|it| search.known_at.map_or(Ok(Some(it.clone())), |at| db.as_known(it, at.time)));
            Ok(known.transpose()?.flatten().filter(admits))
        };
        let found = found.into_iter().map(|(memory, scored)| (memory.id, scored)).collect();
        hits((engine, search), found, fetch, |memory| &memory.text, cancel)
    }

    /// Indexes of their own, since memories had other words then.
    fn as_known(&self, then: Time) -> Result<Corpus<Memory>> {
        let (embedder, rows) = self.engine.vault.read(|db| {
            let (embedder, mut rows) = (db.embedder()?, Vec::new());
            for row in db.changed_since::<Memory>(&self.search.scope.user_id, 0, embedder.name())? {
                let Some(known) = db.as_known(row.item, then)? else { continue };
                let mut as_known = Changed::new(row.key, known.clone(), known.text);
                as_known.vector = row.vector.filter(|_| as_known.text == row.text);
                rows.push(as_known);
            }
            Ok((embedder, rows))
        })?;
        Corpus::of(&*self.engine.models, embedder, rows, self.cancel)
    }

    fn rank(&self, corpus: &mut Corpus<Memory>, admits: impl Fn(&Memory) -> bool) -> Result<Vec<(Memory, Scored)>> {
        let Self { engine, search, cancel, .. } = *self;
        let probe = |embedder| Probe::new(&*engine.models, embedder, &self.plain, Phrasing::OfTheUser, cancel);
        let Some(ranking) = Ranking::new(corpus, (search, &self.widened), &admits, probe)? else {
            return Ok(Vec::new());
        };
        let intent = ranking.probe.intent(&*engine.models)?;
        let mut named = Named::in_query(if search.uses(Signal::Entities) { &self.widened } else { "" });
        let mut candidates = ranking.candidates(|_| true)?;
        candidates.extend(ranking.sharing_words(NAMED_DEPTH, |memory| named.any(&memory.entities)));

        let personal = intent.is_personal();
        let score = |key| {
            let memory = ranking.item(key);
            let fit = personal * intent.chance_in(&memory.categories);
            let mut scored = ranking.score(key, CATEGORY_CREDIT * fit + PERSONAL_CREDIT * (personal - 1.0))?;
            if named.any(&memory.entities) {
                (scored[Signal::Entities], scored.similarity) = (ENTITY_BONUS, scored.similarity.max(RELATED));
            }
            scored[Signal::Context] = CATEGORY_BONUS * fit;
            scored[Signal::Time] = TIME_BONUS * self.timeliness(memory);
            scored[Signal::Standing] = standing(memory, self.today);
            Ok((memory.clone(), scored))
        };
        candidates.into_iter().map(score).collect()
    }

    /// From 0 to 1. A superseded memory is here only because the question is about its time.
    fn timeliness(&self, memory: &Memory) -> f32 {
        match memory.state {
            State::Superseded if self.search.as_of.is_none() => 1.0,
            _ => memory.valid_from.map_or(0.0, |from| self.question.nearness_to(from.first())),
        }
    }
}

fn standing(memory: &Memory, today: Date) -> f32 {
    const HALF_LIFE_DAYS: f32 = 180.0;
    let said = memory.standing.said_at.unwrap_or(memory.created_at).day();
    let recency = 0.5f32.powf((today - said).get_days().max(0) as f32 / HALF_LIFE_DAYS);
    let repetition = 1.0 - 1.0 / memory.sources.len().max(1) as f32;
    let has_lapsed = memory.claim.is_some_and(|claim| claim.has_lapsed(today));
    TIE_BREAK * (recency + repetition + f32::from(memory.pinned)) + LAPSED_PLAN * f32::from(has_lapsed)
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
