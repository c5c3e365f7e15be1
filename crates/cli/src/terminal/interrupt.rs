//! Ctrl-C: the first lets work stop at its next step, and the second ends the process at once.

use std::{process, thread};

use anyhow::Result;
use rosemary_memory::{Cancel, Error, ErrorCode};
use tokio::signal::ctrl_c;

use super::note;

/// The status that a shell gives a process ended by Ctrl-C.
pub const INTERRUPTED: u8 = 130;

pub fn cancel_on_interrupt() -> Result<Cancel> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let cancel = Cancel::default();
    let work = cancel.clone();
    let listen = async move {
        ctrl_c().await?;
        work.cancel();
        ctrl_c().await
    };
    thread::Builder::new().spawn(move || match runtime.block_on(listen) {
        Ok(()) => process::exit(INTERRUPTED.into()),
        Err(error) => note(&format!("Cannot listen for Ctrl-C, so it will end the command at once: {error}.")),
    })?;
    Ok(cancel)
}

pub fn stop_if_cancelled(cancel: &Cancel) -> Result<(), Error> {
    if cancel.is_cancelled() { Err(Error::new(ErrorCode::Cancelled, "Stopped.")) } else { Ok(()) }
}

/// Ready at Ctrl-C, or when the system asks the process to end.
pub async fn told_to_stop() {
    #[cfg(unix)]
    let ended = async {
        use tokio::signal::unix::{SignalKind, signal};
        signal(SignalKind::terminate())?.recv().await;
        Ok(())
    };
    #[cfg(windows)]
    let ended = async {
        tokio::signal::windows::ctrl_close()?.recv().await;
        Ok(())
    };
    if let Err(error) = tokio::select! { heard = ctrl_c() => heard, heard = ended => heard } {
        note(&format!("Cannot listen for signals, so they will end the command at once: {error}."));
        std::future::pending().await
    }
}
