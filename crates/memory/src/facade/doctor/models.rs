//! Whether the models are installed and whole, and whether the chosen chat model can still be used.

use rosemary_models::{CATALOG, Entry, Error, Store};

use super::{Aspect, Finding};
use crate::facade::{Folders, Installer};

/// Also gives the models that `models pull` would install.
pub fn catalog(folders: &Folders) -> (Vec<Finding>, Vec<&'static Entry>) {
    let store = Store::new(&folders.models);
    let (mut missing, mut damaged, mut unreadable) = (Vec::new(), Vec::new(), Vec::new());
    for entry in CATALOG {
        match store.open(entry) {
            Ok(_) => {}
            Err(Error::Missing { .. }) => missing.push(entry),
            Err(Error::Damaged { .. }) => damaged.push(entry),
            Err(_) => unreadable.push(entry),
        }
    }
    let faults = [
        (&missing, "Not installed", "Run `rosemary models pull`, or download them in the window."),
        (&damaged, "Damaged", "Run `rosemary models pull`, which replaces what is damaged."),
        (&unreadable, "Unreadable", "Check that the models' folder (ROSEMARY_MODELS) is one that you may read."),
    ];
    let mut findings = Vec::new();
    for (entries, state, remedy) in faults.into_iter().filter(|(entries, ..)| !entries.is_empty()) {
        let names: Vec<_> = entries.iter().map(|entry| entry.name).collect();
        findings.push(Aspect::Models.fault(format!("{state}: {}.", names.join(", ")), remedy));
    }
    if findings.is_empty() {
        findings.push(Aspect::Models.ok(format!("All {} are installed.", CATALOG.len())));
    }
    (findings, [missing, damaged].concat())
}

pub fn chat_model(folders: &Folders) -> Finding {
    let choose = "Choose another with `rosemary models use`, such as built-in.";
    match Installer::new(folders).choice().read() {
        Ok(None) => Aspect::ChatModel.ok("The built-in one is chosen."),
        Ok(Some(own)) if !own.file.exists() => Aspect::ChatModel.fault("The file that you chose is gone.", choose),
        Ok(Some(own)) if own.problem().is_some() => Aspect::ChatModel
            .fault("The file that you chose cannot be used.", format!("`rosemary models list` says why. {choose}")),
        Ok(Some(_)) => Aspect::ChatModel.ok("One of your own is chosen."),
        Err(_) => Aspect::ChatModel.fault("The record of your choice is unreadable.", choose),
    }
}
