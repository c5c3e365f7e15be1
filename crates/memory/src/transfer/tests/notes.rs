//! Importing a note again after it was edited.

use std::fs;

use rosemary_core::{Scope, State};
use rosemary_models::Cancel;
use rosemary_reading::Relation;
use tempfile::TempDir;

use crate::erase::ErasureTarget;
use crate::tests::{Fixture, Told};
use crate::transfer::{Import, ImportReport};

const THINGS: [&str; 4] = ["bees", "goats", "ducks", "ferrets"];

struct Notes {
    f: Fixture,
    folder: TempDir,
}

impl Notes {
    fn new() -> Self {
        let f = Fixture::new();
        for thing in THINGS {
            let facts = vec![format!("User keeps {thing}.")];
            f.models.read_as(&format!("I keep {thing}."), Told { facts, ..Told::default() });
        }
        Self { f, folder: TempDir::new().unwrap() }
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn import_with(&self, set: impl FnOnce(&mut Import)) -> ImportReport {
        let mut import = Import::new(vec![self.folder.path().to_owned()], Scope::default());
        set(&mut import);
        self.f.app.import(&import, &mut |_| {}, &Cancel::default()).unwrap()
    }

    /// Saves one note, imports the folder and learns from it.
    fn save(&self, text: &str) -> ImportReport {
        self.write("farm.md", text);
        let report = self.import_with(|_| {});
        self.learn();
        report
    }

    fn learn(&self) {
        assert!(self.f.app.extract(&mut |_| {}, &Cancel::default()).unwrap().failed.is_empty());
    }

    fn kept(&self) -> Vec<&'static str> {
        let mut believed = self.f.all_memories();
        believed.retain(|memory| memory.state.is_believed());
        THINGS.into_iter().filter(|thing| believed.iter().any(|memory| memory.text.contains(thing))).collect()
    }
}

#[test]
fn an_edit_withdraws_what_only_the_old_text_said_and_reads_only_what_changed() {
    let notes = Notes::new();
    notes.save("I keep bees.\n\nI keep goats.\n\nI keep ducks.");
    notes.write("farm.md", "I keep bees.\n\nI keep ferrets.\n\nI keep ducks.");
    let foretold = notes.import_with(|import| import.dry_run = true);
    assert_eq!(notes.kept(), ["bees", "goats", "ducks"]);
    let report = notes.import_with(|_| {});
    assert_eq!((report.messages, report.known, report.edited), (1, 2, 1));
    assert_eq!(ImportReport { id: None, ..report }, foretold);
    notes.learn();
    assert_eq!((notes.kept(), notes.f.all_memories().len()), (vec!["bees", "ducks", "ferrets"], 4));
    assert_eq!(notes.import_with(|_| {}).edited, 0);
}

#[test]
fn a_sentence_that_an_edit_leaves_in_its_paragraph_keeps_its_memory() {
    let notes = Notes::new();
    notes.save("- I keep bees.\n- I keep goats.");
    notes.write("farm.md", "- I keep bees.\n- I keep ducks.");
    notes.import_with(|_| {});
    assert_eq!(notes.kept(), ["bees"]);
    // Its new paragraph goes before it was ever read.
    notes.save("I keep ferrets.");
    assert_eq!(notes.kept(), ["ferrets"]);
}

#[test]
fn what_was_confirmed_or_is_said_in_another_note_stays() {
    let notes = Notes::new();
    notes.write("other.md", "# Yard\nI keep goats.");
    notes.save("I keep bees.\n\nI keep goats.\n\nI keep ducks.");
    let bees = notes.f.all_memories().into_iter().find(|memory| memory.text.contains("bees")).unwrap();
    notes.f.change(&bees, rosemary_core::Memory::confirm);
    notes.save("");
    assert_eq!(notes.kept(), ["bees", "goats"]);
}

#[test]
fn taking_back_an_edit_or_its_import_brings_the_old_fact_back() {
    let notes = Notes::new();
    notes.save("I keep bees.");
    notes.save("I keep goats.");
    let report = notes.save("I keep bees.");
    assert_eq!((report.messages, report.edited, notes.kept()), (0, 2, vec!["bees"]));
    let id = notes.save("I keep ducks.").id.unwrap();
    notes.f.app.erase(&ErasureTarget::Import(id), None).unwrap();
    notes.learn();
    assert_eq!(notes.kept(), ["bees"]);
}

#[test]
fn what_a_withdrawn_fact_had_replaced_is_believed_again() {
    let notes = Notes::new();
    notes
        .f
        .models
        .judge_with(|later, _| if later.contains("goats") { Relation::PlainlyEnds } else { Relation::BothHold });
    notes.write("2020-01-01.md", "I keep bees.");
    notes.save("I keep goats.");
    assert!(notes.f.all_memories().iter().any(|memory| memory.state == State::Superseded));
    notes.save("The yard was quiet.");
    assert_eq!(notes.kept(), ["bees"]);
}

#[test]
fn a_note_is_followed_through_a_rename_and_when_it_is_imported_alone() {
    let notes = Notes::new();
    notes.save("I keep bees.\n\nI keep goats.");
    notes.save("I keep ducks.\n\nI keep goats.");
    let renamed = notes.folder.path().join("yard.md");
    fs::rename(notes.folder.path().join("farm.md"), &renamed).unwrap();
    let report = notes.import_with(|_| {});
    assert_eq!((report.messages, report.edited), (0, 0));
    notes.write("yard.md", "I keep ducks.");
    notes.import_with(|import| import.files = vec![renamed]);
    assert_eq!(notes.kept(), ["ducks"]);
}

#[test]
fn a_note_that_was_not_read_whole_withdraws_nothing() {
    let notes = Notes::new();
    notes.save("I keep bees.\n\nI keep goats.");
    notes.write("farm.md", b"I keep bees.\n\nI keep go\xe4ts.");
    assert_eq!(notes.import_with(|_| {}).edited, 0);
    notes.write("farm.md", "I keep ducks.");
    notes.import_with(|import| import.since = "2024".parse().ok());
    assert_eq!(notes.kept(), ["bees", "goats"]);
}

#[test]
fn a_restored_vault_still_follows_its_notes() {
    let (before, mut after) = (Notes::new(), Notes::new());
    before.save("I keep bees.\n\nI keep goats.");
    after.f.import("export.json", before.f.export(None)).unwrap();
    after.folder = before.folder;
    assert_eq!(after.save("I keep goats.").edited, 1);
    assert_eq!(after.kept(), ["goats"]);
}

#[test]
fn a_journals_entry_is_followed_from_one_export_to_the_next() {
    let notes = Notes::new();
    for (file, thing) in [("May.json", "bees"), ("June.json", "goats")] {
        let entry = serde_json::json!({"uuid": "A", "creationDate": "2024-05-20T12:00:00Z", "text": format!("I keep {thing}.")});
        notes.f.import(file, serde_json::json!({"entries": [entry]}).to_string()).unwrap();
        notes.learn();
        assert_eq!(notes.kept(), [thing]);
    }
}
