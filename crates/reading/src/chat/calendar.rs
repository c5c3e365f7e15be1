//! When a note's event was, and the time between two such, as it is put in a reply.

use std::fmt;

use jiff::ToSpan;
use jiff::civil::Date;
use rosemary_core::{ClaimKind, Period, text};

use super::quantity::{Quantity, days_in, unit_asked};
use crate::dates;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct When {
    /// As exact as it is known.
    pub period: Period,
    /// The likeliest day in it.
    pub day: Date,
}

/// The time between two days.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    days: i32,
    is_exact: bool,
    unit: Option<&'static str>,
}

impl When {
    pub fn on(day: Date) -> Self {
        Self { period: Period::day(day), day }
    }

    /// The first date in the note, or the start of what has lasted some time. `kind` is that of its claim, if it has one.
    pub fn told_in(note: &str, said: Date, kind: Option<ClaimKind>) -> Option<Self> {
        let lasts = kind.is_none_or(|kind| kind == ClaimKind::State);
        let side = kind.map(|kind| if kind == ClaimKind::Plan { kind } else { ClaimKind::Event });
        // "Last week" is kept as a month, but its spelling has the week's first day.
        let (spelled, period) = dates::resolve(note, said, side);
        let is_week = period.is_some_and(|period| !period.is_day()) && spelled.contains("the week of");
        let finer = if is_week { dates::resolve(&spelled, said, side).1.filter(|it| it.is_day()) } else { None };
        if let (Some(period), Some(monday)) = (period, finer) {
            return Some(Self {
                period,
                day: monday.first().saturating_add(said.weekday().to_monday_zero_offset().days()),
            });
        }
        let period = period.or_else(|| dates::day_of_month(note, said, kind));
        let period = period.or_else(|| dates::began(note, said).filter(|_| lasts))?;
        // "Two months ago" is kept as a month, and means the same day in it.
        let (first, last) = (period.first(), period.last());
        let month = if first.month() == last.month() { first.month() } else { said.month() };
        let day = Date::new(first.year(), month, said.day().min(28)).unwrap_or(first).clamp(first, last);
        Some(Self { period, day })
    }
}

/// The stretch of their life that the user wants to look back on, if they name one. "My year" is this one.
pub fn period_recalled(message: &str, today: Date) -> Option<Period> {
    let owned = |message: String, unit| message.replace(&format!("my {unit}"), &format!("this {unit}"));
    let message = ["year", "month", "week"].into_iter().fold(message.to_owned(), owned);
    let year =
        || text::words(&message).iter().filter(|word| word.text.len() == 4).find_map(|word| word.text.parse().ok());
    let period = dates::resolve(&message, today, Some(ClaimKind::Event)).1.or_else(year);
    period.filter(|&period| period != Period::day(today) && period.first() <= today)
}

impl Interval {
    /// In the unit that the question names, if it names one.
    pub fn between(a: When, b: When, question: &str) -> Self {
        let unit = unit_asked(question).filter(|unit| days_in(unit).is_some());
        Self { days: (b.day - a.day).get_days().abs(), is_exact: a.period.is_day() && b.period.is_day(), unit }
    }

    fn rounded(self, unit: &'static str) -> Quantity {
        let length = days_in(unit).unwrap_or(1.0);
        Quantity { number: (f64::from(self.days) / length).round(), unit: Some(unit) }
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fitting = match self.days {
            ..14 if self.is_exact => "day",
            ..56 => "week",
            56..700 => "month",
            _ => "year",
        };
        let unit = self.unit.filter(|&unit| self.rounded(unit).number > 0.0).unwrap_or(fitting);
        let is_whole = self.is_exact && (unit == "day" || unit == "week" && self.days % 7 == 0);
        write!(f, "{}{}", if is_whole { "" } else { "About " }, self.rounded(unit))?;
        match unit {
            "week" if self.is_exact => write!(f, " ({})", self.rounded("day")),
            "year" if self.is_exact && self.rounded("month").number % 12.0 != 0.0 => {
                write!(f, " ({})", self.rounded("month"))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_note_is_dated_by_its_own_words() {
        let day = |note, kind| When::told_in(note, date(2024, 3, 20), kind).map(|when| when.day);
        assert_eq!(day("I fell off the wall yesterday", None), Some(date(2024, 3, 19)));
        assert_eq!(day("I fell off the wall last week", None), Some(date(2024, 3, 13)));
        assert_eq!(day("User resigned in January 2024.", Some(ClaimKind::Event)), Some(date(2024, 1, 20)));
        assert_eq!(day("User has been rowing for three weeks.", Some(ClaimKind::State)), Some(date(2024, 2, 28)));
        assert_eq!(day("User went to Oslo for three weeks.", Some(ClaimKind::Event)), None);
        assert_eq!(day("User rows twice a week.", Some(ClaimKind::State)), None);
    }

    #[test]
    fn a_recap_is_of_a_period_that_has_begun() {
        let period = |message| period_recalled(message, date(2024, 3, 20)).map(|it| it.to_string());
        let periods = ["how was my month", "How did 2023 go?", "what of me today", "and next year?"].map(period);
        assert_eq!(periods, [Some("2024-03".into()), Some("2023".into()), None, None]);
    }

    #[test]
    fn an_interval_is_given_in_the_unit_asked_for_or_in_one_that_fits() {
        let between = |to, question| Interval::between(When::on(date(2024, 2, 20)), When::on(to), question).to_string();
        assert_eq!(between(date(2024, 3, 1), "How long?"), "10 days");
        assert_eq!(between(date(2024, 3, 11), "How many days?"), "20 days");
        assert_eq!(between(date(2024, 3, 11), "How many weeks?"), "About 3 weeks (20 days)");
        assert_eq!(between(date(2023, 9, 18), "How long?"), "About 5 months");
        assert_eq!(between(date(2026, 5, 20), "How long?"), "About 2 years (27 months)");
        assert_eq!(between(date(2024, 2, 23), "How many years?"), "3 days");
    }
}
