//! Says who the people in a text are, so that "Ida lives in Ghent" answers a question about a sister.

use std::collections::{BTreeSet, HashMap};

use jiff::civil::Date;
use rosemary_core::entity::{Link, Role};
use rosemary_core::text::{self, english};
use rosemary_core::{Entity, Id, Memory, Result, Scope};
use rosemary_reading::Relative;
use rosemary_vault::Db;

/// Of the mentions that give an entity's relation, the newest so many are looked through.
const LOOKED_THROUGH: u32 = 50;

pub struct Relatives<'a> {
    db: &'a Db<'a>,
    scope: &'a Scope,
    today: Date,
    known: HashMap<Id<Entity>, Option<Introduction>>,
}

/// Who someone is to the user, and the believed memory that says so. A held or deleted one must not show through.
#[derive(Clone)]
pub struct Introduction {
    /// With no name of their own, they are called by their relation.
    pub relative: Relative,
    pub memory: Memory,
}

impl<'a> Relatives<'a> {
    pub fn new(db: &'a Db<'a>, scope: &'a Scope, today: Date) -> Self {
        Self { db, scope, today, known: HashMap::new() }
    }

    /// Of those whom the memory gives only a name, or only a relation.
    pub fn lacking_in(&mut self, memory: &Memory) -> Result<Vec<Introduction>> {
        let (mut lacking, said) = (Vec::new(), text::fold(&memory.text));
        let is_partial = |link: &Link| link.relation.as_ref().is_none_or(|relation| *relation == link.name);
        for link in self.db.links(memory.id)?.into_iter().filter(is_partial) {
            let Some(mut found) = self.introduction(link.entity_id)? else { continue };
            let Relative { name, relation } = &mut found.relative;
            let is_lacking = match &link.relation {
                None => {
                    name.clone_from(&link.name);
                    !said.contains(&text::fold(relation))
                }
                Some(_) => name != relation && !said.contains(&text::fold(name)),
            };
            lacking.extend(is_lacking.then_some(found));
        }
        Ok(lacking)
    }

    /// Those whom the words name, each by the word for them. A name that two people have says nothing.
    pub fn named_in(&mut self, words: &str) -> Result<Vec<Introduction>> {
        let words = text::words(words);
        let names = words.iter().filter(|word| !english::is_function_word(word.bare()));
        let names = names.filter(|word| word.is_capitalised() || !english::is_commonplace(word.bare()));
        let mut named = Vec::new();
        for name in BTreeSet::from_iter(names.map(|word| word.bare())) {
            if let [(entity, name)] = &self.db.entities_called(self.scope.user(), name)?[..]
                && let Some(mut found) = self.introduction(*entity)?
            {
                found.relative.name.clone_from(name);
                named.push(found);
            }
        }
        Ok(named)
    }

    /// The person, by name or as "my aunt", if the question has little else in it.
    pub fn asked_about(&mut self, question: &str) -> Result<Option<Relative>> {
        /// For its verb: "tell", "know".
        const OTHER_TERMS: usize = 1;
        let (mut people, words) = (self.named_in(question)?, text::words(question));
        for pair in words.windows(2).filter(|pair| pair[0].bare() == "my") {
            for entity in self.db.entities_in_role(self.scope.user(), &Role::of(pair[1].bare()))? {
                people.extend(self.introduction(entity)?);
            }
        }
        people.dedup_by(|a, b| a.relative == b.relative);
        let is_all = text::terms(question).len() <= 1 + OTHER_TERMS
            && words.iter().filter(|word| english::is_relation(word.bare())).count() <= 1;
        Ok(people.pop().filter(|_| people.is_empty() && is_all).map(|it| it.relative))
    }

    fn introduction(&mut self, id: Id<Entity>) -> Result<Option<Introduction>> {
        if let Some(known) = self.known.get(&id) {
            return Ok(known.clone());
        }
        let mut found = None;
        for (memory, mention) in self.db.mentions_with_relation(id, LOOKED_THROUGH)? {
            let memory = self.db.memory(memory)?;
            let is_users = self.scope.covers(&memory.scope) && memory.attributed_to == "user";
            if let Some(relation) = mention.relation.filter(|_| is_users && memory.validity().holds(self.today, None)) {
                found = Some(Introduction { relative: Relative { name: mention.name, relation }, memory });
                break;
            }
        }
        self.known.insert(id, found.clone());
        Ok(found)
    }
}
