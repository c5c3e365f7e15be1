//! Gives a fact of their own to the people whom another fact only brings along.
//!
//! The writer does not always split "User lives in Otley with husband Tom", and a move must not take Tom with it.

use rosemary_core::{Category, Mention, Slot, Whom};

use crate::appraisal::Description;

/// `facts` describes those of one sentence. The lines are English, and have yet to be verified.
pub fn lines(facts: &[&Description]) -> Vec<String> {
    let (passing, lasting): (Vec<&Description>, Vec<_>) = facts.iter().partition(|fact| will_end_alone(fact));
    let is_kept = |mention: &Mention| {
        let mut others = lasting.iter().flat_map(|fact| &fact.mentions);
        others.any(|other| other.name == mention.name || other.relation == mention.relation)
    };
    let line = |mention: &Mention| {
        let relation = mention.relation.as_deref()?;
        Some(if !mention.is_nameless() {
            format!("User's {relation} is {}.", mention.name)
        } else if relation.ends_with('s') {
            format!("User has {relation}.")
        } else {
            format!("User has {} {relation}.", if relation.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
        })
    };
    let mut lines: Vec<String> =
        passing.iter().flat_map(|fact| &fact.mentions).filter(|mention| !is_kept(mention)).filter_map(line).collect();
    lines.dedup();
    lines
}

fn will_end_alone(fact: &Description) -> bool {
    let is_home = fact.category == Category::Home || fact.claim.slot == Some(Slot::Residence);
    is_home && fact.claim.subject == Whom::User
}

#[cfg(test)]
mod tests {
    use rosemary_core::{Claim, ClaimKind, EntityKind, Weight};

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
        assert_eq!(lines(&[&home]), ["User's husband is Tom.", "User has twins."]);
        assert_eq!(lines(&[&home, &fact(Category::Family, &[("Tom", "husband")])]), ["User has twins."]);
        assert!(lines(&[&fact(Category::Travel, &[("Tom", "husband")])]).is_empty());
    }
}
