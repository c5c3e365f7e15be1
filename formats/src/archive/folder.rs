//! The files of an unpacked export, or of a folder of notes.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use super::zipped::{MOST_FILES, ZIP_SIGNATURE, walk_zip};
use super::{Pass, is_hidden, may_be_archive, own_name, too_many_files};
use crate::reading::{FILE_BYTES, TOO_LARGE, first_bytes};
use crate::watch::Watched;
use crate::{Error, Result};

pub struct Folder {
    root: PathBuf,
    /// Paths from the root, in order, each with its size or why it cannot be listed.
    files: Vec<(PathBuf, io::Result<u64>)>,
    pub bytes: u64,
}

impl Folder {
    /// Links are not followed, as they could lead in a circle or out of the folder.
    pub fn list(root: &Path) -> Result<Self> {
        let (mut files, mut unlisted) = (Vec::new(), vec![PathBuf::new()]);
        while let Some(folder) = unlisted.pop() {
            let entries = match fs::read_dir(root.join(&folder)) {
                Err(error) if folder.parent().is_some() => {
                    files.push((folder, Err(error)));
                    continue;
                }
                entries => entries?,
            };
            for entry in entries {
                let entry = entry?;
                let path = folder.join(entry.file_name());
                match entry.metadata() {
                    _ if is_hidden(&entry.file_name().to_string_lossy()) => {}
                    Ok(metadata) if metadata.is_dir() => unlisted.push(path),
                    Ok(metadata) if !metadata.is_file() => {}
                    metadata => files.push((path, metadata.map(|metadata| metadata.len()))),
                }
                if files.len() + unlisted.len() > MOST_FILES {
                    return Err(Error::of(format!("Cannot import {}. {}", root.display(), too_many_files())));
                }
            }
        }
        files.sort_by(|(a, _), (b, _)| a.cmp(b));
        let bytes = files.iter().flat_map(|(_, size)| size).fold(0, |sum: u64, size| sum.saturating_add(*size));
        Ok(Self { root: root.to_owned(), files, bytes })
    }

    pub(super) fn walk(&self, pass: &mut Pass, name: &str) -> Result<()> {
        let mut start = 0u64;
        for (path, size) in &self.files {
            let inner = path.to_string_lossy();
            let (place, own) = (format!("{name}, {inner}"), own_name(&inner));
            let read = match size {
                Err(error) => Err(io::Error::from(error.kind()).into()),
                Ok(_) if !pass.admits(&inner) => Ok(()),
                Ok(size) if *size > FILE_BYTES => Err(Error::of(TOO_LARGE)),
                Ok(_) => read_one(pass, &place, own, &self.root.join(path), start),
            };
            pass.contain(&place, own, read)?;
            start = start.saturating_add(*size.as_ref().unwrap_or(&0));
        }
        Ok(())
    }
}

fn read_one(pass: &mut Pass, place: &str, name: &str, path: &Path, start: u64) -> Result<()> {
    let mut file = Watched { watch: pass.reading.watch, file: File::open(path)?, start };
    file.rewind()?;
    let first = first_bytes(&mut file, ZIP_SIGNATURE.len())?;
    if first == ZIP_SIGNATURE && may_be_archive(name) {
        return walk_zip(pass, place, &mut file, 1);
    }
    pass.text(place, name, &mut first.chain(file))
}
