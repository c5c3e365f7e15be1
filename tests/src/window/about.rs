//! About you, people's pages and what an import taught, on what the real reader made of a messy diary.
//!
//! The diary's dates are fixed, so nothing here rests on what is recent or still to come.

use super::memories::believed;
use crate::harness::{Home, Window, alone, repository, wait_until};

const FITS: &str = "(it => it.scrollHeight <= it.clientHeight)(document.querySelector('[data-testid=about]'))";

/// `scripts/screenshots.sh` takes the README's picture from this test.
#[test]
fn about_you_comes_first_and_is_put_right_by_keyboard_and_leads_to_each_person() {
    let _alone = alone();
    let home = Home::with_journal();
    let window = Window::launch(&home);
    let lines = window.read_when("about-line", |lines| !lines.is_empty()).join("\n");
    for told in ["Your name is Tess", "You moved to Glasgow", "Clydeside", "You are allergic to peanuts", "Your mum"] {
        assert!(lines.contains(told), "{told}: {lines}");
    }
    for untold in ["User", "Sheffield", "Northern General", "notebook", "hip"] {
        assert!(!lines.contains(untold), "{untold}: {lines}");
    }
    window.wait_until(FITS);
    window.assert_accessible();
    in_both_themes(&window, "about");

    window.press("down down down");
    assert_focused(&window, "You moved to Glasgow");
    window.press("enter");
    assert_eq!(window.read("detail-quote"), "we moved to Glasgow yesterday.");
    in_both_themes(&window, "about-source");
    window.press("esc");
    assert_focused(&window, "You moved to Glasgow");
    window.press("c");
    wait_until(|| believed(&home, "moved to Glasgow")[0]["state"] == "confirmed");

    window.press("down down");
    assert_focused(&window, "You cycle to work now.");
    window.press("d");
    assert_focused(&window, "Your manager is Priya.");
    assert!(believed(&home, "cycles").is_empty());
    window.press("ctrl+z");
    window.read_when("about-line", |lines| lines.concat().contains("You cycle to work"));

    window.click_on("about-person", "Mum");
    assert_eq!(window.read("entity-name"), "Mum");
    assert!(window.read("entity-about").starts_with("Your mum"));
    let sections = window.read_when("entity-section", |sections| sections.len() > 2);
    assert!(sections[0].starts_with("True now") && sections[0].contains("Your mum lives in Whitby."), "{sections:?}");
    assert!(sections.last().unwrap().contains("hip replaced"), "{sections:?}");
    window.read_when("entity-mention", |mentions| mentions.len() == 3);
    window.assert_accessible();
    in_both_themes(&window, "mum");
    window.click_on("entity-mention", "seagulls");
    assert!(window.read("message").contains("mum rang for an hour"));

    // The reader took the partner for a friend once, so there are two Joels.
    window.press("ctrl+k");
    window.write("palette-field", "joel");
    window.read_when("palette-entry", |it| {
        ["Joel (partner)", "Joel (friend)"].iter().all(|joel| it.concat().contains(joel))
    });
    window.click_on("palette-entry", "Joel (partner)");
    window.read_when("entity-section", |it| it.len() == 1 && it[0].starts_with("What happened"));
    window.click_on("entity-memory", "teaching job");
    window.read_when("detail-entity", |chips| chips.iter().any(|chip| chip == "Joel (partner)"));
    window.press("esc ctrl+2");
    window.write("memory-search", "your manager");
    window.read_when("memory-text", |rows| rows.first().is_some_and(|row| row == "Your manager is Priya."));

    window.click("nav-about");
    window.click_on("about-line", "You cycle");
    window.read("detail-text");
    window.press("esc");
    assert_focused(&window, "You cycle to work now.");
    window.press("e");
    window.wait_until("document.activeElement.value === 'You cycle to work now.'");
    window.screenshot("about-correcting");
    window.press("ctrl+a");
    window.type_text("You walk to work and carry your lunch.");
    window.press("enter");
    assert_focused(&window, "You walk to work and carry your lunch.");
    assert_eq!(believed(&home, "to work")[0]["memory"], "User walks to work and carries User's lunch.");
    window.resize(760, 560);
    window.screenshot("about-narrow");
}

#[test]
fn an_empty_vault_opens_on_chat_and_an_import_shows_what_matters_most() {
    let home = Home::new();
    let window = Window::launch(&home);
    window.read("composer");
    window.click("nav-about");
    window.read_when("about", |page| page.concat().contains("does not know you yet"));
    window.assert_accessible();
    window.screenshot("about-empty");

    window.click("nav-import");
    window.click("import");
    window.answer_dialog("^Choose files", &repository().join("samples/journal.json"));
    window.click("import-start");
    let learned = window.read_when("import-learned", |lines| lines.len() == 8).concat();
    assert!(learned.contains("peanuts") && learned.contains("Glasgow") && !learned.contains("notebook"), "{learned}");
    window.assert_accessible();
    in_both_themes(&window, "import-learned");
    window.click("import-more");
    window.read_when("import-learned", |lines| lines.concat().contains("notebook"));
    window.click("import-about");
    window.read_when("about-line", |lines| !lines.is_empty());
}

#[track_caller]
fn assert_focused(window: &Window, line: &str) {
    window.wait_until(&format!(
        "document.activeElement.matches('[data-line]') && document.activeElement.innerText.includes({line:?})"
    ));
}

pub fn in_both_themes(window: &Window, name: &str) {
    for theme in ["dark", "light"] {
        window.set_theme(theme);
        window.screenshot(&format!("{name}-{theme}"));
    }
}
