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
use rosemary_memory::client::Gate;
use rosemary_memory::{Error, ErrorCode, Result};
use tokio::sync::watch;

use crate::work::{self, Requests, internal};
use refusal::Refusal;

pub const DEFAULT_PORT: u16 = 7673;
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
}

impl Server {
    /// It listens by the time that this returns. Port 0 is any free one.
    pub fn start(gate: Gate, port: u16) -> Result<Self> {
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
            let serving = axum::serve(listener, router(gate)).with_graceful_shutdown(async move {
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

fn router(gate: Gate) -> Router {
    let unserved = |status, what| async move { Refusal::new(status, "unsupported", what) };
    Router::new()
        .merge(hosted::routes())
        .merge(self_hosted::routes())
        .fallback(move || unserved(StatusCode::NOT_FOUND, "Rosemary does not have this route of Mem0's API."))
        .method_not_allowed_fallback(move || {
            unserved(StatusCode::METHOD_NOT_ALLOWED, "This route takes another method.")
        })
        .layer(middleware::from_fn_with_state(Arc::new(Context { gate, requests: Requests::new() }), call::admit))
}

fn unbound(port: u16, error: &io::Error) -> Error {
    let message = match error.kind() {
        io::ErrorKind::AddrInUse => format!("Port {port} is in use, perhaps by another Rosemary. Choose another."),
        _ => format!("Cannot listen on port {port}: {error}. Choose another."),
    };
    Error::new(ErrorCode::InvalidInput, message)
}
