//! Chooses what a reply is given: by what the message is for, and by how well each text answers it.

use std::sync::LazyLock;

use regex::Regex;

use super::excerpts;
use super::need::{self, Need};
use super::note::{Note, Origin};
use super::screen::Screen;
use crate::engine::Engine;
use crate::extract::{self, Intent, Purpose};
use crate::recall::{self, QUERY_CHARS, Question};
use crate::{Cancel, Category, Id, Memory, Message, Result, Role, Scope, Search, entity, text};

/// The characters of pinned memories and standing instructions that a prompt has room for.
const STANDING_CHARS: usize = 3_000;
/// The memories for a reply that is no answer from memory, of each kind: related ones, and those of its category.
const BACKGROUND: usize = 3;
/// The memories that are weighed for an answer, and the notes that it is given.
const WEIGHED: usize = 8;
const NOTES: usize = 3;
const OVERVIEW: usize = 12;

// These are on the cross-encoder's scale.
/// How far a note may lie below the best, and how far one that rivals it as the answer.
const GAP: f32 = 9.0;
const RIVAL_GAP: f32 = 3.5;
/// The least relevance at which a note that tells of a change outdates the others.
const CHANGE_RELEVANT: f32 = -8.0;
/// The least relevance of a note for a message that was not read as a question about the user.
const PLAINLY_RELEVANT: f32 = 0.0;
/// A memory goes before the words that it was learned from, unless the question is about what the assistant said.
const MEMORY_BONUS: f32 = 1.0;
const MEMORY_PENALTY: f32 = 5.0;
/// For a note of the time that the question asks about.
const TIME_BONUS: f32 = 5.0;

pub struct Evidence {
    pub need: Need,
    /// Pinned memories and standing instructions.
    pub standing: Vec<Memory>,
    /// Oldest first.
    pub notes: Vec<Note>,
    /// The later ones of the notes, if an earlier one may hold a value that they outdate.
    pub latest: Vec<Note>,
}

pub struct Asking<'a> {
    pub engine: &'a Engine,
    pub scope: &'a Scope,
    /// The message, after the one before it if it leans on that.
    pub query: String,
    /// The stored messages that the prompt holds already.
    pub in_view: &'a [Id<Message>],
    pub cancel: &'a Cancel,
}

/// "How old is she?" is searched for together with the user's turn before it.
pub fn query(earlier: &[(Role, String)], text: &str) -> String {
    const SHORT_WORDS: usize = 10;
    static LEANS: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(r"(?i)^\W*(?:and|what about|how about)\b|\b(?:he|she|his|her|him|they|their|them|it|its|there)\b")
    });
    let leans = text::words(text).len() <= SHORT_WORDS && LEANS.is_match(text);
    let before = earlier.iter().rfind(|(role, _)| leans && *role == Role::User).map(|(_, before)| before);
    before.map_or(text.to_owned(), |before| format!("{before} {text}")).chars().take(QUERY_CHARS).collect()
}

impl Asking<'_> {
    pub fn gather(&self, use_memory: bool) -> Result<Evidence> {
        let intent = extract::intent(&*self.engine.models, &self.query, self.cancel)?;
        let mut need = Need::of(&self.query, &intent);
        if !use_memory {
            return Ok(Evidence { need, standing: Vec::new(), notes: Vec::new(), latest: Vec::new() });
        }
        if need == Need::Nothing && self.names_a_relative()? {
            need = Need::Answer(Role::User);
        }
        let question = Question::read(&self.query, self.engine.now().day);
        let mut notes = match need {
            Need::Answer(role) => self.answering(&question, role, f32::MIN)?,
            Need::Overview => self.newest()?,
            _ if need::may_ask_of_the_user(&self.query) => self.answering(&question, Role::User, PLAINLY_RELEVANT)?,
            _ => Vec::new(),
        };
        if need == Need::Background && notes.is_empty() {
            notes.extend(self.background(&intent)?.into_iter().map(Note::of_memory));
        }
        notes.sort_by_key(|note| note.said);
        let latest = if question.asks_present { latest(&question, &notes) } else { Vec::new() };
        Ok(Evidence { need, standing: standing(self.engine, self.scope)?, notes, latest })
    }

    /// "Where does Ida work?" reads as general knowledge, until one knows that Ida is the user's sister.
    fn names_a_relative(&self) -> Result<bool> {
        let names = extract::entities(&self.query);
        if names.is_empty() || !need::is_short_question(&self.query) {
            return Ok(false);
        }
        let mut mentions =
            self.memories(WEIGHED)?.into_iter().flat_map(|memory| entity::mentions(&memory.text, &memory.entities));
        Ok(mentions.any(|(mention, _)| mention.relation.is_some() && names.contains(&mention.name)))
    }

    fn newest(&self) -> Result<Vec<Note>> {
        let (mut memories, today) =
            (self.engine.vault.read(|db| db.memories(Some(self.scope)))?, self.engine.now().day);
        memories.retain(|memory| memory.validity().holds(today, None));
        let mut notes: Vec<Note> = memories.into_iter().map(Note::of_memory).collect();
        notes.sort_by_key(|note| note.said);
        Ok(notes.split_off(notes.len().saturating_sub(OVERVIEW)))
    }

    fn memories(&self, top_k: usize) -> Result<Vec<Memory>> {
        let search = Search { top_k, ..Search::new(&self.query, self.scope.clone()) };
        Ok(recall::memories(self.engine, &search, self.cancel)?.into_iter().map(|hit| hit.item).collect())
    }

    /// A request for a recipe shares no word with an allergy, so advice also gets the newest of its category.
    fn background(&self, intent: &Intent) -> Result<Vec<Memory>> {
        let (mut memories, today) = (self.memories(BACKGROUND)?, self.engine.now().day);
        let category = Category::ALL.into_iter().find(|&category| intent.chance_in(&[category]) > 0.5);
        if let Some(category) = category.filter(|_| intent.purpose() == Purpose::Advice) {
            let mut more = self.engine.vault.read(|db| db.memories_in(&self.scope.user_id, category))?;
            more.retain(|it| {
                self.scope.covers(&it.scope) && it.validity().holds(today, None) && !memories.contains(it)
            });
            memories.extend(more.into_iter().rev().take(BACKGROUND));
        }
        Ok(memories)
    }

    fn answering(&self, question: &Question, role: Role, mut least: f32) -> Result<Vec<Note>> {
        let mut notes: Vec<Note> = self.memories(WEIGHED)?.into_iter().map(Note::of_memory).collect();
        notes.extend(excerpts::find(self, role)?);
        let texts: Vec<&str> = notes.iter().map(|note| note.text.as_str()).collect();
        let relevance = recall::relevance(&*self.engine.models, &self.query, &texts, self.cancel)?;
        for (note, relevance) in notes.iter_mut().zip(relevance) {
            let kind = match note.origin {
                Origin::Memory(_) if role == Role::User => MEMORY_BONUS,
                Origin::Memory(_) => -MEMORY_PENALTY,
                Origin::Excerpt(..) => 0.0,
            };
            let timeliness = if note.is_past { 1.0 } else { question.nearness_to(note.said.day()) };
            note.relevance = relevance + kind + TIME_BONUS * timeliness;
        }
        notes.sort_by(|a, b| b.relevance.total_cmp(&a.relevance));

        let (screen, mut chosen) = (Screen::new(self, question)?, Vec::<Note>::new());
        for note in notes {
            if note.relevance < least || chosen.len() == NOTES {
                break;
            }
            if !chosen.iter().any(|known| known.repeats(&note))
                && let Some(note) = screen.admit(note)?
            {
                // "Where did I work before Acme?" is nearest to the words that name Acme, which do not answer it.
                least = if question.looks_back { least } else { least.max(note.relevance - GAP) };
                chosen.push(note);
            }
        }
        Ok(chosen)
    }
}

/// Pinned ones have room first, and then the newest. They keep their order, so that the prompt's start does.
pub fn standing(engine: &Engine, scope: &Scope) -> Result<Vec<Memory>> {
    let (mut memories, today) = (engine.vault.read(|db| db.memories_for_every_chat(scope))?, engine.now().day);
    memories.retain(|memory| memory.validity().holds(today, None));
    memories.sort_by_key(|memory| memory.pinned);
    let mut room = STANDING_CHARS;
    let fits = |memory: &Memory| {
        room.checked_sub(Note::of_memory(memory.clone()).line().chars().count()).map(|left| room = left).is_some()
    };
    let mut kept: Vec<Memory> = memories.into_iter().rev().filter(fits).collect();
    kept.reverse();
    Ok(kept)
}

/// Reconciliation misses a new value that is put in quite other words. Here both answer a question for one value about
/// as well, or the later one tells of a change.
fn latest(question: &Question, notes: &[Note]) -> Vec<Note> {
    static CHANGE: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?i)\b(?:left|quit|moved|switched|swapped|changed|replaced|traded|instead|no longer|any ?more)\b",
        )
    });
    let best = notes.iter().map(|note| note.relevance).fold(f32::MIN, f32::max);
    let gap = if question.asks_latest { RIVAL_GAP } else { 0.0 };
    let is_rival =
        |note: &&Note| note.relevance >= best - gap || note.relevance >= CHANGE_RELEVANT && CHANGE.is_match(&note.text);
    let days = || notes.iter().filter(is_rival).map(|note| note.said.day());
    let last = days().max().filter(|&last| days().any(|day| day < last));
    notes.iter().filter(|note| last.is_some_and(|last| note.said.day() >= last)).cloned().collect()
}
