//! The day that lifetimes take it for. They follow the clock in small steps only, so that a wrong one erases nothing.
//!
//! A jump cannot be told from a long absence. Either is left uncounted until the user confirms the date.

use jiff::Span;
use jiff::civil::Date;
use rosemary_core::Result;
use rosemary_vault::{DayCount, Db};

/// Using Rosemary once a week raises no question.
const LONGEST_STEP_DAYS: i32 = 7;

/// The user's count, brought up to a clock that shows `today`.
pub fn day_count(db: &Db, user: &str, today: Date) -> Result<DayCount> {
    let last = match db.day_count(user)? {
        Some(last) => last,
        None => confirmed(db.last_active_day(user, today)?.unwrap_or(today)),
    };
    Ok(advanced(last, today))
}

pub fn confirmed(day: Date) -> DayCount {
    DayCount { seen: day, counted: day }
}

fn advanced(last: DayCount, today: Date) -> DayCount {
    let step = (today - last.seen).get_days();
    let is_step = (0..=LONGEST_STEP_DAYS).contains(&step);
    let counted = if is_step { last.counted.saturating_add(Span::new().days(step)) } else { last.counted };
    // A clock that has been put right is near the count again, or before it.
    let is_near = (today - counted).get_days() <= LONGEST_STEP_DAYS;
    DayCount { seen: today, counted: if is_near { today } else { counted } }
}
