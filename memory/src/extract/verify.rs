//! Checks what the model wrote against the words that it came from.

use std::collections::HashSet;

use rosemary_models::{Cancel, Models};

use super::context::Context;
use super::select::Candidate;
use super::{grammar, statement};
use crate::Result;
use crate::text::{self, Word, english};

const FOLLOWS: f32 = 0.6;
/// How many telling words after a negation it may bear on.
const NEGATION_REACH: usize = 3;

/// Each statement that agrees with its source in names, numbers and negation, and follows from it.
pub fn verify(
    models: &dyn Models,
    candidates: &[&Candidate],
    statements: Vec<Option<String>>,
    cancel: &Cancel,
) -> Result<Vec<Option<String>>> {
    let agreeing: Vec<Option<(String, String)>> = (candidates.iter().zip(statements))
        .map(|(candidate, written)| {
            let written = statement::tidy(&written?, &candidate.correction);
            let premise = match &candidate.context {
                Context::None => candidate.reading.clone(),
                Context::Earlier(before) | Context::Question(before) => format!("{before} {}", candidate.reading),
            };
            let said = statement::tidy(&candidate.reading, &candidate.correction);
            let is_whole = !grammar::is_question(&candidate.reading);
            agrees(&written, &said, &premise, is_whole, matches!(candidate.context, Context::Question(_)))
                .then_some((premise, written))
        })
        .collect();
    let pairs: Vec<(&str, &str)> =
        agreeing.iter().flatten().map(|(premise, written)| (premise.as_str(), written.as_str())).collect();
    let mut judgements = models.entail(&pairs, cancel)?.into_iter();
    let verified = |(pair, candidate): (Option<(String, String)>, &&Candidate)| {
        let (written, judgement) = (pair?.1, judgements.next()?);
        let is_answer = matches!(candidate.context, Context::Question(_)) && fills_in(&written, &candidate.reading);
        let is_named = matches!(candidate.context, Context::Earlier(_))
            && only_names(&written, &statement::tidy(&candidate.reading, &candidate.correction));
        (judgement.follows >= FOLLOWS || is_named || is_answer && judgement.contradicts < FOLLOWS).then_some(written)
    };
    Ok(agreeing.into_iter().zip(candidates).map(verified).collect())
}

/// The entailment model seldom sees that "Ghent." answers a question. So it is enough that the statement has the
/// answer's first telling word.
fn fills_in(written: &str, answer: &str) -> bool {
    let telling = text::words(answer).into_iter().find(grammar::is_telling).map(|word| text::stem(&word.folded));
    telling.is_some_and(|term| text::terms(written).contains(&term))
}

/// Nor does it follow "one" or "there" back. So it is enough that a word or two took their place, and no other changed.
fn only_names(written: &str, said: &str) -> bool {
    let is_stand_in = |word: &Word| matches!(&*word.folded, "one" | "stuff" | "there" | "here" | "it");
    let (ours, mut theirs) = (text::terms(written), text::terms(said));
    theirs.retain(|term| term != "one" && term != "stuff");
    let is_own = text::words(written).first().is_some_and(|word| grammar::is_own_subject(&word.folded));
    is_own
        && text::words(said).iter().any(is_stand_in)
        && theirs.iter().all(|term| ours.contains(term))
        && (1..=2).contains(&ours.len().saturating_sub(theirs.len()))
}

/// `premise` is `said` with its context. Unless `is_whole`, the statement may leave some of `said` out.
fn agrees(written: &str, said: &str, premise: &str, is_whole: bool, is_answer: bool) -> bool {
    let (ours, theirs, all) = (text::words(written), text::words(said), text::words(premise));
    let bare = |words: &[Word]| words.iter().map(|word| word.bare().to_owned()).collect::<HashSet<_>>();
    let is_negative =
        |words: &[Word]| words.iter().any(|word| english::is_negation(&word.folded) || word.folded == "nope");
    let (written_terms, said_terms) = (text::terms(written), text::terms(said));
    let keeps_negation = match is_negative(&ours) {
        true => is_negative(&theirs) || is_answer && is_negative(&all),
        // An answer may trail off into an aside: "Ghent, no question".
        false if is_answer => !is_negative(&text::words(said.split(',').next().unwrap_or(said))),
        false => !(is_whole && is_negative(&theirs)),
    };
    specifics(&ours).is_subset(&bare(&all))
        && (!is_whole || specifics(&theirs).is_subset(&bare(&ours)))
        && keeps_negation
        && (is_answer || denies_a_pronoun(&theirs) || negated(&ours, 1).is_subset(&negated(&all, NEGATION_REACH)))
        && !takes_the_order(&ours, &theirs)
        && grammar::has_verb(&ours)
        && !ours.first().is_some_and(|word| matches!(word.bare(), "they" | "it" | "that" | "this"))
        && !ours
            .windows(2)
            .any(|pair| matches!(&*pair[0].folded, "a" | "an" | "the") && grammar::is_preposition(&pair[1].folded))
        && !ours.windows(2).any(|pair| pair[0].folded == pair[1].folded)
        && !grammar::is_question(written)
        && (is_answer && said_terms.len() <= 1 || said_terms.iter().any(|term| written_terms.contains(term)))
}

/// The stems of the telling words that follow each negation.
fn negated(words: &[Word], reach: usize) -> HashSet<String> {
    let after = |at: usize| words[at + 1..].iter().filter(|word| !english::is_function_word(word.bare())).take(reach);
    let negations = (0..words.len()).filter(|&at| english::is_negation(&words[at].folded));
    negations.flat_map(after).map(|word| text::stem(&word.folded)).collect()
}

/// "I don't own one" denies whatever "one" stands for.
fn denies_a_pronoun(words: &[Word]) -> bool {
    let Some(negation) = words.iter().position(|word| english::is_negation(&word.folded)) else { return false };
    let is_pronoun = |at: usize| grammar::is_stand_in(words, at) || matches!(&*words[at].folded, "it" | "them");
    (negation + 1..words.len()).take(NEGATION_REACH).any(is_pronoun)
}

/// "Can you suggest a route?" does not say that I suggest one.
fn takes_the_order(written: &[Word], said: &[Word]) -> bool {
    let verb = written.iter().find(|word| !english::is_function_word(word.bare()));
    said.windows(2).any(|pair| pair[0].folded == "you" && verb.is_some_and(|verb| verb.folded == pair[1].folded))
}

/// Names and numbers.
fn specifics(words: &[Word]) -> HashSet<String> {
    let is_name = |at: usize, word: &Word| at > 0 && word.is_capitalised() && !english::is_function_word(word.bare());
    (words.iter().enumerate())
        .filter(|(at, word)| word.has_digit() || is_name(*at, word))
        .map(|(_, word)| word.bare().to_owned())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_numbers_and_negation_must_agree() {
        let said = "She doesn't teach in Oslo on 3 days.";
        let accepts = |written| agrees(written, said, &format!("My aunt Ida is here. {said}"), true, false);
        assert!(accepts("My aunt Ida doesn't teach in Oslo on 3 days."));
        assert!(!accepts("My aunt Ida teaches in Oslo on 3 days."));
        assert!(!agrees(
            "I can suggest a route.",
            "Can you suggest a route?",
            "Can you suggest a route?",
            false,
            false
        ));
        assert!(!accepts("My aunt Eva doesn't teach in Oslo on 3 days."));
        assert!(!accepts("My aunt Ida doesn't teach in Oslo."));
    }
}
