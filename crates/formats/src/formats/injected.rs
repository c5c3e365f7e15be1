//! Takes out what a coding assistant adds to the user's turn: reminders, context and the output of commands.

use std::sync::LazyLock;

use regex::Regex;

use crate::plain::pattern;

/// Each search for an end that is not there goes over all the rest.
const MOST_UNCLOSED: usize = 100;

/// New tags come with every release, so they are known by their form: `<system-reminder>`, `<environment_context>`.
static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"<(?<name>[a-z]+(?:[-_][a-z0-9]+)+|INSTRUCTIONS|skill|permissions\x20instructions)(?:\s[^<>]*)?>")
});

pub fn without_injected(text: &str) -> String {
    let (mut kept, mut rest, mut unclosed) = (String::new(), text, 0);
    while unclosed < MOST_UNCLOSED
        && let Some(found) = OPENING.captures(rest)
    {
        let (before, after) = (&rest[..found.get_match().start()], &rest[found.get_match().end()..]);
        kept.push_str(before);
        rest = match after.split_once(&format!("</{}>", &found["name"])) {
            Some((_, after)) => {
                if &found["name"] != "system-reminder" && is_within_sentence(before, after) {
                    kept.push_str(&rest[before.len()..rest.len() - after.len()]);
                }
                after
            }
            None => {
                unclosed += 1;
                kept.push_str(found.get_match().as_str());
                after
            }
        };
    }
    (kept + rest).trim().to_owned()
}

/// Markup with words on both sides of it was typed, as in a question about a web page.
fn is_within_sentence(before: &str, after: &str) -> bool {
    before.trim_end_matches(' ').ends_with(char::is_alphanumeric)
        && after.trim_start_matches(' ').starts_with(char::is_alphanumeric)
}
