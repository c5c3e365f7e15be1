//! Chooses the model by which texts are found by their meaning.

use rosemary_core::{Error, Result};
use rosemary_models::{Cancel, Embedder};
use serde::Serialize;
use ts_rs::TS;

use crate::embedder::EmbedderChoice;
use crate::facade::{App, ModelSettings};
use crate::queue::{self, Progress};

#[derive(Clone, Debug, Serialize, TS)]
pub struct EmbedderStatus {
    /// The model that searches use now.
    pub embedder: String,
    /// The model that takes over once every text has been embedded by it.
    pub next: Option<String>,
}

impl ModelSettings {
    /// Whether [`App::choose_embedder`] takes the name.
    pub fn is_embedder(&self, name: &str) -> bool {
        named(name).is_some()
    }
}

impl App {
    /// The embedder in use, and any that is taking over.
    pub fn embedder(&self) -> Result<EmbedderStatus> {
        let name = |embedder: Embedder| embedder.name().to_owned();
        self.engine
            .vault
            .read(|db| Ok(EmbedderStatus { embedder: name(db.embedder()?), next: db.next_embedder()?.map(name) }))
    }

    /// `name` is `english`, `multilingual` or the model's own. [`App::reembed`] or the background does the work.
    pub fn choose_embedder(&self, name: &str) -> Result<()> {
        let chosen =
            named(name).ok_or_else(|| Error::invalid("No embedder has that name. Choose english or multilingual."))?;
        self.engine.vault.write(|db| db.choose_embedder(chosen))
    }

    /// Finishes a change of embedder. If it is stopped, the next call goes on from there.
    pub fn reembed(&self, on_progress: &mut dyn FnMut(Progress), cancel: &Cancel) -> Result<()> {
        queue::reembed(&self.engine, on_progress, cancel)
    }
}

fn named(name: &str) -> Option<Embedder> {
    let by_kind = Embedder::ALL.into_iter().find(|embedder| format!("{embedder:?}").eq_ignore_ascii_case(name));
    by_kind.or_else(|| Embedder::named(name))
}
