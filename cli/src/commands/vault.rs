//! The vault as a whole: `import`, `export` and `check`.

use std::path::Path;

use anyhow::{Result, ensure};
use rosemary_memory::Scope;
use serde_json::json;

use super::Invocation;
use super::memories::skips;
use super::queue::report_leftovers;
use crate::arguments::Import;
use crate::terminal::{Meter, count, one_line};

impl Invocation {
    pub fn import(&self, Import { files, extract_later, scope }: Import) -> Result<()> {
        let scope = scope.or_default()?;
        let mut report = Meter::bar("Importing")?
            .during(|meter| self.app.import(&files, &scope, &mut |progress| meter.follow(progress), &self.cancel))?;
        let extracted = if extract_later { None } else { Some(self.work_off_queue()) };
        if let Some(Ok(extracted)) = &extracted {
            report.memories += extracted.memories;
        }
        self.output.print(&report, |report| {
            let conversations = count(report.conversations, "conversation");
            let (messages, memories) = (count(report.messages, "message"), count(report.memories, "memory"));
            format!("Added {conversations}, {messages} and {memories}.{}", skips(&report.skipped))
        })?;
        extracted.map_or(Ok(()), report_leftovers)
    }

    pub fn export(&self, file: &Path, scope: Option<&Scope>) -> Result<()> {
        Meter::spinner("Exporting")?.during(|_| self.app.export(file, scope))?;
        let file = file.to_string_lossy();
        self.output.print(&json!({ "file": file }), |_| format!("Exported to {}.", one_line(&file)))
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
