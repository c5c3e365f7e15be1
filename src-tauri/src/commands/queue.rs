//! The background worker and its queue.

use rosemary_memory::internal::{QueueStatus, RereadChanges, RereadPreview};
use rosemary_memory::{Cancel, Result};
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager, State};

use super::connections::Relay;
use crate::desk::Desk;
use crate::threads::tell;

/// Opens the vault, starts working its queue, and reports every change, whichever process made it.
#[tauri::command]
pub async fn watch(desk: State<'_, Desk>, window: AppHandle, on_change: Channel<()>) -> Result<()> {
    desk.with_access(|access| access.watch(move || tell(&on_change, ()))).await?;
    desk.run(move |app| {
        if app.is_encrypted() {
            window.state::<Relay>().start(&window);
        }
        Ok(())
    })
    .await
}

#[tauri::command]
pub async fn queue(desk: State<'_, Desk>) -> Result<QueueStatus> {
    desk.run(|app| app.queue()).await
}

#[tauri::command]
pub async fn retry_failed(desk: State<'_, Desk>) -> Result<()> {
    desk.run(|app| app.retry_failed()).await
}

#[tauri::command]
pub async fn pause(desk: State<'_, Desk>, paused: bool) -> Result<()> {
    desk.run(move |app| app.pause(paused)).await
}

/// Changes nothing, and runs no model.
#[tauri::command]
pub async fn preview_reading_again(desk: State<'_, Desk>) -> Result<RereadPreview> {
    desk.in_profile(|app, scope| app.preview_reading_again(Some(scope))).await
}

/// Queues the messages for the background.
#[tauri::command]
pub async fn read_again(desk: State<'_, Desk>) -> Result<()> {
    desk.in_profile(|app, scope| app.read_again(Some(scope))).await
}

#[tauri::command]
pub async fn reread_changes(desk: State<'_, Desk>) -> Result<RereadChanges> {
    desk.in_profile(|app, scope| app.reread_changes(Some(scope))).await
}

/// Waits for the messages that are being read, and gives what it took back.
#[tauri::command]
pub async fn undo_reading_again(desk: State<'_, Desk>) -> Result<RereadChanges> {
    desk.in_profile(|app, scope| app.undo_reading_again(Some(scope), &Cancel::default())).await
}
