//! Finds the date that starts a line, or that a heading or a file's name holds.

use std::sync::LazyLock;

use regex::Regex;
use rosemary_core::{DateOrder, date_pattern};

use super::pattern;

/// Without punctuation after it, a date is part of a sentence unless a capital follows.
static LEADING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?xi)^ (?<open>[\[(*_]*) \s* (?:date:[*\s]*)? (?<date>{})
        (?: (?<close>\s*[\])*_]+) \s* (?:[-–—:.](?:\s+|$))? | \s*[-–—:.|]\**(?:\s+|$) | \s*$
        | \ +(?<capital>(?-i:\p{{Lu}})) )",
        date_pattern()
    ))
});
static ANYWHERE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?xi) (?<deadline>\b(?:by|until|before|due|deadline)\W+)? (?:^|\b|_) (?<date>{}) (?:$|[^0-9])",
        date_pattern()
    ))
});

pub struct Dated<'a> {
    pub date: &'a str,
    /// The line without it.
    pub rest: &'a str,
}

impl<'a> Dated<'a> {
    pub fn leading(line: &'a str) -> Option<Self> {
        let found = LEADING.captures(line)?;
        let rest = found.name("capital").map_or(found.get_match().end(), |capital| capital.start());
        Some(Self { date: found.name("date")?.as_str(), rest: &line[rest..] })
    }

    /// A deadline does not tell when the words were written.
    pub fn within(title: &'a str) -> Option<&'a str> {
        let found = ANYWHERE.captures_iter(title).find(|found| found.name("deadline").is_none())?;
        Some(found.name("date")?.as_str())
    }

    /// How a text means its dates, by those that start its lines, items and headings.
    pub fn order_in(text: &str) -> DateOrder {
        DateOrder::of(text.split(['\n', '\r']).map(str::trim).filter_map(|line| match line.starts_with('#') {
            true => Dated::within(line),
            false => Dated::leading(&line[super::bullet_end(line)..]).map(|dated| dated.date),
        }))
    }
}
