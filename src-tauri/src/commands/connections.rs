//! The Connections screen: the clients, what they did, and the server that the window runs for them.

use std::sync::Mutex;

use rosemary_connect::{DEFAULT_PORT, Server, Setup};
use rosemary_memory::client::{Client, Gate, Rights, Visit};
use rosemary_memory::{Category, Error, Folders, Id, Memory, Result};
use serde::Serialize;
use tauri::{AppHandle, Manager, State};

use crate::access::closed_vault;
use crate::desk::Desk;
use crate::threads::{blocking, lock};

/// The server, or why it could not start. It goes on while the vault is locked, to say that it is.
#[derive(Default)]
pub struct Serving(Mutex<Option<Result<Server>>>);

#[derive(Serialize)]
pub struct ServerState {
    /// None while it is off.
    url: Option<String>,
    port: u16,
    failure: Option<Error>,
    clients_locked: bool,
}

impl Serving {
    /// Starts the server at launch, if the user left it on.
    pub fn resumed(window: &AppHandle) -> Self {
        let port = closed_vault().and_then(|vault| vault.served_port()).transpose();
        Self(Mutex::new(port.map(|port| start(window, port?))))
    }
}

fn start(window: &AppHandle, port: u16) -> Result<Server> {
    let window = window.clone();
    let app = move || tauri::async_runtime::block_on(window.state::<Desk>().run(Ok));
    Server::start(Gate::through(&Folders::from_environment()?, app), port)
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

/// For the window's profile, unless for any user. Gives the token.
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
pub async fn share_with_client(desk: State<'_, Desk>, name: String, categories: Vec<Category>) -> Result<Client> {
    desk.run(move |app| app.share_with_client(&name, &categories)).await
}

#[tauri::command]
pub fn sensitive_categories() -> Vec<Category> {
    Category::ALL.into_iter().filter(|category| category.is_sensitive()).collect()
}

#[tauri::command]
pub async fn client_setups(name: String) -> Result<Vec<Setup>> {
    blocking(move || rosemary_connect::setups(&name)).await
}

#[tauri::command]
pub async fn visits(
    desk: State<'_, Desk>,
    name: String,
    before: Option<Id<Visit>>,
    count: usize,
) -> Result<Vec<Visit>> {
    desk.run(move |app| app.visits(&name, before, count)).await
}

#[tauri::command]
pub async fn visited(desk: State<'_, Desk>, id: Id<Visit>, count: usize) -> Result<Vec<Memory>> {
    desk.run(move |app| app.visited(id, count)).await
}

#[tauri::command]
pub async fn undo_visit(desk: State<'_, Desk>, id: Id<Visit>) -> Result<usize> {
    desk.run(move |app| app.undo_visit(id)).await
}

#[tauri::command]
pub async fn undo_update(desk: State<'_, Desk>, id: Id<Memory>) -> Result<Memory> {
    desk.in_profile(move |app, scope| app.memory_within(scope, id).and_then(|_| app.undo_update(id))).await
}
