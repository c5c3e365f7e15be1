//! What surrounds the screens: the palette, live changes, preferences, links, and access for everyone.

use rosemary_memory::internal::VaultFolder;
use rosemary_memory::{Folders, Passphrase};
use serde_json::json;

use crate::harness::{Home, Window, alone, wait_until};

/// Each screen, and something that it shows once the diary has loaded.
const SCREENS: [(&str, &str); 11] = [
    ("about", "about-line"),
    ("journal", "entry-text"),
    ("chat", "reply"),
    ("memories", "memory-row"),
    ("review", "review-card"),
    ("timeline", "timeline-count"),
    ("people", "entity-row"),
    ("import", "import"),
    ("connections", "add-client"),
    ("privacy", "forbidden-count"),
    ("settings", "profile"),
];

/// The first thing that makes the user scroll sideways, or sticks out of the window.
const OVERFLOWING: &str = "return [...document.querySelectorAll('main, main *')].find((element) =>
    element.scrollWidth > element.clientWidth + 1 && !element.matches('input, textarea, pre, [tabindex=\"0\"]')
    && (element.matches('main') || getComputedStyle(element).overflowX === 'auto'))?.outerHTML.slice(0, 200) ?? null";

#[test]
fn the_palette_leads_anywhere_by_keyboard_and_the_commands_changes_appear_by_themselves() {
    let _alone = alone();
    let home = Home::with_diary();
    let window = Window::open(&home);
    assert_eq!(window.read("review-badge").trim(), "10");

    jump(&window, "junip");
    assert_eq!(window.read("entity-name"), "Juniper");
    jump(&window, "protein");
    assert_eq!(window.read("transcript-quote"), "Protein");
    jump(&window, "lurcher dog");
    assert!(window.read("detail-text").contains("is a lurcher"));
    jump(&window, "memor");
    window.read("memory-search");

    let added = home.results(&["add", "User plays the theremin.", "--verbatim"]);
    window.read_when("memory-text", |texts| texts.iter().any(|text| text.contains("theremin")));
    let held = home.results(&["list", "--all"]).into_iter().find(|memory| memory["state"] == "held").unwrap();
    home.run(&["confirm", held["id"].as_str().unwrap()]);
    window.read_when("review-badge", |badge| badge.concat().trim() == "9");

    window.press("ctrl+k");
    window.read("palette-field");
    window.type_text("therem");
    let shows_it = |entries: &[String]| entries.iter().any(|entry| entry.contains("theremin"));
    window.read_when("palette-entry", shows_it);
    home.run(&["erase", added[0]["id"].as_str().unwrap(), "--yes"]);
    window.wait_until("!document.body.textContent.includes('theremin')");
}

/// `scripts/screenshots.sh` takes most of the docs' pictures from this tour.
#[test]
fn every_screen_is_accessible_in_both_themes_and_fits_800_pixels_at_double_size() {
    let _alone = alone();
    let home = Home::with_diary();
    let window = Window::open(&home);
    let mut faults = Vec::new();
    let mut inspect = |name: &str, landmark: &str| {
        window.read_when(landmark, |found| !found.is_empty());
        faults.extend(window.accessibility_faults().into_iter().map(|fault| format!("{name}: {fault}")));
        for theme in ["dark", "light"] {
            window.set_theme(theme);
            window.screenshot(&format!("tour-{name}-{theme}"));
        }
    };

    window.click_on("conversation", "Christmas dinner");
    for (screen, landmark) in SCREENS {
        window.click(&format!("nav-{screen}"));
        inspect(screen, landmark);
    }
    window.click("nav-people");
    window.click_on("entity-row", "Elin");
    inspect("person", "neighbour");
    window.click("nav-memories");
    window.click_on("memory-row", "You are vegetarian");
    inspect("memory", "detail-quote");
    window.click("erase");
    inspect("erase", "erase-preview");
    window.press("esc");
    window.click("open-palette");
    window.write("palette-field", "elin");
    window.read_when("palette-entry", |entries| entries.concat().contains("Aarhus"));
    inspect("palette", "palette-entry");
    window.press("esc");
    jump(&window, "keyboard");
    inspect("shortcuts", "shortcuts");
    window.press("esc");

    window.resize(800, 600);
    window.press(&"ctrl+= ".repeat(5));
    window.wait_until("innerWidth === 400");
    // WebDriver's clicks miss on a zoomed page.
    for ((screen, landmark), key) in SCREENS.into_iter().zip("ij12345678,".chars()) {
        window.press(&format!("ctrl+{key}"));
        window.read_when(landmark, |found| !found.is_empty());
        window.screenshot(&format!("zoomed-{screen}"));
        faults.extend(window.evaluate(OVERFLOWING).as_str().map(|element| format!("{screen} overflows: {element}")));
    }
    window.press("ctrl+b");
    window.read_when("conversation", |titles| !titles.is_empty());
    window.assert_accessible();
    window.press("esc");
    window.read_when("conversation", <[String]>::is_empty);
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_window_keeps_its_look_while_locked_opens_only_web_links_and_leaves_no_file_behind() {
    const PASSPHRASE: &str = "thyme lantern orbit gravel";
    let _alone = alone();
    let mut home = Home::new();
    home.models = home.path("no-models");
    let folder = home.path("config/app.rosemary.desktop");
    let window = Window::open(&home);
    window.read("first-run");
    window.assert_accessible();
    window.click("skip-setup");

    // The page's own check is not the only one.
    let open = |url: &str| {
        window.evaluate(&format!(
            "return __TAURI_INTERNALS__.invoke('open_link', {}).catch((error) => error.message)",
            json!({"url": url})
        ))
    };
    assert!(open(&format!("file://{}", folder.display())).as_str().unwrap().contains("only web and mail"));
    assert!(open("https://rosemary.invalid/a b").is_null());
    assert_eq!(home.opened_links(), ["https://rosemary.invalid/a%20b"]);

    window.resize(990, 660);
    jump(&window, "dark");
    jump(&window, "zoom in");
    window.wait_until("innerWidth === 900");
    window.evaluate("setTimeout(() => __TAURI_INTERNALS__.invoke('quit'), 100)");
    wait_until(|| folder.join(".window-state.json").exists());
    drop(window);

    let vault = VaultFolder::new(&Folders { home: home.vault(), models: home.models.clone() });
    vault.change_passphrase(None, Some(&Passphrase::new(PASSPHRASE.into()).unwrap())).unwrap();
    let window = Window::open(&home);
    window.read("passphrase");
    window.wait_until("document.documentElement.dataset.theme === 'dark' && innerWidth === 900");
    window.assert_accessible();
    window.press("ctrl+0");
    window.wait_until("innerWidth === 990");
    window.write("passphrase", PASSPHRASE);
    window.click("unlock");
    window.click("skip-setup");
    window.click("nav-privacy");
    window.click("remove-all");
    window.click("remove-understood");
    window.assert_accessible();
    window.click("confirm");
    window.read("quit");
    // This makes the folder again, so that its going shows that the program has tidied up at its end.
    window.press("ctrl+=");
    wait_until(|| folder.exists());
    window.evaluate("setTimeout(() => document.querySelector('[data-testid=quit]').click(), 100)");
    wait_until(|| !folder.exists());
}

/// Presses Enter without waiting for the results, as a quick typist does.
fn jump(window: &Window, words: &str) {
    window.press("ctrl+k");
    window.read("palette-field");
    window.type_text(words);
    window.press("enter");
    window.read_when("palette", <[String]>::is_empty);
}
