//! The HTTP server. It listens on loopback only.

mod call;
mod hosted;
mod refusal;
mod self_hosted;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use axum::http::StatusCode;
use axum::{Router, middleware};
use rosemary_memory::internal::client::Gate;
use rosemary_memory::{Error, ErrorCode, Result};
use tokio::sync::watch;

use crate::work::{self, Requests, internal};
use refusal::Refusal;

pub const DEFAULT_PORT: u16 = 7673;
const LOOPBACK: [&str; 2] = ["127.0.0.1", "localhost"];
/// How long a server that is told to stop goes on with the requests that it has.
const FINISHING: Duration = Duration::from_secs(3);

/// Serves until it is dropped.
pub struct Server {
    address: SocketAddr,
    stop: watch::Sender<()>,
    thread: Option<JoinHandle<()>>,
}

struct Context {
    gate: Gate,
    requests: Requests,
    /// The names by which it may be called, in lower case.
    hosts: Vec<String>,
}

impl Server {
    /// It listens by the time that this returns. Port 0 is any free one. It answers to loopback's names, and to
    /// `other_hosts`.
    pub fn start(gate: Gate, port: u16, other_hosts: &[String]) -> Result<Self> {
        let hosts = LOOPBACK.into_iter().chain(other_hosts.iter().map(String::as_str));
        let context = Context { gate, requests: Requests::new(), hosts: hosts.map(host).collect::<Result<_>>()? };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| unbound(port, &error))?;
        let address = listener.set_nonblocking(true).and_then(|()| listener.local_addr()).map_err(internal)?;
        let runtime = work::runtime()?;
        let listener = {
            let _runtime = runtime.enter();
            tokio::net::TcpListener::from_std(listener).map_err(internal)?
        };
        let (stop, mut stopped) = watch::channel(());
        let serve = async move {
            let mut told = stopped.clone();
            let serving = axum::serve(listener, router(context)).with_graceful_shutdown(async move {
                // The sender outlives this thread, so the wait cannot fail.
                let _ = told.changed().await;
            });
            let overdue = async {
                let _ = stopped.changed().await;
                tokio::time::sleep(FINISHING).await;
            };
            // axum retries a failed accept by itself, and never ends with an error.
            tokio::select! { _ = serving.into_future() => {}, () = overdue => {} }
        };
        let thread = thread::Builder::new().spawn(move || {
            runtime.block_on(serve);
            runtime.shutdown_background();
        });
        Ok(Self { address, stop, thread: Some(thread.map_err(internal)?) })
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    pub fn port(&self) -> u16 {
        self.address.port()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop.send_replace(());
        if let Some(thread) = self.thread.take() {
            // A panic in it has been printed already, and there is no caller here to tell.
            let _ = thread.join();
        }
    }
}

fn router(context: Context) -> Router {
    let unserved = |status, what| async move { Refusal::new(status, "unsupported", what) };
    Router::new()
        .merge(hosted::routes())
        .merge(self_hosted::routes())
        .fallback(move || unserved(StatusCode::NOT_FOUND, "Rosemary does not have this route of Mem0's API."))
        .method_not_allowed_fallback(move || {
            unserved(StatusCode::METHOD_NOT_ALLOWED, "This route takes another method.")
        })
        .layer(middleware::from_fn_with_state(Arc::new(context), call::admit))
}

fn host(name: &str) -> Result<String> {
    if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c)) {
        let message = format!("{name:?} is not a host's name. Give one exact name, with no scheme, port or wildcard.");
        return Err(Error::new(ErrorCode::InvalidInput, message));
    }
    Ok(name.to_lowercase())
}

fn unbound(port: u16, error: &io::Error) -> Error {
    let message = match error.kind() {
        io::ErrorKind::AddrInUse => format!("Port {port} is in use, perhaps by another Rosemary. Choose another."),
        _ => format!("Cannot listen on port {port}: {error}. Choose another."),
    };
    Error::new(ErrorCode::InvalidInput, message)
}
