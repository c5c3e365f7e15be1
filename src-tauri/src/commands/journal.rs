//! The journal, its draft, and quick capture.

use rosemary_memory::Result;
use rosemary_memory::internal::Turn;
use tauri::ipc::Channel;
use tauri::{AppHandle, State};

use crate::capture_keys::CaptureKeys;
use crate::desk::Desk;

/// Newest first. A page shorter than `limit` is the last.
#[tauri::command]
pub async fn journal(desk: State<'_, Desk>, offset: usize, limit: usize) -> Result<Vec<Turn>> {
    desk.in_profile(move |app, scope| app.journal(scope, offset, limit)).await
}

#[tauri::command]
pub async fn journal_draft(desk: State<'_, Desk>) -> Result<String> {
    desk.in_profile(|app, scope| app.journal_draft(scope)).await
}

/// Gives it as it was stored. An empty text leaves no draft.
#[tauri::command]
pub async fn keep_draft(desk: State<'_, Desk>, text: String) -> Result<String> {
    desk.in_profile(move |app, scope| app.keep_draft(scope, &text)).await
}

/// Ends the draft. The background reads the entry.
#[tauri::command]
pub async fn write_entry(desk: State<'_, Desk>, text: String) -> Result<()> {
    desk.in_profile(move |app, scope| app.write_entry(scope, &text)).await
}

/// An entry that leaves the draft as it is.
#[tauri::command]
pub async fn capture_thought(desk: State<'_, Desk>, text: String) -> Result<()> {
    desk.in_profile(move |app, scope| app.capture_thought(scope, &text)).await
}

/// Takes the keys of quick capture from every other program, or gives them back. Needs no vault.
#[tauri::command]
pub fn hold_capture_keys(
    app: AppHandle,
    keys: State<'_, CaptureKeys>,
    held: bool,
    on_press: Channel<()>,
) -> Result<()> {
    keys.hold(&app, held.then_some(on_press))
}
