//! Brings an age that the user gave up to today.

use jiff::civil::Date;
use rosemary_core::text::{self, Word, english};
use rosemary_core::{Memory, Period, State};

/// The memory's text with today's age, if that is no longer the one that it gives.
pub fn updated(memory: &Memory, today: Date) -> Option<String> {
    let claim = memory.claim.filter(|_| memory.state != State::Superseded)?;
    let (born, then) = (claim.born?, claim.time.or(memory.valid_from).map(Period::first)?);
    // The birthday is unknown, so only a whole year since then is sure to have held one.
    let years = today.year() - then.year() - i16::from((today.month(), today.day()) < (then.month(), then.day()));
    if years < 1 {
        return None;
    }
    let stated = then.year() - born;
    let is_stated =
        |word: &&Word| word.bare().parse().ok().or(english::number(word.bare()).map(i16::from)) == Some(stated);
    let (mut text, age) = (memory.text.clone(), stated + years);
    // "She turned 6 on 6 May 2024" stays true as it is.
    match text::words(&memory.text).iter().find(is_stated).filter(|_| claim.time.is_none()) {
        Some(word) => text.replace_range(word.span.clone(), &age.to_string()),
        None => text += &format!(" Age today: {age}."),
    }
    Some(text)
}

/// Its words as the user might say them: reading adds the year of birth, in brackets.
pub fn without_birth_year(text: &str, of: &Memory) -> String {
    let born = of.claim.and_then(|claim| claim.born);
    born.map_or(text.to_owned(), |year| text.replace(&format!(" (born about {year})"), ""))
}
