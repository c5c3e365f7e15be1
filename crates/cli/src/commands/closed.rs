//! What is done to the vault from outside: unlocking it, `passphrase`, `backup --restore` and `remove-data`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rosemary_memory::internal::{App, VaultFolder};
use rosemary_memory::{Cancel, Error, ErrorCode, Folders, Moment, Passphrase};
use serde_json::json;

use crate::arguments::{PassphraseChange, RemoveData};
use crate::terminal::{Meter, Output, ask, note, one_line};

const TRIES: usize = 3;
const NEW_PASSPHRASE: &str = "ROSEMARY_NEW_PASSPHRASE";

pub fn open(folders: &Folders) -> Result<App> {
    let (app, passphrase) = unlock(&VaultFolder::new(folders))?;
    if passphrase.is_some() && !app.is_encrypted() {
        note("warning: A passphrase was given, but the vault is not encrypted. `rosemary passphrase set` encrypts it.");
    }
    if let Some(cause) = app.unfinished_erasure() {
        note(&format!("warning: {cause}"));
    }
    // A fault here must not keep the user from checking or exporting the vault.
    let users = app.users_to_confirm_date().inspect_err(|cause| note(&format!("warning: {cause}")));
    for user in users.unwrap_or_default() {
        note(&format!(
            "warning: The clock has jumped, or Rosemary was not used for over a week, so some of what is past its \
             lifetime has not been erased. If today is {}, run `rosemary policy keep --user {:?}`.",
            Moment::now().day,
            one_line(&user)
        ));
    }
    Ok(app)
}

pub fn passphrase(folders: &Folders, change: Option<PassphraseChange>, output: Output) -> Result<()> {
    let vault = VaultFolder::new(folders);
    let (app, old) = unlock(&vault)?;
    let mut is_encrypted = app.is_encrypted();
    app.lock();
    let rekey = |new: Option<&Passphrase>| {
        Meter::spinner("Rewriting the vault")?.during(|_| anyhow::Ok(vault.change_passphrase(old.as_ref(), new)?))
    };
    match change {
        None => {}
        Some(PassphraseChange::Set) => {
            rekey(Some(&new_passphrase(old.clone().filter(|_| !is_encrypted))?))?;
            note("Nobody can recover a forgotten passphrase. Earlier exports and backups are as they were.");
            if !vault.automatic_backups().is_ok_and(|automatic| automatic.backups.is_empty()) {
                note("`rosemary backup --replace` replaces the automatic ones with one that has the new passphrase.");
            }
            is_encrypted = true;
        }
        Some(PassphraseChange::Remove) => is_encrypted = rekey(None).map(|()| false)?,
        Some(PassphraseChange::Keyring { forget }) => {
            ensure!(forget || is_encrypted, "The vault has no passphrase. `rosemary passphrase set` gives it one.");
            vault.keep_in_keyring(old.as_ref().filter(|_| !forget))?;
        }
    }
    let in_keyring = vault.is_in_keyring();
    output.print(&json!({ "encrypted": is_encrypted, "in_keyring": in_keyring }), |_| {
        match (is_encrypted, in_keyring) {
            (false, _) => "The vault is not encrypted.",
            (true, false) => "The vault is encrypted.",
            (true, true) => "The vault is encrypted, and the system's keyring has its passphrase.",
        }
        .into()
    })
}

pub fn restore(folders: &Folders, file: &Path, yes: bool, output: Output) -> Result<()> {
    let vault = VaultFolder::new(folders);
    if vault.exists() && !yes {
        note("This replaces the vault. What came after the backup is lost, and what was erased since then comes back.");
        ask::confirm("Replace it?", "Nothing was restored", &Cancel::default())?;
    }
    let meter = || Meter::spinner("Restoring").map_err(|error| Error::new(ErrorCode::Internal, error.to_string()));
    let (is_encrypted, _) =
        with_passphrase(Ok(Passphrase::from_environment()?), "The backup's passphrase: ", |passphrase| {
            meter()?.during(|_| vault.restore_backup(file, passphrase))
        })?;
    if !is_encrypted {
        note("note: The backup was not encrypted, so the vault is not. `rosemary passphrase set` encrypts it.");
    }
    let file = file.to_string_lossy();
    output.print(&json!({ "file": file }), |_| format!("Restored the vault from {}.", one_line(&file)))
}

pub fn remove_data(folders: &Folders, RemoveData { models, yes }: RemoveData, output: Output) -> Result<()> {
    if !yes {
        let (home, with_models) = (folders.home.display(), if models { ", and the models" } else { "" });
        note(&format!(
            "This removes the vault in {home} with every user's data and settings, the window's storage{with_models}."
        ));
        ask::confirm("Remove for good?", "Nothing was removed", &Cancel::default())?;
    }
    let removed = VaultFolder::new(folders).remove_all(models)?;
    let removed: Vec<_> = removed.iter().map(|path| path.to_string_lossy()).collect();
    output.print(&json!({ "removed": removed }), |_| {
        let lines: String = removed.iter().map(|path| format!("Removed {}\n", one_line(path))).collect();
        lines + "None of Rosemary's data is left here. Exports and backups are where you put them."
    })
}

pub fn unlock(vault: &VaultFolder) -> Result<(App, Option<Passphrase>)> {
    let open = |passphrase: Option<&Passphrase>| vault.open(passphrase).map_err(|error| offer_restore(vault, error));
    with_passphrase(vault.known_passphrase(), "Passphrase: ", open)
}

fn offer_restore(vault: &VaultFolder, error: Error) -> Error {
    if error.code != ErrorCode::VaultDamaged {
        return error;
    }
    let error = error.and("`rosemary backup --restore FILE` restores a backup.");
    match vault.automatic_backups().map(|mut automatic| automatic.backups.pop()) {
        Ok(Some(newest)) => error.and(&format!("The newest automatic one is {}.", newest.file.display())),
        Ok(None) => error,
        Err(unlisted) => error.and(&unlisted.message),
    }
}

/// Tries the `known` one, and then asks. Gives the passphrase that served too.
fn with_passphrase<T>(
    known: Result<Option<Passphrase>, Error>,
    question: &str,
    attempt: impl Fn(Option<&Passphrase>) -> Result<T, Error>,
) -> Result<(T, Option<Passphrase>)> {
    let attempt = |passphrase: Option<Passphrase>| attempt(passphrase.as_ref()).map(|done| (done, passphrase));
    // A script that sets the variable must fail rather than wait for an answer.
    let tries = if Passphrase::from_environment()?.is_some() { 0 } else { TRIES };
    let mut outcome = known.and_then(attempt);
    for _ in 0..tries {
        let Some(refusal) =
            outcome.as_ref().err().filter(|it| matches!(it.code, ErrorCode::Locked | ErrorCode::WrongPassphrase))
        else {
            break;
        };
        let again = if refusal.code == ErrorCode::WrongPassphrase { "That is the wrong passphrase.\n" } else { "" };
        let typed = ask::passphrase(&format!("{again}{question}"))?;
        outcome = attempt(Some(
            typed.with_context(|| format!("{refusal} There is no terminal to ask on, so set ROSEMARY_PASSPHRASE."))?,
        ));
    }
    Ok(outcome?)
}

/// `given` is that in `ROSEMARY_PASSPHRASE`, if the vault has none yet.
fn new_passphrase(given: Option<Passphrase>) -> Result<Passphrase> {
    if let Some(new) = Passphrase::from_variable(NEW_PASSPHRASE)?.or(given) {
        return Ok(new);
    }
    let new = ask::passphrase("New passphrase: ")?;
    let new =
        new.with_context(|| format!("There is no terminal to ask on. Set {NEW_PASSPHRASE} to the new passphrase."))?;
    ensure!(ask::passphrase("The same again: ")?.as_ref() == Some(&new), "The two differ, so nothing was changed.");
    Ok(new)
}
