//! What one operator asks of one value.

use std::cmp::Ordering;

use serde_json::Value;

use crate::text;
use crate::time::{Moment, Period};

#[derive(Clone, Debug)]
pub enum Test {
    IsSet,
    OneOf(Vec<Value>),
    /// Passed by a value that compares with this one in one of these ways.
    Compares(Value, &'static [Ordering]),
    Contains(String),
    /// The text is folded already.
    ContainsFolded(String),
}

impl Test {
    pub fn passes(&self, value: &Value) -> bool {
        match self {
            Self::IsSet => !value.is_null(),
            Self::OneOf(wanted) => wanted.iter().any(|it| it == value || compare(value, it) == Some(Ordering::Equal)),
            Self::Compares(bound, ways) => compare(value, bound).is_some_and(|way| ways.contains(&way)),
            Self::Contains(part) => value.as_str().is_some_and(|whole| whole.contains(part)),
            Self::ContainsFolded(part) => value.as_str().is_some_and(|whole| text::fold(whole).contains(part)),
        }
    }
}

/// Numbers compare with numbers and dates with dates. A time is equal to the day, month and year that hold it.
fn compare(value: &Value, bound: &Value) -> Option<Ordering> {
    if let (Some(value), Some(bound)) = (value.as_f64(), bound.as_f64()) {
        return value.partial_cmp(&bound);
    }
    let bound = When::read(bound.as_str()?)?;
    Some(match (When::read(value.as_str()?)?, bound) {
        (When::At(value), When::At(bound)) => value.time.cmp(&bound.time),
        (value, bound) => {
            let (day, period) = (value.period().first(), bound.period());
            day.cmp(&day.clamp(period.first(), period.last()))
        }
    })
}

pub enum When {
    During(Period),
    At(Moment),
}

impl When {
    pub fn read(text: &str) -> Option<Self> {
        // A run of digits may be a code, so it is not read as seconds since 1970.
        let moment = || text.parse().ok().filter(|_| text.contains(':')).map(Self::At);
        moment().or_else(|| text.parse().ok().filter(|_| text.len() == 4 || text.contains('-')).map(Self::During))
    }

    fn period(&self) -> Period {
        match self {
            Self::During(period) => *period,
            Self::At(moment) => Period::day(moment.day),
        }
    }
}
