//! Does what the desktop does to a window. Unlike WebDriver's, its keys reach the native menus first.

use std::process::Command;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ClientMessageEvent, ConnectionExt, EventMask, MapState};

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

/// As a window manager does for the button in the title bar. Returns once no window is shown.
pub fn close_windows(display: &str) {
    let (x, screen) = x11rb::connect(Some(display)).unwrap();
    let atom = |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let shown = || {
        let mut windows = x.query_tree(x.setup().roots[screen].root).unwrap().reply().unwrap().children;
        windows.retain(|&it| {
            x.get_window_attributes(it).unwrap().reply().is_ok_and(|it| it.map_state == MapState::VIEWABLE)
        });
        windows
    };
    for window in shown() {
        let request = ClientMessageEvent::new(32, window, atom("WM_PROTOCOLS"), [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0]);
        x.send_event(false, window, EventMask::NO_EVENT, request).unwrap();
    }
    wait_for(|| shown().is_empty().then_some(()).ok_or("a window stays open".into())).unwrap();
}
