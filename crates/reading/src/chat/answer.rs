//! Has the model answer a question in one sentence, from a few notes.

use jiff::civil::Date;
use rosemary_core::{Period, Result};
use rosemary_models::{Cancel, Models, Primer, Script};

use crate::error::model_error;
use crate::scene::shortened;

const PRIMER: Primer = Primer { name: "answer", text: include_str!("../primers/answer.txt"), layers: usize::MAX };
/// As the primer words it, and as the model does when that is barred.
const DECLINES: [&str; 3] = ["I don't", "I don’t", "I do not"];
/// With all of those barred it may still refuse, and then means it.
const REFUSES: [&str; 3] = ["I can't", "I can’t", "I cannot"];
const TEXT_BYTES: usize = 600;

pub struct Question<'a> {
    pub text: &'a str,
    /// The exchange that it follows up, or nothing.
    pub earlier: &'a str,
    /// Oldest first, and each on one line.
    pub notes: Vec<String>,
    /// Not told it, the model takes a note from after its own training for one from the future.
    pub today: Date,
    /// The model declines too readily to be let do so always.
    pub may_decline: bool,
}

/// `None` if it declines. The sentence has yet to be checked against the notes, and is empty if the model ran on.
pub fn answer(models: &dyn Models, question: &Question, cancel: &Cancel) -> Result<Option<String>> {
    let mut cue: String = question.notes.iter().map(|note| format!("* {note}\n")).collect();
    if !question.earlier.is_empty() {
        cue += &format!("Earlier: {}\n", shortened(question.earlier, TEXT_BYTES));
    }
    let today = Period::day(question.today).in_words();
    let cues = vec![format!("###\nToday is {today}.\n{cue}Question: {}\n", shortened(question.text, TEXT_BYTES))];
    let admits = |_: usize, start: &str| question.may_decline || !opens_with(start, DECLINES) && start != "I don";
    let script = Script { cues, source: String::new(), most_lines: 1, admits: &admits, lacks: &|_, _| None };
    let lists = models.write(PRIMER, &[script], cancel).map_err(model_error)?.concat();
    let line: String = lists.into_iter().flat_map(|list| list.lines).collect();
    Ok(Some(line).filter(|line| !opens_with(line, DECLINES) && !opens_with(line, REFUSES)))
}

fn opens_with(line: &str, openings: [&str; 3]) -> bool {
    openings.iter().any(|opening| line.starts_with(opening))
}
