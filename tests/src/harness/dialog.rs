//! Answers the system's file dialog, which is no part of the page and so out of WebDriver's reach.

use std::path::Path;

use super::{desktop, wait_for};

/// `title` is a pattern for the dialog's title.
pub fn answer(display: &str, title: &str, path: &Path) {
    let xdotool = |arguments: &[&str]| desktop::xdotool(display, arguments);
    let on_dialog = |then: &[&str]| xdotool(&[&["search", "--onlyvisible", "--name", title], then].concat());

    wait_for(|| on_dialog(&["windowfocus", "--sync"]).then_some(()).ok_or("no dialog opened".into())).unwrap();
    // GTK takes no typed path while it shows recent files.
    xdotool(&["key", "alt+Home", "sleep", "0.5", "key", "ctrl+l", "ctrl+a", "type", path.to_str().unwrap()]);
    // The first Enter may only accept a completion.
    wait_for(|| {
        xdotool(&["sleep", "0.5", "key", "Return", "sleep", "0.5"]);
        if on_dialog(&[]) { Err("the dialog stays open".into()) } else { Ok(()) }
    })
    .unwrap();
}
