//! Stands in for the models, to test faults and the logic that does not depend on a model.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;

use rosemary_models::{
    Bounded, Cancel, Embedder, Embedding, Entailment, Error, Models, Network, PromptSize, Result, Turn,
};

use crate::extract::{self, Purpose};
use crate::text;

const DIMENSIONS: usize = 384;

#[derive(Default)]
pub struct Scripted {
    reply: Mutex<String>,
    prompt: Mutex<Vec<Turn>>,
    purpose: Mutex<Purpose>,
    fault: Mutex<Option<fn() -> Error>>,
}

impl Scripted {
    pub fn reply_with(&self, text: &str) {
        *self.reply.lock().unwrap() = text.into();
    }

    pub fn read_messages_as(&self, purpose: Purpose) {
        *self.purpose.lock().unwrap() = purpose;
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

    fn manner(&self, sentences: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>> {
        self.each(sentences, cancel, |_| Vec::new())
    }

    fn classify(&self, network: &Network, features: &[Vec<f32>]) -> Result<Vec<Vec<f32>>> {
        Ok(vec![extract::scripted_logits(network.outputs(), *self.purpose.lock().unwrap()); features.len()])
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

    fn complete(&self, _: &[Turn], requests: &[Bounded], cancel: &Cancel) -> Result<Vec<Option<String>>> {
        self.each(requests, cancel, |_| None)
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

    fn forget(&self) {}
}
