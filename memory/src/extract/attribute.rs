//! Rules that overrule the attribute head where the wording leaves no doubt.

use std::sync::LazyLock;

use regex::Regex;

use super::grammar;
use crate::category::Attribute;
use crate::text::{self, english};

/// Each opens with the statement's main verb, in the first person or the third.
const WORDINGS: [(Attribute, &str); 8] = [
    (
        Attribute::Residence,
        r"(?:lives?|living|based|resides?|settled) in (?:the )?\p{Lu}|(?:moved|relocated) (?:back )?(?:from [^,]+ )?to (?:the )?\p{Lu}",
    ),
    (
        Attribute::Employer,
        r"(?:works?|working|employed) (?:as [^,]+ )?(?:at|for|by) (?:the )?\p{Lu}|(?:started|got|took|accepted) a (?:new )?(?:job|role|position) (?:at|with) ",
    ),
    (Attribute::Occupation, r"(?:works?|working) as an? |promoted to "),
    (Attribute::Name, r"^(?:(?:I|User) wants? the assistant to call (?:me|them)|(?:I|User) go(?:es)? by) \p{Lu}"),
    (Attribute::Vehicle, r"(?:drives?|driving) an? (?:\w+ )?\p{Lu}"),
    (
        Attribute::Diet,
        r"(?:am|is|'m|went|gone|became|become|turned) (?:\w+ ){0,2}(?:vegan|vegetarian|pescatarian)\b(?:\W*$|,| (?:as of|now|since|for|last|in|these|again))",
    ),
    (Attribute::Age, r"(?:am|is|'m|turned) (?:now )?\d\d?(?: years old|\W*$)"),
    (
        Attribute::Partner,
        r"^(?:[Mm]y|User's) (?:new )?(?:(?:boy|girl)friend|partner|wife|husband|fianc[eé]e?)(?:'s name)? is (?:called |named )?\p{Lu}\w+\W*$",
    ),
];

pub fn settle(statement: &str, guess: Option<Attribute>) -> Option<Attribute> {
    static COMPILED: LazyLock<[Regex; 8]> =
        LazyLock::new(|| WORDINGS.map(|(_, it)| text::pattern(&format!(r"\b(?:{it})"))));
    static ELSEWHERE: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?i)\b(?:born|grew up|raised|originally|hometown|office|visit\w*|holiday|vacation|cabin)\b|(?:'m|am|is|come|comes) from\b",
        )
    });
    static DWELLS: LazyLock<Regex> =
        LazyLock::new(|| text::pattern(r"(?i)\b(?:in|to|liv\w+|mov\w+|based|home|resid\w+|local)\b"));
    let is_main = |before: &str| {
        let words = text::words(before);
        let is_other_verb =
            |word: &text::Word| english::is_finite_verb(&word.folded) && !english::is_auxiliary(&word.folded);
        let is_past = |word: &text::Word| matches!(&*word.folded, "was" | "were") && !statement.contains("promoted");
        !words.iter().any(|word| {
            is_other_verb(word) || is_past(word) || matches!(&*word.folded, "who" | "that" | "to" | "a" | "an")
        })
    };
    let is_worded = |pattern: &Regex| pattern.find(statement).is_some_and(|found| is_main(&statement[..found.start()]));
    let worded =
        WORDINGS.iter().zip(&*COMPILED).find(|(_, pattern)| !grammar::is_question(statement) && is_worded(pattern));
    let guess = guess.filter(|guess| match guess {
        Attribute::Residence => {
            DWELLS.is_match(statement) && !ELSEWHERE.is_match(statement) || !english::is_english(statement)
        }
        Attribute::Employer | Attribute::Occupation => {
            !["volunteer", "member", "interview"].iter().any(|it| statement.contains(it))
        }
        _ => true,
    });
    worded.map(|(&(attribute, _), _)| attribute).or(guess)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_main_verb_gives_an_attribute() {
        assert_eq!(settle("My aunt has just moved to Graz.", None), Some(Attribute::Residence));
        assert_eq!(settle("User works as a welder at Skanska.", None), Some(Attribute::Employer));
        assert_eq!(settle("I have an aunt who lives in Graz.", None), None);
        assert_eq!(settle("I was living in Graz then.", None), None);
        assert_eq!(settle("I grew up in Graz.", Some(Attribute::Residence)), None);
    }
}
