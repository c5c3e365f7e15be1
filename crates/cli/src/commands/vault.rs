//! The vault as a whole: `export`, `backup` and `check`.

use std::path::Path;

use anyhow::{Result, ensure};
use rosemary_memory::Scope;
use serde_json::json;

use super::Invocation;
use crate::terminal::{Input, Meter, ask, count, note, one_line};

impl Invocation {
    pub fn export(&self, file: &Path, scope: Option<&Scope>) -> Result<()> {
        // A scheduled export replaces its last one, but a person may have named their own notes.
        if file.exists() && Input::is_interactive() {
            note(&format!("{} exists.", one_line(&file.to_string_lossy())));
            ask::confirm("Overwrite it?", "Nothing was written", &self.cancel)?;
        }
        Meter::spinner("Exporting")?.during(|_| self.app.export(file, scope))?;
        if self.app.is_encrypted() {
            note("note: An export is not encrypted. `rosemary backup` makes a copy that is.");
        }
        self.wrote("Exported to", file)
    }

    pub fn backup(&self, file: &Path, yes: bool) -> Result<()> {
        // Someone who forgets --restore must not lose the only backup.
        if file.exists() && !yes {
            note(&format!(
                "{} exists. To bring the vault back from it, add --restore.",
                one_line(&file.to_string_lossy())
            ));
            ask::confirm("Overwrite it?", "Nothing was written", &self.cancel)?;
        }
        Meter::spinner("Copying")?.during(|_| self.app.backup(file))?;
        self.wrote("Copied the vault to", file)
    }

    fn wrote(&self, verb: &str, file: &Path) -> Result<()> {
        let file = file.to_string_lossy();
        self.output.print(&json!({ "file": file }), |_| format!("{verb} {}.", one_line(&file)))
    }

    pub fn check(&self) -> Result<()> {
        let report = Meter::spinner("Checking")?.during(|_| self.app.check())?;
        let printed = self.output.print(&report, |report| {
            let (memories, messages) = (count(report.memories, "memory"), count(report.messages, "message"));
            let faults: String = report.faults.iter().map(|fault| format!("\n{}", one_line(fault))).collect();
            format!("Checked {memories} and {messages}: {}.{faults}", count(report.faults.len(), "fault"))
        });
        // A fault decides the status even when nobody reads the output.
        ensure!(
            report.faults.is_empty(),
            "The vault has {}. Copy its folder, then export it and import the file into a new vault.",
            count(report.faults.len(), "fault")
        );
        printed
    }
}
