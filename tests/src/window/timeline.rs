//! The timeline in the real window: its slider, on both clocks, agrees with the command.

use rosemary_memory::internal::addressed;

use crate::harness::{Home, Window, alone};

#[test]
fn the_slider_shows_what_was_true_then_and_what_was_known_then() {
    let _alone = alone();
    let home = Home::with_diary();
    let window = Window::open(&home);
    window.click("nav-timeline");
    window.read_when("span-holding", holds("You live in Edinburgh."));
    let past = window.read_when("span-other", holds("You live in Leeds."));
    let leeds = past.iter().find(|span| span.contains("You live in Leeds.")).unwrap();
    assert!(leeds.contains("Replaced by: You live in Bristol."), "{leeds}");

    // The axis starts with a childhood in 1994, and the diary in January 2022.
    window.evaluate("document.querySelector('[aria-label=\"Time shown\"]').focus()");
    window.press("end tab tab tab");
    assert_eq!(window.focused(), "timeline-slider");
    window.press(&format!("home {}", ["pageup"; 27].join(" ")));
    assert_agrees(&window, &home, "--as-of", "2021-01-01");
    window.read_when("span-holding", holds("You live in Leeds."));
    window.read_when("span-other", holds("You live in Edinburgh."));
    window.screenshot("timeline-true");

    window.click("clock-known");
    window.read("timeline-nothing");
    window.evaluate("document.querySelector('[data-testid=timeline-slider]').focus()");
    window.press("pageup right shift+right");
    assert_agrees(&window, &home, "--known-at", "2022-02-02");
    // Nothing had been replaced by then, and what came later was not yet known.
    window.read_when("span-other", <[String]>::is_empty);
    window.assert_accessible();
    window.screenshot("timeline-known");

    window.click_on("span-holding", "You live in Leeds.");
    assert_eq!(window.read("detail-text"), "You live in Leeds.");
}

fn holds(fact: &str) -> impl Fn(&[String]) -> bool {
    move |spans| spans.iter().any(|span| span.lines().next().is_some_and(|text| text.contains(fact)))
}

/// The slider must be on that day, and the filled bars be the memories that `list` gives for it.
#[track_caller]
fn assert_agrees(window: &Window, home: &Home, clock: &str, day: &str) {
    window.wait_until(&format!("document.querySelector('[data-testid=timeline-day]').dateTime === '{day}'"));
    let listed = home.results(&["list", clock, day]);
    assert!(listed.len() > 1, "{listed:?}");
    window.read_when("span-holding", |spans| {
        spans.len() == listed.len()
            && listed.iter().all(|memory| holds(&addressed(memory["memory"].as_str().unwrap()))(spans))
    });
    assert!(window.read("timeline-count").contains(&format!("{} facts", listed.len())));
}
