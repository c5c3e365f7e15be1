//! Joins the lines that a page's margin broke, so that a sentence is whole again.

use crate::plain::{bullet_end, ends_sentence, wraps};

/// A line of this length has reached the margin of a page with one column.
const FULL_LINE_BYTES: usize = 60;
const LIGATURES: [(char, &str); 5] = [('ﬀ', "ff"), ('ﬁ', "fi"), ('ﬂ', "fl"), ('ﬃ', "ffi"), ('ﬄ', "ffl")];

pub fn unwrapped(page: &str) -> String {
    let (mut text, mut previous, mut is_after_gap) = (String::new(), String::new(), false);
    for line in page.lines().map(plain) {
        if line.is_empty() {
            is_after_gap = true;
            continue;
        }
        let goes_on = line.starts_with(char::is_lowercase) && !ends_sentence(&previous);
        let is_full = !is_after_gap && previous.len() >= FULL_LINE_BYTES && !ends_sentence(&previous);
        if goes_on && previous.strip_suffix(['-', '\u{ad}']).is_some_and(|rest| rest.ends_with(char::is_lowercase)) {
            text.pop();
        } else if !text.is_empty() {
            let is_wrapped = bullet_end(&line) == 0 && (goes_on || is_full || wraps(&previous, &line));
            text.push(if is_wrapped { ' ' } else { '\n' });
        }
        text.push_str(&line);
        (previous, is_after_gap) = (line, false);
    }
    text
}

/// A glyph that stands for no letter comes as a control character.
fn plain(line: &str) -> String {
    let line = LIGATURES.iter().fold(line.to_owned(), |line, (sign, letters)| line.replace(*sign, letters));
    let parts =
        line.split(|sign: char| sign.is_whitespace() || sign.is_control() || sign == char::REPLACEMENT_CHARACTER);
    parts.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
