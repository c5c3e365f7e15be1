//! Puts pairs to the relation judge, and keeps its answers, since a plan may have to be made again.

use std::collections::{BTreeMap, HashMap};

use rosemary_core::{Error, Message, Result};
use rosemary_models::{Cancel, Models};
use rosemary_reading::{Comparison, Relation, relate, sequel};

pub struct Judge<'a> {
    models: &'a dyn Models,
    cancel: &'a Cancel,
    answers: HashMap<Pair, Relation>,
}

/// Later words, and an earlier memory's text.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pair {
    words: Words,
    fact: Option<String>,
    earlier: String,
}

/// As they were said, with the sentence after them.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Words {
    pub text: String,
    sequel: String,
}

impl Words {
    pub fn new(text: &str, within: Option<&Message>) -> Self {
        Self { text: text.into(), sequel: within.map_or("", |message| sequel(&message.content, text)).into() }
    }
}

impl Pair {
    pub fn new(words: &Words, fact: Option<&str>, earlier: &str) -> Self {
        Self { words: words.clone(), fact: fact.map(str::to_owned), earlier: earlier.to_owned() }
    }
}

impl<'a> Judge<'a> {
    pub fn new(models: &'a dyn Models, cancel: &'a Cancel) -> Self {
        Self { models, cancel, answers: HashMap::new() }
    }

    /// Each subject with the answer for its pair. Pairs with the same later words share one reading of them.
    pub fn ask<T>(&mut self, asked: impl IntoIterator<Item = (T, Pair)>) -> Result<Vec<(T, Relation)>> {
        let asked: Vec<(T, Pair)> = asked.into_iter().collect();
        let mut open = BTreeMap::<_, Vec<&str>>::new();
        for (_, pair) in asked.iter().filter(|(_, pair)| !self.answers.contains_key(pair)) {
            open.entry((&pair.words, pair.fact.as_deref())).or_default().push(&pair.earlier);
        }
        let comparisons: Vec<_> = (open.iter())
            .map(|(&(words, fact), earlier)| Comparison {
                words: &words.text,
                sequel: &words.sequel,
                fact,
                earlier: earlier.clone(),
            })
            .collect();
        // Even an empty question would load the large model.
        if !comparisons.is_empty() {
            for ((&(words, fact), earlier), relations) in
                open.iter().zip(relate(self.models, &comparisons, self.cancel)?)
            {
                let pairs = earlier.iter().map(|earlier| Pair::new(words, fact, earlier));
                self.answers.extend(pairs.zip(relations));
            }
        }
        let answer = |(subject, pair): (T, Pair)| Some((subject, *self.answers.get(&pair)?));
        asked.into_iter().map(answer).collect::<Option<_>>().ok_or_else(|| Error::internal("the judge gave no answer"))
    }
}
