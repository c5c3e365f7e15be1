//! An unlocked window answers for the MCP servers that lack the vault's passphrase, which so never leaves the window.
//!
//! They talk over a Unix socket in the vault's folder, a line of JSON at a time: the client's name, who that is,
//! the request, and its answer.
#![cfg_attr(not(unix), allow(dead_code, unused_imports))]

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::{fs, thread};

use rosemary_memory::internal::client::Gate;
use rosemary_memory::{Error, ErrorCode, Result, Time};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::request::{self, Request};
use crate::mem0::invalid;
use crate::work::{self, internal};

/// The assistant is told only the message of a refusal.
type Reply<T> = std::result::Result<T, String>;

/// Answers until the program ends. Each request gets a `gate` of its own, since each may be another program's.
#[cfg(unix)]
pub fn relay_mcp(gate: impl Fn() -> Gate + Send + 'static) -> Result<()> {
    let path = gate().relay_socket();
    let listener = listen(&path).map_err(Error::file(&path))?;
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let gate = gate();
            // If the line breaks, the other end has gone, or finds that out and tells its assistant.
            thread::spawn(move || answer(&gate, stream).ok());
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn relay_mcp(_: impl Fn() -> Gate + Send + 'static) -> Result<()> {
    Err(invalid("On this system, the window cannot open the vault for other programs."))
}

/// Gives `locked` back if no window is there.
#[cfg(unix)]
pub fn forward(gate: &Gate, client: Option<String>, request: &Request, locked: Error) -> Result<Value> {
    match std::os::unix::net::UnixStream::connect(gate.relay_socket()) {
        Ok(stream) => ask(gate, stream, client, request),
        Err(_) => Err(locked.and("Unlocking Rosemary's window lets this program in too, while that is open.")),
    }
}

#[cfg(not(unix))]
pub fn forward(_: &Gate, _: Option<String>, _: &Request, locked: Error) -> Result<Value> {
    Err(locked)
}

#[cfg(unix)]
fn listen(path: &Path) -> io::Result<std::os::unix::net::UnixListener> {
    // That of a window which has ended.
    if path.exists() {
        fs::remove_file(path)?;
    }
    let listener = std::os::unix::net::UnixListener::bind(path)?;
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o600)).map(|()| listener)
}

fn ask(gate: &Gate, stream: impl Read + Write, client: Option<String>, request: &Request) -> Result<Value> {
    let mut line = BufReader::new(stream);
    send(&mut line, &client)?;
    let (name, created_at) = receive::<Reply<(String, Time)>>(&mut line)?.map_err(invalid)?;
    gate.recognise(name, created_at)?;
    send(&mut line, request)?;
    receive::<Reply<Value>>(&mut line)?.map_err(invalid)
}

fn answer(gate: &Gate, stream: impl Read + Write) -> Result<()> {
    let mut line = BufReader::new(stream);
    let admitted = request::admit(gate, receive(&mut line)?).and_then(|session| Ok((session.client()?, session)));
    send(&mut line, &admitted.as_ref().map(|(it, _)| (&it.name, it.created_at)).map_err(|error| &error.message))?;
    let (_, session) = admitted?;
    let request: Request = receive(&mut line)?;
    let runtime = work::runtime()?;
    send(&mut line, &runtime.block_on(request.answer(session)).map_err(|error| error.message))
}

fn send(line: &mut BufReader<impl Write>, value: &impl Serialize) -> Result<()> {
    let text = serde_json::to_string(value).map_err(internal)? + "\n";
    line.get_mut().write_all(text.as_bytes()).map_err(broken)
}

fn receive<T: DeserializeOwned>(line: &mut dyn BufRead) -> Result<T> {
    let mut text = String::new();
    line.read_line(&mut text).map_err(broken)?;
    serde_json::from_str(&text).map_err(|error| broken(error.into()))
}

fn broken(cause: io::Error) -> Error {
    let message = format!("Rosemary's window stopped answering ({cause}), so this may or may not have been done.");
    Error::new(ErrorCode::Locked, message)
}
