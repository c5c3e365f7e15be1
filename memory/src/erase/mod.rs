//! Erasure: words leave every file of the vault, and only digests and a receipt stay.
//!
//! A preview and an erasure work from the same [`Plan`], so what is shown is what goes.

mod cut;
mod distinctive;
mod kept;
mod phrase;
mod plan;
mod reach;
mod sought;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::engine::Engine;
use crate::{Conversation, Id, Memory, Message, Result, Role, Rule, Scope, Time};
pub use distinctive::{Distinctive, Form};
use plan::Plan;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
pub enum ErasureTarget {
    Memory(Id<Memory>),
    Text(String),
    Conversation(Id<Conversation>),
    Entity(String),
    Everything,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ErasurePreview {
    pub memories: Vec<ErasedMemory>,
    /// The words that messages lose. An erasure of everything only counts its messages.
    pub removed: Vec<Excerpt>,
    /// Conversations that go whole.
    pub conversations: usize,
    /// Messages that go, or lose some of their words.
    pub messages: usize,
    /// Policy rules that go, and so stop protecting anything.
    pub rules: Vec<Rule>,
    /// Sentences that share the erased words, but stay.
    pub kept_messages: Vec<Excerpt>,
    pub kept_memories: Vec<Memory>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ErasedMemory {
    pub id: Id<Memory>,
    /// Every text that it has had, oldest first, the current one included.
    pub revisions: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Excerpt {
    pub message_id: Id<Message>,
    pub conversation_id: Id<Conversation>,
    pub role: Role,
    pub text: String,
}

/// Counts only: nothing in it says what was erased, or whose it was.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
pub struct Receipt {
    pub id: Id<Receipt>,
    pub erased_at: Time,
    pub memories: usize,
    pub revisions: usize,
    pub messages: usize,
    pub conversations: usize,
}

pub fn preview(engine: &Engine, target: &ErasureTarget, scope: Option<&Scope>) -> Result<ErasurePreview> {
    engine.vault.read(|db| {
        let plan = Plan::new(db, target, scope)?;
        let listed = plan.dropped.iter().filter(|_| *target != ErasureTarget::Everything);
        let whole = listed.map(|message| Excerpt::new(message, &message.content));
        let parts =
            plan.messages.iter().flat_map(|edit| edit.removed.iter().map(|text| Excerpt::new(&edit.after, text)));
        Ok(ErasurePreview {
            removed: whole.chain(parts).collect(),
            conversations: plan.conversations.len(),
            messages: plan.messages_reached(),
            rules: plan.rules.iter().map(|row| row.rule.clone()).collect(),
            kept_messages: kept::messages(&plan),
            kept_memories: kept::memories(db, &plan)?,
            memories: plan.memories,
        })
    })
}

/// The receipt is given only once the bytes have left the files.
pub fn erase(engine: &Engine, target: &ErasureTarget, scope: Option<&Scope>) -> Result<Receipt> {
    let receipt = engine.vault.write(|db| {
        let plan = Plan::new(db, target, scope)?;
        plan.carry_out(db)?;
        if *target == ErasureTarget::Everything {
            db.remove_everything(scope)?;
        }
        let receipt = Receipt {
            id: Id::new(),
            erased_at: engine.now().time,
            memories: plan.memories.len(),
            revisions: plan.memories.iter().map(|memory| memory.revisions.len()).sum(),
            messages: plan.messages_reached(),
            conversations: plan.conversations.len(),
        };
        db.mark_erasure(&receipt)?;
        Ok(receipt)
    })?;
    engine.forget();
    engine.vault.scrub_if_pending()?;
    Ok(receipt)
}

impl Excerpt {
    fn new(message: &Message, text: &str) -> Self {
        let Message { id: message_id, conversation_id, role, .. } = *message;
        Self { message_id, conversation_id, role, text: text.to_owned() }
    }
}
