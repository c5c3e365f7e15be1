//! A text's words with their parts in the sentence, as far as their form shows those, and the changes made to them.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::verbs::{ends_in_s, plain};
use crate::text::{Span, english, pattern};

const JOINTS: &str = "and but or then yet so , ;";
const ADVERBS: &str = "also still now never always often sometimes just no longer already only even once almost \
    very much rather seldom therefore then first perhaps nowadays";
/// After these a clause with a subject of its own may start.
const OPENERS: &str = "that which who whom whose where when whenever because if while although though unless whether \
    why how what";
const PREPOSITIONS: &str = "of in on at to from by with without for about into near like than";
const SUBJECTS: &str = "he she it they i we user";
const DETERMINERS: &str = "a an the their user's your";
/// Verbs whose object is often a list of things.
const LIKING: &str = "like love enjoy prefer hate dislike adore";
/// Verbs whose form in "-s" is as often a plural.
const ALSO_NOUNS: &str = "walk play drink run ride drive swim hike cook paint plan hope call visit travel watch \
    study need help climb cycle move stay start stop turn code bake lead leave use volunteer like love find";

#[derive(Clone)]
pub struct Sentence<'a> {
    text: &'a str,
    /// Words, signs and whole quotations, each with its lower case.
    tokens: Vec<(Span, String)>,
    changes: Vec<(Span, String)>,
}

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

fn is_adverb(word: &str) -> bool {
    let is_verb_or_noun = is_among("apply reply supply rely fly rally family", word);
    is_among(ADVERBS, word) || word.len() > 4 && word.ends_with("ly") && !is_verb_or_noun
}

impl<'a> Sentence<'a> {
    pub fn new(text: &'a str) -> Self {
        static TOKEN: LazyLock<Regex> =
            LazyLock::new(|| pattern(r#""[^"]*"|“[^”]*”|`[^`]*`|\w+(?:['’./@:-]\w+)*|\n|\S"#));
        let token = |found: regex::Match| (found.range(), found.as_str().to_lowercase().replace('’', "'"));
        Self { text, tokens: TOKEN.find_iter(text).map(token).collect(), changes: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    /// Empty past the end.
    pub fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |(span, _)| &self.text[span.clone()])
    }

    pub fn lower(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |(_, lower)| lower)
    }

    pub fn lower_before(&self, at: usize) -> &str {
        at.checked_sub(1).map_or("", |before| self.lower(before))
    }

    pub fn without(&self, at: usize) -> String {
        let span = &self.tokens[at].0;
        [&self.text[..span.start], &self.text[span.end..]].concat()
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.text(at).starts_with(char::is_alphanumeric)
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.text(at).starts_with(char::is_uppercase) && !matches!(self.lower(at), "user" | "user's" | "i")
    }

    /// As in "Ida gave User Dune", where the name does not continue "User".
    pub fn is_name_after_verb(&self, first: usize) -> bool {
        english::is_finite_verb(self.lower_before(first)) && !english::is_auxiliary(self.lower_before(first))
    }

    /// With a capital in mid-sentence it is part of a title.
    pub fn is_pronoun(&self, at: usize) -> bool {
        self.opens_at(at) || !self.is_name(at)
    }

    pub fn opens_at(&self, at: usize) -> bool {
        let is_item = matches!(self.lower_before(at), "-" | "*" | "•") && self.opens_at(at - 1);
        is_item || matches!(self.lower_before(at), "" | "." | "!" | "?" | "\n")
    }

    /// Where the sentence that this is in ends.
    pub fn end_from(&self, at: usize) -> usize {
        (at..self.len()).find(|&next| matches!(self.lower(next), "." | "!" | "?" | "\n")).unwrap_or(self.len())
    }

    pub fn is_subject(&self, words: Range<usize>) -> bool {
        let previous = self.lower_before(words.start);
        let starts_clause =
            !previous.starts_with(char::is_alphabetic) || is_among(OPENERS, previous) || is_among(JOINTS, previous);
        let has_verb = self.verb_after(words.end - 1).is_some_and(|at| english::is_finite_verb(self.lower(at)));
        starts_clause || has_verb && !is_among(PREPOSITIONS, previous)
    }

    /// The first word after a subject, but for adverbs.
    pub fn verb_after(&self, subject: usize) -> Option<usize> {
        let at = (subject + 1..self.len()).find(|&at| !is_adverb(self.lower(at)))?;
        (self.text(at).starts_with(char::is_lowercase) && !is_among(JOINTS, self.lower(at))).then_some(at)
    }

    pub fn is_joined(&self, at: usize) -> bool {
        self.joint_before(at).is_some()
    }

    pub fn has_object(&self, at: usize) -> bool {
        let is_adverbial = is_among("lot bit little most best least same next following", self.lower(at + 2));
        self.is_word(at) && !is_adverb(self.lower(at)) && is_among(DETERMINERS, self.lower(at + 1)) && !is_adverbial
    }

    /// The main verb and those that are joined to it, up to the next subject.
    pub fn verbs_from(&self, main: usize) -> Vec<usize> {
        let mut verbs = vec![main];
        for at in main + 1..self.end_from(main) {
            let word = self.lower(at);
            let is_finite = is_among("is isn't was wasn't has hasn't does doesn't", word);
            match self.joint_before(at) {
                _ if is_among(SUBJECTS, word) && english::is_finite_verb(self.lower(at + 1)) => break,
                _ if is_among("who which whose", word) => break,
                Some(joint) if is_finite || self.is_joined_verb(at, joint, verbs[verbs.len() - 1]) => verbs.push(at),
                None if is_finite || ends_in_s(word) && self.is_sure_verb(at) => break,
                _ => {}
            }
        }
        verbs
    }

    /// Whether no other "they" has come between the main verb and this pronoun.
    pub fn is_subjects_pronoun(&self, main: usize, at: usize) -> bool {
        let verbs = self.verbs_from(main);
        let between = || (main + 1..at).filter(|word| !verbs.contains(word));
        let is_plural = |word: usize| ends_in_s(self.lower(word)) && !self.is_name(word);
        let is_group = |word: usize| {
            let lower = self.lower(word);
            is_among("people children men women someone somebody anyone everyone who", lower)
                || is_plural(word) && english::is_relation(lower)
                || lower == "and" && self.is_name(word - 1) && self.is_name(word + 1)
        };
        let is_measure = |word: usize| {
            let before = self.lower_before(word);
            english::is_number(before) || before.starts_with(char::is_numeric) || english::tells_when(self.lower(word))
        };
        if between().any(is_group) {
            return false;
        }
        let has_name = between().any(|word| self.is_name(word));
        let has_things = between().any(|word| is_plural(word) && !is_measure(word));
        let follows_joint = is_among(JOINTS, self.lower_before(at));
        if self.lower(at).starts_with("they") {
            return !has_name && !has_things && !follows_joint;
        }
        let is_of_relation = (1..=2).any(|ahead| english::is_relation(self.lower(at + ahead)));
        is_of_relation || !(has_things || has_name && follows_joint)
    }

    pub fn with_apostrophe_of(&self, at: usize, word: &str) -> String {
        if self.text(at).contains('’') { word.replace('\'', "’") } else { word.to_owned() }
    }

    /// Only the analysis changes, and not the text.
    pub fn reread(&mut self, at: usize, lower: String) {
        self.tokens[at].1 = lower;
    }

    pub fn put(&mut self, words: Range<usize>, text: String) {
        self.changes.push((self.tokens[words.start].0.start..self.tokens[words.end - 1].0.end, text));
    }

    pub fn rewritten(mut self) -> String {
        self.changes.sort_by_key(|(span, _)| span.start);
        let (mut text, mut copied) = (String::new(), 0);
        for (span, new) in &self.changes {
            if span.start >= copied {
                text.extend([&self.text[copied..span.start], new]);
                copied = span.end;
            }
        }
        text + &self.text[copied..]
    }

    fn joint_before(&self, at: usize) -> Option<usize> {
        let is_joint = |word: usize| is_among(JOINTS, self.lower(word));
        let nearest = (0..at).rev().find(|&word| is_joint(word) || !is_adverb(self.lower(word)))?;
        // The first of ", and".
        is_joint(nearest).then(|| (0..=nearest).rev().take_while(|&word| is_joint(word)).last()).flatten()
    }

    fn is_sure_verb(&self, at: usize) -> bool {
        english::is_finite_verb(self.lower(at)) && !is_among(ALSO_NOUNS, &plain(self.lower(at)))
    }

    /// "Lives in Ghent and plays chess", but not "likes films and plays".
    fn is_joined_verb(&self, at: usize, joint: usize, last_verb: usize) -> bool {
        let (word, next) = (self.lower(at), self.lower(at + 1));
        if !ends_in_s(word) || self.is_name(at) {
            return false;
        }
        if joint == last_verb + 1 || self.has_object(at) || self.is_sure_verb(at) {
            return true;
        }
        let is_liked = is_among(LIKING, &plain(self.lower(last_verb)));
        let may_be_listed = is_liked || ends_in_s(self.lower_before(joint)) && !self.is_name(joint - 1);
        let has_bare_object = self.is_word(at + 1) && !english::is_function_word(next) && !is_adverb(next);
        if english::is_finite_verb(word) {
            !may_be_listed || has_bare_object || next == "to"
        } else {
            !may_be_listed && has_bare_object
        }
    }
}
