//! Chatting, and the conversations that are stored.

use rosemary_core::{Conversation, Error, Id, Result, Scope};
use rosemary_models::Cancel;

use crate::chat::{self, Turn};
use crate::dialogue::{ChatEvent, ChatRequest, Reply};
use crate::facade::{App, Rosemary};

impl Rosemary {
    /// Streams one reply, and leaves the user's turn queued for [`Rosemary::extract`]. It needs a tokio runtime.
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
        self.engine.vault.read(|db| {
            let (mut all, drafts) = (db.conversations(Some(scope))?, db.journal_drafts(scope.user())?);
            all.retain(|conversation| drafts.iter().all(|draft| draft.conversation_id != conversation.id));
            Ok(all)
        })
    }
}

impl App {
    /// Has the model read the latest chat, so that its next reply starts sooner. It ends when that is asked for.
    /// [`App::background`] does this by itself.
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

    /// A conversation's turns, oldest first.
    pub fn transcript(&self, scope: &Scope, id: Id<Conversation>) -> Result<Vec<Turn>> {
        self.conversation(scope, id)?;
        chat::transcript(&self.engine, id)
    }
}
