//! Reading memories, adding them, and correcting them.

use rosemary_memory::internal::{
    Listed, MemoryDetail, MemoryPage, Narrowing, Order, Timeline, TimelineView, TypedDates,
};
use rosemary_memory::{Added, Addition, Cancel, Id, Keeping, Memory, Result};
use tauri::State;

use crate::desk::Desk;

/// Pinned first. Loads no model.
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

/// Those of these memories that the list still has, as they now stand.
#[tauri::command]
pub async fn still_listed(desk: State<'_, Desk>, narrowing: Narrowing, ids: Vec<Id<Memory>>) -> Result<Vec<Memory>> {
    desk.in_profile(move |app, scope| app.still_listed(scope, &narrowing, &ids)).await
}

/// Believed memories near the `words` in meaning that do not hold them. It may load a model.
#[tauri::command]
pub async fn similar_memories(desk: State<'_, Desk>, narrowing: Narrowing) -> Result<Vec<Listed>> {
    let cancel = desk.memory_search.begin();
    desk.in_profile(move |app, scope| app.similar_memories(scope, &narrowing, &cancel)).await
}

/// For each category, the `limit` facts nearest the day, with what came before and after them.
#[tauri::command]
pub async fn timeline(desk: State<'_, Desk>, view: TimelineView) -> Result<Timeline> {
    desk.in_profile(move |app, scope| app.timeline(scope, &view)).await
}

/// What a date, or two, may mean as it was typed in a filter.
#[tauri::command]
pub async fn read_dates(desk: State<'_, Desk>, typed: String) -> Result<TypedDates> {
    desk.run(move |app| Ok(app.read_dates(&typed))).await
}

#[tauri::command]
pub async fn memory_detail(desk: State<'_, Desk>, id: Id<Memory>) -> Result<MemoryDetail> {
    desk.in_profile(move |app, scope| app.detail(scope, id)).await
}

/// The memories that these replaced, and that restoring would bring back.
#[tauri::command]
pub async fn replaced_by(desk: State<'_, Desk>, ids: Vec<Id<Memory>>) -> Result<Vec<Memory>> {
    desk.in_profile(move |app, scope| app.replaced_by(Some(scope), &ids)).await
}

#[tauri::command]
pub async fn add_memory(desk: State<'_, Desk>, text: String) -> Result<(Added, Option<u32>)> {
    let text = desk.in_profile(move |app, scope| app.as_known(scope, &text)).await?;
    add(&desk, text, Keeping::Verbatim).await
}

/// Extracts the facts in a text, and gives a verdict on each sentence. It runs the models.
#[tauri::command]
pub async fn learn_from(desk: State<'_, Desk>, text: String) -> Result<(Added, Option<u32>)> {
    add(&desk, text, Keeping::Explained).await
}

#[tauri::command]
pub async fn edit_memory(desk: State<'_, Desk>, id: Id<Memory>, text: String) -> Result<Option<u32>> {
    desk.undoably(move |app, scope| app.correct_within(scope, id, &app.in_stored_voice(scope, id, &text)?)).await
}

async fn add(desk: &Desk, text: String, keeping: Keeping) -> Result<(Added, Option<u32>)> {
    let mut addition = Addition::new(text, desk.profile().await?);
    addition.keeping = keeping;
    let (scope, text) = (addition.scope.clone(), addition.text.clone());
    let (added, undo) =
        desk.run(move |app| app.add_undoably(&scope, &text, || app.add_unlisted(addition, &Cancel::default()))).await?;
    Ok((added, desk.undoable.keep(undo)))
}
