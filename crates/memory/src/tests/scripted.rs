//! Stands in for the models, to test faults and the logic that does not depend on a model.
//!
//! An impression here holds the very logits that a head is to give, and `classify` passes them on.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};

use rosemary_core::{Category, ClaimKind, Slot, Whom, text};
use rosemary_models::{
    Cancel, Embedder, Embedding, Entailment, Error, Impression, Inquiry, Models, Network, Passage, Primer, PromptSize,
    Result, Script, Speaker, Turn, Written,
};
use rosemary_reading::chat::{Purpose, Working};
use rosemary_reading::{Heads, Relation, names_by_shape};

const DIMENSIONS: usize = 384;
const SURE: f32 = 9.0;
/// The class of the head for names that stands for a place.
const PLACE: usize = 5;
/// That of the head for queries which stands for general knowledge.
const GENERAL: usize = 3;

type Judge = Arc<dyn Fn(&str, &str) -> Relation + Send + Sync>;

#[derive(Default)]
pub struct Scripted {
    reply: Mutex<String>,
    prompt: Mutex<Vec<Turn>>,
    purpose: Mutex<Purpose>,
    messages: Mutex<HashMap<String, Meant>>,
    worksheet: Mutex<Vec<String>>,
    untold: Mutex<&'static str>,
    wrong: Mutex<Option<(&'static str, f32)>>,
    /// No later words touch any memory.
    are_apart: Mutex<bool>,
    fault: Mutex<Option<fn() -> Error>>,
    sentences: Mutex<HashMap<String, Told>>,
    descriptions: Mutex<HashMap<String, Described>>,
    judge: Mutex<Option<Judge>>,
    /// The later words that were last judged, and what the judge was given for them.
    last_later: Mutex<Option<(String, String)>>,
    primers: Mutex<Vec<&'static str>>,
    /// What every picture shows. With none, the model for photos is not installed.
    sight: Mutex<Option<String>>,
}

/// What the reader is to make of a sentence. Any other sentence is the user's own, and holds no fact.
#[derive(Clone, Default)]
pub struct Told {
    pub facts: Vec<String>,
    /// It passes the gate, and the writer runs on.
    pub defeats_writer: bool,
    pub is_borrowed: bool,
    pub tells_change: bool,
    pub takes_back: bool,
}

/// What a chat message is to be judged as.
#[derive(Clone, Default)]
pub struct Meant {
    pub purpose: Purpose,
    pub working: Working,
    pub follows_up: bool,
    pub looks_back: bool,
    /// The words that an order is about.
    pub about: &'static str,
}

/// What a fact is to be described as.
#[derive(Clone, Copy)]
pub struct Described {
    pub category: Category,
    pub kind: ClaimKind,
    pub slot: Option<Slot>,
    pub subject: Whom,
}

impl Default for Described {
    fn default() -> Self {
        Self { category: Category::Identity, kind: ClaimKind::State, slot: None, subject: Whom::User }
    }
}

impl Scripted {
    pub fn reply_with(&self, text: &str) {
        *self.reply.lock().unwrap() = text.into();
    }

    pub fn see_in_photos(&self, description: &str) {
        *self.sight.lock().unwrap() = Some(description.into());
    }

    pub fn read_messages_as(&self, purpose: Purpose) {
        *self.purpose.lock().unwrap() = purpose;
    }

    pub fn mean_by(&self, message: &str, meant: Meant) {
        self.messages.lock().unwrap().insert(message.into(), meant);
    }

    pub fn fill_worksheet_with(&self, lines: &[&str]) {
        *self.worksheet.lock().unwrap() = lines.iter().map(|&line| line.into()).collect();
    }

    /// The word of a question that names something else than its notes do.
    pub fn take_as_untold(&self, word: &'static str) {
        *self.untold.lock().unwrap() = word;
    }

    /// An answer or an item with these words gets this chance of being right.
    pub fn doubt_answers_with(&self, words: &'static str, chance: f32) {
        *self.wrong.lock().unwrap() = Some((words, chance));
    }

    pub fn take_all_as_other_matters(&self) {
        *self.are_apart.lock().unwrap() = true;
    }

    pub fn read_as(&self, sentence: &str, told: Told) {
        self.sentences.lock().unwrap().insert(sentence.into(), told);
    }

    pub fn describe_as(&self, fact: &str, described: Described) {
        self.descriptions.lock().unwrap().insert(fact.into(), described);
    }

    /// It is given the later fact, or the later words if they have none, and then the earlier memory. Without it,
    /// both hold.
    pub fn judge_with(&self, judge: impl Fn(&str, &str) -> Relation + Send + Sync + 'static) {
        *self.judge.lock().unwrap() = Some(Arc::new(judge));
    }

    /// The names of the primers after which the large model has run since this was last asked.
    pub fn take_primers(&self) -> Vec<&'static str> {
        std::mem::take(&mut self.primers.lock().unwrap())
    }

    pub fn last_prompt(&self) -> Vec<Turn> {
        self.prompt.lock().unwrap().clone()
    }

    pub fn fail_with(&self, fault: Option<fn() -> Error>) {
        *self.fault.lock().unwrap() = fault;
    }

    fn each<I, O>(&self, inputs: &[I], cancel: &Cancel, answer: impl FnMut(&I) -> O) -> Result<Vec<O>> {
        cancel.check()?;
        let fault = *self.fault.lock().unwrap();
        match fault {
            Some(fault) if !inputs.is_empty() => Err(fault()),
            _ => Ok(inputs.iter().map(answer).collect()),
        }
    }

    fn told(&self, sentence: &str) -> Told {
        self.sentences.lock().unwrap().get(sentence).cloned().unwrap_or_default()
    }

    /// A scene has two spans for each sentence.
    fn gate(&self, Passage { text, spans }: &Passage) -> Impression {
        let sentence = |span: &text::Span| {
            let Told { facts, defeats_writer, is_borrowed, tells_change, takes_back } = self.told(&text[span.clone()]);
            let holds_fact = defeats_writer || !facts.is_empty();
            [sure_of(Heads::Gate, &[holds_fact, is_borrowed, tells_change, takes_back].map(usize::from)), Vec::new()]
        };
        spans.iter().step_by(2).flat_map(sentence).collect()
    }

    /// A fact has four spans, and then one for each word. Whatever has the shape of a name is a place.
    fn appraise(&self, Passage { text, spans }: &Passage) -> Impression {
        if !text.starts_with("Note: ") {
            return vec![Vec::new(); spans.len()];
        }
        let fact = &text[spans[0].clone()];
        let Described { category, kind, slot, subject } =
            self.descriptions.lock().unwrap().get(fact).copied().unwrap_or_default();
        let classes = [category as usize, kind as usize, slot.map_or(0, |slot| 1 + slot as usize), subject as usize, 0];
        let names = names_by_shape(fact);
        let is_name = |word: &str| names.iter().any(|name| name.split(' ').any(|part| part == word));
        let word =
            |span: &text::Span| sure_of(Heads::Names, &[if is_name(&text[span.clone()]) { PLACE } else { 0 }, 0]);
        let whole = [sure_of(Heads::Describe, &classes), Vec::new(), Vec::new(), Vec::new()];
        whole.into_iter().chain(spans[4..].iter().map(word)).collect()
    }

    /// An order is read a second time, with a span for each word.
    fn mean(&self, Passage { text, spans }: &Passage) -> Impression {
        let message = text.split_once('"').unwrap().1.rsplit_once("\"\n").unwrap().0;
        let usual = Meant { purpose: *self.purpose.lock().unwrap(), ..Meant::default() };
        let meant = self.messages.lock().unwrap().get(message).cloned().unwrap_or(usual);
        if text.ends_with("It is for:") {
            let Meant { purpose, working, follows_up, looks_back, .. } = meant;
            return vec![sure_of(
                Heads::Purpose,
                &[purpose as usize, working as usize, 0, follows_up.into(), looks_back.into()],
            )];
        }
        let start = text.rfind(meant.about).unwrap();
        let is_about = |span: &text::Span| (start..start + meant.about.len()).contains(&span.start);
        spans.iter().map(|span| sure_of(Heads::Ordered, &[is_about(span).into()])).collect()
    }

    /// A note bears on a message with which it shares a word.
    fn bear(message: &Passage, note: &Passage) -> Impression {
        let sought = text::terms(message.text.strip_prefix("Message:").unwrap());
        let bears = text::terms(&note.text[note.spans[0].clone()]).iter().any(|term| sought.contains(term));
        vec![sure_of(Heads::Bearing, &[bears.into()])]
    }

    /// A question has a span for its answer, and then one for each word that the notes lack.
    fn doubt(&self, Passage { text, spans }: &Passage) -> Impression {
        let untold = *self.untold.lock().unwrap();
        let word = |span: &text::Span| sure_of(Heads::Premise, &[(&text[span.clone()] == untold).into()]);
        [Vec::new()].into_iter().chain(spans[1..].iter().map(word)).collect()
    }

    /// An answer is right unless it has the words that are to be taken as wrong.
    fn check(&self, Passage { text, spans }: &Passage) -> Impression {
        let wrong = *self.wrong.lock().unwrap();
        let chance =
            wrong.filter(|(words, _)| text[spans[0].clone()].contains(words)).map_or(0.99, |(_, chance)| chance);
        vec![vec![(1.0 - chance).ln(), chance.ln()]]
    }

    fn relate(&self, later: &Passage, question: &Passage) -> Impression {
        let words = later.text.lines().next().unwrap().split_once('"').unwrap().1.trim_end_matches('"');
        let mut last = self.last_later.lock().unwrap();
        // A second look at some words is answered as the first was.
        match later.text.split_once("New note: ") {
            Some((_, fact)) => *last = Some((words.into(), fact.trim_end().into())),
            None if last.as_ref().is_some_and(|(first, _)| words.starts_with(first)) => {}
            None => *last = Some((words.into(), words.into())),
        }
        let later = last.clone().unwrap().1;
        let later = later.as_str();
        let earlier = question.text.lines().next().unwrap().strip_prefix("Old note: ").unwrap();
        let judge = self.judge.lock().unwrap().clone();
        // Those of holding, being the same, ending and retracting.
        let chances = match judge.map_or(Relation::BothHold, |judge| judge(later, earlier)) {
            Relation::BothHold => [1.0, 0.0, 0.0, 0.0],
            Relation::Same => [0.0, 1.0, 0.0, 0.0],
            Relation::Unsure => [0.5, 0.0, 0.5, 0.0],
            Relation::Ends => [0.25, 0.0, 0.75, 0.0],
            Relation::PlainlyEnds => [0.0, 0.0, 1.0, 0.0],
            Relation::Retracts => [0.0, 0.0, 0.0, 1.0],
        };
        vec![chances.map(|chance: f32| (chance + 1e-4).ln()).into()]
    }
}

/// The logits that pick these classes, one for each head.
fn sure_of(heads: Heads, classes: &[usize]) -> Vec<f32> {
    let head = |(&size, &class): (&usize, &usize)| (0..size).map(move |at| if at == class { SURE } else { 0.0 });
    heads.sizes().iter().zip(classes).flat_map(head).collect()
}

impl Models for Scripted {
    /// Cosines run from 0.7, with no word in common, to 1.
    fn embed(&self, _: Embedder, _: Embedding, texts: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>> {
        self.each(texts, cancel, |text| {
            let mut vector = vec![0.0f32; DIMENSIONS];
            for term in text::terms(text) {
                let mut hasher = DefaultHasher::new();
                term.hash(&mut hasher);
                vector[1 + hasher.finish() as usize % (DIMENSIONS - 1)] += 1.0;
            }
            let words = vector.iter().map(|x| x * x).sum::<f32>().max(1.0);
            vector[0] = (words * 7.0 / 3.0).sqrt();
            let length = vector.iter().map(|x| x * x).sum::<f32>().sqrt();
            vector.iter().map(|x| x / length).collect()
        })
    }

    fn consider(&self, primer: Primer, inquiries: &[Inquiry], cancel: &Cancel) -> Result<Vec<Vec<Impression>>> {
        self.each(inquiries, cancel, |Inquiry { passage, questions, .. }| {
            self.primers.lock().unwrap().push(primer.name);
            let answer = |question| match primer.name {
                "relation" => self.relate(passage, question),
                "bearing" => Self::bear(passage, question),
                "premise" => self.doubt(question),
                "verdict" | "tally" => self.check(question),
                _ => self.appraise(question),
            };
            [if primer.name == "purpose" { self.mean(passage) } else { self.gate(passage) }]
                .into_iter()
                .chain(questions.iter().map(answer))
                .collect()
        })
    }

    /// Every text may hold a fact, and its quick category is Identity. Every written fact is verified.
    fn classify(&self, network: &Network, features: &[Vec<f32>]) -> Result<Vec<Vec<f32>>> {
        let heads = Heads::ALL.into_iter().find(|heads| heads.file().0 == network.name).unwrap();
        let logits = match heads {
            Heads::Gate | Heads::Describe | Heads::Names | Heads::Relation => return Ok(features.to_vec()),
            Heads::Purpose | Heads::Ordered | Heads::Bearing | Heads::Premise | Heads::Verdict | Heads::Tally => {
                return Ok(features.to_vec());
            }
            Heads::Matter => sure_of(heads, &[(!*self.are_apart.lock().unwrap()).into()]),
            Heads::Verify => sure_of(heads, &[1, 1]),
            // It leans too slightly to outvote a scripted description.
            Heads::Topic => {
                sure_of(heads, &[1, Category::Identity as usize]).iter().map(|logit| logit / SURE).collect()
            }
            Heads::Queries | Heads::ForeignQueries => {
                let is_general = *self.purpose.lock().unwrap() == Purpose::General;
                sure_of(heads, &[if is_general { GENERAL } else { 0 }, usize::MAX])
            }
        };
        Ok(vec![logits; features.len()])
    }

    /// From -10, with none of the query's words, to 10.
    fn rerank(&self, query: &str, passages: &[&str], cancel: &Cancel) -> Result<Vec<f32>> {
        let sought = text::terms(query);
        self.each(passages, cancel, |passage| {
            let shared = sought.iter().filter(|term| text::terms(passage).contains(term)).count();
            20.0 * shared as f32 / sought.len().max(1) as f32 - 10.0
        })
    }

    fn entail(&self, pairs: &[(&str, &str)], cancel: &Cancel) -> Result<Vec<Entailment>> {
        self.each(pairs, cancel, |_| Entailment::default())
    }

    fn write(&self, primer: Primer, scripts: &[Script], cancel: &Cancel) -> Result<Vec<Vec<Written>>> {
        let list = |cue: &String| {
            if primer.name == "answer" {
                *self.prompt.lock().unwrap() = vec![Turn::new(Speaker::User, cue)];
                return Written { lines: vec![self.reply.lock().unwrap().clone()], ..Written::default() };
            }
            // A follow-up is put after the turns before it.
            if primer.name == "restating" {
                let turns = Vec::from_iter(cue.lines().filter_map(|line| Some(line.split_once(": ")?.1)));
                let follows_up = turns
                    .last()
                    .is_some_and(|&it| self.messages.lock().unwrap().get(it).is_some_and(|it| it.follows_up));
                return Written { lines: Vec::from_iter(follows_up.then(|| turns.join(" "))), ..Written::default() };
            }
            let Some((_, sentence)) = cue.rsplit_once("Sentence: \"") else {
                return Written { lines: self.worksheet.lock().unwrap().clone(), ..Written::default() };
            };
            let sentence = sentence.strip_suffix("\"\n").unwrap();
            let Told { facts, defeats_writer, .. } = self.told(sentence);
            Written { lines: facts, ran_on: defeats_writer, ..Written::default() }
        };
        self.each(scripts, cancel, |script| {
            self.primers.lock().unwrap().push(primer.name);
            script.cues.iter().map(list).collect()
        })
    }

    fn reply(&self, turns: &[Turn], _: usize, on_text: &mut dyn FnMut(&str), cancel: &Cancel) -> Result<PromptSize> {
        *self.prompt.lock().unwrap() = turns.to_vec();
        self.each(turns, cancel, |_| ())?;
        let reply = self.reply.lock().unwrap().clone();
        reply.split_inclusive(' ').try_for_each(|word| cancel.check().map(|()| on_text(word)))?;
        Ok(PromptSize::default())
    }

    fn read_ahead(&self, turns: &[Turn], cancel: &Cancel) -> Result<()> {
        cancel.check().map(|()| *self.prompt.lock().unwrap() = turns.to_vec())
    }

    fn describe(&self, _: &[u8], cancel: &Cancel) -> Result<String> {
        self.primers.lock().unwrap().push("photo");
        Ok(self.each(&[()], cancel, |_| self.sight.lock().unwrap().clone().unwrap())?.concat())
    }

    fn check_describer(&self) -> Result<()> {
        self.sight.lock().unwrap().as_ref().map(drop).ok_or(Error::Missing { model: "for photos" })
    }

    fn forget(&self) {}
}
