//! Gives a fact of their own to the people whom another fact only brings along.
//!
//! The writer does not always split "User lives in Otley with husband Tom", and a move must not take Tom with it.
//! Nor must the end of "User's aunt Ida works at Arup" take with it who Ida is.

use std::collections::BTreeSet;

use rosemary_core::{Category, ClaimKind, Mention, Slot, Whom};

use crate::appraisal::Description;

/// `facts` describes those of one sentence. The lines are English, and have yet to be verified.
pub fn lines(facts: &[&Description]) -> Vec<String> {
    let (passing, lasting): (Vec<&Description>, Vec<_>) = facts.iter().partition(|fact| will_end_alone(fact));
    let is_kept = |mention: &Mention| {
        let mut others = lasting.iter().flat_map(|fact| &fact.mentions);
        others.any(|other| other.relation == mention.relation && (mention.is_nameless() || other.name == mention.name))
    };
    let mut lines = Vec::new();
    for fact in passing {
        let brought = fact.mentions.iter().filter(|it| fact.claim.subject == Whom::User || !it.is_nameless());
        for line in brought.filter(|mention| !is_kept(mention)).filter_map(line) {
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    lines
}

/// For those of `introduced` whom no kept fact names. What "my niece Ida made toast" tells is trivia, but for Ida.
pub fn left_out(introduced: &[Mention], facts: &[&Description]) -> Vec<String> {
    let is_kept = |mention: &&Mention| facts.iter().flat_map(|it| &it.mentions).any(|it| it.name == mention.name);
    let lines: BTreeSet<String> = introduced.iter().filter(|it| !is_kept(it)).filter_map(line).collect();
    lines.into_iter().collect()
}

/// It says only that the user has this relation.
pub fn line(mention: &Mention) -> Option<String> {
    let relation = mention.relation.as_deref()?;
    let article = if relation.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    Some(if !mention.is_nameless() {
        format!("User has {article} {relation} called {}.", mention.name)
    } else if relation.ends_with('s') {
        format!("User has {relation}.")
    } else {
        format!("User has {article} {relation}.")
    })
}

fn will_end_alone(&Description { category, claim, .. }: &Description) -> bool {
    match claim.subject {
        Whom::User => {
            claim.slot == Some(Slot::Residence) || category == Category::Home && claim.kind == ClaimKind::State
        }
        Whom::Other => matches!(claim.slot, Some(Slot::Residence | Slot::Employer | Slot::Occupation | Slot::Age)),
    }
}

#[cfg(test)]
mod tests {
    use rosemary_core::{Claim, EntityKind, Weight};

    use super::*;

    fn fact(category: Category, people: &[(&str, &str)]) -> Description {
        let (subject, kind, weight) = (Whom::User, ClaimKind::State, Weight::Defining);
        let mention = |&(name, relation): &(&str, &str)| Mention {
            kind: EntityKind::Person,
            relation: Some(relation.into()),
            ..Mention::bare(name)
        };
        let claim = Claim { subject, kind, slot: None, weight, time: None, born: None };
        Description { category, claim, mentions: people.iter().map(mention).collect() }
    }

    #[test]
    fn those_who_share_a_home_get_a_line_unless_they_have_one() {
        let home = fact(Category::Home, &[("Tom", "husband"), ("twins", "twins")]);
        assert_eq!(lines(&[&home]), ["User has a husband called Tom.", "User has twins."]);
        assert_eq!(lines(&[&home, &fact(Category::Family, &[("Tom", "husband")])]), ["User has twins."]);
        assert!(lines(&[&fact(Category::Travel, &[("Tom", "husband")])]).is_empty());
    }

    #[test]
    fn who_someone_is_outlasts_the_trivia_that_named_them() {
        let toast = fact(Category::Family, &[("Ida", "niece")]);
        assert_eq!(left_out(&toast.mentions, &[]), ["User has a niece called Ida."]);
        assert!(left_out(&toast.mentions, &[&toast]).is_empty());
    }

    #[test]
    fn who_someone_is_outlasts_their_job() {
        let mut job = fact(Category::Work, &[("Ida", "aunt"), ("dad", "dad")]);
        (job.claim.subject, job.claim.slot) = (Whom::Other, Some(Slot::Employer));
        assert_eq!(lines(&[&job]), ["User has an aunt called Ida."]);
    }
}
