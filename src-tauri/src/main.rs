//! Rosemary's window: the UI's commands, each forwarded to the engine.
//!
//! The page has no Tauri permission. It can call these commands and hear their channels, and it never
//! names a path: files are chosen in dialogs that this side opens.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod commands;
mod desk;
mod dialogs;
#[cfg(target_os = "linux")]
mod graphics;
mod window;

use std::process::ExitCode;

use tauri::{Manager, RunEvent};

use commands::{chat, data, memories, models, queue};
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
        .invoke_handler(tauri::generate_handler![
            queue::watch,
            queue::queue,
            queue::retry_failed,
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
            data::preview_erasure,
            data::erase,
            data::export_vault,
            data::import_file,
        ])
        .build(tauri::generate_context!())?;
    window::open(&app)?;
    app.run(|app, event| {
        if let RunEvent::Exit = event {
            app.state::<Desk>().close();
        }
    });
    Ok(())
}
