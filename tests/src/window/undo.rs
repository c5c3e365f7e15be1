//! The one stack of changes, from every screen, key and menu that reaches it.

use serde_json::{Value, json};

use crate::harness::{Home, Window};

const EDIT_MENU: usize = 1;

#[test]
fn changes_are_undone_last_first_whichever_screen_they_were_made_on() {
    let home = quiet_diary();
    let window = Window::open(&home);
    in_review(&home, &window);
    in_memories(&home, &window);
    with_rows_ticked(&home, &window);
    under_a_message(&home, &window);
}

#[test]
fn the_native_menu_undoes_typing_in_a_field_and_changes_elsewhere_until_an_erasure() {
    let home = Home::new();
    home.run(&["queue", "pause"]);
    let list = json!(["bees", "hens", "geese"].map(|it| json!({"memory": format!("User keeps {it}.")})));
    home.run(&["import", &home.write("list.json", list.to_string()), "--extract-later"]);
    let window = Window::open(&home);
    window.click("nav-memories");
    for kept in ["bees", "hens", "geese"] {
        window.click_on("memory-row", kept);
        window.read_when("detail-text", |text| text.concat().contains(kept));
        window.press("d");
        says(&window, kept);
    }
    window.press("esc");
    window.click("memory-search");
    window.type_text("kayak");
    window.choose_from_menu(EDIT_MENU, 0);
    window.wait_until("document.querySelector('[data-testid=memory-search]').value !== 'kayak'");
    window.choose_from_menu(EDIT_MENU, 1);
    holds(&window, "memory-search", "kayak");
    // Emptying a field is typing too.
    window.press("ctrl+a backspace");
    holds(&window, "memory-search", "");
    window.press_natively("ctrl+z");
    holds(&window, "memory-search", "kayak");
    assert_eq!(state(&home, "geese"), "deleted");

    // The menu and the page both know the key, and only one may act on it.
    window.click("nav-review");
    window.press_natively("ctrl+z");
    window.read_when("review-last", |last| last.concat().contains("hens"));
    assert_eq!([state(&home, "geese"), state(&home, "hens")], ["unreviewed", "deleted"]);
    window.choose_from_menu(EDIT_MENU, 0);
    window.read_when("review-last", |last| last.concat().contains("bees"));
    assert_eq!(state(&home, "hens"), "unreviewed");

    // The stack has the words of what is erased, whoever erases it.
    home.run(&["erase", memory(&home, "bees")["id"].as_str().unwrap(), "--yes"]);
    window.read_when("review-last", <[_]>::is_empty);
    window.press("ctrl+z");
    says(&window, "nothing to undo");
}

fn in_review(home: &Home, window: &Window) {
    window.click("nav-review");
    let sides = window.read_when("review-text", |sides| sides.len() == 2);
    assert!(sides[1].contains("Aarhus"), "{sides:?}");
    window.press("1");
    says(window, "in place of");
    window.read_when("review-text", |sides| sides.concat().contains("Thursdays"));

    // A side that is corrected, or has expired, is asked about no more.
    window.press("o");
    window.read("detail-text");
    window.press("e");
    correct(window, "The pottery class is on Tuesday evenings.");
    window.read_when("review-text", |texts| texts.len() == 1);
    undo(window, "ctrl+z", "Corrected");
    window.click("expire");
    window.click_on("picker-option", "Now");
    says(window, "Expired");
    window.read_when("review-text", |texts| texts.len() == 1);
    undo(window, "ctrl+z", "Expired");

    window.press("esc");
    window.click("nav-memories");
    window.click("nav-review");
    window.read_when("review-text", |sides| sides.concat().contains("Thursdays"));
    window.press("o");
    window.read("detail-text");
    window.press("d");
    window.read_when("review-last", |last| last.concat().starts_with("Deleted") && last.concat().contains("Thursdays"));
    window.press("esc");
    window.assert_accessible();
    window.screenshot("review-undo");
    undo(window, "u", "Deleted");
    assert_eq!([state(home, "on Thursdays"), state(home, "Copenhagen")], ["unreviewed", "confirmed"]);

    window.click("nav-memories");
    window.click("filter-superseded");
    open(window, "Aarhus");
    assert!(window.read("detail-state").contains("You chose another"));
    window.click("filter-believed");
    window.click("nav-review");
    window.read("review-last");
    undo(window, "u", "Kept");
    window.read_when("review-text", |now| now == sides);
    window.read_when("review-undo", <[_]>::is_empty);
}

fn in_memories(home: &Home, window: &Window) {
    window.click("nav-memories");
    open(window, "miso");
    window.press("d");
    says(window, "Deleted");

    // A correction that is left half-typed waits for the user.
    open(window, "Juniper");
    window.click_on("memory-row", "lurcher");
    window.click("correct");
    window.write("correct-text", "Juniper is a grey");
    window.click_on("memory-row", "fireworks");
    says(window, "not saved yet");
    window.click_on("memory-row", "lurcher");
    holds(window, "correct-text", "Juniper is a grey");
    window.press("end");
    window.type_text("hound.");
    window.press("enter");
    says(window, "Corrected");
    assert_eq!(state(home, "greyhound"), "confirmed");

    window.click("add-memory");
    window.write("add-text", "User owns a theremin.");
    window.click("confirm");
    says(window, "Added");
    window.click("nav-timeline");
    undo(window, "ctrl+z", "theremin");
    undo(window, "ctrl+z", "lurcher");
    assert_eq!(["theremin", "lurcher", "loves miso"].map(|it| state(home, it)), ["deleted", "confirmed", "deleted"]);
    undo(window, "ctrl+z", "miso");
    assert_eq!(state(home, "loves miso"), "unreviewed");
}

fn with_rows_ticked(home: &Home, window: &Window) {
    window.click("nav-memories");
    window.write("memory-search", "Isla");
    window.read_when("memory-text", |rows| rows.len() >= 3 && rows[..3].iter().all(|row| row.contains("Isla")));
    window.press("enter x down x");
    window.read_when("selection-count", |count| count == ["2 selected"]);
    window.click_on("memory-row", "Sundays");
    window.click("delete");
    window.read_when("selection-count", |count| count == ["1 selected"]);

    window.click_on("memory-row", "goes to pottery");
    window.read_when("detail-text", |text| text.concat().contains("goes to pottery"));
    window.press("d");
    says(window, "Botanic");
    assert_eq!([state(home, "works at the Botanic"), state(home, "goes to pottery")], ["deleted", "unreviewed"]);
}

fn under_a_message(home: &Home, window: &Window) {
    window.click_on("conversation", "Christmas dinner");
    window.read_when("learned", |learned| learned.len() == 5);
    window.double_click("unlearn");
    window.read_when("learned", |learned| learned[0].contains("Deleted"));
    window.click("toast-undo");
    says(window, "Undone: Deleted");
    assert_eq!(state(home, "for Christmas 2026"), "unreviewed");
}

/// The sample vault, with the large model kept from reading what is corrected or added.
pub fn quiet_diary() -> Home {
    let home = Home::with_diary();
    home.run(&["queue", "pause"]);
    home
}

/// Opens the first memory that holds these words, from the Memories screen.
pub fn open(window: &Window, words: &str) {
    window.write("memory-search", words);
    window.read_when("memory-text", |rows| rows.first().is_some_and(|row| row.contains(words)));
    window.press("enter enter");
    window.read_when("detail-text", |text| text.concat().contains(words));
}

#[track_caller]
pub fn says(window: &Window, words: &str) {
    window.read_when("toast", |toast| toast.concat().contains(words));
}

#[track_caller]
pub fn undo(window: &Window, key: &str, named: &str) {
    window.press(key);
    window.read_when("toast", |toast| toast.concat().starts_with("Undone") && toast.concat().contains(named));
}

/// The one that holds these words, in any state, as the command gives it.
#[track_caller]
pub fn memory(home: &Home, words: &str) -> Value {
    let mut all = home.results(&["list", "--all"]).into_iter();
    all.find(|it| it["memory"].as_str().unwrap().contains(words)).unwrap_or_else(|| panic!("none holds {words:?}"))
}

#[track_caller]
pub fn state(home: &Home, words: &str) -> Value {
    memory(home, words)["state"].take()
}

fn correct(window: &Window, text: &str) {
    window.write("correct-text", text);
    window.press("enter");
    says(window, "Corrected");
}

#[track_caller]
fn holds(window: &Window, field: &str, text: &str) {
    window.wait_until(&format!("document.querySelector('[data-testid={field}]')?.value === '{text}'"));
}
