//! Answers a question from the notes that bear on it, or says that it does not know.
//!
//! The model answers whatever it is asked, so nothing that it writes here is shown before it has been checked.

use jiff::civil::Date;
use rosemary_core::{Result, text};
use rosemary_models::{Cancel, Models};
use rosemary_reading::chat::{self, Question, voice};
use rosemary_reading::dates;

use super::note::{Currency, Note, best_bearing};
use super::support;
use crate::overview::Overview;

const UNKNOWN: &str = "I don't know. I have no memory of that.";
/// Below this bearing the model may decline.
const SURE: f32 = 0.9;

/// A reply that has been worked out whole, and the notes that it rests on.
pub struct Answer {
    pub text: String,
    pub notes: Vec<Note>,
}

pub struct Answerer<'a> {
    pub models: &'a dyn Models,
    /// It stands alone.
    pub question: &'a str,
    /// What every reply is given.
    pub standing: &'a [Note],
    pub today: Date,
    pub cancel: &'a Cancel,
}

impl Answer {
    pub fn unknown() -> Self {
        Self { text: UNKNOWN.into(), notes: Vec::new() }
    }

    /// How likely its best note is to answer the question.
    pub fn chance(&self) -> f32 {
        best_bearing(&self.notes)
    }

    /// With those of the memories that say what it has from its passages. Each stands for its passage, unless the answer
    /// has more from that.
    pub fn with_memories(self, question: &str, judged: &[Note]) -> Self {
        let (bearing, mut notes) = (self.chance(), self.notes);
        let is_only_quoted = |memory: &Note| {
            let repeats =
                |is_memory: bool| notes.iter().any(|it| it.memory().is_some() == is_memory && it.repeats(memory));
            repeats(false) && !repeats(true)
        };
        let learned = judged.iter().filter(|it| it.memory().is_some() && is_only_quoted(it));
        notes.splice(0..0, Vec::from_iter(learned.map(|memory| Note { bearing, ..memory.clone() })));
        Self { notes: support::drawn_on(question, &self.text, notes), text: self.text }
    }

    /// A first line, and the notes in their own words under it.
    pub fn listing(opening: impl Into<String>, notes: Vec<Note>) -> Self {
        Self { text: opening.into() + "\n" + &notes.iter().map(Note::bullet).collect::<String>(), notes }
    }

    pub fn overview(overview: Overview, today: Date) -> Self {
        const LINES: usize = 5;
        let section = |section: crate::overview::Section| {
            let notes = section.memories.into_iter().take(LINES).map(|memory| Note::of_memory(memory, today));
            Self::listing(format!("**{}**", section.title), notes.collect())
        };
        let (texts, notes): (Vec<_>, Vec<_>) =
            overview.sections.into_iter().map(section).map(|it| (it.text, it.notes)).unzip();
        let text = if texts.is_empty() { "I have no memories of you yet.".into() } else { texts.join("\n\n") };
        Self { text, notes: notes.concat() }
    }
}

impl Answerer<'_> {
    /// From the assistant's own passages. Where the model's sentence cannot be trusted, the best speaks for itself.
    pub fn repeat(&self, mut notes: Vec<Note>) -> Result<Answer> {
        let Some(best) = notes.first().cloned() else { return Ok(Answer::unknown()) };
        notes.sort_by_key(Note::place);
        let Some(text) = self.draft(&notes, notes.iter().all(|note| note.bearing < SURE))? else {
            return Ok(Answer::unknown());
        };
        let notes = support::behind(self.question, &text, notes);
        Ok(if notes.is_empty() {
            Answer::listing("This is the nearest that I have:", vec![best])
        } else {
            Answer { text, notes }
        })
    }

    /// The model's sentence, if its words are from the notes. Those that it rests on have the judge's chance that it is
    /// right as their bearing.
    pub fn judged(&self, mut notes: Vec<Note>, may_decline: bool) -> Result<Option<Answer>> {
        if notes.is_empty() {
            return Ok(None);
        }
        notes.sort_by_key(Note::place);
        let Some(draft) = self.draft(&notes, may_decline)? else { return Ok(None) };
        let (text, behind) = (voice::turned(&draft), support::behind(self.question, &draft, notes.clone()));
        if behind.is_empty() {
            return Ok(None);
        }
        let bearing = self.verdict(&text, &behind, &notes)?;
        Ok(Some(Answer { text, notes: behind.into_iter().map(|note| Note { bearing, ..note }).collect() }))
    }

    /// By the notes `behind` the answer. A doubted one is judged again with what the judge may have lacked: the month that
    /// "last month" means, and the later notes that make an ended one "before".
    fn verdict(&self, text: &str, behind: &[Note], all: &[Note]) -> Result<f32> {
        let judge = |question: &str, text: &str, notes: &[Note]| {
            let lines: Vec<String> = notes.iter().map(Note::line).collect();
            chat::verdict(self.models, &Vec::from_iter(lines.iter().map(String::as_str)), question, text, self.cancel)
        };
        let chance = judge(self.question, text, behind)?;
        let question = dates::resolve(self.question, self.today, None).0;
        let has_ended = behind.iter().any(|note| note.currency == Currency::Superseded);
        if chance >= chat::LIKELY || question == self.question && !has_ended {
            return Ok(chance);
        }
        let text = dates::resolve(text, self.today, None).0;
        Ok(chance.max(judge(&question, &text, if has_ended { all } else { behind })?))
    }

    /// From other people's words, with their source in the same sentence. `None` if they do not answer.
    pub fn cite(&self, notes: Vec<Note>) -> Result<Option<Answer>> {
        let Some(best) = notes.first().cloned() else { return Ok(None) };
        let Some(draft) = self.draft(&notes, true)? else { return Ok(None) };
        let behind = support::behind(self.question, &draft, notes);
        let cited = support::main_source(&draft, &behind).unwrap_or(&best);
        let source = cited.source().unwrap_or_default();
        // The model takes another's "I" for the user, so such words speak for themselves.
        let (text, notes) = if behind.is_empty() || voice::turned(&cited.text) != cited.text {
            (
                format!("From {source}: “{}”", cited.text.split_whitespace().collect::<Vec<_>>().join(" ")),
                vec![cited.clone()],
            )
        } else {
            (format!("From {source}: {}", voice::turned(&draft)), behind.clone())
        };
        Ok(Some(Answer { text, notes }))
    }

    fn draft(&self, notes: &[Note], may_decline: bool) -> Result<Option<String>> {
        let standing = self.standing.iter().filter(|it| !notes.iter().any(|note| note.repeats(it)));
        let lines = standing.chain(notes).map(Note::line).collect();
        let question = Question { text: self.question, notes: lines, today: self.today, may_decline };
        Ok(chat::answer(self.models, &question, self.cancel)?.map(|draft| text::addressed(&draft)))
    }
}
