//! The examples of the head for whether an item counts.

use rosemary_core::Result;

use super::example::{self, Example, Line};
use super::examples::Sources;
use crate::chat::{candidates, tally};

pub fn examples(sources: &Sources) -> Result<Vec<Example>> {
    let lines = example::lines(&sources.training.join("tallies"), "txt")?;
    let is_question = |line: &Line| line.text.starts_with("? ");
    let (mut inquiries, mut examples) = (Vec::new(), Vec::new());
    for scene in lines.split(|line| line.text.starts_with("===")) {
        let notes = Vec::from_iter(scene.iter().take_while(|line| !is_question(line)).map(|line| line.text.as_str()));
        for asked in scene[notes.len()..].chunk_by(|_, next| !is_question(next)) {
            let (question, mut rows) = (&asked[0].text["? ".len()..], Vec::new());
            for line in &asked[1..] {
                let Some((mark @ ("+" | "-"), row)) = line.text.split_once(' ') else { return Err(line.fault()) };
                examples.push(Example {
                    group: line.writer(),
                    text: format!("{row} <= {question} <= {}", notes.join(" ")),
                    features: Vec::new(),
                    classes: vec![Some((mark == "+").into())],
                });
                rows.push(row.to_owned());
            }
            inquiries.push(tally::inquiry(question, &notes, &rows));
        }
    }
    let impressions = sources.consider(tally::PRIMER, &inquiries)?;
    let features = candidates::features(&impressions);
    Ok(examples.into_iter().zip(features).map(|(example, features)| Example { features, ..example }).collect())
}
