//! Erasure: words leave every file of the vault, and only digests and a receipt stay.
//!
//! A preview and an erasure work from the same [`Plan`], so what is shown is what goes.

mod cut;
mod distinctive;
mod kept;
mod lifetimes;
mod phrase;
mod plan;
mod reach;
mod receipt;
mod related;
mod sought;
#[cfg(test)]
mod tests;
mod undo;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::engine::Engine;
use crate::{Conversation, Entity, Id, Memory, Message, PastImport, Result, Role, Rule, Scope};
pub use distinctive::{Distinctive, Form};
pub use lifetimes::{Lifetimes, Overdue, catch_up, sweep};
use plan::Plan;
use reach::Reach;
pub use receipt::{ByteCheck, Receipt};
pub use related::RelatedConversation;

/// What to erase.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErasureTarget {
    Memory(Id<Memory>),
    Text(String),
    Conversation(Id<Conversation>),
    /// Whoever has the name.
    Entity(String),
    /// This one, and no namesake.
    #[doc(hidden)]
    EntityId(Id<Entity>),
    /// Undoes it. Unlike other erasures, this lets the same words be imported again.
    Import(Id<PastImport>),
    Everything,
}

/// What an erasure would remove, and the related text that would stay.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct ErasurePreview {
    pub memories: Vec<ErasedMemory>,
    /// The words that messages lose. An erasure of everything, or of an import, only counts its messages.
    pub removed: Vec<Excerpt>,
    /// Conversations that go whole.
    pub conversations: usize,
    /// Messages that go, or lose some of their words.
    pub messages: usize,
    /// Policy rules that go, and so stop protecting anything.
    #[doc(hidden)]
    pub rules: Vec<Rule>,
    /// Sentences that share the erased words, but stay.
    pub kept_messages: Vec<Excerpt>,
    pub kept_memories: Vec<Memory>,
    /// The newest 200 conversations that lose words or keep some like them, and those that were added to the erasure.
    #[doc(hidden)]
    pub related: Vec<RelatedConversation>,
}

/// A memory that an erasure would remove.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct ErasedMemory {
    pub id: Id<Memory>,
    /// Every text that it has had, oldest first, the current one included.
    pub revisions: Vec<String>,
}

/// Some words of a message.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Excerpt {
    pub message_id: Id<Message>,
    pub conversation_id: Id<Conversation>,
    pub role: Role,
    pub text: String,
}

pub fn preview(
    engine: &Engine,
    target: &ErasureTarget,
    also: &[Id<Conversation>],
    scope: Option<&Scope>,
) -> Result<ErasurePreview> {
    engine.vault.read(|db| {
        let plan = Plan::new(db, Reach::new(db, target, scope)?.and(db, also)?)?;
        let listed =
            plan.dropped.iter().filter(|_| matches!(target, ErasureTarget::Conversation(_)) || !also.is_empty());
        let whole = listed.map(|message| Excerpt::new(message, &message.content));
        let parts =
            plan.messages.iter().flat_map(|edit| edit.removed.iter().map(|text| Excerpt::new(&edit.after, text)));
        let (removed, kept_messages) = (whole.chain(parts).collect::<Vec<_>>(), kept::messages(&plan));
        let near = removed.iter().chain(&kept_messages).map(|excerpt| excerpt.conversation_id);
        let near = near.filter(|id| !plan.conversations.contains(id) && Reach::can_grow(target)).collect();
        Ok(ErasurePreview {
            related: related::related(db, near, also)?,
            removed,
            conversations: plan.conversations.len(),
            messages: plan.messages_reached(),
            rules: plan.rules.iter().map(|row| row.rule.clone()).collect(),
            kept_messages,
            kept_memories: kept::memories(db, &plan)?,
            memories: plan.memories,
        })
    })
}

/// The receipt is given only once the bytes have left the files.
pub fn erase(
    engine: &Engine,
    target: &ErasureTarget,
    also: &[Id<Conversation>],
    scope: Option<&Scope>,
) -> Result<Receipt> {
    let (receipt, texts) = engine.vault.write(|db| {
        let (receipt, texts) =
            Plan::new(db, Reach::new(db, target, scope)?.and(db, also)?)?.carry_out(db, engine.now().time)?;
        if *target == ErasureTarget::Everything {
            db.remove_everything(scope)?;
            // A profile's name may itself be a person's.
            if scope.is_none() || scope == Some(&db.profile()?) {
                db.set_profile(&Scope::default())?;
            }
        }
        db.mark_erasure(&receipt).map(|()| (receipt, texts))
    })?;
    receipt.complete(engine, &texts)
}

impl Excerpt {
    fn new(message: &Message, text: &str) -> Self {
        let Message { id: message_id, conversation_id, role, .. } = *message;
        Self { message_id, conversation_id, role, text: text.to_owned() }
    }
}
