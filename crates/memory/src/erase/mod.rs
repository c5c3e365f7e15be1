//! Erasure: words leave every file of the vault, and only digests and a receipt stay.
//!
//! A preview and an erasure work from the same [`ErasurePlan`], and an erasure refuses to run any other than the one
//! that was shown.

mod bearers;
mod clock;
mod cut;
mod distinctive;
mod echoes;
mod files;
mod kept;
mod lifetimes;
mod phrase;
mod place;
mod plan;
mod reach;
mod receipt;
mod related;
mod remainder;
mod sought;
mod spelling;
mod telling;
#[cfg(test)]
mod tests;
mod undo;

use rosemary_core::{
    Conversation, Entity, Error, ErrorCode, Id, Memory, Message, PastImport, Receipt, Result, Role, Rule, Scope,
};
use rosemary_vault::Db;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::engine::Engine;
use plan::ErasurePlan;
use reach::Reach;

pub use bearers::Bearers;
pub use distinctive::{Distinctive, Form};
pub use lifetimes::{Overdue, catch_up, overdue, set_lifetimes, sweep, users_to_confirm_date};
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
    EntityId(Id<Entity>),
    /// Undoes it. Unlike other erasures, this lets the same words be imported again.
    Import(Id<PastImport>),
    Everything,
}

/// What the user has chosen in a preview.
#[derive(Clone, Debug, Default)]
pub struct ErasureChoices {
    /// Up to 200 conversations of the target's user, which go whole in the same erasure.
    pub also: Vec<Id<Conversation>>,
    /// The messages among the preview's `doubtful` that do mean the one who is erased.
    pub meant: Vec<Id<Message>>,
    /// That of the preview. The erasure fails if it would now take anything else.
    pub plan: Option<String>,
}

/// What an erasure would remove, and the related text that would stay.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct ErasurePreview {
    /// Stands for all that would go.
    pub plan: String,
    /// Nothing would go, as with a mistyped name.
    pub matches_nothing: bool,
    pub memories: Vec<ErasedMemory>,
    /// The words that messages lose. An erasure of everything, or of an import, only counts its messages.
    pub removed: Vec<Excerpt>,
    /// Conversations that go whole.
    pub conversations: usize,
    /// Messages that go, or lose some of their words.
    pub messages: usize,
    /// Policy rules that go, and so stop protecting anything.
    pub rules: Vec<Rule>,
    /// Names of files that are dropped. The files themselves are not touched.
    pub file_names: Vec<String>,
    /// Folders that are no longer watched afterwards.
    pub folders: Vec<String>,
    /// How many forbidden names could be learned again.
    pub forbidden_names: usize,
    /// Sentences with a name that may mean someone or something else. They stay, unless their message is chosen.
    pub doubtful: Vec<Excerpt>,
    /// Sentences that share the erased words, but stay.
    pub kept_messages: Vec<Excerpt>,
    pub kept_memories: Vec<Memory>,
    /// The newest 200 conversations that lose words or keep some like them, and those that were added to the erasure.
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
    choices: &ErasureChoices,
    scope: Option<&Scope>,
) -> Result<ErasurePreview> {
    engine.vault.read(|db| {
        let (plan, also) = (plan_of(db, target, choices, scope)?, &choices.also);
        let listed =
            plan.dropped.iter().filter(|_| matches!(target, ErasureTarget::Conversation(_)) || !also.is_empty());
        let whole = listed.map(|message| Excerpt::new(message, &message.content));
        let parts =
            plan.messages.iter().flat_map(|edit| edit.removed.iter().map(|text| Excerpt::new(&edit.after, text)));
        let (removed, kept_messages) = (whole.chain(parts).collect::<Vec<_>>(), kept::messages(&plan));
        let doubtful =
            plan.messages.iter().flat_map(|edit| edit.doubtful.iter().map(|text| Excerpt::new(&edit.after, text)));
        let doubtful: Vec<_> = doubtful.collect();
        let near = removed.iter().chain(&kept_messages).chain(&doubtful).map(|excerpt| excerpt.conversation_id);
        let near = near.filter(|id| !plan.conversations.contains(id) && Reach::can_grow(target)).collect();
        Ok(ErasurePreview {
            plan: plan.digest()?,
            matches_nothing: plan.is_empty(),
            forbidden_names: plan.forbidden_names,
            file_names: plan.files.labels.iter().cloned().collect(),
            folders: plan.files.paths(),
            doubtful,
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
    choices: &ErasureChoices,
    scope: Option<&Scope>,
) -> Result<Receipt> {
    let (receipt, texts) = engine.vault.write(|db| {
        let plan = plan_of(db, target, choices, scope)?;
        if let Some(previewed) = &choices.plan
            && *previewed != plan.digest()?
        {
            let message = "The vault has changed since the preview, so nothing was erased. Look at the preview again.";
            return Err(Error::new(ErrorCode::PreviewOutdated, message));
        }
        let (receipt, texts) = plan.carry_out(db, engine.now().time)?;
        if *target == ErasureTarget::Everything {
            db.remove_everything(scope)?;
            // A profile's name may itself be a person's.
            if scope.is_none() || scope == Some(&db.profile()?) {
                db.set_profile(&Scope::default())?;
            }
        }
        db.mark_erasure(&receipt).map(|()| (receipt, texts))
    })?;
    receipt::complete(receipt, engine, &texts)
}

fn plan_of(db: &Db, target: &ErasureTarget, choices: &ErasureChoices, scope: Option<&Scope>) -> Result<ErasurePlan> {
    let reach = Reach::new(db, target, scope)?.and(db, &choices.also)?;
    ErasurePlan::new(db, Reach { meant: choices.meant.iter().copied().collect(), ..reach })
}

impl ErasureTarget {
    /// The scope of an erasure that is asked for from inside a profile. Erasing everything empties the vault, unless
    /// it is for the profile only. The rest stay within it.
    pub fn scope_from<'a>(&self, profile: &'a Scope, profile_only: bool) -> Option<&'a Scope> {
        (profile_only || *self != Self::Everything).then_some(profile)
    }
}

impl Excerpt {
    fn new(message: &Message, text: &str) -> Self {
        let Message { id: message_id, conversation_id, role, .. } = *message;
        Self { message_id, conversation_id, role, text: text.to_owned() }
    }
}
