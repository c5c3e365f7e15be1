//! Times as files and people write them.

use std::sync::LazyLock;

use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::temporal::Pieces;
use jiff::fmt::{rfc2822, strtime};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use regex::Regex;

use crate::error::{Error, Result};
use crate::text::pattern;

const WEEKDAY: &str = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b[.,\s]*";
const MONTH: &str = r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?
    |sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const CLOCK: &str = r"(?:[\s,]+(?:at\s+)?|T)
    (?: (?<clock>[0-9]{1,2}(?::[0-9]{2}){1,2}(?:[.,][0-9]+)?) (?:\s*(?<half>[ap])(?:m\b|\.m\.))?
      | (?<hour>[0-9]{1,2}) \s* (?<hours_half>[ap])(?:m\b|\.m\.) )
    (?<utc>\s*(?:utc|gmt|z)\b)?";

/// The time of day with its zone, wherever it stands beside a date.
static CLOCK_AND_ZONE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"(?xi){CLOCK} (?:\s*(?<offset>[+-][0-9]{{2}}(?::?[0-9]{{2}})?)(?:\s*\(.*\))?)?"))
});
/// All that stands between a date's day, month and year.
static BETWEEN_PARTS: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"(?xi) ^{WEEKDAY} | (?:([0-9])(?:st|nd|rd|th))? [\s,./_年月日-]+ (?:of\s+)?")));

/// A time, and how the file wrote it.
#[derive(Clone, Debug, PartialEq)]
pub struct Stated {
    /// In the speaker's own zone if that is known, else in this machine's.
    pub time: ZonedDateTime,
    /// It depends on no time zone, so a repeated import is recognised by it.
    pub written: String,
}

/// How a file means dates such as 01/02/2024.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DateOrder {
    #[default]
    Unsettled,
    DayFirst,
    MonthFirst,
}

impl std::str::FromStr for Stated {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        DateOrder::Unsettled.read(text)
    }
}

impl DateOrder {
    /// The order that some of these dates can only have, unless others contradict it.
    pub fn of<'a>(dates: impl IntoIterator<Item = &'a str>) -> Self {
        let mut shown = dates.into_iter().filter_map(|text| match Self::both_readings(text) {
            (Some(_), None) => Some(Self::DayFirst),
            (None, Some(_)) => Some(Self::MonthFirst),
            _ => None,
        });
        shown.next().filter(|first| shown.all(|order| order == *first)).unwrap_or_default()
    }

    pub fn read(self, text: &str) -> Result<Stated> {
        let text = text.trim();
        // Spreadsheets differ on the day from which they count.
        let is_serial = text.replace(',', ".").parse::<f64>().is_ok_and(|days| (2e4..8e4).contains(&days));
        let cause = if is_serial { ": it is a spreadsheet's count of days, so format its column as dates" } else { "" };
        self.read_if_time(text).unwrap_or_else(|| Err(refusal(text, cause)))
    }

    /// A year or a month stays as it is, and a day is spelled year first.
    pub fn period(self, text: &str) -> Result<String> {
        let is_period = |rest: &&str| text.len() + rest.len() == 10 && format!("{text}{rest}").parse::<Date>().is_ok();
        if ["-01-01", "-01"].iter().any(is_period) {
            Ok(text.to_owned())
        } else {
            Ok(self.read(text)?.time.date().to_string())
        }
    }

    /// Nothing for what is no time at all, and an error for what is one of several.
    pub fn read_if_time(self, text: &str) -> Option<Result<Stated>> {
        let stated = |time| Some(Ok(Stated { time, written: text.to_owned() }));
        if let Some(time) = from_epoch(text).or_else(|| from_iso(text)).or_else(|| rfc2822::parse(text).ok()) {
            return stated(time);
        }
        // Dates with dots have the day first wherever they are the custom.
        let is_dotted = text.trim_start_matches(|c: char| c != '.' && c != '/' && c != '-').starts_with('.');
        match (Self::both_readings(text), self) {
            ((None, None), _) => None,
            ((Some(time), _), Self::DayFirst) | ((_, Some(time)), Self::MonthFirst) => stated(time),
            ((Some(time), None) | (None, Some(time)), _) => stated(time),
            ((Some(time), Some(other)), _) if time == other || is_dotted => stated(time),
            _ => Some(Err(refusal(text, ": it is ambiguous, as the day or the month could come first"))),
        }
    }

    /// With the day first, and with the month first. They agree unless the date is all numbers and ends in its year.
    fn both_readings(text: &str) -> (Option<ZonedDateTime>, Option<ZonedDateTime>) {
        let Some((date, time, zone)) = split_off_clock(text) else { return (None, None) };
        let date = date.to_lowercase().replace("sept ", "sep ").replace("sept.", "sep ");
        let parts = BETWEEN_PARTS.replace_all(&date, "$1 ");
        let read = |numeric| {
            DateTime::from_parts(read_date(parts.trim(), numeric)?, time).to_zoned_datetime(zone.clone()).ok()
        };
        (read("%d %m"), read("%m %d"))
    }
}

/// A pattern, under the flags `xi`, for a whole date in running text, perhaps with its weekday and time of day.
pub fn date_pattern() -> String {
    let day = r"[0-9]{1,2}(?:st|nd|rd|th)?";
    format!(
        r"(?:\b{WEEKDAY})?
        (?: [0-9]{{4}} [-/._年] [0-9]{{1,2}} [-/._月] [0-9]{{1,2}} 日?
          | [0-9]{{1,2}} [-/.] [0-9]{{1,2}} [-/.] [0-9]{{4}}
          | [0-9]{{1,2}} / [0-9]{{1,2}} / [0-9]{{2}}\b
          | {day} [-.\s]+ (?:of\s+)? {MONTH} [-.,\s]+ [0-9]{{4}}
          | \b{MONTH} [.\s]+ {day} [,\s]+ [0-9]{{4}} )
        (?: {CLOCK} (?:[+-][0-9]{{2}}:?[0-9]{{2}}\b)? )?"
    )
}

fn refusal(text: &str, cause: &str) -> Error {
    let shown: String = text.chars().take(40).collect();
    Error::invalid(format!(
        "Cannot read the time {shown:?}{cause}. Write the year first, as in 2024-02-29 or 2024-02-29T18:30:00Z."
    ))
}

fn from_epoch(text: &str) -> Option<ZonedDateTime> {
    /// Seconds from 1973 to the year 5138. Each smaller unit starts where the one before it ends.
    const SECONDS: std::ops::Range<f64> = 1e8..1e11;
    let number = text.parse::<f64>().ok()?;
    let seconds = [1.0, 1e3, 1e6, 1e9].into_iter().map(|unit| number / unit).find(|n| SECONDS.contains(n))?;
    let instant = Timestamp::from_microsecond((seconds * 1e6).round() as i64).ok()?;
    Some(instant.to_zoned_datetime(TimeZone::system()))
}

fn from_iso(text: &str) -> Option<ZonedDateTime> {
    let pieces = Pieces::parse(text).ok()?;
    let zone = match pieces.to_numeric_offset() {
        Some(offset) => TimeZone::fixed(offset),
        None => pieces.to_time_zone().ok()?.unwrap_or_else(TimeZone::system),
    };
    DateTime::from_parts(pieces.date(), pieces.time().unwrap_or_default()).to_zoned_datetime(zone).ok()
}

fn split_off_clock(text: &str) -> Option<(String, Time, TimeZone)> {
    let Some(found) = CLOCK_AND_ZONE.captures(text) else {
        return Some((text.to_owned(), Time::midnight(), TimeZone::system()));
    };
    let clock = found.name("clock").or(found.name("hour"))?.as_str().replace(',', ".");
    let (clock, formats) = match found.name("half").or(found.name("hours_half")) {
        Some(half) => (format!("{clock} {}m", half.as_str()), ["%I:%M:%S%.f %p", "%I:%M %p", "%I %p"].as_slice()),
        None => (clock, ["%H:%M:%S%.f", "%H:%M"].as_slice()),
    };
    let time = formats.iter().find_map(|format| Time::strptime(format, &clock).ok())?;
    let zone = match found.name("offset") {
        Some(offset) => {
            let offset = format!("{:0<5}", offset.as_str().replace(':', ""));
            TimeZone::fixed(strtime::parse("%z", offset).ok()?.offset()?)
        }
        None if found.name("utc").is_some() => TimeZone::UTC,
        None => TimeZone::system(),
    };
    Some((text.replacen(found.get_match().as_str(), " ", 1), time, zone))
}

/// `parts` are three, with spaces between them. `numeric` is the order of two numbers before the year.
fn read_date(parts: &str, numeric: &str) -> Option<Date> {
    let parts: Vec<&str> = parts.split_whitespace().collect();
    let [first, _, last] = parts[..] else { return None };
    let is_year = |part: &str| part.len() == 4 && part.bytes().all(|byte| byte.is_ascii_digit());
    let formats = if is_year(first) {
        ["%m %d", "%B %d", "%b %d"].map(|rest| format!("%Y {rest}")).to_vec()
    } else {
        // Spreadsheets save years in two digits, and always last.
        let year = if is_year(last) { "%Y" } else { (last.len() == 2).then_some("%y")? };
        [numeric, "%d %B", "%d %b", "%B %d", "%b %d"].map(|rest| format!("{rest} {year}")).to_vec()
    };
    // The slashes keep a long number from being read as two.
    formats.iter().find_map(|format| Date::strptime(format.replace(' ', "/"), parts.join("/")).ok())
}
