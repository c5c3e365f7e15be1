//! Gives synonyms and translations one class, so that what the tagger learns of "password" holds for "Passwort".

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::hash::hash;
use crate::text::{fold, fold_accents, pattern};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// May name a credential: "password", "pin", "key".
    Name,
    /// May stand for a credential's name: "unlocks", "wifi", "card".
    Topic,
    /// Often stands near a look-alike: "order", "street", "minutes".
    Other,
    /// Holds a sentence together: "is", "my", "for".
    Grammar,
}

#[derive(Clone, Copy)]
pub struct Class {
    pub id: u32,
    pub role: Role,
}

struct Lexicon {
    words: HashMap<String, Class>,
    /// Finds the words that count inside a longer one too, as in a compound or before an ending.
    stems: Regex,
}

static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut words = HashMap::new();
    let mut stems = Vec::new();
    let lines = include_str!("../../../masking/lexicon.txt").lines().filter(|line| !line.starts_with('#'));
    for (head, members) in lines.filter_map(|line| line.split_once(": ")) {
        let role = match head.split(' ').next() {
            Some("name") => Role::Name,
            Some("topic") => Role::Topic,
            Some("other") => Role::Other,
            _ => Role::Grammar,
        };
        let class = Class { id: hash(head), role };
        for member in members.split_whitespace() {
            let word = member.trim_end_matches('*');
            words.entry(fold(word)).or_insert(class);
            // Many type without accents, but a short word without them is mostly another word.
            if word.chars().count() > 3 {
                words.entry(fold_accents(word)).or_insert(class);
            }
            if word != member {
                stems.extend([fold(word), fold_accents(word)].map(|stem| regex::escape(&stem)));
            }
        }
    }
    Lexicon { words, stems: pattern(&stems.join("|")) }
});

pub fn exactly(folded: &str) -> Option<Class> {
    LEXICON.words.get(folded).copied()
}

pub fn class_of(folded: &str) -> Option<Class> {
    exactly(folded).or_else(|| exactly(LEXICON.stems.find(folded)?.as_str()))
}
