//! A logistic model that reads from left to right, and decides where a secret starts and how far it goes.

use super::columns::mark_columns;
use super::features::Features;
use super::hash::BUCKETS;
use super::place::{BACK, Place};
use super::tokens::{Kind, Token, tokens};
use crate::text::{SECRET, Span};

pub struct Tagger {
    /// In steps of [`Self::UNIT`].
    weights: Vec<i8>,
}

/// In bytes. A small number may start a safe's combination, but alone it guards nothing.
const SHORTEST_SECRET: usize = 3;
/// Enough for a numbered list of 24 words.
const LONGEST_SECRET: usize = 100;
/// The most punctuation between two parts of one secret.
const LONGEST_GAP: usize = 4;
/// How much of the end of the turn before is read.
const TURN_BYTES: usize = 300;

impl Tagger {
    const UNIT: f32 = 1.0 / 32.0;

    /// One weight for each of the [`BUCKETS`].
    pub fn new(weights: &[f32]) -> Self {
        Self { weights: weights.iter().map(|weight| (weight / Self::UNIT).round() as i8).collect() }
    }

    /// Four bytes for each weight that is not zero: three for its bucket, and the weight.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut weights = vec![0; BUCKETS];
        for &[low, middle, high, weight] in bytes.as_chunks::<4>().0 {
            weights[u32::from_le_bytes([low, middle, high, 0]) as usize % BUCKETS] = weight.cast_signed();
        }
        Self { weights }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let used = (0u32..).zip(&self.weights).filter(|(_, weight)| **weight != 0);
        used.flat_map(|(bucket, weight)| (bucket | (u32::from(weight.cast_unsigned()) << 24)).to_le_bytes()).collect()
    }

    /// The sum is of whole numbers, so every machine masks alike.
    pub(super) fn find(&self, before: &str, text: &str) -> Vec<Span> {
        let mut secrets = walk(before, text, |features, _, _| {
            features.iter().map(|&bucket| i32::from(self.weights[bucket as usize])).sum::<i32>() > 0
        });
        secrets.retain(|secret| secret.len() >= SHORTEST_SECRET);
        secrets
    }
}

/// Finds secrets by asking `decide` about tokens. It is given the features, the token, and the start of the secret that
/// the token would continue, if any. Training answers from its labels, and so meets the very questions that use does.
pub fn walk(before: &str, text: &str, mut decide: impl FnMut(&[u32], Span, Option<usize>) -> bool) -> Vec<Span> {
    let mut ahead = tokens(text);
    mark_columns(&mut ahead);
    let mut behind = tokens(end_of(before));
    if !behind.is_empty() {
        behind.push(Token::sign(Kind::Break, "turn"));
    }
    let follows_secret = before.contains(SECRET);
    let mut features = Features::default();
    let mut secrets = Vec::new();
    let mut at = 0;
    while let Some(&first) = ahead.get(at) {
        let place = Place { text, behind: &behind, ahead: &ahead[at..], follows_secret };
        let starts = place.is_candidate() && {
            place.describe_start(&mut features);
            decide(&features.0, first.start..first.end, None)
        };
        if !starts {
            behind.push(first);
            at += 1;
            continue;
        }
        let mut last = 0;
        while let Some(next) = next_part(place.ahead, last) {
            place.describe_sequel(last, next, &mut features);
            if !decide(&features.0, place.ahead[next].start..place.ahead[next].end, Some(first.start)) {
                break;
            }
            last = next;
        }
        secrets.push(first.start..place.ahead[last].end);
        behind.push(Token { gap: first.gap, quote: first.quote, ..Token::sign(Kind::Masked, SECRET) });
        at += last + 1;
    }
    secrets
}

fn next_part(tokens: &[Token], last: usize) -> Option<usize> {
    let mut within_reach = tokens.iter().enumerate().take(LONGEST_SECRET).skip(last + 1).take(LONGEST_GAP + 1);
    let (next, token) = within_reach.find(|(_, token)| token.is_text() || token.kind == Kind::Masked)?;
    token.is_text().then_some(next)
}

/// Whether a turn holds a secret, or ends near the name of one.
pub fn bears_on_next_turn(turn: &str) -> bool {
    turn.contains(SECRET) || tokens(end_of(turn)).iter().rev().take(BACK).any(Token::is_name)
}

fn end_of(turn: &str) -> &str {
    turn[turn.ceil_char_boundary(turn.len().saturating_sub(TURN_BYTES))..].trim_end()
}
