//! Whether the vault opens, is private and sound, and has work that it could not finish.

use std::fs::{self, Permissions};
use std::io::ErrorKind;
use std::path::Path;

use rosemary_core::{Error, ErrorCode, Result};
use rosemary_vault::{Db, Passphrase, Vault, files};

use super::{Aspect, Finding};
use crate::backups::AutomaticBackups;

const CHECK_FOLDER: &str = "Check that the vault's folder (ROSEMARY_HOME) is yours to write to, on a disk with room.";

pub fn examine(home: &Path) -> Vec<Finding> {
    let file = match fs::metadata(home.join(files::VAULT)) {
        Ok(file) => file,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let remedy = "Your first memory makes one. If you had one, set ROSEMARY_HOME to its folder.";
            return vec![Aspect::Vault.note("There is none yet.", remedy)];
        }
        Err(error) => {
            return vec![Aspect::Vault.fault(format!("It cannot be reached: {}.", error.kind()), CHECK_FOLDER)];
        }
    };
    let mut findings = contents(home).unwrap_or_else(|error| vec![refusal(Aspect::Vault, &error)]);
    findings.push(permissions(&file.permissions()));
    if !AutomaticBackups::read(home).is_ok_and(|backups| backups.failure.is_none()) {
        findings
            .push(Aspect::Backups.fault("The last automatic backup failed.", "`rosemary backup --status` says why."));
    }
    if files::is_locked(home) {
        findings.push(Aspect::Clients.note("The vault is locked to every client.", "`rosemary unlock` lets them in."));
    }
    findings
}

fn contents(home: &Path) -> Result<Vec<Finding>> {
    let Some(vault) = Vault::open_as_it_is(home, Passphrase::from_environment()?.as_ref())? else {
        let remedy = "`rosemary check` upgrades it, as any use does, and then examines it.";
        return Ok(vec![Aspect::Vault.note("It is of an older format, and was not examined.", remedy)]);
    };
    let look = |aspect, examine: fn(&Db) -> Result<Finding>| {
        vault.read(examine).unwrap_or_else(|error| refusal(aspect, &error))
    };
    Ok(vec![
        Aspect::Vault.ok(if vault.is_encrypted {
            "It opens, and is encrypted."
        } else {
            "It opens, with no passphrase."
        }),
        look(Aspect::Integrity, integrity),
        look(Aspect::Jobs, jobs),
        look(Aspect::Scrub, scrub),
    ])
}

fn refusal(aspect: Aspect, error: &Error) -> Finding {
    match error.code {
        ErrorCode::Locked => aspect.note(
            "It is locked by a passphrase, and was not examined. If it never had one, it is damaged.",
            "Set ROSEMARY_PASSPHRASE, or run `rosemary check`, which asks for it.",
        ),
        ErrorCode::WrongPassphrase | ErrorCode::InvalidInput => {
            aspect.fault("ROSEMARY_PASSPHRASE does not hold its passphrase.", "Correct that variable, or unset it.")
        }
        ErrorCode::VaultTooNew => aspect.fault("It was written by a newer Rosemary.", "Update Rosemary."),
        ErrorCode::VaultBusy => aspect.fault("Another program is holding it.", "Close that, and try again."),
        ErrorCode::DiskFull | ErrorCode::FileFailed => aspect.fault("Its files cannot be used.", CHECK_FOLDER),
        _ => aspect.fault(
            "It is damaged.",
            "Run `rosemary backup --restore FILE`, or move it aside and import your latest export.",
        ),
    }
}

fn integrity(db: &Db) -> Result<Finding> {
    Ok(match db.faults()?.len() {
        0 => Aspect::Integrity.ok("No damage was found."),
        count => Aspect::Integrity
            .fault(format!("Faults in the vault: {count}."), "`rosemary check` lists them, and says what to do."),
    })
}

fn jobs(db: &Db) -> Result<Finding> {
    Ok(match db.failed_jobs()?.len() {
        0 => Aspect::Jobs.ok(format!("None has failed. Waiting: {}.", db.waiting_jobs()?)),
        count => Aspect::Jobs.fault(
            format!("Failed: {count}."),
            "`rosemary queue` says why, and `rosemary extract --retry` tries again.",
        ),
    })
}

fn scrub(db: &Db) -> Result<Finding> {
    Ok(match db.is_scrub_pending()? {
        false => Aspect::Scrub.ok("No erasure is unfinished."),
        true => Aspect::Scrub.fault(
            "An erasure is unfinished, so its text may still be in the vault's files.",
            "Run `rosemary check`, which finishes it if the disk has room.",
        ),
    })
}

fn permissions(permissions: &Permissions) -> Finding {
    let remedy = format!("Run `chmod 600 {}` in the vault's folder.", files::VAULT);
    #[cfg(unix)]
    if std::os::unix::fs::PermissionsExt::mode(permissions) & 0o077 != 0 {
        return Aspect::Permissions.fault("The vault's file is open to other accounts.", remedy);
    }
    let (sound, remedy) = match cfg!(unix) {
        true => ("Only you may read the vault's file.", remedy),
        false => ("The vault's file is as private as its folder.", "Turn Read-only off in its properties.".into()),
    };
    match permissions.readonly() {
        true => Aspect::Permissions.fault("The vault's file is read-only.", remedy),
        false => Aspect::Permissions.ok(sound),
    }
}
