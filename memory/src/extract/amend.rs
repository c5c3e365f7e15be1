//! Reads a correction that gives only the changed words, as "Sorry, I meant Tuesday" does, into what it corrects.

use std::sync::LazyLock;

use regex::Regex;

use super::implied::Implied;
use super::statement::{self, Correction};
use super::{Utterance, grammar, segment};
use crate::text::{self, Span, Word, english};

const REPLACEMENT_WORDS: usize = 5;

/// Where a sentence breaks off to correct itself. "I mean" alone is only a filler.
static BREAKS_OFF: LazyLock<Regex> = LazyLock::new(|| {
    text::pattern(
        r"(?ix)(?:\s*[,;(–—…]|\s-|\.\.\.)\s*
          (?: (?:(?:sorry|no|wait|oops|er|um)\W+)+ (?:i\ meant?|wait|sorry|actually|make\ that) | i\ meant | or\ rather | scratch\ that )\b\W*",
    )
});

/// The words before and after the place at which a sentence corrects itself.
pub fn broken_off(content: &str, sentence: &Span) -> Option<(Span, Span)> {
    let found = BREAKS_OFF.find(&content[sentence.clone()])?;
    let (before, after) = (sentence.start..sentence.start + found.start(), sentence.start + found.end()..sentence.end);
    (grammar::has_verb(&text::words(&content[before.clone()])) && !after.is_empty()).then_some((before, after))
}

/// `previous` is the sentence before this one in its message.
pub fn amended(utterance: &Utterance, previous: Option<&Span>, sentence: &Span) -> Option<Implied> {
    let content = utterance.message.content.as_str();
    let said = &content[sentence.clone()];
    let implied = |(statement, denied), leans_on| Implied {
        words: sentence.clone(),
        leans_on,
        statements: vec![statement],
        correction: Correction { is_stated: true, denied },
    };
    if let Some((before, after)) = broken_off(content, sentence) {
        let (first, correction) = (&content[before], &content[after]);
        let (statement, denied) = substitute(first, correction)?;
        let others = segment::readings(first).into_iter().filter(|clause| substitute(clause, correction).is_none());
        return Some(Implied {
            statements: others.chain([statement]).collect(),
            correction: Correction { is_stated: false, denied },
            ..implied(Default::default(), None)
        });
    }
    let has_history = previous.is_some() || !utterance.before.is_empty();
    let just_before = previous.map(|span| &content[span.clone()]);
    let correction = Correction::read(said, just_before, has_history);
    if grammar::is_question(said) || !correction.is_stated || !correction.is_explicit(said, just_before) {
        return None;
    }
    let in_this = just_before.map(|sentence| (utterance.message.id, sentence));
    let in_last = utterance.speakers_last().into_iter().flat_map(|last| {
        text::sentences(&last.content).into_iter().rev().take(3).map(|span| (last.id, &last.content[span]))
    });
    in_this.into_iter().chain(in_last).find_map(|(id, earlier)| {
        substitute(earlier, said).map(|amended| implied(amended, Some((id, earlier.to_owned()))))
    })
}

/// The clause of `earlier` that the correction changes, as changed, and the terms that it lost.
fn substitute(earlier: &str, correction: &str) -> Option<(String, Vec<String>)> {
    static LEAD: LazyLock<Regex> =
        LazyLock::new(|| text::pattern(r"(?i)^(?:it'?s|it (?:is|was)|make that|that should be) "));
    static DENIES_FIRST: LazyLock<Regex> =
        LazyLock::new(|| text::pattern(r"(?i)\bnot ([^,]+?)(?:,| but) ([^,.!]+)\W*$"));
    static EXCUSE: LazyLock<Regex> =
        LazyLock::new(|| text::pattern(r"(?i)[,(] ?(?:\w+ )?(?:autocorrect|typo|sorry|my bad)\W*$"));
    let correction = &*EXCUSE.replace(correction, "");
    let correction = &*DENIES_FIRST.replace(correction, "$2, not $1");
    let stated = Correction { is_stated: true, ..Correction::read(correction, None, true) };
    let tidy = statement::tidy(correction, &stated);
    let replacement = LEAD.replace(tidy.trim_end_matches(['.', ')']), "");
    let new = text::words(&replacement);
    if !(1..=REPLACEMENT_WORDS).contains(&new.len()) || grammar::has_verb(&new) {
        return None;
    }
    segment::readings(earlier).into_iter().rev().find_map(|clause| {
        let words = text::words(&clause);
        let old = denied(&words, &new, &stated.denied)
            .or_else(|| misspelling(&words, &new))
            .or_else(|| counterpart(&words, &new).filter(|_| stated.denied.is_empty()))?;
        let span = words[old.start].span.start..words[old.end - 1].span.end;
        let mut lost = text::terms(&clause[span.clone()]);
        lost.retain(|term| !text::terms(&replacement).contains(term));
        Some((format!("{}{replacement}{}", &clause[..span.start], &clause[span.end..]), lost))
            .filter(|(_, lost)| !lost.is_empty())
    })
}

/// The words that hold the denied terms, with as many small words before them as the replacement opens with.
fn denied(words: &[Word], new: &[Word], terms: &[String]) -> Option<Span> {
    let place = |term: &String| words.iter().position(|word| text::stem(&word.folded) == *term);
    let (first, last) = (place(terms.first()?)?, place(terms.last()?)?);
    (first <= last).then(|| first - shared_opening(&words[..first], new)..last + 1)
}

/// A word that opens as the replacement does.
fn misspelling(words: &[Word], new: &[Word]) -> Option<Span> {
    let [new] = new else { return None };
    let opening = new.folded.get(..3).filter(|_| !new.has_digit())?;
    words.iter().rposition(|word| word.folded.starts_with(opening) && word.folded != new.folded).map(|at| at..at + 1)
}

/// The last run of words of the replacement's kind: a name for a name, a number for a number.
fn counterpart(words: &[Word], new: &[Word]) -> Option<Span> {
    let kind = |word: &Word| match () {
        () if word.has_digit() || english::is_number(&word.folded) => Some("number"),
        () if english::is_relation(word.bare()) => Some("relation"),
        () => (word.is_capitalised() && !english::is_function_word(word.bare())).then_some("name"),
    };
    let head = new.iter().position(|word| !english::is_function_word(word.bare()))?;
    let is_alike = |at: &usize| *at > 0 && kind(&words[*at]) == kind(&new[head]);
    let last = match kind(&new[head]) {
        Some(_) => (0..words.len()).rfind(is_alike)?,
        // Common words pair up by the word that follows them: "green tea" for "black tea".
        None => words
            .iter()
            .rposition(|word| new.get(head + 1).is_some_and(|next| next.folded == word.folded))?
            .checked_sub(1)?,
    };
    let first = (0..last).rev().take_while(|at| kind(&new[head]).is_some() && is_alike(at)).last().unwrap_or(last);
    let repeated = words[last + 1..].iter().take_while(|word| new.iter().any(|new| new.folded == word.folded)).count();
    Some(first - shared_opening(&words[..first], new)..last + 1 + repeated)
}

fn shared_opening(before: &[Word], new: &[Word]) -> usize {
    let is_small = |word: &&Word| grammar::is_determiner(&word.folded) || grammar::is_preposition(&word.folded);
    before.iter().rev().take_while(is_small).count().min(new.iter().take_while(is_small).count())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_new_words_take_the_place_of_their_like() {
        for (earlier, correction, amended) in [
            ("I keep bees and I was born in New Ulm.", "Sorry, I meant Ulm.", "I was born in Ulm"),
            ("I keep four hens in Ghent.", "oops, I meant five hens", "I keep five hens in Ghent."),
            ("My aunt breeds goats.", "No, my niece, not my aunt.", "my niece breeds goats."),
            ("I only drink black tea.", "Typo: green tea", "I only drink green tea."),
        ] {
            assert_eq!(substitute(earlier, correction).expect(correction).0, amended);
        }
    }

    #[test]
    fn words_with_no_counterpart_amend_nothing() {
        assert_eq!(substitute("I keep bees.", "Sorry, I meant shorter."), None);
        assert_eq!(substitute("I keep bees.", "Sorry, I meant that I live in Ghent."), None);
    }
}
