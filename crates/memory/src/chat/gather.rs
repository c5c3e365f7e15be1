//! Gathers the notes that bear on a message: many are searched for, and weighed a few at a time.

use std::cmp::Reverse;

use rosemary_core::limits::QUERY_CHARS;
use rosemary_core::{ClaimKind, Id, Memory, Message, Period, Result, Role, Scope, State, text};
use rosemary_models::Cancel;
use rosemary_reading::chat::{Asked, BEARS, Purpose};
use rosemary_reading::{Relative, dates};

use super::excerpts;
use super::note::{Note, best_bearing};
use super::screen::Screen;
use crate::engine::Engine;
use crate::overview;
use crate::recall::{self, Search};
use crate::relatives::Relatives;

/// The judge reads so many notes at a time, or fewer for one fact.
const ROUND: usize = 12;
/// For one fact, a note is dropped whose bearing is so far below the best's.
const WEAKER_BY: f32 = 0.3;
/// Of the assistant's earlier replies.
const PASSAGES: usize = 5;
const LENIENT: f32 = 0.25;
pub const STRICT: f32 = 0.8;

/// How widely to look.
#[derive(Clone, Copy)]
pub struct Breadth {
    memories: usize,
    messages: usize,
    round: usize,
    rounds: usize,
    notes: usize,
    /// The least bearing of a memory, and of the user's own sentence, which the judge takes amiss more often.
    least: (f32, f32),
    /// The judge goes on while it finds something, and not only until it does.
    needs_all: bool,
}

impl Breadth {
    pub const BEST: Self =
        Self { memories: 40, messages: 12, round: 8, rounds: 3, notes: 5, least: (LENIENT, BEARS), needs_all: false };
    /// Beside passages, which take the place of sentences.
    pub const MEMORIES: Self = Self { messages: 0, rounds: 1, notes: 3, least: (BEARS, BEARS), ..Self::BEST };
    /// For a model to choose from.
    pub const ALL: Self = Self {
        memories: 120,
        messages: 30,
        round: ROUND,
        rounds: 4,
        notes: 20,
        least: (LENIENT, LENIENT),
        needs_all: true,
    };
    /// To be shown as they are.
    pub const LISTED: Self = Self { least: (BEARS, STRICT), ..Self::ALL };
    pub const LISTED_MEMORIES: Self = Self { messages: 0, ..Self::LISTED };
}

#[derive(Clone, Copy)]
pub struct Gatherer<'a> {
    pub engine: &'a Engine,
    pub scope: &'a Scope,
    pub asked: Asked,
    /// The stored messages that the prompt holds already, and the text of all its turns.
    pub in_view: &'a [Id<Message>],
    pub earlier: &'a [(Role, String)],
    pub cancel: &'a Cancel,
}

impl Gatherer<'_> {
    /// The notes that answer the question, best first.
    pub fn answering(&self, question: &str, breadth: Breadth) -> Result<Vec<Note>> {
        let period = dates::resolve(question, self.engine.now().day, None).1;
        let admits_past = self.admits_past(question);
        let speaker = if self.asked.purpose == Purpose::Reply { Role::Assistant } else { Role::User };
        let search = |top_k| self.search(question, top_k);
        let excerpts = match breadth.messages {
            0 => Vec::new(),
            messages => excerpts::find(self.engine, &search(messages), &[speaker], self.in_view, self.cancel)?,
        };
        let mut lists = vec![excerpts, excerpts::in_view(self.earlier, question, speaker, self.engine.now().time)];
        if speaker == Role::User {
            lists.push(self.notes_of(self.memories(&search(breadth.memories), admits_past)?)?);
        }
        if let Some(period) = period.filter(|_| self.asked.purpose == Purpose::List) {
            let mut events = self.notes_of(self.events_of(period)?)?;
            events
                .retain(|event| !lists.iter().flatten().any(|found| found.memory().is_some() && found.repeats(event)));
            lists.push(events);
        }
        if let Some(period) = period.filter(|_| breadth.needs_all) {
            lists.iter_mut().for_each(|list| list.retain(|note| may_be_within(note, period, self.asked.looks_back)));
        }

        let (mut screen, mut chosen) =
            (Screen::new(self.engine, self.scope, admits_past, self.cancel)?, Vec::<Note>::new());
        if speaker == Role::Assistant {
            return screen.admit_first(self.best_passages(question, lists.concat())?, PASSAGES);
        }
        let ordered = self.ordered(question, lists)?;
        for round in ordered.chunks(breadth.round).take(breadth.rounds) {
            let bearing = self.judged(question, round.to_vec(), breadth.least)?;
            let is_fruitless = bearing.is_empty() && !chosen.is_empty();
            for note in bearing {
                // For one fact both serve: a memory says who is meant, and its sentence has every detail.
                let is_repeat = breadth.needs_all && chosen.iter().any(|known| known.repeats(&note));
                if chosen.len() < breadth.notes && !is_repeat {
                    chosen.extend(screen.admit(note)?);
                }
            }
            if is_fruitless || !breadth.needs_all && chosen.iter().any(|note| note.bearing >= STRICT) {
                break;
            }
        }
        // A weak note beside a strong one only misleads the model.
        let best = best_bearing(&chosen);
        chosen.retain(|note| breadth.needs_all || note.bearing >= best - WEAKER_BY);
        Ok(chosen)
    }

    pub(super) fn admits_past(&self, question: &str) -> bool {
        let has_period = dates::resolve(question, self.engine.now().day, None).1.is_some();
        self.asked.looks_back || self.asked.purpose == Purpose::Time || has_period
    }

    /// Whether the note may be of the period that the question names, if it names one.
    pub(super) fn is_of_then(&self, question: &str, note: &Note) -> bool {
        let period = dates::resolve(question, self.engine.now().day, None).1;
        period.is_none_or(|period| may_be_within(note, period, self.asked.looks_back))
    }

    /// Asked about one person, the judge also takes notes on others who are close to the user. `false` if the question
    /// is about more than a person, or no note is theirs.
    pub(super) fn keep_to_person(&self, question: &str, notes: &mut Vec<Note>) -> Result<bool> {
        let today = self.engine.now().day;
        let person = self.engine.vault.read(|db| Relatives::new(db, self.scope, today).asked_about(question))?;
        let Some(Relative { name, relation }) = person else { return Ok(false) };
        let sought = text::terms(&format!("{name} {relation}"));
        let is_theirs = |note: &Note| text::terms(&note.statement()).iter().any(|term| sought.contains(term));
        let has_theirs = notes.iter().any(is_theirs);
        notes.retain(|note| !has_theirs || is_theirs(note));
        Ok(has_theirs)
    }

    /// What mattered most in the period, oldest first.
    pub fn recap(&self, period: Period) -> Result<Vec<Note>> {
        let mut memories = self.events_of(period)?;
        memories.retain(|memory| memory.claim.is_none_or(|claim| claim.kind != ClaimKind::Instruction));
        memories.truncate(Breadth::ALL.notes);
        memories.sort_by_key(|memory| (memory.valid_from.map(Period::first), memory.said_at()));
        self.notes_of(memories)
    }

    /// By search alone, which takes no time beside a judge.
    pub fn has_related(&self, message: &str) -> Result<bool> {
        let search = Search::new(self.search(message, 1).query, self.scope.clone());
        Ok(!self.memories(&search, false)?.is_empty())
    }

    /// Whether a memory that waits for review would answer the question.
    pub fn has_held_answer(&self, question: &str) -> Result<bool> {
        const JUDGED: usize = 3;
        let is_held = |memory: &Memory| memory.state == State::Held;
        let found = recall::in_any_state(self.engine, &self.search(question, JUDGED), is_held, self.cancel)?;
        Ok(!self.judged(question, self.notes_of(found)?, (STRICT, STRICT))?.is_empty())
    }

    /// The memories that would have answered the question, and have ended.
    pub fn ended(&self, question: &str) -> Result<Vec<Note>> {
        const JUDGED: usize = 4;
        let today = self.engine.now().day;
        let has_ended = |memory: &Memory| memory.state == State::Superseded && !memory.validity().is_withdrawn(today);
        let found = recall::in_any_state(self.engine, &self.search(question, JUDGED), has_ended, self.cancel)?;
        let ended = self.judged(question, self.notes_of(found)?, (STRICT, STRICT))?;
        // None of them answers for today, so a document still may.
        Ok(ended.into_iter().map(|note| Note { bearing: 0.0, ..note }).collect())
    }

    /// The memories that a free reply should know. A request for a recipe shares no word with an allergy, so advice is
    /// also judged against the overview, and against the newest memories of its category.
    pub fn background(&self, message: &str) -> Result<Vec<Note>> {
        const RELATED: usize = 6;
        const OF_A_SECTION: usize = 5;
        const GIVEN: usize = 6;
        let (mut memories, today) = (self.memories(&self.search(message, RELATED), false)?, self.engine.now().day);
        if self.asked.purpose == Purpose::Advice {
            let mut alike = self.engine.vault.read(|db| db.memories_in(&self.scope.user_id, self.asked.category))?;
            alike.retain(|it| self.scope.covers(&it.scope) && it.validity().holds(today, None));
            let sections = overview::of_user(self.engine, self.scope)?.sections;
            let main = sections.into_iter().flat_map(|section| section.memories.into_iter().take(OF_A_SECTION));
            for memory in alike.into_iter().rev().take(ROUND).chain(main) {
                if memories.iter().all(|known| known.id != memory.id) {
                    memories.push(memory);
                }
            }
        }
        let mut notes = self.judged(message, self.notes_of(memories)?, (BEARS, BEARS))?;
        notes.truncate(GIVEN);
        Ok(notes)
    }

    /// The memories that a request to forget means, held and superseded ones included.
    pub fn meant_by(&self, order: &str, about: &str) -> Result<Vec<Memory>> {
        let is_kept = |memory: &Memory| memory.state != State::Deleted;
        let found = recall::in_any_state(self.engine, &self.search(about, 2 * ROUND), is_kept, self.cancel)?;
        Ok(self
            .judged(order, self.notes_of(found)?, (BEARS, BEARS))?
            .iter()
            .filter_map(Note::memory)
            .cloned()
            .collect())
    }

    /// The judge says what is related, so the search has no threshold of its own.
    pub(super) fn search(&self, query: &str, top_k: usize) -> Search {
        let query: String = query.chars().take(QUERY_CHARS).collect();
        Search { top_k, threshold: 0.0, ..Search::new(query, self.scope.clone()) }
    }

    pub(super) fn memories(&self, search: &Search, admits_past: bool) -> Result<Vec<Memory>> {
        let today = self.engine.now().day;
        let may_be_given = |memory: &Memory| {
            !memory.validity().is_withdrawn(today) && (admits_past || memory.state != State::Superseded)
        };
        recall::in_any_state(self.engine, search, may_be_given, self.cancel)
    }

    /// The weightiest first. "What happened in May?" shares no word with any of them.
    fn events_of(&self, period: Period) -> Result<Vec<Memory>> {
        let today = self.engine.now().day;
        let mut memories =
            self.engine.vault.read(|db| db.weightiest(self.scope, today, Breadth::ALL.memories as u32))?;
        let is_within = |from: Period| (period.first()..=period.last()).contains(&from.first());
        memories.retain(|it| it.validity().holds(today, None) && it.valid_from.is_some_and(is_within));
        memories.sort_by_key(|it| Reverse(it.claim.map(|claim| (claim.weight, claim.kind == ClaimKind::Event))));
        memories.truncate(2 * ROUND);
        Ok(memories)
    }

    pub(super) fn notes_of(&self, memories: Vec<Memory>) -> Result<Vec<Note>> {
        let today = self.engine.now().day;
        self.engine.vault.read(|db| {
            let mut relatives = Relatives::new(db, self.scope, today);
            let note = |memory: Memory| {
                Ok(Note { introductions: relatives.lacking_in(&memory)?, ..Note::of_memory(memory, today) })
            };
            memories.into_iter().map(note).collect()
        })
    }
}

/// What was told before a period began did not happen in it. A question's period may be only a start, as in "since
/// May", so only a whole year has an end.
fn may_be_within(note: &Note, period: Period, looks_back: bool) -> bool {
    let is_year = period == Period::year(period.first());
    match note.told_when() {
        Some(when) => when.period.last() >= period.first() && (!is_year || when.period.first() <= period.last()),
        None => looks_back && note.is_state() || note.said.day() >= period.first(),
    }
}
