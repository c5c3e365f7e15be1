//! Writes a file beside its path and then renames it, so that a failure leaves an earlier one whole.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use rosemary_core::{Error, Result};
use rosemary_vault::files;

const PREFIX: &str = "rosemary-";
const SUFFIX: &str = ".partial";
/// Held while the copy is written. It is a file of its own, since SQLite locks the copy.
const LOCK: &str = "lock";
const COPY: &str = "copy";

/// `write` fills an empty file that is its owner's alone.
pub fn write_whole(path: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let partial = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).tempdir_in(folder);
    let partial = partial.map_err(|error| Error::file(path)(error.kind().into()))?;
    let (lock, copy) = (files::lock_file(&partial.path().join(LOCK))?, partial.path().join(COPY));
    // Some network drives have no locks. There, an abandoned copy cannot be told from one that is being written.
    if lock.lock().is_ok() {
        remove_abandoned(folder)?;
    }
    files::create_private(&copy)?;
    write(&copy)?;
    let keep = || {
        File::options().write(true).open(&copy)?.sync_all()?;
        fs::rename(&copy, path)?;
        files::sync_folder(folder)
    };
    keep().map_err(Error::file(path))
}

/// What a killed process left holds the user's words, and nobody would think to look for them there.
fn remove_abandoned(folder: &Path) -> Result<()> {
    for entry in fs::read_dir(folder).map_err(Error::file(folder))? {
        let entry = entry.map_err(Error::file(folder))?;
        let (name, path) = (entry.file_name(), entry.path());
        // The copy is made once its lock is held.
        let is_abandoned = name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX))
            && File::open(path.join(LOCK)).is_ok_and(|lock| path.join(COPY).is_file() && lock.try_lock().is_ok());
        if is_abandoned
            && let Err(error) = fs::remove_dir_all(&path)
            // Its writer has just finished, or it is another account's.
            && !matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied)
        {
            return Err(Error::file(&path)(error));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_that_a_kill_left_goes_and_one_that_is_being_written_stays() {
        let folder = tempfile::tempdir().unwrap();
        let [abandoned, first, second] = ["rosemary-x.partial", "first", "second"].map(|name| folder.path().join(name));
        fs::create_dir(&abandoned).unwrap();
        for name in [LOCK, COPY] {
            fs::write(abandoned.join(name), "").unwrap();
        }
        let put = |copy: &Path| fs::write(copy, "whole").map_err(Error::file(copy));
        write_whole(&first, |copy| put(copy).and_then(|()| write_whole(&second, put))).unwrap();
        write_whole(&first, |copy| fs::write(copy, "ha").map_err(Error::file(copy)).and(Err(Error::invalid("No."))))
            .unwrap_err();
        assert_eq!([first, second].map(|file| fs::read_to_string(file).unwrap()), ["whole"; 2]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
