//! The examples of the head for whether a note bears on a message.
//!
//! A note that is right for one message is wrong for others, so the head cannot go by what an answer looks like.

use rosemary_core::Result;
use rosemary_models::{Cancel, Embedder, Embedding};

use super::example::{self, Example, Line};
use super::examples::Sources;
use crate::chat::bearing;
use crate::error::model_error;

/// Of the notes that do not bear on a message, it gets the nearest so many, and one more from further off.
const NEAREST: usize = 3;
const FAR_PLACES: [usize; 5] = [4, 7, 11, 16, 24];
/// What the user asked before is among the notes in use, and tells nothing. One in so many messages is set against itself.
const ASKED_BEFORE_EVERY: usize = 5;

pub fn examples(sources: &Sources) -> Result<Vec<Example>> {
    let lines = example::lines(&sources.training.join("lives"), "txt")?;
    let (mut inquiries, mut examples) = (Vec::new(), Vec::new());
    for life in lines.split(|line| line.text.starts_with("===")).filter(|life| !life.is_empty()) {
        let (asked, notes): (Vec<&Line>, Vec<&Line>) = life.iter().partition(|line| line.text.starts_with('?'));
        let notes = notes
            .iter()
            .zip(1..)
            .map(|(line, number)| line.text.strip_prefix(&format!("{number} ")).ok_or_else(|| line.fault()));
        let notes = notes.collect::<Result<Vec<&str>>>()?;
        let vectors = embed(sources, Embedding::Passage, &notes)?;
        for (place, line) in asked.into_iter().enumerate() {
            let (message, right, arguable) = message(line, notes.len()).ok_or_else(|| line.fault())?;
            let probe = embed(sources, Embedding::Query, &[message])?.concat();
            let nearness = |at: usize| vectors[at].iter().zip(&probe).map(|(a, b)| a * b).sum::<f32>();
            let mut wrong = Vec::from_iter((0..notes.len()).filter(|at| !right.contains(at) && !arguable.contains(at)));
            wrong.sort_by(|&a, &b| nearness(b).total_cmp(&nearness(a)));
            let wrong = wrong.iter().take(NEAREST).chain(wrong.get(FAR_PLACES[place % FAR_PLACES.len()]));
            let mut shown = Vec::from_iter(right.iter().chain(wrong).map(|at| (notes[*at], right.contains(at))));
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
    let features = impressions.iter().flat_map(|all| bearing::features(all));
    Ok(examples.into_iter().zip(features).map(|(example, features)| Example { features, ..example }).collect())
}

/// With the places of the notes that bear on it, and of those that are arguable.
fn message(line: &Line, notes: usize) -> Option<(&str, Vec<usize>, Vec<usize>)> {
    let place = |number: &str| number.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < notes);
    let places = |field: &str| field.split_whitespace().filter(|it| *it != "-").map(place).collect::<Option<_>>();
    let [message, right, arguable] = line.text.strip_prefix('?')?.split('|').collect::<Vec<_>>().try_into().ok()?;
    Some((message.trim(), places(right)?, places(arguable)?))
}

fn embed(sources: &Sources, kind: Embedding, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
    sources.models.embed(Embedder::English, kind, texts, &Cancel::default()).map_err(model_error)
}
