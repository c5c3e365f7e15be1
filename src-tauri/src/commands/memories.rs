//! Reading memories, adding them, and correcting them.

use rosemary_memory::{
    Added, Addition, Cancel, Id, Keeping, Listed, Memory, MemoryDetail, MemoryPage, Narrowing, Order, Result, Timeline,
    TimelineView,
};
use tauri::State;

use crate::desk::Desk;

#[tauri::command]
pub async fn browse_memories(
    desk: State<'_, Desk>,
    narrowing: Narrowing,
    order: Order,
    offset: usize,
    limit: usize,
) -> Result<MemoryPage> {
    desk.in_profile(move |app, scope| app.browse(scope, &narrowing, order, offset, limit)).await
}

#[tauri::command]
pub async fn similar_memories(desk: State<'_, Desk>, narrowing: Narrowing) -> Result<Vec<Listed>> {
    let cancel = desk.memory_search.begin();
    desk.in_profile(move |app, scope| app.similar_memories(scope, &narrowing, &cancel)).await
}

#[tauri::command]
pub async fn timeline(desk: State<'_, Desk>, view: TimelineView) -> Result<Timeline> {
    desk.in_profile(move |app, scope| app.timeline(scope, &view)).await
}

#[tauri::command]
pub async fn memory_detail(desk: State<'_, Desk>, id: Id<Memory>) -> Result<MemoryDetail> {
    desk.in_profile(move |app, scope| app.memory_within(scope, id).and_then(|_| app.detail(id))).await
}

#[tauri::command]
pub async fn add_memory(desk: State<'_, Desk>, text: String) -> Result<Added> {
    add(&desk, text, Keeping::Verbatim).await
}

#[tauri::command]
pub async fn learn_from(desk: State<'_, Desk>, text: String) -> Result<Added> {
    add(&desk, text, Keeping::Explained).await
}

#[tauri::command]
pub async fn edit_memory(desk: State<'_, Desk>, id: Id<Memory>, text: String) -> Result<Memory> {
    desk.in_profile(move |app, scope| app.memory_within(scope, id).and_then(|_| app.correct(id, &text))).await
}

async fn add(desk: &Desk, text: String, keeping: Keeping) -> Result<Added> {
    let mut addition = Addition::new(text, desk.profile().await?);
    addition.keeping = keeping;
    desk.run(|app| app.add(addition, &Cancel::default())).await
}
