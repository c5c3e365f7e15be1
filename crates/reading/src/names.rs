//! Finds who and what a fact names, by judging each of its words.

use std::collections::BTreeSet;

use rosemary_core::text::{self, Span};
use rosemary_core::{EntityKind, Mention, Result};
use rosemary_models::Models;

use crate::heads::{Chances, Heads, likeliest};

/// Taking two people for one is the worse error, since erasure follows it.
pub(crate) const SAME_CHANCE: f32 = 0.7;

/// What a word is part of. The order is that of the head's classes, after "nothing".
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tag {
    Name(EntityKind),
    /// What a person or an animal is to the user.
    Relation(EntityKind),
}

impl Tag {
    pub const ALL: [Self; 9] = [
        Self::Name(EntityKind::Person),
        Self::Name(EntityKind::Animal),
        Self::Relation(EntityKind::Person),
        Self::Relation(EntityKind::Animal),
        Self::Name(EntityKind::Place),
        Self::Name(EntityKind::Organisation),
        Self::Name(EntityKind::Product),
        Self::Name(EntityKind::Title),
        Self::Name(EntityKind::Code),
    ];

    pub fn is_living(self) -> bool {
        let (Self::Name(kind) | Self::Relation(kind)) = self;
        kind.is_living()
    }
}

/// Neighbouring words of one sort, with only a space or a joining mark between them.
struct Run {
    tag: Tag,
    span: Span,
    /// It is the person or the animal that was named last.
    is_same: bool,
}

/// Without their possessive endings.
pub fn words(fact: &str) -> Vec<Span> {
    let bare = |word: &text::Word| {
        let bare = word.text.strip_suffix("'s").or(word.text.strip_suffix("’s")).unwrap_or(word.text);
        word.span.start..word.span.start + bare.len()
    };
    text::words(fact).iter().map(bare).collect()
}

/// `features` has a row for each of the fact's [`words`].
pub fn mentions(models: &dyn Models, fact: &str, features: &[Vec<f32>]) -> Result<Vec<Mention>> {
    let judged = |chances: &Chances| {
        (chances[0][0] < 0.5).then(|| (Tag::ALL[likeliest(&chances[0][1..])], chances[1][1] >= SAME_CHANCE))
    };
    let judged: Vec<_> = Heads::Names.chances(models, features)?.iter().map(judged).collect();
    Ok(gather(fact, &runs(fact, &judged)))
}

/// A relation goes with the name of its bearer. One with no name is a mention by itself, as Mum is.
fn gather(fact: &str, runs: &[Run]) -> Vec<Mention> {
    let mut mentions: Vec<Mention> = Vec::new();
    for (at, run) in runs.iter().enumerate() {
        let mut mention = match run.tag {
            Tag::Name(kind) => Mention { kind, ..Mention::bare(&fact[run.span.clone()]) },
            Tag::Relation(kind) => {
                let relation = relation(fact, at.checked_sub(1).map(|before| &runs[before]), run);
                Mention { kind, relation: Some(relation.clone()), ..Mention::bare(&relation) }
            }
        };
        let last = mentions.iter_mut().rfind(|last| last.kind.is_living());
        match (last.filter(|_| run.is_same && run.tag.is_living()), run.tag) {
            (Some(last), Tag::Name(_)) if last.is_nameless() => last.name = mention.name,
            (Some(last), Tag::Relation(kind)) if last.relation.is_none() => {
                (last.relation, last.kind) = (mention.relation, kind);
            }
            (last, tag) => {
                mention.same_as = last.filter(|_| matches!(tag, Tag::Name(_))).map(|last| last.name.clone());
                mentions.push(mention);
            }
        }
    }
    let mut seen = BTreeSet::new();
    mentions.retain(|mention| seen.insert(text::fold(&mention.name)));
    mentions
}

/// That of someone else says whose it is.
fn relation(fact: &str, before: Option<&Run>, run: &Run) -> String {
    match before.filter(|before| matches!(&fact[before.span.end..run.span.start], "'s " | "’s ")) {
        Some(owner) => fact[owner.span.start..run.span.end].to_owned(),
        None => fact[run.span.clone()].to_lowercase(),
    }
}

fn runs(fact: &str, judged: &[Option<(Tag, bool)>]) -> Vec<Run> {
    let is_relation = |tag: Tag| matches!(tag, Tag::Relation(_));
    let mut runs: Vec<Run> = Vec::new();
    for (span, judged) in words(fact).into_iter().zip(judged) {
        let Some((tag, is_same)) = judged.filter(|_| &fact[span.clone()] != "User") else { continue };
        match runs.last_mut() {
            Some(run)
                if is_relation(run.tag) == is_relation(tag)
                    && matches!(&fact[run.span.end..span.start], "" | " " | "-" | ". ") =>
            {
                // A later word has seen the whole name.
                (run.tag, run.span.end) = (tag, span.end);
            }
            _ => runs.push(Run { tag, span, is_same }),
        }
    }
    // A word cannot see what follows it. In "Ida is User's sister's friend", Ida is not the sister.
    let mut follows_name = false;
    for run in &mut runs {
        let is_owner = ["'s", "’s"].iter().any(|ending| fact[run.span.end..].starts_with(ending));
        run.is_same &= !(is_owner && (is_relation(run.tag) || follows_name));
        follows_name = !is_relation(run.tag) && run.tag.is_living();
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `tags` has a digit for each word: 0, or one more than its place in `Tag::ALL`. `same` lists the words that are
    /// the one named last.
    fn mentioned(fact: &str, tags: &str, same: &[usize]) -> Vec<Mention> {
        let judged =
            |(at, digit): (usize, u8)| Some((Tag::ALL[usize::from(digit - b'0').checked_sub(1)?], same.contains(&at)));
        gather(fact, &runs(fact, &tags.bytes().enumerate().map(judged).collect::<Vec<_>>()))
    }

    fn found(fact: &str, tags: &str, same: &[usize]) -> Vec<String> {
        let shown = |it: Mention| format!("{} {:?} {}", it.name, it.kind, it.relation.unwrap_or_default());
        mentioned(fact, tags, same).into_iter().map(shown).collect()
    }

    #[test]
    fn a_relation_goes_with_its_bearer_or_stands_alone() {
        assert_eq!(
            found("User's sister Ana Silva lives in Leeds.", "0311005", &[2]),
            ["Ana Silva Person sister", "Leeds Place "]
        );
        assert_eq!(found("Ana is User's boss.", "1003", &[3]), ["Ana Person boss"]);
        assert_eq!(found("User's Mum met Ana.", "0301", &[]), ["mum Person mum", "Ana Person "]);
        assert_eq!(found("Ida is User's aunt's lodger.", "10030", &[3]), ["Ida Person ", "aunt Person aunt"]);
    }

    #[test]
    fn another_name_is_tied_to_the_first() {
        let same_as = |same| mentioned("Robert goes by Bob.", "1001", same).remove(1).same_as;
        assert_eq!((same_as(&[3]).as_deref(), same_as(&[])), (Some("Robert"), None));
        assert_eq!(mentioned("Robert goes by Bob's house.", "10010", &[3])[1].same_as, None);
    }

    #[test]
    fn the_relation_of_someone_else_says_whose_it_is() {
        assert_eq!(
            found("User's sister's dog Pico snores.", "03420", &[3]),
            ["sister Person sister", "Pico Animal sister's dog"]
        );
        assert_eq!(found("Ana's mother sings.", "130", &[]), ["Ana Person ", "Ana's mother Person Ana's mother"]);
    }
}
