//! What a reply was given, by which an erasure finds the replies that may repeat it.

use serde::Serialize;
use ts_rs::TS;

use crate::id::Id;
use crate::memory::Memory;
use crate::message::Message;

/// Something that a reply was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Used {
    Memory { id: Id<Memory> },
    Message { id: Id<Message> },
}
