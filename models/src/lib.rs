//! Rosemary's local models: text in; vectors, classes, scores or tokens out.
//!
//! [`Store`] installs the models of the catalog, and [`LocalModels`] runs them behind the [`Models`] trait.
//! This crate is internal to Rosemary: its interface may change in any release.

mod bert;
mod cancel;
mod catalog;
mod chat_model;
mod chatting;
mod encoder;
mod error;
mod install;
mod kernel;
pub mod llama;
mod local;
mod models;
mod network;
pub mod own;
mod reranker;
mod resident;
mod selector;
mod verifier;
mod weights;
mod word_mask;

pub use cancel::Cancel;
pub use catalog::{CATALOG, CHAT, EMBEDDER, Entry, Preparation, RemoteFile, SELECTOR, VERIFIER};
pub use chat_model::Format;
pub use error::{Error, Result};
pub use install::{Origin, Progress, Stage, Store};
pub use local::LocalModels;
pub use models::{Bounded, Embedder, Embedding, Entailment, Models, PromptSize, Speaker, Speed, Turn};
pub use network::{Lesson, Network};
