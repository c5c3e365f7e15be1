//! Fills a vault by restoring an export, so that memories which have their claims are neither read nor reconciled.

use std::fs;
use std::path::Path;

use rosemary_memory::internal::{App, Entity};
use rosemary_memory::{Cancel, Id, Import, Memory, Moment, Scope};
use serde_json::{Value, json};

use crate::Outcome;

/// Also embeds them.
pub fn restore(app: &App, memories: &[Memory], scratch: &Path) -> Outcome<()> {
    let export = json!({
        "format": "rosemary-export", "version": 1, "exported_at": Moment::now().time,
        "memories": memories.iter().map(record).collect::<Vec<_>>(),
        "keys": [], "conversations": [], "messages": [], "uses": [], "jobs": [], "rules": [], "lifetimes": [],
        "tombstones": [], "imports": [], "receipts": [],
    });
    let (file, cancel) = (scratch.join("export.json"), Cancel::default());
    fs::write(&file, export.to_string())?;
    let report = app.import(&Import::new(vec![file], Scope::default()), &mut |_| {}, &cancel)?;
    if report.memories != memories.len() {
        return Err(format!("{} were restored. First skip: {:?}", report.memories, report.skipped.first()).into());
    }
    Ok(app.embed_imported(&mut |_| {}, &cancel)?)
}

fn record(memory: &Memory) -> Value {
    let links = memory
        .mentions
        .iter()
        .map(|it| json!({"name": it.name, "entity_id": Id::<Entity>::new(), "kind": it.kind, "relation": it.relation}));
    let mut record = json!(memory);
    record["links"] = links.collect();
    record["standing"] = json!(memory.standing);
    record["history"] =
        json!([{"action": "added", "after": memory.snapshot(), "actor": "import", "at": memory.created_at}]);
    record
}
