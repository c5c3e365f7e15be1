//! Decides which known entity a new mention stands for, if any.

use std::collections::{BTreeSet, HashSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Entity, EntityKind, Mention};
use crate::{Id, text};

/// Shorter names differ by one letter too often: Jon and Jan, Ana and Anna.
const FEWEST_LETTERS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Misspelt,
    /// "Ana" and "Ana Silva".
    Shortened,
    Same,
}

/// The consonants of a name's first word. Every name that [`best_match`] could take for it has the same.
pub fn sketch(name: &str) -> String {
    let name = plain(name);
    let first = name.split(' ').next().unwrap_or_default();
    if !first.chars().all(char::is_alphabetic) {
        return name;
    }
    let mut letters = first.chars();
    letters.next().into_iter().chain(letters.filter(|c| !"aeiouyh".contains(*c)).collect::<BTreeSet<_>>()).collect()
}

/// Of equally good matches, the last in `known` wins.
pub fn best_match(mention: &Mention, known: &[(Id<Entity>, Mention)]) -> Option<Id<Entity>> {
    let others: HashSet<_> = known.iter().filter(|(_, theirs)| differ(mention, theirs)).map(|(id, _)| id).collect();
    let rank = |theirs: &Mention| {
        let same_relation = mention.relation.is_some() && mention.relation == theirs.relation;
        Some((same_relation, likeness(mention, theirs, same_relation)?))
    };
    // Someone whom the user has merged may be both a friend and a colleague.
    let ranked = known.iter().filter_map(|(id, theirs)| Some((rank(theirs)?, id)));
    let possible = ranked.filter(|((same_relation, _), id)| *same_relation || !others.contains(id));
    possible.max_by_key(|&(rank, _)| rank).map(|(_, &id)| id)
}

/// A sister and a colleague, a person and a town, or two people with one first name and two surnames.
fn differ(ours: &Mention, theirs: &Mention) -> bool {
    let lives = |kind| matches!(kind, EntityKind::Person | EntityKind::Animal);
    let kinds = [ours.kind, theirs.kind];
    let (our_name, their_name) = (plain(&ours.name), plain(&theirs.name));
    ours.relation.as_ref().zip(theirs.relation.as_ref()).is_some_and(|(ours, theirs)| !may_become(ours, theirs))
        || ours.kind != theirs.kind && !kinds.contains(&EntityKind::Other) && kinds.into_iter().any(lives)
        || our_name.contains(' ') && their_name.contains(' ') && strsim::osa_distance(&our_name, &their_name) > 1
}

/// A boyfriend may become a husband, and stay the same person.
fn may_become(ours: &str, theirs: &str) -> bool {
    const PARTNERS: [[&str; 6]; 2] = [
        ["partner", "spouse", "boyfriend", "fiance", "husband", "ex"],
        ["partner", "spouse", "girlfriend", "fiancee", "wife", "ex"],
    ];
    // One memory may say whose relation it is, and another only "her".
    let relations = [ours, theirs].map(|it| plain(it.rsplit(' ').next().unwrap_or(it).trim_start_matches("ex-")));
    relations[0] == relations[1]
        || PARTNERS.iter().any(|partners| relations.iter().all(|it| partners.contains(&it.as_str())))
}

fn likeness(ours: &Mention, theirs: &Mention, same_relation: bool) -> Option<Likeness> {
    let (a, b) = (plain(&ours.name), plain(&theirs.name));
    let opens = |short: &str, long: &str| long.strip_prefix(short).is_some_and(|rest| rest.starts_with(' '));
    // The last letter tells Mario from Maria, and a digit one model from the next.
    let could_slip = same_relation
        || a.len().min(b.len()) >= FEWEST_LETTERS
            && a.chars().last() == b.chars().last()
            && !a.contains(char::is_numeric);
    match () {
        () if a == b => Some(Likeness::Same),
        () if opens(&a, &b) || opens(&b, &a) => {
            [ours.kind, theirs.kind].contains(&EntityKind::Person).then_some(Likeness::Shortened)
        }
        () => (could_slip && strsim::osa_distance(&a, &b) == 1).then_some(Likeness::Misspelt),
    }
}

/// Folded, and without accents.
pub fn plain(text: &str) -> String {
    let folded = text::fold(text);
    if folded.is_ascii() { folded } else { folded.nfd().filter(|&c| !is_combining_mark(c)).collect() }
}
