//! The engine's own small parsers: filters, periods, procedures, dates in a sentence, and secrets.
//!
//! Their files are compiled in with stand-ins for the rest, as an instrumented engine takes twenty minutes to build.
#![no_main]
#![allow(dead_code, unused_imports)]

#[path = "../../memory/src/extract/dates.rs"]
mod dates;
#[path = "../../memory/src/filter/mod.rs"]
mod filter;
#[path = "../../memory/src/extract/grammar.rs"]
mod grammar;
#[path = "../../memory/src/procedure.rs"]
mod procedure;
#[path = "../../memory/src/text/mod.rs"]
mod text;
#[path = "../../memory/src/time.rs"]
mod time;

use jiff::civil::{Date, date};
use serde_json::{Map, Value, json};
use time::{Moment, Period};

/// An imported message may claim to be of any day.
const DAYS: [Date; 4] = [date(2024, 2, 29), date(2025, 12, 31), date(0, 1, 1), date(9999, 12, 30)];

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (first, rest) = input.split_once('\n').unwrap_or((input, ""));
    if let Ok(filter) = first.parse::<filter::Filter>() {
        filter.accepts(&|_| json!([rest, "2024-02-29T18:30:00Z", 1, null]));
    }
    if let Ok(period) = first.parse::<Period>() {
        assert!(period.first() <= period.last() && !period.in_words().is_empty());
        assert_eq!(period.to_string().parse::<Period>().ok(), Some(period));
    }
    assert!(first.parse::<Moment>().ok().is_none_or(|moment| !moment.time.local().is_empty()));
    assert!(procedure::write(input).ok().is_none_or(|written| written.starts_with("Goal: ")));
    dates::without_dates(&dates::resolve(first, DAYS[input.len() % DAYS.len()]).0);
    text::mask_answer(&text::mask_secrets(first), &text::mask_secrets(rest));
});

type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub struct Error(String);

impl Error {
    fn invalid(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<rosemary_formats::Error> for Error {
    fn from(error: rosemary_formats::Error) -> Self {
        Self(error.to_string())
    }
}

/// Only for the filter to compile against.
struct Memory {
    id: (),
    text: (),
    state: (),
    attributed_to: (),
    pinned: (),
    categories: (),
    entities: (),
    valid_from: (),
    valid_to: (),
    expiration_date: (),
    created_at: (),
    updated_at: (),
    scope: Scope,
    metadata: Map<String, Value>,
}

struct Scope;

impl Scope {
    const FIELDS: [&str; 0] = [];

    fn field(&self, _: &str) {}
}
