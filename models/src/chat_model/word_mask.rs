//! Says which tokens may come next, so that an answer is made of whole allowed words.

use std::collections::BTreeMap;

/// Where an answer starts, and where it goes on after a whole word.
const START: usize = 0;
const BETWEEN_WORDS: usize = 1;

/// A trie of tokens. One token may both go on with a word and start another, so the position is a set of nodes.
pub struct WordMask {
    nodes: Vec<Node>,
    end_token: u32,
}

#[derive(Default)]
struct Node {
    next: BTreeMap<u32, usize>,
    ends_word: bool,
}

#[derive(Clone)]
pub struct Position(Vec<usize>);

impl WordMask {
    /// `first` holds the tokens of each word that may open the answer, and `later` of each that may follow a word.
    pub fn new(first: &[Vec<u32>], later: &[Vec<u32>], end_token: u32) -> Self {
        let mut mask = Self { nodes: vec![Node::default(), Node::default()], end_token };
        for (root, words) in [(START, first), (BETWEEN_WORDS, later)] {
            words.iter().filter(|word| !word.is_empty()).for_each(|word| mask.insert(root, word));
        }
        mask
    }

    fn insert(&mut self, mut node: usize, word: &[u32]) {
        for &token in word {
            let fresh = self.nodes.len();
            node = *self.nodes[node].next.entry(token).or_insert(fresh);
            if node == fresh {
                self.nodes.push(Node::default());
            }
        }
        self.nodes[node].ends_word = true;
    }

    pub fn start(&self) -> Position {
        Position(vec![START])
    }

    /// Never empty: where no word can follow, the answer ends.
    pub fn allowed(&self, position: &Position) -> Vec<u32> {
        let mut tokens: Vec<u32> = position.0.iter().flat_map(|&node| self.nodes[node].next.keys()).copied().collect();
        if tokens.is_empty() || position.0.contains(&BETWEEN_WORDS) {
            tokens.push(self.end_token);
        }
        tokens.sort_unstable();
        tokens.dedup();
        tokens
    }

    /// `None` if the token is not allowed there.
    pub fn after(&self, position: &Position, token: u32) -> Option<Position> {
        let mut nodes: Vec<usize> =
            position.0.iter().filter_map(|&node| self.nodes[node].next.get(&token)).copied().collect();
        if nodes.iter().any(|&node| self.nodes[node].ends_word) {
            nodes.push(BETWEEN_WORDS);
        }
        (!nodes.is_empty()).then_some(Position(nodes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const END: u32 = 99;

    fn allowed_after(mask: &WordMask, tokens: &[u32]) -> Option<Vec<u32>> {
        let position = tokens.iter().try_fold(mask.start(), |position, &token| mask.after(&position, token))?;
        Some(mask.allowed(&position))
    }

    #[test]
    fn a_word_must_be_finished_before_the_next_or_the_end() {
        let mask = WordMask::new(&[vec![1]], &[vec![2, 3], vec![4]], END);
        assert_eq!(allowed_after(&mask, &[]), Some(vec![1]));
        assert_eq!(allowed_after(&mask, &[1]), Some(vec![2, 4, END]));
        assert_eq!(allowed_after(&mask, &[1, 2]), Some(vec![3]));
        assert_eq!(allowed_after(&mask, &[1, 2, 4]), None);
    }

    #[test]
    fn a_word_that_starts_another_keeps_both_open() {
        let mask = WordMask::new(&[vec![1], vec![1, 2, 3]], &[vec![2, 4]], END);
        assert_eq!(allowed_after(&mask, &[1, 2]), Some(vec![3, 4]));
    }
}
