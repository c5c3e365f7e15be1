//! Installing the models, which needs no vault.

use rosemary_memory::{Error, ErrorCode, Folders, Installer, ModelStatus, PullProgress, Result};
use tauri::ipc::Channel;
use tauri::{State, WebviewWindow};

use super::tell;
use crate::desk::{Desk, blocking};
use crate::dialogs;

#[tauri::command]
pub async fn models() -> Result<Vec<ModelStatus>> {
    blocking(|| Ok(installer()?.status())).await
}

#[tauri::command]
pub async fn pull_models(
    desk: State<'_, Desk>,
    window: WebviewWindow,
    from_folder: bool,
    on_progress: Channel<PullProgress>,
) -> Result<Vec<ModelStatus>> {
    let cancel = desk.pull.begin();
    blocking(move || {
        let dismissed = || Error::new(ErrorCode::Cancelled, "No folder was chosen.");
        let folder = from_folder.then(|| dialogs::models_folder(&window)?.ok_or_else(dismissed)).transpose()?;
        let installer = installer()?;
        installer.pull(folder.as_deref(), &mut |progress| tell(&on_progress, progress), &cancel)?;
        Ok(installer.status())
    })
    .await
}

#[tauri::command]
pub fn cancel_pull(desk: State<'_, Desk>) {
    desk.pull.stop();
}

fn installer() -> Result<Installer> {
    Ok(Installer::new(&Folders::from_environment()?))
}
