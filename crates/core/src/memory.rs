//! A memory, its sources, and the events of its history.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::category::Category;
use crate::claim::{Claim, ClaimKind, Slot, Whom};
use crate::id::Id;
use crate::mention::Mention;
use crate::message::Message;
use crate::procedure;
use crate::repairs::Repairs;
use crate::scope::Scope;
use crate::time::{Moment, Period, Time};

/// A program's own JSON, kept with a memory.
pub type Metadata = serde_json::Map<String, serde_json::Value>;

/// One fact, with its sources.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
pub struct Memory {
    pub id: Id<Memory>,
    #[serde(rename = "memory")]
    pub text: String,
    pub state: State,
    pub held_reason: Option<HeldReason>,
    #[serde(flatten)]
    pub scope: Scope,
    pub attributed_to: String,
    /// The client that wrote its text, or gave the words that it was learned from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub client: Option<String>,
    pub pinned: bool,
    pub valid_from: Option<Period>,
    pub valid_to: Option<Period>,
    pub expiration_date: Option<Period>,
    pub created_at: Time,
    pub updated_at: Time,
    pub metadata: Metadata,
    pub categories: Vec<Category>,
    /// None until its text has been read.
    #[serde(default)]
    pub claim: Option<Claim>,
    pub entities: Vec<String>,
    /// What reading showed of its entities, on its way to the vault. A memory that is read from there has none.
    #[serde(skip)]
    pub mentions: Vec<Mention>,
    pub sources: Vec<Source>,
    pub superseded_by: Option<Id<Memory>>,
    /// Believed memories that may contradict this one, for the user to decide.
    pub conflicts_with: Vec<Id<Memory>>,
    #[serde(skip)]
    pub standing: Standing,
}

/// Only unreviewed and confirmed memories are believed, and so recalled.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Unreviewed,
    Confirmed,
    Held,
    Superseded,
    Deleted,
}

/// Why a memory waits for the user.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HeldReason {
    Sensitive,
    Doubtful,
    LikeDeleted,
    /// A rule of the user's own says to hold it.
    Policy,
    /// The user took it back, as with "I was joking".
    Retracted,
    /// An imported file gives it as an assistant's claim, or as waiting for review.
    Imported,
    /// It is an order that was given to another assistant, perhaps for one chat only.
    ImportedOrder,
    /// A model saw it in a photo.
    Photo,
    /// Its note no longer says it, reading its message again did not give it, or it came of such a reading, which was
    /// undone. It awaits no review.
    Withdrawn,
}

/// Trust, replacement and deletion are stored apart, so that each can be undone alone.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Standing {
    pub trust: Trust,
    pub superseded_at: Option<Time>,
    pub deleted_at: Option<Time>,
    /// When the user last said it.
    pub said_at: Option<Time>,
    #[serde(default, skip_serializing_if = "Repairs::is_empty")]
    pub repairs: Repairs,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Trust {
    #[default]
    Unreviewed,
    Confirmed,
    Held,
}

/// The narrowest span of a message that supports a memory.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Source {
    pub message_id: Id<Message>,
    pub quote: String,
    /// The version of extraction that read it.
    pub extractor: u32,
}

/// One change to a memory.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Event {
    pub action: Action,
    pub before: Option<Snapshot>,
    pub after: Snapshot,
    pub actor: Actor,
    /// The client that acted, or whose words the extractor read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub client: Option<String>,
    pub at: Time,
}

/// What an [`Event`] did.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    Added,
    Sourced,
    Corrected,
    Confirmed,
    Held,
    Superseded,
    Deleted,
    Restored,
    Pinned,
    Unpinned,
    ExpirySet,
    ExpiryCleared,
    Undone,
    /// A client changed its text, metadata or dates.
    Updated,
    /// The user took back a client's update.
    Reverted,
    /// The user put back a client's update that they had taken back.
    Reapplied,
    /// See [`HeldReason::Withdrawn`].
    Withdrawn,
    /// The user changed whom it is about, its category, its kind or its dates.
    Repaired,
    /// The user said that it and another memory are both true.
    BothTrue,
    /// The user moved it to another entity's page.
    Moved,
    /// The user merged the page of an entity that it names into another.
    Merged,
    /// The user renamed an entity that it names.
    Renamed,
}

/// Who caused an [`Event`].
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Actor {
    User,
    Extractor,
    Import,
    Client,
}

/// A memory as it stood before or after an [`Event`].
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Snapshot {
    #[serde(rename = "memory")]
    pub text: String,
    pub state: State,
    pub valid_from: Option<Period>,
    pub valid_to: Option<Period>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub expiration_date: Option<Period>,
    /// Only where the event changed it, and left the text alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub filing: Option<Filing>,
}

/// What a memory is filed under.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Filing {
    pub categories: Vec<Category>,
    pub subject: Option<Whom>,
    pub kind: Option<ClaimKind>,
}

impl Memory {
    /// An unreviewed memory, true from the day on which it was said.
    pub fn new(text: String, scope: Scope, said: Moment, now: Time) -> Self {
        Self {
            id: Id::new(),
            text,
            state: State::Unreviewed,
            held_reason: None,
            scope,
            attributed_to: "user".into(),
            client: None,
            pinned: false,
            valid_from: Some(Period::day(said.day)),
            valid_to: None,
            expiration_date: None,
            created_at: now,
            updated_at: now,
            metadata: Metadata::new(),
            categories: Vec::new(),
            claim: None,
            entities: Vec::new(),
            mentions: Vec::new(),
            sources: Vec::new(),
            superseded_by: None,
            conflicts_with: Vec::new(),
            standing: Standing { said_at: Some(said.time), ..Standing::default() },
        }
    }

    pub fn hold(&mut self, reason: HeldReason) {
        (self.standing.trust, self.held_reason) = (Trust::Held, Some(reason));
    }

    pub fn confirm(&mut self) {
        (self.standing.trust, self.held_reason) = (Trust::Confirmed, None);
    }

    /// Gives it the entities that reading found. Those that its text had are left for the vault to keep or drop, since
    /// the user may have merged or split them.
    pub fn mention(&mut self, mentions: Vec<Mention>) {
        let found: Vec<String> = mentions.iter().map(|mention| mention.name.clone()).collect();
        self.entities.retain(|name| self.text.contains(name) && !found.contains(name));
        self.entities.splice(..0, found);
        self.mentions = mentions;
    }

    /// Gives it the claim that reading found, or `None` for words that are still to be read. The user's repairs stay.
    pub fn set_claim(&mut self, read: Option<Claim>) {
        self.claim = self.standing.repairs.over(read, self.valid_from);
        self.standing.repairs.awaits_reading = read.is_none() && self.claim.is_some();
    }

    /// Notes what the user has put right, and brings its claim into line.
    pub fn repair(&mut self, note: impl FnOnce(&mut Repairs)) {
        let read = self.claim.filter(|_| !self.is_unread());
        note(&mut self.standing.repairs);
        self.set_claim(read);
    }

    pub fn is_unread(&self) -> bool {
        self.claim.is_none() || self.standing.repairs.awaits_reading
    }

    pub fn filing(&self) -> Filing {
        let (subject, kind) = self.claim.map(|claim| (claim.subject, claim.kind)).unzip();
        Filing { categories: self.categories.clone(), subject, kind }
    }

    /// When the user last said it or, if that is not known, when it was stored.
    pub fn said_at(&self) -> Time {
        self.standing.said_at.unwrap_or(self.created_at)
    }

    pub fn slot(&self) -> Option<Slot> {
        self.claim.and_then(|claim| claim.slot)
    }

    pub fn is_withdrawn(&self) -> bool {
        self.state == State::Held && self.held_reason == Some(HeldReason::Withdrawn)
    }

    /// It is believed, and is a plan whose date has passed.
    pub fn has_lapsed(&self, today: Date) -> bool {
        self.state.is_believed() && self.claim.is_some_and(|claim| claim.has_lapsed(today))
    }

    pub fn is_procedure(&self) -> bool {
        self.metadata.get(procedure::MARK.0).is_some_and(|value| value == procedure::MARK.1)
    }

    pub fn undo_replacement(&mut self) {
        if self.standing.superseded_at.take().is_some() {
            (self.superseded_by, self.valid_to) = (None, None);
            self.standing.repairs.valid_to = false;
        }
    }

    pub fn snapshot(&self) -> Snapshot {
        let Self { valid_from, valid_to, expiration_date, .. } = *self;
        let (text, state) = (self.text.clone(), self.standing.state());
        Snapshot { text, state, valid_from, valid_to, expiration_date, filing: None }
    }

    pub fn validity(&self) -> Validity {
        let Self { state, valid_from, valid_to, expiration_date, .. } = *self;
        Validity { state, valid_from, valid_to, expiration_date }
    }
}

impl Standing {
    pub fn state(&self) -> State {
        match self.trust {
            _ if self.deleted_at.is_some() => State::Deleted,
            Trust::Held => State::Held,
            _ if self.superseded_at.is_some() => State::Superseded,
            Trust::Confirmed => State::Confirmed,
            Trust::Unreviewed => State::Unreviewed,
        }
    }
}

impl State {
    pub fn is_believed(self) -> bool {
        matches!(self, Self::Unreviewed | Self::Confirmed)
    }
}

/// What decides whether a memory may be recalled.
#[derive(Clone, Copy, Debug)]
pub struct Validity {
    pub state: State,
    pub valid_from: Option<Period>,
    pub valid_to: Option<Period>,
    pub expiration_date: Option<Period>,
}

impl Validity {
    /// Without its expiry, if `is_lasting`.
    pub fn lasting(self, is_lasting: bool) -> Self {
        Self { expiration_date: self.expiration_date.filter(|_| !is_lasting), ..self }
    }

    /// It would be believed, but for its expiry.
    pub fn has_expired(&self, today: Date) -> bool {
        self.state.is_believed() && self.is_withdrawn(today)
    }

    /// Held, deleted or expired: not to be recalled, whatever time a question is about.
    pub fn is_withdrawn(&self, today: Date) -> bool {
        matches!(self.state, State::Held | State::Deleted) || self.expiration_date.is_some_and(|it| it.last() < today)
    }

    /// Believed today or, with `as_of`, true at some time in that period.
    pub fn holds(&self, today: Date, as_of: Option<Period>) -> bool {
        let day = as_of.map_or(today, Period::first);
        let believed = match as_of {
            None => self.state.is_believed(),
            Some(period) => {
                (self.state.is_believed() || self.state == State::Superseded)
                    && self.valid_from.is_none_or(|from| from.first() <= period.last())
                    && self.valid_to.is_none_or(|to| day < to.last())
            }
        };
        believed && self.expiration_date.is_none_or(|expiry| day <= expiry.last())
    }
}

impl Source {
    pub fn new(message_id: Id<Message>, quote: String, extractor: u32) -> Self {
        Self { message_id, quote, extractor }
    }
}

impl Event {
    pub fn new(
        action: Action,
        before: Option<Snapshot>,
        after: Snapshot,
        actor: Actor,
        client: Option<String>,
        at: Time,
    ) -> Self {
        Self { action, before, after, actor, client, at }
    }
}
