//! Compares relations, whichever way they were spelt.

use crate::text::{self, english};

/// A relation in one spelling: "mum" is "mother", and "Ana's Mom" is "ana mother".
#[derive(Clone, Debug, PartialEq)]
pub struct Role(String);

impl Role {
    pub fn of(relation: &str) -> Self {
        let spelt = |word: &text::Word| {
            let singular = english::relation(word.bare());
            if is_plural(word.bare()) && !is_plural(singular) { format!("{singular}s") } else { singular.to_owned() }
        };
        Self(text::words(relation).iter().map(spelt).collect::<Vec<_>>().join(" "))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// "My friend" is someone else each time, so the word alone never says who.
    pub fn is_one_of_many(&self) -> bool {
        const STEMS: &str = "friend colleague neighbour cousin client customer classmate teammate mate student patient \
            aunt uncle niece nephew freund kolleg nachbar ami colega collega collègue vecin voisin vizinh vicin друг \
            подруг коллег сосед 朋 友 同";
        let is_listed = |word: &str| STEMS.split(' ').any(|stem| word.starts_with(stem));
        self.0 != "best friend" && self.0.split(' ').any(is_listed)
    }

    /// The name of one twin is not that of "the twins".
    pub(super) fn is_group(&self) -> bool {
        is_plural(self.last_word())
    }

    /// A boyfriend may become a husband, and stay the same person.
    pub(super) fn may_be(&self, other: &Self) -> bool {
        const PARTNERS: [[&str; 6]; 2] = [
            ["partner", "spouse", "boyfriend", "fiance", "husband", "ex"],
            ["partner", "spouse", "girlfriend", "fiancee", "wife", "ex"],
        ];
        // One memory may say whose dog or how old a friend it is, and another not.
        let narrows = |long: &Self, short: &Self| long.0.ends_with(&format!(" {}", short.0));
        let last_words = [self, other].map(|role| text::fold_accents(role.last_word()));
        self == other
            || narrows(self, other)
            || narrows(other, self)
            || PARTNERS.iter().any(|partners| last_words.iter().all(|word| partners.contains(&word.as_str())))
    }

    fn last_word(&self) -> &str {
        self.0.rsplit(' ').next().unwrap_or_default()
    }
}

fn is_plural(word: &str) -> bool {
    word.ends_with('s') && !word.ends_with("ss")
}
