//! The conversations that an erasure touches or comes near, which the user may have go whole with it.

use std::collections::HashSet;

use rosemary_core::{Conversation, Id, Result};
use rosemary_vault::Db;
use serde::Serialize;
use ts_rs::TS;

/// Also the most that one erasure can add.
pub const MOST_RELATED: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct RelatedConversation {
    #[serde(flatten)]
    pub conversation: Conversation,
    pub messages: usize,
}

/// Newest first. Those that were `added` to the erasure are always among them.
pub fn related(
    db: &Db,
    near: HashSet<Id<Conversation>>,
    added: &[Id<Conversation>],
) -> Result<Vec<RelatedConversation>> {
    let ids = db.conversation_ids(None)?.into_iter().filter(|id| near.contains(id) || added.contains(id));
    let listed = ids.enumerate().filter(|(place, id)| *place < MOST_RELATED || added.contains(id));
    let describe = |id| Ok(RelatedConversation { conversation: db.titled(id)?, messages: db.count_messages_of(id)? });
    listed.map(|(_, id)| describe(id)).collect()
}
