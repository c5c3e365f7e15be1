//! Erasing, with its preview and its receipts.

use rosemary_memory::internal::ErasureChoices;
use rosemary_memory::{Conversation, ErasurePreview, ErasureTarget, Id, Message, Receipt, Result};
use serde::Deserialize;
use tauri::State;

use crate::desk::Desk;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ErasureOptions {
    /// Conversations that go whole in the same erasure, from the preview's `related`.
    also: Vec<Id<Conversation>>,
    /// The messages among the preview's `doubtful` that do mean the one who is erased.
    meant: Vec<Id<Message>>,
    /// That of the preview which the user confirmed.
    plan: Option<String>,
    /// Keeps an erasure of everything to the current profile.
    profile_only: bool,
}

impl ErasureOptions {
    fn choices(&self) -> ErasureChoices {
        ErasureChoices { also: self.also.clone(), meant: self.meant.clone(), plan: self.plan.clone() }
    }
}

#[tauri::command]
pub async fn preview_erasure(
    desk: State<'_, Desk>,
    target: ErasureTarget,
    options: ErasureOptions,
) -> Result<ErasurePreview> {
    desk.in_profile(move |app, scope| {
        app.preview_erasure_with(&target, &options.choices(), target.scope_from(scope, options.profile_only))
    })
    .await
}

#[tauri::command]
pub async fn erase(desk: State<'_, Desk>, target: ErasureTarget, options: ErasureOptions) -> Result<Receipt> {
    // Before it, since an erasure whose scrub fails has erased all the same.
    desk.private_chat.end();
    desk.in_profile(move |app, scope| {
        app.erase_with(&target, &options.choices(), target.scope_from(scope, options.profile_only))
    })
    .await
}

/// Counts the vault's erasures, whichever process made them, and drops the undos from before the last.
#[tauri::command]
pub async fn follow_erasures(desk: State<'_, Desk>) -> Result<i64> {
    let erasures = desk.run(|app| app.erasure_count()).await?;
    desk.undoable.follow_erasures(erasures);
    Ok(erasures)
}

/// Those of the whole vault, newest first.
#[tauri::command]
pub async fn receipts(desk: State<'_, Desk>) -> Result<Vec<Receipt>> {
    desk.run(|app| app.receipts()).await
}
