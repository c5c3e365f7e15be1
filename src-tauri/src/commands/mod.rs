//! The commands that `ui/src/api.ts` calls. All work in the scope of `me`, but for those on the whole vault.

pub mod chat;
pub mod copies;
pub mod erase;
pub mod import;
pub mod memories;
pub mod models;
pub mod queue;
pub mod vault;

use tauri::ipc::{Channel, IpcResponse};

/// A channel fails only once its page is gone. The work goes on, and the next page reads its result from
/// the vault.
pub fn tell<T: IpcResponse>(channel: &Channel<T>, event: T) {
    let _ = channel.send(event);
}
