//! What the window, the command and other programs may ask. The rules are in the modules that it calls.
//!
//! The methods of [`Rosemary`], [`ClosedVault`] and [`Installer`] are promised to other programs. A new one belongs on
//! [`App`], [`VaultFolder`] or [`ModelSettings`], unless it is meant to be promised too.

mod about;
mod add;
mod again;
mod backups;
mod browse;
mod chat;
mod chat_model;
mod check;
mod closed;
mod decisions;
mod doctor;
mod embedder;
mod entities;
mod erasure;
mod folders;
mod installer;
mod journal;
mod keyring;
mod policy;
mod profiles;
mod queue;
mod review;
mod search;
mod transfer;
mod view;
mod watching;

use std::ops::Deref;
use std::sync::Arc;

use crate::engine::Engine;

pub use add::{Added, Addition, Keeping};
pub use again::RereadPreview;
pub use chat_model::{ChatModel, ChatOrigin};
pub use check::CheckReport;
pub use closed::{ClosedVault, VaultFolder};
pub use doctor::{Aspect, Finding, Health};
pub use embedder::EmbedderStatus;
pub use folders::{Folders, Storage};
pub use installer::{Installer, ModelSettings, ModelStatus, PullProgress, PullStage, Speed};
pub use profiles::Profile;
pub use view::{MemoryDetail, View};

/// An open vault with its models. Clones share both. Every method but [`Rosemary::chat`] blocks.
#[derive(Clone)]
pub struct Rosemary {
    pub(crate) engine: Arc<Engine>,
}

/// A [`Rosemary`], with all that Rosemary's own window, command and servers need beside its promised methods.
#[derive(Clone)]
pub struct App(pub(crate) Rosemary);

impl Deref for App {
    type Target = Rosemary;

    fn deref(&self) -> &Rosemary {
        &self.0
    }
}

impl From<App> for Rosemary {
    fn from(app: App) -> Self {
        app.0
    }
}
