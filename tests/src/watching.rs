//! `watch` from the command line, with no model installed.

use std::fs;

use crate::harness::{Home, text};

#[test]
fn a_folder_is_added_synced_listed_and_removed() {
    let mut home = Home::new();
    home.models = home.path("no-models");
    let notes = home.path("notes");
    let folder = text(&notes);
    home.refuses(&["watch", "add", folder], &[folder]);
    fs::create_dir(&notes).unwrap();
    fs::write(notes.join("Farm.md"), "I keep bees.").unwrap();
    assert_eq!(home.results(&["watch", "add", folder, "--user", "Rui"])[0]["messages"], 1);
    assert!(home.results(&["watch", "list", "--user", "me"]).is_empty());

    fs::write(notes.join("Farm.md"), "I keep goats.").unwrap();
    fs::write(notes.join("Lease.zip"), b"PK\x03\x04").unwrap();
    let synced = home.results(&["watch", "sync", "--embed-later"]).remove(0);
    assert_eq!([&synced["messages"], &synced["edited"]], [1, 1]);
    assert_eq!(home.results(&["watch", "list"])[0]["skipped"][0]["where"], "Lease.zip");

    fs::remove_dir_all(&notes).unwrap();
    assert!(home.results(&["watch", "sync", folder])[0]["folder"]["fault"].is_string());
    home.refuses(&["watch", "remove", folder], &["not watched"]);
    let id = home.results(&["watch", "remove", folder, "--user", "Rui"])[0]["id"].clone();
    assert!(home.results(&["watch", "list"]).is_empty());
    assert_eq!(home.run(&["import", "--undo", id.as_str().unwrap(), "--yes"])["messages"], 2);
}
