//! Replaces relative dates with the dates that they meant on the day when they were said.

use std::sync::LazyLock;

use jiff::civil::{Date, Weekday};
use jiff::{Span, ToSpan};
use regex::{Captures, Regex};
use rosemary_core::text::{self, english};
use rosemary_core::{ClaimKind, Period};

use crate::punctuation;

const MONTHS: &str = "january|february|march|april|may|june|july|august|september|october|november|december";
const WEEKDAYS: &str = "monday|tuesday|wednesday|thursday|friday|saturday|sunday";
const COUNTS: &str = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve";

static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let count = format!(r"\d{{1,3}}|{COUNTS}|a\ couple(?:\ of)?|a\ few|several|an?");
    let day = r"(?:st|nd|rd|th)?";
    text::pattern(&format!(
        r"(?ix)\b(?:(?<lead>back\ in|on|in|since|from|until|till|by|before|after|of|for|around|during|the|my|every|each)\ )?
          (?: (?:just\ |earlier\ |later\ )?(?<near>(?:the\ )?day\ before\ yesterday|(?:the\ )?day\ after\ tomorrow|yesterday|today|tomorrow
                |tonight|last\ night|this\ (?:morning|afternoon|evening))(?:\ (?:morning|afternoon|evening|night))?
            | (?:(?<roughly>about|around|roughly|almost|nearly|over|just)\ )?(?<count>{count})\ (?<unit>day|week|fortnight|month|year)s?
                (?:\ (?<direction>ago|back|from\ now))?
            | (?:earlier\ |later\ )?(?<which>last|next|this\ past|this\ coming|this)\ (?<what>weekend|week|month|year|spring|summer|autumn|fall|winter|{WEEKDAYS}|{MONTHS})
            | (?:(?:{WEEKDAYS}),?\ )?(?:(?:the\ )?(?<day_first>\d\d?){day}\ (?:of\ )?)?(?<month>{MONTHS})(?:\ (?<day_last>\d\d?){day}\b)?
                (?:,?\ (?:of\ )?(?:(?<year>(?:19|20)\d\d)|(?<which_year>last|next|this)\ year))?
            | (?<weekday>{WEEKDAYS})(?<hours>\ (?:morning|afternoon|evening|night)s?)?
            | (?<iso>(?:19|20)\d\d(?:-\d\d-\d\d)?) )\b(?<owns>'s)?"
    ))
});

#[derive(Clone, Copy, PartialEq)]
enum Tense {
    Past,
    Present,
    Future,
    /// A birthday or a habit has no year.
    Recurring,
}

/// A date as it is to be written.
struct Resolved {
    period: Period,
    preposition: &'static str,
    words: String,
}

/// The statement with its dates spelled out, and the first of them. Its kind says on which side of today a date
/// with no year lies. A question has no kind, and its tense says so.
pub fn resolve(statement: &str, today: Date, kind: Option<ClaimKind>) -> (String, Option<Period>) {
    let statement = &with_days_first(&unabbreviated(statement));
    let (quoted, tense, mut first) = (punctuation::quoted(statement), tense(statement, kind), None);
    let text = DATE.replace_all(statement, |found: &Captures| {
        let lead = lower(found, "lead");
        let tense = if lead == "since" { Tense::Past } else { tense };
        let resolved =
            read(found, &lead, today, tense).filter(|_| !punctuation::is_inside(&quoted, found.get_match().start()));
        let Some(Resolved { period, preposition, words }) = resolved else { return found[0].to_owned() };
        let before = &statement[..found.get_match().start()];
        let range = range_start(before, period).filter(|_| lead.is_empty() && found.name("day_first").is_some());
        if !matches!(&*lead, "until" | "till" | "by" | "before") {
            first.get_or_insert(range.unwrap_or(period));
        }
        match lead.as_str() {
            _ if range.is_some() => words,
            "" if found.name("owns").is_some() => format!("the {words}"),
            "the" if found.name("near").is_some() => format!("{preposition} {words}"),
            "" | "on" | "in" | "back in" => format!("{preposition} {words}"),
            _ => format!("{} {words}", &found["lead"]),
        }
    });
    (text.into_owned(), first)
}

/// "March 12 to 19" as "12 to 19 March". A word after it, as in "to 2 April" or "to 5 pm", may make it something else.
fn with_days_first(statement: &str) -> String {
    static RANGE: LazyLock<Regex> = LazyLock::new(|| {
        let day = r"\d\d?(?:st|nd|rd|th)?";
        text::pattern(&format!(r"(?i)\b(?<month>{MONTHS}) (?<days>{day}(?: to |[-–]){day})(?<end>[.,;!]?$|[.;!] )"))
    });
    RANGE.replace_all(statement, "$days $month$end").into_owned()
}

/// The 12th, where "12 to " or "12-" stands before 19 March.
fn range_start(before: &str, end: Period) -> Option<Period> {
    let before = [" to", " and", "-", "–"].into_iter().find_map(|link| before.trim_end().strip_suffix(link))?;
    let word = before.split_whitespace().next_back()?;
    let day = ordinal(word).or(word.parse().ok()).filter(|&day| day < end.first().day())?;
    end.first().with().day(day).build().ok().map(Period::day)
}

fn ordinal(word: &str) -> Option<i8> {
    ["st", "nd", "rd", "th"].into_iter().find_map(|ending| word.strip_suffix(ending))?.parse().ok()
}

/// "The 23rd", with no month: the nearest such day on the side of today that the statement's kind or tense gives.
/// Another month may have been meant, so no memory's text is given it.
pub fn day_of_month(statement: &str, today: Date, kind: Option<ClaimKind>) -> Option<Period> {
    let words = text::words(statement);
    // "The 3rd floor" and "the 3rd of five" are no days.
    let ends = |at: usize| words.get(at + 1).is_none_or(|next| statement[words[at].span.end..next.span.start] != *" ");
    let days = (1..words.len()).filter(|&at| words[at - 1].folded == "the" && ends(at));
    let day = days.filter_map(|at| ordinal(&words[at].folded)).next()?;
    let months = match tense(statement, kind) {
        Tense::Past => -i32::from(day > today.day()),
        _ => i32::from(day < today.day()),
    };
    today.checked_add(months.months()).ok()?.with().day(day).build().ok().map(Period::day)
}

/// The year, month or day that the whole text names, such as "June 2024" or "yesterday". With no year, it is past.
pub fn period_named(text: &str, today: Date) -> Option<Period> {
    ["in", "on"].into_iter().find_map(|lead| {
        let phrase = unabbreviated(&format!("{lead} {text}"));
        let found = DATE.captures(&phrase).filter(|found| found.get_match().len() == phrase.len())?;
        let Resolved { period, words, .. } = read(&found, lead, today, Tense::Past)?;
        // Of a week or a season, the period is only roughly where it lies.
        (words == period.in_words()).then_some(period)
    })
}

/// When something began that has lasted "for three months" by `today`.
pub fn began(statement: &str, today: Date) -> Option<Period> {
    DATE.captures_iter(statement).find_map(|found| {
        let before = statement[..found.get_match().start()].trim_end();
        let is_duration =
            lower(&found, "lead") == "for" || before.ends_with("the past") || before.ends_with("the last");
        let (count, unit) = (lower(&found, "count"), lower(&found, "unit"));
        Some(counted(&count, &unit, -1, true, today).filter(|_| is_duration)?.period)
    })
}

/// A memory's text without the dates that `resolve` writes.
pub fn without_dates(text: &str) -> String {
    static WRITTEN: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(&format!(
            r"(?ix)\s*\b(?: (?:on|in|around|since|from)\ (?:the\ \w+\ of\ )?(?:\d\d?\ )?(?:(?:{MONTHS})\ )?
                | (?:from\ )?\d\d?(?:st|nd|rd|th)?\ ?(?:to|and|[-–])\ ?\d\d?\ (?:{MONTHS})\ ) (?:19|20)\d\d\b,?"
        ))
    });
    WRITTEN.replace_all(text, "").trim_start().to_owned()
}

fn lower(found: &Captures, group: &str) -> String {
    found.name(group).map_or(String::new(), |text| text.as_str().to_lowercase())
}

fn position(list: &str, word: &str) -> Option<i8> {
    list.split('|').zip(1..).find_map(|(name, number)| (name == word).then_some(number))
}

fn tense(statement: &str, kind: Option<ClaimKind>) -> Tense {
    let is_past = |word: &text::Word| {
        english::is_past_tense(&word.folded) || matches!(&*word.folded, "was" | "were" | "had" | "did")
    };
    match kind {
        Some(ClaimKind::Event) => Tense::Past,
        Some(ClaimKind::Plan) => Tense::Future,
        Some(_) => Tense::Recurring,
        None if text::words(statement).iter().any(is_past) => Tense::Past,
        None => Tense::Present,
    }
}

/// "On thurs" and "19 Feb". Alone, "sat" or "Jan" may be a word or a name.
fn unabbreviated(statement: &str) -> String {
    static SHORT: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?ix)\b(?<lead>(?:on|last|next|this|since|until)\ )(?<weekday>mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun)\b
              | \b(?<day>(?:\d\d?(?:st|nd|rd|th)?|in|since|until)\ )(?<month>jan|feb|mar|apr|ju[nl]|aug|sept?|oct|nov|dec)\b
              | \b(?<before>(?:on|since)\ )(?<first>\d\d?)/(?<second>\d\d?)(?:/(?<year>20\d\d))?\b(?<more>/)?",
        )
    });
    let spelled = SHORT.replace_all(statement, |found: &Captures| {
        if found.name("first").is_some() {
            return in_figures(found).unwrap_or(found[0].to_owned());
        }
        let short = lower(found, "weekday") + &lower(found, "month");
        let lead = found.name("lead").or(found.name("day")).map_or("", |lead| lead.as_str());
        let name = WEEKDAYS.split('|').chain(MONTHS.split('|')).find(|name| abbreviates(&short, name));
        name.map_or(found[0].to_owned(), |name| format!("{lead}{}{}", name[..1].to_uppercase(), &name[1..]))
    });
    spelled.into_owned()
}

/// "On 3/27" and "on 27/3". Which of "4/5" is the month depends on the country, so that is left.
fn in_figures(found: &Captures) -> Option<String> {
    let [first, second]: [usize; 2] = [found["first"].parse().ok()?, found["second"].parse().ok()?];
    let (month, day) = (first.min(second), first.max(second));
    let name = MONTHS.split('|').nth(month.checked_sub(1)?)?;
    let year = found.name("year").map_or(String::new(), |year| format!(" {}", year.as_str()));
    let is_plain =
        ((13..=31).contains(&day) || day == month) && found.name("more").is_none() && [first, second] != [24, 7];
    is_plain.then(|| format!("{}{day} {}{}{year}", &found["before"], name[..1].to_uppercase(), &name[1..]))
}

/// Whether `short` stands for the month or the weekday `name`. Both are folded.
pub fn abbreviates(short: &str, name: &str) -> bool {
    let is_calendar = WEEKDAYS.split('|').chain(MONTHS.split('|')).any(|it| it == name);
    is_calendar && short.len() >= 3 && name.starts_with(short.trim_end_matches('s'))
}

pub fn is_month(word: &str) -> bool {
    position(MONTHS, word).is_some()
}

pub fn is_short_unit(word: &str) -> bool {
    matches!(word.trim_end_matches('s'), "day" | "week" | "month")
}

fn read(found: &Captures, lead: &str, today: Date, tense: Tense) -> Option<Resolved> {
    let group = |name| Some(lower(found, name)).filter(|text| !text.is_empty());
    if matches!(lead, "my" | "every" | "each")
        || lead == "the" && group("month").or(group("near").filter(|near| near.starts_with("day "))).is_none()
    {
        return None;
    }
    if let Some(near) = group("near") {
        let offsets = [("before", -2), ("after tomorrow", 2), ("yesterday", -1), ("last", -1), ("tomorrow", 1)];
        let days: i32 = offsets.iter().find(|(word, _)| near.contains(word)).map_or(0, |&(_, days)| days);
        return Some(exactly(Period::day(today.checked_add(days.days()).ok()?)));
    }
    if let (Some(count), Some(unit)) = (group("count"), group("unit")) {
        let sign = match group("direction").as_deref() {
            Some("ago" | "back") => -1,
            Some(_) => 1,
            None if lead == "in" && matches!(tense, Tense::Future | Tense::Present) => 1,
            None => return None,
        };
        return counted(&count, &unit, sign, group("roughly").is_some_and(|word| word != "just"), today);
    }
    if let (Some(which), Some(what)) = (group("which"), group("what")) {
        let sign = match which.as_str() {
            "last" | "this past" => -1,
            "this" => 0,
            _ => 1,
        };
        return named(&what, sign, today, tense);
    }
    let sign = match tense {
        Tense::Past => -1,
        _ => 1,
    };
    if let Some(month) = group("month") {
        let day = group("day_first").or(group("day_last")).and_then(|day| day.parse().ok());
        let shift = |which: String| position("last|this|next", &which).map(|at| today.year() + i16::from(at) - 2);
        let year = group("year").and_then(|year| year.parse().ok()).or(group("which_year").and_then(shift));
        // Alone, "May" and "April" may be a verb or a person.
        let is_date = day.is_some() || year.is_some() || matches!(lead, "in" | "back in" | "since" | "until");
        let is_once = year.is_some() || tense != Tense::Recurring && (day.is_some() || tense != Tense::Present);
        return (is_date && is_once).then(|| calendar(year, position(MONTHS, &month)?, day, sign, today)).flatten();
    }
    if let Some(weekday) = group("weekday") {
        // "Choir is on Monday evening" may be true of every week.
        let is_habit = group("hours").is_some_and(|hours| hours.ends_with('s') || tense == Tense::Present);
        return (matches!(lead, "on" | "since") && tense != Tense::Recurring && !is_habit)
            .then(|| named(&weekday, sign, today, tense))
            .flatten();
    }
    group("iso").filter(|_| matches!(lead, "in" | "back in" | "on" | "since"))?.parse().ok().map(exactly)
}

fn exactly(period: Period) -> Resolved {
    Resolved { period, preposition: if period.is_day() { "on" } else { "in" }, words: period.in_words() }
}

/// "Three weeks ago", "in two days".
fn counted(count: &str, unit: &str, sign: i32, is_rough: bool, today: Date) -> Option<Resolved> {
    let is_vague = matches!(count, "a few" | "several") || count.starts_with("a couple");
    let number = match count {
        "a" | "an" => 1,
        "a few" | "several" => 3,
        _ if is_vague => 2,
        _ => count.parse().ok().or(position(COUNTS, count).map(i32::from))?,
    } * sign;
    let (span, period): (Span, fn(Date) -> Period) = match unit {
        "day" => (number.days(), Period::day),
        "week" => (number.weeks(), Period::day),
        "fortnight" => ((2 * number).weeks(), Period::day),
        "month" => (number.months(), Period::month),
        _ => (number.years(), Period::year),
    };
    let resolved = exactly(period(today.checked_add(span).ok()?));
    let is_exact = !is_rough && !is_vague && !matches!(unit, "week" | "fortnight");
    Some(if is_exact { resolved } else { Resolved { preposition: "around", ..resolved } })
}

/// "Last month", "next Friday", "this summer". `sign` is 0 for "this".
fn named(what: &str, sign: i32, today: Date, tense: Tense) -> Option<Resolved> {
    let side = if sign != 0 {
        sign
    } else if tense == Tense::Past {
        -1
    } else {
        1
    };
    if let Some(weekday) = position(WEEKDAYS, what) {
        return Some(exactly(Period::day(
            today.nth_weekday(side, Weekday::from_monday_one_offset(weekday).ok()?).ok()?,
        )));
    }
    if let Some(month) = position(MONTHS, what) {
        return calendar(None, month, None, side, today.checked_add(sign.months()).ok()?);
    }
    let monday = today.checked_sub(today.weekday().to_monday_zero_offset().days()).ok()?;
    let (preposition, start) = match what {
        "month" => return Some(exactly(Period::month(today.checked_add(sign.months()).ok()?))),
        "year" => return Some(exactly(Period::year(today.checked_add(sign.years()).ok()?))),
        "week" => ("in", monday.checked_add(sign.weeks()).ok()?),
        "weekend" => {
            let saturday = monday.checked_add(5.days()).ok()?;
            let is_previous = sign < 0 || side < 0 && today < saturday;
            ("on", saturday.checked_sub(i32::from(is_previous).weeks()).ok()?)
        }
        // Seasons as in the northern hemisphere; only the year is taken from them.
        season => {
            let last_month = position("winter|spring|summer|autumn", &season.replace("fall", "autumn"))? * 3 - 1;
            let shift = match sign {
                -1 if today.month() <= last_month => -1,
                0 | 1 if side > 0 && today.month() + 3 * sign as i8 > last_month => 1,
                _ => 0,
            };
            let period = Period::year(today.checked_add(shift.years()).ok()?);
            return Some(Resolved { period, preposition: "in", words: format!("the {season} of {period}") });
        }
    };
    let words = format!("the {what} of {}", Period::day(start).in_words());
    let period = if what == "week" { Period::month(today.checked_add(sign.weeks()).ok()?) } else { Period::day(start) };
    Some(Resolved { period, preposition, words })
}

/// With no year, the nearest such date on the side of today that `sign` gives.
fn calendar(year: Option<i16>, month: i8, day: Option<i8>, sign: i32, today: Date) -> Option<Resolved> {
    let order = (month, day.unwrap_or(today.day())).cmp(&(today.month(), today.day())) as i32;
    let year = year.unwrap_or(today.year() + if order == -sign { sign as i16 } else { 0 });
    let date = Date::new(year, month, day.unwrap_or(1)).ok()?;
    Some(exactly(if day.is_some() { Period::day(date) } else { Period::month(date) }))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A Friday.
    const TODAY: Date = jiff::civil::date(2024, 3, 1);

    #[test]
    fn relative_dates_are_spelled_out() {
        for (said, written, date) in [
            ("I adopted Pico yesterday.", "I adopted Pico on 29 February 2024.", "2024-02-29"),
            ("I have rowed since last year.", "I have rowed since 2023.", "2023"),
            ("I moved three months ago.", "I moved in December 2023.", "2023-12"),
            ("I fell about two weeks ago.", "I fell around 16 February 2024.", "2024-02-16"),
            ("I'm flying out next Tuesday.", "I'm flying out on 5 March 2024.", "2024-03-05"),
            ("I got married on June 3rd.", "I got married on 3 June 2023.", "2023-06-03"),
            ("I will retire in two years.", "I will retire in 2026.", "2026"),
            ("I sailed last weekend.", "I sailed on the weekend of 24 February 2024.", "2024-02-24"),
            ("I toured Peru last summer.", "I toured Peru in the summer of 2023.", "2023"),
            ("I swam the day before yesterday.", "I swam on 28 February 2024.", "2024-02-28"),
            ("I'm seeing the vet on thurs.", "I'm seeing the vet on 7 March 2024.", "2024-03-07"),
            ("I fell on 19 Feb.", "I fell on 19 February 2024.", "2024-02-19"),
            ("I fell on 2/19.", "I fell on 19 February 2024.", "2024-02-19"),
            ("I'm away from 12 to 19 May.", "I'm away from 12 to 19 May 2024.", "2024-05-12"),
            ("I'm away from May 12 to 19.", "I'm away from 12 to 19 May 2024.", "2024-05-12"),
            ("I skied 3rd-9th January.", "I skied 3rd-9 January 2024.", "2024-01-03"),
            ("I graduated in 2011.", "I graduated in 2011.", "2011"),
        ] {
            let is_plan = said.starts_with("I'm") || said.starts_with("I will");
            let (text, period) = resolve(said, TODAY, Some(if is_plan { ClaimKind::Plan } else { ClaimKind::Event }));
            assert_eq!((text.as_str(), period.unwrap().to_string().as_str()), (written, date));
            assert!(!without_dates(&text).contains("20"), "{text}");
        }
    }

    #[test]
    fn a_day_with_no_month_is_the_nearest_on_its_side_of_today() {
        let day = |said, kind| day_of_month(said, TODAY, kind).map(|day| day.to_string());
        assert_eq!(day("I start on the 23rd.", Some(ClaimKind::Plan)).as_deref(), Some("2024-03-23"));
        assert_eq!(day("I left on the 23rd, at last", None).as_deref(), Some("2024-02-23"));
        assert_eq!([day("I live on the 3rd floor.", None), day("I left on the 31st.", None)], [None, None]);
    }

    #[test]
    fn what_is_no_single_date_is_left() {
        for said in [
            "My birthday is on 4 May.",
            "I swim every Monday.",
            "I start on 4/5.",
            "I leave it on 24/7.",
            "I have choir on Monday evenings.",
            "I read it in two days.",
            "I have rowed for three years.",
            "My friend April may visit.",
            "I drive a 2019 Fiesta.",
            "I ran a lot in the last month.",
            r#"I love "Yesterday"."#,
        ] {
            assert_eq!(resolve(said, TODAY, Some(ClaimKind::State)), (said.to_owned(), None));
        }
    }
}
