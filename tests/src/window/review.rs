//! Review, with the keyboard alone.

use std::fs;

use rosemary_memory::internal::addressed;
use serde_json::{Value, json};

use super::memories::believed;
use crate::harness::{Home, Window};

#[test]
fn conflicts_and_held_memories_are_decided_and_undone_with_the_keyboard_alone() {
    let home = Home::with_diary();
    let window = Window::open(&home);
    window.read("nav-review");
    window.press("ctrl+3");

    let sides = window.read_when("review-text", |sides| sides.len() == 2);
    window.assert_accessible();
    let others = decide(&window, "1");
    assert_eq!([state(&home, &sides[0]), state(&home, &sides[1])], ["confirmed", "superseded"]);
    assert_eq!(decide(&window, "u"), sides);
    assert_eq!([state(&home, &sides[0]), state(&home, &sides[1])], ["unreviewed"; 2]);
    decide(&window, "2");
    assert_eq!([state(&home, &sides[0]), state(&home, &sides[1])], ["superseded", "confirmed"]);
    let first = decide(&window, "b").remove(0);
    assert!(others.iter().all(|side| believed(&home, side)[0]["conflicts_with"] == Value::Array(Vec::new())));

    assert!(window.read("review-reason").contains("not used until you confirm"));
    decide(&window, "c");
    assert_eq!(state(&home, &first), "confirmed");
    decide(&window, "ctrl+z");
    assert_eq!(state(&home, &first), "held");
    let skipped = decide(&window, "d").remove(0);
    assert_eq!(state(&home, &first), "deleted");

    decide(&window, "right");
    window.press("e");
    window.read("correct-text");
    window.press("ctrl+a");
    window.type_text("You collect seed catalogues.");
    window.press("enter");
    window.read_when("toast", |toast| toast.concat().contains("Corrected"));
    assert_eq!(believed(&home, "User collects seed catalogues.")[0]["state"], "confirmed");
    assert_eq!(state(&home, &skipped), "held");

    let mut left = decide(&window, "c");
    while !left.is_empty() {
        left = decide(&window, "c");
    }
    window.read("review-done");
    assert!(home.results(&["list", "--all"]).iter().all(|memory| memory["state"] != "held"));
    window.read_when("nav-review", |link| link.concat().trim() == "Review");
}

#[test]
fn a_large_import_offers_thirty_memories_that_the_badge_does_not_count() {
    let home = Home::new();
    let list = home.path("list.json");
    let plots: Vec<Value> = (1..=200).map(|plot| json!({"memory": format!("User has sown plot {plot}.")})).collect();
    fs::write(&list, json!({"results": plots}).to_string()).unwrap();
    // Reading and reconciling so many would take minutes, and the offer does not wait for it.
    home.run(&["import", list.to_str().unwrap(), "--extract-later"]);
    home.run(&["queue", "pause"]);
    let window = Window::open(&home);
    window.click("nav-review");
    assert!(window.read("review-offer").contains("30 memories"));
    assert_eq!(window.read("nav-review").trim(), "Review");

    window.press("l");
    let first = window.read("review-text");
    decide(&window, "c");
    assert_eq!(state(&home, &first), "confirmed");
    window.press("l");
    assert!(window.read("review-offer").contains("29 memories"));
    window.click("offer-decline");
    window.read_when("review-offer", <[String]>::is_empty);
    assert_eq!(believed(&home, "plot").len(), 200);

    // So many are more than the list reads at once.
    window.click("nav-memories");
    window.read("memory-list");
    window.press("down end");
    window.wait_until("document.querySelector('[aria-posinset=\"200\"]') !== null");
}

/// Presses a key, and gives the memories of the question that comes next.
fn decide(window: &Window, key: &str) -> Vec<String> {
    window.wait_until("!document.querySelector('[aria-busy=true]')");
    let before = window.read_when("review-text", |texts| !texts.is_empty());
    window.press(key);
    window.read_when("review-text", |texts| texts != before);
    window.read_when("review-text", |_| true)
}

fn state(home: &Home, text: &str) -> Value {
    let is_it = |it: &&Value| addressed(it["memory"].as_str().unwrap()) == text;
    home.results(&["list", "--all"]).iter().find(is_it).unwrap()["state"].clone()
}
