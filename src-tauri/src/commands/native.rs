//! The desktop around the page: its preferences, its menus and the browser. None needs the vault.
//!
//! Those that are not `async` run on the window's own thread, and so in the order in which they were called.

use rosemary_memory::{Error, ErrorCode, Result};
use tauri::ipc::Channel;
use tauri::{AppHandle, State, WebviewWindow};

use crate::links;
use crate::menus::{Menu, Menus};
use crate::preferences::Preferences;
use crate::threads::blocking;

#[tauri::command]
pub fn preferences(app: AppHandle) -> Result<Preferences> {
    Preferences::read(&app)
}

#[tauri::command]
pub fn set_preferences(app: AppHandle, window: WebviewWindow, preferences: Preferences) -> Result<()> {
    let preferences = preferences.checked()?;
    window.set_zoom(preferences.scale()).map_err(refused)?;
    // Going back to the system's theme asks the desktop for it, which a change of zoom need not wait for.
    if Preferences::read(&app).unwrap_or_default().theme != preferences.theme {
        window.set_theme(preferences.theme.native()).map_err(refused)?;
    }
    preferences.write(&app)
}

#[tauri::command]
pub fn show_menus(app: AppHandle, bar: State<'_, Menus>, menus: Vec<Menu>, on_choose: Channel<String>) -> Result<()> {
    bar.show(&app, menus, on_choose).map_err(refused)
}

#[tauri::command]
pub fn enable_menu_items(bar: State<'_, Menus>, ids: Vec<String>) -> Result<()> {
    bar.enable(&ids).map_err(refused)
}

#[tauri::command]
pub fn label_menu_item(bar: State<'_, Menus>, id: String, label: String) -> Result<()> {
    bar.label(&id, &label).map_err(refused)
}

/// In the user's browser or mail program. The window itself never navigates.
#[tauri::command]
pub async fn open_link(url: String) -> Result<()> {
    blocking(move || links::open(&url)).await
}

fn refused(cause: tauri::Error) -> Error {
    Error::new(ErrorCode::Internal, format!("The desktop refused a change to the window: {cause}."))
}
