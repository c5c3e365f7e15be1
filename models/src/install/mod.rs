//! The folder of models: fetches, verifies and prepares them, and says which are fit to load.

mod download;
mod manifest;
mod quantize;
mod transfer;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::catalog::{CATALOG, CHAT, Entry, GGUF, PHOTOS, Preparation, RETIRED, RemoteFile, TOKENIZER};
use crate::{Cancel, Error, Result};
pub use download::Patience;
use manifest::{Manifest, Scrutiny};

const LOCK: &str = "pull.lock";

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
    patience: Patience,
}

#[derive(Clone, Debug)]
pub enum Origin {
    /// Hugging Face, or the mirror that `HF_ENDPOINT` names.
    Hub,
    Mirror(String),
    /// Each model's published files in `OWNER/NAME` or `NAME`, or another machine's folder of installed models.
    Folder(PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Downloading,
    Verifying,
    Quantizing,
}

/// Counts bytes, except that quantizing counts tensors.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub stage: Stage,
    pub done: u64,
    pub total: u64,
}

/// Reports progress, and fails once the work is cancelled.
type Report<'a> = &'a mut dyn FnMut(Stage, u64, u64) -> Result<()>;

impl Store {
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), patience: Patience::default() }
    }

    pub fn with_patience(self, patience: Patience) -> Self {
        Self { patience, ..self }
    }

    /// The folder of a model whose files are as they were installed.
    pub fn open(&self, entry: &Entry) -> Result<PathBuf> {
        let folder = self.folder.join(entry.name);
        Manifest::read(entry, &folder)?.check(entry, &folder, Scrutiny::IfTouched, &mut |_, _, _| Ok(()))?;
        Ok(folder)
    }

    /// Installs a model. One that is there already is verified, and replaced if it is damaged.
    pub fn pull(
        &self,
        entry: &Entry,
        origin: &Origin,
        on_progress: &mut dyn FnMut(Progress),
        cancel: &Cancel,
    ) -> Result<()> {
        let report = &mut |stage, done, total| {
            on_progress(Progress { stage, done, total });
            cancel.check()
        };
        let folder = self.folder.join(entry.name);
        let staging = folder.join("download");
        fs::create_dir_all(&folder).map_err(Error::file(&folder))?;
        let _lock = self.lock()?;

        let installed = Manifest::read(entry, &folder).and_then(|m| m.check(entry, &folder, Scrutiny::Always, report));
        match installed {
            Ok(()) => {}
            Err(Error::Missing { .. } | Error::Damaged { .. }) => {
                Manifest::remove(&folder)?;
                fs::create_dir_all(&staging).map_err(Error::file(&staging))?;
                stage(entry, origin, self.patience, &staging, report)?;
                for name in installed_files(entry) {
                    fs::rename(staging.join(name), folder.join(name)).map_err(Error::file(&folder))?;
                }
            }
            Err(other) => return Err(other),
        }
        Manifest::write(entry, &folder, &installed_files(entry))?;
        if staging.exists() {
            fs::remove_dir_all(&staging).map_err(Error::file(&staging))?;
        }
        if entry.name == CHAT.name {
            self.retired().try_for_each(|folder| fs::remove_dir_all(&folder).map_err(Error::file(&folder)))?;
        }
        Ok(())
    }

    /// Only folders that we installed, since the user may keep a model of the same name here.
    fn retired(&self) -> impl Iterator<Item = PathBuf> {
        RETIRED.iter().map(|name| self.folder.join(name)).filter(|folder| Manifest::is_in(folder))
    }

    /// Removes the models and nothing else, since the folder may be one of the user's own. Returns their folders.
    pub fn remove_all(&self) -> Result<Vec<PathBuf>> {
        let current =
            CATALOG.into_iter().chain([&PHOTOS]).map(|entry| self.folder.join(entry.name)).filter(|it| it.exists());
        let folders: Vec<PathBuf> = current.chain(self.retired()).collect();
        if folders.is_empty() {
            return Ok(folders);
        }
        let (_lock, path) = (self.lock()?, self.folder.join(LOCK));
        folders.iter().try_for_each(|folder| fs::remove_dir_all(folder).map_err(Error::file(folder)))?;
        fs::remove_file(&path).map(|()| folders).map_err(Error::file(&path))
    }

    fn lock(&self) -> Result<File> {
        let path = self.folder.join(LOCK);
        // Windows may refuse to truncate a file that another process has locked.
        let file = File::options().create(true).write(true).truncate(false).open(&path).map_err(Error::file(&path))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => Err(Error::Busy),
            Err(TryLockError::Error(source)) => Err(Error::File { path, source }),
        }
    }
}

fn installed_files(entry: &Entry) -> Vec<&'static str> {
    match entry.preparation {
        Preparation::AsPublished => entry.files.iter().map(|file| file.name).collect(),
        Preparation::Quantize => vec![TOKENIZER, GGUF],
    }
}

/// Leaves the files to install in `staging`.
fn stage(entry: &Entry, origin: &Origin, patience: Patience, staging: &Path, report: Report) -> Result<()> {
    let published = match origin {
        Origin::Hub => download::fetch(entry, None, patience, staging, report).map(|()| staging.to_owned())?,
        Origin::Mirror(url) => {
            download::fetch(entry, Some(url), patience, staging, report).map(|()| staging.to_owned())?
        }
        Origin::Folder(root) => {
            let folder = find_model(entry, root)?;
            if let Ok(manifest) = Manifest::read(entry, &folder) {
                manifest.check(entry, &folder, Scrutiny::Always, report).map_err(|error| match error {
                    Error::Damaged { model, cause } => Error::Folder(format!("in {model}, {cause}")),
                    other => other,
                })?;
                return copy(&installed_files(entry), &folder, staging);
            }
            for file in entry.files {
                if !is_intact(file, &folder, report)? {
                    let (path, revision) = (folder.join(file.name), entry.revision);
                    return Err(Error::Folder(format!("{} is missing, or not that of {revision}", path.display())));
                }
            }
            let kept: Vec<&str> = installed_files(entry).into_iter().filter(|name| *name != GGUF).collect();
            copy(&kept, &folder, staging)?;
            folder
        }
    };
    match entry.preparation {
        Preparation::AsPublished => Ok(()),
        Preparation::Quantize => quantize::write_gguf(entry, &published, &staging.join(GGUF), report),
    }
}

fn find_model(entry: &Entry, root: &Path) -> Result<PathBuf> {
    [root.join(entry.owner).join(entry.name), root.join(entry.name)]
        .into_iter()
        .find(|folder| folder.is_dir())
        .ok_or_else(|| Error::Folder(format!("{} has no folder named {}", root.display(), entry.name)))
}

/// The bytes alone: a copy that was read-only like its source could not be written again after a failure.
fn copy(names: &[&str], from: &Path, to: &Path) -> Result<()> {
    for name in names {
        let (from, to) = (from.join(name), to.join(name));
        let mut source = File::open(&from).map_err(Error::file(&from))?;
        let copied = File::create(&to).and_then(|mut copy| io::copy(&mut source, &mut copy).and(copy.sync_all()));
        copied.map_err(Error::file(&to))?;
    }
    Ok(())
}

fn is_intact(file: &RemoteFile, folder: &Path, report: Report) -> Result<bool> {
    let path = folder.join(file.name);
    Ok(path.is_file() && manifest::sha256(&path, report)? == file.sha256)
}
