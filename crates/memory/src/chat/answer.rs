//! Answers a question from the notes that bear on it, or says that it does not know.
//!
//! The model answers whatever it is asked, so nothing that it writes here is shown before it has been checked.

use jiff::civil::Date;
use rosemary_core::{Result, Role, text};
use rosemary_models::{Cancel, Models};
use rosemary_reading::chat::{self, Question, voice};

use super::note::{Currency, Note};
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
    /// As it was typed, and with the turn that it follows up.
    pub message: &'a str,
    pub question: &'a str,
    /// Whose words the question is about.
    pub of: Role,
    /// What every reply is given.
    pub standing: &'a [Note],
    pub today: Date,
    pub cancel: &'a Cancel,
}

impl Answer {
    pub fn unknown() -> Self {
        Self { text: UNKNOWN.into(), notes: Vec::new() }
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
    /// In one sentence. Where the model's own cannot be trusted, the notes speak for themselves.
    pub fn answer(&self, notes: Vec<Note>) -> Result<Answer> {
        // A lapsed plan has the very words of "you are going" and of "you went", and bears out neither.
        let (lapsed, mut notes): (Vec<_>, Vec<_>) = notes.into_iter().partition(|it| it.currency == Currency::Lapsed);
        let Some(best) = notes.first().cloned() else {
            return Ok(if lapsed.is_empty() {
                Answer::unknown()
            } else {
                Answer::listing("I don't know whether it happened.", lapsed)
            });
        };
        notes.sort_by_key(Note::place);
        let Some(draft) = self.draft(&notes, notes.iter().all(|note| note.bearing < SURE))? else {
            return Ok(Answer::unknown());
        };
        let notes = support::behind(self.question, &draft, notes);
        if notes.is_empty() {
            return Ok(Answer::listing("This is the nearest that I have:", vec![best]));
        }
        Ok(Answer { text: if self.of == Role::User { voice::turned(&draft) } else { draft }, notes })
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
        let earlier = self.question.strip_suffix(self.message).unwrap_or_default();
        let question = Question { text: self.message, earlier, notes: lines, today: self.today, may_decline };
        Ok(chat::answer(self.models, &question, self.cancel)?.map(|draft| text::addressed(&draft)))
    }
}
