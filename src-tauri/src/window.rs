//! The one window: a webview that stores nothing and cannot leave the app.

use std::io::ErrorKind;

use tauri::webview::NewWindowResponse;
use tauri::{App, AppHandle, Manager, Url, WebviewUrl, WebviewWindowBuilder};

pub fn open(app: &App) -> tauri::Result<()> {
    // WebDriver cannot attach to an incognito webview, and brings a private session of its own.
    let is_driven = std::env::var_os("TAURI_WEBVIEW_AUTOMATION").is_some_and(|value| value == "true");
    WebviewWindowBuilder::new(app, "main", WebviewUrl::default())
        .title("Rosemary")
        .inner_size(1180.0, 780.0)
        .min_inner_size(760.0, 520.0)
        .incognito(!is_driven)
        .on_navigation(is_the_app)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .build()?;
    Ok(())
}

/// The webview may write again between the removal of all data and the program's end.
pub fn remove_folders(app: &AppHandle) {
    for folder in [app.path().app_local_data_dir(), app.path().app_cache_dir()].into_iter().flatten() {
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
