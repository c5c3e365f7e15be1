//! Which pages a memory is on, and what they are called. No memory's words change, and no later reading undoes it.

use rosemary_core::entity::Certainty;
use rosemary_core::limits::bounded;
use rosemary_core::{Action, Entity, Error, Id, Link, Memory, Mention, Result, Scope, text};

use super::Writer;
use super::rewording::holds;

const NAME_CHARS: usize = 100;

impl Writer<'_> {
    /// The names of `other` become aliases of `kept`.
    pub fn merge(&self, scope: &Scope, kept: Id<Entity>, other: Id<Entity>) -> Result<()> {
        if kept == other {
            return Err(Error::invalid("Those two ids are the same. Give the ids of two entities."));
        }
        self.settle(scope, kept)?;
        let has_chosen_name = self.db.chosen_names()?.contains_key(&kept);
        for id in self.db.entity(scope, other)?.memories {
            self.relink(id, Action::Merged, |_, links| {
                for link in links.iter_mut().filter(|link| link.entity_id == other) {
                    link.entity_id = kept;
                    if has_chosen_name || link.certainty != Certainty::Chosen {
                        link.certainty = Certainty::Settled;
                    }
                }
            })?;
        }
        Ok(())
    }

    /// Moves some of an entity's memories to a new one, whose id is given.
    pub fn split(&self, scope: &Scope, id: Id<Entity>, memories: &[Id<Memory>]) -> Result<Id<Entity>> {
        let whole = self.db.entity(scope, id)?;
        if let Some(stranger) = memories.iter().find(|memory| !whole.memories.contains(memory)) {
            return Err(Error::invalid(format!("The memory {stranger} does not name that entity.")));
        }
        if memories.is_empty() || whole.memories.iter().all(|memory| memories.contains(memory)) {
            return Err(Error::invalid("Choose some of the entity's memories, and leave it at least one."));
        }
        self.settle(scope, id)?;
        let part = Id::new();
        self.keeping_name(scope, id, || {
            memories.iter().try_for_each(|&memory| {
                self.relink(memory, Action::Moved, |memory, links| {
                    drop_chosen_name(memory, links, id);
                    links.iter_mut().filter(|link| link.entity_id == id).for_each(|link| link.entity_id = part);
                })
            })
        })?;
        Ok(part)
    }

    /// The names that its memories use stay, as aliases.
    pub fn rename(&self, scope: &Scope, id: Id<Entity>, name: &str) -> Result<()> {
        let (name, entity) = (self.admit_name(scope, name)?, self.db.entity(scope, id)?);
        if name == entity.name {
            return Ok(());
        }
        self.give_name(&entity, &name)
    }

    /// Takes a memory off one page and puts it on another. Its old name does not become an alias there.
    pub(super) fn move_to(&self, memory: &Memory, from: Id<Entity>, to: Id<Entity>) -> Result<()> {
        let mut links = self.db.links(memory.id)?;
        let Some(place) = links.iter().position(|link| link.entity_id == from) else {
            return Err(Error::invalid("That memory is not on that page. It may have been moved already."));
        };
        if from == to {
            return Err(Error::invalid("That memory is on that page already. Choose another."));
        }
        let link = self.link_to(&memory.scope, to)?;
        links.retain(|link| link.entity_id != from);
        if links.iter().all(|link| link.entity_id != to) {
            links.insert(place, link);
        }
        self.keeping_name(&Scope::of_user(memory.scope.user()), from, || {
            self.db.set_links(memory.scope.user(), memory.id, &links)?;
            self.commit_anyway(memory.id, Action::Moved, |memory| memory.repair(|it| it.entities = true)).map(drop)
        })
    }

    /// What puts a memory on an entity's page without giving it another name.
    pub(super) fn link_to(&self, scope: &Scope, id: Id<Entity>) -> Result<Link> {
        let entity = self.db.entity_summary(scope.user(), id)?;
        if let Some(reason) = self.intake(scope)?.bars(&entity.name) {
            return Err(Error::invalid(format!("Nothing was changed. {reason}")));
        }
        let relation = if self.db.is_named(id, &entity.name)? { entity.relation } else { Some(entity.name.clone()) };
        let mention = Mention { kind: entity.kind, relation, ..Mention::bare(&entity.name) };
        Ok(Link::new(&mention, id, Certainty::Settled))
    }

    /// Takes a name that the user typed through the first three gates.
    pub(super) fn admit_name(&self, scope: &Scope, name: &str) -> Result<String> {
        let name = bounded(name, "name", NAME_CHARS)?.split_whitespace().collect::<Vec<_>>().join(" ");
        let intake = self.intake(scope)?;
        let refusal = if !text::says_something(&name) {
            Some("It has no letter or digit.")
        } else if intake.clean(&name) != name {
            Some("It holds a credential, or words that you erased.")
        } else {
            intake.bars(&name)
        };
        refusal
            .map_or(Ok(name), |reason| Err(Error::invalid(format!("That name was not stored. {reason} Use another."))))
    }

    /// Each memory carries it, so that it is exported and erased as any other name is.
    fn give_name(&self, entity: &Entity, name: &str) -> Result<()> {
        let chosen = Link::new(&Mention { kind: entity.kind, ..Mention::bare(name) }, entity.id, Certainty::Chosen);
        entity.memories.iter().try_for_each(|&id| {
            self.relink(id, Action::Renamed, |memory, links| {
                drop_chosen_name(memory, links, entity.id);
                let theirs = links.iter_mut().filter(|link| link.entity_id == entity.id);
                theirs.for_each(|link| link.certainty = Certainty::Settled);
                match links.iter_mut().find(|link| link.entity_id == entity.id && link.name == name) {
                    Some(link) => link.certainty = Certainty::Chosen,
                    None => links.push(chosen.clone()),
                }
            })
        })
    }

    /// For work that takes memories off a page, which may be all those that carry its chosen name.
    fn keeping_name(&self, scope: &Scope, id: Id<Entity>, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let name = self.db.chosen_names()?.remove(&id);
        work()?;
        match name {
            Some(name) if !self.db.chosen_names()?.contains_key(&id) => {
                let left = self.db.entities(scope)?.into_iter().find(|entity| entity.id == id);
                left.map_or(Ok(()), |entity| self.give_name(&entity, &name))
            }
            _ => Ok(()),
        }
    }

    /// The user has said who this is, so no later reading moves its memories.
    fn settle(&self, scope: &Scope, id: Id<Entity>) -> Result<()> {
        for memory in self.db.entity(scope, id)?.memories {
            let mut links = self.db.links(memory)?;
            let is_open = |link: &Link| link.entity_id == id && !link.certainty.is_settled();
            if links.iter().any(is_open) {
                links.iter_mut().filter(|link| is_open(link)).for_each(|link| link.certainty = Certainty::Settled);
                self.db.set_links(scope.user(), memory, &links)?;
            }
        }
        Ok(())
    }

    fn relink(&self, id: Id<Memory>, action: Action, edit: impl FnOnce(&Memory, &mut Vec<Link>)) -> Result<()> {
        let (memory, mut links) = (self.memory(id)?, self.db.links(id)?);
        edit(&memory, &mut links);
        self.db.set_links(memory.scope.user(), id, &links)?;
        self.commit_anyway(id, action, |_| {}).map(drop)
    }
}

/// It stays as an ordinary name if the memory uses it, or has no other for the entity.
fn drop_chosen_name(memory: &Memory, links: &mut Vec<Link>, id: Id<Entity>) {
    let is_chosen = |link: &Link| link.entity_id == id && link.certainty == Certainty::Chosen;
    let has_other = links.iter().any(|link| link.entity_id == id && !is_chosen(link));
    links.retain(|link| !is_chosen(link) || !has_other || holds(&memory.text, &link.name));
    links.iter_mut().filter(|link| is_chosen(link)).for_each(|link| link.certainty = Certainty::Settled);
}
