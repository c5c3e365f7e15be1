//! Reading stored messages again: the preview, the start, and the undo. No scope reaches the whole vault.

use rosemary_core::{Error, Memory, Result, Scope};
use rosemary_models::Cancel;
use serde::Serialize;
use ts_rs::TS;

use crate::again::{self, RereadChanges, RereadPlan};
use crate::facade::App;
use crate::queue::{self, Pace};

#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct RereadPreview {
    /// Those to read, including any that an earlier start has left in the queue.
    pub messages: usize,
    /// An estimate.
    #[ts(type = "number")]
    pub seconds: u64,
    /// Each is withdrawn once its messages have been read, unless the same words are found again.
    pub outdated: Vec<Memory>,
    /// The number of the other memories.
    pub left_alone: usize,
    /// Messages that stay unread, since their chats are, or may be, marked as not to be remembered.
    pub off_the_record: usize,
}

impl App {
    /// Changes nothing, and runs no model.
    pub fn preview_reading_again(&self, scope: Option<&Scope>) -> Result<RereadPreview> {
        self.engine.vault.read(|db| {
            let plan = RereadPlan::new(db, scope)?;
            let (outdated, left_alone) = plan.memories_at_stake(db, scope)?;
            let messages = plan.messages_to_read();
            let seconds = Pace::read(db)?.extraction_seconds(messages, 0);
            Ok(RereadPreview { messages, seconds, outdated, left_alone, off_the_record: plan.off_the_record })
        })
    }

    /// Queues the messages that only an older reader has read. [`crate::Rosemary::extract`] or the background reads them.
    pub fn read_again(&self, scope: Option<&Scope>) -> Result<()> {
        self.engine.vault.write(|db| RereadPlan::new(db, scope)?.queue(db))
    }

    /// All that an undo would reach.
    pub fn reread_changes(&self, scope: Option<&Scope>) -> Result<RereadChanges> {
        self.engine.vault.read(|db| again::changes(db, scope))
    }

    /// Stops reading again, brings back what it withdrew, and withdraws what it added.
    pub fn undo_reading_again(&self, scope: Option<&Scope>, cancel: &Cancel) -> Result<RereadChanges> {
        let _foreground = self.engine.foreground.enter();
        queue::between_batches(&self.engine, cancel, || {
            self.engine.vault.write(|db| match again::undo(db, scope, self.engine.now().time)? {
                none if none == RereadChanges::default() => {
                    Err(Error::invalid("No message has been read again, so there is nothing to undo."))
                }
                undone => Ok(undone),
            })
        })
    }
}
