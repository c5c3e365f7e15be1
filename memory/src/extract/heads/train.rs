//! Trains the heads from the sentences in `training/`. The same sentences always give the same heads.

use std::fs;
use std::path::{Path, PathBuf};

use rosemary_models::{Cancel, Lesson, LocalModels, Models, Network, Store};
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::{Heads, Intent, Label, Purpose, intent, label};
use crate::category::Attribute;
use crate::extract::select::KEEP_CHANCE;
use crate::text::english;
use crate::{Category, Error, Folders, Result};

/// The multilingual encoder puts a sentence near its translations, so English ones teach the foreign heads too.
/// Each foreign sentence counts as this many.
const FOREIGN_WEIGHT: usize = 3;

#[derive(Default)]
struct Example {
    text: String,
    /// `None` for a sentence that is labelled for its facts.
    purpose: Option<Purpose>,
    /// `None` for a sentence to drop, or a message that calls for no memory.
    category: Option<Category>,
    attribute: Option<Attribute>,
    is_foreign: bool,
    features: Vec<f32>,
}

/// Writes heads trained on every sentence into `output`: those with these names or, given none, all.
/// Returns figures for heads that never saw a fifth of the sentences.
pub fn train_heads(folders: &Folders, training: &Path, output: &Path, names: &[String]) -> Result<String> {
    let (models, known) = (LocalModels::new(Store::new(&folders.models)), Heads::ALL.map(|heads| heads.file().0));
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(Error::invalid(format!("No heads are called {name}. Choose from: {}.", known.join(", "))));
    }
    let chosen = Heads::ALL.into_iter().filter(|heads| names.is_empty() || names.iter().any(|it| it == heads.file().0));
    chosen.map(|heads| train(&models, heads, training, output)).collect()
}

fn train(models: &dyn Models, heads: Heads, training: &Path, output: &Path) -> Result<String> {
    let (name, is_foreign) = (heads.file().0, matches!(heads, Heads::ForeignFacts | Heads::ForeignIntents));
    let is_for_facts = matches!(heads, Heads::Facts | Heads::ForeignFacts);
    let mut examples = if is_for_facts { read(training)? } else { read(&training.join("intents"))? };
    let texts: Vec<&str> = examples.iter().map(|example| example.text.as_str()).collect();
    let features = heads.features(models, &texts, &Cancel::default())?;
    examples.iter_mut().zip(features).for_each(|(example, features)| example.features = features);

    let fit = |examples: Vec<&Example>| {
        let weight = |example: &Example| if is_foreign && example.is_foreign { FOREIGN_WEIGHT } else { 1 };
        let lessons = examples.into_iter().flat_map(|example| (0..weight(example)).map(|_| example.lesson()));
        Network::fit(&lessons.collect::<Vec<_>>(), if is_for_facts { &label::SIZES } else { &intent::SIZES })
    };
    fit(examples.iter().collect())?.save(&output.join(format!("{name}.safetensors")))?;

    let (mut unseen, seen): (Vec<_>, Vec<_>) =
        examples.iter().partition(|example| Sha256::digest(&example.text)[0] % 5 == 0);
    unseen.retain(|example| example.is_foreign == is_foreign);
    let logits = fit(seen)?.logits(&unseen.iter().map(|example| example.features.clone()).collect::<Vec<_>>())?;
    let figures = if is_for_facts { score_facts(&unseen, &logits)? } else { score_intents(&unseen, &logits)? };
    Ok(format!("{name}: {} sentences, {} held out\n{figures}\n\n", examples.len(), unseen.len()))
}

fn read(folder: &Path) -> Result<Vec<Example>> {
    let files = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = files.map_err(Error::file(folder))?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "tsv"));
    files.sort();
    let mut examples = Vec::new();
    for file in files {
        for (at, line) in fs::read_to_string(&file).map_err(Error::file(&file))?.lines().enumerate() {
            let bad = || Error::invalid(format!("{}, line {}: see training/README.md.", file.display(), at + 1));
            examples.push(Example::parse(line).ok_or_else(bad)?);
        }
    }
    Ok(examples)
}

impl Example {
    fn parse(line: &str) -> Option<Self> {
        fn name<T: DeserializeOwned>(field: &str) -> Option<Option<T>> {
            if field == "-" { Some(None) } else { serde_json::from_value(field.into()).ok() }
        }
        let (labels, text) = line.rsplit_once('\t')?;
        let bare = Self { text: text.into(), is_foreign: !english::is_english(text), ..Self::default() };
        match labels.split('\t').collect::<Vec<_>>()[..] {
            [purpose, category] => Some(Self { purpose: Some(name(purpose)??), category: name(category)?, ..bare }),
            [label, category, attribute] if label == if category == "-" { "drop" } else { "keep" } => {
                Some(Self { category: name(category)?, attribute: name(attribute)?, ..bare })
            }
            _ => None,
        }
    }

    fn lesson(&self) -> Lesson<'_> {
        let category = self.category.map(|category| category as usize);
        let attribute = self.attribute.map_or(0, |attribute| attribute as usize + 1);
        let classes = match self.purpose {
            Some(purpose) => vec![Some(purpose as usize), category],
            None => vec![Some(category.is_some().into()), category, category.and(Some(attribute))],
        };
        Lesson { features: &self.features, classes }
    }
}

type Test<'a, T> = &'a dyn Fn(&Example, &T) -> bool;

fn share<T>(examples: &[&Example], readings: &[T], among: Test<T>, right: Test<T>) -> f32 {
    let chosen = || examples.iter().zip(readings).filter(|(example, reading)| among(example, reading));
    chosen().filter(|(example, reading)| right(example, reading)).count() as f32 / chosen().count() as f32
}

fn score_facts(examples: &[&Example], logits: &[Vec<f32>]) -> Result<String> {
    let labels =
        logits.iter().zip(examples).map(|(logits, it)| Label::read(logits, &it.text)).collect::<Result<Vec<_>>>()?;
    let share = |among: Test<Label>, right: Test<Label>| share(examples, &labels, among, right);
    let (is_fact, is_kept): (Test<Label>, Test<Label>) = (&|e, _| e.category.is_some(), &|_, l| l.keep >= KEEP_CHANCE);
    let is_sensitive: Test<Label> = &|e, _| e.category.is_some_and(Category::is_sensitive);
    let is_held: Test<Label> = &|e, l| e.category.is_some() && l.category.is_sensitive();
    let has_attribute: Test<Label> = &|e, l| e.attribute == l.attribute;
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

fn score_intents(examples: &[&Example], logits: &[Vec<f32>]) -> Result<String> {
    let intents = logits.iter().map(|logits| Intent::read(logits)).collect::<Result<Vec<_>>>()?;
    let share = |among: Test<Intent>, right: Test<Intent>| share(examples, &intents, among, right);
    let is_likeliest = |category: Category, intent: &Intent| {
        Category::ALL.into_iter().all(|other| intent.chance_in(&[other]) <= intent.chance_in(&[category]))
    };
    Ok(format!(
        "purpose: accuracy {:.2}\ncategory: accuracy {:.2}",
        share(&|_, _| true, &|e, i| e.purpose == Some(i.purpose())),
        share(&|e, _| e.category.is_some(), &|e, i| e.category.is_some_and(|it| is_likeliest(it, i))),
    ))
}
