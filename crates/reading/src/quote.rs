//! Finds the narrowest run of clauses that holds all the words which a fact took from a sentence.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;
use rosemary_core::text::{self, Span};

use crate::copying::numbers;

/// Where a clause may end.
static JOINT: LazyLock<Regex> = LazyLock::new(|| {
    text::pattern(
        r"(?:[,;]\s+|\s+[-–—]\s+|[，；—]|\s*\[(?:secret|erased|deleted)\]\W*)(?:(?:and|but|so)\s+)?|\s+(?:and|but|so)\s+",
    )
});

/// The stems that carry a fact's meaning.
pub fn terms(fact: &str) -> BTreeSet<String> {
    let mut terms: BTreeSet<String> = text::terms(fact).into_iter().filter(|term| term != "user").collect();
    // "30mg" has the 30 of "sorry, 30".
    terms.extend(numbers(fact).map(str::to_owned));
    terms
}

/// How many of the terms a text has.
pub fn shared(terms: &BTreeSet<String>, text: &str) -> usize {
    terms.intersection(&self::terms(text)).count()
}

pub fn narrowest(content: &str, sentence: &Span, fact: &str) -> Span {
    let (mut clauses, mut start) = (Vec::new(), sentence.start);
    for joint in JOINT.find_iter(&content[sentence.clone()]) {
        clauses.push(start..sentence.start + joint.start());
        start = sentence.start + joint.end();
    }
    clauses.push(start..sentence.end);
    clauses.retain(|clause| !clause.is_empty());

    let terms = terms(fact);
    let wanted = shared(&terms, &content[sentence.clone()]);
    if wanted == 0 || clauses.is_empty() {
        return sentence.clone();
    }
    let is_enough = |run: &[Span]| shared(&terms, &content[run[0].start..run[run.len() - 1].end]) >= wanted;
    let mut run = &clauses[..];
    while run.len() > 1 && is_enough(&run[1..]) {
        run = &run[1..];
    }
    while run.len() > 1 && is_enough(&run[..run.len() - 1]) {
        run = &run[..run.len() - 1];
    }
    run[0].start..run[run.len() - 1].end
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quote<'a>(sentence: &'a str, fact: &str) -> &'a str {
        &sentence[narrowest(sentence, &(0..sentence.len()), fact)]
    }

    #[test]
    fn a_quote_leaves_out_the_clauses_that_its_fact_does_not_need() {
        let said = "By the way, I keep bees and I live in Ghent, any tips?";
        assert_eq!(quote(said, "User keeps bees."), "I keep bees");
        assert_eq!(quote(said, "User keeps bees in Ghent."), "I keep bees and I live in Ghent");
        assert_eq!(quote("[erased] I play darts.", "User plays darts."), "I play darts.");
        assert_eq!(quote("Yes, exactly.", "User teaches Latin."), "Yes, exactly.");
    }
}
