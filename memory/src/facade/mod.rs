//! What the window and the command may ask. The rules are in the modules that it calls.

mod add;
mod browse;
mod chat_model;
mod check;
mod closed;
mod decisions;
mod embedder;
mod entities;
mod folders;
mod installer;
mod keyring;
mod policy;
mod profiles;
mod review;
mod transfer;
mod view;

use std::sync::Arc;

pub use add::{Added, Addition, Keeping};
pub use chat_model::{ChatModel, ChatOrigin};
pub use check::CheckReport;
pub use closed::ClosedVault;
pub use embedder::EmbedderStatus;
pub use folders::{Folders, Storage};
pub use installer::{Installer, ModelStatus, PullProgress, PullStage, Speed};
pub use profiles::Profile;
pub use view::{MemoryDetail, View};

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

    /// What waits, what has failed, and why the work cannot go on.
    pub fn queue(&self) -> Result<QueueStatus> {
        queue::status(&self.engine)
    }

    /// Puts the failed jobs back in the queue.
    pub fn retry_failed(&self) -> Result<()> {
        self.engine.vault.write(|db| db.retry_failed_jobs())
    }

    /// Works the queue until the result is dropped. `on_change` is called when any process changes the vault.
    pub fn background(&self, on_change: impl Fn() + Send + Sync + 'static) -> Background {
        Background::start(&self.engine, on_change)
    }

    /// Best first. An unrelated query finds nothing.
    pub fn search_memories(&self, search: &Search, cancel: &Cancel) -> Result<Vec<Hit<Memory>>> {
        recall::memories(&self.engine, search, cancel)
    }

    /// Best first, and without the quotes of deleted memories.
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

    /// Has the model read the latest chat, so that its next reply starts sooner. It ends when that is asked for.
    /// [`Rosemary::background`] does this by itself.
    pub fn read_ahead(&self) {
        if let Some(permit) = self.engine.foreground.permit() {
            chat::read_ahead(&self.engine, &permit);
        }
    }

    /// Drops what this process keeps of the latest chat to answer its next turn sooner. It waits for a reply to end.
    pub fn forget_chat(&self) {
        self.engine.foreground.forget();
        self.engine.models.forget();
    }

    /// Newest first.
    pub fn conversations(&self, scope: &Scope) -> Result<Vec<Conversation>> {
        self.engine.vault.read(|db| db.conversations(Some(scope)))
    }

    /// A conversation's turns, oldest first.
    pub fn transcript(&self, id: Id<Conversation>) -> Result<Vec<Turn>> {
        chat::transcript(&self.engine, id)
    }

    /// What [`Rosemary::erase`] would remove, and the related text that would stay.
    pub fn preview_erasure(&self, target: &ErasureTarget, scope: Option<&Scope>) -> Result<ErasurePreview> {
        self.preview_erasure_with(target, &[], scope)
    }

    pub fn preview_erasure_with(
        &self,
        target: &ErasureTarget,
        also: &[Id<Conversation>],
        scope: Option<&Scope>,
    ) -> Result<ErasurePreview> {
        erase::preview(&self.engine, target, also, scope)
    }

    /// Cannot be undone. The receipt comes once the vault's files have been scrubbed.
    pub fn erase(&self, target: &ErasureTarget, scope: Option<&Scope>) -> Result<Receipt> {
        self.erase_with(target, &[], scope)
    }

    /// Up to 200 conversations of the target's user go whole in the same erasure, which has one receipt.
    pub fn erase_with(
        &self,
        target: &ErasureTarget,
        also: &[Id<Conversation>],
        scope: Option<&Scope>,
    ) -> Result<Receipt> {
        erase::erase(&self.engine, target, also, scope)
    }

    /// Those of the whole vault, newest first.
    pub fn receipts(&self) -> Result<Vec<Receipt>> {
        Ok(self.engine.vault.read(|db| db.receipts())?.into_iter().rev().collect())
    }
}
