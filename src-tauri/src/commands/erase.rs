//! Erasing, with its preview and its receipts.

use rosemary_memory::{Conversation, ErasurePreview, ErasureTarget, Id, Receipt, Result, Scope};
use serde::Deserialize;
use tauri::State;

use crate::desk::Desk;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Options {
    also: Vec<Id<Conversation>>,
    profile_only: bool,
}

#[tauri::command]
pub async fn preview_erasure(desk: State<'_, Desk>, target: ErasureTarget, options: Options) -> Result<ErasurePreview> {
    desk.in_profile(move |app, scope| app.preview_erasure_with(&target, &options.also, options.reach(&target, scope)))
        .await
}

#[tauri::command]
pub async fn erase(desk: State<'_, Desk>, target: ErasureTarget, options: Options) -> Result<Receipt> {
    // Before it, since an erasure whose scrub fails has erased all the same.
    desk.private_chat.end();
    desk.in_profile(move |app, scope| app.erase_with(&target, &options.also, options.reach(&target, scope))).await
}

#[tauri::command]
pub async fn receipts(desk: State<'_, Desk>) -> Result<Vec<Receipt>> {
    desk.run(|app| app.receipts()).await
}

impl Options {
    /// "Erase everything" empties the vault, and an import goes whole. The rest stay within the profile.
    fn reach<'a>(&self, target: &ErasureTarget, profile: &'a Scope) -> Option<&'a Scope> {
        (self.profile_only || !matches!(target, ErasureTarget::Everything | ErasureTarget::Import(_)))
            .then_some(profile)
    }
}
