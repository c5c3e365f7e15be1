//! `models` and `bench`. Only the embedder's part of `models use` opens the vault.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::DecimalBytes;
use rosemary_memory::internal::{ChatModel, EmbedderStatus, ModelSettings};
use rosemary_memory::{Installer, ModelStatus, PullProgress};
use serde::Serialize;

use super::Invocation;
use crate::terminal::{Meter, Output, cancel_on_interrupt, count, fields, name, note, table};

#[derive(Serialize)]
struct Listing {
    results: Vec<ModelStatus>,
    photos: ModelStatus,
    chat: Vec<ChatModel>,
}

#[derive(Serialize)]
struct Choices {
    /// Only the vault knows it, and choosing a chat model does not open that.
    #[serde(flatten)]
    search: Option<EmbedderStatus>,
    chat: ChatModel,
}

pub fn pull(installer: &ModelSettings, from: Option<&Path>, photos: bool, output: Output) -> Result<()> {
    let wanted = if photos { vec![installer.photo_model()] } else { installer.status() };
    let missing: Vec<_> = wanted.into_iter().filter(|model| !model.installed).collect();
    if from.is_none() && !missing.is_empty() && !output.json {
        let download = DecimalBytes(missing.iter().map(|model| model.download_bytes).sum());
        let disk = DecimalBytes(missing.iter().map(|model| model.disk_bytes).sum());
        note(&format!("Downloading {}: {download}, and {disk} on disk once prepared.", count(missing.len(), "model")));
    }
    let meter = Meter::bar("Checking the models")?;
    let mut follow = |progress: PullProgress| {
        meter.relabel(format!("{}: {}", progress.model, name(&progress.stage)));
        meter.set(progress.done, progress.total);
    };
    let pull = if photos { Installer::pull_photo_model } else { Installer::pull };
    pull(installer, from, &mut follow, &cancel_on_interrupt()?)?;
    drop(meter);
    list(installer, output)
}

pub fn list(installer: &ModelSettings, output: Output) -> Result<()> {
    let row = |model: &ModelStatus| {
        vec![
            model.name.clone(),
            if model.installed { "yes" } else { "no" }.into(),
            DecimalBytes(model.download_bytes).to_string(),
            DecimalBytes(model.disk_bytes).to_string(),
            model.licence.clone(),
            model.purpose.clone(),
        ]
    };
    let header = ["model", "installed", "download", "on disk", "licence", "purpose"];
    let chat_row = |model: &ChatModel| {
        let (chosen, problem) = (if model.chosen { "yes" } else { "" }, model.problem.clone().unwrap_or_default());
        vec![model.name.clone(), chosen.into(), DecimalBytes(model.bytes).to_string(), problem]
    };
    output.print(
        &Listing { results: installer.status(), photos: installer.photo_model(), chat: installer.chat_models()? },
        |Listing { results, photos, chat }| {
            let mut optional = row(photos);
            optional[header.len() - 1] += " (optional: `models pull --photos`)";
            let chat = table(&["chat model", "chosen", "on disk", "problem"], chat.iter().map(chat_row), "");
            format!("{}\n\n{chat}", table(&header, results.iter().map(row).chain([optional]), "No models."))
        },
    )
}

pub fn use_for_chat(installer: &ModelSettings, name: &str, later: bool, output: Output) -> Result<()> {
    ensure!(!later, "--later is for an embedder: english or multilingual.");
    let path = Path::new(name);
    let is_file =
        path.is_absolute() || path.is_file() || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("gguf"));
    Meter::spinner("Trying the model")?
        .during(|_| if is_file { installer.choose_chat_file(path) } else { installer.choose_chat_model(name) })?;
    print_choices(installer, None, output)
}

fn print_choices(installer: &ModelSettings, search: Option<EmbedderStatus>, output: Output) -> Result<()> {
    let chat = installer.chat_models()?.into_iter().find(|model| model.chosen).context("No chat model is chosen.")?;
    output.print(&Choices { search, chat }, |Choices { search, chat }| {
        fields([
            ("Embedder", search.as_ref().map(|it| it.embedder.clone()).unwrap_or_default()),
            ("Changing to", search.as_ref().and_then(|it| it.next.clone()).unwrap_or_default()),
            ("Chat model", chat.name.clone()),
            ("Problem", chat.problem.clone().unwrap_or_default()),
        ])
    })
}

pub fn bench(installer: &ModelSettings, output: Output) -> Result<()> {
    let speed = Meter::spinner("Measuring")?.during(|_| installer.bench())?;
    output.print(&speed, |speed| {
        fields([
            ("Model", speed.model_file.display().to_string()),
            ("Prefill", format!("{:.1} tokens a second", speed.prefill_tokens_per_s)),
            ("Decode", format!("{:.1} tokens a second", speed.decode_tokens_per_s)),
        ])
    })
}

impl Invocation {
    pub fn use_embedder(&self, installer: &ModelSettings, name: Option<&str>, later: bool) -> Result<()> {
        if let Some(name) = name {
            self.app.choose_embedder(name)?;
            if !later {
                Meter::bar("Embedding")?.during(|meter| self.app.reembed(&mut |it| meter.follow(it), &self.cancel))?;
            }
        }
        print_choices(installer, Some(self.app.embedder()?), self.output)
    }
}
