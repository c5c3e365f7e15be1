//! Installing the models and choosing among them. Only the choice of embedder needs the vault.

use rosemary_memory::internal::{ChatModel, EmbedderStatus, ModelSettings, Speed};
use rosemary_memory::{Error, ErrorCode, Folders, ModelStatus, PullProgress, Result};
use tauri::ipc::Channel;
use tauri::{State, WebviewWindow};

use crate::desk::Desk;
use crate::dialogs;
use crate::threads::{blocking, tell};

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

#[tauri::command]
pub async fn bench_model() -> Result<Speed> {
    blocking(|| installer()?.bench()).await
}

#[tauri::command]
pub async fn chat_models() -> Result<Vec<ChatModel>> {
    blocking(|| installer()?.chat_models()).await
}

#[tauri::command]
pub async fn choose_chat_model(name: String) -> Result<Vec<ChatModel>> {
    blocking(move || installer()?.choose_chat_model(&name)).await?;
    chat_models().await
}

/// Gives nothing if the dialog was dismissed.
#[tauri::command]
pub async fn choose_chat_model_file(window: WebviewWindow) -> Result<Option<Vec<ChatModel>>> {
    let Some(file) = blocking(move || dialogs::chat_model(&window)).await? else { return Ok(None) };
    blocking(move || installer()?.choose_chat_file(&file)).await?;
    chat_models().await.map(Some)
}

/// Both fields hold the `name` of a model.
#[tauri::command]
pub async fn embedder(desk: State<'_, Desk>) -> Result<EmbedderStatus> {
    desk.run(|app| app.embedder()).await
}

/// Takes `english` or `multilingual`. The background embeds every text anew: see `unembedded` in the queue's status.
#[tauri::command]
pub async fn choose_embedder(desk: State<'_, Desk>, name: String) -> Result<EmbedderStatus> {
    desk.run(move |app| app.choose_embedder(&name).and_then(|()| app.embedder())).await
}

fn installer() -> Result<ModelSettings> {
    Ok(ModelSettings::new(&Folders::from_environment()?))
}
