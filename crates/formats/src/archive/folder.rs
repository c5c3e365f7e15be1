//! The files of an unpacked export, or of a folder of notes.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::tarred::{GZIP_SIGNATURE, is_named_tgz, walk_tgz};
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
        let is_shown = |entry: &DirEntry| !is_hidden(&entry.file_name().to_string_lossy());
        let from_root = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let mut files = Vec::new();
        for (count, entry) in WalkDir::new(root).min_depth(1).into_iter().filter_entry(is_shown).enumerate() {
            if count == MOST_FILES {
                return Err(Error::of(format!("Cannot import {}. {}", root.display(), too_many_files())));
            }
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    files.push((from_root(entry.path()), entry.metadata().map(|it| it.len()).map_err(cause)));
                }
                Ok(_) => {}
                Err(error) => match error.path().filter(|_| error.depth() > 0).map(from_root) {
                    Some(folder) => files.push((folder, Err(cause(error)))),
                    None => return Err(cause(error).into()),
                },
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

/// Without walkdir's wording around it. Its only other error is a circle of links.
pub(super) fn cause(error: walkdir::Error) -> io::Error {
    error.into_io_error().unwrap_or_else(|| io::ErrorKind::Other.into())
}

pub(super) fn read_one(pass: &mut Pass, place: &str, name: &str, path: &Path, start: u64) -> Result<()> {
    let mut file = Watched { watch: pass.reading.watch, file: File::open(path)?, start };
    file.rewind()?;
    let first = first_bytes(&mut file, ZIP_SIGNATURE.len())?;
    if first == ZIP_SIGNATURE && may_be_archive(name) {
        return walk_zip(pass, (place, name), &mut file, 1);
    }
    if first.starts_with(GZIP_SIGNATURE) && is_named_tgz(name) {
        return walk_tgz(pass, place, &mut file);
    }
    pass.text(place, name, &mut first.chain(file))
}
