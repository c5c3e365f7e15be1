//! Has the model answer a question in one sentence, from a few notes.

use jiff::civil::Date;
use rosemary_core::{Period, Result, text};
use rosemary_models::{Cancel, Models, Primer, Script};

use crate::error::model_error;
use crate::scene::shortened;

const PRIMER: Primer = Primer::writing("answer", include_str!("../primers/answer.txt"));
const TEXT_BYTES: usize = 600;

pub struct Question<'a> {
    pub text: &'a str,
    /// Oldest first, and each on one line.
    pub notes: Vec<String>,
    /// Not told it, the model takes a note from after its own training for one from the future.
    pub today: Date,
    /// The model declines too readily to be let do so always.
    pub may_decline: bool,
}

/// `None` if it declines. The sentence has yet to be checked against the notes, and is empty if the model ran on.
pub fn answer(models: &dyn Models, question: &Question, cancel: &Cancel) -> Result<Option<String>> {
    let cue: String = question.notes.iter().map(|note| format!("* {note}\n")).collect();
    let today = Period::day(question.today).in_words();
    let cues = vec![format!("###\nToday is {today}.\n{cue}Question: {}\n", shortened(question.text, TEXT_BYTES))];
    let admits = |_: usize, start: &str| !goes_on(start) && (question.may_decline || !is_about_itself(start));
    let script = Script { cues, source: String::new(), most_lines: 1, admits: &admits, eagerness: Vec::new() };
    let lists = models.write(PRIMER, &[script], cancel).map_err(model_error)?.concat();
    let line: String = lists.into_iter().flat_map(|list| list.lines).collect();
    Ok(Some(line).filter(|line| !is_about_itself(line)))
}

/// After a whole sentence, the model would retell its other notes.
fn goes_on(line: &str) -> bool {
    /// "No." is not yet an answer.
    const FEWEST_WORDS: usize = 4;
    matches!(&text::sentences(line)[..], [first, _, ..] if text::words(&line[first.clone()]).len() >= FEWEST_WORDS)
}

/// An answer speaks to "you". The model speaks of itself to decline, in whatever words.
fn is_about_itself(line: &str) -> bool {
    line.split([' ', '\'', '’']).next() == Some("I")
}
