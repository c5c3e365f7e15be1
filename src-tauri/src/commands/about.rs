//! The pages about the user, about one entity, and about what an import taught.

use rosemary_memory::internal::{AboutYou, Entity, Lines, Passage};
use rosemary_memory::{Id, PastImport, Result};
use tauri::State;

use crate::desk::Desk;

#[tauri::command]
pub async fn about_you(desk: State<'_, Desk>) -> Result<AboutYou> {
    desk.in_profile(|app, scope| app.about_you(scope)).await
}

/// Each of its memories is under one heading, which has `limit` of them at most.
#[tauri::command]
pub async fn entity_story(desk: State<'_, Desk>, id: Id<Entity>, limit: usize) -> Result<Vec<Lines>> {
    desk.in_profile(move |app, scope| app.entity_story(scope, id, limit)).await
}

/// The 50 newest conversations that mention it.
#[tauri::command]
pub async fn entity_mentions(desk: State<'_, Desk>, id: Id<Entity>) -> Result<Vec<Passage>> {
    desk.in_profile(move |app, scope| app.entity_mentions(scope, id)).await
}

/// Those that matter most first.
#[tauri::command]
pub async fn learned_by_import(desk: State<'_, Desk>, id: Id<PastImport>, limit: usize) -> Result<Lines> {
    desk.in_profile(move |app, scope| app.learned_by_import(scope, id, limit)).await
}
