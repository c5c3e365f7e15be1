//! Puts a short answer into the gap of its question, where the question has one of a few plain forms.

use std::sync::LazyLock;

use regex::Regex;

use super::context::Context;
use super::implied::Implied;
use super::statement::{self, Correction};
use super::{Utterance, grammar};
use crate::text::{self, Span, english};

/// Each question, and the statement that the answer completes.
const FORMS: [(&str, &str); 6] = [
    (r"(?:what|who|when|how old)(?:'s| is) your ([\w' -]+?)( called)?", "My $1 is$2"),
    (r"(?:what|which)(?: [\w ]+?)? do you (work (?:for|at)|live in|study|teach|drive|play|speak|use)", "I $1"),
    (r"where do you live", "I live in"),
    (r"where did you grow up", "I grew up in"),
    (r"where are you from", "I am from"),
    (r"(?:do you have )?any (\w+ies|[\w ]*?(?:restrictions|intolerances))\b.*", "My $1 include"),
];

/// `opening` is the first sentence of the user's message.
pub fn answered(utterance: &Utterance, opening: &Span) -> Option<Implied> {
    let content = utterance.message.content.as_str();
    let Context::Question(question) = Context::of(&content[opening.clone()], None, utterance) else { return None };
    Some(Implied {
        words: opening.clone(),
        leans_on: None,
        statements: vec![complete(&question, &content[opening.clone()])?],
        correction: Correction::default(),
    })
}

/// A sentence after a plain "no" that says what is true instead: "Do you drive a van?" "No. Just a moped."
pub fn offered_instead(utterance: &Utterance, denial: &Span, sentence: &Span) -> Option<Implied> {
    let content = utterance.message.content.as_str();
    let Context::Question(question) = Context::of(&content[denial.clone()], None, utterance) else { return None };
    Some(Implied {
        words: sentence.clone(),
        leans_on: None,
        statements: vec![instead(&question, &content[denial.clone()], &content[sentence.clone()])?],
        correction: Correction::default(),
    })
}

fn instead(question: &str, denial: &str, sentence: &str) -> Option<String> {
    static ASKS: LazyLock<Regex> =
        LazyLock::new(|| text::pattern(r"(?i)\b(?:do you (?:ever |still )?(\w+)|are you) \w[^.]*\?$"));
    static OFFERS: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(r"(?i)^(?:(only|just|mostly|usually) ([^,]{1,40}?)|([^,]{1,40}?),? (?:instead|only))\W*$")
    });
    let denies = text::words(denial)
        .iter()
        .any(|word| english::is_negation(&word.folded) || matches!(&*word.folded, "nope" | "nah"));
    let (asked, offered) = (ASKS.captures(question).filter(|_| denies)?, OFFERS.captures(sentence)?);
    let (verb, thing) = (asked.get(1).map_or("am", |verb| verb.as_str()), offered.get(2).or(offered.get(3))?.as_str());
    let words = text::words(thing);
    let is_noun = matches!(&words[..], [first, _] if grammar::is_determiner(&first.folded));
    let is_thing = (is_noun || !grammar::has_verb(&words))
        && !words.iter().any(|word| word.folded.ends_with("ing") || word.folded == "curious");
    is_thing.then(|| format!("I {verb} {thing}"))
}

fn complete(question: &str, answer: &str) -> Option<String> {
    static COMPILED: LazyLock<[Regex; 6]> =
        LazyLock::new(|| FORMS.map(|(form, _)| text::pattern(&format!(r"(?i)^(?:(?:and|so|ok),? )?{form}\?$"))));
    /// After a comma, what opens with a small word is an aside: "Ghent, for my sins".
    static ASIDE: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(r"(?i)^(?:just|only|probably|definitely|in|at|from) |, (?:for|no|of|if|by|hands|\w+ly)\b.*|\.$")
    });
    let tidy = statement::tidy(answer, &Correction::default());
    let filling = ASIDE.replace_all(&tidy, "");
    let words = text::words(&filling);
    let is_clause = |word: &text::Word| {
        english::is_negation(&word.folded)
            || english::is_auxiliary(&word.folded)
            || grammar::is_preposition(&word.folded)
    };
    if !words.iter().any(grammar::is_telling)
        || words.first().is_some_and(is_clause)
        || filling.contains(['\'', '’']) && grammar::has_verb(&words)
    {
        return None;
    }
    let question = question.replace('’', "'");
    let ((_, frame), form) = FORMS.iter().zip(&*COMPILED).find(|(_, form)| form.is_match(&question))?;
    Some(format!("{} {filling}", form.replace(&question, *frame)))
        .filter(|_| !matches!(&*words[0].folded, "none" | "nothing" | "nope"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_fills_the_gap() {
        assert_eq!(
            complete("What’s your favourite bird?", "Oh, the wren, easily.").unwrap(),
            "My favourite bird is the wren"
        );
        assert_eq!(complete("And which firm do you work for?", "Arup").unwrap(), "I work for Arup");
        assert_eq!(complete("Do you have any hobbies at all?", "just darts").unwrap(), "My hobbies include darts");
    }

    #[test]
    fn what_follows_a_denial_takes_the_questions_verb() {
        assert_eq!(instead("Do you drive a van?", "No.", "Just a moped.").unwrap(), "I drive a moped");
        assert_eq!(instead("Do you drive a van?", "No.", "Just wondering."), None);
        assert_eq!(instead("Do you drive a van?", "Daily.", "Just a small one."), None);
    }

    #[test]
    fn a_denial_or_an_odd_question_is_left_to_the_model() {
        assert_eq!(complete("Any hobbies?", "None."), None);
        assert_eq!(complete("Where do you live?", "On a barge."), None);
        assert_eq!(complete("How did you two meet?", "Tango."), None);
    }
}
