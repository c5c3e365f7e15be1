//! Decides whether two claims can both be true. Similarity alone decides nothing: each verdict needs a stated reason.

use std::sync::LazyLock;

use regex::Regex;

use super::claim::{Claim, Terms};
use super::ending::{self, Kind};
use crate::category::Attribute;
use crate::extract::Correction;
use crate::text::{self, english};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Compatible,
    /// For the user to decide.
    Unclear,
    /// The later replaces the earlier.
    Exclusive,
}

pub fn between(earlier: &Claim, later: &Claim) -> Relation {
    if later.is_plan {
        return Relation::Compatible;
    }
    if let Some(ending) = later.ending.as_ref().filter(|ending| ending.kind == Kind::Died) {
        return ending::death(earlier, later, ending);
    }
    // "My girlfriend is Ana" and "I am single" are both about the speaker.
    let is_partner = earlier.attribute == Some(Attribute::Partner) && earlier.subject.speaker == later.subject.speaker;
    if is_partner && (later.attribute == earlier.attribute || later.ending.is_some()) {
        return partners(earlier, later);
    }
    if !earlier.subject.may_be(&later.subject) {
        return Relation::Compatible;
    }
    let relation = match &later.ending {
        Some(ending) if earlier.ending.is_none() && !earlier.is_negative => {
            ending.ends(earlier).max(new_value(earlier, later))
        }
        _ => [denial, new_value, new_title, new_choice, same_frame]
            .iter()
            .fold(Relation::Compatible, |most, rule| most.max(rule(earlier, later))),
    };
    let is_sure = earlier.subject.is_surely(&later.subject) && earlier.is_english && later.is_english;
    if is_sure { relation } else { relation.min(Relation::Unclear) }
}

/// Whether `later` says that `earlier` was a mistake.
pub fn corrects(earlier: &Claim, later: &Claim, correction: &Correction) -> bool {
    let (ours, theirs) = (earlier.frame(), later.frame());
    let shared = ours.intersection(&theirs).count();
    let is_alike = later.attribute.is_some() && later.attribute == earlier.attribute
        || shared > 0 && 2 * shared >= ours.len().max(theirs.len());
    let names_it = !correction.denied.is_empty() && correction.denied.iter().all(|term| earlier.terms.contains(term));
    let is_revised = correction.is_stated
        && !adds(later)
        && (differ(&earlier.specifics(), &later.specifics()) || differ(&ours, &theirs));
    let is_denied =
        names_it && !earlier.is_negative && !earlier.text.contains(", not ") && (correction.is_stated || is_alike);
    is_denied && earlier.subject.speaker == later.subject.speaker
        || earlier.subject.may_be(&later.subject) && is_alike && is_revised
}

fn exclusive_if(holds: bool) -> Relation {
    if holds { Relation::Exclusive } else { Relation::Compatible }
}

/// Each has something that the other lacks.
fn differ(ours: &Terms, theirs: &Terms) -> bool {
    !ours.is_subset(theirs) && !theirs.is_subset(ours)
}

fn adds(claim: &Claim) -> bool {
    static ADDS: LazyLock<Regex> =
        LazyLock::new(|| text::pattern(r"\b(?:also|too|as well|another|second|other|on the side|side job|weekends)\b"));
    ADDS.is_match(&claim.text)
}

fn is_news(claim: &Claim) -> bool {
    const CHANGES: [&str; 7] = ["new", "started", "promoted", "became", "moved", "relocated", "switched"];
    claim.text.contains(" now") || first_of(claim, &CHANGES).is_some()
}

fn names_country(claim: &Claim) -> bool {
    text::words(&claim.text).iter().any(|word| english::is_country(&word.folded))
}

fn first_of<'a>(claim: &Claim, words: &[&'a str]) -> Option<&'a str> {
    words.iter().copied().find(|word| claim.has(word))
}

/// A new value of an attribute that a subject has one of.
fn new_value(earlier: &Claim, later: &Claim) -> Relation {
    let Some(attribute) = later.attribute.filter(|_| later.attribute == earlier.attribute) else {
        return Relation::Compatible;
    };
    // "I left Oslo" gives no value, but "I left Oslo for Bergen" does.
    let only_ends = |claim: &Claim| {
        claim
            .ending
            .as_ref()
            .is_some_and(|ending| claim.distinctive().is_subset(&ending.what) || claim.names.is_subset(&ending.what))
    };
    if adds(later) || [earlier, later].into_iter().any(|claim| only_ends(claim) || claim.is_negative) {
        return Relation::Compatible;
    }
    let mut values = (earlier.specifics(), later.specifics());
    if values.0.is_empty() || values.1.is_empty() || attribute == Attribute::Occupation {
        values = (earlier.distinctive(), later.distinctive());
    }
    // "I moved from Oslo to Bergen" names the old value too.
    let left_behind =
        later.text.split_once(" from ").map(|(_, rest)| text::terms(rest.split(" to ").next().unwrap_or(rest)));
    values.1.retain(|term| left_behind.as_ref().is_none_or(|left| !left.contains(term)));
    let changed = differ(&values.0, &values.1);
    match attribute {
        Attribute::Age => exclusive_if(differ(&earlier.numbers, &later.numbers)),
        // Someone may own a motorbike beside the car that they drive.
        Attribute::Vehicle
            if changed && earlier.has("drive") != later.has("drive") && !is_news(later) && !later.is_past =>
        {
            Relation::Unclear
        }
        // The town may lie in the country.
        Attribute::Residence if changed && names_country(earlier) != names_country(later) && !is_news(later) => {
            Relation::Unclear
        }
        // Someone may have two sisters, or two dogs.
        Attribute::Name if changed && !later.subject.is_speaker() => Relation::Unclear,
        Attribute::Favourite => {
            exclusive_if(changed && favourite(earlier).is_some() && favourite(earlier) == favourite(later))
        }
        Attribute::Contact => {
            let kind =
                |claim: &Claim| (claim.text.contains('@'), first_of(claim, &["work", "office", "home", "personal"]));
            exclusive_if(
                kind(earlier) == kind(later) && (changed || differ(&earlier.distinctive(), &later.distinctive())),
            )
        }
        Attribute::Diet => {
            let diet = |claim| first_of(claim, &["vegan", "pescatarian", "vegetarian", "meat", "fish", "chicken"]);
            exclusive_if(diet(earlier).zip(diet(later)).is_some_and(|(ours, theirs)| ours != theirs))
        }
        _ => exclusive_if(changed),
    }
}

/// A job may be told by its title alone at one time, and with its employer at another.
fn new_title(earlier: &Claim, later: &Claim) -> Relation {
    static TITLE: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"\b(?:(?:as|is|became)(?: now)?(?: an?| the)?|promoted to) (.+?)(?: (?:at|for|in|with|now)\b|[.,]|$)",
        )
    });
    let title = |claim: &Claim| {
        let is_job = matches!(claim.attribute, Some(Attribute::Employer | Attribute::Occupation));
        let title = TITLE.captures(&claim.text).filter(|_| is_job && !claim.is_negative && claim.ending.is_none())?;
        let terms: Terms =
            text::terms(&title[1]).into_iter().filter(|term| !matches!(&**term, "work" | "employ")).collect();
        Some(terms).filter(|terms| !terms.is_empty())
    };
    match title(earlier).zip(title(later)).is_some_and(|(ours, theirs)| differ(&ours, &theirs)) && !adds(later) {
        true if is_news(later) => Relation::Exclusive,
        true => Relation::Unclear,
        false => Relation::Compatible,
    }
}

/// "I prefer window seats" and "I prefer aisle seats now" choose among the same things.
fn new_choice(earlier: &Claim, later: &Claim) -> Relation {
    let choice = |claim: &Claim| {
        let verb =
            first_of(claim, &["prefer", "use", "wear", "drink"]).filter(|_| !claim.is_negative && !claim.is_past)?;
        Some((verb, claim.terms.last()?.clone()))
    };
    let is_rival = choice(later).is_some() && choice(later) == choice(earlier) && !adds(later);
    match is_rival && differ(&earlier.distinctive(), &later.distinctive()) {
        true if is_news(later) => Relation::Exclusive,
        true if later.has("prefer") => Relation::Unclear,
        _ => Relation::Compatible,
    }
}

/// The "colour" of "favourite colour".
fn favourite(claim: &Claim) -> Option<String> {
    let at = claim.terms.iter().position(|term| term.starts_with("favo"))?;
    claim.terms.get(at + 1).map(|topic| topic.replace("our", "or").replace("film", "movi"))
}

fn partners(earlier: &Claim, later: &Claim) -> Relation {
    let status = |claim: &Claim| {
        let stages: [&[&str]; 4] = [
            &["single", "divorced", "separated", "broke", "broken", "split", "widowed"],
            &["married", "wife", "husband"],
            &["engaged", "fiancé", "fiancée", "fiance", "fiancee"],
            &["dating", "girlfriend", "boyfriend", "partner"],
        ];
        stages.iter().position(|words| first_of(claim, words).is_some())
    };
    let parts = later.ending.as_ref().is_some_and(|ending| !ending.what.is_disjoint(&earlier.names));
    let is_about_it = later.attribute == Some(Attribute::Partner) || status(later) == Some(0);
    let moves_on = status(later).is_some() && status(earlier) != status(later) && !later.has("partner");
    exclusive_if(parts || is_about_it && (moves_on || differ(&earlier.names, &later.names)))
}

/// One affirms what the other denies.
fn denial(earlier: &Claim, later: &Claim) -> Relation {
    let terms = |claim: &Claim| claim.terms.iter().filter(|term| !english::is_adverb(term)).cloned().collect::<Terms>();
    let resumes = earlier.ending.as_ref().is_some_and(|ending| {
        let again = later.text.contains(" again") || later.has("back") || !later.is_past && terms(later) == ending.what;
        again && !later.is_negative && later.ending.is_none() && ending.what.is_subset(&terms(later))
    });
    let is_state = |claim: &Claim| !claim.is_past && claim.ending.is_none();
    exclusive_if(
        resumes
            || earlier.is_negative != later.is_negative
                && is_state(earlier)
                && is_state(later)
                && terms(earlier) == terms(later),
    )
}

/// "I have two cats" and "I have three cats"; "my dentist is Ida" and "my dentist is Omar".
fn same_frame(earlier: &Claim, later: &Claim) -> Relation {
    let is_alike = (&earlier.frame() ^ &later.frame()).iter().all(|term| matches!(&**term, "day" | "usual" | "total"));
    if earlier.is_past || later.is_past || earlier.is_plan || adds(later) || !is_alike || later.frame().is_empty() {
        return Relation::Compatible;
    }
    let identifies = |claim: &Claim| claim.text.split_once(" is ").is_some_and(|(subject, _)| subject.contains("'s "));
    match () {
        () if earlier.names == later.names => exclusive_if(differ(&earlier.numbers, &later.numbers)),
        () if !(identifies(earlier) && identifies(later) && differ(&earlier.names, &later.names)) => {
            Relation::Compatible
        }
        () if later.has("new") || later.text.contains(" now") => Relation::Exclusive,
        () => Relation::Unclear,
    }
}
