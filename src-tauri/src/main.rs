//! Rosemary's window: the UI's commands, each forwarded to the engine.
//!
//! The page has no Tauri permission. It can call these commands and hear their channels, and it never
//! names a path: files are dropped on the window, or chosen in dialogs that this side opens.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod access;
mod chosen;
mod commands;
mod desk;
mod dialogs;
#[cfg(target_os = "linux")]
mod graphics;
mod window;

use std::process::ExitCode;

use tauri::{Manager, RunEvent, WindowEvent};

use chosen::Chosen;
use commands::{chat, copies, erase, import, memories, models, queue, vault};
use desk::Desk;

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
        .plugin(tauri_plugin_dialog::init())
        .manage(Desk::default())
        .manage(Chosen::default())
        .on_window_event(|window, event| {
            if let WindowEvent::DragDrop(drag) = event {
                window.state::<Chosen>().follow(drag);
            }
        })
        .invoke_handler(tauri::generate_handler![
            vault::is_encrypted,
            vault::unlock,
            vault::lock,
            vault::change_passphrase,
            vault::is_in_keyring,
            vault::keep_in_keyring,
            vault::remove_all,
            vault::quit,
            queue::watch,
            queue::queue,
            queue::retry_failed,
            queue::pause,
            models::models,
            models::pull_models,
            models::cancel_pull,
            chat::conversations,
            chat::transcript,
            chat::send,
            chat::stop_reply,
            memories::list_memories,
            memories::search_memories,
            memories::memory_detail,
            memories::add_memory,
            memories::edit_memory,
            memories::confirm_memory,
            memories::pin_memory,
            memories::delete_memory,
            memories::restore_memory,
            erase::preview_erasure,
            erase::erase,
            erase::lifetimes,
            erase::overdue,
            erase::set_lifetimes,
            copies::export_vault,
            copies::back_up,
            copies::choose_backup,
            copies::restore_backup,
            import::watch_drops,
            import::choose_files,
            import::choose_folder,
            import::choose_dropped,
            import::import_chosen,
            import::stop_import,
            import::past_imports,
        ])
        .build(tauri::generate_context!())?;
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
