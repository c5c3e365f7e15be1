//! Splits text into sentences as people type them.
//!
//! Unicode's own rules do not end a sentence before a lower-case letter, and do end one after "Dr.".

use std::sync::LazyLock;

use regex::{Match, Regex};

use super::{Span, pattern, trim};

static END: LazyLock<Regex> = LazyLock::new(|| pattern(r#"[.!?…]+["'”’)\]]*(?:\s|$)|[。！？]+[」』”]*|[\r\n]"#));

const ABBREVIATIONS: &[&str] = &[
    "mr", "mrs", "ms", "dr", "prof", "st", "mt", "jr", "sr", "vs", "e.g", "i.e", "approx", "u.s", "u.k", "d.c", "ph.d",
    "z.b", "sra", "mme",
];

/// These are words too, or end a sentence, unless a number or a code follows.
const LABELS: &[&str] = &["ref", "nr", "tel", "ext", "apt", "acct", "inv", "vol", "fig", "est", "ca"];

pub fn sentences(text: &str) -> Vec<Span> {
    let goes_on = |end: &Match| end.as_str() == ". " && is_abbreviation(&text[..end.start()], &text[end.end()..]);
    let ends = END.find_iter(text).filter(|end| !goes_on(end));
    let mut start = 0;
    (ends.map(|end| end.end()).chain([text.len()]))
        .map(|end| trim(text, std::mem::replace(&mut start, end)..end, char::is_whitespace))
        .filter(|span| !span.is_empty())
        .collect()
}

fn is_abbreviation(before: &str, after: &str) -> bool {
    let mut last_words = before.rsplit(|c: char| c.is_whitespace() || c == '(');
    let (word, previous) = (last_words.next().unwrap_or_default(), last_words.next().unwrap_or_default());
    let is_initial = |part: &str| part.len() == 1 && part != "I" && part.starts_with(char::is_uppercase);
    // "Ursula K. Le Guin" and "J.K. Rowling", but not "I take vitamin D. It helps."
    let initials = word.split('.').all(is_initial) && (word.contains('.') || previous.starts_with(char::is_uppercase));
    let is_among = |list: &[&str]| list.iter().any(|known| known.eq_ignore_ascii_case(word));
    // "Order no. 12", but not "No. 12 is too many."
    let is_label = is_among(LABELS) || word == "no" && previous.ends_with(char::is_alphabetic);
    let has_figure = || after.chars().take_while(|c| !c.is_whitespace()).any(|c| c.is_ascii_digit());
    initials || is_among(ABBREVIATIONS) || is_label && has_figure()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Vec<&str> {
        sentences(text).into_iter().map(|span| &text[span]).collect()
    }

    #[test]
    fn lower_case_lines_and_other_scripts_end_sentences() {
        assert_eq!(split("got a kayak. love it!! \r\nbye"), ["got a kayak.", "love it!!", "bye"]);
        assert_eq!(split("我住在成都。你呢？"), ["我住在成都。", "你呢？"]);
    }

    #[test]
    fn abbreviations_initials_and_numbers_do_not() {
        assert_eq!(split("Dr. Osei ran 3.5 km with J.K. Mensah. I take vitamin D. It helps.").len(), 3);
        assert_eq!(split("Order no. 12 has ref. ZK-409. I blame the ref. He is blind.").len(), 3);
    }
}
