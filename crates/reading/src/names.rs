//! Finds who and what a fact names, by judging each of its words.

use rosemary_core::text::{self, Span};
use rosemary_core::{EntityKind, Mention, Result};
use rosemary_models::Models;

use crate::heads::{Heads, likeliest};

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
    let tag = |chances: &Vec<Vec<f32>>| (chances[0][0] < 0.5).then(|| Tag::ALL[likeliest(&chances[0][1..])]);
    Ok(gather(fact, &Heads::Names.chances(models, features)?.iter().map(tag).collect::<Vec<_>>()))
}

/// A relation goes with the name that it stands beside. One with no name is a mention by itself, as Mum is.
fn gather(fact: &str, tags: &[Option<Tag>]) -> Vec<Mention> {
    let runs = runs(fact, tags);
    let is_living = |at: usize| matches!(runs.get(at), Some((Tag::Name(kind), _)) if kind.is_living());
    let between = |a: usize, b: usize| &fact[runs[a.min(b)].1.end..runs[a.max(b)].1.start];
    let owns = |at: usize| at + 1 < runs.len() && matches!(between(at, at + 1), "'s " | "’s ");
    let is_owner = |at: usize| ["'s", "’s"].iter().any(|ending| fact[runs[at].1.end..].starts_with(ending));
    // The words between a living name and the next, if that is a living name too.
    let joining = |at: usize| (is_living(at) && is_living(at + 1) && !is_owner(at + 1)).then(|| between(at, at + 1));

    let mut relations: Vec<Option<(String, EntityKind)>> = vec![None; runs.len()];
    for (at, (tag, span)) in runs.iter().enumerate() {
        let Tag::Relation(kind) = *tag else { continue };
        let owner = at.checked_sub(1).filter(|&before| owns(before)).map(|before| runs[before].1.start);
        let relation = &fact[owner.unwrap_or(span.start)..span.end];
        let relation = if owner.is_some() { relation.to_owned() } else { relation.to_lowercase() };
        let is_bearer = |&other: &usize| {
            // Neither Ada nor Finn is the name of "the twins Ada and Finn".
            let beyond = if other > at { Some(other) } else { other.checked_sub(1) };
            is_living(other)
                && !beyond.and_then(joining).is_some_and(is_list)
                && relations[other].is_none()
                && !owns(at.min(other))
                && is_apposition(between(at, other))
        };
        let bearer = [at + 1].into_iter().chain(at.checked_sub(1)).find(is_bearer);
        relations[bearer.unwrap_or(at)] = Some((relation, kind));
    }

    let mut mentions: Vec<Mention> = Vec::new();
    for (at, ((tag, span), relation)) in runs.iter().zip(relations).enumerate() {
        let name = fact[span.clone()].to_owned();
        let (name, kind, relation) = match (*tag, relation) {
            (Tag::Name(_), Some((relation, kind))) => (name, kind, Some(relation)),
            (Tag::Name(kind), None) => (name, kind, None),
            (Tag::Relation(kind), Some((relation, _))) => (relation.clone(), kind, Some(relation)),
            (Tag::Relation(_), None) => continue,
        };
        let renamed = at.checked_sub(1).filter(|&before| joining(before).is_some_and(is_renaming));
        let same_as = renamed.map(|before| fact[runs[before].1.clone()].to_owned());
        let mention = Mention { name, kind, relation, same_as };
        if mentions.iter().all(|known| text::fold(&known.name) != text::fold(&mention.name)) {
            mentions.push(mention);
        }
    }
    mentions
}

/// Neighbouring words of one sort, with only a space or a joining mark between them.
fn runs(fact: &str, tags: &[Option<Tag>]) -> Vec<(Tag, Span)> {
    let mut runs: Vec<(Tag, Span)> = Vec::new();
    for (span, tag) in words(fact).into_iter().zip(tags) {
        let Some(tag) = tag.filter(|_| &fact[span.clone()] != "User") else { continue };
        let is_relation = |tag: Tag| matches!(tag, Tag::Relation(_));
        match runs.last_mut() {
            Some((last, run))
                if is_relation(*last) == is_relation(tag)
                    && matches!(&fact[run.end..span.start], "" | " " | "-" | ". ") =>
            {
                // A later word has seen the whole name.
                (*last, run.end) = (tag, span.end);
            }
            _ => runs.push((tag, span)),
        }
    }
    runs
}

/// Whether these words, between a relation and a name, make them one: "sister Ana", "dog is called Pico",
/// "Ana is User's sister".
fn is_apposition(between: &str) -> bool {
    const NAMING: [&str; 19] = [
        "is",
        "are",
        "was",
        "called",
        "named",
        "user",
        "their",
        "new",
        "heißt",
        "namens",
        "ist",
        "se",
        "llama",
        "s'appelle",
        "chama",
        "si",
        "chiama",
        "зовут",
        "叫",
    ];
    text::words(between).iter().all(|word| NAMING.contains(&word.bare()))
}

fn is_list(between: &str) -> bool {
    matches!(between.trim_matches([' ', ',', '、']), "" | "and" | "&" | "und" | "y" | "et" | "e" | "и" | "和" | "と")
}

/// Whether these words, between two names, give them one bearer: "Robert goes by Bob", "Bob is short for Robert".
fn is_renaming(between: &str) -> bool {
    let words = text::words(between);
    let words: Vec<_> =
        words.iter().map(text::Word::bare).skip_while(|word| ["who", "is", "also"].contains(word)).collect();
    matches!(words[..], ["goes", "by"] | ["short", "for"] | ["known", "as"] | ["nicknamed"] | ["aka"])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `tags` has a digit for each word: 0, or one more than its place in `Tag::ALL`.
    fn found(fact: &str, tags: &str) -> Vec<String> {
        let tag = |digit: u8| usize::from(digit - b'0').checked_sub(1).map(|at| Tag::ALL[at]);
        let shown = |it: Mention| format!("{} {:?} {}", it.name, it.kind, it.relation.unwrap_or_default());
        gather(fact, &tags.bytes().map(tag).collect::<Vec<_>>()).into_iter().map(shown).collect()
    }

    #[test]
    fn a_relation_goes_with_its_name_or_stands_alone() {
        assert_eq!(
            found("User's sister Ana Silva lives in Leeds.", "0311005"),
            ["Ana Silva Person sister", "Leeds Place "]
        );
        assert_eq!(found("Ana is User's boss.", "1003"), ["Ana Person boss"]);
        assert_eq!(found("User's Mum met Ana.", "0301"), ["mum Person mum", "Ana Person "]);
    }

    #[test]
    fn a_group_takes_no_members_name() {
        let (twins, ada, finn) = ("twins Person twins", "Ada Person ", "Finn Person ");
        assert_eq!(found("User's twins are Ada and Finn.", "030101"), [twins, ada, finn]);
        assert_eq!(found("Ada and Finn are User's twins.", "101003"), [ada, finn, twins]);
    }

    #[test]
    fn another_name_must_be_stated() {
        let same_as = |fact: &str| {
            let tag = |span: Span| ["Robert", "Bob"].contains(&&fact[span]).then_some(Tag::Name(EntityKind::Person));
            gather(fact, &words(fact).into_iter().map(tag).collect::<Vec<_>>()).remove(1).same_as
        };
        assert_eq!(same_as("Robert goes by Bob.").as_deref(), Some("Robert"));
        assert_eq!(same_as("Bob is short for Robert.").as_deref(), Some("Bob"));
        for fact in ["Robert met Bob.", "Robert never goes by Bob.", "Robert goes by Bob's house."] {
            assert_eq!(same_as(fact), None, "{fact}");
        }
    }

    #[test]
    fn the_relation_of_someone_else_says_whose_it_is() {
        assert_eq!(
            found("User's sister's dog Pico snores.", "03420"),
            ["sister Person sister", "Pico Animal sister's dog"]
        );
        assert_eq!(found("Ana's mother sings.", "130"), ["Ana Person ", "Ana's mother Person Ana's mother"]);
    }
}
