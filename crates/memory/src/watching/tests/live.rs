//! The background follows a folder by itself.

use std::fs;
use std::time::{Duration, Instant};

use super::Watched;

#[track_caller]
fn wait_until(is_so: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(60), "it never came true");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn it_catches_up_follows_changes_and_finds_a_folder_that_comes_back() {
    let w = Watched::new();
    w.write("a.md", "I keep bees.");
    let _background = w.f.app.background(|| {});
    wait_until(|| w.kept() == ["bees"]);

    w.write("new/b.md.tmp", "I keep goats.");
    w.rename("new/b.md.tmp", "new/b.md");
    wait_until(|| w.kept() == ["bees", "goats"]);

    let away = w.parent.path().join("away");
    fs::rename(&w.root, &away).unwrap();
    wait_until(|| w.folder().fault.is_some());
    fs::rename(&away, &w.root).unwrap();
    wait_until(|| w.folder().fault.is_none());

    w.write("new/b.md", "I keep ducks.");
    w.remove("a.md");
    wait_until(|| w.kept() == ["ducks"]);
}
