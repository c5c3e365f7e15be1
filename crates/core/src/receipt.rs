//! What an erasure leaves behind: counts, and no words.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::id::Id;
use crate::time::Time;

const OUT_OF_REACH: [&str; 4] = [
    "earlier exports and backups, and the files that you imported",
    "what other programs hold, such as a terminal's history",
    "a disk's own remnants, such as freed blocks and swap",
    "the same fact in other words",
];

/// Counts only: nothing in it says what was erased, or whose it was.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Receipt {
    pub id: Id<Receipt>,
    pub erased_at: Time,
    pub memories: usize,
    pub revisions: usize,
    pub messages: usize,
    pub conversations: usize,
    /// `None` if the erasure was interrupted: a later start finishes the scrub, but no longer knows what to look for.
    /// Also for an encrypted vault of more than 2 GiB, which is scrubbed but not searched.
    pub checked: Option<ByteCheck>,
    /// What a search of the whole vault for the erased name or phrase, in every form, still found. Empty if it found
    /// nothing, and absent if the erasure was of no name or phrase.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub stays: Option<Vec<Remainder>>,
    /// The erasure found nothing to take, as with a mistyped name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub matched_nothing: Option<bool>,
    pub out_of_reach: Vec<String>,
}

/// So many texts still hold an erased name or phrase, for one reason.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Remainder {
    pub reason: StayReason,
    pub texts: usize,
    /// The reason, for people.
    pub why: String,
}

/// Why a text that holds an erased name or phrase stays.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StayReason {
    /// It is in the scope, and the erasure could not take it.
    Missed,
    Namesake,
    OtherScope,
    OtherProfile,
    /// It is the name of a profile, an agent, a run, an app or a connected program.
    Label,
    /// The letters are there, but not as the name.
    Lookalike,
}

/// After the scrub, all the vault's `bytes` were searched for so many of the erased `texts`.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct ByteCheck {
    pub bytes: usize,
    pub texts: usize,
    /// Those that something which stays, such as another user's message, says too. No other was found.
    pub elsewhere: usize,
}

impl Receipt {
    pub fn new(erased_at: Time) -> Self {
        let out_of_reach = OUT_OF_REACH.map(String::from).into();
        let (memories, revisions, messages, conversations) = Default::default();
        Self {
            id: Id::new(),
            erased_at,
            memories,
            revisions,
            messages,
            conversations,
            checked: None,
            stays: None,
            matched_nothing: None,
            out_of_reach,
        }
    }
}

impl Remainder {
    pub fn new(reason: StayReason, texts: usize) -> Self {
        let why = match reason {
            StayReason::Missed => "in a place that this erasure does not change",
            StayReason::Namesake => "where it may mean someone or something else",
            StayReason::OtherScope => "in this profile, outside the agent, run or app that you chose",
            StayReason::OtherProfile => "in another profile, where it must be erased separately",
            StayReason::Label => "as the name of a profile, an agent, a run, an app or a connected program",
            StayReason::Lookalike => "only inside a longer word, or as an everyday word",
        };
        Self { reason, texts, why: why.into() }
    }
}

impl ByteCheck {
    pub fn new(bytes: usize, texts: usize, elsewhere: usize) -> Self {
        Self { bytes, texts, elsewhere }
    }
}
