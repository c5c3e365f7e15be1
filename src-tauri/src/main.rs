//! Rosemary's window: the UI's commands, each forwarded to the engine.
//!
//! The page has no Tauri permission. It can call these commands and hear their channels, and it never
//! names a path: files are dropped on the window, or chosen in dialogs that this side opens.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod access;
mod capture_keys;
mod chosen;
mod commands;
mod desk;
mod dialogs;
#[cfg(target_os = "linux")]
mod graphics;
mod links;
mod menus;
mod preferences;
mod private_chat;
mod stoppable;
mod threads;
mod undoable;
mod window;

use std::process::ExitCode;
use std::time::Duration;

use tauri::{AppHandle, Manager, RunEvent, WindowEvent};

use capture_keys::CaptureKeys;
use chosen::Chosen;
use commands::connections::{Relay, Serving};
use desk::Desk;
use menus::Menus;

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    graphics::prepare();
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("Cannot open the window: {error}. The `rosemary` command works without one.");
            ExitCode::FAILURE
        }
    }
}

fn run() -> tauri::Result<()> {
    let app = tauri::Builder::default()
        // First, so that a second launch ends before it has started anything.
        .plugin(window::single_instance())
        .plugin(window::remembered())
        .plugin(tauri_plugin_dialog::init())
        .manage(Desk::default())
        .manage(Chosen::default())
        .manage(Menus::default())
        .manage(Relay::default())
        .on_menu_event(|app, event| app.state::<Menus>().choose(event.id()))
        .on_window_event(|window, event| match event {
            WindowEvent::DragDrop(drag) => window.state::<Chosen>().follow(drag),
            WindowEvent::CloseRequested { api, .. } => {
                api.prevent_close();
                quit_through_page(window.app_handle().clone());
            }
            _ => {}
        })
        .invoke_handler(commands::handler())
        .build(tauri::generate_context!())?;
    app.manage(Serving::resumed(app.handle()));
    app.manage(CaptureKeys::prepare(app.handle()));
    window::open(&app)?;
    app.run(|app, event| {
        if let RunEvent::Exit = event {
            let desk = app.state::<Desk>();
            desk.close();
            if desk.is_removed() {
                window::remove_folders(app);
            }
        }
    });
    Ok(())
}

/// The page first stores what is still being typed in the journal. One that does not answer is not waited for long.
fn quit_through_page(app: AppHandle) {
    const PATIENCE: Duration = Duration::from_secs(3);
    app.state::<Menus>().choose(&"Quit Rosemary".into());
    std::thread::spawn(move || {
        std::thread::sleep(PATIENCE);
        app.exit(0);
    });
}
