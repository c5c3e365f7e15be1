//! Dates as people type them in a filter: "June 2024", "since 30/06/2024" or "2024-2025".

use jiff::ToSpan;
use jiff::civil::Date;
use rosemary_core::{DateOrder, Error, Period, Result};
use rosemary_reading::dates;
use serde::Serialize;
use ts_rs::TS;

/// Longer than any two dates.
const MOST_BYTES: usize = 120;
const BETWEEN: [&str; 9] = [" to ", " until ", " till ", " through ", " and ", "..", "–", "—", "-"];

/// Both ends are included, and an absent one is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct DateSpan {
    pub since: Option<Period>,
    pub until: Option<Period>,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct TypedDates {
    /// The likeliest first. None if the text is no date.
    pub spans: Vec<DateSpan>,
    /// The day or the month could come first, so both readings are among the spans.
    pub ambiguous: bool,
}

/// Reads with one order of day and month.
#[derive(Clone, Copy)]
struct Reader {
    order: DateOrder,
    today: Date,
}

impl TypedDates {
    pub(crate) fn read(typed: &str, today: Date) -> Self {
        if typed.len() > MOST_BYTES {
            return Self::default();
        }
        let text = plain(typed);
        let read = |order| Reader { order, today }.spans(&text);
        if let Some(spans) = read(DateOrder::Unsettled) {
            return Self { spans, ambiguous: false };
        }
        match (read(DateOrder::DayFirst), read(DateOrder::MonthFirst)) {
            (Some(one), Some(other)) if one != other => {
                Self { spans: one.into_iter().zip(other).flat_map(<[_; 2]>::from).collect(), ambiguous: true }
            }
            (one, other) => Self { spans: one.or(other).unwrap_or_default(), ambiguous: false },
        }
    }
}

pub fn read_period(typed: &str, today: Date) -> Result<Period> {
    let text = plain(typed);
    let read = |order| Reader { order, today }.period(&text);
    read(DateOrder::Unsettled).ok_or_else(|| match read(DateOrder::DayFirst).zip(read(DateOrder::MonthFirst)) {
        Some((one, other)) => Error::invalid(format!(
            "That date is ambiguous: it could be {} or {}. Write the month as a word.",
            one.in_words(),
            other.in_words()
        )),
        None => Error::invalid("Cannot read that date. Write it as 2024, June 2024 or 30 June 2024."),
    })
}

impl Reader {
    fn spans(self, text: &str) -> Option<Vec<DateSpan>> {
        let span = |since, until| DateSpan { since, until };
        let led_by = |leads: &[&str]| leads.iter().find_map(|lead| text.strip_prefix(*lead)?.strip_prefix(' '));
        if let Some(period) = self.period(text) {
            let it = Some(period);
            return Some(vec![span(it, it), span(it, None), span(None, it)]);
        }
        if let Some((first, last)) = self.range(led_by(&["from", "between", "since"]).unwrap_or(text)) {
            return Some(vec![span(Some(first), Some(last))]);
        }
        let only = if let Some(rest) = led_by(&["in", "on", "during"]) {
            self.ends(rest).map(|(first, last)| span(Some(first), Some(last)))
        } else if let Some(rest) = led_by(&["since", "from"]) {
            self.ends(rest).map(|(first, _)| span(Some(first), None))
        } else if let Some(rest) = led_by(&["until", "till", "up to", "to"]) {
            self.ends(rest).map(|(_, last)| span(None, Some(last)))
        } else if let Some(rest) = led_by(&["after"]) {
            Some(span(Some(Period::day(self.ends(rest)?.1.last().tomorrow().ok()?)), None))
        } else if let Some(rest) = led_by(&["before"]) {
            Some(span(None, Some(Period::day(self.ends(rest)?.0.first().yesterday().ok()?))))
        } else {
            self.ends(text).map(|(first, last)| span(Some(first), Some(last)))
        };
        only.map(|only| vec![only])
    }

    /// Two dates, the earlier first.
    fn range(self, text: &str) -> Option<(Period, Period)> {
        let mut cuts = BETWEEN.iter().flat_map(|mark| text.match_indices(*mark));
        cuts.find_map(|(at, mark)| {
            let (one, other) = (text[..at].trim(), text[at + mark.len()..].trim());
            let shown = DateOrder::of([one, other]);
            let reader = if self.order == DateOrder::Unsettled { Self { order: shown, ..self } } else { self };
            let other = reader.period(other)?;
            // In "June to August 2024" the first takes its year from the second.
            let with_year = |back: i16| reader.period(&format!("{one} {}", other.last().year() - back));
            let dated = [0, 1].into_iter().filter_map(with_year).find(|it| it.first() <= other.last());
            let one = dated.or_else(|| reader.period(one))?;
            Some(if other.last() < one.first() { (other, one) } else { (one, other) })
        })
    }

    /// A period, or a week by its first and its last day.
    fn ends(self, text: &str) -> Option<(Period, Period)> {
        let weeks_back = match text {
            "this week" => 0,
            "last week" => 1,
            _ => return self.period(text).map(|period| (period, period)),
        };
        let days_back = i32::from(self.today.weekday().to_monday_zero_offset()) + 7 * weeks_back;
        let monday = self.today.checked_sub(days_back.days()).ok()?;
        Some((Period::day(monday), Period::day(monday.checked_add(6.days()).ok()?)))
    }

    fn period(self, text: &str) -> Option<Period> {
        let day = || Some(Period::day(self.order.read_if_time(text)?.ok()?.time.date()));
        let period = text
            .parse()
            .ok()
            .or_else(|| numeric_month(text))
            .or_else(day)
            .or_else(|| dates::period_named(text, self.today));
        // Half a year's digits, as they are typed, are no date in antiquity.
        period.filter(|period: &Period| period.first().year() >= 1000)
    }
}

/// "6/2024" or "2024.06".
fn numeric_month(text: &str) -> Option<Period> {
    let (one, other) = text.split_once(['/', '.', '-'])?;
    let (year, month) = if one.len() == 4 { (one, other) } else { (other, one) };
    if year.len() == 4 && matches!(month.len(), 1 | 2) { format!("{year}-{month:0>2}").parse().ok() } else { None }
}

fn plain(typed: &str) -> String {
    typed.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A Wednesday.
    const TODAY: Date = jiff::civil::date(2025, 3, 12);

    fn read(typed: &str) -> Vec<String> {
        let end = |end: Option<Period>| end.map(String::from).unwrap_or_default();
        TypedDates::read(typed, TODAY).spans.iter().map(|it| format!("{}..{}", end(it.since), end(it.until))).collect()
    }

    #[test]
    fn a_date_is_as_exact_as_it_was_typed() {
        for (typed, period) in [
            ("2024", "2024"),
            ("June 2024", "2024-06"),
            ("jun 2024", "2024-06"),
            ("6/2024", "2024-06"),
            ("30/06/2024", "2024-06-30"),
            ("06/30/2024", "2024-06-30"),
            ("1.2.2024", "2024-02-01"),
            ("June 30th, 2024", "2024-06-30"),
            ("30 June", "2024-06-30"),
            ("yesterday", "2025-03-11"),
            ("last month", "2025-02"),
        ] {
            assert_eq!(read(typed), [format!("{period}..{period}"), format!("{period}.."), format!("..{period}")]);
            assert_eq!(read_period(typed, TODAY).unwrap().to_string(), period);
        }
    }

    #[test]
    fn a_word_before_it_or_a_second_date_leaves_one_span() {
        for (typed, span) in [
            ("since 2024", "2024.."),
            ("Up to June 2024", "..2024-06"),
            ("before 2024", "..2023-12-31"),
            ("after 2024-02", "2024-03-01.."),
            ("in 2024", "2024..2024"),
            ("2024-2025", "2024..2025"),
            ("2024-01-05 to 2022", "2022..2024-01-05"),
            ("2023-06-2024-02", "2023-06..2024-02"),
            ("between March 2021 and 2023", "2021-03..2023"),
            ("June to August 2022", "2022-06..2022-08"),
            ("from november - february 2022", "2021-11..2022-02"),
            ("last year to today", "2024..2025-03-12"),
            ("01/02/2024 to 15/03/2024", "2024-02-01..2024-03-15"),
            ("last week", "2025-03-03..2025-03-09"),
        ] {
            assert_eq!(read(typed), [span], "{typed}");
        }
    }

    #[test]
    fn a_date_that_can_be_read_in_two_ways_gives_both() {
        assert_eq!(read("since 01/02/2024"), ["2024-02-01..", "2024-01-02.."]);
        assert!(TypedDates::read("01/02/2024", TODAY).ambiguous && !TypedDates::read("02/02/2024", TODAY).ambiguous);
        assert!(read_period("01/02/2024", TODAY).unwrap_err().message.contains("1 February 2024 or 2 January 2024"));
    }

    #[test]
    fn what_is_no_date_is_not_taken_for_its_year() {
        for typed in
            ["", "2023-02-29", "31 June 2024", "30/13/2024", "Smarch 2024", "last summer", "since", "é-é", "202"]
        {
            assert_eq!(read(typed), [""; 0], "{typed}");
        }
    }
}
