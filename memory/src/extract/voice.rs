//! Finds the sentences in which the user speaks for themselves: not code, pasted text, fiction or supposition.

use std::sync::LazyLock;

use regex::Regex;

use super::{Utterance, grammar};
use crate::Role;
use crate::text::{self, Span};

/// A longer run with no full stop is a paste or a table.
const SENTENCE_BYTES: usize = 1_000;

static CODE_OR_QUOTATION: LazyLock<Regex> =
    LazyLock::new(|| text::pattern(r"(?ms)```.*?(?:```|\z)|~~~.*?(?:~~~|\z)|^[ \t]*>[^\n]*"));

/// Announces text that follows a colon or a line break.
static HANDS_OVER: LazyLock<Regex> = LazyLock::new(|| {
    text::pattern(
        r"(?ix)\b(?: translat\w+ | proof-?read | re-?write | rephrase | paraphrase | summari[sz]e | transcribe | tl;?dr
          | (?:edit|fix|correct|check|improve|polish|review|continue|finish|analy[sz]e|critique|shorten|explain|read)
            \ (?:this|these|the|following)
          | (?:reply|respond|answer)\ to | how\ (?:do|would)\ (?:you|i)\ say | what\ does\ this
          | (?:this|the\ following|an?|the|his|her|their)\ (?:\w+\ )?
            (?:e-?mail|letter|message|text|article|post|review|essay|poem|story|paragraph|passage|excerpt|transcript|lyrics|bio|quote)
          | wrote | writes | says | said | texted | posted | forwarded | lyrics | dialogue
          | übersetze\w* | traduce | traduis\w* | переведи\w* )\b | 翻译 | 翻訳",
    )
});

/// Whatever follows is invented, in this message and in those after it.
static PRETENDS: LazyLock<Regex> = LazyLock::new(|| {
    text::pattern(
        r"(?ix)\b(?: role-?\ ?play(?:\b|:) | let'?s\ (?:pretend|play\ a|write\ a\ story) | (?:stay|speaking|remain)\ in\ character
          | i(?:'ll|\ will|'m\ going\ to)\ (?:play|be\ playing)\ (?:a|an|the\ (?:role|part))\b
          | in\ (?:this|our)\ (?:story|game|scene|scenario) ) | ^\W*(?:please\ )?pretend\b",
    )
});

/// Whatever follows in this message is supposed or invented.
static SUPPOSES: LazyLock<Regex> = LazyLock::new(|| {
    text::pattern(
        r"(?ix)^\W*(?:(?:ok(?:ay)?|so|now|just|please|can\ you|could\ you)\W+)*
          (?: imagine | suppose | supposing | assume | let'?s\ (?:say|imagine|suppose|assume) | say\ (?:that\ )?i | what\ if
            | hypothetically | (?:write|draft|compose|continue)\b.*\b(?:story|poem|monologue|song|scene|diary\ entry|first\ person) )\b
          | \bmy\ (?:character|protagonist|narrator)\b",
    )
});

static STOPS_PRETENDING: LazyLock<Regex> = LazyLock::new(|| {
    text::pattern(
        r"(?i)\b(?:out of character|ooc|in real life|irl|in reality|for real|seriously,|(?:stop|end|enough) \w* ?(?:role-?play|pretending|game|story))",
    )
});

/// A quotation of several sentences stays inside the one that introduces it.
pub fn own_sentences(utterance: &Utterance) -> Vec<Span> {
    let content = utterance.message.content.as_str();
    let earlier = utterance.before.iter().filter(|message| message.role == Role::User);
    let mut is_invented = earlier.fold(false, |pretending, message| {
        (pretending || PRETENDS.is_match(&message.content)) && !STOPS_PRETENDING.is_match(&message.content)
    });
    let mut own = Vec::new();
    for span in prose(content) {
        let sentence = &content[span.clone()];
        is_invented = (is_invented || PRETENDS.is_match(sentence) || SUPPOSES.is_match(sentence))
            && !STOPS_PRETENDING.is_match(sentence);
        if let Some(end) = handover(content, &span) {
            own.extend((!is_invented).then_some(span.start..end));
            break;
        }
        own.extend((!is_invented && sentence.len() <= SENTENCE_BYTES).then_some(span));
    }
    own
}

fn prose(content: &str) -> Vec<Span> {
    let mut sentences: Vec<Span> = Vec::new();
    let mut start = 0;
    for gap in CODE_OR_QUOTATION.find_iter(content).map(|found| found.range()).chain([Span::default()]) {
        let part = &content[start..if gap.is_empty() { content.len() } else { gap.start }];
        let quoted = grammar::quoted(part);
        for span in text::sentences(part) {
            match sentences.last_mut() {
                Some(last) if grammar::is_inside(&quoted, span.start) => last.end = start + span.end,
                _ => sentences.push(start + span.start..start + span.end),
            }
        }
        start = gap.end;
    }
    sentences
}

/// Where the user's own words end, if this sentence hands the rest of the message over to another voice.
fn handover(content: &str, span: &Span) -> Option<usize> {
    static COLON: LazyLock<Regex> = LazyLock::new(|| text::pattern(r":(?:\s|$)|："));
    static POINTS_AHEAD: LazyLock<Regex> =
        LazyLock::new(|| text::pattern(r"(?i)\b(?:this|these|following|below|here's|here is)\b"));
    let sentence = &content[span.clone()];
    let announcement = HANDS_OVER.find(sentence).filter(|found| found.start() < SENTENCE_BYTES)?;
    if let Some(colon) = COLON.find_at(sentence, announcement.end()) {
        // A closed quotation ends by itself, and the user may go on after it.
        let after = &sentence[colon.end()..];
        let is_closed = grammar::quoted(after).first().is_some_and(|quotation| quotation.start == 0);
        return (!is_closed).then_some(span.start + colon.start());
    }
    let ends_line = content[span.end..].trim_start_matches(' ').starts_with(['\r', '\n']);
    (ends_line && sentence.len() <= SENTENCE_BYTES && POINTS_AHEAD.is_match(sentence)).then_some(span.end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Id, Message, Moment};

    fn own(before: &[&str], content: &str) -> Vec<String> {
        let said = |text: &&str| Message::new(Id::new(), Role::User, (*text).into(), Moment::now());
        let utterance = Utterance { message: said(&content), before: before.iter().map(said).collect() };
        own_sentences(&utterance).into_iter().map(|span| content[span].to_owned()).collect()
    }

    #[test]
    fn code_and_handed_over_text_are_left_out() {
        assert_eq!(
            own(&[], "I keep bees.\n```\nI am code.\n```\n> I am quoted.\nThanks."),
            ["I keep bees.", "Thanks."]
        );
        assert_eq!(own(&[], "Translate into Welsh: I own a mill. I am rich."), ["Translate into Welsh"]);
        assert_eq!(own(&[], "Can you proofread this?\n\nI own a mill."), ["Can you proofread this?"]);
    }

    #[test]
    fn a_quotation_stays_with_its_speaker() {
        let reported = r#"My aunt said "I'm selling up. I hate the rain.""#;
        assert_eq!(own(&[], &format!("{reported} I live nearby.")), [reported, "I live nearby."]);
    }

    #[test]
    fn pretending_lasts_until_it_is_ended() {
        assert!(own(&[], "Suppose I were a pilot. I fly to Lima weekly.").is_empty());
        assert!(own(&["Let's roleplay."], "I am the queen of Mars.").is_empty());
        assert_eq!(own(&["Let's roleplay."], "In real life I sell shoes.").len(), 1);
    }
}
