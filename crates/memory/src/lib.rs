//! Rosemary's engine. [`Rosemary`] is the way in for your own program, and the window and the command are built on it.
//!
//! Invariant: every rule of the product is here or below, and every add, change and delete takes one path.
//!
//! | To | Call |
//! |---|---|
//! | Get the models | [`Installer`] |
//! | Open a vault | [`Rosemary::open`], or [`ClosedVault::open`] with a passphrase |
//! | Learn | [`Rosemary::add`], or [`Rosemary::import`] and then [`Rosemary::extract`] |
//! | Recall | [`Rosemary::search_memories`], [`Rosemary::search_messages`], [`Rosemary::list`], [`Rosemary::chat`] |
//! | See why | [`Memory::sources`], [`Rosemary::history`] |
//! | Decide | [`Rosemary::confirm`], [`Rosemary::correct`], [`Rosemary::delete`], [`Rosemary::restore`] |
//! | Forget for good | [`Rosemary::preview_erasure`], [`Rosemary::erase`], [`Rosemary::erase_as_previewed`] |
//! | Take it all out | [`Rosemary::export`] |
//!
//! Every method but [`Rosemary::chat`] blocks, and one that may run a model for long takes a [`Cancel`]. Threads may
//! share a [`Rosemary`], and processes a vault. A failure is an [`Error`], with a code for programs and a message for
//! people.
//!
//! What these pages show is promised to later releases, which may add to any `#[non_exhaustive]` type. The `internal`
//! feature, whatever needs a type that only it exports, and the `TS` implementations serve Rosemary's own window,
//! command, servers and benchmarks, and may change in any release.
//!
//! ```no_run
#![doc = include_str!("../examples/remember.rs")]
//! ```

// Much of the engine is reached only through `internal`.
#![cfg_attr(not(feature = "internal"), allow(dead_code, unused_imports))]

mod again;
mod audience;
mod background;
mod backups;
mod browse;
mod chat;
mod client;
mod dialogue;
mod embedder;
mod engine;
mod erase;
mod facade;
mod foreground;
mod forgetting;
mod index;
#[cfg(any(test, feature = "internal"))]
pub mod internal;
mod overview;
mod photos;
mod policy;
mod queue;
mod real_path;
mod recall;
mod reconcile;
mod relatives;
#[cfg(test)]
mod tests;
mod transfer;
mod unlearned;
mod watching;
mod write;

pub use dialogue::{ChatEvent, ChatRequest, Reply};
pub use erase::{ErasedMemory, ErasurePreview, ErasureTarget, Excerpt};
pub use facade::{
    Added, Addition, ClosedVault, Folders, Installer, Keeping, ModelStatus, PullProgress, PullStage, Rosemary, View,
};
pub use queue::{FailedJob, Progress, QueueReport};
pub use recall::{Hit, Search};
pub use rosemary_core::{
    Action, Actor, ByteCheck, Category, Claim, ClaimKind, Conversation, Error, ErrorCode, Event, Filter, HeldReason,
    Id, Memory, Message, Metadata, Moment, PastImport, Period, Receipt, Remainder, Result, Role, Scope, Slot, Snapshot,
    Source, State, StayReason, Time, Used, Weight, Whom,
};
pub use rosemary_models::Cancel;
pub use rosemary_vault::Passphrase;
pub use transfer::{Import, ImportReport, Skip};
