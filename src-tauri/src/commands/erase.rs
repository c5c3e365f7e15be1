//! Erasing, on request and at the end of a lifetime.

use rosemary_memory::{ErasurePreview, ErasureTarget, Lifetimes, Overdue, Receipt, Result, Scope};
use tauri::State;

use crate::desk::Desk;

#[tauri::command]
pub async fn preview_erasure(desk: State<'_, Desk>, target: ErasureTarget) -> Result<ErasurePreview> {
    desk.run(move |app| app.preview_erasure(&target, reach(&target).as_ref())).await
}

#[tauri::command]
pub async fn erase(desk: State<'_, Desk>, target: ErasureTarget) -> Result<Receipt> {
    desk.run(move |app| app.erase(&target, reach(&target).as_ref())).await
}

#[tauri::command]
pub async fn lifetimes(desk: State<'_, Desk>) -> Result<Lifetimes> {
    desk.run(|app| Ok(app.policy(&Scope::default())?.lifetimes)).await
}

#[tauri::command]
pub async fn overdue(desk: State<'_, Desk>, lifetimes: Lifetimes) -> Result<Overdue> {
    desk.run(move |app| app.overdue(&Scope::default(), lifetimes)).await
}

#[tauri::command]
pub async fn set_lifetimes(desk: State<'_, Desk>, lifetimes: Lifetimes) -> Result<()> {
    desk.run(move |app| app.set_lifetimes(&Scope::default(), lifetimes)).await
}

/// "Erase everything" empties the vault, and an import goes whole. The rest stay within the window's scope.
fn reach(target: &ErasureTarget) -> Option<Scope> {
    (!matches!(target, ErasureTarget::Everything | ErasureTarget::Import(_))).then(Scope::default)
}
