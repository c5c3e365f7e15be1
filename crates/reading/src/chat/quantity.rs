//! Amounts as people write them, and the arithmetic on them, which the model cannot be trusted with.

use std::fmt;
use std::sync::LazyLock;

use regex::Regex;
use rosemary_core::text::{self, english};

/// Each with its length in minutes.
const DURATIONS: [(&str, f64); 6] =
    [("minute", 1.0), ("hour", 60.0), ("day", 1_440.0), ("week", 10_080.0), ("month", 43_830.0), ("year", 525_960.0)];
/// Amounts in two of these are never added to each other.
const MEASURES: [&str; 12] =
    ["km", "kilometer", "kilometre", "mile", "meter", "metre", "kg", "lb", "pound", "gram", "liter", "litre"];
const SIGNS: [&str; 7] = ["$", "£", "€", "¥", "₹", "₽", "%"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity {
    pub number: f64,
    /// A currency's sign, a measure or a duration, in the singular. A count has none.
    pub unit: Option<&'static str>,
}

impl Quantity {
    pub const ONE: Self = Self { number: 1.0, unit: None };

    /// The first amount in the text.
    pub fn read(text: &str) -> Option<Self> {
        let sign = SIGNS.into_iter().find(|sign| text.contains(sign));
        Some(Self { number: *numbers(text).first()?, unit: sign.or_else(|| unit_in(text)) })
    }

    /// With the currency that stands before its number in the note, if the model left that out.
    pub(crate) fn as_in(self, note: &str) -> Self {
        let opens = |rest: &str| rest.starts_with(char::is_numeric) && numbers(rest).first() == Some(&self.number);
        let sign = SIGNS.into_iter().find(|sign| note.split(sign).skip(1).any(opens));
        Self { unit: self.unit.or(sign.filter(|_| self != Self::ONE)), ..self }
    }

    fn minutes(self) -> Option<f64> {
        Some(self.number * length(self.unit?)?)
    }
}

/// In digits, with either mark for thousands and decimals, or in English words.
pub(crate) fn numbers(text: &str) -> Vec<f64> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(r"(?<whole>[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:[.,](?<part>[0-9]+))?(?<thousands>k\b)?|\p{L}+")
    });
    let number = |found: regex::Captures| {
        let Some(whole) = found.name("whole") else { return english::number(&text::fold(&found[0])).map(f64::from) };
        let part = found.name("part").map_or("0", |part| part.as_str());
        let number: f64 = format!("{}.{part}", whole.as_str().replace(',', "")).parse().ok()?;
        Some(if found.name("thousands").is_some() && text.contains(['$', '£', '€']) { 1e3 * number } else { number })
    };
    NUMBER.captures_iter(text).filter_map(number).collect()
}

/// The first unit that the text names.
fn unit_in(text: &str) -> Option<&'static str> {
    let units = || DURATIONS.iter().map(|(unit, _)| *unit).chain(MEASURES);
    let mut words = text.split(|c: char| !c.is_alphabetic()).map(text::fold);
    words.find_map(|word| units().find(|unit| *unit == word.trim_end_matches('s')))
}

/// "How many weeks" asks for a unit, and "this week" does not.
pub(crate) fn unit_asked(question: &str) -> Option<&'static str> {
    let is_plural_of = |word: &text::Word, unit: &str| word.folded.strip_suffix('s') == Some(unit);
    let words = text::words(question);
    words.iter().find_map(|word| DURATIONS.iter().map(|(unit, _)| *unit).find(|unit| is_plural_of(word, unit)))
}

/// `None` for a unit that is shorter than a day, or no duration.
pub(crate) fn days_in(unit: &str) -> Option<f64> {
    Some(length(unit)? / length("day")?).filter(|&days| days >= 1.0)
}

fn length(unit: &str) -> Option<f64> {
    DURATIONS.iter().find(|(name, _)| *name == unit).map(|&(_, minutes)| minutes)
}

/// Durations are brought to the unit that the question names, or else to the shortest among them.
fn comparable(amounts: &[Quantity], question: &str) -> Vec<Quantity> {
    let used = DURATIONS.iter().map(|(unit, _)| *unit).find(|&unit| amounts.iter().any(|it| it.unit == Some(unit)));
    let unit = used.map(|used| unit_asked(question).unwrap_or(used));
    let convert = |amount: &Quantity| Some(Quantity { number: amount.minutes()? / length(unit?)?, unit });
    amounts.iter().map(|amount| convert(amount).unwrap_or(*amount)).collect()
}

/// One for each unit.
pub fn total(amounts: &[Quantity], question: &str) -> Vec<Quantity> {
    let mut totals = Vec::<Quantity>::new();
    for amount in comparable(amounts, question) {
        match totals.iter_mut().find(|total| total.unit == amount.unit) {
            Some(total) => total.number += amount.number,
            None => totals.push(amount),
        }
    }
    totals
}

/// `None` if their units differ.
pub fn average(amounts: &[Quantity], question: &str) -> Option<Quantity> {
    let [total] = total(amounts, question)[..] else { return None };
    Some(Quantity { number: total.number / amounts.len() as f64, ..total })
}

/// `None` if their units differ.
pub fn difference(a: Quantity, b: Quantity, question: &str) -> Option<Quantity> {
    let [rest] = total(&[a, Quantity { number: -b.number, ..b }], question)[..] else { return None };
    Some(Quantity { number: rest.number.abs(), ..rest })
}

/// The smaller as a percentage of the larger, and by what percentage the larger is more. `None` if their units differ,
/// or are percentages already.
pub fn share(a: Quantity, b: Quantity) -> Option<[Quantity; 2]> {
    let [a, b] = comparable(&[a, b], "")[..] else { return None };
    let (part, whole) = (a.number.min(b.number), a.number.max(b.number));
    let percent = |ratio: f64| Quantity { number: 100.0 * ratio, unit: Some("%") };
    (a.unit == b.unit && a.unit != Some("%") && part > 0.0).then(|| [part / whole, whole / part - 1.0].map(percent))
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let exact = format!("{:.2}", self.number);
        let number = exact.trim_end_matches('0').trim_end_matches('.');
        match self.unit {
            None => f.write_str(number),
            Some("%") => write!(f, "{number}%"),
            Some(sign) if SIGNS.contains(&sign) => write!(f, "{sign}{}", exact.trim_end_matches(".00")),
            Some(unit) if number == "1" || matches!(unit, "km" | "kg" | "lb") => write!(f, "{number} {unit}"),
            Some(unit) => write!(f, "{number} {unit}s"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn amounts(texts: &[&str]) -> Vec<Quantity> {
        texts.iter().map(|text| Quantity::read(text).unwrap()).collect()
    }

    fn sum(texts: &[&str], question: &str) -> String {
        total(&amounts(texts), question).iter().map(Quantity::to_string).collect::<Vec<_>>().join(" and ")
    }

    #[test]
    fn amounts_are_added_within_their_units() {
        assert_eq!(sum(&["$1,200", "$4.50", "$2k"], ""), "$3204.50");
        assert_eq!(sum(&["12,5 €", "£3", "€7.50"], ""), "€20 and £3");
        assert_eq!(sum(&["three hens", "1", "10"], ""), "14");
        assert_eq!(sum(&["5 km", "2 miles", "3km"], ""), "8 km and 2 miles");
    }

    #[test]
    fn a_bare_number_takes_the_currency_that_it_has_in_its_note() {
        let note = "Got 4 pots for £12, and a €1 trowel.";
        let read = amounts(&["12", "4", "1", "12 kg"]).into_iter().map(|amount| amount.as_in(note).to_string());
        assert_eq!(Vec::from_iter(read), ["£12", "4", "1", "12 kg"]);
    }

    #[test]
    fn durations_take_the_unit_that_was_asked_for() {
        assert_eq!(sum(&["2 hours", "30 minutes"], "How long?"), "150 minutes");
        assert_eq!(sum(&["2 hours", "30 minutes"], "How many hours this week?"), "2.5 hours");
        assert_eq!(sum(&["one week", "3 days"], "How long was I away this year?"), "10 days");
    }

    #[test]
    fn a_mean_a_share_and_a_difference_need_one_unit() {
        assert_eq!(average(&amounts(&["31", "60", "62"]), "").unwrap().to_string(), "51");
        let [low, high, other] = amounts(&["$20", "$75", "£5"])[..] else { unreachable!() };
        assert_eq!(difference(low, high, "").unwrap().to_string(), "$55");
        assert_eq!(share(high, low).unwrap().map(|it| it.to_string()), ["26.67%", "275%"]);
        assert_eq!(share(low, other), None);
        assert_eq!((difference(low, other, ""), average(&[low, other], "")), (None, None));
    }
}
