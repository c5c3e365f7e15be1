//! Chooses the clauses that hold a lasting fact.

use rosemary_models::{Cancel, Models};

use super::context::Context;
use super::cues::{
    adds_an_order, could_be_personal, could_be_standing, introduced, is_impersonal, is_plainly_a_fact, leans_on_context,
};
use super::heads::{Label, labels};
use super::implied::Implied;
use super::segment::{Clause, clauses};
use super::statement::Correction;
use super::{Reading, Utterance, accept, amend, answer, voice};
use crate::text::{self, Span};
use crate::{Category, Id, Message, Result, Step, Verdict};

pub const KEEP_CHANCE: f32 = 0.5;
/// A sentence as likely as this holds a fact, even if none of its clauses passes alone.
pub const SURE_CHANCE: f32 = 0.85;

/// A longer message is mostly pasted. Its orders are not the user's, and what it says of things is not about them.
const TYPED_BYTES: usize = 4_000;

pub struct Candidate {
    pub utterance: usize,
    pub offset: usize,
    pub quote: String,
    /// The quote with any subject that it shares, or what it implies.
    pub reading: String,
    /// The message and sentence that it agrees with or corrects.
    pub leans_on: Option<(Id<Message>, String)>,
    pub context: Context,
    pub label: Label,
    pub correction: Correction,
}

struct Sentence<'a> {
    at: usize,
    utterance: &'a Utterance,
    span: Span,
    previous: Option<Span>,
    implied: Option<Implied>,
    clauses: Vec<Clause>,
}

/// What is not chosen is noted in its utterance's reading.
pub fn select(
    models: &dyn Models,
    utterances: &[Utterance],
    readings: &mut [Reading],
    cancel: &Cancel,
) -> Result<Vec<Candidate>> {
    let mut sentences = Vec::new();
    for (at, (utterance, reading)) in utterances.iter().zip(&mut *readings).enumerate() {
        for (previous, span) in voice::own_sentences(utterance, reading) {
            let content = utterance.message.content.as_str();
            let implied = amend::amended(utterance, previous.as_ref(), &span).or_else(|| match &previous {
                None => accept::accepted(utterance, &span).or_else(|| answer::answered(utterance, &span)),
                Some(previous) => answer::offered_instead(utterance, previous, &span),
            });
            let mut clauses = match amend::broken_off(content, &span).filter(|_| implied.is_none()) {
                Some((before, after)) => {
                    let mut kept = clauses(content, before);
                    let taken_back = |Clause { span, .. }| {
                        Verdict::new(span.start, &content[span], Step::Segment, voice::TAKEN_BACK)
                    };
                    reading.dropped.extend(kept.pop().map(taken_back));
                    [kept, clauses(content, after)].concat()
                }
                None => clauses(content, span.clone()),
            };
            clauses.retain(|clause| implied.as_ref().is_none_or(|it| clause.span.end > it.words.end));
            sentences.push(Sentence { at, utterance, span, previous, implied, clauses });
        }
    }
    let texts: Vec<Vec<String>> = sentences.iter().map(Sentence::texts).collect();
    let mut labels =
        labels(models, &texts.iter().flatten().map(String::as_str).collect::<Vec<_>>(), cancel)?.into_iter();

    let mut candidates = Vec::new();
    for (sentence, texts) in sentences.iter().zip(&texts) {
        let labels: Vec<Label> = labels.by_ref().take(texts.len()).collect();
        let (of_claims, own) = labels.split_at(sentence.claims().len());
        let dropped = &mut readings[sentence.at].dropped;
        candidates.extend(sentence.choose_claims(of_claims, dropped));
        match sentence.further_order(candidates.last()) {
            Some(order) => candidates.push(order),
            None => candidates.extend(sentence.choose(own, dropped)),
        }
    }
    Ok(candidates)
}

impl Sentence<'_> {
    fn content(&self) -> &str {
        &self.utterance.message.content
    }

    /// The sentence before may be the one that says whom this is about, or that an order lasts.
    fn with_previous(&self) -> &str {
        &self.content()[self.previous.as_ref().unwrap_or(&self.span).start..self.span.end]
    }

    fn claims(&self) -> &[String] {
        self.implied.as_ref().map_or(&[], |implied| &implied.statements)
    }

    /// What the heads read: what it implies, its clauses and, if there are several, the whole.
    fn texts(&self) -> Vec<String> {
        let previous = self.previous.clone().map_or("", |span| &self.content()[span]);
        let own = self.clauses.iter().map(|clause| introduced(&clause.reading(self.content()), previous));
        let whole = (self.clauses.len() > 1).then(|| introduced(&self.content()[self.span.clone()], previous));
        self.claims().iter().cloned().chain(own).chain(whole).collect()
    }

    fn choose_claims(&self, labels: &[Label], dropped: &mut Vec<Verdict>) -> Vec<Candidate> {
        let Some(Implied { words, leans_on, statements, correction }) = &self.implied else { return Vec::new() };
        let kept = statements.iter().zip(labels).filter(|(claim, label)| label.keep >= KEEP_CHANCE && !is_cut(claim));
        let candidates: Vec<Candidate> = kept
            .map(|(claim, &label)| Candidate {
                leans_on: leans_on.clone(),
                correction: correction.clone(),
                ..self.candidate(words, claim.clone(), label, Context::None)
            })
            .collect();
        if candidates.is_empty() {
            dropped.push(self.verdict(words, "Read with the words before it, it is no lasting fact about you.".into()));
        }
        candidates
    }

    /// The whole sentence, if it goes on with the standing instruction just before it.
    fn further_order(&self, last: Option<&Candidate>) -> Option<Candidate> {
        let (last, previous, said) = (last?, self.previous.as_ref()?, &self.content()[self.span.clone()]);
        let follows_order =
            last.utterance == self.at && last.offset >= previous.start && last.label.category == Category::Instructions;
        (follows_order && self.implied.is_none() && adds_an_order(said) && !is_cut(said))
            .then(|| self.candidate(&self.span, said.to_owned(), last.label, Context::None))
    }

    fn choose(&self, labels: &[Label], dropped: &mut Vec<Verdict>) -> Vec<Candidate> {
        let whole = labels.last().map_or(0.0, |label| label.keep);
        let best = labels[..self.clauses.len()].iter().map(|label| label.keep).fold(0.0, f32::max);
        let mut chosen: Vec<(Clause, Label, Context)> = Vec::new();
        let mut follows_chosen = false;
        let is_document = self.content().len() > TYPED_BYTES;
        for (clause, &label) in self.clauses.iter().zip(labels) {
            let context = self.context(clause);
            let is_cut = is_cut(&self.content()[clause.span.clone()]);
            let is_likely = label.keep >= SURE_CHANCE
                || label.keep >= KEEP_CHANCE && label.keep + whole >= 2.0 * KEEP_CHANCE
                || label.keep == best && whole >= SURE_CHANCE
                || is_plainly_a_fact(&self.content()[clause.span.clone()], label.keep);
            let reading = clause.reading(self.content());
            let is_personal = could_be_personal(&reading);
            let is_about_a_thing = is_document && is_impersonal(&reading, self.with_previous());
            let is_one_off =
                label.category == Category::Instructions && (is_document || !could_be_standing(self.with_previous()));
            let is_chosen = !is_cut
                && !is_one_off
                && !is_about_a_thing
                && (leans_on_context(&reading, &context) || is_likely && is_personal);
            match chosen.last_mut() {
                // "I bought a cello and I play it daily" is one fact.
                Some((last, ..)) if is_chosen && follows_chosen && matches!(context, Context::Earlier(_)) => {
                    last.span.end = clause.span.end;
                }
                _ if is_chosen => chosen.push((clause.clone(), label, context)),
                _ if is_cut => dropped.push(self.verdict(&clause.span, "It held a credential or erased words.".into())),
                _ if is_likely && is_one_off => {
                    dropped.push(self.verdict(&clause.span, "It is an order for this task only.".into()))
                }
                _ if is_likely => dropped.push(self.verdict(&clause.span, "It says nothing of you.".into())),
                _ => dropped.push(self.verdict(&clause.span, unlikely(label.keep.min(whole)))),
            }
            follows_chosen = is_chosen;
        }
        let candidate = |(clause, label, context): (Clause, Label, Context)| {
            self.candidate(&clause.span, clause.reading(self.content()), label, context)
        };
        chosen.into_iter().map(candidate).collect()
    }

    fn candidate(&self, span: &Span, reading: String, label: Label, context: Context) -> Candidate {
        let content = self.content();
        let has_history = self.previous.is_some() || !self.utterance.before.is_empty();
        let previous = self.previous.clone().map(|span| &content[span]);
        Candidate {
            utterance: self.at,
            offset: span.start,
            quote: content[span.clone()].to_owned(),
            reading,
            leans_on: None,
            context,
            label,
            correction: Correction::read(&content[self.span.clone()], previous, has_history),
        }
    }

    fn context(&self, clause: &Clause) -> Context {
        let opens = clause.span.start == self.span.start;
        let start = if opens { self.previous.as_ref().map(|span| span.start) } else { Some(self.span.start) };
        let just_before = start.map(|start| self.content()[start..clause.span.start].trim());
        Context::of(&clause.reading(self.content()), just_before, self.utterance)
    }

    fn verdict(&self, span: &Span, reason: String) -> Verdict {
        Verdict::new(span.start, &self.content()[span.clone()], Step::Select, reason)
    }
}

pub fn unlikely(chance: f32) -> String {
    format!("It is unlikely to hold a lasting fact ({:.0}%).", 100.0 * chance)
}

/// What is left of words that lost a credential or were erased says nothing of the user.
fn is_cut(words: &str) -> bool {
    words.contains(text::SECRET) || words.contains(text::ERASED)
}
