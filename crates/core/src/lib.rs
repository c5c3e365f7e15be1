//! Rosemary's nouns: ids, scope, time, memories, messages, rules, rights, receipts and errors, and the one folding of words.
//!
//! Invariant: values only. It uses no other crate of ours, opens no vault and loads no model.

mod category;
mod claim;
mod client;
pub mod entity;
mod error;
pub mod filter;
mod id;
mod import;
pub mod limits;
mod memory;
mod mention;
mod message;
pub mod procedure;
mod receipt;
mod repairs;
mod rule;
mod scope;
mod stated;
pub mod text;
mod time;
mod used;
mod verdict;
mod visibility;

pub use category::Category;
pub use claim::{Claim, ClaimKind, Slot, Weight, Whom};
pub use client::{Client, Overwritten, Rights, Visit, VisitKind};
pub use entity::{Entity, EntityDetail, EntityPage, EntitySummary, Link, Namesake, Neighbour};
pub use error::{Error, ErrorCode, Result};
pub use filter::Filter;
pub use id::Id;
pub use import::PastImport;
pub use memory::{
    Action, Actor, Event, Filing, HeldReason, Memory, Metadata, Snapshot, Source, Standing, State, Trust, Validity,
};
pub use mention::{EntityKind, Mention};
pub use message::{Audience, Conversation, Message, Role};
pub use receipt::{ByteCheck, Receipt, Remainder, StayReason};
pub use repairs::Repairs;
pub use rule::{About, Handling, Lifetimes, Rule};
pub use scope::Scope;
pub use stated::{DateOrder, Stated, date_pattern};
pub use time::{Moment, Period, Time};
pub use used::Used;
pub use verdict::{Step, Verdict};
pub use visibility::Visibility;
