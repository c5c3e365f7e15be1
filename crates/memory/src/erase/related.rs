//! The conversations that an erasure touches or comes near, which the user may have go whole with it.

use std::cmp::Reverse;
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
    let ids: HashSet<_> = near.into_iter().chain(added.iter().copied()).collect();
    let describe = |id| Ok(RelatedConversation { conversation: db.titled(id)?, messages: db.count_messages_of(id)? });
    let mut related = ids.into_iter().map(describe).collect::<Result<Vec<_>>>()?;
    related.sort_by_key(|it| Reverse((it.conversation.updated_at, it.conversation.id)));
    let mut place = 0;
    related.retain(|it| {
        place += 1;
        place <= MOST_RELATED || added.contains(&it.conversation.id)
    });
    Ok(related)
}
