//! Choosing files, importing them, and the imports of the past.

use rosemary_memory::{Import, ImportReport, PastImport, Progress, Result};
use tauri::ipc::Channel;
use tauri::{State, WebviewWindow};

use crate::chosen::{Chosen, DropListener};
use crate::desk::Desk;
use crate::dialogs;
use crate::threads::{blocking, tell};

#[tauri::command]
pub fn watch_drops(chosen: State<'_, Chosen>, on_hover: Channel<bool>, on_drop: Channel<()>) {
    chosen.listen(DropListener { on_hover, on_drop });
}

/// Gives their names, unless the dialog was dismissed.
#[tauri::command]
pub async fn choose_files(chosen: State<'_, Chosen>, window: WebviewWindow) -> Result<Option<Vec<String>>> {
    Ok(blocking(move || dialogs::files_to_import(&window)).await?.map(|files| chosen.to_import.keep(files)))
}

#[tauri::command]
pub async fn choose_folder(chosen: State<'_, Chosen>, window: WebviewWindow) -> Result<Option<Vec<String>>> {
    Ok(blocking(move || dialogs::folder_to_import(&window)).await?.map(|folder| chosen.to_import.keep(vec![folder])))
}

#[tauri::command]
pub fn choose_dropped(chosen: State<'_, Chosen>) -> Result<Vec<String>> {
    Ok(chosen.to_import.keep(chosen.dropped.paths()?))
}

/// Leaves embedding and extraction to the background worker.
#[tauri::command]
pub async fn import_chosen(
    desk: State<'_, Desk>,
    chosen: State<'_, Chosen>,
    since: Option<String>,
    until: Option<String>,
    me: Option<String>,
    dry_run: bool,
    on_progress: Channel<Progress>,
) -> Result<ImportReport> {
    let cancel = desk.import.begin();
    let mut import = Import::new(chosen.to_import.paths()?, desk.profile().await?);
    let app = desk.run(Ok).await?;
    import.since = since.map(|typed| app.read_period(&typed)).transpose()?;
    import.until = until.map(|typed| app.read_period(&typed)).transpose()?;
    import.me.extend(me);
    import.dry_run = dry_run;
    let mut told = None;
    // The page draws whole percents, and an export can have a million records.
    let mut report = move |progress: Progress| {
        let percent = (progress.done * 100).checked_div(progress.total);
        if std::mem::replace(&mut told, percent) != percent {
            tell(&on_progress, progress);
        }
    };
    desk.run(move |app| app.import(&import, &mut report, &cancel)).await
}

#[tauri::command]
pub fn stop_import(desk: State<'_, Desk>) {
    desk.import.stop();
}

#[tauri::command]
pub async fn past_imports(desk: State<'_, Desk>) -> Result<Vec<PastImport>> {
    desk.in_profile(|app, scope| app.imports_of(scope)).await
}
