//! Tells everyday words from rare ones, by their counts in the training texts. It needs no model.

use std::collections::HashSet;
use std::sync::LazyLock;

use rosemary_core::text;

/// `scripts/count-words.sh` writes the file.
static COMMON: LazyLock<HashSet<String>> =
    LazyLock::new(|| include_str!("../heads/common-words.txt").lines().map(text::fold_accents).collect());

/// Takes a word as [`text::fold_accents`] gives it. A name is not common.
pub fn is_common_word(folded: &str) -> bool {
    COMMON.contains(folded)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everyday_words_of_several_languages_are_common_and_names_are_not() {
        assert!(["dinner", "nicht", "avec", "pero", "всегда"].into_iter().all(is_common_word));
        assert!(!["kassel", "friederike", "sackbut"].into_iter().any(is_common_word));
    }
}
