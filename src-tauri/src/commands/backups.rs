//! Automatic backups, which are of the whole vault.

use std::num::NonZeroU16;

use rosemary_memory::internal::{AutomaticBackups, Schedule};
use rosemary_memory::{Error, ErrorCode, Result};
use tauri::{State, WebviewWindow};

use crate::chosen::Chosen;
use crate::desk::Desk;
use crate::dialogs;
use crate::threads::blocking;

#[tauri::command]
pub async fn automatic_backups(desk: State<'_, Desk>) -> Result<AutomaticBackups> {
    desk.run(|app| app.automatic_backups()).await
}

/// Why the last automatic backup failed, if it did.
#[tauri::command]
pub async fn backup_failure(desk: State<'_, Desk>) -> Result<Option<Error>> {
    desk.run(|app| Ok(app.backup_failure())).await
}

#[tauri::command]
pub async fn are_backups_offered(desk: State<'_, Desk>) -> Result<bool> {
    desk.run(|app| app.are_backups_offered()).await
}

#[tauri::command]
pub async fn decline_backups(desk: State<'_, Desk>) -> Result<()> {
    desk.run(|app| app.decline_backups()).await
}

/// Gives its path, unless the dialog was dismissed.
#[tauri::command]
pub async fn choose_backup_folder(chosen: State<'_, Chosen>, window: WebviewWindow) -> Result<Option<String>> {
    let Some(folder) = blocking(move || dialogs::folder_for_backups(&window)).await? else { return Ok(None) };
    let path = folder.display().to_string();
    chosen.for_backups.keep(vec![folder]);
    Ok(Some(path))
}

/// Makes the first backup at once, in the folder that was chosen or else in that of the present schedule.
#[tauri::command]
pub async fn start_backups(
    desk: State<'_, Desk>,
    chosen: State<'_, Chosen>,
    every_days: u16,
    keep: u16,
    in_chosen_folder: bool,
) -> Result<()> {
    let refuse = |message| Error::new(ErrorCode::InvalidInput, message);
    let numbers = NonZeroU16::new(every_days).zip(NonZeroU16::new(keep));
    let (every_days, keep) = numbers.ok_or_else(|| refuse("The days and the number to keep must be at least 1."))?;
    let chosen = in_chosen_folder.then(|| chosen.for_backups.paths()).transpose()?.and_then(|mut paths| paths.pop());
    desk.run(move |app| {
        let present = app.automatic_backups()?.schedule.map(|schedule| schedule.folder);
        let folder = chosen.or(present).ok_or_else(|| refuse("Choose a folder first."))?;
        app.start_backups(Schedule { every_days, folder, keep }).map(drop)
    })
    .await
}

#[tauri::command]
pub async fn stop_backups(desk: State<'_, Desk>) -> Result<()> {
    desk.run(|app| app.stop_backups().map(drop)).await
}

/// Tries again after a failure, which `backupFailure` shows if it remains.
#[tauri::command]
pub async fn retry_backup(desk: State<'_, Desk>) -> Result<()> {
    desk.run(|app| app.back_up_if_due()).await
}

/// Makes a new one, and removes the older ones that can be reached.
#[tauri::command]
pub async fn replace_backups(desk: State<'_, Desk>) -> Result<()> {
    desk.run(|app| app.replace_backups().map(drop)).await
}
