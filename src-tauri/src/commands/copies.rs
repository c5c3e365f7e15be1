//! Exports and backups. Each gives the path written or the name chosen, or `None` if its dialog was dismissed.

use std::path::{Path, PathBuf};

use rosemary_memory::{Passphrase, Result};
use tauri::{State, WebviewWindow};

use crate::access::closed_vault;
use crate::chosen::Chosen;
use crate::desk::Desk;
use crate::dialogs;
use crate::threads::blocking;

/// The format is `json`, `md` or `csv`. Gives the path, unless the dialog was dismissed.
#[tauri::command]
pub async fn export_vault(
    desk: State<'_, Desk>,
    window: WebviewWindow,
    format: String,
    profile_only: bool,
) -> Result<Option<String>> {
    desk.in_profile(move |app, scope| {
        save(dialogs::file_to_export(&window, &format)?, |file| app.export(file, profile_only.then_some(scope)))
    })
    .await
}

#[tauri::command]
pub async fn back_up(desk: State<'_, Desk>, window: WebviewWindow) -> Result<Option<String>> {
    desk.run(move |app| save(dialogs::file_to_back_up_to(&window)?, |file| app.backup(file))).await
}

#[tauri::command]
pub async fn choose_backup(chosen: State<'_, Chosen>, window: WebviewWindow) -> Result<Option<String>> {
    let file = blocking(move || dialogs::backup_to_restore(&window)).await?;
    Ok(file.and_then(|file| chosen.to_restore.keep(vec![file]).pop()))
}

#[tauri::command]
pub async fn restore_backup(
    desk: State<'_, Desk>,
    chosen: State<'_, Chosen>,
    passphrase: Option<String>,
) -> Result<()> {
    let file = chosen.to_restore.paths()?.remove(0);
    let passphrase = passphrase.map(Passphrase::new).transpose()?;
    desk.while_closed(move || {
        closed_vault()?.restore_backup(&file, passphrase.as_ref())?;
        Ok((passphrase.into(), ()))
    })
    .await
}

fn save(file: Option<PathBuf>, write: impl FnOnce(&Path) -> Result<()>) -> Result<Option<String>> {
    file.map(|file| write(&file).map(|()| file.display().to_string())).transpose()
}
