//! What a memory claims, as far as rules can read it: about whom, in which words, and whether it ends something.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::ending::Ending;
use crate::category::Attribute;
use crate::text::{self, Word, english};
use crate::{Category, Memory, extract};

pub type Terms = BTreeSet<String>;

pub struct Claim {
    /// Folded, and without its dates.
    pub text: String,
    pub subject: Subject,
    pub attribute: Option<Attribute>,
    /// The stems that carry its meaning, in order.
    pub terms: Vec<String>,
    pub names: Terms,
    pub numbers: Terms,
    pub is_english: bool,
    pub is_dated: bool,
    pub is_negative: bool,
    /// Its main verb is in the past tense.
    pub is_past: bool,
    pub is_plan: bool,
    pub is_of_pet: bool,
    pub ending: Option<Ending>,
}

/// Who a claim is about. With no relation and no name, it is the speaker.
#[derive(Debug, Default, PartialEq)]
pub struct Subject {
    pub speaker: String,
    pub relation: Option<String>,
    pub name: Option<String>,
}

impl Claim {
    pub fn read(memory: &Memory) -> Self {
        static PLAN: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(
                r"\b(?:will|would|might|may|going to|about to|plans?|planning|hop(?:es|ing)|wants?|considering|thinking|(?:is|are) (?:moving|starting|leaving|joining|getting|buying))\b",
            )
        });
        static PADDING: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(r"(?i),? (?:by (?:trade|profession)|for a living|at the moment|currently|at present)\b")
        });
        let undated = extract::without_dates(&memory.text);
        let (is_dated, undated) = (undated != memory.text, PADDING.replace_all(&undated, ""));
        let undated = undated.replace(" these days", " now").replace(" nowadays", " now");
        let is_of_pet = memory.categories.contains(&Category::Pets);
        let (words, text) = (text::words(&undated), text::fold(&undated));
        static ASIDE: LazyLock<Regex> = LazyLock::new(|| text::pattern(r", (?:not|no|so|but) | because "));
        let main = ASIDE.split(&text).next().unwrap_or(&text);
        let speaker = text::fold(&memory.attributed_to);
        let verb = words.iter().position(|word| english::is_finite_verb(&word.folded) && !word.is_capitalised());
        let subject = Subject::read(&words[..verb.unwrap_or(words.len().min(3))], &speaker);
        let is_own = |term: &String| *term != text::stem(&speaker) && subject.name.as_ref() != Some(term);
        let is_number = |word: &&Word| word.has_digit() || english::is_number(&word.folded);
        let said = memory.standing.said_at.map(|said| said.day());
        Self {
            attribute: memory.standing.attribute,
            terms: text::terms(&undated).into_iter().filter(|term| *term != text::stem(&speaker)).collect(),
            names: extract::entities(&undated).iter().flat_map(|name| text::terms(name)).filter(is_own).collect(),
            numbers: words.iter().filter(is_number).map(number).collect(),
            is_english: english::is_english(&undated),
            is_dated,
            is_negative: text::words(main).iter().any(|word| english::is_negation(&word.folded)),
            is_past: verb.is_some_and(|at| {
                english::is_past_tense(&words[at].folded) || matches!(&*words[at].folded, "was" | "were" | "had")
            }),
            is_plan: PLAN.is_match(&text)
                || memory
                    .valid_from
                    .zip(said)
                    .is_some_and(|(from, said)| from.first() > said.tomorrow().unwrap_or(said)),
            is_of_pet,
            ending: Ending::read(&text, is_of_pet),
            subject,
            text,
        }
    }

    pub fn has(&self, word: &str) -> bool {
        self.terms.contains(&text::stem(word))
    }

    /// Its terms without its names and numbers.
    pub fn frame(&self) -> Terms {
        let is_specific = |term: &&String| {
            self.names.contains(*term)
                || term.contains(char::is_numeric)
                || english::NUMBERS.split(' ').any(|n| text::stem(n) == **term)
        };
        self.terms
            .iter()
            .filter(|term| !is_specific(term) && !matches!(term.as_str(), "new" | "current"))
            .cloned()
            .collect()
    }

    pub fn specifics(&self) -> Terms {
        &self.names | &self.numbers
    }

    pub fn distinctive(&self) -> Terms {
        self.terms.iter().filter(|term| !english::is_commonplace(term)).cloned().collect()
    }
}

/// "Two" and "2" are one number.
fn number(word: &Word) -> String {
    english::NUMBERS
        .split(' ')
        .take(12)
        .position(|name| name == word.folded)
        .map_or(word.folded.clone(), |at| (at + 1).to_string())
}

impl Subject {
    /// From the words before the main verb.
    fn read(words: &[Word], speaker: &str) -> Self {
        let is_speaker = |word: &Word| word.bare() == speaker || matches!(word.bare(), "user" | "i");
        if words.first().is_some_and(|word| is_speaker(word) && word.bare() == word.folded) {
            return Self { speaker: speaker.to_owned(), ..Self::default() };
        }
        let relations: Vec<&str> =
            words.iter().map(Word::bare).filter(|word| english::is_relation(word)).map(english::relation).collect();
        let is_name =
            |word: &&Word| word.is_capitalised() && !is_speaker(word) && !english::is_commonplace(word.bare());
        let could_name = if relations.is_empty() { &words[..words.len().min(1)] } else { words };
        Self {
            speaker: speaker.to_owned(),
            relation: Some(relations.join(" ")).filter(|relation| !relation.is_empty()),
            name: could_name.iter().find(is_name).map(|word| text::stem(word.bare())),
        }
    }

    pub fn is_speaker(&self) -> bool {
        self.relation.is_none() && self.name.is_none()
    }

    pub fn may_be(&self, other: &Self) -> bool {
        self.speaker == other.speaker
            && match (&self.name, &other.name) {
                (Some(ours), Some(theirs)) => {
                    // A sister and a colleague may share a name.
                    ours == theirs
                        && (self.relation == other.relation || self.relation.is_none() || other.relation.is_none())
                }
                _ => self.relation == other.relation && (self.relation.is_some() || self.name == other.name),
            }
    }

    /// A person has many friends, so "my friend" twice may be two people.
    pub fn is_surely(&self, other: &Self) -> bool {
        let is_one_of_many =
            matches!(self.relation.as_deref(), Some("friend" | "colleague" | "cousin" | "client" | "neighbour"));
        self.may_be(other) && (!is_one_of_many || self.name.is_some() && self.name == other.name)
    }
}
