//! Privacy and Import: rules, receipts, and data coming in and going out through the system's dialogs.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Home, Window, alone};

#[test]
fn rules_are_saved_as_they_are_changed_and_an_erasure_leaves_its_receipt() {
    let _alone = alone();
    let home = Home::new();
    home.run(&["add", "User keeps bees.", "--verbatim"]);
    let window = Window::open(&home);
    let rule_on = |about: Value| {
        let policy = home.run(&["policy"]);
        let rule = policy["rules"].as_array().unwrap().iter().find(|rule| rule["about"] == about);
        rule.map(|rule| (rule["handling"].clone(), rule["lifetime_days"].clone()))
    };

    window.click("nav-privacy");
    select(&window, "Health: what Rosemary does", "Remember");
    select(&window, "Health: how long a memory lasts", "For 90 days");
    window.write("new-topic", "my job");
    window.press("enter");
    window.read("rule-topic-my job");
    assert_eq!(rule_on(json!({"category": "health"})), Some((json!("remember"), json!(90))));
    assert_eq!(rule_on(json!({"topic": "my job"})), Some((json!("never"), Value::Null)));

    window.write("forbidden-name", "Ines Varga");
    window.click("forbid");
    window.read_when("forbidden-count", |count| count == ["1 name is forbidden."]);
    assert!(home.files_holding("Varga").is_empty());
    window.screenshot("privacy-rules");
    window.write("forbidden-name", "Ines Vargas");
    window.click("allow");
    assert!(window.read("error").contains("not forbidden"));
    window.write("forbidden-name", "ines varga");
    window.click("allow");
    window.read_when("forbidden-count", |count| count == ["No name is forbidden."]);

    window.click("remove-topic");
    window.read_when("remove-topic", <[String]>::is_empty);
    assert_eq!(rule_on(json!({"topic": "my job"})), None);

    window.write("erase-text", "keeps bees");
    window.press("enter");
    window.click("erase-confirm");
    window.click("erase-close");
    assert!(window.read("past-receipt").contains("1 memory"));
    assert!(home.files_holding("keeps bees").is_empty());
}

#[test]
fn a_file_is_previewed_imported_with_its_skips_and_exported_again() {
    let _alone = alone();
    let home = Home::new();
    home.run(&["queue", "pause"]);
    let (file, export) = (home.path("chats.jsonl"), home.path("out.md"));
    let chat = json!({"messages": [{"role": "user", "content": "I keep bees."}]});
    fs::write(&file, format!("{chat}\n{{broken\n")).unwrap();
    let window = Window::open(&home);

    window.click("nav-import");
    window.click("import");
    window.answer_dialog("^Choose files", &file);
    window.read("import-start");
    assert!(window.text().contains("Will skip 1 item"));
    assert!(home.run(&["search", "bees", "--in", "messages"])["results"].as_array().unwrap().is_empty());
    window.assert_accessible();

    window.click("import-start");
    let report = window.read("import-report");
    assert!(report.contains("Skipped 1 item") && report.contains("line 2"), "{report}");
    assert_eq!(window.read("conversation").trim(), "I keep bees.");
    window.screenshot("import-report");

    window.click("nav-privacy");
    select(&window, "Format of the export", "Markdown");
    window.click("export");
    window.answer_dialog("^Export", &export);
    window.read("saved-to");
    assert!(fs::read_to_string(export).unwrap().contains("I keep bees."));
}

/// WebDriver cannot reach the system's drop-down menu.
pub fn select(window: &Window, label: &str, option: &str) {
    let list = format!("document.querySelector('select[aria-label=\"{label}\"]')");
    window.wait_until(&format!("{list} !== null"));
    window.evaluate(&format!(
        "const list = {list};
        [...list.options].find((option) => option.text === '{option}').selected = true;
        list.dispatchEvent(new Event('change', {{ bubbles: true }}))"
    ));
}
