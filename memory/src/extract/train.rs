//! Trains the heads from the sentences in `training/`. The same sentences always give the same heads.

use std::fs;
use std::path::Path;

use rosemary_models::{Cancel, LocalModels, Models, Store};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::heads::{Class, Head, Heads, Label};
use super::select::KEEP_CHANCE;
use crate::category::Attribute;
use crate::{Category, Error, Folders, Result};

const STEPS: usize = 400;
const RATE: f32 = 0.02;
const MOMENTUM: f32 = 0.95;
const WEIGHT_DECAY: f32 = 0.02;

struct Example {
    text: String,
    /// `None` for a sentence to drop.
    category: Option<Category>,
    attribute: Option<Attribute>,
    features: Vec<f32>,
}

/// Writes heads trained on every sentence to `output`. Returns figures for heads that never saw a fifth of them.
pub fn train_heads(folders: &Folders, training: &Path, output: &Path) -> Result<String> {
    let mut examples = read(training)?;
    let texts: Vec<&str> = examples.iter().map(|example| example.text.as_str()).collect();
    let features = LocalModels::new(Store::new(&folders.models)).features(&texts, &Cancel::default())?;
    examples.iter_mut().zip(features).for_each(|(example, features)| example.features = features);

    let (unseen, seen): (Vec<_>, Vec<_>) =
        examples.iter().partition(|example| Sha256::digest(&example.text)[0] % 5 == 0);
    let figures = score(&fit_all(&seen), &unseen)?;
    let json = serde_json::to_string(&fit_all(&examples.iter().collect::<Vec<_>>())).map_err(Error::internal)?;
    fs::write(output, json + "\n").map_err(Error::file(output))?;
    Ok(format!("{} sentences, {} held out\n{figures}", examples.len(), unseen.len()))
}

fn read(folder: &Path) -> Result<Vec<Example>> {
    let files = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<std::path::PathBuf> = files.map_err(Error::file(folder))?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "tsv"));
    files.sort();
    let mut examples = Vec::new();
    for file in files {
        for (at, line) in fs::read_to_string(&file).map_err(Error::file(&file))?.lines().enumerate() {
            let place = || format!("{}, line {}", file.display(), at + 1);
            examples.push(parse(line).ok_or_else(|| Error::invalid(format!("{}: see README.md beside it.", place())))?);
        }
    }
    Ok(examples)
}

fn parse(line: &str) -> Option<Example> {
    fn name<T: DeserializeOwned>(field: &str) -> Option<Option<T>> {
        if field == "-" { Some(None) } else { serde_json::from_value(field.into()).ok() }
    }
    let [label, category, attribute, text] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
    let example =
        Example { text: text.into(), category: name(category)?, attribute: name(attribute)?, features: Vec::new() };
    (label == if example.category.is_some() { "keep" } else { "drop" }).then_some(example)
}

fn fit_all(examples: &[&Example]) -> Heads {
    Heads {
        keep: fit(examples, |example| Some(example.category.is_some())),
        category: fit(examples, |example| example.category),
        attribute: fit(examples, |example| example.category.map(|_| example.attribute)),
    }
}

/// Gradient descent on standardised features. The standardising is then folded into the weights.
fn fit<T: Copy + PartialEq>(examples: &[&Example], class_of: impl Fn(&Example) -> Option<T>) -> Head<T> {
    let mut rows: Vec<(T, Vec<f32>)> =
        examples.iter().filter_map(|example| Some((class_of(example)?, example.features.clone()))).collect();
    let (count, width) = (rows.len() as f32, rows.first().map_or(0, |row| row.1.len()));
    let scales: Vec<(f32, f32)> = (0..width)
        .map(|at| {
            let mean = rows.iter().map(|row| row.1[at]).sum::<f32>() / count;
            let deviation = (rows.iter().map(|row| (row.1[at] - mean).powi(2)).sum::<f32>() / count).sqrt() + 1e-6;
            rows.iter_mut().for_each(|row| row.1[at] = (row.1[at] - mean) / deviation);
            (mean, deviation)
        })
        .collect();

    let mut head = Head(Vec::<Class<T>>::new());
    for &(name, _) in &rows {
        if head.0.iter().all(|class| class.name != name) {
            head.0.push(Class { name, bias: 0.0, weights: vec![0.0; width] });
        }
    }
    let mut slopes = vec![(0.0, vec![0.0; width]); head.0.len()];
    for _ in 0..STEPS {
        for (truth, features) in &rows {
            for ((name, chance), (bias, weights)) in head.chances(features).into_iter().zip(&mut slopes) {
                let error = (chance - f32::from(name == *truth)) / count;
                *bias += error;
                weights.iter_mut().zip(features).for_each(|(slope, x)| *slope += error * x);
            }
        }
        for (class, (bias, weights)) in head.0.iter_mut().zip(&mut slopes) {
            class.bias -= RATE * *bias;
            *bias *= MOMENTUM;
            for (weight, slope) in class.weights.iter_mut().zip(weights) {
                *slope += WEIGHT_DECAY * *weight;
                *weight -= RATE * *slope;
                *slope *= MOMENTUM;
            }
        }
    }
    for class in &mut head.0 {
        for (weight, (mean, deviation)) in class.weights.iter_mut().zip(&scales) {
            *weight = (*weight / deviation * 100.0).round() / 100.0;
            class.bias -= *weight * mean;
        }
    }
    head
}

fn score(heads: &Heads, examples: &[&Example]) -> Result<String> {
    type Test<'a> = &'a dyn Fn(&Example, &Label) -> bool;
    let labels = examples.iter().map(|example| heads.label(&example.features)).collect::<Result<Vec<_>>>()?;
    let share = |among: Test, right: Test| {
        let chosen = || examples.iter().zip(&labels).filter(|(example, label)| among(example, label));
        chosen().filter(|(example, label)| right(example, label)).count() as f32 / chosen().count() as f32
    };
    let (is_fact, is_kept): (Test, Test) = (&|e, _| e.category.is_some(), &|_, l| l.keep >= KEEP_CHANCE);
    let is_sensitive: Test = &|e, _| e.category.is_some_and(Category::is_sensitive);
    let is_held: Test = &|e, l| e.category.is_some() && l.category.is_sensitive();
    let has_attribute: Test = &|e, l| e.attribute == l.attribute;
    Ok(format!(
        "keep: precision {:.2}, recall {:.2}\ncategory: accuracy {:.2}\n\
         sensitive: precision {:.2}, recall {:.2}\nattribute: precision {:.2}, recall {:.2}",
        share(is_kept, is_fact),
        share(is_fact, is_kept),
        share(is_fact, &|e, l| e.category == Some(l.category)),
        share(is_held, is_sensitive),
        share(is_sensitive, is_held),
        share(&|e, l| e.category.is_some() && l.attribute.is_some(), has_attribute),
        share(&|e, _| e.attribute.is_some(), has_attribute),
    ))
}
