//! Checks what the model wrote against the words that it came from.

use std::collections::HashSet;

use rosemary_models::{Cancel, Models};

use super::context::Context;
use super::select::Candidate;
use super::{grammar, statement};
use crate::Result;
use crate::text::{self, Word, english};

const FOLLOWS: f32 = 0.6;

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
        (judgement.follows >= FOLLOWS || is_answer && judgement.contradicts < FOLLOWS).then_some(written)
    };
    Ok(agreeing.into_iter().zip(candidates).map(verified).collect())
}

/// The entailment model seldom sees that "Ghent." answers a question. So it is enough that the statement has the
/// answer's first telling word.
fn fills_in(written: &str, answer: &str) -> bool {
    let is_telling = |word: &&Word| english::is_number(&word.folded) || !english::is_commonplace(word.bare());
    let telling = text::words(answer).iter().find(is_telling).map(|word| text::stem(&word.folded));
    telling.is_some_and(|term| text::terms(written).contains(&term))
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
        && grammar::has_verb(&ours)
        && !ours
            .windows(2)
            .any(|pair| matches!(&*pair[0].folded, "a" | "an" | "the") && grammar::is_preposition(&pair[1].folded))
        && !ours.windows(2).any(|pair| pair[0].folded == pair[1].folded)
        && !grammar::is_question(written)
        && (is_answer && said_terms.len() <= 1 || said_terms.iter().any(|term| written_terms.contains(term)))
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
        assert!(!accepts("My aunt Eva doesn't teach in Oslo on 3 days."));
        assert!(!accepts("My aunt Ida doesn't teach in Oslo."));
    }
}
