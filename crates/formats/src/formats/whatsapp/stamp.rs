//! The date and time that start a line of a WhatsApp chat, as the phone's language and region write them.

use std::sync::LazyLock;

use jiff::civil::{Date, DateTime, Time};
use regex::Regex;
use rosemary_core::DateOrder;

use crate::plain::pattern;

/// Western, Arabic and Persian.
const ZEROS: [char; 3] = ['0', '٠', '۰'];
const BEFORE_NOON: [&str; 11] =
    ["am", "vorm", "inthemorning", "damanhã", "damadrugada", "öö", "ص", "上午", "凌晨", "午前", "오전"];
const AFTER_NOON: [&str; 15] = [
    "pm",
    "nachm",
    "abends",
    "intheafternoon",
    "intheevening",
    "datarde",
    "danoite",
    "ös",
    "م",
    "中午",
    "下午",
    "傍晚",
    "晚上",
    "午後",
    "오후",
];
/// An iPhone set to the Buddhist calendar counts so many years more.
const BUDDHIST_ERA: i16 = 543;
/// In the Japanese calendar, `R1` is the year after this.
const BEFORE_REIWA: i16 = 2018;

/// The time comes first in messages that were copied rather than exported.
static STAMP: LazyLock<Regex> = LazyLock::new(|| {
    let (digit, word) = ("[0-9٠-٩۰-۹]", r"[^0-9٠-٩۰-۹\[\]:,–-]");
    let date = format!(r"{digit}{{1,4}} [-/.]\x20? {digit}{{1,2}} [-/.]\x20? R?{digit}{{1,4}} (?:\x20BE)? \.?");
    let clock = format!(r"{word}{{0,8}} {digit}{{1,2}} (?:[:.]{digit}{{2}}){{1,2}} {word}{{0,18}}?");
    pattern(&format!(
        r"(?x)^ \x{{200e}}* (?<open>\[)?
        (?: (?<date>{date}) [,،]? \x20+ (?<clock>{clock}) | (?<first_clock>{clock}) ,\x20+ (?<last_date>{date}) )
        (?<close> \]\x20?(?:-\x20)? | \x20[-–]\x20 | :\x20 )"
    ))
});

#[derive(Clone, Copy)]
pub struct Stamp {
    /// As written.
    date: [i16; 3],
    time: Time,
    /// An iPhone's.
    pub is_bracketed: bool,
    /// The United States write `6/1/25`, and most others `01/06/2025` or `1.6.25`.
    looks_american: bool,
}

impl Stamp {
    /// With the rest of the line.
    pub fn leading(line: &str) -> Option<(Self, &str)> {
        let found = STAMP.captures(line)?;
        let date = found.name("date").or(found.name("last_date"))?.as_str();
        let clock = found.name("clock").or(found.name("first_clock"))?.as_str();
        let (is_bracketed, close, parts) = (found.name("open").is_some(), &found["close"], numbers(clock));
        // Only old iPhones end it with a colon, and they give the seconds.
        if is_bracketed != close.starts_with(']') || close.starts_with(':') && parts.len() < 3 {
            return None;
        }
        let half = clock.chars().filter(|sign| sign.is_alphabetic()).collect::<String>().to_lowercase();
        let hour = match *parts.first()? {
            hour if BEFORE_NOON.contains(&half.as_str()) => hour % 12,
            hour if AFTER_NOON.contains(&half.as_str()) => hour % 12 + 12,
            hour if half == "atnight" && hour % 12 >= 6 => hour % 12 + 12,
            hour if half == "atnight" => hour % 12,
            hour => hour,
        };
        let time = Time::new(hour as i8, *parts.get(1)? as i8, parts.get(2).map_or(0, |&it| it as i8), 0).ok()?;
        let mut written: [i16; 3] = numbers(date).try_into().ok()?;
        written[2] += if date.contains('R') { BEFORE_REIWA } else { 0 };
        let looks_american = date.contains('/') && written[2] < 100 && !date.starts_with('0') && !date.contains("/0");
        Some((Self { date: written, time, is_bracketed, looks_american }, &line[found.get_match().end()..]))
    }

    /// The order that it can only have. With the year first, either will do.
    pub fn order(&self) -> DateOrder {
        match self.date {
            [(13..), ..] => DateOrder::DayFirst,
            [_, (13..), _] => DateOrder::MonthFirst,
            _ => DateOrder::Unsettled,
        }
    }

    pub fn read(&self, order: DateOrder) -> Option<DateTime> {
        let [year, month, day] = match self.date {
            [(100..), ..] => self.date,
            [month, day, year] if order == DateOrder::MonthFirst => [year, month, day],
            [day, month, year] => [year, month, day],
        };
        let year = match year {
            ..100 => year + 2000,
            2500.. => year - BUDDHIST_ERA,
            _ => year,
        };
        let date = Date::new(year, month.try_into().ok()?, day.try_into().ok()?).ok()?;
        Some(DateTime::from_parts(date, self.time))
    }

    /// Where no date settles it: the order in which the chat jumps least, else the one that its spelling suggests.
    /// Nothing if the order makes no difference.
    pub fn likelier_order(stamps: &[Self]) -> Option<DateOrder> {
        let jumps = |order| -> u64 {
            let days: Vec<Date> = stamps.iter().filter_map(|stamp| Some(stamp.read(order)?.date())).collect();
            days.windows(2).map(|pair| pair[0].duration_until(pair[1]).as_hours().unsigned_abs()).sum()
        };
        let first = stamps.iter().find(|stamp| stamp.date[0] != stamp.date[1])?;
        let is_month_first = match jumps(DateOrder::MonthFirst).cmp(&jumps(DateOrder::DayFirst)) {
            std::cmp::Ordering::Equal => first.looks_american,
            jumps => jumps.is_lt(),
        };
        Some(if is_month_first { DateOrder::MonthFirst } else { DateOrder::DayFirst })
    }
}

/// None has more than four digits.
fn numbers(text: &str) -> Vec<i16> {
    let digit = |sign: char| {
        ZEROS.iter().find_map(|&zero| u32::from(sign).checked_sub(zero.into()).filter(|&value| value < 10))
    };
    let runs = text.split(|sign| digit(sign).is_none()).filter(|run| !run.is_empty());
    runs.map(|run| run.chars().filter_map(digit).fold(0, |sum, value| 10 * sum + value as i16)).collect()
}
