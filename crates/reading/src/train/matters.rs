//! The examples of the head for whether later words touch a memory at all.
//!
//! The words that end one memory are also set against others, so the head cannot go by what an ending sounds like.

use rosemary_core::Result;

use super::example::{self, Example};
use super::examples::Sources;
use super::life::{self, Life};
use crate::relation::{self, Comparison};

/// Of the memories about other matters, the words get the nearest so many, and one more from further off.
const NEAREST: usize = 2;
const FAR_PLACES: [usize; 4] = [2, 4, 6, 9];

pub fn examples(sources: &Sources) -> Result<Vec<Example>> {
    let lines = example::lines(&sources.training.join("matters"), "txt")?;
    let (mut inquiries, mut examples) = (Vec::new(), Vec::new());
    for life in Life::all(sources.models, &lines)? {
        for (place, &line) in life.asked.iter().enumerate() {
            let [words, fact, ended, touched] = life::fields(line)?;
            let (ended, touched) = (life.places(line, ended)?, life.places(line, touched)?);
            let others = life.others(words, &[&ended[..], &touched].concat())?;
            let others = others.iter().take(NEAREST).chain(others.get(FAR_PLACES[place % FAR_PLACES.len()]));
            let shown = Vec::from_iter(ended.iter().chain(touched.first()).chain(others));
            examples.extend(shown.iter().map(|&at| Example {
                group: line.writer(),
                text: format!("{} <= {words} | {fact}", life.notes[*at]),
                features: Vec::new(),
                classes: vec![Some((ended.contains(at) || touched.contains(at)).into())],
            }));
            let (fact, earlier) =
                (Some(fact).filter(|&it| it != "-"), shown.iter().map(|&&at| life.notes[at]).collect());
            inquiries.push(relation::inquiry(&Comparison { words, sequel: "", fact, earlier }));
        }
    }
    let impressions = sources.consider(relation::PRIMER, &inquiries)?;
    let features = impressions.iter().flat_map(|all| &all[1..]).map(relation::features);
    Ok(examples.into_iter().zip(features).map(|(example, features)| Example { features, ..example }).collect())
}
