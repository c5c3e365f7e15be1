//! Answers a question about the user from the evidence alone, or says that it does not know.
//!
//! The model answers whatever it is asked, so nothing that it writes here is shown before it has been checked.

use rosemary_models::{Models, Turn};

use super::note::Note;
use super::support::{self, CLOSE};
use super::{kin, voice};
use crate::{Cancel, Period, Result, Role, text};

const UNKNOWN: &str = "I don't know. I have no memory of that.";
const ANSWER_TOKENS: usize = 64;
const QUOTED_WORDS: usize = 60;

pub struct Answering<'a> {
    pub models: &'a dyn Models,
    pub question: &'a str,
    /// Whose words the question is about.
    pub of: Role,
    /// What was said in this conversation that may bear an answer out.
    pub in_view: Vec<&'a str>,
    pub prompt: &'a dyn Fn(&[Note]) -> Vec<Turn>,
    pub cancel: &'a Cancel,
}

impl Answering<'_> {
    /// The answer, and the notes that it was given. The `latest` are tried alone first, so that an older value is given
    /// only if they have no answer.
    pub fn answer(&self, latest: Vec<Note>, notes: Vec<Note>) -> Result<(String, Vec<Note>)> {
        let mut draft = String::new();
        let has_evidence = !notes.is_empty() || !self.in_view.is_empty();
        for (given, is_tried) in [(&latest, !latest.is_empty()), (&notes, has_evidence)] {
            if is_tried {
                draft = self.draft(given)?;
                if support::is_borne_out(self, &draft, given)? {
                    return Ok((if self.of == Role::User { voice::turned(&draft) } else { draft }, given.clone()));
                }
            }
        }
        Ok((self.closest(if latest.is_empty() { &notes } else { &latest }, &draft), notes))
    }

    fn draft(&self, notes: &[Note]) -> Result<String> {
        let mut written = String::new();
        self.models.reply(&(self.prompt)(notes), ANSWER_TOKENS, &mut |text| written.push_str(text), self.cancel)?;
        let sentences = text::sentences(&written);
        // "No. You sold it." has its answer in two sentences.
        let last = sentences.iter().take(2).find(|span| span.len() > "Yes.".len()).or(sentences.first());
        Ok(voice::addressed(written[..last.map_or(0, |span| span.end)].trim()))
    }

    /// A person often sees the answer in words from which the model could draw none that passed.
    fn closest(&self, notes: &[Note], draft: &str) -> String {
        let is_close = |note: &&Note| {
            (note.relevance >= CLOSE || support::draws_on(self.question, draft, &note.text))
                && !kin::is_of_another(self.question, &note.text)
        };
        let best = notes.iter().filter(is_close).max_by(|a, b| a.relevance.total_cmp(&b.relevance));
        let Some(note) = best else { return UNKNOWN.into() };
        let words: Vec<&str> = note.text.split_whitespace().collect();
        let (quote, cut) =
            (words[..words.len().min(QUOTED_WORDS)].join(" "), if words.len() > QUOTED_WORDS { "…" } else { "" });
        let (day, past) =
            (Period::day(note.said.day()).in_words(), if note.is_past { " and no longer true" } else { "" });
        format!("I don't know for sure. The closest I have, from {day}{past}: “{quote}{cut}”")
    }
}

/// For "What do you know about me?", which no one memory answers.
pub fn overview(notes: &[Note]) -> String {
    if notes.is_empty() {
        return "I have no memories of you yet.".into();
    }
    let line = |note: &Note| format!("\n- {}", note.text.split_whitespace().collect::<Vec<_>>().join(" "));
    format!("These are the latest things that I learned:\n{}", notes.iter().map(line).collect::<String>())
}
