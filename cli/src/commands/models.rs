//! `models` and `bench`. Only `models use` opens the vault.

use std::path::Path;

use anyhow::Result;
use indicatif::DecimalBytes;
use rosemary_memory::{Installer, ModelStatus, PullProgress};

use super::Invocation;
use crate::terminal::{Meter, Output, cancel_on_interrupt, fields, name, table};

pub fn pull(installer: &Installer, from: Option<&Path>, output: Output) -> Result<()> {
    let meter = Meter::bar("Checking the models")?;
    let mut follow = |progress: PullProgress| {
        meter.relabel(format!("{}: {}", progress.model, name(&progress.stage)));
        meter.set(progress.done, progress.total);
    };
    installer.pull(from, &mut follow, &cancel_on_interrupt()?)?;
    drop(meter);
    list(installer, output)
}

pub fn list(installer: &Installer, output: Output) -> Result<()> {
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
    output.print_all(&installer.status(), |models| table(&header, models.iter().map(row), "No models."))
}

pub fn bench(installer: &Installer, output: Output) -> Result<()> {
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
    pub fn use_embedder(&self, name: Option<&str>, later: bool) -> Result<()> {
        if let Some(name) = name {
            self.app.choose_embedder(name)?;
            if !later {
                Meter::bar("Embedding")?.during(|meter| self.app.reembed(&mut |it| meter.follow(it), &self.cancel))?;
            }
        }
        self.output.print(&self.app.embedder()?, |status| {
            fields([("Embedder", status.embedder.clone()), ("Changing to", status.next.clone().unwrap_or_default())])
        })
    }
}
