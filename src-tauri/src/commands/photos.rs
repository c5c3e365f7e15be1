//! Attaching photos to a message, and the optional model that describes them.

use std::path::{Path, PathBuf};

use rosemary_memory::{Folders, Installer, ModelStatus, PullProgress, Result};
use serde::Serialize;
use tauri::ipc::Channel;
use tauri::{State, WebviewWindow};

use crate::chosen::{Chosen, name_of};
use crate::desk::Desk;
use crate::dialogs;
use crate::threads::{blocking, tell};

/// A photo that waits to be sent.
#[derive(Serialize)]
pub struct Attached {
    id: usize,
    name: String,
}

/// Gives none if the dialog was dismissed.
#[tauri::command]
pub async fn choose_photos(chosen: State<'_, Chosen>, window: WebviewWindow) -> Result<Vec<Attached>> {
    Ok(attach(&chosen, blocking(move || dialogs::photos(&window)).await?.unwrap_or_default()))
}

/// Gives none unless all that was dropped is named as a photo.
#[tauri::command]
pub fn dropped_photos(chosen: State<'_, Chosen>) -> Result<Vec<Attached>> {
    let is_photo = |path: &Path| {
        path.extension().is_some_and(|own| dialogs::PHOTO_EXTENSIONS.iter().any(|one| own.eq_ignore_ascii_case(one)))
    };
    let dropped = chosen.dropped.paths()?;
    Ok(if dropped.iter().all(|path| is_photo(path)) { attach(&chosen, dropped) } else { Vec::new() })
}

#[tauri::command]
pub async fn photo_model() -> Result<ModelStatus> {
    blocking(|| Ok(Installer::new(&Folders::from_environment()?).photo_model())).await
}

/// `cancel_pull` stops it.
#[tauri::command]
pub async fn pull_photo_model(desk: State<'_, Desk>, on_progress: Channel<PullProgress>) -> Result<ModelStatus> {
    let cancel = desk.pull.begin();
    blocking(move || {
        let installer = Installer::new(&Folders::from_environment()?);
        installer.pull_photo_model(None, &mut |progress| tell(&on_progress, progress), &cancel)?;
        Ok(installer.photo_model())
    })
    .await
}

fn attach(chosen: &Chosen, photos: Vec<PathBuf>) -> Vec<Attached> {
    photos.into_iter().map(|path| Attached { name: name_of(&path), id: chosen.photos.add(path) }).collect()
}
