//! Answers a question for one fact, from the best memories and passages together.

use rosemary_core::{ClaimKind, Memory, Result, Slot};
use rosemary_reading::chat::{LIKELY, RIGHT, SURE};
use rosemary_reading::dates;

use super::answer::{Answer, Answerer};
use super::gather::{Breadth, Gatherer, STRICT};
use super::note::{Currency, Note};
use super::passages::Reach;
use super::support;
use crate::recall;

/// The cross-encoder's chance.
const RELEVANT: f32 = 0.5;

/// `None` if no answer is borne out.
fn checked(gatherer: &Gatherer, answerer: &Answerer, judged: &[Note]) -> Result<Option<Answer>> {
    // A lapsed plan has the very words of "you are going" and of "you went", and bears out neither.
    let judged = Vec::from_iter(judged.iter().filter(|note| note.currency != Currency::Lapsed).cloned());
    let notes = gatherer.with_passages(answerer.question, &judged, Reach::NEAR)?;

    let mut answers = Vec::from_iter(answerer.judged(notes.clone(), true)?);
    // The model declines too readily. Made to answer, it guesses, so the judge must then be sure.
    if answers.is_empty() && notes.iter().any(|note| note.relevance >= RELEVANT) {
        let more = gatherer.with_passages(answerer.question, &judged, Reach::FURTHER)?;
        answers.extend(answerer.judged(more, false)?.filter(|answer| answer.chance() >= SURE));
    }
    // Beside what is true now, the model gives that, whatever time was asked about.
    let has_ended = |note: &Note| note.currency == Currency::Superseded;
    if gatherer.asked.looks_back && judged.iter().any(has_ended) && !notes.iter().all(has_ended) {
        answers.extend(answerer.judged(notes.into_iter().filter(has_ended).collect(), true)?);
    }
    let best = answers.into_iter().max_by(|a, b| a.chance().total_cmp(&b.chance()));
    Ok(best.filter(|answer| answer.chance() >= RIGHT).map(|answer| answer.with_memories(answerer.question, &judged)))
}

/// The one sentence or memory that a likely answer has most from. A passage may tell of several days.
pub fn source(gatherer: &Gatherer, answerer: &Answerer) -> Result<Option<Note>> {
    let Some(answer) = checked(gatherer, answerer, &[])?.filter(|answer| answer.chance() >= LIKELY) else {
        return Ok(None);
    };
    let sentences = Vec::from_iter(answer.notes.iter().flat_map(Note::sentences));
    Ok(support::main_source(&answer.text, &sentences).cloned())
}

/// The home, job or the like that held in a past period which the question names. The model and the judges cannot tell
/// whether a year lies between two dates, so code chooses by time, and the judge by matter.
fn as_it_was(gatherer: &Gatherer, answerer: &Answerer) -> Result<Option<Answer>> {
    const JUDGED: usize = 4;
    let (spelled, period) = dates::resolve(answerer.question, answerer.today, None);
    let Some(period) = period.filter(|period| period.last() < answerer.today) else { return Ok(None) };
    let question = dates::without_dates(&spelled);
    let held_then = |memory: &Memory| {
        memory.claim.is_some_and(|claim| claim.kind == ClaimKind::State && claim.slot.is_some_and(|it| it != Slot::Age))
            && memory.valid_from.is_some()
            && memory.validity().holds(answerer.today, Some(period))
            && !memory.validity().is_withdrawn(answerer.today)
    };
    let found = recall::in_any_state(gatherer.engine, &gatherer.search(&question, JUDGED), held_then, gatherer.cancel)?;
    let as_then = |note| Note { currency: Currency::AsSaid, ..note };
    let notes =
        gatherer.judged(&question, gatherer.notes_of(found)?.into_iter().map(as_then).collect(), (STRICT, STRICT))?;
    Ok((!notes.is_empty()).then(|| Answer::listing(format!("This is what I have for {}:", period.in_words()), notes)))
}

pub fn answer(gatherer: &Gatherer, answerer: &Answerer) -> Result<Answer> {
    let judged = gatherer.answering(answerer.question, Breadth::MEMORIES)?;
    let answer = checked(gatherer, answerer, &judged)?;
    if answer.as_ref().is_none_or(|answer| answer.chance() < SURE)
        && let Some(answer) = as_it_was(gatherer, answerer)?
    {
        return Ok(answer);
    }
    if let Some(mut answer) = answer {
        answer.text.extend((answer.chance() < LIKELY).then_some(" But I am not sure of that."));
        return Ok(answer);
    }
    let lapsed = Vec::from_iter(judged.into_iter().filter(|note| note.currency == Currency::Lapsed));
    if !lapsed.is_empty() {
        return Ok(Answer::listing("I don't know whether it happened.", lapsed));
    }
    if gatherer.has_held_answer(answerer.question)? {
        let text = "I don't know. A memory that may answer this is held until you review it.".into();
        return Ok(Answer { text, notes: Vec::new() });
    }
    let ended = gatherer.ended(answerer.question)?;
    Ok(if ended.is_empty() { Answer::unknown() } else { Answer::listing("This is what I have:", ended) })
}
