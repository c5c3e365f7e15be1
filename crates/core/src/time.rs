//! The two clocks: instants for when we knew something, and periods for when it was true.

use std::fmt;
use std::str::FromStr;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{Error, Result};
use crate::stated::Stated;

/// An instant, to the microsecond. It is written in RFC 3339, in UTC.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
pub struct Time(#[ts(type = "string")] Timestamp);

impl Time {
    pub fn from_micros(micros: i64) -> std::result::Result<Self, jiff::Error> {
        Timestamp::from_microsecond(micros).map(Self)
    }

    pub fn micros(self) -> i64 {
        self.0.as_microsecond()
    }

    /// Its date on this machine's calendar.
    pub fn day(self) -> Date {
        self.0.to_zoned_datetime(TimeZone::system()).date()
    }

    /// As a clock on this machine shows it, to the minute.
    pub fn local(self) -> String {
        self.0.to_zoned_datetime(TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
    }
}

/// An instant with the day that it was for the speaker, which is what "yesterday" counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub time: Time,
    pub day: Date,
}

impl Moment {
    pub fn now() -> Self {
        Self::from(ZonedDateTime::now())
    }
}

impl From<ZonedDateTime> for Moment {
    fn from(zoned: ZonedDateTime) -> Self {
        let whole_micros = Time::from_micros(zoned.timestamp().as_microsecond());
        Self { time: whole_micros.unwrap_or(Time(zoned.timestamp())), day: zoned.date() }
    }
}

/// Reads ISO 8601, a date that cannot be mistaken, or a count since 1970. A time without an offset is local.
impl FromStr for Moment {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<Stated>().map(|stated| stated.time.into())
    }
}

/// A date as exact as it was stated: `2024`, `2024-02` or `2024-02-29`.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize, TS)]
#[serde(into = "String", try_from = "String")]
#[ts(type = "string")]
pub struct Period {
    first: Date,
    last: Date,
}

impl Period {
    pub fn day(date: Date) -> Self {
        Self { first: date, last: date }
    }

    pub fn month(date: Date) -> Self {
        Self { first: date.first_of_month(), last: date.last_of_month() }
    }

    pub fn year(date: Date) -> Self {
        Self { first: date.first_of_year(), last: date.last_of_year() }
    }

    pub fn first(self) -> Date {
        self.first
    }

    pub fn last(self) -> Date {
        self.last
    }

    pub fn is_day(self) -> bool {
        self.first == self.last
    }

    /// "29 February 2024", "February 2024" or "2024".
    pub fn in_words(self) -> String {
        self.format("%-d %B %Y", "%B %Y")
    }

    fn format(self, day: &str, month: &str) -> String {
        let shorter = if self.first.month() == self.last.month() { month } else { "%Y" };
        self.first.strftime(if self.is_day() { day } else { shorter }).to_string()
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.format("%Y-%m-%d", "%Y-%m"))
    }
}

impl FromStr for Period {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let period = match text.len() {
            4 => format!("{text}-01-01").parse().map(Self::year),
            7 => format!("{text}-01").parse().map(Self::month),
            _ => text.parse().map(Self::day),
        };
        period.map_err(|_| Error::invalid("Cannot read that date. Write it as 2024, 2024-02 or 2024-02-29."))
    }
}

impl From<Period> for String {
    fn from(period: Period) -> Self {
        period.to_string()
    }
}

impl TryFrom<String> for Period {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_moment_keeps_the_speakers_day() {
        let moment: Moment = "2024-02-29T23:30:00-08:00".parse().unwrap();
        assert_eq!(moment.day.to_string(), "2024-02-29");
        assert_eq!(moment.time.0.to_string(), "2024-03-01T07:30:00Z");
    }

    #[test]
    fn spellings_of_one_instant_agree() {
        let wanted = "2025-03-01T12:00:00Z".parse::<Moment>().unwrap().time;
        for text in ["2025-03-01 12:00:00 UTC", "2025/03/01 13:00:00 +01:00", "1740830400", "1740830400000.0"] {
            assert_eq!(text.parse::<Moment>().unwrap().time, wanted, "{text}");
        }
    }

    #[test]
    fn an_ambiguous_date_is_refused() {
        assert!("01/02/2024".parse::<Moment>().unwrap_err().message.contains("year first"));
    }

    #[test]
    fn a_period_keeps_its_precision() {
        for text in ["2024", "2024-02", "2024-02-29"] {
            assert_eq!(text.parse::<Period>().unwrap().to_string(), text);
        }
        assert!("2023-02-29".parse::<Period>().is_err());
    }
}
