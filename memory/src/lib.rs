//! Rosemary's engine. [`Rosemary`] is the one way in, for the window and the command alike.

mod category;
mod chat;
pub mod client;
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
pub use chat::{ChatEvent, ChatRequest, Reply, Turn, Used};
pub use entity::{Entity, EntityKind};
pub use erase::{ByteCheck, ErasedMemory, ErasurePreview, ErasureTarget, Excerpt, Lifetimes, Overdue, Receipt};
pub use error::{Error, ErrorCode, Result};
pub use explain::{Step, Verdict};
#[doc(hidden)]
pub use extract::train_heads;
pub use facade::{
    Added, Addition, CheckReport, ClosedVault, EmbedderStatus, Folders, Installer, Keeping, MemoryDetail, ModelStatus,
    Passage, PullProgress, PullStage, Rosemary, Speed, View,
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
