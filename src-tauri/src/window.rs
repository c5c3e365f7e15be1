//! The one window: a webview that stores nothing and cannot leave the app.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::ErrorKind;

use rosemary_memory::Folders;
use tauri::plugin::TauriPlugin;
use tauri::webview::{Color, NewWindowResponse};
use tauri::{App, AppHandle, Manager, Theme, Url, Webview, WebviewUrl, WebviewWindowBuilder, Wry};
use tauri_plugin_window_state::StateFlags;

use crate::preferences::Preferences;

const LABEL: &str = "main";
/// The page's `--ground` in the dark theme, shown until the page has loaded so that nothing flashes white.
const DARK_GROUND: Color = Color(0x17, 0x1a, 0x18, 0xff);

pub fn open(app: &App) -> tauri::Result<()> {
    // WebDriver cannot attach to an incognito webview, and brings a private session of its own.
    let is_driven = std::env::var_os("TAURI_WEBVIEW_AUTOMATION").is_some_and(|value| value == "true");
    // The page reads them too, and tells the user if they are damaged.
    let preferences = Preferences::read(app.handle()).unwrap_or_default();
    let window = WebviewWindowBuilder::new(app, LABEL, WebviewUrl::default())
        .title("Rosemary")
        .inner_size(1180.0, 780.0)
        .min_inner_size(760.0, 520.0)
        .theme(preferences.theme.native())
        .incognito(!is_driven)
        .on_navigation(is_the_app)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .build()?;
    if window.theme()? == Theme::Dark {
        // The window's own would stay behind the menus after a change of theme.
        AsRef::<Webview>::as_ref(&window).set_background_color(Some(DARK_GROUND))?;
    }
    window.set_zoom(preferences.scale())
}

/// A second launch brings the first window forward. With no session bus to ask, it opens its own.
pub fn single_instance() -> TauriPlugin<Wry> {
    // On Linux each vault has its own name, so that another `ROSEMARY_HOME` gets another window.
    let mut vault = DefaultHasher::new();
    Folders::from_environment().ok().map(|folders| folders.home).hash(&mut vault);
    tauri_plugin_single_instance::Builder::new()
        .dbus_id(format!("app.rosemary.desktop.v{:x}", vault.finish()))
        .callback(|app, _, _| bring_forward(app))
        .build()
}

pub fn bring_forward(app: &AppHandle) {
    if let Some(window) = app.get_webview_window(LABEL)
        && let Err(error) = window.unminimize().and_then(|()| window.set_focus())
    {
        eprintln!("Cannot bring the window forward: {error}.");
    }
}

pub fn remembered() -> TauriPlugin<Wry> {
    let kept = StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED;
    tauri_plugin_window_state::Builder::new().with_state_flags(kept).build()
}

/// The webview and the remembered window write again between the removal of all data and the program's end.
pub fn remove_folders(app: &AppHandle) {
    let paths = app.path();
    for folder in [paths.app_local_data_dir(), paths.app_cache_dir(), paths.app_config_dir()].into_iter().flatten() {
        if let Err(error) = std::fs::remove_dir_all(&folder)
            && error.kind() != ErrorKind::NotFound
        {
            eprintln!("Cannot remove {}: {error}. It holds no text of yours; remove it by hand.", folder.display());
        }
    }
}

fn is_the_app(url: &Url) -> bool {
    let (scheme, host) = if cfg!(windows) { ("http", "tauri.localhost") } else { ("tauri", "localhost") };
    url.scheme() == scheme && url.host_str() == Some(host) && url.port().is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_apps_own_pages_may_load() {
        let own = if cfg!(windows) { "http://tauri.localhost/" } else { "tauri://localhost" };
        assert!(is_the_app(&own.parse().unwrap()));
        for url in ["https://example.com/", "http://localhost/", "tauri://example.com/", "file:///notes.txt", "data:,"]
        {
            assert!(!is_the_app(&url.parse().unwrap()), "{url}");
        }
    }
}
