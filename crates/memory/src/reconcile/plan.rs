//! What is to become of one statement and its rivals.

use rosemary_core::{Id, Memory, Result, State, Time};
use rosemary_models::Cancel;
use rosemary_reading::Relation;
use rosemary_vault::{Bearing, Db, Judgement};

use super::endings::{self, Ended};
use super::judge::{Judge, Pair};
use super::rivals::{self, Gathered, Rival};
use super::statement::{Form, Statement};
use super::{resemblance, settle};
use crate::again::Sifter;
use crate::engine::Engine;

#[derive(Default)]
pub struct Plan {
    pub repeats: Option<Id<Memory>>,
    pub is_like_deleted: bool,
    judgements: Vec<Judgement>,
    /// What sentences with no fact do: the statement to memories, or stored ones to the statement.
    pub endings: Vec<Ended>,
}

impl Plan {
    pub fn make(engine: &Engine, statement: &Statement, judge: &mut Judge, cancel: &Cancel) -> Result<Self> {
        let (fact, words) = (statement.memory, statement.words);
        if statement.form == Form::New
            && let Some(known) = engine.vault.read(|db| in_the_same_words(db, statement))?
        {
            return Ok(Self { repeats: Some(known), ..Self::default() });
        }
        let Gathered { rivals, deleted, rewords_deleted, vector } = rivals::gather(engine, statement, cancel)?;
        if let Form::Ending(_) = statement.form {
            return Ok(Self { endings: endings::by_statement(statement, &rivals, judge)?, ..Self::default() });
        }

        // The fact as the later of each pair, and then as the earlier, which a repeat makes needless.
        let asked = rivals.iter().filter(|rival| rival.may_repeat || !rival.is_later).chain(&deleted);
        let forth = judge.ask(asked.map(|rival| (rival, Pair::new(words, Some(&fact.text), &rival.memory.text))))?;
        if let Some((known, _)) = forth.iter().find(|(rival, relation)| rival.may_repeat && *relation == Relation::Same)
        {
            return Ok(Self { repeats: Some(known.memory.id), ..Self::default() });
        }
        let asked = rivals.iter().filter(|rival| rival.may_end && rival.is_later).chain(&deleted);
        let back =
            judge.ask(asked.map(|rival| (rival, Pair::new(&rival.words, Some(&rival.memory.text), &fact.text))))?;

        let is_deleted_again = |(rival, relation): &(&Rival, Relation)| {
            rival.memory.state == State::Deleted && *relation == Relation::Same
        };
        let is_like_deleted = rewords_deleted || forth.iter().chain(&back).any(is_deleted_again);
        let is_vouched_for = statement.form == Form::Stored { is_vouched_for: true };
        let is_open = |rival: &Rival| resemblance::only_renumbers(fact, &words.text, &rival.words.text);
        let mut judgements = Vec::new();
        for (rival, relation) in forth.into_iter().filter(|(rival, _)| rival.may_end && !rival.is_later) {
            let (earlier, later) = (rival.memory.id, fact.id);
            let bearing = bearing(relation)
                .map(|judged| if rival.is_spared || is_open(rival) { Bearing::Unsure } else { judged });
            judgements.extend(bearing.map(|bearing| Judgement { earlier, later, bearing }));
        }
        for (rival, relation) in back.into_iter().filter(|(rival, _)| rival.may_end && rival.is_later) {
            let bearing =
                bearing(relation).map(|judged| if is_vouched_for || is_open(rival) { Bearing::Unsure } else { judged });
            judgements.extend(bearing.map(|bearing| Judgement { earlier: fact.id, later: rival.memory.id, bearing }));
        }
        let endings =
            if is_vouched_for { Vec::new() } else { endings::stored(engine, statement, &vector, judge, cancel)? };
        Ok(Self { repeats: None, is_like_deleted, judgements, endings })
    }

    /// Once the fact is stored. Endings go first, since a fact that was taken back replaces nothing.
    pub fn carry_out(&self, db: &Db, fact: Id<Memory>, now: Time) -> Result<()> {
        self.endings.iter().try_for_each(|ended| ended.carry_out(db, now))?;
        self.judgements.iter().try_for_each(|&judgement| db.put_judgement(judgement))?;
        settle(db, fact, now).map(drop)
    }
}

fn in_the_same_words(db: &Db, statement: &Statement) -> Result<Option<Id<Memory>>> {
    let (fact, sifter) = (statement.memory, Sifter::new(db, statement.memory, statement.message)?);
    let is_repeated = |known: &Memory| {
        known.scope == fact.scope
            && known.attributed_to == fact.attributed_to
            && known.state != State::Deleted
            && !known.is_procedure()
            && resemblance::is_current_for(fact, known)
    };
    let mut known = Vec::new();
    for memory in db.memories_saying(fact.scope.user(), &fact.text)?.into_iter().filter(is_repeated) {
        if !sifter.passes_over(&memory)? {
            known.push(memory);
        }
    }
    let distance = |known: &Memory| known.said_at().micros().abs_diff(fact.said_at().micros());
    Ok(known.into_iter().min_by_key(distance).map(|known| known.id))
}

/// A sentence that takes something back is judged for that by itself. Its fact can only end another.
fn bearing(relation: Relation) -> Option<Bearing> {
    match relation {
        Relation::BothHold | Relation::Same => None,
        Relation::Unsure => Some(Bearing::Unsure),
        Relation::Ends | Relation::Retracts => Some(Bearing::Ends),
        Relation::PlainlyEnds => Some(Bearing::PlainlyEnds),
    }
}
