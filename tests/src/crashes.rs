//! Kills, a full disk and rival processes lose nothing that was acknowledged, and leave `check` clean.
//!
//! `make kills` runs these with 50 kills of each kind.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Home, Killer, Namespace, alone, fill, text};

/// Enough for several commits, and for a rewrite of the vault to take a while.
const CHATS: usize = 2_500;

#[test]
fn a_killed_import_is_finished_by_the_next_without_loss_or_duplicates() {
    let (home, mut killer, mut acknowledged) = (Home::new(), Killer::new(), 0);
    while killer.has_kills_left() {
        let file = chats(&home, &format!("round{acknowledged}"), CHATS);
        let import = ["import", "--embed-later", &file];
        if killer.run(home.command(&import)) {
            assert!(messages(&home) >= acknowledged);
            home.run(&import);
        }
        acknowledged += CHATS;
        assert_eq!((messages(&home), &home.run(&["queue"])["waiting"]), (acknowledged, &json!(acknowledged)));
    }
}

#[test]
fn a_killed_extraction_ends_with_the_memories_of_one_that_was_not() {
    let (_alone, home, mut killer, mut expected) = (alone(), Home::new(), Killer::new(), None);
    let said = ["I live in Ghent.", "My cat is called Nutmeg.", "I moved to Bergen last week.", "I play the oboe."];
    let turns = said.map(|said| json!({"role": "user", "content": said}));
    let file = home.write("chat.jsonl", json!({"created_at": "2025-01-10T12:00:00Z", "messages": turns}).to_string());
    for round in 1.. {
        let user = format!("user{round}");
        home.run(&["import", "--embed-later", "--user", &user, &file]);
        while killer.run(home.command(&["extract", "--retry"])) {
            assert_eq!(messages(&home), round * said.len());
        }
        let summary = |it: &Value| (it["memory"].clone(), it["state"].clone(), it["sources"].as_array().unwrap().len());
        let learned: Vec<_> = home.results(&["list", "--all", "--user", &user]).iter().map(summary).collect();
        assert!(learned.len() >= said.len(), "{learned:?}");
        assert_eq!(&learned, expected.get_or_insert(learned.clone()));
        if !killer.has_kills_left() {
            break;
        }
    }
}

#[test]
fn a_killed_erasure_has_either_changed_nothing_or_leaves_no_byte() {
    let (home, mut killer, mut round) = (filled(Home::new()), Killer::new(), 0);
    while killer.has_kills_left() {
        round += 1;
        let word = format!("zibeline{round}x");
        let list = home.write("list.json", json!([{"memory": format!("User owns {word}.")}]).to_string());
        home.run(&["import", "--embed-later", &list, &chats(&home, &word, 1)]);
        fs::remove_file(list).and_then(|()| fs::remove_file(home.path(&format!("{word}.jsonl")))).unwrap();
        let erase = ["erase", "--yes", "--text", &word];
        if killer.run(home.command(&erase)) && home.results(&["list"]).len() == 1 {
            let receipt = home.run(&erase);
            assert_eq!((&receipt["memories"], &receipt["messages"]), (&json!(1), &json!(1)));
        }
        assert_eq!((messages(&home), home.files_holding(&word)), (CHATS + round, vec![]));
    }
}

#[test]
fn a_killed_change_of_passphrase_leaves_the_old_one_or_the_new() {
    let (mut home, mut killer) = (filled(Home::new()), Killer::new());
    while killer.has_kills_left() {
        let (verb, new) = match home.passphrase {
            None => ("set", Some("first")),
            Some("first") => ("set", Some("second")),
            Some(_) => ("remove", None),
        };
        let mut change = home.command(&["passphrase", verb]);
        change.env("ROSEMARY_NEW_PASSPHRASE", new.unwrap_or_default());
        let was_killed = killer.run(change);
        let status = home.command(&["passphrase"]).output().unwrap().stdout;
        let is_as_before =
            serde_json::from_slice(&status).is_ok_and(|it: Value| it["encrypted"] == home.passphrase.is_some());
        assert!(was_killed || !is_as_before);
        if !is_as_before {
            home.passphrase = new;
        }
        assert_eq!((messages(&home), home.files_holding("filler").is_empty()), (CHATS, home.passphrase.is_some()));
    }
}

#[test]
fn a_full_disk_stops_an_erasure_or_a_new_passphrase_and_loses_nothing() {
    let mut home = Home::new();
    let vault = home.vault();
    let disk = home.namespace.insert(Namespace::new()).mount_disk(&vault, 24);
    let mut home = filled(home);
    let holds =
        |word: &str| fs::read(disk.join("vault.db")).unwrap().windows(word.len()).any(|it| it == word.as_bytes());
    // There is room for a transaction, but not for a second copy of the vault.
    let ballast = fill(&disk, 400_000);

    home.passphrase = Some("hive");
    home.refuses(&["passphrase", "set"], &["is full"]);
    home.passphrase = None;
    home.refuses(&["backup", text(&vault.join("copy.db"))], &["is full"]);
    assert!(holds("filler 1234 of"));
    home.refuses(&["erase", "--yes", "--text", "filler 1234 of"], &["is full", "The next start finishes"]);
    let list = home.command(&["conversations"]).output().unwrap();
    assert!(list.status.success() && String::from_utf8_lossy(&list.stderr).contains("could not be finished"));

    ballast.set_len(0).unwrap();
    assert!(messages(&home) == CHATS && !holds("filler 1234 of") && holds("filler 1235 of"));
}

#[test]
fn three_processes_write_at_once() {
    const ROUNDS: usize = 6;
    let mut home = Home::new();
    home.passphrase = Some("shared");
    let work = |name: &str| {
        for round in 0..ROUNDS {
            let word = format!("{name}{round}");
            let list = json!([{"memory": format!("User owns {word}.")}, {"memory": format!("User hides {word}.")}]);
            let list = home.write(&format!("{word}.json"), list.to_string());
            home.run(&["import", "--embed-later", &list, &chats(&home, &word, 200)]);
            assert_eq!(home.run(&["erase", "--yes", "--text", &format!("hides {word}")])["memories"], 1);
        }
    };
    std::thread::scope(|threads| drop(["ash", "birch", "cedar"].map(|name| threads.spawn(move || work(name)))));
    assert_eq!((messages(&home), home.results(&["list", "--all"]).len()), (3 * ROUNDS * 200, 3 * ROUNDS));
}

/// Also asserts that `check` is clean.
#[track_caller]
fn messages(home: &Home) -> usize {
    home.run(&["check"])["messages"].as_u64().unwrap() as usize
}

fn filled(home: Home) -> Home {
    let file = chats(&home, "filler", CHATS);
    home.run(&["import", "--embed-later", &file]);
    fs::remove_file(file).map(|()| home).unwrap()
}

fn chats(home: &Home, word: &str, count: usize) -> String {
    let chat = |n| json!({"messages": [{"role": "user", "content": format!("I packed {word} {n} of them today.")}]});
    home.write(&format!("{word}.jsonl"), (0..count).map(|n| format!("{}\n", chat(n))).collect::<String>())
}
