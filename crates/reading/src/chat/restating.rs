//! Has the model put a question so that it stands alone. Search and the judges make little of "and hers?" or of a typo.

use rosemary_core::{Result, Role};
use rosemary_models::{Cancel, Models, Primer, Script};

use super::quantity::numbers;
use crate::error::model_error;
use crate::scene::shortened;

const PRIMER: Primer = Primer::writing("restating", include_str!("../primers/restating.txt"));
/// A longer message says what it means, and would lose some of that.
const MESSAGE_BYTES: usize = 120;
const MARKS: [char; 2] = ['?', '？'];
const TURN_BYTES: usize = 120;

/// `earlier` is what the message may follow up, oldest first. Where the model fails, the message stays as it is.
pub fn restated(models: &dyn Models, message: &str, earlier: &[(Role, String)], cancel: &Cancel) -> Result<String> {
    let is_tidy = earlier.is_empty() && !message.starts_with(char::is_lowercase) && message.ends_with(MARKS);
    if is_tidy || message.len() > MESSAGE_BYTES {
        return Ok(message.into());
    }
    let turn = |(role, words): &(Role, String)| {
        format!("{}: {}\n", if *role == Role::User { "User" } else { "Reply" }, shortened(words, TURN_BYTES))
    };
    let turns: String = earlier.iter().map(turn).collect();
    let cues = vec![format!("###\n{turns}Message: {}\n", shortened(message, MESSAGE_BYTES))];
    // It would give "Rene" an accent.
    let is_plain = cues[0].chars().all(|c| c.is_ascii() || !c.is_alphabetic());
    let admits = |_: usize, start: &str| {
        (!is_plain || start.is_ascii()) && start.split_once(MARKS).is_none_or(|(_, rest)| rest.trim().is_empty())
    };
    let script = Script { cues, source: String::new(), most_lines: 1, admits: &admits, eagerness: Vec::new() };
    let lists = models.write(PRIMER, &[script], cancel).map_err(model_error)?.concat();
    let told = numbers(&(turns + message));
    let is_faithful = |line: &String| numbers(line).iter().all(|number| told.contains(number));
    Ok(lists.into_iter().flat_map(|list| list.lines).find(is_faithful).unwrap_or_else(|| message.into()))
}
