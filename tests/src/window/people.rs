//! People and things in the real window: a page and its graph, merge, split, and erasing someone.

use serde_json::Value;

use crate::harness::{Home, Window, alone};

#[test]
fn a_page_leads_to_its_neighbours_and_names_are_merged_and_split() {
    let _alone = alone();
    let home = Home::with_diary();
    let window = Window::open(&home);
    open_page(&window, "Biscuit");
    window.read_when("entity-memory", |memories| memories.iter().any(|memory| memory.contains("is deaf")));
    window.click_on("neighbour", "Daniel Okafor");
    window.read_when("entity-name", |name| name == ["Daniel Okafor"]);
    window.assert_accessible();
    window.screenshot("entity");

    window.click("entity-merge");
    window.type_text("Dan");
    window.press("enter");
    window.click("confirm");
    window.read_when("entity-memory", |memories| memories.iter().any(|memory| memory.contains("Dan hates camping")));
    assert!(named(&home, "Daniel Okafor")[0]["aliases"].as_array().unwrap().contains(&"Dan".into()));
    assert!(named(&home, "Dan").is_empty());

    open_page(&window, "Juniper");
    window.click("entity-split");
    window.click_on("split-memory", "fireworks");
    window.assert_accessible();
    window.click("confirm");
    window.read_when("entity-memory", |memories| memories.len() == 1 && memories[0].contains("fireworks"));
    assert_eq!(named(&home, "Juniper").len(), 2);
    window.click("toast-undo");
    window.read_when("entity-memory", |memories| memories.len() > 1);
    assert_eq!(named(&home, "Juniper").len(), 1);
}

#[test]
fn someone_is_erased_with_a_ticked_conversation_and_never_remembered_again() {
    let _alone = alone();
    let home = Home::with_diary();
    let window = Window::open(&home);
    open_page(&window, "Oskar");
    window.click("entity-forbid");
    window.read_when("entity-forbid", |button| button == ["Allow again"]);
    assert_eq!(home.run(&["policy"])["forbidden_names"], 1);
    window.click("entity-forbid");
    window.read_when("entity-forbid", |button| button == ["Never remember"]);

    window.click("entity-erase");
    window.read_when("erase-related", |related| related.len() == 2);
    assert!(!window.read("erase-preview").contains("goat farmer"));
    window.click_on("erase-related", "What to plant in August?");
    window.read_when("erase-preview", |preview| preview.concat().contains("goat farmer"));
    window.click("erase-forbid");
    window.assert_accessible();
    window.screenshot("erase-ticked");
    assert!(!home.files_holding("Oskar").is_empty() && !home.files_holding("phacelia").is_empty());

    window.click("erase-confirm");
    window.read("erase-receipt");
    window.click("erase-close");
    window.read_when("entity-row", |rows| !rows.is_empty());
    assert!(!window.text().contains("Oskar"));
    for word in ["Oskar", "phacelia", "goat farmer"] {
        assert!(home.files_holding(word).is_empty(), "{word}");
    }
    // The conversation that was not ticked loses only its words about him.
    assert!(!home.files_holding("Ferns, hostas and mint").is_empty());
    assert_eq!(home.run(&["policy"])["forbidden_names"], 1);
}

fn open_page(window: &Window, name: &str) {
    window.click("nav-people");
    window.write("people-search", name);
    window.press("enter");
    window.read_when("entity-name", |shown| shown == [name]);
}

fn named(home: &Home, name: &str) -> Vec<Value> {
    home.results(&["entities"]).into_iter().filter(|entity| entity["name"] == name).collect()
}
