//! What a sentence with no new fact does to a memory: it ends it, or takes it back. Either may be read first.

use rosemary_core::{Action, Actor, HeldReason, Id, Memory, Message, Period, Result, Time};
use rosemary_models::{Cancel, Embedder, Embedding};
use rosemary_reading::{Relation, model_error};
use rosemary_vault::{Db, StoredEnding, Subject};

use super::judge::{Judge, Pair, Words};
use super::rivals::{Rival, could_retract};
use super::settle;
use super::statement::{self, Statement};
use crate::engine::Engine;

/// How many of the stored endings nearest to a fact are judged.
const JUDGED: usize = 2;

pub struct Ended {
    memory: Id<Memory>,
    message: Id<Message>,
    effect: Effect,
}

enum Effect {
    Ends(Period),
    Retracts,
}

/// A sentence and a memory that are to be judged.
struct Case<'a> {
    /// The sentence, in the shape of a memory.
    said: &'a Memory,
    words: &'a Words,
    message: Id<Message>,
    memory: &'a Memory,
    may_end: bool,
    may_retract: bool,
}

impl Ended {
    pub fn carry_out(&self, db: &Db, now: Time) -> Result<()> {
        let client = db.job(Subject::Message(self.message))?.and_then(|job| job.client);
        match self.effect {
            Effect::Ends(on) => {
                let Memory { valid_to, standing, .. } = db.memory(self.memory)?;
                if !standing.repairs.valid_to && valid_to.is_none_or(|known| on.first() < known.first()) {
                    settle::supersede(db, self.memory, (None, on), client.as_deref(), now)?;
                    db.note_ended(self.memory, self.message)?;
                }
                Ok(())
            }
            Effect::Retracts => {
                let hold = |memory: &mut Memory| memory.hold(HeldReason::Retracted);
                db.change_for(client.as_deref(), self.memory, (Action::Held, Actor::Extractor, now), hold)?;
                let replaced = db.memories_replaced_by(self.memory)?;
                replaced.iter().try_for_each(|it| settle::bring_back(db, it.id, Actor::Extractor, now))
            }
        }
    }
}

/// What a sentence that was just read does to its rivals.
pub fn by_statement(statement: &Statement, rivals: &[Rival], judge: &mut Judge) -> Result<Vec<Ended>> {
    let Some(message) = statement.message else { return Ok(Vec::new()) };
    let cases = rivals.iter().map(|&Rival { ref memory, may_end, may_retract, .. }| Case {
        said: statement.memory,
        words: statement.words,
        message: message.id,
        memory,
        may_end,
        may_retract,
    });
    decide(cases, judge)
}

/// What the sentences that were said after a fact, but read before it, do to it.
pub fn stored(
    engine: &Engine,
    statement: &Statement,
    (vector, embedder): &(Vec<f32>, Embedder),
    judge: &mut Judge,
    cancel: &Cancel,
) -> Result<Vec<Ended>> {
    let fact = statement.memory;
    let mut later = engine.vault.read(|db| db.endings_after(fact, embedder.name()))?;
    later.retain(|it| it.ending.may_retract || !statement::is_mere_event(fact));
    embed_missing(engine, &mut later, *embedder, cancel)?;

    // "Only joking" is like nothing that it takes back.
    let conversation = statement.message.map(|message| message.conversation_id);
    let next = later.iter().position(|it| it.ending.may_retract && Some(it.conversation) == conversation);
    let next = next.map(|at| later.remove(at));
    let cosine = |it: &StoredEnding| it.vector.iter().flatten().zip(vector).map(|(a, b)| a * b).sum::<f32>();
    let mut nearest: Vec<_> = later.into_iter().map(|it| (cosine(&it), it)).collect();
    nearest.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut sentences = Vec::new();
    for stored in next.into_iter().chain(nearest.into_iter().take(JUDGED).map(|(_, it)| it)) {
        let Some((message, is_next)) = engine.vault.read(|db| read_message(db, &stored, statement))? else { continue };
        let said = statement::of_ending(&message, stored.ending, fact.scope.clone())?;
        sentences.push((Words::new(&said.text, Some(&message)), said, stored, is_next));
    }
    let cases = sentences.iter().map(|(words, said, stored, is_next)| {
        let outranks = statement::is_plan(fact) || !statement::is_plan(said);
        Case {
            said,
            words,
            message: stored.message,
            memory: fact,
            may_end: stored.ending.may_end && outranks && !statement::is_mere_event(fact),
            may_retract: stored.ending.may_retract
                && could_retract(fact, said)
                && (*is_next || super::resemblance::shares_term(fact, said)),
        }
    });
    decide(cases, judge)
}

/// An ending's message and whether it follows the statement's, unless an erasure has just taken the ending.
fn read_message(db: &Db, stored: &StoredEnding, statement: &Statement) -> Result<Option<(Message, bool)>> {
    let Some(message) = db.message(stored.message)? else { return Ok(None) };
    let before = db.messages_before(&message, 2)?;
    let is_next = statement.message.is_some_and(|ours| before.iter().any(|it| it.id == ours.id));
    Ok(db.endings(stored.message)?.contains(&stored.ending).then_some((message, is_next)))
}

/// An ending is embedded only once a fact has arrived late, which in a live chat none does.
fn embed_missing(engine: &Engine, endings: &mut [StoredEnding], embedder: Embedder, cancel: &Cancel) -> Result<()> {
    let mut missing: Vec<&mut StoredEnding> = endings.iter_mut().filter(|it| it.vector.is_none()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let (erasures, texts) = engine.vault.read(|db| {
        let words = |it: &&mut StoredEnding| {
            let message = db.message(it.message)?;
            Ok(message.and_then(|message| message.content.get(it.ending.span()).map(str::to_owned)).unwrap_or_default())
        };
        Ok((db.erasures, missing.iter().map(words).collect::<Result<Vec<_>>>()?))
    })?;
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    let vectors = engine.models.embed(embedder, Embedding::Passage, &texts, cancel).map_err(model_error)?;
    engine.vault.write(|db| {
        for (stored, vector) in missing.iter_mut().zip(vectors) {
            if db.erasures == erasures {
                db.keep_ending_vector(stored.message, stored.ending, embedder.name(), &vector)?;
            }
            stored.vector = Some(vector);
        }
        Ok(())
    })
}

/// A conflict needs two memories, so a doubt changes nothing here.
fn decide<'a>(cases: impl Iterator<Item = Case<'a>>, judge: &mut Judge) -> Result<Vec<Ended>> {
    let asked = cases.filter(|case| case.may_end || case.may_retract).map(|case| {
        let pair = Pair::new(case.words, None, &case.memory.text);
        (case, pair)
    });
    let mut ended = Vec::new();
    for (Case { said, message, memory, may_end, may_retract, .. }, relation) in judge.ask(asked)? {
        let is_enough = match relation {
            Relation::PlainlyEnds => true,
            Relation::Ends | Relation::Retracts => !settle::is_protected(memory),
            Relation::BothHold | Relation::Same | Relation::Unsure => false,
        };
        if may_retract && relation == Relation::Retracts {
            ended.push(Ended { memory: memory.id, message, effect: Effect::Retracts });
        } else if may_end && is_enough {
            ended.push(Ended { memory: memory.id, message, effect: Effect::Ends(statement::ended_on(memory, said)) });
        }
    }
    Ok(ended)
}
