//! Turns automatic backups on and off, makes those that are due, and says how they stand.

use rosemary_core::{Error, ErrorCode, Result};

use crate::backups::{self, AutomaticBackups, Schedule};
use crate::facade::App;

impl App {
    /// Replaces any earlier schedule, and makes a backup at once unless the vault is new.
    pub fn start_backups(&self, schedule: Schedule) -> Result<AutomaticBackups> {
        backups::start(&self.engine, schedule)
    }

    /// Also those that another process is making just now.
    pub fn automatic_backups(&self) -> Result<AutomaticBackups> {
        backups::list(self.engine.vault.folder())
    }

    /// They are once the vault has something to lose, until the user turns them on or declines.
    pub fn are_backups_offered(&self) -> Result<bool> {
        backups::are_offered(&self.engine)
    }

    pub fn decline_backups(&self) -> Result<()> {
        backups::decline(self.engine.vault.folder())
    }

    pub fn stop_backups(&self) -> Result<AutomaticBackups> {
        backups::stop(self.engine.vault.folder())
    }

    /// [`App::background`] does this by itself. [`App::backup_failure`] says if it could not be made.
    pub fn back_up_if_due(&self) -> Result<()> {
        backups::make_if_due(&self.engine)
    }

    /// Makes a new automatic backup, and then removes the older ones that it can reach.
    pub fn replace_backups(&self) -> Result<AutomaticBackups> {
        backups::replace(&self.engine)
    }

    /// Why the last automatic backup failed, until one succeeds.
    pub fn backup_failure(&self) -> Option<Error> {
        let cause =
            AutomaticBackups::read(self.engine.vault.folder()).map_or_else(|it| Some(it.message), |it| it.failure);
        cause.map(|cause| Error::new(ErrorCode::FileFailed, format!("The automatic backup failed. {cause}")))
    }
}
