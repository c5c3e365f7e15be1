//! Trains the heads and the writer's adapter from `training/`. The same data always gives the same heads.

mod asking;
mod bearings;
mod cache;
mod chats;
mod example;
mod examples;
mod figures;
mod life;
mod matters;
mod notes;
mod tallies;
mod verdicts;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use rosemary_core::{Error, Result};
use rosemary_models::{Lesson, LocalModels, Network};

use crate::error::model_error;
use crate::heads::Heads;
use example::Example;
use examples::Sources;

/// Where the trainer reads and writes.
pub struct Folders<'a> {
    pub training: &'a Path,
    pub heads: &'a Path,
    /// For the model's impressions, and for each head's list of held-out errors.
    pub cache: &'a Path,
}

/// Trains the heads with these names or, given none, all. Reports the figures of each on what it never saw.
pub fn train(models: &LocalModels, folders: &Folders, names: &[String], report: &mut dyn FnMut(&str)) -> Result<()> {
    let known = [&Heads::ALL.map(|heads| heads.file().0)[..], &[notes::NAME]].concat();
    if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(Error::invalid(format!("No heads are called {name}. Choose from: {}.", known.join(", "))));
    }
    fs::create_dir_all(folders.cache).map_err(Error::file(folders.cache))?;
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|it| it == name);
    if is_wanted(notes::NAME) {
        notes::train(models, folders, report)?;
    }
    let sources = Sources { models, training: folders.training, cache: folders.cache };
    for (heads, name) in Heads::ALL.into_iter().zip(known) {
        if !is_wanted(name) {
            continue;
        }
        let examples = match heads {
            Heads::Purpose => asking::purposes(&sources)?,
            Heads::Ordered => asking::ordered_words(&sources)?,
            Heads::Bearing => bearings::examples(&sources)?,
            Heads::Premise => asking::premises(&sources)?,
            Heads::Verdict => verdicts::examples(&sources)?,
            Heads::Tally => tallies::examples(&sources)?,
            Heads::Gate => [sources.of_chats(heads)?, sources.of_joined_sentences()?].into_iter().flatten().collect(),
            Heads::Verify | Heads::Describe | Heads::Names => sources.of_chats(heads)?,
            Heads::Relation => sources.of_pairs()?,
            Heads::Matter => matters::examples(&sources)?,
            Heads::Topic => sources.of_sentences()?,
            Heads::Queries | Heads::ForeignQueries => sources.of_intents(heads)?,
        };
        fit(heads, examples.iter())?.save(&folders.heads.join(format!("{name}.safetensors"))).map_err(model_error)?;

        let groups: BTreeSet<&str> = examples.iter().map(|it| it.group.as_str()).filter(|it| !it.is_empty()).collect();
        let mut held_out = Vec::new();
        for group in &groups {
            let (unseen, seen): (Vec<_>, Vec<_>) = examples.iter().partition(|example| example.group == *group);
            let features: Vec<Vec<f32>> = unseen.iter().map(|example| example.features.clone()).collect();
            let logits = fit(heads, seen.into_iter())?.logits(&features).map_err(model_error)?;
            for (example, logits) in unseen.into_iter().zip(logits) {
                held_out.push((example, heads.softmax(&logits)?));
            }
        }
        let errors = folders.cache.join(format!("{name}.errors"));
        fs::write(&errors, figures::errors(&held_out)).map_err(Error::file(&errors))?;
        let groups = Vec::from_iter(groups).join(", ");
        report(&format!(
            "\n{name}: {} examples; held out in turn: {groups}\n{}",
            examples.len(),
            figures::of(heads, &held_out)
        ));
    }
    Ok(())
}

fn fit<'a>(heads: Heads, examples: impl Iterator<Item = &'a Example>) -> Result<Network> {
    let lessons: Vec<Lesson> =
        examples.map(|it| Lesson { features: &it.features, classes: it.classes.clone() }).collect();
    let network = match heads {
        Heads::Topic | Heads::Queries | Heads::ForeignQueries => Network::fit(&lessons, heads.sizes()),
        // Real text is far more varied than their examples, and small weights stray less on it.
        Heads::Gate | Heads::Verify | Heads::Verdict | Heads::Tally => {
            Network::fit_linear(&lessons, heads.sizes(), 1_500.0)
        }
        Heads::Relation | Heads::Matter | Heads::Bearing | Heads::Premise => {
            Network::fit_linear(&lessons, heads.sizes(), 400.0)
        }
        Heads::Describe | Heads::Names | Heads::Purpose | Heads::Ordered => {
            Network::fit_linear(&lessons, heads.sizes(), 30.0)
        }
    };
    network.map_err(model_error)
}
