//! The system's file dialogs. Each blocks until it is answered, and gives `None` if it is dismissed.

use std::path::PathBuf;

use rosemary_memory::{Error, ErrorCode, Result};
use tauri::{WebviewWindow, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder, FilePath};

pub fn models_folder(window: &WebviewWindow) -> Result<Option<PathBuf>> {
    local(dialog(window, "Choose the folder that holds the models").blocking_pick_folder())
}

pub fn chat_model(window: &WebviewWindow) -> Result<Option<PathBuf>> {
    local(dialog(window, "Choose a chat model").add_filter("GGUF", &["gguf"]).blocking_pick_file())
}

pub fn files_to_import(window: &WebviewWindow) -> Result<Option<Vec<PathBuf>>> {
    let chosen = dialog(window, "Choose files to import").blocking_pick_files();
    chosen.map(|files| files.into_iter().map(path).collect()).transpose()
}

pub fn folder_to_import(window: &WebviewWindow) -> Result<Option<PathBuf>> {
    local(dialog(window, "Choose a folder to import").blocking_pick_folder())
}

pub fn file_to_export(window: &WebviewWindow, format: &str) -> Result<Option<PathBuf>> {
    let name = match format {
        "json" => "JSON",
        "md" => "Markdown",
        "csv" => "CSV",
        _ => return Err(Error::new(ErrorCode::InvalidInput, "Export as JSON, Markdown or CSV.")),
    };
    let dialog = dialog(window, "Export").set_file_name(format!("rosemary.{format}")).add_filter(name, &[format]);
    Ok(local(dialog.blocking_save_file())?.map(|file| completed(file, format)))
}

pub fn file_to_back_up_to(window: &WebviewWindow) -> Result<Option<PathBuf>> {
    local(dialog(window, "Back up the vault").set_file_name("rosemary.backup").blocking_save_file())
}

pub fn backup_to_restore(window: &WebviewWindow) -> Result<Option<PathBuf>> {
    local(dialog(window, "Choose a backup to restore").blocking_pick_file())
}

fn dialog(window: &WebviewWindow, title: &str) -> FileDialogBuilder<Wry> {
    window.dialog().file().set_parent(window).set_title(title)
}

/// GTK adds no extension to a typed name. Nor does this, if it would replace a file that nobody was asked about.
fn completed(file: PathBuf, extension: &str) -> PathBuf {
    let whole = file.with_extension(extension);
    if file.extension().is_none() && !whole.exists() { whole } else { file }
}

fn local(chosen: Option<FilePath>) -> Result<Option<PathBuf>> {
    chosen.map(path).transpose()
}

fn path(chosen: FilePath) -> Result<PathBuf> {
    chosen.into_path().map_err(|cause| {
        Error::new(ErrorCode::FileFailed, format!("Cannot use that place: {cause}. Choose one on this computer."))
    })
}
