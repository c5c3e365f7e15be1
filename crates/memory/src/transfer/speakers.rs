//! The people, documents and accounts that an import met, any of which the user may say is them.

use std::cmp::Reverse;
use std::collections::HashMap;

use rosemary_formats::Importing;

/// A channel can have any number.
const MOST_COUNTED: usize = 100_000;
const MOST_OFFERED: usize = 200;
const MOST_NAMED: usize = 8;

#[derive(Default)]
pub struct Speakers {
    /// With the number of their messages. An account has none.
    counts: HashMap<String, usize>,
}

impl Speakers {
    pub fn add(&mut self, name: &str, messages: usize) {
        if let Some(count) = self.counts.get_mut(name) {
            *count += messages;
        } else if self.counts.len() < MOST_COUNTED {
            self.counts.insert(name.to_owned(), messages);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }

    /// The user first, and then those who say most.
    pub fn offered(&self, importing: Importing) -> Vec<String> {
        let mut all: Vec<_> = self.counts.iter().collect();
        all.sort_by_cached_key(|&(name, count)| (!importing.goes_by(name), Reverse(*count), name));
        all.into_iter().take(MOST_OFFERED).map(|(name, _)| name.clone()).collect()
    }

    /// How to say who the user is, where that has not been said, or matches nobody.
    pub fn advice(&self, importing: Importing) -> Vec<String> {
        let is_met = |own: &String| {
            let alone = Importing { names: std::slice::from_ref(own), ..importing };
            self.counts.keys().any(|name| alone.goes_by(name))
        };
        let unmet = importing.names.iter().filter(|own| !is_met(own));
        let mut advice: Vec<String> = unmet.map(|own| format!("Nobody in these files is named \"{own}\".")).collect();
        let mut speakers = self.offered(importing);
        speakers.retain(|name| self.counts.get(name) > Some(&0));
        if !speakers.is_empty() && !importing.names.iter().any(is_met) {
            let more = if speakers.len() > MOST_NAMED { " and others" } else { "" };
            let named: Vec<String> = speakers.iter().take(MOST_NAMED).map(|name| format!("\"{name}\"")).collect();
            advice.push(format!(
                "Nothing is learned from the words of {}{more}, though you can search them. If one of these is you, \
                 import with `--me NAME`, or choose it in the window.",
                named.join(", ")
            ));
        }
        advice
    }
}
