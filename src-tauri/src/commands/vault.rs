//! The vault as a whole: its lock, its passphrase, its health and its removal.

use rosemary_memory::internal::{CheckReport, Storage};
use rosemary_memory::{Error, ErrorCode, Folders, Passphrase, Result};
use tauri::{AppHandle, State, WebviewWindow};

use crate::access::{Key, closed_vault};
use crate::desk::Desk;
use crate::threads::blocking;

#[tauri::command]
pub async fn is_encrypted(desk: State<'_, Desk>) -> Result<bool> {
    desk.run(|app| Ok(app.is_encrypted())).await
}

#[tauri::command]
pub async fn unlock(desk: State<'_, Desk>, passphrase: String) -> Result<()> {
    let passphrase = Passphrase::new(passphrase)?;
    desk.with_access(|access| access.unlock(passphrase)).await
}

#[tauri::command]
pub async fn lock(desk: State<'_, Desk>) -> Result<()> {
    // The window locks even if the clients cannot be shut out, and then says so.
    desk.while_closed(|| Ok((Key::Withheld, closed_vault().and_then(|vault| vault.lock_clients(true))))).await?
}

/// Sets it if there is no `old`, and removes it if there is no `next`.
#[tauri::command]
pub async fn change_passphrase(desk: State<'_, Desk>, old: Option<String>, next: Option<String>) -> Result<()> {
    let (old, next) = (old.map(Passphrase::new).transpose()?, next.map(Passphrase::new).transpose()?);
    // Tried first, so that a slip of the finger stops no import and unloads no model.
    let old = blocking(|| try_opening(old.as_ref()).map(|()| old)).await?;
    desk.while_closed(move || match closed_vault()?.change_passphrase(old.as_ref(), next.as_ref()) {
        Err(error) if try_opening(next.as_ref()).is_err() => Err(error),
        // The keyring can fail after the vault has its new passphrase.
        outcome => Ok((next.into(), outcome)),
    })
    .await?
}

#[tauri::command]
pub async fn is_in_keyring() -> Result<bool> {
    blocking(|| Ok(closed_vault()?.is_in_keyring())).await
}

/// With no passphrase, takes it out.
#[tauri::command]
pub async fn keep_in_keyring(passphrase: Option<String>) -> Result<()> {
    let passphrase = passphrase.map(Passphrase::new).transpose()?;
    blocking(move || closed_vault()?.keep_in_keyring(passphrase.as_ref())).await
}

/// Once the vault is gone, no command opens one. Gives the places removed, and why anything else had to stay.
#[tauri::command]
pub async fn remove_all(
    desk: State<'_, Desk>,
    window: WebviewWindow,
    with_models: bool,
) -> Result<(Vec<String>, Option<Error>)> {
    desk.pull.stop();
    let removal = desk.while_closed(move || {
        let vault = closed_vault()?;
        match vault.remove_all(with_models) {
            Err(error) if vault.exists() => Err(error),
            outcome => Ok((Key::Removed, outcome)),
        }
    });
    let removed = removal.await?;
    let uncleared = window.clear_all_browsing_data().err().map(|cause| {
        Error::new(ErrorCode::Internal, format!("The window's own storage was not cleared: {cause}. Quit to clear it."))
    });
    let places = removed.iter().flatten().map(|place| place.display().to_string()).collect();
    Ok((places, removed.err().or(uncleared)))
}

#[tauri::command]
pub async fn storage() -> Result<Storage> {
    blocking(|| Storage::of(&Folders::from_environment()?)).await
}

#[tauri::command]
pub async fn check_vault(desk: State<'_, Desk>) -> Result<CheckReport> {
    desk.run(|app| app.check()).await
}

#[tauri::command]
pub fn quit(app: AppHandle) {
    app.exit(0);
}

fn try_opening(passphrase: Option<&Passphrase>) -> Result<()> {
    closed_vault()?.open(passphrase).map(|app| app.lock())
}
