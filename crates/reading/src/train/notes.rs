//! Trains the writer's adapter from `training/notes`, whose README gives the format.

use std::fs;
use std::path::Path;

use rosemary_core::text::Span;
use rosemary_core::{Error, Result, Role};
use rosemary_models::{CHAT, Exercise, LocalModels, Tuning};
use sha2::{Digest, Sha256};

use super::Folders;
use super::chats::utterance;
use super::example;
use crate::error::model_error;
use crate::scene::{Relative, Scene, Utterance};
use crate::writer;

pub const NAME: &str = "writer";
const HELD_OUT: &str = "held-out";

/// A user's message, and the sentences of it that the writer is asked about, with their facts.
struct Noted {
    utterance: Utterance,
    sentences: Vec<(Span, Vec<String>)>,
}

/// The adapter of each stage is cached under a digest of all that led to it, so a new last stage costs only itself.
pub fn train(models: &LocalModels, folders: &Folders, report: &mut dyn FnMut(&str)) -> Result<()> {
    let folder = folders.training.join("notes");
    let stages = fs::read_dir(&folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut stages: Vec<std::path::PathBuf> = stages.map_err(Error::file(&folder))?;
    stages.retain(|stage| stage.is_dir() && !stage.ends_with(HELD_OUT));
    stages.sort();

    let held_out = exercises(&folder.join(HELD_OUT))?;
    let (mut digest, mut last) = (Sha256::new().chain_update(CHAT.revision).chain_update(writer::PRIMER.text), None);
    for stage in stages {
        let exercises = exercises(&stage)?;
        exercises.iter().for_each(|Exercise(lists)| digest.update(format!("{lists:?}")));
        let mark: String = digest.clone().finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        let target = folders.cache.join(format!("{NAME}-{mark}.safetensors"));
        if !target.exists() {
            let tuning = Tuning { exercises: &exercises, held_out: &held_out, start: last.as_deref(), target: &target };
            let on_step = &mut |step, steps, loss| eprint!("\rStep {step} of {steps}: loss {loss:.3}");
            let [before, after] = models.tune(writer::PRIMER, &tuning, on_step).map_err(model_error)?;
            let (stage, count) = (stage.file_name().unwrap_or_default().display(), exercises.len());
            report(&format!("\n{NAME}, {stage}: {count} messages; held-out loss from {before:.3} to {after:.3}"));
        }
        last = Some(target);
    }
    let last = last.ok_or_else(|| Error::invalid(format!("{} has no stage of training.", folder.display())))?;
    fs::copy(&last, folders.heads.join(format!("{NAME}.safetensors"))).map(drop).map_err(Error::file(&last))
}

fn exercises(folder: &Path) -> Result<Vec<Exercise>> {
    let exercise = |Noted { utterance, sentences }: Noted| {
        let (spans, lists): (Vec<Span>, Vec<_>) = sentences.into_iter().unzip();
        let cues = writer::cues(&Scene::new(&utterance, spans.clone()), &spans).0;
        Exercise(cues.into_iter().zip(lists).collect())
    };
    Ok(read(folder)?.into_iter().filter(|it| !it.sentences.is_empty()).map(exercise).collect())
}

fn read(folder: &Path) -> Result<Vec<Noted>> {
    let (mut messages, mut turns, mut people) = (Vec::<Noted>::new(), Vec::new(), Vec::new());
    for line in example::lines(folder, "txt")? {
        let (mark, rest) = line.text.split_once(' ').unwrap_or((&line.text, ""));
        match mark {
            "===" => (turns, people) = Default::default(),
            "K:" => {
                let (name, relation) = rest.trim_end_matches('.').split_once(" is my ").ok_or_else(|| line.fault())?;
                people.push(Relative { name: name.into(), relation: relation.into() });
            }
            "A:" => {
                turns.push(rosemary_core::Message { role: Role::Assistant, ..utterance(rest, Vec::new())?.message })
            }
            _ => {
                if mark.starts_with('U') {
                    let utterance = Utterance { people: people.clone(), ..utterance("", turns.clone())? };
                    turns.push(utterance.message.clone());
                    messages.push(Noted { utterance, sentences: Vec::new() });
                }
                let last = messages.last_mut().ok_or_else(|| line.fault())?;
                last.add(mark, rest).ok_or_else(|| line.fault())?;
                turns.last_mut().ok_or_else(|| line.fault())?.content.clone_from(&last.utterance.message.content);
            }
        }
    }
    Ok(messages)
}

impl Noted {
    fn add(&mut self, mark: &str, rest: &str) -> Option<()> {
        let content = &mut self.utterance.message.content;
        let gap = match mark {
            "+" => {
                let (_, facts) = self.sentences.last_mut().filter(|(span, _)| span.end == content.len())?;
                facts.push(rest.into());
                return Some(());
            }
            "U:" | "U." => "",
            "u:" | "u." => " ",
            "n:" | "n." => "\n",
            _ => return None,
        };
        content.extend([gap, rest]);
        self.sentences.extend(mark.ends_with(':').then(|| (content.len() - rest.len()..content.len(), Vec::new())));
        Some(())
    }
}
