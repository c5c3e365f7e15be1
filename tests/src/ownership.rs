//! The command on the vault as a whole: its passphrase, backups, undoing an import, and removing everything.

use std::fs;

use rosemary_models::CATALOG;
use serde_json::json;

use crate::harness::{Home, text};

fn import_list(home: &Home, memory: &str) {
    let file = home.write("list.csv", format!("\u{feff}My notes\r\n\r\nMemory;Date\r\n{memory};2024-02-29\r\n"));
    assert_eq!(home.run(&["import", "--embed-later", &file])["memories"], 1);
    fs::remove_file(file).unwrap();
}

#[test]
fn an_export_asks_a_person_before_it_overwrites_and_does_not_ask_a_script() {
    let home = Home::new();
    import_list(&home, "User breeds axolotls.");
    let diary = home.write("diary.md", "Dear diary");
    let written = || fs::read_to_string(&diary).unwrap();

    let shown = home.on_terminal(["export", &diary], "n");
    assert!(shown.contains("Overwrite it?") && shown.contains("Nothing was written"), "{shown}");
    assert_eq!(written(), "Dear diary");
    home.on_terminal(["export", &diary], "y");
    assert!(written().contains("axolotls"));

    home.write("diary.md", "The last export");
    home.run(&["export", &diary]);
    assert!(written().contains("axolotls"));
}

#[test]
fn an_export_of_other_profiles_is_restored_once_a_person_has_seen_their_names() {
    let (old, home) = (Home::new(), Home::new());
    old.run(&["policy", "set", "hold", "--category", "work", "--user", "club"]);
    let export = old.path("all.json").display().to_string();
    old.run(&["export", &export]);
    let policy = |home: &Home| home.run(&["policy", "--user", "club"]);

    let shown = home.on_terminal(["import", &export], "n");
    assert!(shown.contains("“club”") && shown.contains("Nothing of it was restored"), "{shown}");
    assert_ne!(policy(&home), policy(&old));
    home.on_terminal(["import", &export], "y");
    assert_eq!(policy(&home), policy(&old));
    assert!(Home::new().run(&["import", &export])["notes"].to_string().contains("“club”"));
}

#[test]
fn an_encrypted_vault_opens_only_with_its_passphrase_and_comes_back_from_its_backup() {
    let mut home = Home::new();
    let backup = home.path("backup.db");
    let backup = text(&backup);
    import_list(&home, "User breeds axolotls.");
    home.refuses(&["passphrase", "set"], &["no terminal", "ROSEMARY_NEW_PASSPHRASE"]);
    home.passphrase = Some("open sesame");
    assert_eq!(home.run(&["passphrase", "set"]), json!({"encrypted": true, "in_keyring": false}));
    home.run(&["backup", backup]);
    home.refuses(&["backup", backup], &["exists", "--restore", "--yes"]);
    assert!(home.files_holding("axolotl").is_empty());

    for (passphrase, phrases) in
        [(None, ["is encrypted", "ROSEMARY_PASSPHRASE"]), (Some("guess"), ["wrong passphrase", "Nothing"])]
    {
        home.passphrase = passphrase;
        home.refuses(&["erase", "--everything", "--yes"], &phrases);
        home.refuses(&["backup", "--restore", "--yes", backup], &phrases);
    }
    home.passphrase = Some("open sesame");
    home.refuses(&["import", "--undo"], &["1 memory", "--yes"]);
    assert_eq!(home.run(&["import", "--undo", "--yes"])["checked"]["texts"], 1);
    assert_eq!(home.results(&["list"]).len() + home.results(&["imports"]).len(), 0);
    home.refuses(&["backup", "--restore", backup], &["replaces the vault", "--yes"]);
    home.run(&["backup", "--restore", "--yes", backup]);
    assert_eq!(home.results(&["list"])[0]["memory"], "User breeds axolotls.");
}

#[test]
fn automatic_backups_are_named_by_an_erasure_and_by_a_damaged_vault() {
    let home = Home::new();
    let folder = home.path("backups");
    import_list(&home, "User breeds axolotls.");
    import_list(&home, "User grows quinces.");
    let started = home.run(&["backup", "--every", "7", "--to", text(&folder), "--keep", "3"]);
    assert_eq!((&started["schedule"]["keep"], &home.run(&["backup", "--status"])), (&json!(3), &started));
    let first = started["backups"][0]["file"].as_str().unwrap();

    let erased = home.command(&["erase", "--yes", "--text", "axolotls"]).output().unwrap();
    let said = String::from_utf8_lossy(&erased.stderr);
    assert!(erased.status.success() && said.contains(first) && said.contains("--replace"), "{said}");
    home.refuses(&["backup", "--replace"], &[first, "--yes"]);
    let replaced = home.run(&["backup", "--replace", "--yes"]);
    assert!(home.files_holding("axolotl").is_empty());

    let newest = replaced["backups"][0]["file"].as_str().unwrap();
    fs::write(home.vault().join("vault.db"), "").unwrap();
    for command in [&["list"][..], &["backup", "--replace", "--yes"], &["backup", "--yes", newest]] {
        home.refuses(command, &["is damaged", "--restore", newest]);
    }
    home.run(&["backup", "--restore", "--yes", newest]);
    assert_eq!(home.results(&["list"])[0]["memory"], "User grows quinces.");

    fs::remove_dir_all(&folder).unwrap();
    home.refuses(&["backup", "--replace", "--yes"], &["is missing"]);
    assert!(home.run(&["backup", "--stop"])["schedule"].is_null());
}

#[test]
fn after_a_jump_of_the_clock_lifetimes_erase_only_once_the_date_is_confirmed() {
    let home = Home::new();
    let chat = home.write("chat.jsonl", r#"{"messages": [{"role": "assistant", "content": "Quinces ripen late."}]}"#);
    home.run(&["import", "--embed-later", &chat]);
    home.run(&["policy", "keep", "--messages", "3650"]);
    // As if the message was said, and Rosemary last used, decades before the day that the clock now shows.
    home.tamper(
        "DELETE FROM jobs; UPDATE messages SET said_on = '2001-01-01';
         UPDATE lifetimes SET seen_on = '2001-01-01', counted_to = '2001-01-01'",
    );
    home.refuses(&["policy", "keep"], &["clock has jumped", "Today is", "1 message", "--yes"]);
    assert_eq!(home.run(&["check"])["messages"], 1);
    home.run(&["policy", "keep", "--yes"]);
    assert_eq!(home.run(&["check"])["messages"], 0);
}

#[test]
fn removing_all_data_takes_what_is_rosemarys_and_nothing_else() {
    let mut home = Home::new();
    home.models = home.path("models");
    import_list(&home, "User breeds axolotls.");
    let ours = [home.path("data/app.rosemary.desktop/storage"), home.models.join(CATALOG[0].name).join("weights")];
    let theirs = [home.path("data/other/storage"), home.models.join("mine.gguf")];
    for file in ours.iter().chain(&theirs) {
        fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(file, "")).unwrap();
    }
    home.refuses(&["remove-data"], &["Nothing was removed", "--yes"]);
    home.run(&["remove-data", "--yes"]);
    assert_eq!([&home.vault(), &ours[0], &ours[1]].map(|path| path.exists()), [false, false, true]);
    home.run(&["remove-data", "--yes", "--models"]);
    assert!(!ours[1].exists() && !home.vault().exists() && theirs.iter().all(|file| file.exists()));
}
