//! The installed models, each loaded when it is first needed.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::catalog::{self, Entry};
use crate::chat_model::ChatModel;
use crate::encoder::Encoder;
use crate::reranker::Reranker;
use crate::selector::Selector;
use crate::verifier::Verifier;
use crate::{Bounded, Cancel, Embedder, Embedding, Entailment, Error, Models, Network, Result, Speed, Store, Turn};

pub struct LocalModels {
    store: Store,
    chat: Lazy<ChatModel>,
    selector: Lazy<Selector>,
    verifier: Lazy<Verifier>,
    english: Lazy<Encoder>,
    multilingual: Lazy<Encoder>,
    reranker: Lazy<Reranker>,
}

impl LocalModels {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            chat: Lazy::new(&catalog::CHAT, ChatModel::load),
            selector: Lazy::new(&catalog::SELECTOR, Selector::load),
            verifier: Lazy::new(&catalog::VERIFIER, Verifier::load),
            english: Lazy::new(&catalog::EMBEDDER, Encoder::load),
            multilingual: Lazy::new(&catalog::MULTILINGUAL, Encoder::load),
            reranker: Lazy::new(&catalog::RERANKER, Reranker::load),
        }
    }

    /// Times the chat model on a prompt of 512 tokens, and on the tokens after it.
    pub fn bench(&self) -> Result<Speed> {
        self.chat.get(&self.store)?.bench()
    }
}

impl Models for LocalModels {
    fn embed(&self, embedder: Embedder, kind: Embedding, texts: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>> {
        let (encoder, prefix) = match (embedder, kind) {
            (Embedder::English, Embedding::Query) => (&self.english, "query:"),
            (Embedder::English, Embedding::Passage) => (&self.english, "passage:"),
            (Embedder::Multilingual, _) => (&self.multilingual, ""),
        };
        encoder.run(&self.store, texts, |model| model.embed(prefix, texts, cancel))
    }

    fn manner(&self, sentences: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>> {
        self.selector.run(&self.store, sentences, |model| model.features(sentences, cancel))
    }

    fn classify(&self, network: &Network, features: &[Vec<f32>]) -> Result<Vec<Vec<f32>>> {
        network.logits(features)
    }

    fn rerank(&self, query: &str, passages: &[&str], cancel: &Cancel) -> Result<Vec<f32>> {
        self.reranker.run(&self.store, passages, |model| model.rerank(query, passages, cancel))
    }

    fn entail(&self, pairs: &[(&str, &str)], cancel: &Cancel) -> Result<Vec<Entailment>> {
        self.verifier.run(&self.store, pairs, |model| model.entail(pairs, cancel))
    }

    fn complete(&self, examples: &[Turn], requests: &[Bounded], cancel: &Cancel) -> Result<Vec<Option<String>>> {
        self.chat.run(&self.store, requests, |model| model.complete(examples, requests, cancel))
    }

    fn reply(&self, turns: &[Turn], most_tokens: usize, on_text: &mut dyn FnMut(&str), cancel: &Cancel) -> Result<()> {
        self.chat.get(&self.store)?.reply(turns, most_tokens, on_text, cancel)
    }

    fn forget(&self) {
        if let Some(chat) = &*self.chat.loaded.lock().unwrap_or_else(PoisonError::into_inner) {
            chat.forget();
        }
    }
}

struct Lazy<M> {
    entry: &'static Entry,
    load: fn(&Path) -> Result<M>,
    loaded: Mutex<Option<Arc<M>>>,
}

impl<M> Lazy<M> {
    fn new(entry: &'static Entry, load: fn(&Path) -> Result<M>) -> Self {
        Self { entry, load, loaded: Mutex::new(None) }
    }

    fn get(&self, store: &Store) -> Result<Arc<M>> {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(model) = &*loaded {
            return Ok(model.clone());
        }
        let model = (self.load)(&store.open(self.entry)?).map_err(|error| match error {
            Error::Inference(cause) => Error::Damaged { model: self.entry.name, cause },
            other => other,
        })?;
        Ok(loaded.insert(Arc::new(model)).clone())
    }

    /// With no input there is no reason to load the model.
    fn run<I, O>(&self, store: &Store, inputs: &[I], work: impl FnOnce(&M) -> Result<Vec<O>>) -> Result<Vec<O>> {
        if inputs.is_empty() { Ok(Vec::new()) } else { work(&*self.get(store)?) }
    }
}
