//! What the user says of two memories: that one replaced the other, or that both are true. They are not judged again.

use rosemary_core::{Action, Error, Id, Memory, Period, Result, State};
use rosemary_vault::{Bearing, Judgement};

use super::decision::refuse_if_deleted;
use super::{Decision, Writer};

impl Writer<'_> {
    pub fn keep_one(&self, kept: Id<Memory>, other: Id<Memory>) -> Result<()> {
        self.refuse_unless_in_conflict(kept, other)?;
        self.replace(kept, other)
    }

    pub fn keep_both(&self, one: Id<Memory>, other: Id<Memory>) -> Result<()> {
        self.refuse_unless_in_conflict(one, other)?;
        self.believe_both(one, other)
    }

    /// The old one was true until the new one began. If that began first, the old one never was.
    pub(super) fn replace(&self, new: Id<Memory>, old: Id<Memory>) -> Result<()> {
        let (successor, replaced) = self.pair(new, old)?;
        if replaced.state == State::Held {
            return Err(Error::invalid("A held memory is not believed, so nothing replaces it. Confirm or delete it."));
        }
        // It was read the wrong way round.
        if self.leads_to(&successor, old)? {
            self.reinstate(&successor, Bearing::Settled)?;
        }
        self.settle_pair(old, new)?;
        let successor = self.decide(new, Decision::Confirm)?;
        if replaced.superseded_by == Some(new) {
            return Ok(());
        }
        let superseded = self.commit(old, Action::Superseded, |old| {
            let ended =
                [successor.valid_from, old.valid_from].into_iter().flatten().max_by_key(|period| period.first());
            if !old.standing.repairs.valid_to {
                old.valid_to = Some(ended.unwrap_or(Period::day(self.now.day())));
            }
            (old.standing.superseded_at, old.superseded_by) = (Some(self.now), Some(new));
        });
        superseded.map(drop)
    }

    /// One that a third memory had replaced is then in conflict with that.
    pub(super) fn believe_both(&self, one: Id<Memory>, other: Id<Memory>) -> Result<()> {
        self.pair(one, other)?;
        let was_settled = self.db.are_settled(one, other)?;
        for (id, beside) in [(one, other), (other, one)] {
            let memory = self.memory(id)?;
            self.reinstate(
                &memory,
                if memory.superseded_by == Some(beside) { Bearing::Settled } else { Bearing::Unsure },
            )?;
        }
        self.settle_pair(one, other)?;
        for id in [one, other] {
            if self.memory(id)?.state == State::Held {
                self.decide(id, Decision::Confirm)?;
            } else if was_settled {
                self.commit(id, Action::BothTrue, Memory::confirm)?;
            } else {
                self.commit_anyway(id, Action::BothTrue, Memory::confirm)?;
            }
        }
        Ok(())
    }

    /// Ends any conflict between them, and keeps the judge from the pair.
    pub(super) fn settle_pair(&self, earlier: Id<Memory>, later: Id<Memory>) -> Result<()> {
        if !self.db.are_settled(earlier, later)? {
            self.db.put_judgement(Judgement { earlier, later, bearing: Bearing::Settled })?;
        }
        let mut memory = self.db.memory(earlier)?;
        if memory.conflicts_with.contains(&later) {
            memory.conflicts_with.retain(|&id| id != later);
            self.db.save(&memory)?;
        }
        Ok(())
    }

    fn pair(&self, one: Id<Memory>, other: Id<Memory>) -> Result<(Memory, Memory)> {
        let (one, other) = (self.memory(one)?, self.memory(other)?);
        if one.id == other.id || one.scope.user() != other.scope.user() {
            return Err(Error::invalid("That takes two different memories of one profile. Choose another."));
        }
        [&one, &other].into_iter().try_for_each(refuse_if_deleted)?;
        Ok((one, other))
    }

    /// Whether that one replaced this, however many came between.
    fn leads_to(&self, memory: &Memory, successor: Id<Memory>) -> Result<bool> {
        let (mut seen, mut next) = (Vec::new(), memory.superseded_by);
        while let Some(id) = next.filter(|id| !seen.contains(id)) {
            seen.push(id);
            next = self.db.memory(id)?.superseded_by;
        }
        Ok(seen.contains(&successor))
    }

    fn refuse_unless_in_conflict(&self, one: Id<Memory>, other: Id<Memory>) -> Result<()> {
        if self.memory(one)?.conflicts_with.contains(&self.memory(other)?.id) {
            return Ok(());
        }
        Err(Error::invalid("Those two memories are not in conflict. It may have been decided already."))
    }
}
