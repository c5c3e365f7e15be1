//! Answers a question for one fact, from the best memories and passages together.

use rosemary_core::Result;
use rosemary_reading::chat::{LIKELY, RIGHT, SURE};

use super::answer::{Answer, Answerer};
use super::gather::{Breadth, Gatherer};
use super::note::{Currency, Note};
use super::passages::Reach;
use super::support;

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

pub fn answer(gatherer: &Gatherer, answerer: &Answerer) -> Result<Answer> {
    let judged = gatherer.answering(answerer.question, Breadth::MEMORIES)?;
    if let Some(mut answer) = checked(gatherer, answerer, &judged)? {
        answer.text.extend((answer.chance() < LIKELY).then_some(" But I am not sure of that."));
        return Ok(answer);
    }
    let lapsed = Vec::from_iter(judged.into_iter().filter(|note| note.currency == Currency::Lapsed));
    if !lapsed.is_empty() {
        return Ok(Answer::listing("I don't know whether it happened.", lapsed));
    }
    let ended = gatherer.ended(answerer.question)?;
    Ok(if ended.is_empty() { Answer::unknown() } else { Answer::listing("This is what I have:", ended) })
}
