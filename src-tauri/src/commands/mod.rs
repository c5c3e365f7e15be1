//! The commands that `ui/src/api.ts` calls. All work in the scope of `me`, but for those on the whole vault.

pub mod chat;
pub mod data;
pub mod memories;
pub mod models;
pub mod queue;

use tauri::ipc::{Channel, IpcResponse};

/// A channel fails only once its page is gone. The work goes on, and the next page reads its result from
/// the vault.
fn tell<T: IpcResponse>(channel: &Channel<T>, event: T) {
    let _ = channel.send(event);
}
