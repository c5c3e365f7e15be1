//! What waits for review, and the user's decisions. Each gives the token that undoes it, unless it changed nothing.

use rosemary_memory::internal::{Decision, Repair, Review};
use rosemary_memory::{Id, Memory, Result};
use tauri::State;

use crate::desk::Desk;

/// The first 100 of each, and what is left of the 30 suggestions after a large import.
#[tauri::command]
pub async fn review(desk: State<'_, Desk>) -> Result<Review> {
    desk.in_profile(|app, scope| app.review(scope)).await
}

/// Held memories and conflicts, for the badge.
#[tauri::command]
pub async fn review_count(desk: State<'_, Desk>) -> Result<usize> {
    desk.in_profile(|app, scope| app.review_count(scope)).await
}

#[tauri::command]
pub async fn dismiss_suggestions(desk: State<'_, Desk>) -> Result<Option<u32>> {
    desk.undoably(|app, scope| app.dismiss_suggestions(scope)).await
}

/// On at most a page of memories, all or none. `unlearn` deletes, and restores what it replaced.
#[tauri::command]
pub async fn decide(desk: State<'_, Desk>, ids: Vec<Id<Memory>>, decision: Decision) -> Result<Option<u32>> {
    desk.undoably(move |app, scope| app.decide_all(scope, &ids, decision)).await
}

/// They are recalled up to and including that date. With none, they last.
#[tauri::command]
pub async fn expire_memories(desk: State<'_, Desk>, ids: Vec<Id<Memory>>, date: Option<String>) -> Result<Option<u32>> {
    // Parsed here, so that a mistyped date gets the engine's advice and not a decoder's complaint.
    let date = date.as_deref().map(str::parse).transpose()?;
    desk.undoably(move |app, scope| app.expire(scope, &ids, date)).await
}

/// Confirms `kept`, which replaces `other`.
#[tauri::command]
pub async fn keep_one(desk: State<'_, Desk>, kept: Id<Memory>, other: Id<Memory>) -> Result<Option<u32>> {
    desk.undoably(move |app, scope| app.keep_one(scope, kept, other)).await
}

#[tauri::command]
pub async fn keep_both(desk: State<'_, Desk>, one: Id<Memory>, other: Id<Memory>) -> Result<Option<u32>> {
    desk.undoably(move |app, scope| app.keep_both(scope, one, other)).await
}

/// Puts right what reading made of a memory, and leaves its words alone.
#[tauri::command]
pub async fn repair(desk: State<'_, Desk>, id: Id<Memory>, repair: Repair) -> Result<Option<u32>> {
    desk.undoably(move |app, scope| app.repair(scope, id, repair)).await
}

/// Puts back all that the decision changed. Refused if one of its memories has changed since.
#[tauri::command]
pub async fn undo(desk: State<'_, Desk>, token: u32) -> Result<()> {
    let undo = desk.undoable.get(token)?;
    desk.run(move |app| app.undo(&undo)).await?;
    desk.undoable.remove(token);
    Ok(())
}
