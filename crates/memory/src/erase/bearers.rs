//! Whom an erasure of a name is about, and which of their names may also be someone else's.

use std::collections::HashSet;

use rosemary_core::text::{self, english};
use rosemary_core::{Entity, EntityKind, Id, Memory, Result, Scope};
use rosemary_reading::is_common_word;
use rosemary_vault::Db;

use super::phrase::{Likeness, Phrase, Standing};

/// They stand before a name, and are no part of it.
const TITLES: &str =
    "mr mrs ms miss mx dr doctor prof professor sir dame herr frau sr sra senor senora mme madame monsieur";

pub struct Bearers {
    /// The memories that mention them, by a name or by a relation.
    pub memories: HashSet<Id<Memory>>,
    names: Vec<(String, Standing)>,
}

/// One of an entity's names.
struct Name {
    text: String,
    kind: EntityKind,
}

impl Bearers {
    /// Everyone who has the name.
    pub fn of_name(db: &Db, scope: &Scope, typed: &str) -> Result<Self> {
        let (mut bearers, mut others) = (Vec::new(), Vec::new());
        for entity in db.entities(&Scope::of_user(scope.user()))? {
            let spelling = [&entity.name].into_iter().chain(&entity.aliases).find(|name| is_same(name, typed));
            let bears = spelling.map_or(Ok(false), |name| db.is_named(entity.id, name))?;
            if bears { &mut bearers } else { &mut others }.push(entity);
        }
        Self::new(db, &bearers, others, Some(typed))
    }

    /// This one, and no namesake.
    pub fn of_entity(db: &Db, scope: &Scope, id: Id<Entity>) -> Result<Self> {
        let mut others = db.entities(&Scope::of_user(scope.user()))?;
        others.retain(|other| other.id != id);
        Self::new(db, &[db.entity(scope, id)?], others, None)
    }

    /// `None` if they are known only by a relation.
    pub fn phrase(&self) -> Option<Phrase> {
        (!self.names.is_empty()).then(|| Phrase::of(&self.names))
    }

    /// Those that no other known person has.
    pub fn first_names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().filter(|(_, standing)| *standing == Standing::FirstName).map(|(name, _)| name.as_str())
    }

    fn new(db: &Db, bearers: &[Entity], others: Vec<Entity>, typed: Option<&str>) -> Result<Self> {
        let memories: HashSet<_> = bearers.iter().flat_map(|entity| entity.memories.iter().copied()).collect();
        let mut own = names_of(db, bearers, |_| true)?;
        if own.is_empty() {
            own.extend(typed.map(|typed| Name { text: typed.to_owned(), kind: EntityKind::Other }));
        }
        let mut names: Vec<(String, Standing)> = Vec::new();
        for name in &own {
            let is_first_of = |full: &Name| parts(full).is_some_and(|[first, _]| is_same(first, &name.text));
            names.push((
                name.text.clone(),
                if own.iter().any(is_first_of) { Standing::FirstName } else { Standing::Name },
            ));
            let Some([first, last]) = parts(name) else { continue };
            // A surname is a family's, and what has not been read yet may be no person at all.
            let is_person = name.kind == EntityKind::Person;
            for (part, is_sure) in [(first, is_person), (last, false)] {
                let is_known = own.iter().any(|name| is_same(&name.text, part));
                if !is_known && (is_person || !is_common_word(&text::fold_accents(part))) {
                    names.push((part.to_owned(), if is_sure { Standing::FirstName } else { Standing::Shared }));
                }
            }
        }

        let alike = Phrase::of(&names).down_to(Likeness::Lookalike);
        let mut namesakes = Vec::new();
        for other in others {
            let is_alike = [&other.name].into_iter().chain(&other.aliases).any(|name| alike.is_in(name));
            if is_alike && (other.kind.is_living() || !is_known_only_with(db, &other, &memories)?) {
                namesakes.push(other);
            }
        }
        let mut others = names_of(db, &namesakes, |name| alike.is_in(name))?;
        // A full name in another form, such as "Vey, Ottilie" or a tag, may have a page of its own, and is still hers.
        for full in own.iter().filter(|name| name.text.contains(' ')) {
            let forms = Phrase::of(&[(full.text.clone(), Standing::Name)]);
            others.retain(|other| is_same(&other.text, &full.text) || !forms.is_in(&other.text));
        }
        for (name, standing) in &mut names {
            if typed.is_some_and(|typed| is_same(typed, name)) {
                others.retain(|other| !may_be_called(other, name));
                *standing = Standing::Name;
            }
        }
        for (name, standing) in names.iter_mut().filter(|(name, _)| typed.is_none_or(|typed| !is_same(typed, name))) {
            if others.iter().any(|other| is_same(&other.text, name) || may_be_called(other, name)) {
                *standing = Standing::Shared;
            }
        }
        names.extend(others.into_iter().map(|other| (other.text, Standing::Foreign)));
        Ok(Self { memories, names })
    }
}

/// A shop that is known only from memories of its owner, or from the words that told of her, ends with her.
fn is_known_only_with(db: &Db, thing: &Entity, hers: &HashSet<Id<Memory>>) -> Result<bool> {
    for &id in thing.memories.iter().filter(|id| !hers.contains(id)) {
        let mut is_told_with_her = false;
        for source in db.memory(id)?.sources {
            is_told_with_her |= db.memories_from(source.message_id)?.iter().any(|memory| hers.contains(&memory.id));
        }
        if !is_told_with_her {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A relation that stands in for a name is none.
fn names_of(db: &Db, entities: &[Entity], is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Name>> {
    let mut names = Vec::new();
    for entity in entities {
        for name in [&entity.name].into_iter().chain(&entity.aliases) {
            if is_wanted(name) && db.is_named(entity.id, name)? {
                names.push(Name { text: name.clone(), kind: entity.kind });
            }
        }
    }
    Ok(names)
}

/// The first name and the surname, if it may be a person's full name.
fn parts(name: &Name) -> Option<[&str; 2]> {
    let is_title = |word: &&str| {
        let word = text::fold_accents(word.trim_end_matches('.'));
        word.chars().count() < 2 || TITLES.split(' ').any(|title| title == word) || english::is_relation(&word)
    };
    let mut words = name.text.split_whitespace().filter(|word| !is_title(word));
    let parts = [words.next()?, words.next_back()?];
    let is_person = match name.kind {
        EntityKind::Person => true,
        EntityKind::Other => parts.iter().all(|part| part.starts_with(char::is_uppercase)),
        _ => false,
    };
    is_person.then_some(parts)
}

/// Ana Costa may be called Ana, and a shop that is named after her may not.
fn may_be_called(other: &Name, name: &str) -> bool {
    let spaced = |name: &str| format!(" {} ", text::spread(name).trim().to_lowercase());
    (other.kind.is_living() || other.kind == EntityKind::Other) && spaced(&other.text).contains(&spaced(name))
}

fn is_same(a: &str, b: &str) -> bool {
    text::fold_accents(a).split_whitespace().eq(text::fold_accents(b).split_whitespace())
}
