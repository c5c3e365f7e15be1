//! The Connections screen: the clients, what they did, and the server that the window runs for them.

use std::sync::Mutex;

use rosemary_connect::{DEFAULT_PORT, Server, Setup, relay_mcp};
use rosemary_memory::internal::client::{Client, Gate, Rights, Visit};
use rosemary_memory::{Category, Error, Folders, Id, Memory, Result};
use serde::Serialize;
use tauri::{AppHandle, Manager, State};

use crate::access::closed_vault;
use crate::desk::Desk;
use crate::threads::{blocking, lock};

/// The server, or why it could not start. It goes on while the vault is locked, to say that it is.
#[derive(Default)]
pub struct Serving(Mutex<Option<Result<Server>>>);

/// Whether the window answers for assistants that lack the passphrase. `None` until it has opened an encrypted vault.
#[derive(Default)]
pub struct Relay(Mutex<Option<Result<()>>>);

#[derive(Serialize)]
pub struct ServerState {
    /// None while it is off.
    url: Option<String>,
    port: u16,
    /// Why it did not start at launch.
    failure: Option<Error>,
    clients_locked: bool,
    /// Why assistants cannot reach an encrypted vault through the window.
    relay_failure: Option<Error>,
}

impl Serving {
    /// Starts the server at launch, if the user left it on.
    pub fn resumed(window: &AppHandle) -> Self {
        let port = closed_vault().and_then(|vault| vault.served_port()).transpose();
        Self(Mutex::new(port.map(|port| start(window, port?))))
    }
}

impl Relay {
    /// Does nothing if it has started already.
    pub fn start(&self, window: &AppHandle) {
        let (mut started, window) = (lock(&self.0), window.clone());
        if !matches!(*started, Some(Ok(()))) {
            *started = Some(Folders::from_environment().and_then(|folders| relay_mcp(move || gate(&window, &folders))));
        }
    }

    fn failure(&self) -> Option<Error> {
        lock(&self.0).clone().and_then(Result::err)
    }
}

fn start(window: &AppHandle, port: u16) -> Result<Server> {
    Server::start(gate(window, &Folders::from_environment()?), port, &[])
}

fn gate(window: &AppHandle, folders: &Folders) -> Gate {
    let window = window.clone();
    Gate::through(folders, move || tauri::async_runtime::block_on(window.state::<Desk>().run(Ok)))
}

#[tauri::command]
pub async fn server_state(window: AppHandle) -> Result<ServerState> {
    blocking(move || {
        let (vault, serving) = (closed_vault()?, window.state::<Serving>());
        let serving = lock(&serving.0);
        let server = serving.as_ref().and_then(|started| started.as_ref().ok());
        // A port that cannot be read is what `failure` says already.
        let wanted = || vault.served_port().ok().flatten().unwrap_or(DEFAULT_PORT);
        Ok(ServerState {
            url: server.map(Server::url),
            port: server.map_or_else(wanted, Server::port),
            failure: serving.as_ref().and_then(|started| started.as_ref().err().cloned()),
            clients_locked: vault.are_clients_locked(),
            relay_failure: window.state::<Relay>().failure(),
        })
    })
    .await
}

/// With no port, turns it off.
#[tauri::command]
pub async fn serve_on(window: AppHandle, port: Option<u16>) -> Result<()> {
    blocking(move || {
        let serving = window.state::<Serving>();
        let mut serving = lock(&serving.0);
        *serving = None;
        let server = port.map(|port| start(&window, port)).transpose()?;
        closed_vault()?.set_served_port(server.as_ref().map(Server::port))?;
        *serving = server.map(Ok);
        Ok(())
    })
    .await
}

#[tauri::command]
pub async fn let_clients_in(desk: State<'_, Desk>) -> Result<()> {
    desk.run(|_| closed_vault()?.lock_clients(false)).await
}

#[tauri::command]
pub async fn clients(desk: State<'_, Desk>) -> Result<Vec<Client>> {
    desk.run(|app| app.clients()).await
}

/// For the window's profile, unless for any user. Gives the token, which cannot be had again.
#[tauri::command]
pub async fn add_client(desk: State<'_, Desk>, name: String, any_user: bool, read_only: bool) -> Result<String> {
    desk.in_profile(move |app, scope| {
        let mut rights = if any_user { Rights::of_any_user() } else { Rights::of_profile(scope) };
        rights.read_only = read_only;
        app.add_client(&name, rights)
    })
    .await
}

#[tauri::command]
pub async fn revoke_client(desk: State<'_, Desk>, name: String) -> Result<Client> {
    desk.run(move |app| app.revoke_client(&name)).await
}

#[tauri::command]
pub async fn remove_client(desk: State<'_, Desk>, name: String) -> Result<()> {
    desk.run(move |app| app.remove_client(&name)).await
}

#[tauri::command]
pub async fn share_with_client(desk: State<'_, Desk>, name: String, categories: Vec<Category>) -> Result<Client> {
    desk.run(move |app| app.share_with_client(&name, &categories)).await
}

#[tauri::command]
pub fn sensitive_categories() -> Vec<Category> {
    Category::sensitive().collect()
}

#[tauri::command]
pub async fn client_setups(name: String) -> Result<Vec<Setup>> {
    blocking(move || rosemary_connect::setups(&name)).await
}

/// Newest first, from the one after `before`.
#[tauri::command]
pub async fn visits(
    desk: State<'_, Desk>,
    name: String,
    before: Option<Id<Visit>>,
    count: usize,
) -> Result<Vec<Visit>> {
    desk.in_profile(move |app, scope| app.visits(Some(scope), &name, before, count)).await
}

#[tauri::command]
pub async fn visited(desk: State<'_, Desk>, id: Id<Visit>, count: usize) -> Result<Vec<Memory>> {
    desk.in_profile(move |app, scope| app.visited(Some(scope), id, count)).await
}

/// Gives the number of memories that it put back, and the token that undoes that.
#[tauri::command]
pub async fn undo_visit(desk: State<'_, Desk>, id: Id<Visit>) -> Result<(usize, Option<u32>)> {
    let (count, undo) = desk.in_profile(move |app, scope| app.undo_visit(Some(scope), id)).await?;
    Ok((count, desk.undoable.keep(undo)))
}

/// Takes back a client's latest update of the memory.
#[tauri::command]
pub async fn undo_update(desk: State<'_, Desk>, id: Id<Memory>) -> Result<Option<u32>> {
    desk.undoably(move |app, scope| Ok(app.undo_update(Some(scope), id)?.1)).await
}
