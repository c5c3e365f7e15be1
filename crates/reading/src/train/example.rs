//! One labelled example for a head, and the files that examples come from.

use std::fs;
use std::path::{Path, PathBuf};

use rosemary_core::{Error, Result};
use serde::de::DeserializeOwned;

pub struct Example {
    /// Examples of one group are held out together.
    pub group: String,
    /// What a list of errors shows of it.
    pub text: String,
    pub features: Vec<f32>,
    /// For each head, the right class, unless the head has nothing to learn from it.
    pub classes: Vec<Option<usize>>,
}

/// A line of a training file.
pub struct Line {
    path: PathBuf,
    number: usize,
    pub text: String,
}

/// Of each file in the folder that has the extension, in order.
pub fn lines(folder: &Path, extension: &str) -> Result<Vec<Line>> {
    let files = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = files.map_err(Error::file(folder))?;
    files.retain(|file| file.extension().is_some_and(|it| it == extension));
    files.sort();
    let mut lines = Vec::new();
    for path in files {
        let content = fs::read_to_string(&path).map_err(Error::file(&path))?;
        let numbered = content.lines().zip(1..).filter(|(text, _)| !text.trim().is_empty());
        lines.extend(numbered.map(|(text, number)| Line { path: path.clone(), number, text: text.to_owned() }));
    }
    Ok(lines)
}

impl Line {
    /// The start of its file's name.
    pub fn writer(&self) -> String {
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        name.split('-').next().unwrap_or_default().to_owned()
    }

    pub fn fault(&self) -> Error {
        Error::invalid(format!("{}, line {}: see the README beside it.", self.path.display(), self.number))
    }
}

/// A field that names a variant.
pub fn named<T: DeserializeOwned>(field: &str) -> Option<T> {
    serde_json::from_value(field.into()).ok()
}

/// The same, where `-` names none.
pub fn optional<T: DeserializeOwned>(field: &str) -> Option<Option<T>> {
    if field == "-" { Some(None) } else { named(field).map(Some) }
}
