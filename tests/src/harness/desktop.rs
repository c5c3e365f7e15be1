//! Presses keys as the desktop delivers them. Unlike WebDriver's, these reach the native menus first.

use std::process::Command;

use super::wait_for;

/// Whether it succeeded.
pub fn xdotool(display: &str, arguments: &[&str]) -> bool {
    let ran = Command::new("xdotool").env("DISPLAY", display).args(arguments).output();
    ran.expect("xdotool should be installed. Run `scripts/install-packages.sh test`.").status.success()
}

/// `keys` are in X's names, such as `"F10 Right Return"`.
pub fn press(display: &str, keys: &str) {
    let focus = ["search", "--onlyvisible", "--name", "^Rosemary$", "windowfocus", "--sync"];
    wait_for(|| xdotool(display, &focus).then_some(()).ok_or("no window took the focus".into())).unwrap();
    for key in keys.split_whitespace() {
        assert!(xdotool(display, &["sleep", "0.3", "key", key]), "{key} was not pressed");
    }
}
