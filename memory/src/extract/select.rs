//! Chooses the clauses that hold a lasting fact, and gathers the words that each may lean on.

use rosemary_models::{Cancel, Models};

use super::heads::{Label, labels};
use super::segment::{Clause, clauses};
use super::statement::Correction;
use super::{Utterance, grammar, voice};
use crate::text::{self, Span, english};
use crate::{Message, Result, Role};

pub const KEEP_CHANCE: f32 = 0.5;
/// A sentence as likely as this holds a fact, even if none of its clauses passes alone.
const SURE_CHANCE: f32 = 0.85;
const SHORT_ANSWER_WORDS: usize = 8;
const CONTEXT_BYTES: usize = 400;

pub struct Candidate {
    pub utterance: usize,
    pub quote: String,
    /// The quote, with any subject that it shares.
    pub reading: String,
    pub context: Context,
    pub label: Label,
    pub correction: Correction,
}

/// What a clause cannot be understood without.
#[derive(Clone, Debug, PartialEq)]
pub enum Context {
    None,
    /// The user's words before a pronoun.
    Earlier(String),
    /// The question that a few words answer. The heads cannot judge those until they are restated.
    Question(String),
}

struct Sentence {
    utterance: usize,
    span: Span,
    previous: Option<Span>,
    clauses: Vec<Clause>,
}

pub fn select(models: &dyn Models, utterances: &[Utterance], cancel: &Cancel) -> Result<Vec<Candidate>> {
    let (mut sentences, mut readings) = (Vec::new(), Vec::new());
    for (at, utterance) in utterances.iter().enumerate() {
        let (content, mut previous) = (&utterance.message.content, None);
        for span in
            voice::own_sentences(utterance).into_iter().filter(|span| text::says_something(&content[span.clone()]))
        {
            let clauses = clauses(content, span.clone());
            readings.extend(clauses.iter().map(|clause| clause.reading(content)));
            readings.extend((clauses.len() > 1).then(|| content[span.clone()].to_owned()));
            sentences.push(Sentence { utterance: at, previous: previous.replace(span.clone()), span, clauses });
        }
    }
    let mut labels = labels(models, &readings.iter().map(String::as_str).collect::<Vec<_>>(), cancel)?.into_iter();

    let mut candidates = Vec::new();
    for sentence in &sentences {
        let of_clauses: Vec<Label> = labels.by_ref().take(sentence.clauses.len()).collect();
        let whole = if of_clauses.len() > 1 { labels.next() } else { of_clauses.first().copied() };
        candidates.extend(sentence.choose(
            &utterances[sentence.utterance],
            &of_clauses,
            whole.map_or(0.0, |label| label.keep),
        ));
    }
    Ok(candidates)
}

impl Sentence {
    fn choose(&self, utterance: &Utterance, labels: &[Label], whole: f32) -> Vec<Candidate> {
        let content = utterance.message.content.as_str();
        let best = labels.iter().map(|label| label.keep).fold(0.0, f32::max);
        let mut chosen: Vec<(Clause, Label, Context)> = Vec::new();
        let mut follows_chosen = false;
        for (clause, &label) in self.clauses.iter().zip(labels) {
            let context = self.context(clause, utterance);
            let words = &content[clause.span.clone()];
            // What is left of a clause that lost a credential or was erased says nothing of the user.
            let is_chosen = !words.contains(text::SECRET)
                && !words.contains(text::ERASED)
                && (matches!(context, Context::Question(_))
                    || label.keep >= KEEP_CHANCE && label.keep + whole >= 2.0 * KEEP_CHANCE
                    || label.keep == best && whole >= SURE_CHANCE);
            match chosen.last_mut() {
                // "I bought a cello and I play it daily" is one fact.
                Some((last, ..)) if is_chosen && follows_chosen && matches!(context, Context::Earlier(_)) => {
                    last.span.end = clause.span.end;
                }
                _ if is_chosen => chosen.push((clause.clone(), label, context)),
                _ => {}
            }
            follows_chosen = is_chosen;
        }
        let has_history = self.previous.is_some() || !utterance.before.is_empty();
        let candidate = |(clause, label, context): (Clause, Label, Context)| Candidate {
            utterance: self.utterance,
            correction: Correction::read(
                &content[self.span.clone()],
                self.previous.clone().map(|span| &content[span]),
                has_history,
            ),
            quote: content[clause.span.clone()].to_owned(),
            reading: clause.reading(content),
            context,
            label,
        };
        chosen.into_iter().map(candidate).collect()
    }

    fn context(&self, clause: &Clause, utterance: &Utterance) -> Context {
        let content = utterance.message.content.as_str();
        let reading = clause.reading(content);
        let (words, opens_message) =
            (text::words(&reading), self.previous.is_none() && clause.span.start == self.span.start);
        let question = utterance.before.last().filter(|_| opens_message).and_then(question_to_user);
        let is_fragment = !words.iter().any(|word| grammar::is_first_person(&word.folded))
            && words.len() <= SHORT_ANSWER_WORDS
            && !grammar::is_question(&reading);
        if !english::is_english(&reading) && !(is_fragment && reading.is_ascii()) {
            return Context::None;
        }
        if let Some(question) = question.clone().filter(|_| is_fragment) {
            return Context::Question(question);
        }
        if !points_back(&words) {
            return Context::None;
        }
        let start = if clause.span.start > self.span.start {
            Some(self.span.start)
        } else {
            self.previous.as_ref().map(|span| span.start)
        };
        let earlier = match start {
            Some(start) => Some(content[start..clause.span.start].trim().to_owned()),
            None => last_said(utterance).or(question),
        };
        earlier.filter(|earlier| earlier.len() <= CONTEXT_BYTES).map_or(Context::None, Context::Earlier)
    }
}

/// Whether a pronoun comes before anything in the clause that it could stand for.
fn points_back(words: &[text::Word]) -> bool {
    for (at, word) in words.iter().enumerate() {
        let next = words.get(at + 1).map(|word| word.folded.as_str());
        match word.bare() {
            "he" | "she" | "him" | "her" | "his" | "they" | "they're" | "them" | "their" | "it" | "its" => return true,
            "there" if at > 1 && next.is_none_or(|next| !english::is_auxiliary(next)) => return true,
            "one" if next.is_none_or(grammar::is_preposition) && next != Some("of") => return true,
            bare if grammar::is_determiner(bare) || english::is_relation(bare) => return false,
            bare if at > 0 && word.is_capitalised() && !grammar::is_own_subject(bare) => return false,
            _ => {}
        }
    }
    false
}

/// The last question of another speaker's turn, if it asks about the user.
fn question_to_user(message: &Message) -> Option<String> {
    let content = message.content.as_str();
    let mut last = text::sentences(content).into_iter().rev().take(2).map(|span| &content[span]);
    let question = last.find(|sentence| sentence.ends_with('?') && sentence.len() <= CONTEXT_BYTES)?;
    let words = text::words(question);
    let offers = words.windows(2).any(|pair| {
        matches!((&*pair[0].folded, &*pair[1].folded), ("would", "you") | ("me", "to") | ("can" | "shall", "i"))
    });
    let is_personal = words
        .iter()
        .any(|word| matches!(word.bare(), "you" | "your" | "he" | "she" | "his" | "her" | "they" | "their"));
    ((message.role == Role::Assistant || message.name.is_some()) && is_personal && !offers).then(|| question.to_owned())
}

/// The last sentence of the speaker's previous message.
fn last_said(utterance: &Utterance) -> Option<String> {
    let is_same_speaker = |message: &&Message| message.role == Role::User && message.name == utterance.message.name;
    let content = &utterance.before.iter().rev().take(2).find(is_same_speaker)?.content;
    text::sentences(content).pop().map(|span| content[span].to_owned())
}
