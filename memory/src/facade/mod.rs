//! What the window and the command may ask. The rules are in the modules that it calls.

mod add;
mod check;
mod embedder;
mod entities;
mod folders;
mod installer;
mod policy;
mod review;
mod view;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rosemary_models::{LocalModels, Store};

pub use add::{Added, Addition, Keeping};
pub use check::CheckReport;
pub use embedder::EmbedderStatus;
pub use folders::Folders;
pub use installer::{Installer, ModelStatus, PullProgress, PullStage, Speed};
pub use view::{MemoryDetail, Passage, View};

use crate::engine::Engine;
use crate::queue::{self, Background, Reach};
use crate::vault::Vault;
use crate::{
    Cancel, ChatEvent, ChatRequest, Conversation, ErasurePreview, ErasureTarget, Error, Hit, Id, ImportReport, Memory,
    Message, Moment, Progress, QueueReport, QueueStatus, Receipt, Reply, Result, Scope, Search, Turn,
};
use crate::{chat, erase, recall, transfer};

/// An open vault with its models. Clones share both. Every method but [`Rosemary::chat`] blocks.
#[derive(Clone)]
pub struct Rosemary {
    pub(crate) engine: Arc<Engine>,
}

impl Rosemary {
    /// Creates the vault if there is none. No model is loaded until one is needed.
    pub fn open(folders: &Folders) -> Result<Self> {
        let models = Arc::new(LocalModels::new(Store::new(&folders.models)));
        Ok(Self { engine: Arc::new(Engine::new(Vault::open(&folders.home)?, models, Box::new(Moment::now))) })
    }

    /// Stores and embeds what the files hold, and leaves its extraction queued.
    pub fn import(
        &self,
        files: &[PathBuf],
        scope: &Scope,
        on_progress: &mut dyn FnMut(Progress),
        cancel: &Cancel,
    ) -> Result<ImportReport> {
        transfer::import(&self.engine, files, scope, on_progress, cancel)
    }

    /// With no scope, exports everything.
    pub fn export(&self, file: &Path, scope: Option<&Scope>) -> Result<()> {
        transfer::export(&self.engine, file, scope)
    }

    /// Works off the queue, in all scopes, and finishes any change of embedder.
    pub fn extract(&self, on_progress: &mut dyn FnMut(Progress), cancel: &Cancel) -> Result<QueueReport> {
        let report = queue::work(&self.engine, Reach::All, on_progress, cancel)?;
        self.reembed(on_progress, cancel).map(|()| report)
    }

    /// Extracts what was said in chats, and leaves imports queued.
    pub fn extract_urgent(&self, cancel: &Cancel) -> Result<QueueReport> {
        queue::work(&self.engine, Reach::Urgent, &mut |_| {}, cancel)
    }

    pub fn queue(&self) -> Result<QueueStatus> {
        queue::status(&self.engine)
    }

    pub fn retry_failed(&self) -> Result<()> {
        self.engine.vault.write(|db| db.retry_failed_jobs())
    }

    /// Works the queue until the result is dropped. `on_change` is called when any process changes the vault.
    pub fn background(&self, on_change: impl Fn() + Send + Sync + 'static) -> Background {
        Background::start(&self.engine, on_change)
    }

    pub fn search_memories(&self, search: &Search, cancel: &Cancel) -> Result<Vec<Hit<Memory>>> {
        recall::memories(&self.engine, search, cancel)
    }

    pub fn search_messages(&self, search: &Search, cancel: &Cancel) -> Result<Vec<Hit<Message>>> {
        recall::messages(&self.engine, search, cancel)
    }

    /// Streams one reply, and leaves the user's turn queued. It needs a tokio runtime.
    pub async fn chat(
        &self,
        request: ChatRequest,
        mut on_event: impl FnMut(ChatEvent) + Send + 'static,
        cancel: Cancel,
    ) -> Result<Reply> {
        let engine = self.engine.clone();
        let reply = tokio::task::spawn_blocking(move || chat::reply(&engine, &request, &mut on_event, &cancel));
        reply.await.map_err(Error::internal)?
    }

    /// Newest first.
    pub fn conversations(&self, scope: &Scope) -> Result<Vec<Conversation>> {
        self.engine.vault.read(|db| db.conversations(Some(scope)))
    }

    pub fn transcript(&self, id: Id<Conversation>) -> Result<Vec<Turn>> {
        chat::transcript(&self.engine, id)
    }

    pub fn preview_erasure(&self, target: &ErasureTarget, scope: Option<&Scope>) -> Result<ErasurePreview> {
        erase::preview(&self.engine, target, scope)
    }

    /// Cannot be undone. The receipt comes once the vault's files have been scrubbed.
    pub fn erase(&self, target: &ErasureTarget, scope: Option<&Scope>) -> Result<Receipt> {
        erase::erase(&self.engine, target, scope)
    }
}
