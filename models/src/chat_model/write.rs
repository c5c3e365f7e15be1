//! Writes the lists of many scripts at once, each line held to what its script admits.
//!
//! Most of such a line copies its cue. So each pass also reads a guess of what comes next, taken from the cue,
//! and keeps as much of it as the model would have written anyway.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{ChatModel, PASS_TOKENS, highest};
use crate::llama::{Adapter, Cache, Step};
use crate::{Cancel, Primer, Result, Script, Written};

pub(super) const DASH: &str = "-";
const SCRIPTS_AT_ONCE: usize = 12;
/// A pass of this many rows costs little more than a pass of one, so guesses fill it up.
const CHEAP_ROWS: usize = 8;
const LONGEST_GUESS: usize = 5;
/// How many more tokens a line may have than its cue.
const SLACK_TOKENS: usize = 32;
/// A list may have one line for so many tokens of its cue, and two more.
const TOKENS_A_LINE: usize = 2;
/// Added to the logit of each token of the source.
const COPY_BONUS: f32 = 0.7;
/// Added to the logit of a further line's dash, since a line too many is easier to drop than one too few to find.
const LINE_BONUS: f32 = 1.5;
/// A model that may leave a list empty has been taught where lists end, and needs less.
const TAUGHT_LINE_BONUS: f32 = 0.7;
/// A line that none of so many likeliest tokens may go on with is given up.
const CHOICES: usize = 40;
/// So is a taught model's, if it would have to take a token so far below its choice. What follows such a token is garbled.
const MOST_FORCING: f32 = 7.0;

/// A script on its way through the model.
struct Draft<'a> {
    index: usize,
    script: &'a Script<'a>,
    favoured: BTreeSet<u32>,
    cache: Cache,
    /// The last is being written.
    lists: Vec<Written>,
    cue: Vec<u32>,
    /// `None` between two lines.
    line: Option<Vec<u32>>,
    unread: Vec<u32>,
    is_done: bool,
}

impl ChatModel {
    pub fn write(&self, primer: Primer, scripts: &[Script], cancel: &Cancel) -> Result<Vec<Vec<Written>>> {
        let (adapter, primer) = (self.adapter(primer)?, self.primed(primer, cancel)?);
        let mut results = vec![Vec::new(); scripts.len()];
        let mut waiting = scripts.iter().enumerate().filter(|(_, script)| !script.cues.is_empty());
        let mut open: Vec<Draft> = Vec::new();
        loop {
            while open.len() < SCRIPTS_AT_ONCE && open.iter().map(|it| it.unread.len()).sum::<usize>() < PASS_TOKENS {
                let Some((index, script)) = waiting.next() else { break };
                open.push(self.begin(index, script, adapter.clone())?);
            }
            if open.is_empty() {
                return Ok(results);
            }
            self.advance(&mut open, &primer, cancel)?;
            open.extract_if(.., |draft| draft.is_done).for_each(|draft| results[draft.index] = draft.lists);
        }
    }

    fn begin<'a>(&self, index: usize, script: &'a Script, adapter: Option<Arc<Adapter>>) -> Result<Draft<'a>> {
        // A word may move from the start of a sentence to its middle.
        let spaced = format!(" {0} {1}", script.source.replace('\n', " "), script.source.to_lowercase());
        let mut favoured = BTreeSet::from_iter([self.encode(&script.source)?, self.encode(&spaced)?].concat());
        favoured.retain(|&token| self.decode(&[token]).is_ok_and(|text| text.contains(char::is_alphanumeric)));
        let (lists, cue, line, unread) = Default::default();
        let cache = self.model.cache(script.cues.iter().map(String::len).sum()).adapted(adapter);
        let mut draft = Draft { index, script, favoured, cache, lists, cue, line, unread, is_done: false };
        self.next_cue(&mut draft, "")?;
        Ok(draft)
    }

    /// `closing` ends what was written. The first dash is given, unless the list may be empty.
    fn next_cue(&self, draft: &mut Draft, closing: &str) -> Result<()> {
        let Some(cue) = draft.script.cues.get(draft.lists.len()) else {
            draft.is_done = true;
            return Ok(());
        };
        let has_dash = draft.lists.len() >= draft.script.eagerness.len();
        draft.unread = self.encode(&[closing, cue, if has_dash { DASH } else { "" }].concat())?;
        draft.cue.clone_from(&draft.unread);
        draft.lists.push(Written::default());
        draft.line = has_dash.then(Vec::new);
        Ok(())
    }

    /// One pass of the model, which takes each draft at least one token further.
    fn advance(&self, open: &mut [Draft], primer: &Cache, cancel: &Cancel) -> Result<()> {
        let room = (CHEAP_ROWS / open.len()).saturating_sub(1).min(LONGEST_GUESS);
        let guesses: Vec<Vec<u32>> = open.iter().map(|draft| draft.guess(room).to_vec()).collect();
        let inputs: Vec<Vec<u32>> =
            open.iter().zip(&guesses).map(|(it, guess)| [&it.unread[..], guess].concat()).collect();
        let prefixes = &[primer];
        let mut steps: Vec<Step> = (open.iter_mut().zip(&inputs))
            .map(|(it, tokens)| Step { tokens, prefixes, cache: &mut it.cache })
            .collect();
        let states = self.model.forward(&mut steps, cancel)?;

        let (mut rows, mut end) = (Vec::new(), 0);
        for (input, guess) in inputs.iter().zip(&guesses) {
            end += input.len();
            rows.extend(end - guess.len() - 1..end);
        }
        let mut logits = self.model.logits(&states, rows)?.into_iter();
        for (draft, guess) in open.iter_mut().zip(&guesses) {
            let own: Vec<Vec<f32>> = logits.by_ref().take(guess.len() + 1).collect();
            for (right, logits) in own.into_iter().enumerate() {
                self.go_on(draft, logits)?;
                if draft.is_done || guess.get(right..=right) != Some(&draft.unread) {
                    draft.cache.truncate(draft.cache.tokens().len() - (guess.len() - right));
                    break;
                }
            }
        }
        Ok(())
    }

    /// Chooses what follows the tokens that have been read, and leaves it unread.
    fn go_on(&self, draft: &mut Draft, mut logits: Vec<f32>) -> Result<()> {
        let at = draft.lists.len() - 1;
        let Some(mut line) = draft.line.take() else { return self.between_lines(draft, logits) };
        draft.favoured.iter().for_each(|&token| logits[token as usize] += COPY_BONUS);
        let is_taught = at < draft.script.eagerness.len();
        let least = if is_taught { logits[highest(&logits)] - MOST_FORCING } else { f32::NEG_INFINITY };
        for _ in 0..CHOICES {
            let token = highest(&logits);
            if logits[token] < least {
                break;
            }
            logits[token] = f32::NEG_INFINITY;
            line.push(token as u32);
            let text = self.decode(&line)?;
            // A character may take several tokens.
            let is_admitted =
                (draft.script.admits)(at, text.trim_start().trim_end_matches(char::REPLACEMENT_CHARACTER));
            if !is_admitted || self.is_marker(token as u32) {
                line.pop();
                continue;
            }
            if let Some((whole, rest)) = text.split_once('\n') {
                let (list, whole) = (&mut draft.lists[at], whole.trim().to_owned());
                let is_repeat = list.lines.contains(&whole);
                list.lines.extend(Some(whole).filter(|whole| !whole.is_empty() && !is_repeat));
                if is_repeat || !rest.is_empty() || list.lines.len() >= draft.script.most_lines {
                    return self.next_cue(draft, &self.decode(&[token as u32])?.replace("\n\n", "\n"));
                }
            } else if line.len() > draft.cue.len() + SLACK_TOKENS {
                break;
            } else {
                draft.line = Some(line);
            }
            draft.unread = vec![token as u32];
            return Ok(());
        }
        draft.lists[at].ran_on = true;
        self.next_cue(draft, "\n")
    }

    /// Opens a line, or ends the list.
    fn between_lines(&self, draft: &mut Draft, mut logits: Vec<f32>) -> Result<()> {
        let (at, dash) = (draft.lists.len() - 1, self.encode(DASH)?[0]);
        let for_dash = std::mem::replace(&mut logits[dash as usize], f32::NEG_INFINITY);
        let (lead, list) = (for_dash - logits[highest(&logits)], &mut draft.lists[at]);
        let bonus = match draft.script.eagerness.get(at) {
            Some(&eagerness) if list.lines.is_empty() => {
                list.chance = (1.0 + (-lead).exp()).recip();
                eagerness
            }
            Some(_) => TAUGHT_LINE_BONUS,
            None => LINE_BONUS,
        };
        let goes_on = lead + bonus > 0.0;
        list.ran_on = goes_on && list.lines.len() >= 2 + draft.cue.len() / TOKENS_A_LINE;
        if !goes_on || list.ran_on {
            return self.next_cue(draft, "");
        }
        (draft.line, draft.unread) = (Some(Vec::new()), vec![dash]);
        Ok(())
    }

    fn decode(&self, tokens: &[u32]) -> Result<String> {
        Ok(self.tokenizer.decode(tokens, false)?)
    }

    fn is_marker(&self, token: u32) -> bool {
        self.tokenizer.get_added_vocabulary().get_added_tokens_decoder().contains_key(&token)
    }
}

impl Draft<'_> {
    /// What follows, in the cue, the last two tokens written or else the last one.
    fn guess(&self, room: usize) -> &[u32] {
        let line = self.line.as_deref().unwrap_or_default();
        let follows = |length: usize| {
            let tail = line.get(line.len().checked_sub(length)?..)?;
            Some(&self.cue[self.cue.windows(length).rposition(|window| window == tail)? + length..])
        };
        let rest = follows(2).or_else(|| follows(1)).unwrap_or_default();
        &rest[..rest.len().min(room)]
    }
}
