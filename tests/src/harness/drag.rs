//! Drags a file onto the window as a file manager would, by X's drag-and-drop protocol, which WebDriver cannot speak.

use std::path::Path;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, MapState, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

const VERSION: u32 = 5;
/// A point inside the window, which has no manager to move it from the screen's corner.
const POINT: u32 = (500 << 16) | 300;

pub struct Drag {
    x: RustConnection,
    source: Window,
    target: Window,
    uri: String,
}

impl Drag {
    pub fn enter(display: &str, file: &Path) -> Self {
        let (x, screen) = RustConnection::connect(Some(display)).unwrap();
        let (root, source) = (x.setup().roots[screen].root, x.generate_id().unwrap());
        x.create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &CreateWindowAux::new()).unwrap();
        let mut drag = Self { x, source, target: NONE, uri: format!("file://{}\r\n", file.display()) };
        let windows = drag.x.query_tree(root).unwrap().reply().unwrap().children;
        drag.target = windows.into_iter().find(|&it| drag.takes_drops(it)).expect("a window should take drops");
        drag.x.set_selection_owner(source, drag.atom("XdndSelection"), CURRENT_TIME).unwrap();
        drag.send("XdndEnter", [VERSION << 24, drag.atom("text/uri-list"), NONE, NONE]);
        drag
    }

    pub fn hover(&self) {
        self.send("XdndPosition", [0, POINT, CURRENT_TIME, self.atom("XdndActionCopy")]);
        self.answer();
    }

    pub fn release(&self) {
        self.send("XdndDrop", [0, CURRENT_TIME, 0, 0]);
    }

    /// Gives the file's name each time that the window has asked for it.
    pub fn answer(&self) {
        while let Some(event) = self.x.poll_for_event().unwrap() {
            let Event::SelectionRequest(asked) = event else { continue };
            let (requestor, property, target) = (asked.requestor, asked.property, asked.target);
            self.x.change_property8(PropMode::REPLACE, requestor, property, target, self.uri.as_bytes()).unwrap();
            let given = SelectionNotifyEvent {
                response_type: SELECTION_NOTIFY_EVENT,
                sequence: 0,
                time: asked.time,
                requestor,
                selection: asked.selection,
                target,
                property,
            };
            self.x.send_event(false, requestor, EventMask::NO_EVENT, given).unwrap();
            self.x.flush().unwrap();
        }
    }

    fn takes_drops(&self, window: Window) -> bool {
        let aware = self.x.get_property(false, window, self.atom("XdndAware"), AtomEnum::ATOM, 0, 1).unwrap();
        let state = self.x.get_window_attributes(window).unwrap().reply().unwrap().map_state;
        aware.reply().unwrap().value_len > 0 && state == MapState::VIEWABLE
    }

    fn send(&self, kind: &str, [a, b, c, d]: [u32; 4]) {
        let message = ClientMessageEvent::new(32, self.target, self.atom(kind), [self.source, a, b, c, d]);
        self.x.send_event(false, self.target, EventMask::NO_EVENT, message).unwrap();
        self.x.flush().unwrap();
    }

    fn atom(&self, name: &str) -> Atom {
        self.x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom
    }
}
