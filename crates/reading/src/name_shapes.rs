//! Finds names by their shape, with no model: runs of capitalised words, quoted titles, and codes.

use rosemary_core::text::{self, Span, Word, english};

use crate::dates::without_dates;
use crate::punctuation;

const TITLE_BYTES: usize = 80;

pub fn names_by_shape(memory: &str) -> Vec<String> {
    let memory = without_dates(memory);
    let (words, quoted) = (text::words(&memory), punctuation::quoted(&memory));
    let is_title = |span: &&Span| span.len() <= TITLE_BYTES && !memory[(*span).clone()].contains(". ");
    let mut spans: Vec<Span> = quoted.iter().filter(is_title).cloned().collect();
    let mut run: Option<Span> = None;
    for (at, word) in words.iter().enumerate() {
        let continues = run
            .as_ref()
            .is_some_and(|run| matches!(&memory[run.end..word.span.start], " " | "-" | " of " | " & " | " de "))
            && words[at - 1].bare() == words[at - 1].folded;
        let is_part = !punctuation::is_inside(&quoted, word.span.start)
            && (is_name(word, at == 0, words.get(at + 1))
                || continues && word.has_digit() && words[at - 1].folded != "of");
        match &mut run {
            Some(run) if is_part && continues => run.end = word.span.end,
            _ if is_part => spans.extend(run.replace(word.span.clone())),
            _ => {}
        }
    }
    spans.extend(run);
    spans.sort_by_key(|span| span.start);

    let mut names: Vec<String> = Vec::new();
    for span in spans {
        let name =
            memory[span].trim_matches(|c: char| !c.is_alphanumeric()).trim_end_matches("'s").trim_end_matches("’s");
        if !name.is_empty() && names.iter().all(|known| text::fold(known) != text::fold(name)) {
            names.push(name.to_owned());
        }
    }
    names
}

fn is_name(word: &Word, opens: bool, next: Option<&Word>) -> bool {
    let is_code = word.has_digit() && word.text.contains(char::is_uppercase);
    let is_plain = english::is_function_word(word.bare()) || word.bare().trim_end_matches('s').ends_with("day");
    // Any word may open a sentence with a capital, so there it must also stand as a subject does.
    let is_subject = || {
        !english::is_finite_verb(&word.folded)
            && !english::is_commonplace(word.bare())
            && (word.bare() != word.folded
                || next.is_some_and(|next| {
                    next.is_capitalised() || next.folded.ends_with('s') || english::is_finite_verb(&next.folded)
                }))
    };
    is_code || word.text.contains(char::is_uppercase) && !is_plain && (!opens || is_subject())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_titles_and_codes_are_found() {
        assert_eq!(names_by_shape("User adopted Pico on 29 February 2024."), ["Pico"]);
        assert_eq!(
            names_by_shape("Ana's iPhone 15 came from the Bank of Ireland on Monday."),
            ["Ana", "iPhone 15", "Bank of Ireland"]
        );
        assert_eq!(names_by_shape(r#"Loves "the dispossessed" and flight BA2490."#), ["the dispossessed", "BA2490"]);
    }
}
