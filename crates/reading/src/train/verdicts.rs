//! The examples of the head for whether notes bear an answer out.

use rosemary_core::Result;

use super::example::{self, Example};
use super::examples::Sources;
use crate::chat::{candidates, verdict};

pub fn examples(sources: &Sources) -> Result<Vec<Example>> {
    let lines = example::lines(&sources.training.join("answers"), "txt")?;
    let (mut inquiries, mut examples) = (Vec::new(), Vec::new());
    for scene in lines.split(|line| line.text.starts_with("===")).filter(|scene| !scene.is_empty()) {
        let notes = Vec::from_iter(scene.iter().map(|line| line.text.as_str()).take_while(|it| it.starts_with('(')));
        let (mut question, mut answered) = (None, Vec::new());
        for line in &scene[notes.len()..] {
            match (line.text.split_once(' '), question) {
                (Some(("?", asked)), _) => question = Some(asked),
                (Some((mark @ ("+" | "-"), answer)), Some(question)) => {
                    examples.push(Example {
                        group: line.writer(),
                        text: format!("{answer} <= {question} <= {}", notes.join(" ")),
                        features: Vec::new(),
                        classes: vec![Some((mark == "+").into())],
                    });
                    answered.push((question, answer));
                }
                _ => return Err(line.fault()),
            }
        }
        inquiries.push(verdict::inquiry(&notes, &answered));
    }
    let impressions = sources.consider(verdict::PRIMER, &inquiries)?;
    let features = candidates::features(&impressions);
    Ok(examples.into_iter().zip(features).map(|(example, features)| Example { features, ..example }).collect())
}
