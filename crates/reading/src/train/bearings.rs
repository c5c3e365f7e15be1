//! The examples of the head for whether a note bears on a message.
//!
//! A note that is right for one message is wrong for others, so the head cannot go by what an answer looks like.

use rosemary_core::Result;

use super::example::{self, Example};
use super::examples::Sources;
use super::life::{self, Life};
use crate::chat::{bearing, candidates};

/// Of the notes that do not bear on a message, it gets the nearest so many, and one more from further off.
const NEAREST: usize = 3;
const FAR_PLACES: [usize; 5] = [4, 7, 11, 16, 24];
/// What the user asked before is among the notes in use, and tells nothing. One in so many messages is set against itself.
const ASKED_BEFORE_EVERY: usize = 5;

pub fn examples(sources: &Sources) -> Result<Vec<Example>> {
    let lines = example::lines(&sources.training.join("lives"), "txt")?;
    let (mut inquiries, mut examples) = (Vec::new(), Vec::new());
    for life in Life::all(sources.models, &lines)? {
        for (place, &line) in life.asked.iter().enumerate() {
            let [message, right, arguable] = life::fields(line)?;
            let (right, arguable) = (life.places(line, right)?, life.places(line, arguable)?);
            let wrong = life.others(message, &[&right[..], &arguable].concat())?;
            let wrong = wrong.iter().take(NEAREST).chain(wrong.get(FAR_PLACES[place % FAR_PLACES.len()]));
            let mut shown = Vec::from_iter(right.iter().chain(wrong).map(|at| (life.notes[*at], right.contains(at))));
            let quoted = format!("\"{}\"", message.trim_end_matches('?'));
            shown.extend(place.is_multiple_of(ASKED_BEFORE_EVERY).then_some((&*quoted, false)));
            examples.extend(shown.iter().map(|&(note, bears)| Example {
                group: line.writer(),
                text: format!("{note} <= {message}"),
                features: Vec::new(),
                classes: vec![Some(bears.into())],
            }));
            inquiries.push(bearing::inquiry(message, &Vec::from_iter(shown.iter().map(|(note, _)| *note))));
        }
    }
    let impressions = sources.consider(bearing::PRIMER, &inquiries)?;
    let features = candidates::features(&impressions);
    Ok(examples.into_iter().zip(features).map(|(example, features)| Example { features, ..example }).collect())
}
