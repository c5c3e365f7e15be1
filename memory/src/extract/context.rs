//! Finds the earlier words that a clause cannot be understood without.

use std::sync::LazyLock;

use regex::Regex;

use super::{Utterance, grammar};
use crate::text::{self, english};
use crate::{Message, Role};

const SHORT_ANSWER_WORDS: usize = 8;
const CONTEXT_BYTES: usize = 400;

#[derive(Clone, Debug, PartialEq)]
pub enum Context {
    None,
    /// The user's words before a pronoun.
    Earlier(String),
    /// The question that a few words answer. The heads cannot judge those until they are restated.
    Question(String),
}

impl Context {
    /// `just_before` is what precedes the clause in its message, unless it opens the message.
    pub fn of(clause: &str, just_before: Option<&str>, utterance: &Utterance) -> Self {
        let words = text::words(clause);
        let is_first_answer = just_before.is_none_or(|before| text::words(before).len() <= 2 && is_fragment(before));
        let question = utterance.before.last().filter(|_| is_first_answer).and_then(question_to_user);
        let last_said = || {
            let content = &utterance.speakers_last()?.content;
            text::sentences(content).pop().map(|span| content[span].to_owned()).filter(|it| it.len() <= CONTEXT_BYTES)
        };
        if let Some(question) = question.clone().filter(|_| is_fragment(clause)) {
            // "What is its name?" leans on the user's words in its turn.
            let before = last_said().filter(|_| points_back(&text::words(&question)));
            return Self::Question(before.map_or(question.clone(), |before| format!("{before} {question}")));
        }
        if !english::is_english(clause) || !points_back(&words) && !grammar::names_a_group(clause) {
            return Self::None;
        }
        let last_heard = || utterance.before.last().map(|other| other.content.clone()).filter(|it| it.ends_with('?'));
        let earlier = just_before.map(str::to_owned).or_else(last_said).or(question).or_else(last_heard);
        earlier.filter(|earlier| earlier.len() <= CONTEXT_BYTES).map_or(Self::None, Self::Earlier)
    }

    pub fn words(&self) -> &str {
        match self {
            Self::None => "",
            Self::Earlier(words) | Self::Question(words) => words,
        }
    }
}

/// A few words that say nothing alone, and are no refusal or filler.
fn is_fragment(clause: &str) -> bool {
    static EVADES: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?ix)\b(?: rather\ not | not\ (?:sure|telling|saying|now|important) | no\ (?:idea|comment|clue) | none\ of\ your | dunno | idk | skip | pass
              | never\ ?mind | private | matter | guess | whatever | depends | later | thanks? | thx | bye | lol | hmm+ )\b",
        )
    });
    let words = text::words(clause);
    let is_whole = words.iter().any(|word| grammar::is_own_subject(&word.folded))
        || grammar::has_verb(&words) && words.iter().any(|word| grammar::is_first_person(&word.folded));
    words.len() <= SHORT_ANSWER_WORDS
        && !is_whole
        && !grammar::is_question(clause)
        && !EVADES.is_match(clause.split(',').next().unwrap_or(clause))
        && english::is_english(clause)
}

/// Whether a pronoun comes before anything in the clause that it could stand for.
fn points_back(words: &[text::Word]) -> bool {
    for (at, word) in words.iter().enumerate() {
        let next = words.get(at + 1).map(|word| word.folded.as_str());
        match word.bare() {
            "he" | "she" | "him" | "her" | "his" | "they" | "they're" | "them" | "their" | "it" | "its" => return true,
            "there" if at > 1 && next.is_none_or(|next| !english::is_auxiliary(next)) => return true,
            "here" if at > 0 && matches!(&*words[at - 1].folded, "moved" | "live" | "lived" | "work") => return true,
            _ if grammar::is_stand_in(words, at) => return true,
            "the" if next == Some("stuff") => {}
            bare if grammar::is_determiner(bare) || english::is_relation(bare) => return false,
            bare if at > 0 && word.is_capitalised() && !grammar::is_own_subject(bare) => return false,
            _ => {}
        }
    }
    false
}

/// The last question of another speaker's turn, if it asks about the user.
fn question_to_user(message: &Message) -> Option<String> {
    let content = message.content.as_str();
    let mut last = text::sentences(content).into_iter().rev().take(2).map(|span| &content[span]);
    let question = last.find(|sentence| sentence.ends_with('?') && sentence.len() <= CONTEXT_BYTES)?;
    let words = text::words(question);
    let offers = words.windows(2).any(|pair| {
        matches!((&*pair[0].folded, &*pair[1].folded), ("would", "you") | ("me", "to") | ("can" | "shall", "i"))
    });
    // "Any pets?" leaves out its "do you have".
    let is_personal = words.first().is_some_and(|word| word.folded == "any")
        && !question.contains("question")
        && !question.contains("else")
        || words.iter().any(|word| {
            matches!(word.bare(), "you" | "your" | "he" | "she" | "his" | "her" | "its" | "they" | "their")
        });
    let is_asked = message.role == Role::Assistant || message.name.is_some();
    (is_asked && is_personal && !offers).then(|| question.to_owned())
}
