//! Rosemary's engine. [`Rosemary`] is the one way in, for the window, the command and your own program alike.
//!
//! | To | Call |
//! |---|---|
//! | Get the models | [`Installer`] |
//! | Open a vault | [`Rosemary::open`], or [`ClosedVault`] for its passphrase and backups |
//! | Learn | [`Rosemary::add`], [`Rosemary::import`] and then [`Rosemary::extract`] |
//! | Recall | [`Rosemary::search_memories`], [`Rosemary::list`], [`Rosemary::chat`] |
//! | See why | [`Memory::sources`], [`Rosemary::history`] |
//! | Forget | [`Rosemary::correct`], [`Rosemary::delete`], [`Rosemary::erase`] |
//! | Serve other programs | [`client`] |
//!
//! Every method but [`Rosemary::chat`] blocks, and one that may run a model for long takes a [`Cancel`]. Threads may
//! share a [`Rosemary`], and processes a vault. A failure is an [`Error`], with a code for programs and a message for
//! people.
//!
//! ```no_run
#![doc = include_str!("../examples/remember.rs")]
//! ```

mod browse;
mod category;
mod chat;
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

pub use browse::{
    Clock, Conflict, Listed, MemoryPage, Month, Narrowing, Order, Origin, Passage, Review, Span, SpanGroup,
    StateCounts, Timeline, TimelineView,
};
pub use category::Category;
pub use chat::{ChatEvent, ChatRequest, Reply, Turn, Used};
pub use decision::{Decision, Undo};
pub use entity::{Entity, EntityDetail, EntityKind, EntityPage, EntitySummary, Neighbour};
pub use erase::{
    ByteCheck, ErasedMemory, ErasurePreview, ErasureTarget, Excerpt, Lifetimes, Overdue, Receipt, RelatedConversation,
};
pub use error::{Error, ErrorCode, Result};
pub use explain::{Step, Verdict};
#[doc(hidden)]
pub use extract::train_heads;
pub use facade::{
    Added, Addition, ChatModel, ChatOrigin, CheckReport, ClosedVault, EmbedderStatus, Folders, Installer, Keeping,
    MemoryDetail, ModelStatus, Profile, PullProgress, PullStage, Rosemary, Speed, Storage, View,
};
pub use filter::Filter;
pub use id::Id;
pub use memory::{Action, Actor, Event, HeldReason, Memory, Metadata, Snapshot, Source, State};
pub use message::{Conversation, Message, Role};
pub use policy::{About, Handling, Policy, Rule};
pub use queue::{Background, FailedJob, Progress, QueueReport, QueueStatus};
pub use recall::{Explanation, Hit, Related, Search, Signal};
pub use rosemary_models::Cancel;
pub use scope::Scope;
pub use time::{Moment, Period, Time};
pub use transfer::{Import, ImportReport, PastImport, Skip};
pub use vault::Passphrase;
