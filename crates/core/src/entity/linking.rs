//! Decides which known entities a new mention may stand for. A wrong merge is worse than a missed one.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Entity, EntityKind, Mention};
use crate::id::Id;
use crate::text;

/// An entity, with each way in which it has been mentioned.
pub struct Known {
    pub id: Id<Entity>,
    pub mentions: Vec<Mention>,
}

/// What the vault looks a name up by: the consonants of its first word. Stored, so it must never change.
pub fn sketch(name: &str) -> String {
    let name: String = text::fold(name).nfd().filter(|&c| !is_combining_mark(c)).collect();
    let first = name.split(' ').next().unwrap_or_default();
    if !first.chars().all(char::is_alphabetic) {
        return name;
    }
    let mut letters = first.chars();
    letters.next().into_iter().chain(letters.filter(|c| !"aeiouyh".contains(*c)).collect::<BTreeSet<_>>()).collect()
}

/// Those of `known` whom a name may mean. If there are several, context must pick.
pub fn by_name(mention: &Mention, known: &[Known]) -> Vec<Id<Entity>> {
    let name = text::fold_accents(&mention.name);
    let has_name = |known: &Known| known.names().any(|theirs| theirs == name);
    let has_role = |known: &Known| mention.role().is_some_and(|role| known.has(|it| it.role().as_ref() == Some(&role)));
    // Ana Silva is not Ana Costa, though both have been called Ana.
    let has_other_full_name = |known: &Known| {
        name.contains(' ') && known.names().any(|it| it.contains(' ') && !opens(&it, &name) && !opens(&name, &it))
    };
    let has_other_length = |known: &Known| {
        (mention.kind == EntityKind::Person || known.has(|it| it.kind == EntityKind::Person))
            && known.names().any(|theirs| opens(&name, &theirs) || opens(&theirs, &name))
    };

    let mut possible: Vec<&Known> = known
        .iter()
        .filter(|known| {
            (has_name(known) || has_other_length(known)) && !clash(std::slice::from_ref(mention), &known.mentions)
        })
        .collect();
    if name.contains(' ') && possible.iter().any(|known| has_name(known)) {
        possible.retain(|known| has_name(known));
    }
    let fits = |known: &Known| has_name(known) || !has_other_full_name(known);
    if possible.iter().any(|known| fits(known) && has_role(known)) {
        possible.retain(|known| fits(known) && has_role(known));
    }
    let is_evident = match possible[..] {
        [only] => fits(only),
        _ => possible.iter().any(|known| has_name(known)),
    };
    possible.iter().filter(|_| is_evident).map(|known| known.id).collect()
}

/// Those whom a relation with no name may mean, of all that bear it. If there are several, context must pick.
pub fn by_relation(bearers: &[Known]) -> Vec<Id<Entity>> {
    let is_shared = bearers.iter().filter(|known| known.is_named()).count() > 1;
    bearers.iter().filter(|_| !is_shared).map(|known| known.id).collect()
}

/// The entity that "User's mum is called Rosa" gives a name to, of all that bear the relation.
pub fn newly_named(mention: &Mention, bearers: &[Known]) -> Option<Id<Entity>> {
    let [only] = bearers else { return None };
    (!only.is_named() && !mention.role()?.is_group()).then_some(only.id)
}

/// A sister and a colleague, or a person and a town. One agreement is enough, since someone whom the user has merged
/// may be both a friend and a colleague.
pub fn clash(ours: &[Mention], theirs: &[Mention]) -> bool {
    fn none_agree<T>([ours, theirs]: [Vec<T>; 2], agree: impl Fn(&T, &T) -> bool) -> bool {
        !ours.is_empty() && !theirs.is_empty() && !ours.iter().any(|a| theirs.iter().any(|b| agree(a, b)))
    }
    let kinds = |all: &[Mention]| all.iter().map(|it| it.kind).filter(|&kind| kind != EntityKind::Other).collect();
    let roles = |all: &[Mention]| all.iter().filter_map(Mention::role).collect();
    // A university is a place in one sentence, and an organisation in the next. A bare name may be a pet's or a person's.
    let has_bare_side = [ours, theirs].iter().any(|all| all.iter().all(|it| it.relation.is_none()));
    let may_be_one =
        |a: &EntityKind, b: &EntityKind| a == b || a.is_living() == b.is_living() && (has_bare_side || !a.is_living());
    none_agree([ours, theirs].map(kinds), may_be_one) || none_agree([ours, theirs].map(roles), |a, b| a.may_be(b))
}

impl Known {
    fn has(&self, is: impl Fn(&Mention) -> bool) -> bool {
        self.mentions.iter().any(is)
    }

    fn is_named(&self) -> bool {
        self.has(|mention| !mention.is_nameless())
    }

    fn names(&self) -> impl Iterator<Item = String> {
        self.mentions.iter().filter(|mention| !mention.is_nameless()).map(|mention| text::fold_accents(&mention.name))
    }
}

/// As "ana" opens "ana silva".
fn opens(short: &str, long: &str) -> bool {
    long.strip_prefix(short).is_some_and(|rest| rest.starts_with(' '))
}
