//! Adding memories and reading them: `add`, `list`, `show`, `delete` and `history`.

use anyhow::Result;
use rosemary_memory::internal::{Provenance, Verdict};
use rosemary_memory::{Addition, Event, Id, Keeping, Memory, Skip, View};
use serde::Serialize;

use super::Invocation;
use crate::arguments::{Add, List};
use crate::terminal::{Input, Meter, excerpt, fields, name, one_line, table};

const HEADER: [&str; 3] = ["id", "state", "memory"];
const LAPSED: &str = "past its date";

/// A memory, with what the engine says of it beside its own fields.
#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    memory: &'a Memory,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    lapsed: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    replaced: Vec<Memory>,
    #[serde(skip_serializing_if = "Option::is_none")]
    provenance: Option<Provenance>,
}

impl Invocation {
    pub fn add(&self, add: Add) -> Result<()> {
        let text = if add.text == "-" { Input::read_all(&self.cancel)? } else { add.text };
        let mut addition = Addition::new(text, add.scope.or_default()?);
        addition.keeping = match () {
            () if add.verbatim => Keeping::Verbatim,
            () if add.procedure => Keeping::Procedure,
            () if add.explain => Keeping::Explained,
            () => Keeping::Facts,
        };
        addition.at = add.at;
        addition.metadata = add.meta.unwrap_or_default();
        addition.expires = add.expires;
        let added = Meter::spinner("Reading")?.during(|_| self.app.add(addition, &self.cancel))?;
        self.output.print(&added, |added| {
            let empty = if added.replaced.is_empty() { "Nothing was learned." } else { "No new fact was learned." };
            let learned =
                memories(&added.results, empty) + &replacements(&added.replaced, "Replaced", "restore --both-true");
            explanation(&added.explanation) + &learned + &skips(&added.skipped)
        })
    }

    pub fn list(&self, List { all, narrowing, scope }: List) -> Result<()> {
        let mut view = View::default();
        (view.all, view.filter, view.show_expired) = (all, narrowing.filter()?, narrowing.show_expired);
        (view.as_of, view.known_at) = (narrowing.as_of, narrowing.known_at);
        let listed = self.app.list(&scope.or_default()?, view.clone())?;
        let shown: Vec<_> = listed.iter().map(|memory| self.shown(memory, &view)).collect();
        let row = |shown: &Shown| row(shown.memory, shown.lapsed);
        self.output.print_all(&shown, |shown| table(&HEADER, shown.iter().map(row), "No memories."))
    }

    pub fn show(&self, memory: &Memory) -> Result<()> {
        let shown = Shown { provenance: self.app.provenance(memory)?, ..self.shown(memory, &View::default()) };
        self.output.print(&shown, details)
    }

    pub fn delete(&self, id: Id<Memory>) -> Result<()> {
        let memory = self.app.delete(id)?;
        let shown = Shown { replaced: self.app.replaced_by(None, &[id])?, ..self.shown(&memory, &View::default()) };
        self.output.print(&shown, |shown| details(shown) + &replacements(&shown.replaced, "It had replaced", "restore"))
    }

    fn shown<'a>(&self, memory: &'a Memory, view: &View) -> Shown<'a> {
        Shown { memory, lapsed: self.app.has_lapsed(memory, view), replaced: Vec::new(), provenance: None }
    }

    pub fn history(&self, id: Id<Memory>) -> Result<()> {
        let row = |Event { action, before, after, actor, client, at, .. }: &Event| {
            let by = client.as_ref().map_or_else(|| name(actor), |client| format!("{} ({client})", name(actor)));
            let replaced = before.as_ref().filter(|before| before.text != after.text);
            let was = replaced.map_or_else(String::new, |before| format!("\nwas: {}", one_line(&before.text)));
            vec![at.local(), name(action), by, name(&after.state), one_line(&after.text) + &was]
        };
        let header = ["when", "action", "by", "state", "memory"];
        self.output.print_all(&self.app.history(id)?, |events| table(&header, events.iter().map(row), "No history."))
    }
}

/// One line for each, to follow a result.
pub fn skips(skipped: &[Skip]) -> String {
    skipped.iter().map(|skip| format!("\nSkipped {}: {}", one_line(&skip.place), one_line(&skip.reason))).collect()
}

fn explanation(verdicts: &[Verdict]) -> String {
    let row = |Verdict { text, step, reason, memory_id, .. }: &Verdict| {
        let outcome = if memory_id.is_some() { "kept" } else { "dropped" };
        vec![outcome.into(), name(step), format!("“{}”\n{}", excerpt(text), one_line(reason))]
    };
    let rows = table(&["outcome", "step", "sentence"], verdicts.iter().map(row), "");
    if verdicts.is_empty() { rows } else { rows + "\n\n" }
}

/// To follow a result, each with the command that brings it back.
fn replacements(replaced: &[Memory], verb: &str, command: &str) -> String {
    let lines = |old: &Memory| {
        format!("\n\n{verb} “{}”\nIf that is still true: rosemary {command} {}", one_line(&old.text), old.id)
    };
    replaced.iter().map(lines).collect()
}

pub fn memories(memories: &[Memory], empty: &str) -> String {
    table(&HEADER, memories.iter().map(|memory| row(memory, false)), empty)
}

fn row(memory: &Memory, lapsed: bool) -> Vec<String> {
    let text = one_line(&memory.text) + &if lapsed { format!(" ({LAPSED})") } else { String::new() };
    let lines: Vec<_> = [text].into_iter().chain(quotes(memory).take(1)).collect();
    vec![memory.id.to_string(), name(&memory.state), lines.join("\n")]
}

fn details(&Shown { memory, lapsed, ref provenance, .. }: &Shown) -> String {
    let reason = memory.held_reason.map_or_else(String::new, |reason| format!(" ({})", name(&reason)));
    let scope = serde_json::json!(memory.scope);
    let part = |key: &str| one_line(scope[key].as_str().unwrap_or_default());
    let metadata = memory.metadata.iter().map(|(key, value)| format!("{key}: {value}"));
    let facts = [
        ("Memory", memory.text.lines().map(one_line).collect::<Vec<_>>().join("\n")),
        ("Id", memory.id.to_string()),
        ("State", name(&memory.state) + &reason),
        ("Plan", if lapsed { LAPSED } else { "" }.into()),
        ("Pinned", if memory.pinned { "yes" } else { "" }.into()),
        ("From", listed(provenance.iter().map(|it| it.file.clone().or(it.format.clone()).unwrap_or(name(&it.origin))))),
        ("Written by", listed(&memory.client)),
        ("User", part("user_id")),
        ("Agent", part("agent_id")),
        ("Run", part("run_id")),
        ("App", part("app_id")),
        ("True from", listed(memory.valid_from)),
        ("True until", listed(memory.valid_to)),
        ("Expires", listed(memory.expiration_date)),
        ("Superseded by", listed(memory.superseded_by)),
        ("Conflicts with", listed(&memory.conflicts_with)),
        ("Categories", listed(memory.categories.iter().map(name))),
        ("Entities", listed(&memory.entities)),
        ("Metadata", listed(metadata)),
        ("Learned", memory.created_at.local()),
        ("Changed", memory.updated_at.local()),
    ];
    fields(facts.into_iter().chain(quotes(memory).map(|quote| ("Source", quote))))
}

fn quotes(memory: &Memory) -> impl Iterator<Item = String> {
    memory.sources.iter().map(|source| format!("“{}”", one_line(&source.quote)))
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    one_line(&items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}
