//! Reads what a claim says has ended, and decides which earlier claims that ends.

use std::sync::LazyLock;

use regex::Regex;

use super::claim::{Claim, Terms};
use super::relation::Relation;
use crate::category::Attribute;
use crate::text::{self, english};

pub struct Ending {
    /// The terms of what ended.
    pub what: Terms,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// An activity or a state.
    Stopped,
    /// A place, a group or a person.
    Left,
    /// A thing.
    GivenAway,
    /// Something that was under way.
    Finished,
    Died,
}

/// In folded text. A pattern with no group `what` ends a job.
const WORDINGS: [(Kind, &str); 11] = [
    (
        Kind::Stopped,
        r"\b(?:no longer|stopped|quit|gave up|given up|dropped out of|dropped|used to|(?:is|are) (?:done|finished) with) (?<what>.+)",
    ),
    (Kind::Stopped, r"\b(?:instead of|(?:switched|changed) (?:over )?from) (?<what>.+)"),
    (Kind::GivenAway, r"\b(?:cancell?ed|unsubscribed from|got rid of|ditched) (?<what>.+)"),
    (Kind::Finished, r"\b(?:finished|completed|graduated from|abandoned) (?<what>.+)"),
    (Kind::Stopped, r"\b(?:not|\w+n't) (?<what>.+?) any ?(?:more|longer)"),
    (
        Kind::GivenAway,
        r"\b(?:sold|lost|returned|cancell?ed|closed|scrapped|gave away|got rid of|traded in|rehomed) (?:their|the|my) (?<what>.+)",
    ),
    (
        Kind::Left,
        r"\b(?:left|resigned from|retired from|(?:laid off|fired|let go) (?:from|by|at)|moved (?:out of|away from)|(?:broke|broken|split) up with|divorced) (?<what>.+)",
    ),
    (Kind::Left, r"^(?<what>.+ and .+?) (?:\w+ )?(?:(?:broke|broken|split) up|divorced|separated)\b"),
    (
        Kind::Stopped,
        r"\b(?:retired|resigned|quit|laid off|made redundant|(?:was|got|been) (?:fired|sacked|let go)|is (?:now )?unemployed)(?:$|[^\w ]| (?:after|now|and|at|last|this|early)\b)",
    ),
    (Kind::Died, r"^(?<what>.+?) (?:died|passed away|(?:was|been|to be) put (?:to sleep|down))\b"),
    (Kind::Died, r"\bhad (?:to (?:have|put) )?(?<what>.+?) (?:put )?(?:to sleep|down)\b"),
];

impl Ending {
    pub fn read(text: &str, is_of_pet: bool) -> Option<Self> {
        static COMPILED: LazyLock<[Regex; 11]> = LazyLock::new(|| WORDINGS.map(|(_, wording)| text::pattern(wording)));
        static AFTERWORD: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(
                r"[,;]| (?:because|after|and|but|so|to|for|since|when|due|altogether|completely|entirely|ago|last|this|recently)\b",
            )
        });
        static PLACE: LazyLock<Regex> = LazyLock::new(|| text::pattern(r" (?:at|on|in|over) "));
        static ONLY_SEEMS: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(
                r"\b(?:is|getting|got) used to |\b(?:almost|nearly|never|hasn't|haven't|didn't|not) (?:\w+ )?(?:quit|stop\w*|gave|given|left|died|sold|retired)\b",
            )
        });
        if ONLY_SEEMS.is_match(text) {
            return None;
        }
        let (kind, found) =
            WORDINGS.iter().zip(&*COMPILED).find_map(|(&(kind, _), it)| Some((kind, it.captures(text)?)))?;
        // Only of an animal does "put to sleep" tell of a death.
        let says = |words| found[0].contains(words);
        if kind == Kind::Died && !(says("died") || says("passed away") || says("put ") && is_of_pet) {
            return None;
        }
        let what = match found.name("what") {
            None => "job",
            Some(what) if what.start() == 0 => what.as_str(),
            Some(what) => {
                AFTERWORD.split(what.as_str().trim_start_matches("go to").trim_start_matches("going to")).next()?
            }
        };
        let what = if kind == Kind::GivenAway { PLACE.split(what).next()? } else { what };
        let what: Terms = text::terms(what).into_iter().filter(|term| term != "old").collect();
        (!what.is_empty()).then_some(Self { what, kind })
    }

    /// "I no longer row" ends "I row on Sundays"; "I sold the Saab" ends "I drive a Saab".
    pub fn ends(&self, earlier: &Claim) -> Relation {
        const HOLDS: &str = "own drive ride buy get use adopt join start take work live member subscribe subscription";
        const FEELS: &str = "love like enjoy hate prefer miss want";
        let has_any = |words: &str| words.split(' ').any(|word| earlier.has(word));
        let is_owned =
            earlier.subject.is_speaker() && earlier.text.split(' ').next().is_some_and(|it| it.ends_with("'s"));
        let holds = earlier.attribute.is_some() || earlier.text.contains(" has ") || has_any(HOLDS);
        let can_end = match self.kind {
            Kind::Stopped => holds || !earlier.is_past,
            Kind::Left => holds || !earlier.is_past && !has_any(FEELS),
            Kind::GivenAway => holds || is_owned && !earlier.is_past,
            Kind::Finished => earlier.text.contains("ing ") && earlier.text.contains(" is ") || earlier.has("study"),
            Kind::Died => false,
        };
        let stands_for = |term: &str| match term {
            "job" | "work" => matches!(earlier.attribute, Some(Attribute::Employer | Attribute::Occupation)),
            "car" => earlier.attribute == Some(Attribute::Vehicle),
            _ => false,
        };
        let (found, missing): (Vec<&String>, Vec<&String>) =
            self.what.iter().partition(|term| earlier.terms.contains(term) || stands_for(term));
        let names_it = found.iter().any(|term| earlier.names.contains(*term));
        let is_telling = found.iter().any(|term| !english::is_commonplace(term));
        // "I stopped going to judo" and "I do judo" differ in their verbs alone.
        let only_verb_differs = missing.iter().all(|term| english::is_plain_verb(term));
        let is_light =
            |term: &&String| matches!(term.as_str(), "go" | "stand" | "take" | "play" | "attend" | "lesson" | "class");
        match () {
            () if !can_end => Relation::Compatible,
            // The rest of a list is still true.
            () if missing.is_empty() && self.kind == Kind::GivenAway && earlier.text.contains(" and a") => {
                Relation::Unclear
            }
            () if missing.is_empty() || self.kind != Kind::Stopped && names_it => Relation::Exclusive,
            () if is_telling && missing.iter().all(is_light) => Relation::Exclusive,
            () if is_telling && only_verb_differs => Relation::Unclear,
            () => Relation::Compatible,
        }
    }
}

/// A death ends what was said in the present tense of the one who died, and the keeping of a pet.
pub fn death(earlier: &Claim, later: &Claim, ending: &Ending) -> Relation {
    let names: Terms = &(&later.names | &later.subject.name.iter().cloned().collect()) & &ending.what;
    let keeps = earlier.is_of_pet && earlier.subject.is_speaker() && !earlier.text.contains(" and ");
    let is_named = earlier.subject.name.as_ref().is_some_and(|name| names.contains(name))
        || (keeps || earlier.attribute == Some(Attribute::Name)) && !earlier.names.is_disjoint(&names);
    let is_same = !later.subject.is_speaker() && earlier.subject.may_be(&later.subject);
    match () {
        () if earlier.is_past || earlier.subject.speaker != later.subject.speaker => Relation::Compatible,
        () if is_named => Relation::Exclusive,
        () if is_same && names.is_empty() && earlier.subject.is_surely(&later.subject) => Relation::Exclusive,
        () if keeps
            && names.is_empty()
            && ending.what.iter().any(|term| english::is_animal(term) && earlier.terms.contains(term)) =>
        {
            Relation::Unclear
        }
        () => Relation::Compatible,
    }
}
