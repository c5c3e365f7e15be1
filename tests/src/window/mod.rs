//! The window, driven by keys and clicks. Its screenshots are left in `target/screenshots`.

mod about;
mod chat;
mod connections;
mod counts;
mod drafts;
mod folders;
mod journal;
mod memories;
mod messages;
mod people;
mod photos;
mod privacy;
mod repairs;
mod review;
mod settings;
mod shell;
mod timeline;
mod undo;

use std::fs;

use rosemary_memory::internal::VaultFolder;
use rosemary_memory::{Folders, Passphrase};
use serde_json::json;

use crate::harness::{Home, Window, alone};
use crate::story::{self, CITY, CORRECTION, NAME, NEW_NAME, QUESTION, STATEMENT};

#[test]
fn a_fact_is_learned_recalled_after_a_restart_corrected_and_erased() {
    let _alone = alone();
    let home = Home::new();
    learn(&Window::open(&home));

    let window = Window::open(&home);
    recall(&window);
    correct(&window);
    story::assert_names_are_on_disk(&home);
    erase(&window);
    story::assert_only_names_are_erased(&home);
    drop(window);
    story::assert_only_names_are_erased(&home);
}

#[test]
fn a_memory_is_dictated_pinned_and_forgotten_and_a_reply_shows_its_excerpt() {
    let _alone = alone();
    let home = Home::new();
    let chats = home.path("chats.json");
    let said = json!([{"role": "user", "content": "Any podcast for the drive?"}, {"role": "assistant", "content": "Try the podcast Harbour Lights."}]);
    fs::write(&chats, said.to_string()).unwrap();
    home.run(&["import", chats.to_str().unwrap()]);
    let window = Window::open(&home);
    assert!(say(&window, "Which podcast did you recommend to me?").contains("Harbour Lights"));
    assert!(window.read("reply-excerpt").contains("Harbour Lights"));
    window.screenshot("excerpt");

    window.click("new-chat");
    assert!(say(&window, "Remember that I keep bees.").contains("will remember"));
    window.click("nav-memories");
    window.click_on("memory-row", "bees");
    window.click("pin");
    window.read("unpin");
    window.read("pinned");
    window.screenshot("pinned");

    window.click("new-chat");
    assert!(say(&window, "Forget that I keep bees.").contains("until you delete"));
    assert!(window.read("offered-text").contains("bees"));
    window.screenshot("offered");
    window.click("offered-delete");
    window.read("offered-undo");
    assert!(home.results(&["search", "bees"]).is_empty());
    window.screenshot("offered-deleted");
}

#[test]
fn an_encrypted_vault_opens_only_for_its_passphrase_and_locks_again() {
    const PASSPHRASE: &str = "thyme lantern orbit gravel";
    let _alone = alone();
    let home = Home::new();
    home.run(&["add", "User keeps bees.", "--verbatim"]);
    let vault = VaultFolder::new(&Folders { home: home.vault(), models: home.models.clone() });
    vault.change_passphrase(None, Some(&Passphrase::new(PASSPHRASE.into()).unwrap())).unwrap();
    let window = Window::open(&home);

    window.write("passphrase", "thyme lantern orbit pebble");
    window.click("unlock");
    assert!(window.read("passphrase-fault").contains("passphrase"));
    window.screenshot("locked");

    window.write("passphrase", PASSPHRASE);
    window.click("unlock");
    window.click("nav-memories");
    assert!(window.read("memory-text").contains("bees"));

    window.click("lock");
    window.read("passphrase");
    assert!(!window.text().contains("bees"));
    // The lock is the engine's too: a page that starts anew is still refused.
    window.reload();
    window.read("passphrase");
    assert!(home.files_holding("keeps bees").is_empty() && home.files_holding(PASSPHRASE).is_empty());
}

fn learn(window: &Window) {
    window.read("composer");
    window.screenshot("1-new-chat");
    say(window, STATEMENT);
    window.read_when("learned", |learned| learned.len() == 2);
    window.screenshot("2-learned");

    window.click("nav-memories");
    let memories = window.read_when("memory-text", |memories| !memories.is_empty());
    story::assert_learned(&memories, &window.read_when("memory-quote", |quotes| !quotes.is_empty()));
    window.screenshot("3-memories");
}

fn recall(window: &Window) {
    window.click("new-chat");
    let reply = say(window, QUESTION);
    assert!(reply.contains(NAME), "{reply}");
    window.read_when("reply-used", |used| used.iter().any(|memory| memory.contains(NAME)));
    window.screenshot("4-recalled");
}

fn correct(window: &Window) {
    window.click("nav-memories");
    window.write("memory-search", "dog");
    window.read_when("memory-text", |found| found.len() == 1 && found[0].contains(NAME));
    window.click_on("memory-row", NAME);
    assert!(window.read("detail-quote").contains(NAME));
    window.screenshot("5-detail");

    window.click("correct");
    let spoken = CORRECTION.replace("User's", "Your");
    window.write("correct-text", &spoken);
    window.click("correct-save");
    window.read_when("detail-text", |text| text == [spoken.as_str()]);
    let history = window.read_when("history-entry", |history| history.len() == 2);
    assert!(history[0].contains(NAME) && history[1].contains(NEW_NAME), "{history:?}");
    window.screenshot("6-corrected");
}

fn erase(window: &Window) {
    window.click("erase");
    let preview = window.read("erase-preview");
    assert!(preview.contains(NAME) && preview.contains(NEW_NAME), "{preview}");
    window.screenshot("7-erase-preview");

    window.click("erase-confirm");
    window.read("erase-receipt");
    window.screenshot("8-erase-receipt");
    window.click("erase-close");
    assert!(window.read("memory-text").contains(CITY));

    window.click_on("conversation", CITY);
    assert!(window.read("learned").contains(CITY));
    let page = window.text();
    assert!(!page.contains(NAME) && !page.contains(NEW_NAME), "{page}");
    window.screenshot("9-erased");

    window.click("nav-privacy");
    window.read("export");
    window.screenshot("10-privacy");
}

/// Sends the first message of a conversation, and returns the whole reply.
fn say(window: &Window, message: &str) -> String {
    window.write("composer", message);
    window.click("send");
    window.read("reply");
    window.read_when("stop", <[String]>::is_empty);
    window.read("reply")
}
