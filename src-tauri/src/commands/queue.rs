//! The background worker and its queue.

use rosemary_memory::{QueueStatus, Result};
use tauri::State;
use tauri::ipc::Channel;

use crate::desk::Desk;
use crate::threads::tell;

/// Opens the vault, starts working its queue, and reports every change, whichever process made it.
#[tauri::command]
pub async fn watch(desk: State<'_, Desk>, on_change: Channel<()>) -> Result<()> {
    desk.with_access(|access| access.watch(move || tell(&on_change, ()))).await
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
