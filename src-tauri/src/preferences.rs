//! How the window looks. A small file beside the remembered window, so that a locked vault has its theme too.

use std::fs;
use std::io::ErrorKind;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use rosemary_memory::{Error, ErrorCode, Result};
use serde::{Deserialize, Serialize};
use tauri::{AppHandle, Manager};

const ZOOMS: RangeInclusive<u16> = 50..=200;

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: Theme,
    /// In per cent.
    zoom: u16,
    sidebar_collapsed: bool,
    /// The keys of quick capture work in other programs too.
    capture_anywhere: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    System,
    Light,
    Dark,
}

impl Default for Preferences {
    fn default() -> Self {
        Self { theme: Theme::System, zoom: 100, sidebar_collapsed: false, capture_anywhere: true }
    }
}

impl Preferences {
    pub fn read(app: &AppHandle) -> Result<Self> {
        Self::read_from(&file(app)?)
    }

    pub fn write(self, app: &AppHandle) -> Result<()> {
        self.write_to(&file(app)?)
    }

    pub fn checked(self) -> Result<Self> {
        let refusal = || format!("The zoom must be from {}% to {}%", ZOOMS.start(), ZOOMS.end());
        if ZOOMS.contains(&self.zoom) { Ok(self) } else { Err(Error::new(ErrorCode::InvalidInput, refusal())) }
    }

    pub fn scale(self) -> f64 {
        f64::from(self.zoom) / 100.0
    }

    fn read_from(file: &Path) -> Result<Self> {
        let read = match fs::read(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            Err(error) => Err(error.to_string()),
            Ok(bytes) => serde_json::from_slice::<Self>(&bytes).map_err(|error| error.to_string()),
        };
        read.and_then(|read| read.checked().map_err(|error| error.message)).map_err(|cause| {
            let message = format!("Cannot read {}: {cause}. Choose a theme or a zoom to replace it.", file.display());
            Error::new(ErrorCode::FileFailed, message)
        })
    }

    fn write_to(self, file: &Path) -> Result<()> {
        let partial = file.with_extension("partial");
        let write = || {
            file.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(&partial, serde_json::to_vec_pretty(&self)?)?;
            fs::rename(&partial, file)
        };
        write().map_err(|cause| {
            let message = format!("Cannot write {}: {cause}. The change lasts until you quit.", file.display());
            Error::new(ErrorCode::FileFailed, message)
        })
    }
}

impl Theme {
    /// For the menus, the title bar and the file dialogs.
    pub fn native(self) -> Option<tauri::Theme> {
        match self {
            Self::System => None,
            Self::Light => Some(tauri::Theme::Light),
            Self::Dark => Some(tauri::Theme::Dark),
        }
    }
}

fn file(app: &AppHandle) -> Result<PathBuf> {
    let folder = app.path().app_config_dir().map_err(|cause| {
        Error::new(ErrorCode::FileFailed, format!("This account has no folder for preferences: {cause}."))
    })?;
    Ok(folder.join("preferences.json"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_file_is_named_and_the_next_change_replaces_it() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("config/preferences.json");
        assert_eq!(Preferences::read_from(&file).unwrap(), Preferences::default());
        let dark = Preferences { theme: Theme::Dark, zoom: 150, sidebar_collapsed: true, capture_anywhere: false };
        dark.write_to(&file).unwrap();
        for damaged in ["{", r#"{"theme": "sepia"}"#, r#"{"zoom": 0}"#] {
            fs::write(&file, damaged).unwrap();
            assert!(Preferences::read_from(&file).unwrap_err().message.contains("preferences.json"), "{damaged}");
        }
        dark.write_to(&file).unwrap();
        assert_eq!(Preferences::read_from(&file).unwrap(), dark);
    }
}
