//! Facts over time, by either clock. However many there are, only those nearest the chosen day are given whole.

use std::collections::{BTreeMap, HashSet};

use jiff::civil::Date;
use rosemary_core::{Category, ClaimKind, Error, Id, Memory, Period, Result, State, Time, Validity};
use rosemary_vault::Db;
use rosemary_vault::browse::{Fact, Words};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const MOST_SPANS: usize = 100;

#[derive(Clone, Debug, Deserialize, TS)]
#[non_exhaustive]
pub struct TimelineView {
    pub clock: Clock,
    /// `None` is today.
    pub day: Option<Period>,
    pub category: Option<Category>,
    pub words: String,
    /// The facts of each group, up to 100. As many again may join them, for having come before or after one.
    pub limit: usize,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, TS)]
#[serde(rename_all = "snake_case")]
pub enum Clock {
    /// What was true on the day.
    True,
    /// What was known at its end, in the words that it had then.
    Known,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Timeline {
    /// The extent of the profile's facts by both clocks, whatever the view.
    pub first_day: Option<Period>,
    pub last_day: Option<Period>,
    /// The facts that began, or were learned, in each month that has any.
    pub months: Vec<Month>,
    pub groups: Vec<SpanGroup>,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Month {
    pub month: Period,
    pub count: usize,
}

/// The believed and the superseded facts whose first category this is.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct SpanGroup {
    pub category: Option<Category>,
    pub total: usize,
    pub holding: usize,
    pub upcoming: usize,
    /// Oldest first.
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct Span {
    pub id: Id<Memory>,
    #[serde(rename = "memory")]
    pub text: String,
    pub state: State,
    pub valid_from: Option<Period>,
    pub valid_to: Option<Period>,
    pub expiration_date: Option<Period>,
    /// When Rosemary learned it.
    pub created_at: Time,
    pub superseded_by: Option<Id<Memory>>,
    /// On the day, by the clock.
    pub holds: bool,
    /// `None` until its text has been read.
    pub kind: Option<ClaimKind>,
    /// When it began, happened or is to happen, if the user said so.
    pub time: Option<Period>,
    /// It is a plan that had been made by the day, still stands, and whose date has not passed.
    pub upcoming: bool,
}

/// A view on a day.
struct Vantage<'a> {
    db: &'a Db<'a>,
    view: &'a TimelineView,
    words: Words,
    today: Date,
    day: Date,
}

impl TimelineView {
    pub fn new(clock: Clock, day: Option<Period>, limit: usize) -> Self {
        Self { clock, day, category: None, words: String::new(), limit }
    }
}

impl Timeline {
    pub(crate) fn read(db: &Db, user: &str, view: &TimelineView, today: Date) -> Result<Self> {
        if view.limit > MOST_SPANS {
            return Err(Error::invalid(format!("A timeline shows at most {MOST_SPANS} facts of a category.")));
        }
        let vantage =
            Vantage { db, view, words: Words::new(&view.words)?, today, day: view.day.map_or(today, Period::last) };
        let facts = db.facts(user, &vantage.words)?;
        let (mut extent, mut months, mut groups) = (None, BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        for fact in facts {
            let (learned, is_shown_today) = (fact.learned_at.day(), is_shown(fact.validity.state));
            if is_shown_today {
                let dates = [fact.validity.valid_from, fact.validity.valid_to, moment(&fact)].into_iter().flatten();
                for day in dates.map(Period::first).chain([learned]) {
                    let (first, last) = extent.unwrap_or((day, day));
                    extent = Some((day.min(first), day.max(last)));
                }
            }
            if view.category.is_some_and(|category| !fact.categories.contains(&category)) {
                continue;
            }
            let began = if view.clock == Clock::Known { learned } else { start(&fact) };
            let (category, has_words_today) = (view.category.or(fact.categories.first().copied()), fact.has_words);
            let seen = vantage.seen(fact, learned)?;
            if is_shown_today && seen.as_ref().map_or(has_words_today, |fact| fact.has_words) {
                *months.entry(began.first_of_month()).or_insert(0) += 1;
            }
            if let Some(fact) = seen.filter(|fact| fact.has_words && is_shown(fact.validity.state)) {
                groups.entry(category.map_or(Category::ALL.len(), |it| it as usize)).or_default().push((began, fact));
            }
        }
        let groups = groups.into_iter().map(|(at, facts)| vantage.group(Category::ALL.get(at).copied(), facts));
        Ok(Self {
            first_day: extent.map(|(first, _)| Period::day(first)),
            last_day: extent.map(|(_, last)| Period::day(last)),
            months: months.into_iter().map(|(month, count)| Month { month: Period::month(month), count }).collect(),
            groups: groups.collect::<Result<_>>()?,
        })
    }
}

impl Vantage<'_> {
    /// The fact as the clock shows it, if it does.
    fn seen(&self, fact: Fact, learned: Date) -> Result<Option<Fact>> {
        match self.view.clock {
            Clock::Known if learned > self.day => Ok(None),
            Clock::Known if fact.updated_at.day() > self.day => {
                let Some(then) = self.memory(fact.key)? else { return Ok(None) };
                // The names that it has today count only if its words have not changed.
                let has_words = self.words.are_in_memory(&then.text)
                    || fact.has_words && self.db.memory_at(fact.key)?.text == then.text;
                Ok(Some(Fact { validity: then.validity(), has_words, ..fact }))
            }
            Clock::Known | Clock::True => Ok(Some(fact)),
        }
    }

    fn memory(&self, key: i64) -> Result<Option<Memory>> {
        let memory = self.db.memory_at(key)?;
        if self.view.clock == Clock::True {
            return Ok(Some(memory));
        }
        let last = self.db.history(memory.id)?.into_iter().rfind(|event| event.at.day() <= self.day);
        last.map_or(Ok(None), |event| self.db.as_known(memory, event.at))
    }

    fn holds(&self, validity: Validity) -> bool {
        match self.view.clock {
            Clock::True => validity.holds(self.today, self.view.day),
            Clock::Known => validity.holds(self.day, None),
        }
    }

    fn is_upcoming(&self, fact: &Fact) -> bool {
        let stands = fact.validity.state.is_believed() && !fact.validity.is_withdrawn(self.day);
        let lies_ahead = fact.time.map_or_else(|| self.holds(fact.validity), |time| self.day <= time.last());
        fact.kind == Some(ClaimKind::Plan) && fact.told_at.day() <= self.day && stands && lies_ahead
    }

    /// Each fact comes with the day on which the clock has it begin.
    fn group(&self, category: Option<Category>, mut facts: Vec<(Date, Fact)>) -> Result<SpanGroup> {
        facts.sort_by_cached_key(|(began, fact)| {
            let is_current = self.holds(fact.validity) || self.is_upcoming(fact);
            (!is_current, self.day.duration_since(*began).abs(), -fact.key)
        });
        let (total, holding) = (facts.len(), facts.iter().filter(|(_, fact)| self.holds(fact.validity)).count());
        let upcoming = facts.iter().filter(|(_, fact)| self.is_upcoming(fact)).count();
        let mut chosen: Vec<i64> = facts.iter().take(self.view.limit).map(|(_, fact)| fact.key).collect();
        let mut others: HashSet<i64> = facts.iter().skip(self.view.limit).map(|(_, fact)| fact.key).collect();
        let mut followed = 0;
        while followed < chosen.len() && chosen.len() < 2 * self.view.limit {
            chosen.extend(self.db.before_and_after(chosen[followed])?.into_iter().filter(|key| others.remove(key)));
            followed += 1;
        }
        let chosen: HashSet<i64> = chosen.into_iter().take(2 * self.view.limit).collect();
        facts.retain(|(_, fact)| chosen.contains(&fact.key));
        facts.sort_by_key(|(_, fact)| (start(fact), fact.key));
        let spans = facts.iter().filter_map(|(_, fact)| self.span(fact).transpose());
        Ok(SpanGroup { category, total, holding, upcoming, spans: spans.collect::<Result<_>>()? })
    }

    fn span(&self, fact: &Fact) -> Result<Option<Span>> {
        let Validity { state, valid_from, valid_to, expiration_date } = fact.validity;
        let (created_at, holds) = (fact.learned_at, self.holds(fact.validity));
        Ok(self.memory(fact.key)?.map(|Memory { id, text, superseded_by, .. }| Span {
            id,
            text,
            state,
            valid_from,
            valid_to,
            expiration_date,
            created_at,
            superseded_by,
            holds,
            kind: fact.kind,
            time: fact.time,
            upcoming: self.is_upcoming(fact),
        }))
    }
}

fn is_shown(state: State) -> bool {
    state.is_believed() || state == State::Superseded
}

/// The date that an event or a plan states.
fn moment(fact: &Fact) -> Option<Period> {
    fact.time.filter(|_| matches!(fact.kind, Some(ClaimKind::Event | ClaimKind::Plan)))
}

fn start(fact: &Fact) -> Date {
    moment(fact).or(fact.validity.valid_from).map_or_else(|| fact.learned_at.day(), Period::first)
}
