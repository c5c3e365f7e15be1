//! Each bad input gets a message with its cause and its remedy, and nothing stored is lost.

use std::fs;

use rosemary_models::{CATALOG, CHAT};
use serde_json::{Value, json};

use crate::harness::{Home, Namespace, alone, fill, installed_models, text};

const UNKNOWN_ID: &str = "01890a5d-ac96-774b-bcce-b302099a8057";

#[test]
fn without_models_memories_stay_readable() {
    let mut home = Home::new();
    let kept = keep(&home);
    home.models = home.path("no-models");
    for command in [&["search", "bees"][..], &["chat", "--private", "Hello"], &["bench"]] {
        home.refuses(command, &["is not installed", "rosemary models pull"]);
    }
    assert_eq!(home.results(&["list", "--all"]), [kept]);
}

#[test]
fn a_damaged_model_leaves_the_message_queued_until_it_is_mended() {
    let _alone = alone();
    let mut home = Home::new();
    keep(&home);
    // A memory that was kept as written is given its claim later.
    home.run(&["extract"]);
    let kept = home.results(&["list"]).remove(0);
    home.damage_model(&CHAT);

    home.refuses(&["add", "I work as a pilot."], &[CHAT.name, "is damaged", "rosemary models pull"]);
    assert_eq!(home.run(&["queue"])["waiting"], 1);
    assert_intact(&home, &kept);

    home.models = installed_models();
    assert_eq!(
        home.run(&["extract"]),
        json!({"messages": 1, "memories": 1, "failed": [], "unread": 0, "unwritten": 0})
    );
    assert_eq!(home.results(&["list"])[1]["sources"][0]["quote"].as_str().map(|it| it.contains("pilot")), Some(true));
}

#[test]
fn a_download_without_a_network_installs_nothing() {
    let mut home = Home::new();
    let kept = keep(&home);
    (home.models, home.namespace) = (home.path("no-models"), Some(Namespace::new()));
    home.refuses(&["models", "pull"], &["Could not download", "unreachable", "Check the network", "resumes"]);
    assert!(home.results(&["models", "list"]).iter().all(|model| model["installed"] == false));
    assert_eq!(home.results(&["list", "--all"]), [kept]);
}

#[test]
fn a_full_disk_loses_nothing() {
    let mut home = Home::new();
    let (vault, export) = (home.vault(), home.vault().join("export.json"));
    let disk = home.namespace.insert(Namespace::new()).mount_disk(&vault, 8);
    let kept = keep(&home);
    home.run(&["export", text(&export)]);
    let exported = fs::read(disk.join("export.json")).unwrap();

    let filler = fill(&disk, 0);
    let add = ["add", "--verbatim", "User plays chess."];
    home.refuses(&add, &["disk", "full"]);

    // With room to open the vault but not to finish, the write fails part of the way through.
    filler.set_len(filler.metadata().unwrap().len() - 64_000).unwrap();
    let long = write_lines(&home, &[conversation(&"Tell me more about the weather. ".repeat(10_000))]);
    home.refuses(&["import", "--extract-later", &long], &["disk", "is full", "Free some space"]);

    home.models = vault.join("models");
    home.refuses(
        &["models", "pull", "--from", text(&installed_models())],
        &[CATALOG[0].name, "is full", "Free some space"],
    );
    home.models = installed_models();

    filler.set_len(0).unwrap();
    assert_intact(&home, &kept);
    assert_eq!(fs::read(disk.join("export.json")).unwrap(), exported);
    assert_eq!(home.results(&add).len(), 1);
}

#[test]
fn a_vault_from_a_newer_version_is_left_untouched() {
    let home = Home::new();
    keep(&home);
    let file = home.vault().join("vault.db");
    home.tamper("PRAGMA user_version = 9999");
    let before = fs::read(&file).unwrap();
    for command in [&["list"][..], &["add", "--verbatim", "User plays chess."], &["erase", "--everything", "--yes"]] {
        home.refuses(command, &["newer Rosemary", "Update Rosemary"]);
    }
    assert!(fs::read(&file).unwrap() == before, "the vault was changed");
}

#[test]
fn an_unknown_id_changes_nothing() {
    let home = Home::new();
    let kept = keep(&home);
    for verb in ["show", "history", "confirm", "delete", "restore"] {
        home.refuses(&[verb, UNKNOWN_ID], &["No memory", "list"]);
    }
    home.refuses(&["edit", UNKNOWN_ID, "User plays chess."], &["No memory", "list"]);
    home.refuses(&["erase", UNKNOWN_ID, "--yes"], &["No memory", "List your memories"]);
    home.refuses(&["erase", "--conversation", UNKNOWN_ID, "--yes"], &["No conversation"]);
    assert_intact(&home, &kept);
}

#[test]
fn empty_text_changes_nothing() {
    let home = Home::new();
    let kept = keep(&home);
    let id = kept["id"].as_str().unwrap();
    let commands: [&[&str]; 7] = [
        &["add"],
        &["add", "--verbatim"],
        &["edit", id],
        &["search"],
        &["chat"],
        &["erase", "--yes", "--text"],
        &["erase", "--yes", "--entity"],
    ];
    for command in commands {
        for blank in ["", " \n\t"] {
            home.refuses(&[command, &[blank]].concat(), &["is empty", "Give it some text"]);
        }
    }
    assert_intact(&home, &kept);
}

#[test]
fn a_malformed_line_is_named_and_the_others_are_imported() {
    let home = Home::new();
    let kept = keep(&home);
    let broken = r#"{"messages": [{"role": "user", "content": "cut sh"#.to_owned();
    let only_broken = write_lines(&home, std::slice::from_ref(&broken));
    home.refuses(&["import", "--extract-later", &only_broken], &["lines.jsonl"]);
    assert_intact(&home, &kept);

    let file = write_lines(&home, &[conversation("The first line."), broken, conversation("The third line.")]);
    let report = home.run(&["import", "--extract-later", &file]);
    let [skip] = report["skipped"].as_array().unwrap().as_slice() else { panic!("{report}") };
    assert!(skip["where"].as_str().unwrap().ends_with("2"), "{skip}");
    assert!(skip["reason"].as_str().unwrap().contains("JSON"), "{skip}");
    assert_eq!((&report["messages"], home.results(&["conversations"]).len()), (&json!(2), 2));
    assert_eq!(home.results(&["list", "--all"]), [kept]);
}

/// Stores the memory that must survive.
fn keep(home: &Home) -> Value {
    home.results(&["add", "--verbatim", "User keeps bees."]).remove(0)
}

#[track_caller]
fn assert_intact(home: &Home, kept: &Value) {
    assert_eq!(home.results(&["list", "--all"]), std::slice::from_ref(kept));
    assert_eq!(home.run(&["check"])["faults"], json!([]));
}

fn conversation(message: &str) -> String {
    json!({"created_at": "2025-01-01T12:00:00Z", "messages": [{"role": "user", "content": message}]}).to_string()
}

fn write_lines(home: &Home, lines: &[String]) -> String {
    home.write("lines.jsonl", lines.join("\n"))
}
