//! Rules that make a plain first-person statement of a clause, where that needs no model.

use std::sync::LazyLock;

use regex::Regex;

use super::grammar::{self, capitalise, decapitalise, is_first_person};
use crate::Category;
use crate::text::{self, english};

/// Words that open a clause and add nothing to its fact.
static OPENERS: LazyLock<Regex> = LazyLock::new(|| {
    text::pattern(
        r"(?ix)^(?:[^\w\x22“'‘$€£¿]+
          | (?: by\ the\ way | btw | fyi | for\ (?:context|reference|the\ record|what\ it's\ worth) | just\ so\ you\ know
              | (?:oh|ah|um|uh|hmm+|hey|hi|hello|ok|okay|yeah|yep|anyway|anyways|also|plus|and|but|so|actually|honestly|basically)
              | to\ be\ honest | tbh | unfortunately | luckily | incidentally | personally | from\ now\ on | going\ forward | as\ a\ (?:general\ )?rule(?:\ though)?
              | in\ (?:the\ )?future | in\ real\ life | out\ of\ character | i\ meant?(?:\ to\ say)? | wait\ no | no\ wait
              | (?:as|like)\ i(?:'ve)?\ (?:said|mentioned|told\ you)(?:\ (?:before|earlier))? | as\ you\ know | scratch\ that | guess\ what
              | (?:please\ )?(?:remember|note|(?:keep|bear)\ in\ mind|don't\ forget)\ that | you\ should\ know(?:\ that)?
              | i\ (?:should|forgot\ to)\ (?:mention|say|add)(?:\ that)? | i\ just\ (?:remembered|realized|realised)\ that )\b
          | (?: well | yes | no | nope | sure | thanks | thank\ you | sorry | oops | wait | right | great | now | remember | note | update
              | typo | again | (?:just\ a\ )?reminder | heads\ up | p\.?s\.? | correction | quick\ (?:update|correction) | (?:good|big|great|bad)\ news | fun\ fact | you\ know | speaking\ of\ [^,]{1,40}
              | context | background | constraint | unrelated | side\ note | (?:first|second|third)(?:ly)? | lastly
              | my\ (?:mistake|bad) | i\ misspoke | i\ was\ wrong | that's\ (?:wrong|not\ right) )\s*[,:!–—-]
          )+",
    )
});

static TRAILERS: LazyLock<Regex> = LazyLock::new(|| {
    text::pattern(
        r"(?i)(?:[\s,.!?…;:\p{Extended_Pictographic}\u{fe0f}]|\b(?:by the way|btw|lol|haha+|actually|though|thanks|please|from now on))+$",
    )
});

/// ", not John" at the end of a clause.
static DENIAL: LazyLock<Regex> = LazyLock::new(|| text::pattern(r"(?i)\s*[,(–—-]\s*not\s+([^,;]{1,60}?)\)?[.!]*$"));

static STATED: LazyLock<Regex> = LazyLock::new(|| {
    text::pattern(
        r"(?ix)\b(?: correction | i\ meant | (?:sorry|no|oops)\W+i\ mean | i\ misspoke | i\ mistyped | typo | my\ mistake | i\ was\ wrong
          | got\ (?:that|it)\ wrong | scratch\ that | make\ that | that(?:'s|\ was)\ (?:wrong|not\ right) | autocorrect )\b
          | ^\*\w[^*]*$ | ^(?:oops|sorry|no)\W+not\ \w",
    )
});

/// How a sentence says that something said before was wrong.
#[derive(Clone, Debug, Default)]
pub struct Correction {
    pub is_stated: bool,
    /// The terms of what it denies, as in "Jon, not John".
    pub denied: Vec<String>,
}

impl Correction {
    /// "Actually" alone corrects only in a conversation that has a history.
    pub(super) fn read(sentence: &str, previous: Option<&str>, has_history: bool) -> Self {
        static HINTED: LazyLock<Regex> = LazyLock::new(|| text::pattern(r"(?i)^\W*(?:actually|sorry|oops|wait|no,)"));
        let denied = DENIAL.captures(sentence).map(|found| text::terms(&found[1])).unwrap_or_default();
        let is_stated = STATED.is_match(sentence)
            || previous.is_some_and(|previous| STATED.is_match(previous))
            || HINTED.is_match(sentence) && (has_history || !denied.is_empty());
        Self { is_stated, denied }
    }

    /// Whether there is more to it than an "actually".
    pub(super) fn is_explicit(&self, sentence: &str, previous: Option<&str>) -> bool {
        !self.denied.is_empty() || previous.into_iter().chain([sentence]).any(|words| STATED.is_match(words))
    }
}

/// The clause as a sentence of its own, without its asides.
pub fn tidy(clause: &str, correction: &Correction) -> String {
    if !english::is_english(clause) {
        return clause.to_owned();
    }
    static CAUSE: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?i)^(?:since|because|as|although|though|while|now that|given that|considering) ((?:i|my|we|our)\b[^,]*)$",
        )
    });
    let clause = if correction.is_stated { DENIAL.replace(clause, "") } else { clause.into() };
    let clause = OPENERS.replace(&clause, "").replace(", by the way,", "").replace('’', "'");
    let clause = CAUSE.replace(&TRAILERS.replace(&clause, ""), "$1").into_owned();
    if clause.ends_with(".\"") || clause.ends_with(".”") { clause } else { clause + "." }
}

/// `None` if only a model can find the statement in it.
pub fn by_rule(clause: &str, category: Category, correction: &Correction) -> Option<String> {
    let tidy = tidy(clause, correction);
    if !english::is_english(clause) {
        return Some(tidy);
    }
    let words = text::words(&tidy);
    let opening = grammar::verb_of(&words)?.folded.as_str();
    let is_own = words.iter().take(6).any(|word| grammar::is_own_subject(&word.folded));
    if grammar::is_question(clause) || grammar::is_question(&tidy) {
        return None;
    }
    static ONE_OFF: LazyLock<Regex> =
        LazyLock::new(|| text::pattern(r"(?i)^(?:give me|write|list|draft|make|create|generate) (?:an?|some|\d+) "));
    if category == Category::Instructions && !ONE_OFF.is_match(&tidy) && !is_own && !grammar::is_own_possessive(opening)
        || tidy.to_lowercase().starts_with("call me ")
    {
        return Some(instruction(&tidy));
    }
    if is_request(&tidy) || grammar::names_a_group(&tidy) {
        return None;
    }
    let is_subjectless = english::is_past_tense(opening)
        || matches!(opening, "live" | "love" | "hate" | "am" | "have" | "don't" | "dont" | "can't" | "cant" | "cannot")
        || matches!(opening, "work" | "drive" | "own")
            && words.get(1).is_some_and(|next| matches!(&*next.folded, "as" | "at" | "for" | "a" | "an"));
    let opens_with_name = grammar::opens_with_name(&words)
        || words[0].is_capitalised() && !english::is_function_word(words[0].bare()) && grammar::has_verb(&words[1..]);
    match () {
        () if matches!(opening, "born" | "based" | "allergic") && !is_own => {
            Some(format!("I {} {}", if opening == "born" { "was" } else { "am" }, decapitalise(&tidy)))
        }
        () if opening == "been" && !is_own => Some(format!("I have {}", decapitalise(&tidy))),
        () if tidy.to_lowercase().starts_with("off to ") && !is_own => Some(format!("I am {}", decapitalise(&tidy))),
        () if is_subjectless && !is_own => Some(format!("I {}", decapitalise(&tidy))),
        () if words.iter().any(|word| is_first_person(&word.folded))
            && (grammar::has_verb(&words) || words.len() > 5)
            || opens_with_name =>
        {
            Some(capitalise(&tidy))
        }
        () => None,
    }
}

/// What a question takes for granted about the one who asks it.
pub fn presupposed(clause: &str) -> Option<String> {
    static ROLE: LazyLock<Regex> =
        LazyLock::new(|| text::pattern(r"(?i)^(?:as|being) ((?:an?|someone) [^,]+), .*\b(?:i|me|my)\b"));
    ROLE.captures(clause).map(|found| format!("I am {}.", &found[1])).or_else(|| possession(clause))
}

/// "What can I feed my ferret Ziggy?" says that there is a ferret Ziggy. So for a thing with a name or a figure.
fn possession(clause: &str) -> Option<String> {
    let words = text::words(clause);
    let ends_phrase = |word: &text::Word| {
        english::is_function_word(&word.folded) || english::is_finite_verb(&word.folded) && !word.is_capitalised()
    };
    (0..words.len()).filter(|&at| grammar::is_own_possessive(&words[at].folded)).find_map(|at| {
        let phrase = words[at + 1..].split(ends_phrase).next()?;
        let is_make = |word: &text::Word| word.is_capitalised() || word.has_digit();
        let thing = phrase.len().checked_sub(1).filter(|&last| last < 4 && phrase.iter().any(is_make));
        let noun = phrase.iter().position(|word| english::is_relation(word.bare())).or(thing)?;
        let is_owner = phrase[noun].bare() != phrase[noun].folded;
        let names = phrase[noun + 1..].iter().take_while(|word| word.is_capitalised() && !is_owner).count();
        let owned =
            clause[phrase[0].span.start..phrase[noun + names].span.end].trim_end_matches("'s").trim_end_matches("’s");
        let article = match () {
            () if english::relation(phrase[noun].bare()) != phrase[noun].bare()
                && phrase[noun].bare().ends_with('s') =>
            {
                ""
            }
            () if owned.starts_with(['a', 'e', 'i', 'o', 'u', '8']) => "an ",
            () => "a ",
        };
        // That someone has a mother is no news.
        (noun + names > 0 || thing.is_some() || english::is_animal(phrase[noun].bare()))
            .then(|| format!("I have {article}{owned}."))
    })
}

/// Whether the clause asks for something, and only mentions a fact on the way.
pub fn is_request(clause: &str) -> bool {
    static REQUEST: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?ix)^(?: please | help | give | tell | show | write | draft | suggest | recommend | find | explain | make | create | translate | plan | list | any | need
              | i(?:'m|\ am|\ was)\ (?:\w+ly\ |also\ |just\ )?(?:wondering|curious|hoping\ you)
              | i(?:'m|\ am)\ (?:also\ )?looking\ for\ (?:some\ |a\ few\ )?(?:\w+\ )?(?:tips|advice|ideas|help|suggestions|recommendations)
              | i\ (?:need|want|could\ use)\ (?:some\ |your\ )?(?:tips|advice|ideas|help|suggestions|recommendations) )\b",
        )
    });
    REQUEST.is_match(clause)
}

/// Only a verb can follow "to". An order with none, such as "Metric units", is quoted as it stands.
fn instruction(order: &str) -> String {
    static VERB: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?i)^(?:please |you \w+ )?(?:always|never|only|answer|reply|respond|skip|show|explain|address|refer|assume|include|format|spell|cite|ask|remind|correct|translate|list|add|put|talk|convert|default|stick)\b",
        )
    });
    let has_verb = VERB.is_match(order) || grammar::has_verb(&text::words(order));
    let order = if has_verb { decapitalise(order) } else { order.to_owned() };
    let order = order
        .strip_prefix("please ")
        .or(order.strip_prefix("you can "))
        .or(order.strip_prefix("you should "))
        .unwrap_or(&order);
    let opening = text::words(order).first().map(|word| word.folded.clone()).unwrap_or_default();
    match order.strip_prefix("don't ").or(order.strip_prefix("do not ")) {
        Some(forbidden) => format!("I want the assistant not to {forbidden}"),
        None if english::is_function_word(&opening) || opening == "whenever" || !has_verb => {
            format!("I ask of the assistant: {order}")
        }
        None => format!("I want the assistant to {order}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn state(clause: &str, category: Category) -> Option<String> {
        by_rule(clause, category, &Correction::read(clause, None, false))
    }

    #[test]
    fn plain_clauses_need_no_model() {
        for (clause, statement) in [
            ("Oh, by the way, I keep bees!", "I keep bees."),
            ("Background: I keep bees", "I keep bees."),
            ("my dog is called Pico", "My dog is called Pico."),
            ("Just sold the canoe", "I just sold the canoe."),
            ("Sorry, I meant my son is six, not five.", "My son is six."),
            ("I drink tea, not coffee.", "I drink tea, not coffee."),
            ("Ich wohne seit Jahren in Graz.", "Ich wohne seit Jahren in Graz."),
        ] {
            assert_eq!(state(clause, Category::Home).unwrap(), statement);
        }
        let order = state("From now on, please don't use emoji.", Category::Instructions);
        assert_eq!(order.unwrap(), "I want the assistant not to use emoji.");
    }

    #[test]
    fn a_question_may_give_away_a_person_or_a_pet() {
        assert_eq!(possession("What suits my 8-year-old niece Ida best?").unwrap(), "I have an 8-year-old niece Ida.");
        assert_eq!(possession("Why is my rabbit's ear hot?").unwrap(), "I have a rabbit.");
        assert_eq!(presupposed("As a night porter, how can I sleep?").unwrap(), "I am a night porter.");
        assert_eq!(possession("What would my mother think of my essay?"), None);
    }

    #[test]
    fn questions_and_requests_do() {
        for clause in [
            "What should I feed my old ferret?",
            "Suggest a gift for my niece Ida.",
            "27 y/o here",
            "We're called Tin Owls.",
        ] {
            assert_eq!(state(clause, Category::Pets), None);
        }
    }
}
