//! Finds the passages of the user's own words that may answer a question. In a diary, one sentence names a person and
//! the next tells what they did, so neither bears on the question alone.

use rosemary_core::text::{self, Span};
use rosemary_core::{Id, Message, Result, Role};
use rosemary_vault::IndexedMessage;

use super::gather::Gatherer;
use super::note::{Note, Origin, overlap};
use super::screen::Screen;
use super::{excerpts, weighing};
use crate::relatives::Relatives;
use crate::{forgetting, recall};

const MESSAGES: usize = 12;
/// The memories that lead to the passages which they were learned from.
const LEADS: usize = 8;
/// Of a long message, those that share most words with the question.
const OF_A_MESSAGE: usize = 4;

/// What each signal adds to a passage's score. The first two are for a first place, and fall with each later one.
const FOR_MESSAGE: f32 = 2.0;
const FOR_LEAD: f32 = 2.0;
const FOR_LOGIT: f32 = 0.4;
const FOR_NEARNESS: f32 = 40.0;
const FOR_BEARING: f32 = 3.0;

/// How many passages to give, and how far their scores may be below the best's.
#[derive(Clone, Copy)]
pub struct Reach {
    most: usize,
    margin: f32,
}

impl Reach {
    /// Each further passage that does not answer makes the model likelier to go wrong.
    pub const NEAR: Self = Self { most: 3, margin: 3.0 };
    pub const FURTHER: Self = Self { most: 4, margin: 8.0 };
    pub const EVERY: Self = Self { most: 5, margin: 5.0 };
}

struct Candidate {
    note: Note,
    /// Its sentences, two at a time. One vector for a whole day blurs each thing that happened on it.
    pairs: Vec<String>,
    score: f32,
}

impl Gatherer<'_> {
    /// The best passages, and the `judged` notes that are not from them. A memory may have garbled its passage, so it stays
    /// only if it has a word of the question that the passage left to be understood.
    pub fn with_passages(&self, question: &str, judged: &[Note], reach: Reach) -> Result<Vec<Note>> {
        let passages = self.passages(question, judged, reach)?;
        let sought = text::terms(question);
        let stands_for = |passage: &Note, note: &Note| {
            let (told, noted) = (text::terms(&passage.statement()), text::terms(&note.statement()));
            let lacks_word = sought.iter().any(|term| noted.contains(term) && !told.contains(term));
            holds(passage, note) && passage.currency == note.currency && (note.memory().is_none() || !lacks_word)
        };
        let is_apart = |note: &&Note| !passages.iter().any(|passage| stands_for(passage, note));
        Ok(judged.iter().filter(is_apart).chain(&passages).cloned().collect())
    }

    /// What may be given of them. Those that hold one of the `judged` notes are favoured.
    fn passages(&self, question: &str, judged: &[Note], Reach { most, margin }: Reach) -> Result<Vec<Note>> {
        let Self { engine, cancel, .. } = *self;
        let admits_past = self.admits_past(question);
        let leads = self.notes_of(self.memories(&self.search(question, LEADS), admits_past)?)?;
        let mut candidates =
            self.candidates_in(question, &judged.iter().chain(&leads).flat_map(messages_of).collect::<Vec<_>>())?;

        let texts = Vec::from_iter(candidates.iter().map(|it| it.note.text.as_str()));
        let logits = recall::relevance(&*engine.models, question, &texts, cancel)?;
        let pairs = Vec::from_iter(candidates.iter().flat_map(|it| &it.pairs).map(String::as_str));
        let mut nearness = recall::nearness(&*engine.models, question, &pairs, cancel)?.into_iter();
        for (Candidate { note, pairs, score }, logit) in candidates.iter_mut().zip(logits) {
            let nearest = nearness.by_ref().take(pairs.len()).fold(-1.0, f32::max);
            let lead = leads.iter().position(|lead| holds(note, lead));
            let bearing = judged.iter().filter(|it| holds(note, it)).map(|it| it.bearing).fold(0.0, f32::max);
            note.relevance = weighing::chance(logit);
            *score += FOR_LOGIT * logit
                + FOR_NEARNESS * nearest
                + FOR_LEAD * lead.map_or(0.0, weight)
                + FOR_BEARING * bearing;
        }
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        let least = candidates.first().map_or(0.0, |best| best.score - margin);
        let notes = candidates.into_iter().filter(|it| it.score >= least).map(|it| it.note).collect();
        let mut notes = Screen::new(engine, self.scope, admits_past, cancel)?.admit_first(notes, most)?;
        engine.vault.read(|db| {
            let mut relatives = Relatives::new(db, self.scope, engine.now().day);
            for note in &mut notes {
                note.introductions = relatives.named_in(&note.text)?;
                let is_asked = |words: &str| text::terms(words).iter().any(|term| text::terms(question).contains(term));
                note.introductions
                    .retain(|it| is_asked(&it.relative.relation) && it.relative.name != it.relative.relation);
            }
            Ok(())
        })?;
        Ok(notes)
    }

    /// Of the messages that a search finds, and of those that were `led_to`.
    fn candidates_in(&self, question: &str, led_to: &[Id<Message>]) -> Result<Vec<Candidate>> {
        let Self { engine, cancel, .. } = *self;
        let find = |most: usize, is_wanted: &dyn Fn(Id<Message>) -> bool| {
            let accepts =
                |it: &IndexedMessage| it.role == Role::User && !self.in_view.contains(&it.id) && is_wanted(it.id);
            recall::messages_where(engine, &self.search(question, most), accepts, cancel)
        };
        let mut hits = find(MESSAGES, &|_| true)?;
        let is_missing = |id| led_to.contains(&id) && hits.iter().all(|hit| hit.item.id != id);
        hits.extend(find(MESSAGES, &is_missing)?);

        let mut candidates = Vec::new();
        for (place, message) in hits.iter().map(|hit| &hit.item).enumerate() {
            if engine.vault.read(|db| forgetting::was_asked_in(db, message))? {
                continue;
            }
            let sentences = excerpts::statements(&message.content);
            let mut spans = excerpts::passages(sentences.clone());
            excerpts::sort_by_shared_words(&mut spans, &message.content, question);
            for span in spans.into_iter().take(OF_A_MESSAGE) {
                let within = Vec::from_iter(sentences.iter().filter(|it| overlap(it, &span)));
                let pair = |two: &[&Span]| message.content[two[0].start..two[two.len() - 1].end].to_owned();
                let pairs = within.windows(within.len().clamp(1, 2)).map(pair).collect();
                candidates.push(Candidate {
                    note: Note::of_excerpt(message, span),
                    pairs,
                    score: FOR_MESSAGE * weight(place),
                });
            }
        }
        Ok(candidates)
    }
}

fn weight(place: usize) -> f32 {
    2.0 / (2.0 + place as f32)
}

fn messages_of(note: &Note) -> Vec<Id<Message>> {
    match &note.origin {
        Origin::Memory(memory) => memory.sources.iter().map(|source| source.message_id).collect(),
        Origin::Excerpt(message, _) => vec![message.id],
        Origin::InView(_) => Vec::new(),
    }
}

/// Whether the note is from the passage's words.
fn holds(passage: &Note, note: &Note) -> bool {
    match (&passage.origin, &note.origin) {
        (Origin::Excerpt(ours, span), Origin::Excerpt(theirs, within)) => ours.id == theirs.id && overlap(span, within),
        _ => passage.repeats(note),
    }
}
