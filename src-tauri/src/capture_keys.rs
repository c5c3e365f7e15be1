//! The keys that open quick capture from any program.

use std::fmt::Display;

use rosemary_memory::{Error, ErrorCode, Result};
use tauri::AppHandle;
use tauri::ipc::Channel;
use tauri_plugin_global_shortcut::{Builder, GlobalShortcutExt, ShortcutState};

use crate::threads::tell;
use crate::window;

/// `ANYWHERE_KEYS` in the page names the same.
const KEYS: &str = "CmdOrCtrl+Alt+J";

pub struct CaptureKeys {
    /// Why this desktop has no such keys. The window opens all the same.
    unavailable: Option<Error>,
}

impl CaptureKeys {
    pub fn prepare(app: &AppHandle) -> Self {
        // There the keys would seem to be taken, and never be heard.
        let is_wayland =
            cfg!(target_os = "linux") && std::env::var_os("WAYLAND_DISPLAY").is_some_and(|it| !it.is_empty());
        let unavailable = match is_wayland {
            true => Some(refused("Wayland lets no program take keys from the others")),
            false => app.plugin(Builder::new().build()).err().map(refused),
        };
        Self { unavailable }
    }

    /// With nobody to tell of a press, gives them back.
    pub fn hold(&self, app: &AppHandle, on_press: Option<Channel<()>>) -> Result<()> {
        if let Some(error) = &self.unavailable {
            return on_press.map_or(Ok(()), |_| Err(error.clone()));
        }
        // A page that has been reloaded left its own.
        app.global_shortcut().unregister_all().map_err(refused)?;
        // Under X11 the library leaves that release unsent until its next request.
        if cfg!(target_os = "linux") {
            app.global_shortcut().unregister(KEYS).map_err(refused)?;
        }
        let Some(on_press) = on_press else { return Ok(()) };
        let taken = app.global_shortcut().on_shortcut(KEYS, move |app, _, event| {
            if event.state == ShortcutState::Pressed {
                window::bring_forward(app);
                tell(&on_press, ());
            }
        });
        taken.map_err(|cause| match cause.to_string() {
            cause if cause.contains("already registered") => refused("another program has them"),
            cause => refused(cause),
        })
    }
}

fn refused(cause: impl Display) -> Error {
    let message =
        format!("The desktop refused these keys: {cause}. Quick capture is still in the menu and the palette.");
    Error::new(ErrorCode::NotAllowed, message)
}
