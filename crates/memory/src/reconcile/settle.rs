//! Turns stored judgements into replacements and conflicts. It needs no model, so the user's decisions use it too.

use rosemary_core::{Action, Actor, HeldReason, Id, Memory, Period, Result, State, Time, Trust};
use rosemary_vault::{Bearing, Db, Judgement};

use super::statement::{ended_on, would_shorten};

/// Applies every judgement that involves the memory, and gives the memory as it then stands.
pub fn settle(db: &Db, id: Id<Memory>, now: Time) -> Result<Memory> {
    db.judgements(id)?.into_iter().try_for_each(|judgement| apply(db, judgement, now))?;
    db.memory(id)
}

/// For a memory whose successor has been unlearned or taken back. Something else may have ended it since.
pub fn bring_back(db: &Db, id: Id<Memory>, actor: Actor, now: Time) -> Result<()> {
    db.change(id, (Action::Restored, actor, now), Memory::undo_replacement)?;
    settle(db, id, now)?;
    db.queue_reconciling(id)
}

/// Only a plain case retires it.
pub fn is_protected(memory: &Memory) -> bool {
    memory.standing.trust == Trust::Confirmed || memory.pinned
}

pub fn supersede(
    db: &Db,
    id: Id<Memory>,
    (successor, on): (Option<Id<Memory>>, Period),
    client: Option<&str>,
    now: Time,
) -> Result<()> {
    let superseded = db.change_for(client, id, (Action::Superseded, Actor::Extractor, now), |old| {
        old.standing.superseded_at.get_or_insert(now);
        (old.superseded_by, old.valid_to) = (successor, Some(on));
    });
    superseded.map(drop)
}

/// A doubted or deleted memory ends nothing, but one that has itself ended still does. A held one can be ended, so
/// that confirming it later does not make it current.
fn apply(db: &Db, judgement: Judgement, now: Time) -> Result<()> {
    let (mut earlier, later) = (db.memory(judgement.earlier)?, db.memory(judgement.later)?);
    // "A year sober" waits only for leave to be recalled. It is the user's own word, so the drinking has ended.
    // A held address must wait, or it would leave no home believed.
    let is_only_private =
        later.held_reason == Some(HeldReason::Sensitive) && later.client.is_none() && later.slot().is_none();
    let is_doubted = later.state == State::Held && !is_only_private;
    let is_dormant = is_doubted || later.state == State::Deleted || earlier.state == State::Deleted;
    if is_dormant || later.superseded_by == Some(earlier.id) {
        return Ok(());
    }
    let ends = match judgement.bearing {
        Bearing::Settled => return Ok(()),
        Bearing::Unsure => false,
        Bearing::Ends => !is_protected(&earlier),
        Bearing::PlainlyEnds => true,
    };
    if ends && would_shorten(&earlier, &later) {
        return supersede(db, earlier.id, (Some(later.id), ended_on(&earlier, &later)), later.client.as_deref(), now);
    }
    if earlier.state.is_believed() && later.state.is_believed() && !earlier.conflicts_with.contains(&later.id) {
        earlier.conflicts_with.push(later.id);
        db.save(&earlier)?;
    }
    Ok(())
}
