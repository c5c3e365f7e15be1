//! Trains the heads from the sentences in `training/`. The same sentences always give the same heads.

use std::fs;
use std::path::Path;

use rosemary_models::{Cancel, Lesson, LocalModels, Network, Store};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::heads::{Label, SIZES};
use super::select::KEEP_CHANCE;
use crate::category::Attribute;
use crate::text::english;
use crate::{Category, Error, Folders, Result};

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
    let (trial, (in_english, others)) =
        (fit(&seen)?, unseen.iter().partition::<Vec<_>, _>(|it| english::is_english(&it.text)));
    fit(&examples.iter().collect::<Vec<_>>())?.save(output)?;
    Ok(format!(
        "{} sentences\n\nEnglish, {}\n\nOther languages, {}",
        examples.len(),
        score(&trial, &in_english)?,
        score(&trial, &others)?
    ))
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

fn fit(examples: &[&Example]) -> Result<Network> {
    let lessons = examples.iter().map(|Example { category, attribute, features, .. }| {
        let category = Category::ALL.iter().position(|it| Some(*it) == *category);
        let attribute = Attribute::ALL.iter().position(|it| Some(*it) == *attribute).map_or(0, |at| at + 1);
        Lesson { features, classes: vec![Some(category.is_some().into()), category, category.and(Some(attribute))] }
    });
    Ok(Network::fit(&lessons.collect::<Vec<_>>(), &SIZES)?)
}

fn score(heads: &Network, examples: &[&Example]) -> Result<String> {
    type Test<'a> = &'a dyn Fn(&Example, &Label) -> bool;
    let logits = heads.logits(&examples.iter().map(|example| example.features.clone()).collect::<Vec<_>>())?;
    let labels =
        logits.iter().zip(examples).map(|(logits, it)| Label::read(logits, &it.text)).collect::<Result<Vec<_>>>()?;
    let share = |among: Test, right: Test| {
        let chosen = || examples.iter().zip(&labels).filter(|(example, label)| among(example, label));
        chosen().filter(|(example, label)| right(example, label)).count() as f32 / chosen().count() as f32
    };
    let (is_fact, is_kept): (Test, Test) = (&|e, _| e.category.is_some(), &|_, l| l.keep >= KEEP_CHANCE);
    let is_sensitive: Test = &|e, _| e.category.is_some_and(Category::is_sensitive);
    let is_held: Test = &|e, l| e.category.is_some() && l.category.is_sensitive();
    let has_attribute: Test = &|e, l| e.attribute == l.attribute;
    Ok(format!(
        "{} held out\nkeep: precision {:.2}, recall {:.2}\ncategory: accuracy {:.2}\n\
         sensitive: precision {:.2}, recall {:.2}\nattribute: precision {:.2}, recall {:.2}",
        examples.len(),
        share(is_kept, is_fact),
        share(is_fact, is_kept),
        share(is_fact, &|e, l| e.category == Some(l.category)),
        share(is_held, is_sensitive),
        share(is_sensitive, is_held),
        share(&|e, l| e.category.is_some() && l.attribute.is_some(), has_attribute),
        share(&|e, _| e.attribute.is_some(), has_attribute),
    ))
}
