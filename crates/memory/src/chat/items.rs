//! Picks out the things that a question lists, counts or adds up, each with the note that bears it out.

use rosemary_core::{Period, Result};
use rosemary_reading::chat::{self, COUNTS, Item, SURE};

use super::answer::{Answer, Answerer};
use super::gather::{Breadth, Gatherer, STRICT};
use super::lookup;
use super::note::Note;
use super::passages::Reach;

/// More would keep the model writing for too long, and are shown as they are.
const MOST_READ: usize = 10;

/// The things, and the notes that they point into.
pub struct Tally {
    pub items: Vec<Item>,
    pub notes: Vec<Note>,
    /// The judge is not sure of the items, on average.
    pub is_doubtful: bool,
}

impl Tally {
    pub fn gather(gatherer: &Gatherer, answerer: &Answerer, judged: &[Note]) -> Result<Self> {
        let notes = notes(gatherer, answerer.question, judged)?;
        let (items, chances): (Vec<_>, Vec<_>) = counted(answerer, answerer.question, &notes)?.into_iter().unzip();
        Ok(Self { is_doubtful: chances.iter().sum::<f32>() < SURE * items.len() as f32, items, notes })
    }

    /// It rests on the notes of its items, or on the `judged` memories that say the same.
    pub fn answer(self, text: String, question: &str, judged: &[Note]) -> Answer {
        let counted = self.notes.into_iter().enumerate().filter(|(at, _)| self.items.iter().any(|it| it.note == *at));
        let notes = counted.map(|(_, note)| Note { bearing: note.bearing.max(chat::BEARS), ..note }).collect();
        Answer { text, notes }.with_memories(question, judged)
    }
}

/// What a worksheet is written from: the `judged` notes and the best passages, oldest first.
pub fn notes(gatherer: &Gatherer, question: &str, judged: &[Note]) -> Result<Vec<Note>> {
    let mut notes = gatherer.with_passages(question, judged, Reach::EVERY)?;
    notes.retain(|note| gatherer.is_of_then(question, note));
    notes.sort_by_key(Note::place);
    Ok(notes)
}

/// Those that the judge lets count, each with its chance.
pub fn counted(answerer: &Answerer, question: &str, notes: &[Note]) -> Result<Vec<(Item, f32)>> {
    let listed = written(answerer, question, notes)?;
    let statements: Vec<String> = notes.iter().map(Note::statement).collect();
    let statements: Vec<&str> = statements.iter().map(String::as_str).collect();
    let chances = chat::counting(answerer.models, question, &statements, &listed, answerer.cancel)?;
    Ok(listed.into_iter().zip(chances).filter(|(_, chance)| *chance >= COUNTS).collect())
}

/// As the model lists them. Only their words and amounts have been checked.
pub fn written(answerer: &Answerer, question: &str, notes: &[Note]) -> Result<Vec<Item>> {
    if notes.is_empty() {
        return Ok(Vec::new());
    }
    let statements: Vec<String> = notes.iter().map(Note::statement).collect();
    let statements: Vec<&str> = statements.iter().map(String::as_str).collect();
    chat::items(answerer.models, question, &statements, answerer.cancel)
}

/// Each thing on a line, with its day. What is known of one person has no items, and is given in the notes' own words.
pub fn list(gatherer: &Gatherer, answerer: &Answerer) -> Result<Answer> {
    let question = answerer.question;
    let mut judged = gatherer.answering(question, Breadth::LISTED_MEMORIES)?;
    let is_long = judged.iter().filter(|note| note.bearing >= STRICT).count() > MOST_READ;
    if gatherer.keep_to_person(question, &mut judged)? || is_long {
        return Ok(as_they_are(judged));
    }
    judged.sort_by(|a, b| b.bearing.total_cmp(&a.bearing));
    judged.truncate(MOST_READ);
    let tally = Tally::gather(gatherer, answerer, &judged)?;
    if tally.items.len() < 2 {
        let answer = lookup::answer(gatherer, answerer)?;
        if !answer.notes.is_empty() {
            return Ok(answer);
        }
        // The model declines too readily, though the judges are sure of several memories or of one item.
        let sure = Vec::from_iter(judged.iter().filter(|note| note.bearing >= STRICT).cloned());
        if sure.len() > 1 {
            return Ok(as_they_are(sure));
        }
        if tally.items.is_empty() || tally.is_doubtful {
            return Ok(answer);
        }
    }
    let line = |item: &Item| {
        let note = &tally.notes[item.note];
        format!("\n- {}{item}, told of on {}", note.currency.label(), Period::day(note.said.day()).in_words())
    };
    let text = "This is what I have:\n".to_owned() + &tally.items.iter().map(line).collect::<String>();
    Ok(tally.answer(text, question, &judged))
}

fn as_they_are(mut notes: Vec<Note>) -> Answer {
    notes.sort_by_key(|note| note.when().day);
    Answer::listing("This is what I have:", notes)
}
