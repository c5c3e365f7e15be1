//! A token among its neighbours, and whether the tagger need look at it. Any change here means training again.

use super::columns;
use super::hash::hash;
use super::lexicon::Role;
use super::tokens::{Kind, Token};

/// How many tokens back, and ahead, a credential's name is sought.
pub const BACK: usize = 28;
pub const AHEAD: usize = 12;
/// The fewest words of a wallet's recovery phrase.
pub const RECOVERY_WORDS: usize = 12;

pub const EDGE: Token = Token::sign(Kind::Break, "edge");
const STOPS: [u32; 2] = [hash("."), hash("?")];
const JOINTS: [u32; 5] =
    [hash("grammar the"), hash("grammar and"), hash("grammar for"), hash("grammar is"), hash("grammar was")];
const LIST_SIGNS: [u32; 4] = [hash(","), hash("."), hash(")"), hash("-")];

/// A token, `ahead[0]`, in its place.
pub struct Place<'a> {
    pub text: &'a str,
    /// What came before, the turn before included. Each secret found there is one masked token.
    pub behind: &'a [Token],
    pub ahead: &'a [Token],
    /// Whether a secret was masked in the turn before.
    pub follows_secret: bool,
}

impl Place<'_> {
    pub(super) fn back(&self, steps: usize) -> &Token {
        self.behind.len().checked_sub(steps).map_or(&EDGE, |at| &self.behind[at])
    }

    pub(super) fn next(&self, steps: usize) -> &Token {
        self.ahead.get(steps).unwrap_or(&EDGE)
    }

    pub(super) fn steps_back(&self, is_sought: impl Fn(&Token) -> bool) -> Option<usize> {
        self.behind.iter().rev().take(BACK).position(is_sought).map(|between| between + 1)
    }

    pub(super) fn steps_ahead(&self) -> Option<usize> {
        self.ahead.iter().skip(1).take(AHEAD).position(Token::is_name).map(|between| between + 1)
    }

    pub(super) fn written(&self, token: &Token) -> &str {
        let written = &self.text[token.start..token.end];
        &written[..written.floor_char_boundary(96)]
    }

    /// Most tokens are far from anything that could make them a secret. Passing them over is fast, and cannot harm them.
    pub fn is_candidate(&self) -> bool {
        let token = self.next(0);
        if !token.is_text() {
            return false;
        }
        if token.column.is_some_and(|column| column != columns::OTHER) {
            return true;
        }
        let behind = self.steps_back(|token| token.is_name() || token.kind == Kind::Masked);
        if token.is_odd() {
            let mut near = self.behind.iter().rev().take(8).chain(self.ahead.iter().skip(1).take(5));
            return behind.is_some()
                || self.steps_ahead().is_some()
                || near.any(|token| token.role == Some(Role::Topic))
                || token.kind != Kind::Number && self.follows_secret
                || token.kind == Kind::Symbolic && token.end - token.start >= 8;
        }
        let opens_line = self.back(1).kind == Kind::Break;
        let is_within = |between: &[Token]| !between.iter().any(ends_sentence);
        let is_set_off = opens_line || token.quote.is_some() || self.back(1).role.is_some() || !self.back(1).is_text();
        behind.is_some_and(|steps| steps <= 16 && (is_set_off || is_within(&self.behind[self.behind.len() - steps..])))
            || is_set_off && self.steps_ahead().is_some_and(|steps| steps <= 8 && is_within(&self.ahead[..steps]))
            || !self.back(1).is_text() && plain_run(self.ahead).0 >= RECOVERY_WORDS
    }
}

/// Counts words up to the first piece of grammar, through the commas and numbers of a list, and gives what ends them.
pub fn plain_run(tokens: &[Token]) -> (usize, u32) {
    // The wallets' own list has "about" and "you", so a full dozen may hold a few such words.
    let dozen = run_through(tokens, 3);
    if dozen.0 == RECOVERY_WORDS { dozen } else { run_through(tokens, 0) }
}

fn run_through(tokens: &[Token], mut grammar_allowed: usize) -> (usize, u32) {
    let mut words = 0;
    let mut after = EDGE.outline;
    for (at, token) in tokens.iter().enumerate().take(RECOVERY_WORDS * 5) {
        if !matches!(token.kind, Kind::Lower | Kind::Capitalised | Kind::Upper) {
            let is_numbering = at > 0 && tokens[at - 1].kind == Kind::Count;
            let is_sign = LIST_SIGNS.contains(&token.outline) && (is_numbering || !STOPS.contains(&token.outline));
            if words > 0 && (is_sign || matches!(token.kind, Kind::Count | Kind::Break)) {
                continue;
            }
            break;
        }
        if token.role == Some(Role::Grammar) {
            if grammar_allowed == 0 || token.end - token.start < 3 || JOINTS.contains(&token.outline) {
                break;
            }
            grammar_allowed -= 1;
        }
        words += 1;
        after = tokens.get(at + 1).unwrap_or(&EDGE).outline;
        if words == RECOVERY_WORDS {
            break;
        }
    }
    (words, after)
}

pub fn ends_sentence(token: &Token) -> bool {
    token.kind == Kind::Break || STOPS.contains(&token.outline)
}
