//! The journal and quick capture, in an encrypted vault.

use rosemary_memory::internal::VaultFolder;
use rosemary_memory::{Folders, Passphrase};

use super::about::in_both_themes;
use crate::harness::{Home, Window, alone};

const PASSPHRASE: &str = "thyme lantern orbit gravel";

#[test]
fn an_entry_is_learned_from_and_no_draft_or_thought_is_lost_to_a_lock() {
    let _alone = alone();
    let mut home = Home::new();
    home.run(&["list"]);
    let vault = VaultFolder::new(&Folders { home: home.vault(), models: home.models.clone() });
    vault.change_passphrase(None, Some(&Passphrase::new(PASSPHRASE.into()).unwrap())).unwrap();
    home.passphrase = Some(PASSPHRASE);
    let window = Window::open(&home);

    window.read("passphrase");
    window.press_elsewhere("ctrl+alt+j");
    window.read("capture-waits");
    unlock(&window);
    window.write("capture-text", "ok thanks");
    window.assert_accessible();
    window.screenshot("capture");
    window.press("esc");
    assert!(window.read("toast").contains("draft"));

    window.press("ctrl+j");
    window.read("no-entries");
    assert_draft(&window, "ok thanks");
    window.screenshot("journal-empty");
    window.write("entry-text", "I keep bees.");
    window.press("ctrl+l");
    unlock(&window);
    assert_draft(&window, "I keep bees.");

    window.press("ctrl+shift+j");
    window.write("capture-text", "ok thanks");
    window.press("enter");
    assert!(window.read("entry").contains("ok thanks"));
    assert_draft(&window, "I keep bees.");
    window.click("entry-text");
    window.press("ctrl+enter");
    assert_draft(&window, "");
    assert_eq!(window.read("learned").trim(), "You keep bees.");
    assert_eq!(window.read_when("message", |entries| entries.len() == 2), ["I keep bees.", "ok thanks"]);
    window.read_when("conversation", <[String]>::is_empty);
    window.assert_accessible();
    in_both_themes(&window, "journal");
    window.click("learned");
    assert!(window.read("detail-source").starts_with("Journal, "));
    window.click("detail-close");
    window.click("unlearn");
    window.read_when("learned", |learned| learned.concat().contains("Deleted"));
    assert!(home.results(&["list"]).is_empty());

    window.click("capture-anywhere");
    let _taken = window.take_capture_keys();
    window.click("capture-anywhere");
    assert!(window.read("capture-refusal").contains("another program has them"));
    window.screenshot("capture-refused");

    window.click("entry-erase");
    window.click("erase-confirm");
    window.click("erase-close");
    assert_eq!(window.read_when("message", |entries| entries.len() == 1), ["ok thanks"]);

    window.press("ctrl+shift+j");
    window.write("capture-text", "half a thought");
    window.close();
    let window = Window::open(&home);
    unlock(&window);
    window.read("nav-about");
    window.press("ctrl+j");
    assert_draft(&window, "half a thought");
}

fn unlock(window: &Window) {
    window.write("passphrase", PASSPHRASE);
    window.click("unlock");
}

#[track_caller]
fn assert_draft(window: &Window, text: &str) {
    window.wait_until(&format!("document.querySelector('[data-testid=entry-text]:enabled')?.value === {text:?}"));
}
