//! Looks for whatever keeps Rosemary from working, in a report that is safe to show to anyone.
//!
//! A path, a file's name or an error's message may hold a user's words, so none of them is passed on.

mod machine;
mod models;
mod vault;

use serde::Serialize;

use crate::facade::{App, Folders};

/// One line of [`App::diagnose`]'s report.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    pub aspect: Aspect,
    pub health: Health,
    pub detail: String,
    /// Every fault has one.
    pub remedy: Option<String>,
}

/// What a [`Finding`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Aspect {
    Models,
    ChatModel,
    Vault,
    Permissions,
    Clients,
    Integrity,
    Jobs,
    Scrub,
    Backups,
    Processor,
    ModelsDisk,
    VaultDisk,
}

/// How much a [`Finding`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Health {
    Ok,
    /// Worth knowing, such as what could not be looked at.
    Note,
    Fault,
}

impl App {
    /// Examines the models, the vault, the processor and the disk. It never makes, upgrades or mends a vault.
    /// An encrypted one is opened only with `ROSEMARY_PASSPHRASE`, since the keyring may put up a dialog.
    pub fn diagnose(folders: &Folders) -> Vec<Finding> {
        let (mut findings, to_install) = models::catalog(folders);
        findings.push(models::chat_model(folders));
        findings.extend(vault::examine(&folders.home));
        findings.push(machine::processor());
        findings.push(machine::room_for_models(&folders.models, &to_install));
        findings.push(machine::room_for_vault(&folders.home));
        findings
    }
}

impl Aspect {
    fn ok(self, detail: impl Into<String>) -> Finding {
        Finding { aspect: self, health: Health::Ok, detail: detail.into(), remedy: None }
    }

    fn note(self, detail: impl Into<String>, remedy: impl Into<String>) -> Finding {
        Finding { health: Health::Note, ..self.fault(detail, remedy) }
    }

    fn fault(self, detail: impl Into<String>, remedy: impl Into<String>) -> Finding {
        Finding { aspect: self, health: Health::Fault, detail: detail.into(), remedy: Some(remedy.into()) }
    }
}
