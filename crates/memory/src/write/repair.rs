//! Puts right what reading made of a memory, and leaves its words alone. The memory notes each repair, so that no
//! later reading undoes it.

use rosemary_core::entity::Certainty;
use rosemary_core::{
    About, Action, Actor, Category, ClaimKind, Entity, EntityKind, Error, Handling, Id, Link, Memory, Mention, Period,
    Result, State, Trust, Whom,
};
use rosemary_vault::{Bearing, Db};
use serde::Deserialize;
use ts_rs::TS;

use super::Writer;
use super::decision::refuse_if_deleted;
use crate::policy::Policy;
use crate::reconcile;

#[derive(Clone, Debug, Deserialize, PartialEq, TS)]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Repair {
    AboutUser,
    /// It joins their page, and stays on any others.
    About(Id<Entity>),
    /// Someone of this name, who has no page yet.
    AboutNew(String),
    Category(Category),
    Kind(ClaimKind),
    /// When it began, happened or is to happen.
    ValidFrom(Option<Period>),
    /// A date ends anything but an event, and none has what was ended believed again.
    ValidTo(Option<Period>),
    Move {
        from: Id<Entity>,
        to: Id<Entity>,
    },
    Replaces(Id<Memory>),
    ReplacedBy(Id<Memory>),
    BothTrue(Id<Memory>),
}

impl Writer<'_> {
    pub fn repair(&self, id: Id<Memory>, repair: Repair) -> Result<()> {
        let memory = self.memory(id)?;
        refuse_if_deleted(&memory)?;
        if memory.is_procedure() {
            return Err(Error::invalid("That is an agent's procedure, not a fact. It can be corrected or deleted."));
        }
        match repair {
            Repair::AboutUser => self.set_subject(&memory, None),
            Repair::About(entity) => self.set_subject(&memory, Some(self.link_to(&memory.scope, entity)?)),
            Repair::AboutNew(name) => {
                let mention = Mention::bare(&self.admit_name(&memory.scope, &name)?);
                self.set_subject(&memory, Some(Link::new(&mention, Id::new(), Certainty::Settled)))
            }
            Repair::Category(category) => self.set_category(&memory, category),
            Repair::Kind(kind) => self.set_kind(&memory, kind),
            Repair::ValidFrom(date) => self.set_start(&memory, date),
            Repair::ValidTo(date) => self.set_end(&memory, date),
            Repair::Move { from, to } => self.move_to(&memory, from, to).and_then(|()| self.part_from_others(&memory)),
            Repair::Replaces(old) => self.replace(id, old),
            Repair::ReplacedBy(new) => self.replace(new, id),
            Repair::BothTrue(other) => self.believe_both(id, other),
        }
    }

    /// `None` is the user. Anyone else comes first among the people in it.
    fn set_subject(&self, memory: &Memory, subject: Option<Link>) -> Result<()> {
        let whom = if subject.is_some() { Whom::Other } else { Whom::User };
        let is_so = memory.claim.is_some_and(|claim| claim.subject == whom)
            && subject_of(self.db, memory)? == subject.as_ref().map(|link| link.entity_id);
        if is_so {
            return Ok(());
        }
        if let Some(subject) = subject {
            let mut links = self.db.links(memory.id)?;
            // It takes over a name that the memory had put on another page.
            links.retain(|link| link.entity_id == subject.entity_id || link.name != subject.name);
            let known = links.iter().position(|link| link.entity_id == subject.entity_id);
            let mut link = known.map_or(subject, |place| links.remove(place));
            link.kind = link.kind.filter(|kind| kind.is_living()).or(Some(EntityKind::Person));
            if !link.certainty.is_settled() {
                link.certainty = Certainty::Settled;
            }
            links.insert(0, link);
            self.db.set_links(memory.scope.user(), memory.id, &links)?;
        }
        self.commit_anyway(memory.id, Action::Repaired, |memory| {
            memory.repair(|repairs| {
                repairs.subject = Some(whom);
                repairs.entities |= whom == Whom::Other;
            });
        })?;
        self.part_from_others(memory)
    }

    /// One person's home never ends another's. So what the judge made of it and such a memory is taken back.
    fn part_from_others(&self, before: &Memory) -> Result<()> {
        let memory = self.db.memory(before.id)?;
        let subject = subject_of(self.db, &memory)?;
        let mut others: Vec<Id<Memory>> = self.db.memories_replaced_by(memory.id)?.iter().map(|it| it.id).collect();
        others.extend(memory.superseded_by.iter().chain(&memory.conflicts_with));
        others.extend(self.db.judgements(memory.id)?.iter().flat_map(|it| [it.earlier, it.later]));
        for id in others.into_iter().filter(|&id| id != memory.id) {
            let other = self.db.memory(id)?;
            let have_slots = memory.slot().is_some() && other.slot().is_some();
            if !have_slots || subject_of(self.db, &other)? == subject || self.db.are_settled(memory.id, id)? {
                continue;
            }
            self.settle_pair(memory.id, id)?;
            for (replaced, successor) in [(&other, memory.id), (&memory, id)] {
                if replaced.superseded_by == Some(successor) {
                    reconcile::bring_back(self.db, replaced.id, Actor::User, self.now)?;
                }
            }
        }
        Ok(())
    }

    /// What every chat is given goes by its category, so that and the kind change together.
    fn set_category(&self, memory: &Memory, category: Category) -> Result<()> {
        if memory.categories == [category] {
            return Ok(());
        }
        let kind = match (category, memory.filing().kind) {
            (Category::Instructions, _) => Some(ClaimKind::Instruction),
            (_, Some(ClaimKind::Instruction)) => Some(ClaimKind::State),
            _ => None,
        };
        self.refile(memory, Some(vec![category]), kind)
    }

    fn set_kind(&self, memory: &Memory, kind: ClaimKind) -> Result<()> {
        if memory.filing().kind == Some(kind) {
            return Ok(());
        }
        let is_instruction = kind == ClaimKind::Instruction;
        let categories = (is_instruction != memory.categories.contains(&Category::Instructions)).then(|| {
            let first = if is_instruction { Category::Instructions } else { Category::Preferences };
            [first].into_iter().chain(memory.categories.iter().copied().filter(|it| it.is_sensitive())).collect()
        });
        self.refile(memory, categories, Some(kind))
    }

    /// The rule for a category that it enters acts on it, and the lifetime of one that it leaves no longer does.
    fn refile(&self, memory: &Memory, categories: Option<Vec<Category>>, kind: Option<ClaimKind>) -> Result<()> {
        let mut new = memory.clone();
        new.repair(|repairs| {
            repairs.kind = kind.or(repairs.kind);
            repairs.category |= categories.is_some();
        });
        if let Some(categories) = categories {
            let (policy, said) = (Policy::read(self.db, memory.scope.user())?, memory.said_at().day());
            let entered: Vec<Category> =
                categories.iter().copied().filter(|it| !memory.categories.contains(it)).collect();
            match policy.of_categories(&entered).strictest() {
                Some(rule) if rule.handling == Handling::Never => return Err(never_remembered(&rule.about)),
                Some(rule) if new.standing.trust == Trust::Unreviewed => new.hold(rule.about.held_reason()),
                _ => {}
            }
            let own =
                memory.expiration_date.filter(|&it| Some(it) != policy.of_categories(&memory.categories).expiry(said));
            let ruled = policy.of_categories(&categories).expiry(said);
            new.expiration_date = own.into_iter().chain(ruled).min_by_key(|expiry| expiry.last());
            new.categories = categories;
        }
        self.commit(memory.id, Action::Repaired, |stored| *stored = new).map(drop)
    }

    fn set_start(&self, memory: &Memory, date: Option<Period>) -> Result<()> {
        refuse_if_backwards(date, memory.valid_to)?;
        let repaired = self.commit(memory.id, Action::Repaired, |memory| {
            if memory.valid_from != date || memory.claim.is_some_and(|claim| claim.time != date) {
                memory.valid_from = date;
                memory.repair(|repairs| repairs.valid_from = true);
            }
        });
        repaired.map(drop)
    }

    fn set_end(&self, memory: &Memory, date: Option<Period>) -> Result<()> {
        refuse_if_backwards(memory.valid_from, date)?;
        let ends = date.is_some() && memory.filing().kind != Some(ClaimKind::Event);
        if ends && date.is_some_and(|date| date.first() > self.now.day()) {
            return Err(Error::invalid("That date is still to come. To stop using a memory then, have it expire."));
        }
        if date.is_none() && memory.standing.superseded_at.is_some() {
            return self.reinstate(memory, Bearing::Unsure).map(drop);
        }
        let repaired = self.commit(memory.id, Action::Repaired, |memory| {
            if memory.valid_to != date || ends && memory.state != State::Superseded {
                memory.valid_to = date;
                memory.standing.repairs.valid_to = ends || memory.standing.superseded_at.is_some();
                memory.standing.superseded_at = memory.standing.superseded_at.or(ends.then_some(self.now));
            }
        });
        repaired.map(drop)
    }
}

/// The entity that a memory is about, unless that is the user or nobody who has a page.
pub fn subject_of(db: &Db, memory: &Memory) -> Result<Option<Id<Entity>>> {
    if memory.filing().subject != Some(Whom::Other) {
        return Ok(None);
    }
    Ok(db.links(memory.id)?.iter().find(|link| link.kind.is_some_and(EntityKind::is_living)).map(|link| link.entity_id))
}

fn never_remembered(about: &About) -> Error {
    Error::invalid(format!(
        "Nothing was changed: your policy is never to remember {about}. Delete the memory, or change the rule."
    ))
}

fn refuse_if_backwards(from: Option<Period>, to: Option<Period>) -> Result<()> {
    match from.zip(to) {
        Some((from, to)) if to.last() < from.first() => Err(Error::invalid(format!(
            "It cannot begin ({}) after it ends ({}). Change the other date first.",
            from.in_words(),
            to.in_words()
        ))),
        _ => Ok(()),
    }
}
