//! Works off the queue, and says what is left in it.

use rosemary_core::Result;
use rosemary_models::Cancel;

use crate::background::Background;
use crate::facade::{App, Rosemary};
use crate::queue::{self, Progress, QueueReport, QueueStatus, Reach};
use crate::transfer::ImportReport;

impl Rosemary {
    /// Embeds and learns from all that is queued, in all scopes. It ends early if imports are paused.
    pub fn extract(&self, on_progress: &mut dyn FnMut(Progress), cancel: &Cancel) -> Result<QueueReport> {
        queue::work_off(&self.engine, on_progress, cancel)
    }

    /// Puts the failed jobs back in the queue.
    pub fn retry_failed(&self) -> Result<()> {
        self.engine.vault.write(|db| db.retry_failed_jobs())
    }
}

impl App {
    /// As [`Rosemary::extract`] once an import is embedded, but it leaves the claims of a long list queued.
    pub fn extract_import(
        &self,
        import: &ImportReport,
        on_progress: &mut dyn FnMut(Progress),
        cancel: &Cancel,
    ) -> Result<QueueReport> {
        let is_restore = import.formats.iter().any(|format| format == rosemary_formats::OWN_FORMAT);
        queue::work_off_import(&self.engine, is_restore, on_progress, cancel)
    }

    /// Extracts what was said in chats, and leaves imports queued.
    pub fn extract_urgent(&self, cancel: &Cancel) -> Result<QueueReport> {
        queue::work(&self.engine, Reach::Urgent, &mut |_| {}, cancel)
    }

    /// What waits, what has failed, and why the work cannot go on.
    pub fn queue(&self) -> Result<QueueStatus> {
        queue::status(&self.engine)
    }

    /// Works the queue and syncs the watched folders until the result is dropped. `on_change` is called when any process changes the vault.
    pub fn background(&self, on_change: impl Fn() + Send + Sync + 'static) -> Background {
        Background::start(&self.engine, on_change)
    }
}
