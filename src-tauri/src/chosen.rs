//! The files that the user chose or dropped. The page learns their names, and can only say "use those".

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rosemary_memory::{Error, ErrorCode, Result};
use tauri::DragDropEvent;
use tauri::ipc::Channel;

use crate::threads::{lock, tell};

#[derive(Default)]
pub struct Chosen {
    pub to_import: Files,
    pub to_restore: Files,
    pub for_backups: Files,
    /// Apart from `to_import`, since the page may be in no state to take a drop.
    pub dropped: Files,
    /// Several chats may each have some waiting, so the page knows them by number.
    pub photos: Files,
    listener: Mutex<Option<DropListener>>,
}

pub struct DropListener {
    pub on_hover: Channel<bool>,
    pub on_drop: Channel<()>,
}

impl Chosen {
    pub fn listen(&self, listener: DropListener) {
        *lock(&self.listener) = Some(listener);
    }

    pub fn follow(&self, drag: &DragDropEvent) {
        let Some(DropListener { on_hover, on_drop }) = &*lock(&self.listener) else { return };
        // Dragged text and links arrive as paths too.
        let are_files = |paths: &[PathBuf]| !paths.is_empty() && paths.iter().all(|path| path.is_absolute());
        match drag {
            DragDropEvent::Enter { paths, .. } => tell(on_hover, are_files(paths)),
            DragDropEvent::Leave => tell(on_hover, false),
            DragDropEvent::Drop { paths, .. } => {
                tell(on_hover, false);
                if are_files(paths) {
                    self.dropped.keep(paths.clone());
                    tell(on_drop, ());
                }
            }
            _ => {}
        }
    }
}

#[derive(Default)]
pub struct Files(Mutex<Vec<PathBuf>>);

impl Files {
    /// Gives their names.
    pub fn keep(&self, paths: Vec<PathBuf>) -> Vec<String> {
        let names = paths.iter().map(|path| name_of(path)).collect();
        *lock(&self.0) = paths;
        names
    }

    /// Gives its number.
    pub fn add(&self, path: PathBuf) -> usize {
        let mut paths = lock(&self.0);
        paths.push(path);
        paths.len() - 1
    }

    pub fn numbered(&self, numbers: &[usize]) -> Result<Vec<PathBuf>> {
        let paths = lock(&self.0);
        let found = numbers.iter().map(|&number| paths.get(number).cloned()).collect::<Option<_>>();
        found.ok_or_else(|| Error::new(ErrorCode::InvalidInput, "Choose the file again."))
    }

    /// At least one.
    pub fn paths(&self) -> Result<Vec<PathBuf>> {
        let paths = lock(&self.0).clone();
        if paths.is_empty() { Err(Error::new(ErrorCode::InvalidInput, "Choose a file first.")) } else { Ok(paths) }
    }
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}
