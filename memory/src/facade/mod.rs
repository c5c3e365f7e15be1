//! What the window and the command may ask. The rules are in the modules that it calls.

mod add;
mod check;
mod closed;
mod embedder;
mod entities;
mod folders;
mod installer;
mod keyring;
mod policy;
mod review;
mod transfer;
mod view;

use std::sync::Arc;

pub use add::{Added, Addition, Keeping};
pub use check::CheckReport;
pub use closed::ClosedVault;
pub use embedder::EmbedderStatus;
pub use folders::Folders;
pub use installer::{Installer, ModelStatus, PullProgress, PullStage, Speed};
pub use view::{MemoryDetail, Passage, View};

use crate::engine::Engine;
use crate::queue::{self, Background, Reach};
use crate::{
    Cancel, ChatEvent, ChatRequest, Conversation, ErasurePreview, ErasureTarget, Error, Hit, Id, Memory, Message,
    Progress, QueueReport, QueueStatus, Receipt, Reply, Result, Scope, Search, Turn,
};
use crate::{chat, erase, recall};

/// An open vault with its models. Clones share both. Every method but [`Rosemary::chat`] blocks.
#[derive(Clone)]
pub struct Rosemary {
    pub(crate) engine: Arc<Engine>,
}

impl Rosemary {
    /// Works off the queue, in all scopes, and finishes any change of embedder. It ends early if imports are paused.
    pub fn extract(&self, on_progress: &mut dyn FnMut(Progress), cancel: &Cancel) -> Result<QueueReport> {
        queue::work_off(&self.engine, on_progress, cancel)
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
