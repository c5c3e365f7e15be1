//! The real models, with a record of what the engine has asked of them.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use rosemary_models::{
    Cancel, Embedder, Embedding, Entailment, Impression, Inquiry, LocalModels, Models, Network, Primer, PromptSize,
    Result, Script, Turn, Written,
};

pub struct Watched {
    pub models: LocalModels,
    record: Mutex<Record>,
}

#[derive(Default)]
pub struct Record {
    /// The latest that a reply was given.
    pub prompt: Vec<Turn>,
    pub size: PromptSize,
    pub has_read_ahead: bool,
    pub is_background_busy: bool,
    /// When the background's latest call of a model returned.
    pub background_ended: Option<Instant>,
}

impl Watched {
    pub fn new(models: LocalModels) -> Self {
        Self { models, record: Mutex::default() }
    }

    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The main thread and those of a chat have names, and the background's worker has none.
    fn watch<T>(&self, call: impl FnOnce(&LocalModels) -> T) -> T {
        if std::thread::current().name().is_some() {
            return call(&self.models);
        }
        self.record().is_background_busy = true;
        let outcome = call(&self.models);
        let mut record = self.record();
        (record.is_background_busy, record.background_ended) = (false, Some(Instant::now()));
        outcome
    }
}

impl Models for Watched {
    fn embed(&self, embedder: Embedder, kind: Embedding, texts: &[&str], cancel: &Cancel) -> Result<Vec<Vec<f32>>> {
        self.watch(|models| models.embed(embedder, kind, texts, cancel))
    }

    fn consider(&self, primer: Primer, inquiries: &[Inquiry], cancel: &Cancel) -> Result<Vec<Vec<Impression>>> {
        self.watch(|models| models.consider(primer, inquiries, cancel))
    }

    fn classify(&self, network: &Network, features: &[Vec<f32>]) -> Result<Vec<Vec<f32>>> {
        self.watch(|models| models.classify(network, features))
    }

    fn rerank(&self, query: &str, passages: &[&str], cancel: &Cancel) -> Result<Vec<f32>> {
        self.watch(|models| models.rerank(query, passages, cancel))
    }

    fn entail(&self, pairs: &[(&str, &str)], cancel: &Cancel) -> Result<Vec<Entailment>> {
        self.watch(|models| models.entail(pairs, cancel))
    }

    fn write(&self, primer: Primer, scripts: &[Script], cancel: &Cancel) -> Result<Vec<Vec<Written>>> {
        self.watch(|models| models.write(primer, scripts, cancel))
    }

    /// Replies are cut short, since only their start is timed.
    fn reply(
        &self,
        turns: &[Turn],
        most_tokens: usize,
        on_text: &mut dyn FnMut(&str),
        cancel: &Cancel,
    ) -> Result<PromptSize> {
        let size = self.models.reply(turns, most_tokens.min(crate::chat::REPLY_TOKENS), on_text, cancel)?;
        let mut record = self.record();
        (record.prompt, record.size, record.has_read_ahead) = (turns.to_vec(), size, false);
        Ok(size)
    }

    fn read_ahead(&self, turns: &[Turn], cancel: &Cancel) -> Result<()> {
        self.models.read_ahead(turns, cancel).map(|()| self.record().has_read_ahead = true)
    }

    fn describe(&self, picture: &[u8], cancel: &Cancel) -> Result<String> {
        self.watch(|models| models.describe(picture, cancel))
    }

    fn check_describer(&self) -> Result<()> {
        self.models.check_describer()
    }

    fn forget(&self) {
        self.models.forget();
    }
}
