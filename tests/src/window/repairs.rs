//! Putting a memory right by keyboard alone, and renaming and merging pages.

use serde_json::json;

use super::undo::{memory, open, quiet_diary, says, state, undo};
use crate::harness::Window;

#[test]
fn a_memory_is_repaired_by_keys_a_page_is_renamed_and_all_of_it_is_undone() {
    let home = quiet_diary();
    home.run(&["policy", "set", "never", "--category", "money"]);
    let window = Window::open(&home);
    window.click("nav-memories");
    let before = memory(&home, "hates camping");
    open(&window, "hates camping");

    choose(&window, "m", "Emeka", "Moved");
    choose(&window, "w", "Freja", "is about Freja");
    choose(&window, "g", "hobb", "under Hobbies");
    choose(&window, "i", "plan", "to Plan");
    choose(&window, "f", "2024-05", "May 2024");
    let repaired = memory(&home, "hates camping");
    assert_eq!([&repaired["entities"], &repaired["categories"]], [&json!(["Freja", "Emeka"]), &json!(["hobbies"])]);
    assert_eq!(["subject", "kind", "time"].map(|it| &repaired["claim"][it]), ["other", "plan", "2024-05"]);
    window.read_when("history-entry", |history| history.concat().contains("Family → Hobbies"));

    ask(&window, "g", "money");
    assert!(window.read("error").contains("never to remember"));
    window.assert_accessible();
    window.screenshot("repairs");

    choose(&window, "s", "hostels", "replaced");
    assert_eq!(state(&home, "in hostels"), "superseded");
    choose(&window, "b", "hostels", "is true beside");
    choose(&window, "y", "hostels", "was replaced by");
    assert_eq!([state(&home, "hates camping"), state(&home, "in hostels")], ["superseded", "confirmed"]);
    choose(&window, "t", "2025", "to 2025");

    // Of several pages, the one to leave is asked for first.
    ask(&window, "m", "Emeka");
    window.wait_until("document.querySelector('dialog[open]')?.ariaLabel === 'Move from Emeka to'");
    window.press("esc s");
    window.read_when("picker-option", |options| options.len() > 1);
    window.assert_accessible();
    window.set_theme("dark");
    window.screenshot("repairs-picker");
    window.set_theme("light");
    window.press("esc");

    let named = ["2025", "replaced by", "beside", "replaced “", "May 2024", "Plan", "Hobbies", "Freja", "Moved"];
    named.iter().for_each(|named| undo(&window, "ctrl+z", named));
    let mut after = memory(&home, "hates camping");
    after["updated_at"] = before["updated_at"].clone();
    assert_eq!((after, state(&home, "in hostels")), (before, json!("unreviewed")));

    window.click_on("detail-entity", "Dan");
    window.click("entity-rename");
    window.read("rename-name");
    window.type_text("Danny Boy");
    window.assert_accessible();
    window.screenshot("rename");
    window.press("enter");
    window.read_when("entity-name", |name| name == ["Danny Boy"]);
    window.click("entity-merge");
    window.type_text("Emeka");
    window.press("enter");
    window.click("confirm");
    says(&window, "Merged");

    window.click("nav-memories");
    window.write("memory-search", "Danny");
    window.read_when("memory-text", |rows| ["camping", "a chef"].iter().all(|it| rows.concat().contains(it)));
    window.press("enter");
    undo(&window, "ctrl+z", "Merged");
    undo(&window, "ctrl+z", "Renamed Dan to Danny Boy");
    let entities = home.results(&["entities"]);
    assert!(["Dan", "Emeka"].iter().all(|name| entities.iter().any(|it| it["name"] == *name)));
    assert_eq!(home.run(&["check"])["faults"], json!([]));

    open(&window, "hates camping");
    window.resize(800, 500);
    window.press("t");
    window.read("picker-field");
    window.screenshot("repairs-narrow");
}

/// Presses a repair's key, and takes the first offer for what is typed.
#[track_caller]
fn ask(window: &Window, key: &str, typed: &str) {
    window.press(key);
    window.read("picker-field");
    window.type_text(typed);
    window.press("enter");
}

#[track_caller]
fn choose(window: &Window, key: &str, typed: &str, said: &str) {
    ask(window, key, typed);
    says(window, said);
}
