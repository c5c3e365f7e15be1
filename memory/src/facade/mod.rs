//! What the window, the command and other programs may ask. The rules are in the modules that it calls.
//!
//! What is `#[doc(hidden)]` serves Rosemary's own programs. All else is promised to others, so hide what is new.

mod add;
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
mod keyring;
mod policy;
mod profiles;
mod queue;
mod review;
mod search;
mod transfer;
mod view;

use std::sync::Arc;

pub use add::{Added, Addition, Keeping};
pub use chat_model::{ChatModel, ChatOrigin};
pub use check::CheckReport;
pub use closed::ClosedVault;
pub use doctor::{Aspect, Finding, Health};
pub use embedder::EmbedderStatus;
pub use folders::{Folders, Storage};
pub use installer::{Installer, ModelStatus, PullProgress, PullStage, Speed};
pub use profiles::Profile;
pub use view::{MemoryDetail, View};

use crate::engine::Engine;

/// An open vault with its models. Clones share both. Every method but [`Rosemary::chat`] blocks.
#[derive(Clone)]
pub struct Rosemary {
    pub(crate) engine: Arc<Engine>,
}
