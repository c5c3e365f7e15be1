//! Finds what an assistant said of the user, when the user's next words agree with it.
//!
//! An assistant's words become a fact in no other way.

use std::sync::LazyLock;

use regex::Regex;

use super::implied::Implied;
use super::statement::Correction;
use super::{Utterance, grammar, segment};
use crate::Role;
use crate::text::{self, Span, english};

const CLAIM_BYTES: usize = 300;

/// Words around a claim that say only how sure the assistant is.
static HEDGES: LazyLock<Regex> = LazyLock::new(|| {
    text::pattern(
        r"(?ix)^(?: \W+ | (?: so | and | ok(?:ay)? | got\ it | ah | oh | then | just\ to\ (?:confirm|check|be\ sure|clarify) | to\ (?:confirm|recap|summari[sz]e|sum\ up) | reading\ between\ the\ lines
              | if\ i\ (?:remember|recall|understand|understood)(?:\ \w+ly|\ right)? | as\ i\ (?:understand|recall)(?:\ it)?
              | from\ what\ [^,]+, | based\ on\ [^,]+, | i\ (?:take\ it|gather|guess|assume|believe|think|recall|remember|understand)(?:\ that)?
              | i'm\ (?:guessing|assuming) | (?:it\ )?(?:sounds|seems|looks)\ (?:like|as\ if) | you\ (?:mentioned|said|told\ me)(?:\ earlier)?(?:\ that)?
              | (?:am\ i|is\ it)\ (?:right|correct|true)\ (?:in\ thinking\ )?(?:that)? | does\ that\ mean | that\ means | let\ me\ (?:confirm|check) )\b )+
          | (?: [,;–—-]\s*(?: right | correct | yes | no | then | is\ (?:that|this)\ (?:still\ )?(?:right|correct) | (?:are|do|have|is|did)n't\ (?:you|it|s?he) ) )? \W*$",
    )
});

/// `opening` is the first sentence of the user's message.
pub fn accepted(utterance: &Utterance, opening: &Span) -> Option<Implied> {
    static REST: LazyLock<Regex> = LazyLock::new(|| text::pattern(r"(?i),? and |[,;] | [–—-] |\z"));
    static RESERVES: LazyLock<Regex> =
        LazyLock::new(|| text::pattern(r"(?i)\b(?:but|except|though|actually|not|used to)\b"));
    let content = utterance.message.content.as_str();
    let sentence = &content[opening.clone()];
    let end = REST
        .find_iter(sentence)
        .map(|joint| joint.start())
        .filter(|&end| english::is_assent(&sentence[..end]))
        .last()?;
    // "Yes, two of them" is an answer with words of its own, and "yes, but" no agreement.
    let rest = text::words(&sentence[end..]);
    let is_specific = |word: &text::Word| {
        word.has_digit()
            || word.is_capitalised()
            || english::is_number(&word.folded)
            || matches!(&*word.folded, "a" | "an")
    };
    let is_answer = rest.iter().any(is_specific) && !grammar::has_verb(&rest) && !grammar::is_question(sentence);
    let asked = utterance.before.last().filter(|message| message.role == Role::Assistant)?;
    if is_answer || RESERVES.is_match(&sentence[end..]) {
        return None;
    }
    // A "yes" answers the last thing said, or what came before "Is that right?".
    let mut last = text::sentences(&asked.content).into_iter().rev().map(|span| &asked.content[span]);
    let builds_on_it = |sentence: &str| sentence.starts_with("If so") && !sentence.ends_with('?');
    let quote = last
        .find(|sentence| !only_checks(sentence) && !builds_on_it(sentence))
        .filter(|quote| quote.len() <= CLAIM_BYTES)?;
    let claim = in_first_person(quote)?;
    Some(Implied {
        words: opening.start..opening.start + end,
        leans_on: Some((asked.id, quote.to_owned())),
        statements: segment::readings(&claim),
        correction: Correction::default(),
    })
}

fn only_checks(sentence: &str) -> bool {
    static CHECK: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?i)^(?:(?:is|was) (?:that|this|it)|did I get that|have I got that|am I|does that sound)? ?(?:still |all )?(?:right|correct|true|accurate|the case)\?$",
        )
    });
    CHECK.is_match(sentence)
}

/// `None` unless it is a plain claim, or a yes-or-no question, about the user. An offer or a piece of advice is not.
fn in_first_person(sentence: &str) -> Option<String> {
    static OFFER: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(r"(?i)\b(?:I|me|my|would|could|should|might|may|can|want|need|if|or|ready|sure)\b|^(?:wh|how)")
    });
    let claim = HEDGES.replace_all(&sentence.replace('’', "'"), "").replace(" still ", " ");
    if OFFER.is_match(&claim) {
        return None;
    }
    let pieces: Vec<&str> = claim.split(' ').collect();
    let folded: Vec<String> = pieces.iter().map(|piece| text::fold(piece)).collect();
    let straight = match folded.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["do", "you", ..] => pieces[1..].to_vec(),
        [verb @ ("are" | "were" | "have" | "did"), "you", ..] => [&[pieces[1], verb], &pieces[2..]].concat(),
        [verb @ ("is" | "are" | "does"), "your", owned, ..] if pieces.len() > 3 => {
            let end = if owned.ends_with("'s") || owned.starts_with("favo") { 4 } else { 3 };
            [&pieces[1..end], &[verb], &pieces[end..]].concat()
        }
        ["you" | "you're" | "you've" | "your", ..] => pieces,
        _ => return None,
    };
    let mut turned: Vec<&str> = Vec::new();
    for piece in straight {
        let previous = turned.last().copied().unwrap_or("and");
        turned.push(match text::fold(piece).as_str() {
            "you" if matches!(previous, "and" | "but" | "that" | "where" | "when") || previous.ends_with(',') => "I",
            "you" => "me",
            "you're" => "I'm",
            "you've" => "I've",
            "your" => "my",
            "yours" => "mine",
            "yourself" => "myself",
            "are" if previous == "I" => "am",
            "were" if previous == "I" => "was",
            _ => piece,
        });
    }
    Some(turned.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Id, Message, Moment};

    fn statements(assistant: &str, user: &str) -> Vec<String> {
        let said = |role, text: &str| Message::new(Id::new(), role, text.into(), Moment::now());
        let utterance =
            Utterance { message: said(Role::User, user), before: vec![said(Role::Assistant, assistant)], read_to: 0 };
        accepted(&utterance, &text::sentences(user)[0]).map_or_else(Vec::new, |accepted| accepted.statements)
    }

    #[test]
    fn a_yes_turns_the_claim_into_the_users_own() {
        assert_eq!(
            statements("So you live in Leeds and you're a vet, right?", "Yep!"),
            ["I live in Leeds", "I'm a vet"]
        );
        assert_eq!(statements("Your son plays chess. Is that right?", "Yes, that's right."), ["my son plays chess"]);
        assert_eq!(statements("Are you left-handed?", "I am, yes. Any scissors?"), ["I am left-handed"]);
        assert_eq!(statements("Is your cat's name Ink?", "correct"), ["my cat's name is Ink"]);
    }

    #[test]
    fn an_offer_a_reservation_or_silence_does_not() {
        for (assistant, user) in [
            ("Do you want a longer list?", "Yes."),
            ("You could take up the cello.", "Yes, exactly."),
            ("You live in Leeds, right?", "Yes, but I am moving."),
            ("You live in Leeds, right?", "Thanks."),
            ("You live in Leeds. Shall I look for trains?", "Yes."),
        ] {
            assert_eq!(statements(assistant, user), [""; 0], "{assistant}");
        }
    }
}
