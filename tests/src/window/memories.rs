//! The list of memories, and one memory's panel.

use rosemary_memory::internal::addressed;
use serde_json::Value;

use crate::harness::{Home, Window};

#[test]
fn memories_are_found_filtered_and_changed_together() {
    let home = Home::with_diary();
    let window = Window::open(&home);
    window.click("nav-memories");
    assert!(window.read_when("memory-text", |rows| rows.len() > 5).len() < believed(&home, "").len());

    // The last row is not drawn until the keys reach it.
    window.press("down end enter");
    assert!(window.read("detail-facts").contains("2022"));
    window.press("esc /");
    window.type_text("potte");
    window.read_when("memory-text", |rows| rows.len() >= 3 && rows[..3].iter().all(|row| row.contains("pottery")));
    window.press("esc");

    narrow(&window, "person", "Juniper");
    narrow(&window, "category", "Pets");
    narrow(&window, "date", "2022 to 2024");
    let rows = window.read_when("memory-text", |rows| rows.len() == 4);
    assert!(rows.iter().all(|row| row.contains("Juniper")), "{rows:?}");
    let before = believed(&home, "Juniper");

    window.click("memory-tick");
    window.press("ctrl+a");
    window.read_when("selection-count", |count| count == ["4 selected"]);
    window.assert_accessible();
    window.press("d");
    window.read("clear-filters");
    assert_eq!(believed(&home, "Juniper").len(), before.len() - 4);
    window.click("toast-undo");
    window.read_when("memory-text", |rows| rows.len() == 4);
    assert_eq!(believed(&home, "Juniper").len(), before.len());

    narrow(&window, "source", "hand");
    window.click("clear-filters");
    window.click("filter-held");
    window.read_when("memory-text", |rows| rows.iter().any(|row| row.contains("migraines")));
}

#[test]
fn a_memory_shows_its_past_and_is_expired_deleted_and_restored() {
    let home = Home::with_diary();
    let window = Window::open(&home);
    window.click("nav-memories");
    window.write("memory-search", "lurcher");
    window.click_on("memory-row", "lurcher");
    window.read_when("history-entry", |history| history.iter().any(|entry| entry.contains("Corrected by you")));
    window.wait_until(
        "[...document.querySelectorAll('del, ins')].map(it => it.textContent).join() === 'whippet,lurcher'",
    );

    window.click("expire");
    window.click_on("picker-option", "Now");
    window.read_when("detail-state", |state| state.concat().contains("Expired"));
    assert!(believed(&home, "lurcher").is_empty());
    window.click("expire");
    window.click_on("picker-option", "Never");
    window.read_when("detail-state", |state| state.concat().contains("Confirmed"));
    window.click("delete");
    window.read("restore");
    assert!(believed(&home, "lurcher").is_empty());
    window.click("restore");
    window.read("delete");
    assert_eq!(believed(&home, "lurcher").len(), 1);

    window.write("memory-search", "lives in Edinburgh");
    window.click_on("memory-row", "You live in Edinburgh");
    window.click_on("replaced", "Bristol");
    window.click_on("replaced", "Leeds");
    window.read_when("detail-text", |text| text == ["You live in Leeds."]);
    assert!(window.read("replaced-by").contains("Bristol"));
    window.read_when("detail-use", |uses| uses.iter().any(|reply| reply.contains("Moving checklist")));
    window.assert_accessible();
    window.click("open-conversation");
    assert_eq!(window.read("transcript-quote"), "I live in Leeds");
}

#[test]
fn markup_in_a_memory_stays_text() {
    const MARKUP: &str = "<img src=x onerror=\"document.title='ran'\"> <b>bold</b> **and** [a link](#top)";
    const CORRECTED: &str = "<script>document.title='ran'</script> <b>bold</b>";
    const INERT: &str =
        "!document.querySelector('body :is(img[src=x], b, script, a[href=\"#top\"])') && document.title !== 'ran'";
    let home = Home::new();
    let window = Window::open(&home);
    window.click("nav-memories");
    window.click("add-memory");
    window.write("add-text", MARKUP);
    window.click("confirm");
    assert_eq!([window.read("detail-text"), window.read("memory-text")], [MARKUP; 2]);
    window.wait_until(INERT);

    window.click("correct");
    window.write("correct-text", CORRECTED);
    window.click("correct-save");
    window.read_when("memory-text", |rows| rows == [CORRECTED]);
    assert!(window.read_when("history-entry", |history| history.len() == 2)[0].contains(MARKUP));
    window.wait_until(INERT);

    home.run(&["add", "<b>From the command</b>", "--verbatim"]);
    window.read_when("memory-text", |rows| rows == ["<b>From the command</b>", CORRECTED]);
    window.wait_until(INERT);
}

/// The believed memories that hold these words, as the command lists them or as the window says them.
pub fn believed(home: &Home, words: &str) -> Vec<Value> {
    let holds = |text: &str| text.contains(words) || addressed(text).contains(words);
    home.results(&["list"]).into_iter().filter(|it| holds(it["memory"].as_str().unwrap())).collect()
}

fn narrow(window: &Window, filter: &str, words: &str) {
    window.click(&format!("filter-{filter}"));
    window.write("picker-field", words);
    window.press("enter");
    window.read_when(&format!("filter-{filter}"), |chip| chip.concat().contains(words));
}
