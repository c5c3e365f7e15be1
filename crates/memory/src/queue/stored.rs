//! The jobs of a memory that no reader wrote: a quick category, then its claim, then its place among the others.

use rosemary_core::{Category, Memory, Period, Result, State};
use rosemary_reading::{Description, categories, describe};
use rosemary_vault::{Db, Stage, Subject};

use crate::reconcile::Reconciler;

/// Each memory as it was when its job was claimed, with that job's stage.
pub fn work(reconciler: &Reconciler, memories: &[(Memory, Stage)]) -> Result<()> {
    let (unlabelled, labelled): (Vec<_>, Vec<_>) = memories.iter().partition(|(_, stage)| *stage == Stage::Label);
    if !unlabelled.is_empty() {
        label(reconciler, &unlabelled)?;
    }
    // All claims come first, since the memories of one list may be each other's rivals.
    for (memory, stage) in labelled.iter().filter(|(memory, _)| memory.is_unread() && needs_claim(memory)) {
        give_claim(reconciler, memory, *stage)?;
    }
    for (claimed, stage) in labelled {
        let vault = &reconciler.engine.vault;
        match vault.read(|db| unchanged(db, claimed, *stage))? {
            Some(memory) if *stage == Stage::Reconcile && needs_claim(&memory) => reconciler.fit_stored(&memory)?,
            _ => vault.write(|db| match unchanged(db, claimed, *stage)? {
                Some(memory) => db.finish_job(Subject::Memory(memory.id)),
                None => Ok(()),
            })?,
        }
    }
    Ok(())
}

/// It needs only the small models, so that whoever waits for it does not wait long.
fn label(&Reconciler { engine, cancel, .. }: &Reconciler, memories: &[&(Memory, Stage)]) -> Result<()> {
    let texts: Vec<&str> = memories.iter().map(|(memory, _)| memory.text.as_str()).collect();
    let categories = categories(&*engine.models, &texts, cancel)?;
    engine.vault.write(|db| {
        for ((claimed, stage), category) in memories.iter().copied().zip(categories) {
            let Some(mut memory) = unchanged(db, claimed, *stage)? else { continue };
            add_category(&mut memory, category);
            db.save(&memory)?;
            db.finish_job(Subject::Memory(memory.id))?;
            if !memory.is_procedure() {
                db.queue_reconciling(memory.id)?;
            }
        }
        Ok(())
    })
}

/// Its text and its history stay as they are.
fn give_claim(&Reconciler { engine, cancel, .. }: &Reconciler, claimed: &Memory, stage: Stage) -> Result<()> {
    let said_on = claimed.said_at().day();
    let descriptions = describe(&*engine.models, &[(&claimed.text, said_on)], cancel)?;
    engine.vault.write(|db| {
        let Some((mut memory, description)) = unchanged(db, claimed, stage)?.zip(descriptions.into_iter().next())
        else {
            return Ok(());
        };
        let Description { category, claim, mentions } = description;
        let repairs = memory.standing.repairs;
        if !repairs.entities {
            memory.mention(mentions);
        }
        memory.set_claim(Some(claim));
        if stage == Stage::Reconcile {
            add_category(&mut memory, category);
            // A date that came with it stays.
            if !repairs.valid_from && memory.valid_from.is_none_or(|from| from == Period::day(said_on)) {
                memory.valid_from = claim.time.or(memory.valid_from);
            }
        }
        db.save(&memory)
    })
}

fn add_category(memory: &mut Memory, category: Category) {
    if memory.standing.repairs.category {
        return;
    }
    // A correction may have made it sensitive, and clients must not be given it then.
    let is_news = category.is_sensitive() && !memory.categories.contains(&category);
    // A procedure that the user wrote has no category but a sensitive one.
    let needs_none = memory.is_procedure() && memory.state == State::Confirmed;
    if memory.categories.is_empty() && !needs_none || is_news {
        memory.categories.push(category);
    }
}

/// A deleted memory gets another job if it is restored.
fn needs_claim(memory: &Memory) -> bool {
    !memory.is_procedure() && memory.state != State::Deleted
}

/// The memory as it stands, unless it has had new words or another job since this one was claimed.
fn unchanged(db: &Db, claimed: &Memory, stage: Stage) -> Result<Option<Memory>> {
    let is_same_job = db.job(Subject::Memory(claimed.id))?.is_some_and(|job| job.stage == stage);
    Ok(db.find_memory(claimed.id)?.filter(|memory| is_same_job && memory.text == claimed.text))
}
