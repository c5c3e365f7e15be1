//! The profile's watched folders. Learning from them is left to the background worker.

use std::path::Path;

use rosemary_memory::internal::{SyncReport, WatchedFolder};
use rosemary_memory::{Cancel, Id, PastImport, Result};
use tauri::{State, WebviewWindow};

use crate::desk::Desk;
use crate::dialogs;

#[tauri::command]
pub async fn watched_folders(desk: State<'_, Desk>) -> Result<Vec<WatchedFolder>> {
    desk.in_profile(|app, scope| app.watched_folders(Some(scope))).await
}

/// Asks for a folder, and gives the report of its first sync, unless the dialog was dismissed.
#[tauri::command]
pub async fn watch_folder(desk: State<'_, Desk>, window: WebviewWindow) -> Result<Option<SyncReport>> {
    desk.in_profile(move |app, scope| {
        let watch = |folder: &Path| app.watch_folder(folder, scope, None, &mut |_| {}, &Cancel::default());
        dialogs::folder_to_watch(&window)?.as_deref().map(watch).transpose()
    })
    .await
}

/// Says which speaker or document in the folder is the user, and reads it again.
#[tauri::command]
pub async fn watch_folder_as(desk: State<'_, Desk>, id: Id<PastImport>, me: Vec<String>) -> Result<SyncReport> {
    desk.in_profile(move |app, scope| {
        let WatchedFolder { path, scope, .. } = app.watched_folder(Some(scope), id)?;
        app.watch_folder(Path::new(&path), &scope, Some(&me), &mut |_| {}, &Cancel::default())
    })
    .await
}

#[tauri::command]
pub async fn sync_folder(desk: State<'_, Desk>, id: Id<PastImport>) -> Result<SyncReport> {
    desk.in_profile(move |app, scope| {
        app.sync_folder(&app.watched_folder(Some(scope), id)?, &mut |_| {}, &Cancel::default())
    })
    .await
}

/// It also ends a sync of that folder.
#[tauri::command]
pub async fn stop_watching(desk: State<'_, Desk>, id: Id<PastImport>) -> Result<()> {
    desk.in_profile(move |app, scope| app.stop_watching(&app.watched_folder(Some(scope), id)?)).await
}
