//! What the window says when something is there already, is refused or has moved, and what stays within reach.

use std::fs;

use serde_json::json;

use super::privacy::select;
use crate::harness::{Home, Window, alone};

#[test]
fn a_refusal_has_a_way_on_and_no_step_does_other_than_it_says() {
    let _alone = alone();
    let home = Home::new();
    home.run(&["queue", "pause"]);
    let window = Window::open(&home);
    add_what_is_there(&window, &home);
    add_a_topic_twice(&window);
    drop_import_and_export(&window, &home);
    add_and_remove_a_program(&window);
    make_and_erase_profiles(&window, &home);

    window.resize(800, 500);
    assert_in_view(&window, "nav-settings");
    window.screenshot("low-sidebar");
    window.click("sidebar-toggle");
    window.read_when("conversation", <[String]>::is_empty);
    assert_in_view(&window, "nav-settings");
    assert_in_view(&window, "new-chat");
    window.click("new-chat");
    window.read("composer");
    window.assert_accessible();
    window.screenshot("low-rail");
}

fn add_what_is_there(window: &Window, home: &Home) {
    let bees = home.results(&["add", "User keeps bees.", "--verbatim"]).remove(0);
    let id = bees["id"].as_str().unwrap();
    let add = |text: &str, told: &str| {
        window.write("add-text", text);
        window.click("confirm");
        window.read_when("add-outcome", |outcome| outcome.concat().contains(told)).concat()
    };
    window.click("nav-memories");
    window.click("add-memory");
    add("User keeps bees.", "already has");
    add("???", "no words");
    window.click("add-extracting");
    add("!!!", "");
    window.read("add-outcome");
    assert_eq!(home.results(&["conversations"]).len(), 1);
    window.click("add-extracting");

    home.run(&["delete", id]);
    assert!(!add("User keeps bees.", "you deleted").contains(id));
    window.assert_accessible();
    window.screenshot("add-deleted");
    window.click("add-restore");
    assert!(window.read("detail-text").contains("bees"));
    assert_eq!(home.run(&["show", id])["state"], "confirmed");
    window.read_when("conversation", <[String]>::is_empty);
}

fn add_a_topic_twice(window: &Window) {
    window.click("nav-privacy");
    window.write("new-topic", "my job");
    window.press("enter");
    window.read("rule-topic-my job");
    window.write("new-topic", "My Job");
    window.press("enter");
    assert!(window.read("error").contains("already have a rule"));
}

fn drop_import_and_export(window: &Window, home: &Home) {
    let chat = |day: &str, said: &str| json!({"created_at": day, "messages": [{"role": "user", "content": said}]});
    let chats = format!("{}\n{}", chat("2024-02-01T12:00:00Z", "Early."), chat("2024-08-01T12:00:00Z", "Late."));
    home.write("chats.jsonl", chats);
    window.drop_file(&home.path("chats.jsonl"));
    window.read("import-start");
    window.write("import-since", "June 2024");
    window.click("import-start");
    window.read("import-report");
    assert_eq!(window.read("conversation").trim(), "Late.");

    window.click("nav-privacy");
    select(window, "Format of the export", "CSV");
    for (typed, saved) in [("x.json", "x.csv"), ("memories 30.12.2026", "memories 30.12.2026.csv")] {
        window.click("export");
        window.answer_dialog("^Export", &home.path(typed));
        window.read_when("saved-to", |path| path.concat().contains(saved));
        let table = fs::read_to_string(home.path(saved)).unwrap();
        assert!(table.contains("keeps bees") && !table.starts_with('{'), "{table}");
    }
}

fn add_and_remove_a_program(window: &Window) {
    window.click("nav-connections");
    window.click("add-client");
    window.write("client-name", "Notebook");
    window.click("confirm");
    assert!(window.read("token").starts_with("rosemary_"));
    window.read("settings");
    window.screenshot("token");
    for button in ["done", "revoke", "confirm", "remove-client", "confirm"] {
        window.click(button);
    }
    window.read_when("client", <[String]>::is_empty);
}

fn make_and_erase_profiles(window: &Window, home: &Home) {
    let make = |name: &str| {
        window.click("nav-settings");
        window.write("new-profile", name);
        window.press("enter");
    };
    for (name, refusal) in [("Me".into(), "already a profile named “me”"), ("n".repeat(65), "64 characters")] {
        make(&name);
        window.read_when("error", |error| error.concat().contains(refusal));
    }
    let enter_work = || {
        home.run(&["add", "User audits bridges.", "--verbatim", "--user", "work"]);
        make("work");
        window.read_when("current-profile", |name| name.concat().contains("work"));
    };

    enter_work();
    window.click("nav-privacy");
    window.click("erase-profile");
    window.click("erase-confirm");
    assert!(window.read("erase-moved").contains("“me”"));
    window.click("erase-close");

    enter_work();
    home.run(&["erase", "--everything", "--user", "work", "--yes"]);
    window.read_when("toast", |note| note.concat().contains("Switched to me"));
}

#[track_caller]
fn assert_in_view(window: &Window, name: &str) {
    window.wait_until(&format!(
        "innerWidth === 800 && [...document.querySelectorAll('[data-testid={name}]')].some((it) => {{
            const {{ x, y, width, height }} = it.getBoundingClientRect();
            return it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }})"
    ));
}
