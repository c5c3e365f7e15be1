//! Reading memories, and the user's changes to them.

use rosemary_memory::{Added, Addition, Cancel, Id, Keeping, Memory, MemoryDetail, Result, Scope, Search, View};
use tauri::State;

use crate::desk::Desk;

/// A screen has room for more results than the engine gives unasked.
const SEARCH_RESULTS: usize = 50;

#[tauri::command]
pub async fn list_memories(desk: State<'_, Desk>) -> Result<Vec<Memory>> {
    let mut view = View::default();
    view.all = true;
    desk.run(|app| app.list(&Scope::default(), view)).await
}

#[tauri::command]
pub async fn search_memories(desk: State<'_, Desk>, query: String) -> Result<Vec<Memory>> {
    let mut search = Search::new(query, Scope::default());
    search.top_k = SEARCH_RESULTS;
    let hits = desk.run(move |app| app.search_memories(&search, &Cancel::default())).await?;
    Ok(hits.into_iter().map(|hit| hit.item).collect())
}

#[tauri::command]
pub async fn memory_detail(desk: State<'_, Desk>, id: Id<Memory>) -> Result<MemoryDetail> {
    desk.run(move |app| app.detail(id)).await
}

#[tauri::command]
pub async fn add_memory(desk: State<'_, Desk>, text: String) -> Result<Added> {
    let mut addition = Addition::new(text, Scope::default());
    addition.keeping = Keeping::Verbatim;
    desk.run(|app| app.add(addition, &Cancel::default())).await
}

#[tauri::command]
pub async fn edit_memory(desk: State<'_, Desk>, id: Id<Memory>, text: String) -> Result<Memory> {
    desk.run(move |app| app.correct(id, &text)).await
}

#[tauri::command]
pub async fn confirm_memory(desk: State<'_, Desk>, id: Id<Memory>) -> Result<Memory> {
    desk.run(move |app| app.confirm(id)).await
}

#[tauri::command]
pub async fn pin_memory(desk: State<'_, Desk>, id: Id<Memory>, pinned: bool) -> Result<Memory> {
    desk.run(move |app| app.pin(id, pinned)).await
}

#[tauri::command]
pub async fn delete_memory(desk: State<'_, Desk>, id: Id<Memory>) -> Result<Memory> {
    desk.run(move |app| app.delete(id)).await
}

#[tauri::command]
pub async fn restore_memory(desk: State<'_, Desk>, id: Id<Memory>) -> Result<Memory> {
    desk.run(move |app| app.restore(id)).await
}
