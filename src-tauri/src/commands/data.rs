//! Erasing, exporting and importing.

use rosemary_memory::{Cancel, ErasurePreview, ErasureTarget, ImportReport, Receipt, Result, Scope};
use tauri::{State, WebviewWindow};

use crate::desk::Desk;
use crate::dialogs;

#[tauri::command]
pub async fn preview_erasure(desk: State<'_, Desk>, target: ErasureTarget) -> Result<ErasurePreview> {
    desk.run(move |app| app.preview_erasure(&target, reach(&target).as_ref())).await
}

#[tauri::command]
pub async fn erase(desk: State<'_, Desk>, target: ErasureTarget) -> Result<Receipt> {
    desk.run(move |app| app.erase(&target, reach(&target).as_ref())).await
}

/// Gives the path written, or `None` if the dialog was dismissed.
#[tauri::command]
pub async fn export_vault(desk: State<'_, Desk>, window: WebviewWindow) -> Result<Option<String>> {
    desk.run(move |app| {
        let Some(path) = dialogs::file_to_export(&window)? else { return Ok(None) };
        app.export(&path, None)?;
        Ok(Some(path.display().to_string()))
    })
    .await
}

/// Leaves extraction to the background worker.
#[tauri::command]
pub async fn import_file(desk: State<'_, Desk>, window: WebviewWindow) -> Result<Option<ImportReport>> {
    desk.run(move |app| {
        let import = |path| app.import(&[path], &Scope::default(), &mut |_| {}, &Cancel::default());
        dialogs::file_to_import(&window)?.map(import).transpose()
    })
    .await
}

/// "Erase everything" empties the vault. Anything narrower stays within the scope that the window shows.
fn reach(target: &ErasureTarget) -> Option<Scope> {
    (!matches!(target, ErasureTarget::Everything)).then(Scope::default)
}
