//! A memory, its sources, and the events of its history.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::category::Attribute;
use crate::{Category, Id, Message, Moment, Period, Scope, Time, extract, procedure};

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
    pub entities: Vec<String>,
    pub sources: Vec<Source>,
    pub superseded_by: Option<Id<Memory>>,
    /// Believed memories that may contradict this one, for the user to decide.
    pub conflicts_with: Vec<Id<Memory>>,
    #[serde(skip)]
    pub(crate) standing: Standing,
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
}

/// Trust, replacement and deletion are stored apart, so that each can be undone alone.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub(crate) struct Standing {
    pub trust: Trust,
    pub superseded_at: Option<Time>,
    pub deleted_at: Option<Time>,
    pub attribute: Option<Attribute>,
    /// When the user last said it.
    pub said_at: Option<Time>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Trust {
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
}

impl Memory {
    /// An unreviewed memory, true from the day on which it was said.
    pub(crate) fn new(text: String, scope: Scope, said: Moment, now: Time) -> Self {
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
            entities: Vec::new(),
            sources: Vec::new(),
            superseded_by: None,
            conflicts_with: Vec::new(),
            standing: Standing { said_at: Some(said.time), ..Standing::default() },
        }
    }

    pub(crate) fn hold(&mut self, reason: HeldReason) {
        (self.standing.trust, self.held_reason) = (Trust::Held, Some(reason));
    }

    pub(crate) fn confirm(&mut self) {
        (self.standing.trust, self.held_reason) = (Trust::Confirmed, None);
    }

    pub(crate) fn is_procedure(&self) -> bool {
        self.metadata.get(procedure::MARK.0).is_some_and(|value| value == procedure::MARK.1)
    }

    /// Those of a procedure come from its goal alone.
    pub(crate) fn find_entities(&mut self) {
        let goal = self.text.lines().next().filter(|_| self.is_procedure());
        self.entities = extract::entities(goal.map_or(&self.text, |goal| goal.trim_start_matches("Goal: ")));
    }

    pub(crate) fn undo_replacement(&mut self) {
        if self.standing.superseded_at.take().is_some() {
            (self.superseded_by, self.valid_to) = (None, None);
        }
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        let Self { valid_from, valid_to, expiration_date, .. } = *self;
        Snapshot { text: self.text.clone(), state: self.standing.state(), valid_from, valid_to, expiration_date }
    }

    pub(crate) fn validity(&self) -> Validity {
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
pub(crate) struct Validity {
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
