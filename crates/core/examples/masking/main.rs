//! Trains and measures the tagger that masks credentials. `masking/README.md` describes its data.

mod corpus;
mod fit;
mod template;

use std::error::Error;
use std::path::Path;
use std::time::Instant;
use std::{env, fs};

use corpus::{Corpus, FOLDS, HeldOut, Sample};
use fit::Lessons;
use rosemary_core::text::secrets::{Tagger, mask_turn_with};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "Usage: masking train | masking score templates | masking score families | masking try FILE...";

fn main() -> Result<()> {
    // Cargo sets this when it runs an example, and `make` runs it from the workspace's root.
    let root = env::var("CARGO_MANIFEST_DIR").unwrap_or_else(|_| "crates/core".into());
    let folder = Path::new(&root).join("masking");
    let arguments: Vec<String> = env::args().skip(1).collect();
    match arguments.split_first().map(|(command, files)| (command.as_str(), files)) {
        Some(("train", [])) => train(&folder),
        Some(("score", [what])) if what == "templates" => score(&folder, HeldOut::Templates),
        Some(("score", [what])) if what == "families" => score(&folder, HeldOut::Families),
        Some(("try", files)) => try_on(&Tagger::from_bytes(&fs::read(folder.join("weights.bin"))?), files),
        _ => Err(USAGE.into()),
    }
}

fn train(folder: &Path) -> Result<()> {
    let corpus = Corpus::read(&folder.join("training"))?;
    let weights = Lessons::of(&corpus.lessons(HeldOut::Templates)?).fit(None).to_bytes();
    println!("{} templates in {} families gave {} weights.", corpus.templates(), corpus.families(), weights.len() / 4);
    Ok(fs::write(folder.join("weights.bin"), weights)?)
}

/// Scores each template with a tagger that was trained without it, and lists the errors on the standard error.
fn score(folder: &Path, held_out: HeldOut) -> Result<()> {
    let corpus = Corpus::read(&folder.join("training"))?;
    let lessons = Lessons::of(&corpus.lessons(held_out)?);
    let trials = corpus.trials(held_out)?;
    let mut secrets = Vec::new();
    let mut innocent = Vec::new();
    for fold in 0..FOLDS {
        let tagger = lessons.fit(Some(fold));
        for sample in trials.iter().filter(|sample| sample.origin.fold == fold) {
            let masked = mask_turn_with(&tagger, &sample.before, &sample.text);
            let is_right = is_right(sample, &masked);
            if !is_right {
                let fault = if sample.secrets.is_empty() { "harmed" } else { "leaked" };
                eprintln!("{fault}\t{:?}\t{:?}\t{masked:?}", sample.before, sample.text);
            }
            if sample.secrets.is_empty() { innocent.push(is_right) } else { secrets.push(is_right) }
        }
    }
    for (what, results) in [("Texts whose secrets went", secrets), ("Innocent texts left unchanged", innocent)] {
        let right = results.iter().filter(|is_right| **is_right).count();
        println!(
            "{held_out:?} held out. {what}: {right} of {} ({:.3})",
            results.len(),
            right as f64 / results.len() as f64
        );
    }
    Ok(())
}

/// An innocent text must be unchanged. Of a secret, no run of four letters or digits may be left.
fn is_right(sample: &Sample, masked: &str) -> bool {
    if sample.secrets.is_empty() {
        return masked == sample.text;
    }
    let expected = sample.masked();
    let is_left = |part: &str| masked.matches(part).count() > expected.matches(part).count();
    sample.secrets.iter().map(|span| &sample.text[span.clone()]).all(|secret| {
        !is_left(secret) && !secret.split(|c: char| !c.is_alphanumeric()).any(|part| part.len() >= 4 && is_left(part))
    })
}

/// Prints the lines that masking changes. A file is one text, but each line of a `.jsonl` file is a chat: a list of turns.
fn try_on(tagger: &Tagger, files: &[String]) -> Result<()> {
    let mut chats: Vec<Vec<String>> = Vec::new();
    for file in files {
        let content = fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?;
        if file.ends_with(".jsonl") {
            chats.extend(content.lines().map(serde_json::from_str).collect::<serde_json::Result<Vec<Vec<String>>>>()?);
        } else {
            chats.push(vec![content]);
        }
    }
    let started = Instant::now();
    let mut changed = 0;
    for chat in &chats {
        let mut before = String::new();
        for turn in chat {
            before = mask_turn_with(tagger, &before, turn);
            if before != *turn {
                changed += 1;
                turn.lines()
                    .filter(|line| !before.lines().any(|kept| kept == *line))
                    .for_each(|line| println!("- {line}"));
                before
                    .lines()
                    .filter(|line| !turn.lines().any(|said| said == *line))
                    .for_each(|line| println!("+ {line}"));
            }
        }
    }
    let (turns, bytes) = (chats.iter().flatten().count(), chats.iter().flatten().map(String::len).sum::<usize>());
    println!("Changed {changed} of {turns} texts, {bytes} bytes, in {:.2?}.", started.elapsed());
    Ok(())
}
