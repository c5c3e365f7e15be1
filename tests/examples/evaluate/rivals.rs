//! How often the memory that a new fact ends is among the few that are gathered for the judge.
//!
//! The earlier memories of many training pairs share one vault, so it has more homes and jobs than any life has.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use rosemary_memory::internal::App;
use rosemary_memory::{Cancel, Memory, Moment, Scope};
use rosemary_models::Models;

use crate::{Outcome, Share, export};

const PAIRS: usize = 150;

struct Pair {
    earlier: String,
    words: String,
    fact: String,
}

pub fn report(app: &App, models: &dyn Models, scratch: &Path) -> Outcome<()> {
    let pairs = pairs()?;
    let earlier = described(models, pairs.iter().map(|pair| pair.earlier.as_str()), "2024-03-01".parse()?)?;
    let later = described(models, pairs.iter().map(|pair| pair.fact.as_str()), "2025-03-01".parse()?)?;
    export::restore(app, &earlier, scratch)?;

    let (mut found, mut gathered) = (Share::default(), 0);
    for ((pair, earlier), later) in pairs.iter().zip(&earlier).zip(&later) {
        let rivals = app.rivals(later, &pair.words, &Cancel::default())?;
        let is_found = rivals.iter().any(|rival| rival.id == earlier.id);
        if !is_found {
            eprintln!("Not gathered: {:?} for {:?}", pair.earlier, pair.fact);
        }
        found.count(is_found);
        gathered += rivals.len();
    }
    println!("\n| Rivals | The ended memory is among them | Gathered for each fact |\n|---|---|---|");
    println!("| Of {} memories | {found} | {:.1} |", pairs.len(), gathered as f64 / pairs.len() as f64);
    Ok(())
}

/// Spread evenly over the files. Each is an ending that gave a fact, and no two end the same memory.
fn pairs() -> Outcome<Vec<Pair>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/reading/training/pairs");
    let (mut pairs, mut seen) = (Vec::new(), HashSet::new());
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "tsv") {
            continue;
        }
        for line in fs::read_to_string(path)?.lines() {
            if let ["ends", earlier, words, fact] = line.split('\t').collect::<Vec<_>>()[..]
                && fact != "-"
                && seen.insert(earlier.to_owned())
            {
                pairs.push(Pair { earlier: earlier.into(), words: words.into(), fact: fact.into() });
            }
        }
    }
    let all = pairs.len();
    Ok(pairs.into_iter().enumerate().filter(|(at, _)| at * PAIRS % all < PAIRS).map(|(_, pair)| pair).collect())
}

fn described<'a>(models: &dyn Models, texts: impl Iterator<Item = &'a str>, said: Moment) -> Outcome<Vec<Memory>> {
    let texts: Vec<_> = texts.map(|text| (text, said.day)).collect();
    let descriptions = rosemary_reading::describe(models, &texts, &Cancel::default())?;
    let mut memories = Vec::new();
    for ((text, _), description) in texts.into_iter().zip(descriptions) {
        let mut memory = Memory::new(text.into(), Scope::default(), said, said.time);
        memory.valid_from = description.claim.time.or(memory.valid_from);
        memory.categories = vec![description.category];
        memory.claim = Some(description.claim);
        memory.mention(description.mentions);
        memories.push(memory);
    }
    Ok(memories)
}
