//! Watched folders and automatic backups, which work while the user does nothing.

use std::fs;

use crate::harness::{Home, Window, alone, text};

#[test]
fn a_watched_note_is_learned_edited_renamed_and_removed() {
    let _alone = alone();
    let home = Home::new();
    let notes = home.path("notes");
    let believes = |window: &Window, word: &str| {
        window.read_when("memory-text", |all| all.len() == 1 && all[0].contains(word));
    };
    fs::create_dir(&notes).unwrap();
    fs::write(notes.join("Lease.zip"), b"PK\x03\x04").unwrap();
    let window = Window::open(&home);
    window.click("nav-import");
    window.click("watch-folder");
    window.answer_dialog("^Choose a folder to watch", &notes);
    assert!(window.read("watched-folder").ends_with("notes"));
    assert!(window.read("skip").starts_with("Lease.zip: The zip is damaged"));
    window.assert_accessible();
    window.screenshot("watched-folder");

    fs::remove_file(notes.join("Lease.zip")).unwrap();
    fs::write(notes.join("Music.md"), "I play the cello.").unwrap();
    window.read_when("skip", <[String]>::is_empty);
    window.click("nav-memories");
    believes(&window, "cello");
    assert_eq!(window.read("memory-source"), "Music");

    // As an editor saves.
    fs::write(notes.join(".Music.md.new"), "I play the oboe.").unwrap();
    fs::rename(notes.join(".Music.md.new"), notes.join("Music.md")).unwrap();
    believes(&window, "oboe");
    let learned = home.results(&["list"]);

    fs::rename(notes.join("Music.md"), notes.join("Evenings.md")).unwrap();
    window.read_when("memory-source", |sources| sources == ["Evenings"]);
    assert_eq!(home.results(&["list"]), learned);
    window.click("memory-row");
    assert!(window.read("detail-source").starts_with("Evenings, "));
    window.screenshot("watched-memory");

    fs::rename(&notes, home.path("away")).unwrap();
    window.click("unreachable-folders");
    assert!(window.read("error").contains("missing"));
    window.set_theme("dark");
    window.screenshot("watched-missing");
    assert_eq!(home.results(&["list"]), learned);
    fs::rename(home.path("away"), &notes).unwrap();
    window.click("sync-folder");
    window.read_when("error", <[String]>::is_empty);

    window.click("nav-memories");
    believes(&window, "oboe");
    fs::remove_file(notes.join("Evenings.md")).unwrap();
    window.read_when("memory-text", <[String]>::is_empty);
    assert_eq!(fs::read_dir(&notes).unwrap().count(), 0);

    window.click("nav-import");
    window.click("erase-folder");
    assert!(window.read("erase-preview").contains(text(&notes.canonicalize().unwrap())));
    window.click("erase-confirm");
    window.click("erase-close");
    window.read_when("watched-folder", <[String]>::is_empty);
    assert!(home.files_holding("oboe").is_empty() && home.files_holding("Evenings").is_empty());
}

#[test]
fn automatic_backups_are_offered_set_up_replaced_after_an_erasure_mended_and_stopped() {
    let _alone = alone();
    let home = Home::new();
    let (copies, away) = (home.path("copies"), home.path("away"));
    let list: String = (1..20).map(|number| format!("User owns hive {number}.\n")).collect();
    fs::create_dir(&copies).unwrap();
    home.run(&["queue", "pause"]);
    home.run(&["import", "--embed-later", &home.write("list.csv", format!("memory\n{list}User breeds axolotls.\n"))]);
    fs::remove_file(home.path("list.csv")).unwrap();
    let window = Window::open(&home);

    window.click("accept-backups");
    window.click("choose-backup-folder");
    window.answer_dialog("^Choose a folder for backups", &copies);
    window.read_when("backup-folder", |folder| folder[0].ends_with("copies"));
    window.assert_accessible();
    window.screenshot("backups-dialog");
    window.click("confirm");
    window.read("backup");
    window.read_when("accept-backups", <[String]>::is_empty);

    window.write("erase-text", "axolotls");
    window.press("enter");
    assert!(window.read("stale-backups").contains("1 backup"));
    window.click("erase-confirm");
    window.read("replace-backups");
    assert_eq!(home.files_holding("axolotls").len(), 1);
    window.assert_accessible();
    window.screenshot("backups-stale");
    window.click("replace-backups");
    window.read("backups-replaced");
    assert!(home.files_holding("axolotls").is_empty());
    window.click("erase-close");

    // With its last backup gone, the next is due at once.
    fs::rename(&copies, &away).unwrap();
    let record = home.vault().join("backups.json");
    let mut json: serde_json::Value = serde_json::from_slice(&fs::read(&record).unwrap()).unwrap();
    json["backups"] = serde_json::json!([]);
    fs::write(record, json.to_string()).unwrap();
    home.run(&["list"]);
    window.read_when("error", |errors| errors.len() == 2 && errors.iter().all(|error| error.contains("is missing")));
    window.evaluate("document.querySelector('[data-testid=stop-backups]').scrollIntoView({block: 'center'})");
    window.screenshot("backups-failed");
    fs::rename(&away, &copies).unwrap();
    window.click("try-again");
    window.read("backup");
    window.read_when("error", <[String]>::is_empty);

    window.click("stop-backups");
    window.read_when("set-up-backups", |buttons| buttons == ["Set up…"]);
    assert!(home.run(&["backup", "--status"])["schedule"].is_null());
}
