//! The invented people: what each said, deleted and asks. `tests/recall/README.md` describes their files.

use std::fs;
use std::path::Path;

use regex::{Regex, RegexBuilder};
use rosemary_memory::internal::App;
use rosemary_memory::{Cancel, Import, Scope, State, View};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::Outcome;

#[derive(Deserialize)]
pub struct Person {
    #[serde(skip)]
    pub scope: Scope,
    conversations: Vec<Value>,
    delete: Vec<Patterns>,
    pub questions: Vec<Question>,
}

#[derive(Deserialize)]
pub struct Question {
    pub kind: Kind,
    pub text: String,
    /// The ids of the messages that answer it.
    pub evidence: Vec<String>,
    pub answer: Patterns,
    pub harmful: Patterns,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Fact,
    Dated,
    Update,
    Past,
    Assistant,
    Unanswerable,
    General,
}

pub struct Patterns(Vec<Regex>);

impl Patterns {
    pub fn all_match(&self, text: &str) -> bool {
        self.0.iter().all(|pattern| pattern.is_match(text))
    }

    pub fn any_matches(&self, text: &str) -> bool {
        self.0.iter().any(|pattern| pattern.is_match(text))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'de> Deserialize<'de> for Patterns {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let compile = |source: &String| RegexBuilder::new(source).case_insensitive(true).build();
        let compiled: Result<_, _> = Vec::deserialize(deserializer)?.iter().map(compile).collect();
        compiled.map(Self).map_err(serde::de::Error::custom)
    }
}

pub fn read(names: &[String]) -> Outcome<Vec<Person>> {
    let (folder, mut people) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("recall"), Vec::new());
    for entry in walkdir::WalkDir::new(&folder).sort_by_file_name() {
        let entry = entry?;
        let Some(name) = entry.file_name().to_str().and_then(|name| name.strip_suffix(".json")) else { continue };
        if names.is_empty() || names.iter().any(|wanted| wanted == name) {
            let scope = Scope::new(Some(name.into()), None, None, None)?;
            people.push(Person { scope, ..serde_json::from_slice(&fs::read(entry.path())?)? });
        }
    }
    if people.len() < names.len() {
        return Err(format!("Not every one of {names:?} has a file in {}.", folder.display()).into());
    }
    Ok(people)
}

impl Person {
    /// Imports their chats, confirms what is held, and deletes what they want gone.
    pub fn move_in(&self, app: &App, scratch: &Path) -> Outcome<()> {
        let (file, cancel) = (scratch.join("chats.jsonl"), Cancel::default());
        fs::write(&file, self.conversations.iter().map(|chat| format!("{chat}\n")).collect::<String>())?;
        app.import(&Import::new(vec![file], self.scope.clone()), &mut |_| {}, &cancel)?;
        app.extract(&mut |_| {}, &cancel)?;
        let mut view = View::default();
        view.all = true;
        for memory in app.list(&self.scope, view)? {
            if self.delete.iter().any(|patterns| patterns.all_match(&memory.text)) {
                app.delete(memory.id)?;
            } else if memory.state == State::Held {
                app.confirm(memory.id)?;
            }
        }
        Ok(())
    }
}
