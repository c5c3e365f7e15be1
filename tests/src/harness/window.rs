//! The real window on a display of its own, used as a person would: by waiting, reading, clicking and typing.
//!
//! Elements are named by their `data-testid`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::drag::Drag;
use super::process::Process;
use super::webdriver::{Answer, Session};
use super::{Home, accessibility, desktop, dialog, keys, target, wait_for};

/// Ends once the page has drawn two more frames, so that what was last read is on the display.
const AFTER_PAINT: &str = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))";

pub struct Window {
    // In this order, so that the app ends before its display.
    session: Session,
    _display: Process,
    display_name: String,
}

impl Window {
    /// On Chat, whether or not the vault has enough for About you.
    pub fn open(home: &Home) -> Self {
        let window = Self::launch(home);
        window.wait_until("!!document.querySelector('h1')");
        if window.evaluate("return !!document.querySelector('[data-testid=about]')") == true {
            window.press("ctrl+1");
            window.read("composer");
        }
        window
    }

    /// On the screen that the window itself chooses.
    pub fn launch(home: &Home) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp"]);
        let mut display = Process::start(xvfb.stdout(Stdio::piped()));
        let display_name = format!(":{}", display.first_line());
        Self { session: Session::start(home, &display_name), _display: display, display_name }
    }

    /// Waits until the texts of the elements with this name are as expected, and returns them.
    #[track_caller]
    pub fn read_when(&self, name: &str, expected: impl Fn(&[String]) -> bool) -> Vec<String> {
        self.wait(name, || {
            let texts: Vec<String> = self.elements(name)?.into_iter().map(|(_, text)| text).collect();
            if expected(&texts) { Ok(texts) } else { Err(format!("it reads {texts:?}")) }
        })
    }

    /// Waits for the only element with this name, and returns its text.
    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        self.read_when(name, |texts| texts.len() == 1).remove(0)
    }

    #[track_caller]
    pub fn click(&self, name: &str) {
        self.click_on(name, "");
    }

    #[track_caller]
    pub fn click_on(&self, name: &str, words: &str) {
        self.wait(name, || self.session.post(&format!("{}/click", self.element(name, words)?), json!({})));
    }

    /// Both clicks land on one spot, whatever the first has put there.
    #[track_caller]
    pub fn double_click(&self, name: &str) {
        self.read_when(name, |found| !found.is_empty());
        let middle = self.evaluate(&format!(
            "const it = document.querySelector(\"[data-testid='{name}']\"); it.scrollIntoView({{block: 'nearest'}});
             const {{x, y, width, height}} = it.getBoundingClientRect();
             return [x + width / 2, y + height / 2].map(Math.round)"
        ));
        let [down, up] = ["pointerDown", "pointerUp"].map(|kind| json!({"type": kind, "button": 0}));
        let actions = json!([{"type": "pointerMove", "x": middle[0], "y": middle[1]}, down, up, down, up]);
        self.session
            .post("/actions", json!({"actions": [{"type": "pointer", "id": "mouse", "actions": actions}]}))
            .unwrap();
    }

    /// Replaces what a field holds.
    #[track_caller]
    pub fn write(&self, name: &str, text: &str) {
        self.wait(name, || {
            let field = self.element(name, "")?;
            self.session.post(&format!("{field}/clear"), json!({}))?;
            self.session.post(&format!("{field}/value"), json!({"text": text}))
        });
    }

    /// Presses chords one after another, such as `"ctrl+k down enter"`, wherever the focus is.
    pub fn press(&self, chords: &str) {
        for chord in chords.split_whitespace() {
            self.session.post("/actions", keys::chord(chord)).unwrap();
        }
    }

    /// Presses keys, in X's names, as the desktop delivers them: the native menus see them first.
    pub fn press_natively(&self, keys: &str) {
        desktop::press(&self.display_name, keys);
    }

    /// Chooses from the native menu bar, by places that count from nought. Greyed items and lines do not count.
    pub fn choose_from_menu(&self, menu: usize, item: usize) {
        self.press_natively(&format!("F10 {} {} Return", "Right ".repeat(menu), "Down ".repeat(item + 1)));
    }

    /// Types wherever the focus is.
    pub fn type_text(&self, text: &str) {
        self.session.post("/actions", keys::text(text)).unwrap();
    }

    /// The name of the element that has the focus, or of the nearest one around it that has a name.
    pub fn focused(&self) -> String {
        let name = self.evaluate("return document.activeElement.closest('[data-testid]')?.dataset.testid ?? ''");
        name.as_str().unwrap().to_owned()
    }

    /// Types a path into the file dialog with this title.
    pub fn answer_dialog(&self, title: &str, path: &Path) {
        dialog::answer(&self.display_name, title, path);
    }

    /// Holds a file over the window until that offers to take it, and lets go.
    #[track_caller]
    pub fn drop_file(&self, file: &Path) {
        let drag = Drag::enter(&self.display_name, file);
        self.wait("drop-target", || {
            drag.hover();
            self.element("drop-target", "")
        });
        drag.release();
        self.wait("drop-target", || {
            drag.answer();
            if self.elements("drop-target")?.is_empty() { Ok(()) } else { Err("it is still there".into()) }
        });
    }

    /// Presses a chord on the display, as in another program: the window is not given the focus.
    pub fn press_elsewhere(&self, chord: &str) {
        assert!(desktop::xdotool(&self.display_name, &["key", chord]));
    }

    /// By the button in its title bar.
    pub fn close(self) {
        desktop::close_windows(&self.display_name);
    }

    /// Takes Ctrl+Alt+J as another program would, until what this gives is dropped.
    pub fn take_capture_keys(&self) -> impl Sized + use<> {
        use x11rb::connection::Connection;
        use x11rb::protocol::xproto::{ConnectionExt, GrabMode, ModMask};
        /// Its key code on Xvfb's keyboard.
        const J: u8 = 44;
        let (x, screen) = x11rb::connect(Some(&self.display_name)).unwrap();
        let (root, held) = (x.setup().roots[screen].root, ModMask::CONTROL | ModMask::M1);
        self.wait("the keys", || {
            let grab = x.grab_key(false, root, held, J, GrabMode::ASYNC, GrabMode::ASYNC).unwrap();
            grab.check().map_err(|error| error.to_string())
        });
        x
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.session.post("/window/rect", json!({"width": width, "height": height})).unwrap();
    }

    /// Paints the page `"light"` or `"dark"`, and leaves the user's preference alone.
    pub fn set_theme(&self, theme: &str) {
        self.evaluate(&format!("document.documentElement.dataset.theme = '{theme}'"));
    }

    /// What is on the screen now must have no serious or critical fault in either theme.
    #[track_caller]
    pub fn assert_accessible(&self) {
        let faults = self.accessibility_faults();
        assert!(faults.is_empty(), "axe-core found:\n{}", faults.join("\n"));
    }

    pub fn accessibility_faults(&self) -> Vec<String> {
        accessibility::faults(&self.session)
    }

    /// Runs the body of a function in the page.
    pub fn evaluate(&self, script: &str) -> Value {
        self.session.post("/execute/sync", json!({"script": script, "args": []})).unwrap()
    }

    /// Waits until an expression is true in the page.
    #[track_caller]
    pub fn wait_until(&self, expression: &str) {
        self.wait(expression, || match self.evaluate(&format!("return {expression}")) {
            Value::Bool(true) => Ok(()),
            other => Err(format!("it is {other}")),
        });
    }

    #[allow(dead_code, reason = "no test is timed, but a benchmark shares this")]
    pub fn since_launch(&self) -> std::time::Duration {
        self.session.launched.elapsed()
    }

    pub fn reload(&self) {
        self.session.post("/refresh", json!({})).unwrap();
    }

    /// All the text of the page, including what is scrolled away or clipped.
    pub fn text(&self) -> String {
        self.evaluate("return document.body.textContent").as_str().unwrap().to_owned()
    }

    /// Saves the window as `target/screenshots/NAME.png`.
    pub fn screenshot(&self, name: &str) {
        self.session.post("/execute/async", json!({"script": AFTER_PAINT, "args": []})).unwrap();
        let folder = target().join("screenshots");
        let image = BASE64_STANDARD.decode(self.session.get("/screenshot").unwrap()).unwrap();
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(name).with_extension("png"), image).unwrap();
    }

    #[track_caller]
    fn wait<T>(&self, name: &str, attempt: impl FnMut() -> Answer<T>) -> T {
        match wait_for(attempt) {
            Ok(value) => value,
            Err(fault) => {
                eprintln!("Gave up on `{name}`: {fault}");
                self.screenshot("failure");
                panic!("The window, saved as failure.png, says: {}", self.text())
            }
        }
    }

    fn element(&self, name: &str, words: &str) -> Answer<String> {
        let found = self.elements(name)?.into_iter().find(|(_, text)| text.contains(words));
        found.map(|(path, _)| path).ok_or_else(|| format!("there is none with {words:?}"))
    }

    /// The path and the visible text of each element with this name that is not disabled.
    fn elements(&self, name: &str) -> Answer<Vec<(String, String)>> {
        let paths = self.session.find(&format!("[data-testid='{name}']:not(:disabled)"))?;
        paths
            .into_iter()
            .map(|path| self.session.get(&format!("{path}/property/innerText")).map(|text| (path, text)))
            .collect()
    }
}
