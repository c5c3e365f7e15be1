//! Judges what a chat message is for.

use rosemary_core::{Category, Error, Result};
use rosemary_models::{Cancel, Inquiry, Models, Passage, Primer};
use serde::Deserialize;

use crate::error::model_error;
use crate::heads::{Chances, Heads, likeliest};
use crate::scene::shortened;

pub(crate) const PRIMER: Primer = Primer::judging("purpose", include_str!("../primers/purpose.txt"), 18);
pub(crate) const OPENING: &str = "Message: \"";
pub(crate) const MESSAGE_BYTES: usize = 400;
/// Reading the turn before, or facts that have ended, does little harm where it was not needed.
const FLAG_CHANCE: f32 = 0.35;
/// From this a second reading is worth trying, since what it finds is checked.
const SECOND_CHANCE: f32 = 0.1;
/// An order changes what is stored, so it needs more than to be the likeliest purpose.
const ORDER_CHANCE: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// One fact of the user's life.
    Lookup,
    /// Everything of a kind in it.
    List,
    /// A count, a sum or a comparison of amounts.
    Amount,
    /// A span of time, or the order of events.
    Time,
    /// What is known of the user at all, or of a stretch of their life.
    Overview,
    /// What the assistant said before.
    Reply,
    /// Help that is better for knowing the user.
    #[default]
    Advice,
    /// A question or a task with the same answer whoever asks.
    General,
    /// It asks nothing.
    Talk,
    Remember,
    Forget,
}

/// The arithmetic that an amount or a time calls for.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum Working {
    #[default]
    Sum,
    Difference,
    Average,
    /// What part one amount is of another.
    Share,
    /// Between an event and today.
    Since,
    Between,
    First,
    Last,
}

/// What the heads make of a message.
#[derive(Clone, Copy, Debug)]
pub struct Asked {
    pub purpose: Purpose,
    pub working: Working,
    /// Of the memories that it calls for.
    pub category: Category,
    /// It cannot be understood without the turn before.
    pub follows_up: bool,
    /// Facts that have ended are wanted too.
    pub looks_back: bool,
    /// Whatever its working, it could be about the time between two events.
    pub may_span_events: bool,
    /// Whatever its purpose, it could be about what the assistant said.
    pub may_ask_reply: bool,
    /// Whatever its purpose, it could be a question for memory.
    pub may_ask_memory: bool,
}

impl Purpose {
    pub const ALL: [Self; 11] = [
        Self::Lookup,
        Self::List,
        Self::Amount,
        Self::Time,
        Self::Overview,
        Self::Reply,
        Self::Advice,
        Self::General,
        Self::Talk,
        Self::Remember,
        Self::Forget,
    ];

    /// Only what is stored can answer it.
    pub fn asks_memory(self) -> bool {
        matches!(self, Self::Lookup | Self::List | Self::Amount | Self::Time | Self::Overview | Self::Reply)
    }

    pub fn is_order(self) -> bool {
        matches!(self, Self::Remember | Self::Forget)
    }
}

impl Working {
    pub const ALL: [Self; 8] =
        [Self::Sum, Self::Difference, Self::Average, Self::Share, Self::Since, Self::Between, Self::First, Self::Last];

    fn purpose(self) -> Purpose {
        if matches!(self, Self::Sum | Self::Difference | Self::Average | Self::Share) {
            Purpose::Amount
        } else {
            Purpose::Time
        }
    }
}

impl Asked {
    pub fn read(models: &dyn Models, message: &str, cancel: &Cancel) -> Result<Self> {
        let impressions = models.consider(PRIMER, &[inquiry(message)], cancel).map_err(model_error)?;
        let chances = Heads::Purpose.chances(models, &[impressions.concat().concat().concat()])?;
        chances.first().map(Self::of).ok_or_else(|| Error::internal("the heads gave no purpose"))
    }

    pub(crate) fn of(chances: &Chances) -> Self {
        let chance = |purpose: &Purpose| chances[0][*purpose as usize];
        let of_memory: f32 = Purpose::ALL.iter().filter(|it| it.asks_memory()).map(chance).sum();
        // A question that is split between a look-up and a list is still one for memory.
        let is_open = |it: &Purpose| match it.is_order() {
            true => chance(it) >= ORDER_CHANCE,
            false => it.asks_memory() == (of_memory >= 0.5),
        };
        let purposes = Purpose::ALL.into_iter().filter(is_open);
        let purpose = purposes.max_by(|a, b| chance(a).total_cmp(&chance(b))).unwrap_or_default();
        let workings = Working::ALL.into_iter().filter(|working| working.purpose() == purpose);
        Self {
            purpose,
            working: workings
                .max_by(|&a, &b| chances[1][a as usize].total_cmp(&chances[1][b as usize]))
                .unwrap_or_default(),
            category: Category::ALL[likeliest(&chances[2])],
            follows_up: chances[3][1] >= FLAG_CHANCE,
            looks_back: chances[4][1] >= FLAG_CHANCE,
            may_span_events: chances[1][Working::Between as usize] >= SECOND_CHANCE,
            may_ask_reply: chance(&Purpose::Reply) >= SECOND_CHANCE,
            may_ask_memory: of_memory >= SECOND_CHANCE,
        }
    }
}

pub(crate) fn inquiry(message: &str) -> Inquiry {
    let message = shortened(message, MESSAGE_BYTES);
    let (text, end) = (format!("{OPENING}{message}\"\nIt is for:"), OPENING.len() + message.len());
    let spans = vec![OPENING.len()..end, end..end + 1, text.len() - 1..text.len()];
    Inquiry::new(Passage { text, spans }, Vec::new())
}
