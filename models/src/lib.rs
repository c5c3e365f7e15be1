//! Rosemary's local models: text or a picture in; vectors, classes, scores or tokens out.
//!
//! [`Store`] installs the models of the catalog, and [`LocalModels`] runs them behind the [`Models`] trait.
//! [`llama`] is public only for the tests that compare it with other implementations.
//!
//! This crate is internal to Rosemary, and no promised API: it may change in any release.

mod batches;
mod bert;
mod bookmark;
mod cancel;
mod catalog;
mod chat_model;
mod chatting;
mod describer;
mod encoder;
mod error;
mod install;
mod kernel;
pub mod llama;
mod local;
mod lock;
mod models;
mod network;
pub mod own;
mod record;
mod reranker;
mod resident;
mod verifier;
mod weights;

pub use bookmark::Bookmark;
pub use cancel::Cancel;
pub use catalog::{CATALOG, CHAT, Entry, PHOTOS, Preparation, RemoteFile};
pub use chat_model::Format;
pub use error::{Error, Result};
pub use install::{Origin, Patience, Progress, Stage, Store};
pub use kernel::{Kernels, Processor};
pub use local::LocalModels;
pub use models::{
    Embedder, Embedding, Entailment, Exercise, Impression, Inquiry, Models, PICTURE_SIDE, Passage, Primer, PromptSize,
    Script, Speaker, Speed, Tuning, Turn, Written,
};
pub use network::{Lesson, Network};
