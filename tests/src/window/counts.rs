//! Counts agree with what is listed, typed dates mean what they say, and the timeline keeps its place.

use super::memories::believed;
use crate::harness::{Home, Window, alone};

#[test]
fn counts_dates_and_searches_say_what_is_there() {
    let _alone = alone();
    let home = Home::with_diary();
    // The whippet became a lurcher on the day when it was learned. Now that was a month later.
    home.tamper(
        "UPDATE history SET at = at + 30 * 86400000000 WHERE action = 'corrected' AND after LIKE '%lurcher%';
        UPDATE memories SET updated_at = updated_at + 30 * 86400000000 WHERE text LIKE '%lurcher%'",
    );
    let window = Window::open(&home);
    window.click("nav-memories");
    count_memories(&window, &home);
    type_dates(&window);

    let memory = believed(&home, "Signe").remove(0);
    home.run(&["delete", memory["id"].as_str().unwrap()]);
    window.click("nav-people");
    window.write("people-search", "Signe");
    window.read_when("entity-row", |rows| rows.len() == 1 && rows[0].contains("0 memories"));

    window.click("nav-timeline");
    draw_each_kind(&window);
    keep_the_place(&window);
}

fn count_memories(window: &Window, home: &Home) {
    let all = believed(home, "");
    assert_tab(window, "believed", all.len());
    window.click("filter-expired");
    window.read_when("memory-text", |rows| rows.len() < 5 && rows.concat().contains("Lisbon"));
    window.click("filter-believed");
    choose(window, "filter-trust", "Unreviewed");
    assert_tab(window, "believed", all.iter().filter(|it| it["state"] == "unreviewed").count());
    window.click("filter-trust-clear");

    window.write("memory-search", "User's dog");
    window.read("similar-count");
    let dogs = believed(home, "User's dog").len();
    assert_tab(window, "believed", dogs);
    window.press("down ctrl+a");
    window.read_when("selection-count", |count| count == [format!("{dogs} selected")]);
    window.screenshot("memories-similar");
    window.press("esc / esc");
}

fn type_dates(window: &Window) {
    window.click("filter-date");
    for (typed, first) in [
        ("June 2024", "In June 2024"),
        ("30/06/2024", "On Jun 30, 2024"),
        ("since 2024", "Since 2024"),
        ("2024-2025", "2024 to 2025"),
        ("01/02/2024", "Ambiguous"),
    ] {
        window.write("picker-field", typed);
        // The order of day and month in a name is that of the system's language.
        let names_it = |offer: &String| first.split([' ', ',']).all(|word| offer.contains(word));
        window.read_when("picker-option", |offers| offers.first().is_some_and(names_it));
    }
    window.screenshot("date-ambiguous");
    window.press("esc");
}

fn draw_each_kind(window: &Window) {
    let drawn_as = |words: &str, mark: &str| {
        window.wait_until(&format!(
            "[...document.querySelectorAll('[data-testid=mark-{mark}]')]
                .some((it) => it.closest('button').querySelector('.text').textContent.includes('{words}'))"
        ));
    };
    drawn_as("in Edinburgh", "state");
    drawn_as("adopted a dog", "event");
    drawn_as("trip to Lisbon", "plan");

    type_day(window, "30 April 2025", "2025-04-30");
    window.write("timeline-search", "Lisbon");
    window.read("upcoming");
    assert!(window.read("timeline-count").contains("1 plan upcoming"));
    window.press("ctrl+a backspace");
    window.read_when("mark-event", |events| events.len() > 1);
    window.evaluate("document.querySelector('[aria-label=Travel]').scrollIntoView({block: 'center'})");
    window.assert_accessible();
    for theme in ["dark", "light"] {
        window.set_theme(theme);
        window.screenshot(&format!("timeline-kinds-{theme}"));
    }
    type_day(window, "1980-02-03", "1980-02-03");
}

fn keep_the_place(window: &Window) {
    let shows_whippet = |spans: &[String]| spans.len() == 1 && spans[0].contains("whippet");
    window.click("clock-known");
    type_day(window, "20.08.2022", "2022-08-20");
    window.write("timeline-search", "whippet");
    window.read_when("span-holding", shows_whippet);
    window.click("conversation");
    window.click("nav-timeline");
    assert_day(window, "2022-08-20");
    window.read_when("span-holding", shows_whippet);
    window.write("timeline-search", "lurcher");
    window.read("timeline-nothing");

    window.click("timeline-today");
    window.evaluate(
        "const Real = Date;
        window.Date = class extends Real { constructor(...given) { super(...(given.length ? given : ['2090-01-02T12:00'])) } };
        dispatchEvent(new Event('focus'))",
    );
    assert_day(window, "2090-01-02");
}

fn choose(window: &Window, button: &str, typed: &str) {
    window.click(button);
    window.write("picker-field", typed);
    window.press("enter");
}

#[track_caller]
fn type_day(window: &Window, typed: &str, day: &str) {
    choose(window, "timeline-type", typed);
    assert_day(window, day);
}

#[track_caller]
fn assert_day(window: &Window, day: &str) {
    window.wait_until(&format!("document.querySelector('[data-testid=timeline-day]')?.dateTime === '{day}'"));
}

#[track_caller]
fn assert_tab(window: &Window, tab: &str, count: usize) {
    window.read_when(&format!("filter-{tab}"), |label| {
        label.concat().split_whitespace().last() == Some(&count.to_string())
    });
}
