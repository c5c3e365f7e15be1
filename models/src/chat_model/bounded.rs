//! Writes many short answers at once, each from its own allowed words.
//!
//! Most of such an answer copies its request. So each pass also reads a guess of what comes next, taken
//! from the request, and keeps as much of it as the model would have written anyway.

use std::sync::Arc;

use super::word_mask::{Position, WordMask};
use super::{ChatModel, PASS_TOKENS, highest};
use crate::llama::{Cache, States, Step};
use crate::lock::lock;
use crate::{Bounded, Cancel, Result, Speaker, Turn};

const ANSWERS_AT_ONCE: usize = 12;
/// A pass of this many rows costs little more than a pass of one, so guesses fill it up.
const CHEAP_ROWS: usize = 12;
const LONGEST_GUESS: usize = 7;
/// How many more tokens an answer may have than its request.
const SLACK_TOKENS: usize = 16;

struct Answer {
    index: usize,
    request: Vec<u32>,
    mask: WordMask,
    position: Position,
    cache: Cache,
    written: Vec<u32>,
    /// Tokens that the model has yet to read: the request at first, then the last one written.
    unread: Vec<u32>,
    ended: bool,
}

impl ChatModel {
    pub fn complete(&self, examples: &[Turn], requests: &[Bounded], cancel: &Cancel) -> Result<Vec<Option<String>>> {
        let prefix = self.examples_cache(examples, cancel)?;
        let mut results = vec![None; requests.len()];
        let mut waiting = requests.iter().enumerate();
        let mut open: Vec<Answer> = Vec::new();
        loop {
            while open.len() < ANSWERS_AT_ONCE && open.iter().map(|a| a.unread.len()).sum::<usize>() < PASS_TOKENS {
                let Some((index, request)) = waiting.next() else { break };
                open.push(self.begin(index, request)?);
            }
            if open.is_empty() {
                return Ok(results);
            }
            self.advance(&mut open, &prefix, cancel)?;
            for answer in open.extract_if(.., |a| a.ended || a.written.len() > a.request.len() + SLACK_TOKENS) {
                if answer.ended {
                    results[answer.index] = Some(self.tokenizer.decode(&answer.written, true)?);
                }
            }
        }
    }

    fn examples_cache(&self, examples: &[Turn], cancel: &Cancel) -> Result<Arc<Cache>> {
        let tokens = examples.iter().map(|turn| self.turn(turn)).collect::<Result<Vec<_>>>()?.concat();
        let mut kept = lock(&self.examples);
        if let Some(cache) = kept.as_ref().filter(|cache| cache.tokens() == tokens) {
            return Ok(cache.clone());
        }
        let mut cache = self.model.cache(tokens.len());
        self.read(&tokens, &mut cache, cancel)?;
        Ok(kept.insert(Arc::new(cache)).clone())
    }

    fn begin(&self, index: usize, request: &Bounded) -> Result<Answer> {
        let first = request.words.iter().map(|word| self.encode(word)).collect::<Result<Vec<_>>>()?;
        let later = (request.words.iter().map(|word| self.encode(&format!(" {word}"))))
            .chain(request.suffixes.iter().map(|suffix| self.encode(suffix)))
            .collect::<Result<Vec<_>>>()?;
        let mask = WordMask::new(&first, &later, self.model.end_token());
        let turn = self.turn(&Turn::new(Speaker::User, &request.text))?;
        let unread = [turn, self.opening(Speaker::Assistant)?].concat();
        Ok(Answer {
            index,
            request: self.encode(&request.text)?,
            position: mask.start(),
            mask,
            cache: self.model.cache(2 * unread.len() + SLACK_TOKENS + LONGEST_GUESS),
            written: Vec::new(),
            unread,
            ended: false,
        })
    }

    /// One pass of the model, which adds at least one token to each answer.
    fn advance(&self, open: &mut [Answer], prefix: &Cache, cancel: &Cancel) -> Result<()> {
        let room = (CHEAP_ROWS / open.len()).saturating_sub(1).min(LONGEST_GUESS);
        let inputs: Vec<Vec<u32>> = open.iter().map(|answer| [&answer.unread, answer.guess(room)].concat()).collect();
        let mut steps: Vec<Step> = (open.iter_mut().zip(&inputs))
            .map(|(answer, tokens)| Step { tokens, prefix: Some(prefix), cache: &mut answer.cache })
            .collect();
        let states = self.model.forward(&mut steps, cancel)?;

        let mut first_row = 0;
        for (answer, input) in open.iter_mut().zip(&inputs) {
            let certain = answer.unread.len();
            self.accept(answer, &states, first_row + certain - 1, &input[certain..])?;
            first_row += input.len();
        }
        Ok(())
    }

    /// Writes the token that `row` chooses, and those of the next rows for as long as the guess was right.
    fn accept(&self, answer: &mut Answer, states: &States, row: usize, guess: &[u32]) -> Result<()> {
        for right in 0..=guess.len() {
            let allowed = answer.mask.allowed(&answer.position);
            let token = allowed[highest(&self.model.logits_among(states, row + right, &allowed)?)];
            let Some(position) = answer.mask.after(&answer.position, token) else {
                answer.ended = true;
                break;
            };
            answer.position = position;
            answer.written.push(token);
            if guess.get(right) != Some(&token) {
                answer.cache.truncate(answer.cache.tokens().len() - (guess.len() - right));
                answer.unread = vec![token];
                break;
            }
        }
        Ok(())
    }
}

impl Answer {
    /// What follows, in the request, the last two tokens written or else the last one.
    fn guess(&self, room: usize) -> &[u32] {
        let follows = |length: usize| {
            let tail = self.written.get(self.written.len().checked_sub(length)?..)?;
            Some(&self.request[self.request.windows(length).rposition(|window| window == tail)? + length..])
        };
        let rest = follows(2).or_else(|| follows(1)).unwrap_or_default();
        &rest[..rest.len().min(room)]
    }
}
