//! What the window holds between commands: its access to the vault, and the work that can be stopped.

use std::sync::{Arc, Mutex};

use rosemary_memory::internal::{App, Undo};
use rosemary_memory::{Result, Scope};

use crate::access::{Access, Key};
use crate::private_chat::PrivateChat;
use crate::stoppable::Stoppable;
use crate::threads::{blocking, lock};
use crate::undoable::Undoable;

#[derive(Default)]
pub struct Desk {
    access: Arc<Mutex<Access>>,
    pub pull: Stoppable,
    pub reply: Stoppable,
    pub import: Stoppable,
    pub memory_search: Stoppable,
    pub message_search: Stoppable,
    pub private_chat: PrivateChat,
    pub undoable: Undoable,
}

impl Desk {
    /// Runs `work` on the vault, off the UI thread.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce(App) -> Result<T> + Send + 'static) -> Result<T> {
        let app = self.with_access(Access::app).await?;
        blocking(move || work(app)).await
    }

    /// As [`Desk::run`], with the current profile.
    pub async fn in_profile<T: Send + 'static>(
        &self,
        work: impl FnOnce(App, &Scope) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run(|app| app.current_profile().and_then(|profile| work(app, &profile))).await
    }

    /// As [`Desk::in_profile`], for a change. Gives the token that undoes it, unless it changed nothing.
    pub async fn undoably(
        &self,
        change: impl FnOnce(App, &Scope) -> Result<Undo> + Send + 'static,
    ) -> Result<Option<u32>> {
        Ok(self.undoable.keep(self.in_profile(change).await?))
    }

    pub async fn profile(&self) -> Result<Scope> {
        self.run(|app| app.current_profile()).await
    }

    /// Drops the turns that the engine and its model keep to answer the next one sooner.
    pub async fn forget_chat(&self) -> Result<()> {
        self.run(|app| {
            app.forget_chat();
            Ok(())
        })
        .await
    }

    /// Stops and drops what belongs to the profile. An import goes on, into the one that it began in.
    pub fn leave_profile(&self) {
        for work in [&self.reply, &self.memory_search, &self.message_search] {
            work.stop();
        }
        self.private_chat.end();
        self.undoable.clear();
    }

    /// Runs `work` off the UI thread. Commands that need the vault wait until it has ended.
    pub async fn with_access<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Access) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let access = Arc::clone(&self.access);
        blocking(move || work(&mut lock(&access))).await
    }

    /// Stops what is using the vault, then does [`Access::while_closed`].
    pub async fn while_closed<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<(Key, T)> + Send + 'static,
    ) -> Result<T> {
        self.leave_profile();
        self.import.stop();
        self.with_access(|access| access.while_closed(work)).await
    }

    /// Stops all work, for the program's end.
    pub fn close(&self) {
        self.leave_profile();
        self.pull.stop();
        self.import.stop();
        lock(&self.access).close();
    }

    pub fn is_removed(&self) -> bool {
        lock(&self.access).is_removed()
    }
}
