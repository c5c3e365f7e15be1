//! What is to become of one fact and the memories near it, and the writing of that.

use rosemary_models::{Cancel, Models};

use super::Outcome;
use super::claim::Claim;
use super::relation::{self, Relation};
use crate::extract::Correction;
use crate::memory::Trust;
use crate::text::english;
use crate::vault::Db;
use crate::{Action, Actor, HeldReason, Id, Memory, Period, Result, State, Time};

const SAME_FACT: f32 = 0.8;
const LIKE_DELETED: f32 = 0.5;
/// The entailment model is slow, so only this many of the nearest likely memories are put to it.
const JUDGED: usize = 3;
/// "I moved last month" says where someone lives now; "I moved in 2015" says that only of this long after.
const NEWS_DAYS: i64 = 180;

#[derive(Default)]
pub struct Plan {
    repeats: Option<Id<Memory>>,
    is_like_deleted: bool,
    replaces: Vec<Id<Memory>>,
    /// A fact may arrive after its own successor.
    replaced_by: Option<Memory>,
    conflicts: Vec<Id<Memory>>,
}

impl Plan {
    pub fn make(
        models: &dyn Models,
        fact: &Memory,
        correction: &Correction,
        nearby: &[Memory],
        cancel: &Cancel,
    ) -> Result<Self> {
        let claim = Claim::read(fact);
        let (deleted, kept): (Vec<_>, Vec<_>) = nearby
            .iter()
            .map(|memory| (memory, Claim::read(memory)))
            .partition(|(memory, _)| memory.state == State::Deleted);
        if let Some(repeats) = find_repeat(models, (fact, &claim), &kept, cancel)? {
            return Ok(Self { repeats: Some(repeats), ..Self::default() });
        }
        let is_like_deleted = is_like_any(models, (fact, &claim), &deleted, cancel)?;
        if is_like_deleted || fact.standing.trust == Trust::Held {
            return Ok(Self { is_like_deleted, ..Self::default() });
        }
        Ok(Self::relate((fact, &claim), correction, &kept))
    }

    pub fn among(fact: &Memory, others: &[Memory]) -> Self {
        let others: Vec<_> = others.iter().map(|memory| (memory, Claim::read(memory))).collect();
        Self::relate((fact, &Claim::read(fact)), &Correction::default(), &others)
    }

    fn relate((fact, claim): (&Memory, &Claim), correction: &Correction, kept: &[(&Memory, Claim)]) -> Self {
        let mut plan = Self::default();
        let believed = || kept.iter().filter(|(memory, _)| memory.state.is_believed());
        let corrected = believed().find(|(old, theirs)| {
            old.standing.said_at <= fact.standing.said_at && relation::corrects(theirs, claim, correction)
        });
        plan.replaces.extend(corrected.map(|(old, _)| old.id));
        for (old, theirs) in believed().filter(|(old, _)| corrected.is_none_or(|(corrected, _)| corrected.id != old.id))
        {
            let is_later = last_true(fact, claim) >= last_true(old, theirs);
            match if is_later { relation::between(theirs, claim) } else { relation::between(claim, theirs) } {
                Relation::Exclusive if is_later => plan.replaces.push(old.id),
                Relation::Exclusive => plan.replaced_by = Some((*old).clone()),
                Relation::Unclear => plan.conflicts.push(old.id),
                Relation::Compatible => {}
            }
        }
        plan
    }

    pub fn commit(&self, db: &Db, mut fact: Memory, now: Time) -> Result<Outcome> {
        if db.tombstone(&fact.scope.user_id, &fact.text)?.is_some() {
            return Ok(Outcome::Buried);
        }
        if let Some(id) = self.repeats {
            db.change_for(fact.client.as_deref(), id, (Action::Sourced, Actor::Extractor, now), |known| {
                fact.sources.retain(|source| !known.sources.contains(source));
                known.sources.append(&mut fact.sources);
                known.standing.said_at = known.standing.said_at.max(fact.standing.said_at);
                known.expiration_date = known
                    .expiration_date
                    .zip(fact.expiration_date)
                    .map(|(ours, theirs)| if ours.last() < theirs.last() { theirs } else { ours });
            })?;
            return Ok(Outcome::Repeats(id));
        }
        if self.is_like_deleted {
            fact.hold(HeldReason::LikeDeleted);
        }
        db.add(&fact, Actor::Extractor, now)?;
        self.settle(db, &fact, now)?;
        Ok(Outcome::New(match () {
            () if self.is_like_deleted => Some("It resembles a memory that you deleted, so it is held for review."),
            () if self.replaced_by.is_some() => Some("A later fact has already replaced it."),
            () if !self.replaces.is_empty() => Some("It replaces an earlier memory."),
            () if !self.conflicts.is_empty() => {
                Some("It may contradict another memory, so both are marked for review.")
            }
            () => None,
        }))
    }

    /// Writes how a stored fact bears on the others.
    pub fn settle(&self, db: &Db, fact: &Memory, now: Time) -> Result<()> {
        if !self.conflicts.is_empty() {
            db.save(&Memory { conflicts_with: self.conflicts.clone(), ..fact.clone() })?;
        }
        let pairs =
            self.replaces.iter().map(|&old| (old, fact)).chain(self.replaced_by.iter().map(|later| (fact.id, later)));
        for (id, successor) in pairs {
            db.change_for(successor.client.as_deref(), id, (Action::Superseded, Actor::Extractor, now), |old| {
                let began = old.valid_from.map(Period::first);
                let said = successor.standing.said_at.map(|said| Period::day(said.day()));
                old.valid_to = successor.valid_from.filter(|from| Some(from.last()) >= began).or(said);
                (old.standing.superseded_at, old.superseded_by) = (Some(now), Some(successor.id));
            })?;
        }
        Ok(())
    }
}

/// The last moment at which a memory vouches for its fact, and then when it was said.
fn last_true(memory: &Memory, claim: &Claim) -> (Option<jiff::civil::Date>, Option<Time>) {
    let said = memory.standing.said_at;
    let news = memory
        .valid_from
        .filter(|_| claim.is_past)
        .map(|from| from.last().saturating_add(jiff::Span::new().days(NEWS_DAYS)));
    (said.map(Time::day).into_iter().chain(news).min(), said)
}

fn find_repeat(
    models: &dyn Models,
    (fact, claim): (&Memory, &Claim),
    kept: &[(&Memory, Claim)],
    cancel: &Cancel,
) -> Result<Option<Id<Memory>>> {
    let is_alike = |(old, theirs): &&(&Memory, Claim)| {
        // What was replaced and is now said again has become true again, so it is a new memory.
        let is_current = old.standing.superseded_at.is_none()
            || fact.sources.iter().any(|source| old.sources.contains(source))
            || fact.standing.said_at.zip(old.valid_to).is_some_and(|(said, to)| said.day() < to.first());
        let overlap = |(ours, theirs): (Period, Period)| ours.first() <= theirs.last() && theirs.first() <= ours.last();
        let same_date = !claim.is_dated || theirs.is_dated && fact.valid_from.zip(old.valid_from).is_some_and(overlap);
        is_current
            && same_date
            && claim.subject.speaker == theirs.subject.speaker
            && (claim.is_negative, claim.is_plan, claim.ending.is_some())
                == (theirs.is_negative, theirs.is_plan, theirs.ending.is_some())
            && claim.specifics().is_subset(&theirs.terms.iter().cloned().chain(theirs.specifics()).collect())
            && theirs.numbers == claim.numbers
    };
    let alike: Vec<&(&Memory, Claim)> = kept.iter().filter(is_alike).collect();
    if let Some((old, _)) =
        alike.iter().find(|(_, theirs)| theirs.terms == claim.terms && theirs.is_past == claim.is_past)
    {
        return Ok(Some(old.id));
    }
    let is_same_value = |theirs: &Claim| {
        claim.attribute.is_some()
            && (claim.attribute, &claim.subject.relation) == (theirs.attribute, &theirs.subject.relation)
            && (claim.subject.name.is_none() || theirs.subject.name.is_none() || claim.subject == theirs.subject)
            && !(claim.is_past || theirs.is_past)
            && !claim.distinctive().is_empty()
            && claim.distinctive().iter().all(|term| theirs.terms.contains(term) || term == "base")
    };
    if let Some((old, _)) = alike.iter().find(|(_, theirs)| is_same_value(theirs)) {
        return Ok(Some(old.id));
    }
    let shares_words = |theirs: &Claim| claim.is_english && !claim.distinctive().is_disjoint(&theirs.distinctive());
    let likely: Vec<_> = alike.into_iter().filter(|(_, theirs)| shares_words(theirs)).take(JUDGED).collect();
    let judged = both_ways(models, fact, &likely.iter().map(|(old, _)| *old).collect::<Vec<_>>(), cancel)?;
    // A fact that follows from a memory, and has no telling word of its own, adds nothing to it.
    let adds_nothing = |theirs: &Claim| {
        claim.is_past == theirs.is_past
            && claim.subject.may_be(&theirs.subject)
            && claim.distinctive().is_subset(&theirs.distinctive())
    };
    let is_same = |theirs, (forth, back): (f32, f32)| back >= SAME_FACT && (forth >= SAME_FACT || adds_nothing(theirs));
    Ok(likely.iter().zip(judged).find(|((_, theirs), chances)| is_same(theirs, *chances)).map(|((old, _), _)| old.id))
}

fn is_like_any(
    models: &dyn Models,
    (fact, claim): (&Memory, &Claim),
    deleted: &[(&Memory, Claim)],
    cancel: &Cancel,
) -> Result<bool> {
    let ours = claim.distinctive();
    let is_reworded = |(old, theirs): &(&Memory, Claim)| {
        let same_value = claim.attribute.is_some()
            && claim.attribute == theirs.attribute
            && !claim.specifics().is_disjoint(&theirs.specifics());
        let says_it_all = !theirs.distinctive().is_empty() && theirs.distinctive().is_subset(&ours);
        // A "yes" may agree with anything.
        let mut quotes = old.sources.iter().map(|source| &source.quote).filter(|quote| !english::is_assent(quote));
        let same_quote = quotes.any(|theirs| fact.sources.iter().any(|ours| ours.quote == *theirs));
        same_quote || claim.subject.may_be(&theirs.subject) && (same_value || says_it_all)
    };
    if deleted.iter().any(is_reworded) {
        return Ok(true);
    }
    let nearest: Vec<&Memory> = deleted.iter().map(|(old, _)| *old).take(JUDGED).collect();
    Ok(both_ways(models, fact, &nearest, cancel)?.into_iter().any(|(forth, back)| forth.max(back) >= LIKE_DELETED))
}

/// The chances that each memory follows from the fact, and the fact from it.
fn both_ways(models: &dyn Models, fact: &Memory, others: &[&Memory], cancel: &Cancel) -> Result<Vec<(f32, f32)>> {
    let pairs: Vec<(&str, &str)> =
        others.iter().flat_map(|old| [(&*fact.text, &*old.text), (&*old.text, &*fact.text)]).collect();
    Ok(models.entail(&pairs, cancel)?.as_chunks().0.iter().map(|[forth, back]| (forth.follows, back.follows)).collect())
}
