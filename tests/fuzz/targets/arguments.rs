//! The engine's own small parsers: filters, periods, procedures, dates in a sentence, and secrets.
//!
//! The files that read dates are compiled in, as their crate would bring the models, which take long to instrument.
#![no_main]
#![allow(dead_code, unused_imports)]

#[path = "../../../crates/reading/src/dates.rs"]
mod dates;
#[path = "../../../crates/reading/src/punctuation.rs"]
mod punctuation;

use jiff::civil::{Date, date};
use rosemary_core::{Filter, Moment, Period, procedure, text};
use serde_json::json;

/// An imported message may claim to be of any day.
const DAYS: [Date; 4] = [date(2024, 2, 29), date(2025, 12, 31), date(0, 1, 1), date(9999, 12, 30)];

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (first, rest) = input.split_once('\n').unwrap_or((input, ""));
    if let Ok(filter) = first.parse::<Filter>() {
        filter.accepts(&|_| json!([rest, "2024-02-29T18:30:00Z", 1, null]));
    }
    if let Ok(period) = first.parse::<Period>() {
        assert!(period.first() <= period.last() && !period.in_words().is_empty());
        assert_eq!(period.to_string().parse::<Period>().ok(), Some(period));
    }
    assert!(first.parse::<Moment>().ok().is_none_or(|moment| !moment.time.local().is_empty()));
    assert!(procedure::write(input).ok().is_none_or(|written| written.starts_with("Goal: ")));
    dates::without_dates(&dates::resolve(first, DAYS[input.len() % DAYS.len()], None).0);
    text::mask_answer(&text::mask_secrets(first), &text::mask_secrets(rest));
});
