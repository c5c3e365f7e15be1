//! Lists, installs and times the models. It needs no vault.

use std::ops::Deref;
use std::path::{Path, PathBuf};

use rosemary_core::Result;
use rosemary_models::{CATALOG, Cancel, Entry, LocalModels, Origin, PHOTOS, Stage, Store};
use rosemary_reading::model_error;
use serde::Serialize;
use ts_rs::TS;

use crate::facade::Folders;

/// Gets the models onto this machine. It needs no vault.
#[derive(Clone, Debug)]
pub struct Installer {
    store: Store,
    pub(super) home: PathBuf,
}

/// An [`Installer`] that also chooses among the models, and times them.
#[derive(Clone, Debug)]
pub struct ModelSettings(Installer);

/// One of the models that Rosemary downloads.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct ModelStatus {
    pub name: String,
    pub purpose: String,
    pub licence: String,
    pub revision: String,
    #[ts(type = "number")]
    pub download_bytes: u64,
    #[ts(type = "number")]
    pub disk_bytes: u64,
    /// A damaged model is not.
    pub installed: bool,
}

/// Counts bytes, except that quantizing counts tensors.
#[derive(Clone, Debug, Serialize, TS)]
#[non_exhaustive]
pub struct PullProgress {
    pub model: String,
    pub stage: PullStage,
    #[ts(type = "number")]
    pub done: u64,
    #[ts(type = "number")]
    pub total: u64,
}

/// What is being done to a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PullStage {
    Downloading,
    Verifying,
    Quantizing,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Speed {
    pub model_file: PathBuf,
    pub prefill_tokens_per_s: f64,
    pub decode_tokens_per_s: f64,
}

impl Installer {
    /// Downloads nothing yet.
    pub fn new(folders: &Folders) -> Self {
        Self { store: Store::new(&folders.models), home: folders.home.clone() }
    }

    /// Each model that Rosemary needs, and whether it is installed.
    pub fn status(&self) -> Vec<ModelStatus> {
        CATALOG.into_iter().map(|entry| self.status_of(entry)).collect()
    }

    /// The optional model that describes photos.
    pub fn photo_model(&self) -> ModelStatus {
        self.status_of(&PHOTOS)
    }

    fn status_of(&self, entry: &Entry) -> ModelStatus {
        ModelStatus {
            name: entry.name.into(),
            purpose: entry.purpose.into(),
            licence: entry.licence.into(),
            revision: entry.revision.into(),
            download_bytes: entry.download_bytes(),
            disk_bytes: entry.disk_bytes,
            installed: self.store.open(entry).is_ok(),
        }
    }

    /// Downloads the models, or takes them `from` a folder. Those that are installed are verified.
    pub fn pull(&self, from: Option<&Path>, on_progress: &mut dyn FnMut(PullProgress), cancel: &Cancel) -> Result<()> {
        self.pull_each(&CATALOG, from, on_progress, cancel)
    }

    /// As [`Self::pull`], for [`Self::photo_model`] alone.
    pub fn pull_photo_model(
        &self,
        from: Option<&Path>,
        on_progress: &mut dyn FnMut(PullProgress),
        cancel: &Cancel,
    ) -> Result<()> {
        self.pull_each(&[&PHOTOS], from, on_progress, cancel)
    }

    fn pull_each(
        &self,
        entries: &[&Entry],
        from: Option<&Path>,
        on_progress: &mut dyn FnMut(PullProgress),
        cancel: &Cancel,
    ) -> Result<()> {
        let origin = from.map_or(Origin::Hub, |folder| Origin::Folder(folder.to_owned()));
        for entry in entries {
            let mut report = |rosemary_models::Progress { stage, done, total }| {
                let stage = match stage {
                    Stage::Downloading => PullStage::Downloading,
                    Stage::Verifying => PullStage::Verifying,
                    Stage::Quantizing => PullStage::Quantizing,
                };
                on_progress(PullProgress { model: entry.name.into(), stage, done, total });
            };
            self.store.pull(entry, &origin, &mut report, cancel).map_err(model_error)?;
        }
        Ok(())
    }

    pub(super) fn models(&self) -> LocalModels {
        LocalModels::new(self.store.clone()).following(self.choice())
    }
}

impl Deref for ModelSettings {
    type Target = Installer;

    fn deref(&self) -> &Installer {
        &self.0
    }
}

impl ModelSettings {
    pub fn new(folders: &Folders) -> Self {
        Self(Installer::new(folders))
    }

    /// Times the chat model on a prompt of 512 tokens, and on the tokens after it.
    pub fn bench(&self) -> Result<Speed> {
        let rosemary_models::Speed { model_file, prefill_tokens_per_s, decode_tokens_per_s } =
            self.models().bench().map_err(model_error)?;
        Ok(Speed { model_file, prefill_tokens_per_s, decode_tokens_per_s })
    }
}
