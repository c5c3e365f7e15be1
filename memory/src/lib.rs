//! Rosemary's engine. [`Rosemary`] is the one way in, for the window, the command and your own program alike.
//!
//! | To | Call |
//! |---|---|
//! | Get the models | [`Installer`] |
//! | Open a vault | [`Rosemary::open`], or [`ClosedVault::open`] with a passphrase |
//! | Learn | [`Rosemary::add`], or [`Rosemary::import`] and then [`Rosemary::extract`] |
//! | Recall | [`Rosemary::search_memories`], [`Rosemary::search_messages`], [`Rosemary::list`], [`Rosemary::chat`] |
//! | See why | [`Memory::sources`], [`Rosemary::history`] |
//! | Decide | [`Rosemary::confirm`], [`Rosemary::correct`], [`Rosemary::delete`], [`Rosemary::restore`] |
//! | Forget for good | [`Rosemary::preview_erasure`], [`Rosemary::erase`] |
//! | Take it all out | [`Rosemary::export`] |
//!
//! Every method but [`Rosemary::chat`] blocks, and one that may run a model for long takes a [`Cancel`]. Threads may
//! share a [`Rosemary`], and processes a vault. A failure is an [`Error`], with a code for programs and a message for
//! people.
//!
//! What these pages show is promised to later releases, which may add to any `#[non_exhaustive]` type. Anything marked
//! `#[doc(hidden)]`, and the `TS` implementations, serve Rosemary's own window, command, servers and benchmarks, and may
//! change in any release.
//!
//! ```no_run
#![doc = include_str!("../examples/remember.rs")]
//! ```

mod browse;
mod category;
mod chat;
#[doc(hidden)]
pub mod client;
mod decision;
mod engine;
mod entity;
mod erase;
mod error;
mod explain;
mod extract;
mod facade;
mod filter;
mod id;
mod index;
mod intake;
mod memory;
mod message;
mod policy;
mod procedure;
mod queue;
mod recall;
mod reconcile;
mod scope;
#[cfg(test)]
mod tests;
mod text;
mod time;
mod transfer;
mod vault;

pub use category::Category;
pub use chat::{ChatEvent, ChatRequest, Reply, Used};
pub use erase::{ByteCheck, ErasedMemory, ErasurePreview, ErasureTarget, Excerpt, Receipt};
pub use error::{Error, ErrorCode, Result};
pub use facade::{
    Added, Addition, ClosedVault, Folders, Installer, Keeping, ModelStatus, PullProgress, PullStage, Rosemary, View,
};
pub use filter::Filter;
pub use id::Id;
pub use memory::{Action, Actor, Event, HeldReason, Memory, Metadata, Snapshot, Source, State};
pub use message::{Conversation, Message, Role};
pub use queue::{FailedJob, Progress, QueueReport};
pub use recall::{Hit, Search};
pub use rosemary_models::Cancel;
pub use scope::Scope;
pub use time::{Moment, Period, Time};
pub use transfer::{Import, ImportReport, PastImport, Skip};
pub use vault::Passphrase;

// For Rosemary's own programs, and not promised.
#[doc(hidden)]
pub use {
    browse::{
        Clock, Conflict, Listed, MemoryPage, Month, Narrowing, Order, Origin, Passage, Review, Span, SpanGroup,
        StateCounts, Timeline, TimelineView,
    },
    chat::Turn,
    decision::{Decision, Undo},
    entity::{Entity, EntityDetail, EntityKind, EntityPage, EntitySummary, Neighbour},
    erase::{Lifetimes, Overdue, RelatedConversation},
    explain::{Step, Verdict},
    extract::train_heads,
    facade::{
        Aspect, ChatModel, ChatOrigin, CheckReport, EmbedderStatus, Finding, Health, MemoryDetail, Profile, Speed,
        Storage,
    },
    policy::{About, Handling, Policy, Rule},
    queue::{Background, QueueStatus},
    recall::{Explanation, Related, Signal},
};
