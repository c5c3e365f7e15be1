//! The system's file dialogs. Each blocks until it is answered, and gives `None` if it is dismissed.

use std::path::PathBuf;

use rosemary_memory::{Error, ErrorCode, Result};
use tauri::{WebviewWindow, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder, FilePath};

pub fn models_folder(window: &WebviewWindow) -> Result<Option<PathBuf>> {
    local(dialog(window, "Choose the folder that holds the models").blocking_pick_folder())
}

pub fn file_to_import(window: &WebviewWindow) -> Result<Option<PathBuf>> {
    local(dialog(window, "Import a file").blocking_pick_file())
}

pub fn file_to_export(window: &WebviewWindow) -> Result<Option<PathBuf>> {
    let dialog = dialog(window, "Export everything").set_file_name("rosemary.json").add_filter("JSON", &["json"]);
    local(dialog.blocking_save_file())
}

fn dialog(window: &WebviewWindow, title: &str) -> FileDialogBuilder<Wry> {
    window.dialog().file().set_parent(window).set_title(title)
}

fn local(chosen: Option<FilePath>) -> Result<Option<PathBuf>> {
    chosen.map(FilePath::into_path).transpose().map_err(|cause| {
        Error::new(ErrorCode::FileFailed, format!("Cannot use that place: {cause}. Choose one on this computer."))
    })
}
