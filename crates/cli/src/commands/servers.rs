//! Serving clients, and shutting them out: `mcp`, `serve`, `lock` and `unlock`.

use anyhow::{Result, ensure};
use rosemary_connect::{Server, serve_mcp};
use rosemary_memory::Folders;
use rosemary_memory::internal::VaultFolder;
use rosemary_memory::internal::client::Gate;
use serde_json::json;

use super::closed;
use crate::terminal::{Output, note, told_to_stop};

/// It never asks for a passphrase, since standard input is the protocol's.
pub fn mcp(folders: &Folders, client: Option<String>) -> Result<()> {
    let gate = Gate::new(folders, None);
    let served = serve_mcp(gate.clone(), client, told_to_stop());
    gate.close();
    Ok(served?)
}

pub fn serve(folders: &Folders, port: u16, other_hosts: &[String], output: Output) -> Result<()> {
    let vault = VaultFolder::new(folders);
    let (app, passphrase) = closed::unlock(&vault)?;
    if app.clients()?.iter().all(|client| client.revoked_at.is_some()) {
        note("note: There is no client, so every request is refused. `rosemary clients add` makes one.");
    }
    app.lock();
    let gate = Gate::new(folders, passphrase);
    match vault.are_clients_locked() {
        true => note("note: The vault is locked, so every request is refused. `rosemary unlock` lets clients in."),
        false => gate.open()?,
    }
    let server = Server::start(gate.clone(), port, other_hosts)?;
    output.print(&json!({ "url": server.url() }), |_| format!("Listening on {}. Ctrl-C stops it.", server.url()))?;
    tokio::runtime::Builder::new_current_thread().enable_io().build()?.block_on(told_to_stop());
    drop(server);
    gate.close();
    Ok(())
}

/// Only one who can open the vault may unlock it.
pub fn lock(folders: &Folders, locked: bool, output: Output) -> Result<()> {
    let vault = VaultFolder::new(folders);
    ensure!(vault.exists(), "There is no vault in {}.", folders.home.display());
    if !locked {
        closed::unlock(&vault)?;
    }
    vault.lock_clients(locked)?;
    let state = if locked { "The vault is locked to every client." } else { "Clients may use the vault." };
    output.print(&json!({ "locked": locked }), |_| state.into())
}
