//! The installed models, each loaded when it is needed and unloaded when it is idle.

use std::path::Path;
use std::time::Duration;

use crate::catalog::{self, Entry};
use crate::chat_model::{ChatModel, Replying};
use crate::chatting::{Chatting, Loading};
use crate::describer::Describer;
use crate::encoder::Encoder;
use crate::own::Choice;
use crate::reranker::Reranker;
use crate::resident::Resident;
use crate::verifier::Verifier;
use crate::{
    Cancel, Embedder, Embedding, Entailment, Error, Impression, Inquiry, Models, Network, Primer, PromptSize, Result,
    Script, Speed, Store, Tuning, Turn, Written,
};

/// Longer than a pause in a conversation.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct LocalModels {
    store: Store,
    patience: Duration,
    chatting: Chatting,
    verifier: Small<Verifier>,
    english: Small<Encoder>,
    multilingual: Small<Encoder>,
    reranker: Small<Reranker>,
    describer: Small<Describer>,
}

struct Small<M> {
    entry: &'static Entry,
    load: fn(&Path) -> Result<M>,
    resident: Resident<M>,
}

impl LocalModels {
    pub fn new(store: Store) -> Self {
        Self {
            store,
            patience: PATIENCE,
            chatting: Chatting::default(),
            verifier: Small::new(&catalog::VERIFIER, Verifier::load),
            english: Small::new(&catalog::EMBEDDER, Encoder::load),
            multilingual: Small::new(&catalog::MULTILINGUAL, Encoder::load),
            reranker: Small::new(&catalog::RERANKER, Reranker::load),
            describer: Small::new(&catalog::PHOTOS, Describer::load),
        }
    }

    /// Each reply comes from the model that `choice` names at the time.
    pub fn following(mut self, choice: Choice) -> Self {
        self.chatting.choice = Some(choice);
        self
    }

    /// How long a model that nobody uses stays loaded.
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Times the chat model on a prompt of 512 tokens, and on the tokens after it.
    pub fn bench(&self) -> Result<Speed> {
        self.chat(&Cancel::default(), |model, file| model.bench(file))
    }

    /// Trains an adapter for the lists that follow the primer. `on_step` gets a step's number, how many there are, and
    /// its loss. Gives the loss on what is held out, before and after.
    pub fn tune(
        &self,
        primer: Primer,
        tuning: &Tuning,
        on_step: &mut dyn FnMut(usize, usize, f32),
    ) -> Result<[f32; 2]> {
        self.loading(|loading| self.chatting.built_in(loading, &Cancel::default()))?.tune(primer, tuning, on_step)
    }

    fn chat<T>(&self, cancel: &Cancel, work: impl FnOnce(Replying, &Path) -> Result<T>) -> Result<T> {
        self.loading(|loading| self.chatting.with_chosen(loading, cancel, work))
    }

    fn loading<T>(&self, work: impl FnOnce(&Loading) -> T) -> T {
        work(&Loading { built_in: &|| self.load(&catalog::CHAT, ChatModel::load), patience: self.patience })
    }

    fn load<M>(&self, entry: &'static Entry, load: fn(&Path) -> Result<M>) -> Result<M> {
        load(&self.store.open(entry)?).map_err(|error| match error {
            Error::Inference(cause) => Error::Damaged { model: entry.name, cause },
            other => other,
        })
    }
}

impl Models for LocalModels {
    fn embed(&self, embedder: Embedder, kind: Embedding, texts: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>> {
        let (encoder, prefix) = match (embedder, kind) {
            (Embedder::English, Embedding::Query) => (&self.english, "query:"),
            (Embedder::English, Embedding::Passage) => (&self.english, "passage:"),
            (Embedder::Multilingual, _) => (&self.multilingual, ""),
        };
        encoder.run(self, texts, |model| model.embed(prefix, texts, cancel))
    }

    fn consider(&self, primer: Primer, inquiries: &[Inquiry], cancel: &Cancel) -> Result<Vec<Vec<Impression>>> {
        if inquiries.is_empty() {
            return Ok(Vec::new());
        }
        self.loading(|loading| self.chatting.built_in(loading, cancel))?.consider(primer, inquiries, cancel)
    }

    fn classify(&self, network: &Network, features: &[Vec<f32>]) -> Result<Vec<Vec<f32>>> {
        network.logits(features)
    }

    fn rerank(&self, query: &str, passages: &[&str], cancel: &Cancel) -> Result<Vec<f32>> {
        self.reranker.run(self, passages, |model| model.rerank(query, passages, cancel))
    }

    fn entail(&self, pairs: &[(&str, &str)], cancel: &Cancel) -> Result<Vec<Entailment>> {
        self.verifier.run(self, pairs, |model| model.entail(pairs, cancel))
    }

    fn write(&self, primer: Primer, scripts: &[Script], cancel: &Cancel) -> Result<Vec<Vec<Written>>> {
        if scripts.is_empty() {
            return Ok(Vec::new());
        }
        self.loading(|loading| self.chatting.built_in(loading, cancel))?.write(primer, scripts, cancel)
    }

    fn reply(
        &self,
        turns: &[Turn],
        most_tokens: usize,
        on_text: &mut dyn FnMut(&str),
        cancel: &Cancel,
    ) -> Result<PromptSize> {
        self.chat(cancel, |model, _| model.reply(turns, most_tokens, on_text, cancel))
    }

    fn read_ahead(&self, turns: &[Turn], cancel: &Cancel) -> Result<()> {
        if self.chatting.has_conversation() {
            self.chat(cancel, |model, _| model.read_ahead(turns, cancel))
        } else {
            Ok(())
        }
    }

    fn describe(&self, picture: &[u8], cancel: &Cancel) -> Result<String> {
        Ok(self.describer.run(self, picture, |model| Ok(vec![model.describe(picture, cancel)?]))?.concat())
    }

    fn check_describer(&self) -> Result<()> {
        self.store.open(&catalog::PHOTOS).map(drop)
    }

    fn forget(&self) {
        self.chatting.forget();
        // Their tokenizers keep the words that they have seen, and cannot be made to drop them.
        self.verifier.resident.release();
        self.multilingual.resident.release();
    }
}

impl<M: Send + Sync + 'static> Small<M> {
    fn new(entry: &'static Entry, load: fn(&Path) -> Result<M>) -> Self {
        Self { entry, load, resident: Resident::default() }
    }

    /// With no input there is no reason to load the model.
    fn run<I, O>(&self, models: &LocalModels, inputs: &[I], work: impl FnOnce(&M) -> Result<Vec<O>>) -> Result<Vec<O>> {
        if inputs.is_empty() {
            return Ok(Vec::new());
        }
        work(&*self.resident.get(models.patience, || models.load(self.entry, self.load))?)
    }
}
