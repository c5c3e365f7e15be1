//! The schedule of automatic backups and those that it has made, as a file beside the vault.

use std::num::NonZeroU16;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rosemary_core::{Error, Result, Time};
use rosemary_vault::files;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::transfer::write_whole;

/// An empty file among the backups. It tells their folder from the bare mount point of a disk that is unplugged.
pub const MARKER: &str = ".rosemary-backups";

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize, TS)]
pub struct AutomaticBackups {
    /// `None` while they are off.
    pub schedule: Option<Schedule>,
    /// Oldest first. Rosemary removes no other file.
    pub backups: Vec<Backup>,
    /// Why the last attempt failed.
    pub failure: Option<String>,
    /// The user has turned them off, or declined them, so they are not offered.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(skip)]
    pub is_declined: bool,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
pub struct Schedule {
    pub every_days: NonZeroU16,
    pub folder: PathBuf,
    pub keep: NonZeroU16,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
pub struct Backup {
    pub file: PathBuf,
    pub made_at: Time,
    /// Its vault went missing, and a new one began. It may be all that is left, so it is never removed.
    pub of_earlier_vault: bool,
}

impl AutomaticBackups {
    /// Leaves out the backups that have been removed since.
    pub fn read(home: &Path) -> Result<Self> {
        let path = home.join(files::BACKUPS);
        let mut record: Self = match fs::read(&path) {
            Ok(bytes) => serde_json::from_slice(&bytes).map_err(|error| {
                let path = path.display();
                Error::invalid(format!("{path} is damaged: {error}. Remove it, and turn automatic backups on again."))
            })?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self::default(),
            Err(error) => return Err(Error::file(&path)(error)),
        };
        record.backups.retain(|backup| backup.file.exists() || !backup.is_within_reach());
        Ok(record)
    }

    pub(super) fn save(&self, home: &Path) -> Result<()> {
        let json = serde_json::to_vec_pretty(self).map_err(Error::internal)?;
        write_whole(&home.join(files::BACKUPS), |file| fs::write(file, json).map_err(Error::file(file)))
    }
}

impl Backup {
    /// It is not while its disk is unplugged.
    pub(super) fn is_within_reach(&self) -> bool {
        self.file.parent().is_some_and(|folder| folder.join(MARKER).exists())
    }

    /// Whether it counts towards the schedule.
    pub(super) fn is_one_of(&self, schedule: &Schedule) -> bool {
        !self.of_earlier_vault && self.file.parent() == Some(&schedule.folder)
    }
}
