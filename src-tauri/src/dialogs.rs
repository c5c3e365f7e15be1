//! The system's file dialogs. Each blocks until it is answered, and gives `None` if it is dismissed.

use std::path::PathBuf;

use rosemary_memory::{Error, ErrorCode, Result};
use tauri::{WebviewWindow, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder, FilePath};

/// HEIC is among them, so that its owner is told why it cannot be read.
pub const PHOTO_EXTENSIONS: [&str; 6] = ["jpg", "jpeg", "png", "webp", "heic", "heif"];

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

pub fn photos(window: &WebviewWindow) -> Result<Option<Vec<PathBuf>>> {
    // GTK's filters mind the case, and cameras write capitals.
    let capitals = PHOTO_EXTENSIONS.map(str::to_uppercase);
    let extensions = [PHOTO_EXTENSIONS, capitals.each_ref().map(String::as_str)].concat();
    let chosen = dialog(window, "Choose photos").add_filter("Photos", &extensions).blocking_pick_files();
    chosen.map(|files| files.into_iter().map(path).collect()).transpose()
}

pub fn folder_to_import(window: &WebviewWindow) -> Result<Option<PathBuf>> {
    local(dialog(window, "Choose a folder to import").blocking_pick_folder())
}

pub fn folder_to_watch(window: &WebviewWindow) -> Result<Option<PathBuf>> {
    local(dialog(window, "Choose a folder to watch").blocking_pick_folder())
}

pub fn folder_for_backups(window: &WebviewWindow) -> Result<Option<PathBuf>> {
    local(dialog(window, "Choose a folder for backups").blocking_pick_folder())
}

pub fn file_to_export(window: &WebviewWindow, format: &str) -> Result<Option<PathBuf>> {
    let name = match format {
        "json" => "JSON",
        "md" => "Markdown",
        "csv" => "CSV",
        _ => return Err(Error::new(ErrorCode::InvalidInput, "Export as JSON, Markdown or CSV.")),
    };
    let dialog = dialog(window, "Export").set_file_name(format!("rosemary.{format}")).add_filter(name, &[format]);
    local(dialog.blocking_save_file())?.map(|file| completed(file, format)).transpose()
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

/// The engine goes by the extension, and GTK leaves a typed name as it is. So the chosen format's takes the place of
/// another format's, and follows any other ending. A file that nobody was asked about is not replaced.
fn completed(file: PathBuf, format: &str) -> Result<PathBuf> {
    let whole = match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some(ending) if ending == format || (ending, format) == ("markdown", "md") => return Ok(file),
        Some("json" | "md" | "markdown" | "csv") => file.with_extension(format),
        _ => {
            let mut name = file.into_os_string();
            name.push(format!(".{format}"));
            name.into()
        }
    };
    if whole.exists() {
        let message = format!("{} exists already. To replace it, choose that very file.", whole.display());
        return Err(Error::new(ErrorCode::InvalidInput, message));
    }
    Ok(whole)
}

fn local(chosen: Option<FilePath>) -> Result<Option<PathBuf>> {
    chosen.map(path).transpose()
}

fn path(chosen: FilePath) -> Result<PathBuf> {
    chosen.into_path().map_err(|cause| {
        Error::new(ErrorCode::FileFailed, format!("Cannot use that place: {cause}. Choose one on this computer."))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_export_is_named_for_the_format_that_was_chosen() {
        for (typed, format, saved) in [
            ("x.json", "csv", "x.csv"),
            ("memories 30.12.2026", "json", "memories 30.12.2026.json"),
            ("x", "md", "x.md"),
            ("x.CSV", "csv", "x.CSV"),
            ("x.markdown", "md", "x.markdown"),
        ] {
            assert_eq!(completed(typed.into(), format).unwrap(), PathBuf::from(saved));
        }
        assert!(completed("tauri.conf".into(), "json").unwrap_err().message.contains("exists already"));
    }
}
