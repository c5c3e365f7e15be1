//! People and things.

use rosemary_memory::internal::{Entity, EntityDetail, EntityKind, EntityPage};
use rosemary_memory::{Id, Memory, Result};
use tauri::State;

use crate::desk::Desk;

/// The most mentioned first. `words` are sought in names, aliases and relations.
#[tauri::command]
pub async fn entities(
    desk: State<'_, Desk>,
    words: String,
    kind: Option<EntityKind>,
    offset: usize,
    limit: usize,
) -> Result<EntityPage> {
    desk.in_profile(move |app, scope| app.browse_entities(scope, &words, kind, offset, limit)).await
}

/// With its 12 closest neighbours. Its memories are browsed like any others.
#[tauri::command]
pub async fn entity_detail(desk: State<'_, Desk>, id: Id<Entity>) -> Result<EntityDetail> {
    desk.in_profile(move |app, scope| app.entity_detail(scope, id)).await
}

#[tauri::command]
pub async fn merge_entities(desk: State<'_, Desk>, kept: Id<Entity>, other: Id<Entity>) -> Result<Option<u32>> {
    desk.undoably(move |app, scope| Ok(app.merge_entities(scope, kept, other)?.1)).await
}

/// Gives the id of the new entity, which these memories now name, and the token that undoes it.
#[tauri::command]
pub async fn split_entity(
    desk: State<'_, Desk>,
    id: Id<Entity>,
    memories: Vec<Id<Memory>>,
) -> Result<(Id<Entity>, Option<u32>)> {
    let (part, undo) = desk.in_profile(move |app, scope| app.split_entity(scope, id, &memories)).await?;
    Ok((part.id, desk.undoable.keep(undo)))
}

#[tauri::command]
pub async fn rename_entity(desk: State<'_, Desk>, id: Id<Entity>, name: String) -> Result<Option<u32>> {
    desk.undoably(move |app, scope| app.rename_entity(scope, id, &name)).await
}
