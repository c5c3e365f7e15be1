//! The first run, and Settings: profiles, the theme, the queue's failures and the vault's check.

use rosemary_models::{CATALOG, Embedder};
use rusqlite::Connection;

use crate::harness::{Home, Window, alone};

#[test]
fn the_first_run_takes_a_language_explains_the_download_and_says_why_it_failed() {
    let _alone = alone();
    let mut home = Home::new();
    home.models = home.path("no-models");
    let window = Window::open(&home);

    let gigabytes = CATALOG.iter().map(|entry| entry.download_bytes()).sum::<u64>() as f64 / 1e9;
    assert!(window.read("model-details").contains(&format!("{gigabytes:.1} GB to download")));
    window.screenshot("first-run");
    window.click_on("language", "Another language");
    window.click("model-details");
    let welcome = window.read_when("model", |models| !models.is_empty()).join("\n");
    for entry in CATALOG {
        assert!(welcome.contains(entry.name) && welcome.contains(entry.licence), "{}: {welcome}", entry.name);
    }

    window.click("models-folder");
    window.answer_dialog("^Choose the folder", &home.vault());
    assert!(window.read("error").contains("Cannot install from the folder"));
    window.wait_until("document.querySelector('main .primary').textContent.includes('Choose another folder')");
    let on_disk = CATALOG.iter().map(|entry| entry.disk_bytes).sum::<u64>() as f64 / 1e9;
    assert!(window.read("model-details").contains(&format!("{on_disk:.1} GB to install")));
    window.screenshot("first-run-folder");

    window.click("download");
    window.read_when("download", |label| label.concat().contains("again"));
    let error = window.read("error");
    assert!(error.contains("Could not download") && error.contains("Check the network"), "{error}");
    window.assert_accessible();
    let chosen = home.run(&["models", "use"]);
    assert!([&chosen["embedder"], &chosen["next"]].contains(&&Embedder::Multilingual.name().into()), "{chosen}");

    window.click("skip-setup");
    window.click("nav-settings");
    assert!(window.read("get-models").contains("Get the models"));
}

#[test]
fn a_profile_keeps_its_own_memories_and_a_failure_is_shown_and_retried() {
    let _alone = alone();
    let home = Home::new();
    home.run(&["add", "User keeps bees.", "--verbatim"]);
    home.run(&["add", "User audits bridges.", "--verbatim", "--user", "work"]);
    let chats = home.path("chats.jsonl");
    std::fs::write(&chats, r#"{"messages": [{"role": "user", "content": "Thanks, that helps."}]}"#).unwrap();
    home.run(&["import", chats.to_str().unwrap(), "--extract-later"]);
    // What a job that has crashed the model each time leaves behind.
    let vault = Connection::open(home.vault().join("vault.db")).unwrap();
    let crash = "UPDATE jobs SET attempts = 9, error = 'The model stopped.' WHERE message_id IS NOT NULL";
    assert_eq!(vault.execute(crash, []), Ok(1));
    drop(vault);
    let window = Window::open(&home);

    window.click("nav-settings");
    assert!(window.read("failure").contains("The model stopped."));
    window.screenshot("settings");
    window.click("retry-failed");
    window.read_when("failure", <[String]>::is_empty);

    window.click("theme-dark");
    window.wait_until("document.documentElement.dataset.theme === 'dark'");
    window.click("check-vault");
    assert!(window.read("check-report").contains("No fault in 2 memories"));

    window.click("use-profile");
    window.read_when("current-profile", |name| name.len() == 1 && name[0].contains("work"));
    window.click("nav-memories");
    assert!(window.read("memory-text").contains("bridges"));
    let page = window.text();
    assert!(!page.contains("bees") && !page.contains("Thanks"), "{page}");
}
