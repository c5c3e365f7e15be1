//! `doctor`: the engine's findings, each fault with its remedy.

use anyhow::{Result, ensure};
use rosemary_memory::Folders;
use rosemary_memory::internal::{App, Finding, Health};

use crate::terminal::{Meter, Output, count, name, table};

pub fn report(folders: &Folders, output: Output) -> Result<()> {
    let findings = Meter::spinner("Examining")?.during(|_| App::diagnose(folders));
    let row = |Finding { aspect, health, detail, remedy, .. }: &Finding| {
        let remedy = remedy.as_ref().map(|remedy| format!("\n{remedy}")).unwrap_or_default();
        vec![name(aspect), name(health), format!("{detail}{remedy}")]
    };
    let printed = output.print_all(&findings, |all| table(&["aspect", "health", "detail"], all.iter().map(row), ""));
    // A fault decides the status even when nobody reads the output.
    let faults = findings.iter().filter(|finding| finding.health == Health::Fault).count();
    ensure!(faults == 0, "Found {}.", count(faults, "fault"));
    printed
}
