//! What is being fitted in, and the rules of time and kind that say what it could end.

use jiff::civil::Date;
use rosemary_core::{
    Action, Actor, Claim, ClaimKind, Error, Event, Memory, Message, Moment, Period, Result, Scope, Source, State, Time,
    Weight, Whom,
};
use rosemary_reading::dates;
use rosemary_vault::{Db, Ending};

use super::judge::Words;

/// "I moved last month" says where someone lives now; "I moved in 2015" says that only of this long after.
const NEWS_DAYS: i64 = 180;

pub struct Statement<'a> {
    /// That of an ending is never stored.
    pub memory: &'a Memory,
    pub words: &'a Words,
    pub message: Option<&'a Message>,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A fact that was just read.
    New,
    /// A memory that was kept as written, corrected or restored.
    Stored {
        /// The user has corrected it or brought it back, so what they said before then can only question it.
        is_vouched_for: bool,
    },
    Ending(Ending),
}

impl Statement<'_> {
    /// Whether a memory comes after it in time. Of two that were said at once, the one read second is the later.
    pub fn precedes(&self, other: &Memory) -> bool {
        let (ours, theirs) = (last_true(self.memory), last_true(other));
        let was_read_first = matches!(self.form, Form::Stored { .. }) && self.memory.id < other.id;
        ours < theirs || ours == theirs && was_read_first
    }

    pub fn shares_sentence(&self, other: &Memory) -> bool {
        let is_ours = |source: &Source| {
            self.message.is_some_and(|message| message.id == source.message_id)
                && self.words.text.contains(&source.quote)
        };
        other.sources.first().is_some_and(is_ours)
    }
}

/// An ending in the shape of a memory, so that the same rules apply to it.
pub fn of_ending(message: &Message, ending: Ending, scope: Scope) -> Result<Memory> {
    let words = message.content.get(ending.span()).ok_or_else(|| Error::internal("an ending is not in its message"))?;
    let mut said = Memory::new(words.to_owned(), scope, message.said(), message.created_at);
    said.attributed_to = message.name.clone().unwrap_or(said.attributed_to);
    let time = dates::resolve(words, message.said_on, Some(ClaimKind::Event)).1;
    said.valid_from = time.or(said.valid_from);
    // A state, since its date may be that of what it ends: "I left the job that I took in 2015".
    let kind = ClaimKind::State;
    said.claim = Some(Claim { subject: Whom::User, kind, slot: None, weight: Weight::Detail, time, born: None });
    Ok(said)
}

/// The words that a stored memory came from. A quote says nothing of a text that has been rewritten.
pub fn words_of(db: &Db, memory: &Memory) -> Result<Words> {
    Ok(match memory.sources.first() {
        Some(source) if db.revisions(memory.id)?.len() == 1 => {
            Words::new(&source.quote, db.recallable_message(source.message_id)?.as_ref())
        }
        _ => Words::new(&memory.text, None),
    })
}

pub fn vouches(event: &Event) -> bool {
    let was_replaced = event.before.as_ref().is_some_and(|before| before.state == State::Superseded);
    event.actor == Actor::User
        && (event.action == Action::Corrected || event.action == Action::Restored && was_replaced)
}

/// It is yet to happen, as of when it was said.
pub fn is_plan(memory: &Memory) -> bool {
    let is_ahead = |time: Period| time.first() > memory.said_at().day();
    memory.claim.is_some_and(|claim| claim.kind == ClaimKind::Plan || claim.time.is_some_and(is_ahead))
}

/// An event with a slot, such as a move, stands for the state that it began.
pub fn is_mere_event(memory: &Memory) -> bool {
    memory.claim.is_some_and(|claim| claim.kind == ClaimKind::Event && claim.slot.is_none()) && !is_plan(memory)
}

/// Whether an ending by `later` would change anything: `earlier` has not ended, or not as early.
pub fn would_shorten(earlier: &Memory, later: &Memory) -> bool {
    let is_sooner = |known: Period| ended_on(earlier, later).first() < known.first();
    earlier.standing.superseded_at.is_none()
        || !earlier.standing.repairs.valid_to && earlier.valid_to.is_some_and(is_sooner)
}

/// When the change happened, where that was said, and otherwise the day on which it was told.
pub fn ended_on(earlier: &Memory, later: &Memory) -> Period {
    let began = earlier.valid_from.map(Period::first);
    let stated = later.valid_from.filter(|from| Some(from.last()) >= began && !is_plan(later));
    stated.unwrap_or(Period::day(later.said_at().day()))
}

/// The last day on which a memory vouches for its fact, and then when it was said.
fn last_true(memory: &Memory) -> (Date, Time) {
    let happened = memory.claim.filter(|claim| claim.kind == ClaimKind::Event).and_then(|claim| claim.time);
    let news = happened.map(|time| time.last().saturating_add(jiff::Span::new().days(NEWS_DAYS)));
    // Words that are dated in the future were said, at the latest, when they were stored.
    let said = Some(memory.said_at()).filter(|said| said.day() <= Moment::now().day).unwrap_or(memory.created_at);
    (news.map_or(said.day(), |news| news.min(said.day())), said)
}
