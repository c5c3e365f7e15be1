//! Fetches a model's files from the hub, and tries again while a failure may pass.
//!
//! This and [`transfer`](super::transfer) are the only code in Rosemary that uses the network. `hf-hub` would not
//! do: 1.0 sends any token that it finds unless the environment forbids that, and brings a second TLS library.
//! 0.5 never gives up on a stalled connection.

use std::fs;
use std::path::Path;
use std::time::Duration;

use reqwest::Client;

use super::transfer::{Failure, Transfer, innermost};
use super::{Report, Stage, is_intact};
use crate::{Entry, Error, Result};

const HUB: &str = "https://huggingface.co";
/// In a row, with no new bytes.
const TRIES: u32 = 7;
/// While the server has not answered at all. A user with no network should hear so soon.
const TRIES_TO_REACH: u32 = 3;

/// How long a download waits for a server.
#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// A connection that is silent for so long has failed.
    pub silence: Duration,
    /// Before the second try. It doubles for each one after that.
    pub first_pause: Duration,
    /// Even if the server asks for more.
    pub longest_pause: Duration,
}

impl Default for Patience {
    fn default() -> Self {
        Self {
            silence: Duration::from_secs(60),
            first_pause: Duration::from_secs(1),
            longest_pause: Duration::from_secs(120),
        }
    }
}

/// Goes on from whatever `folder` holds of each file.
pub fn fetch(entry: &Entry, mirror: Option<&str>, patience: Patience, folder: &Path, report: Report) -> Result<()> {
    let hub = mirror.map(String::from).or_else(|| std::env::var("HF_ENDPOINT").ok().filter(|url| !url.is_empty()));
    let hub = hub.as_deref().unwrap_or(HUB).trim_end_matches('/');
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(Error::file(folder))?;
    let fetched = runtime.block_on(fetch_each(entry, hub, patience, folder, report));
    // Dropping it would wait for a name's lookup, which cannot be cancelled.
    runtime.shutdown_background();
    fetched
}

async fn fetch_each(entry: &Entry, hub: &str, patience: Patience, folder: &Path, report: Report<'_>) -> Result<()> {
    let client = Client::builder().user_agent("rosemary").build();
    let client = client.map_err(|error| Error::Download { file: entry.name.into(), cause: innermost(&error) })?;
    let (mut before, mut has_answered) = (0, false);
    for file in entry.files {
        let (path, name) = (folder.join(file.name), format!("{}/{}", entry.name, file.name));
        let url = format!("{hub}/{}/{}/resolve/{}/{}", entry.owner, entry.name, entry.revision, file.name);
        let on_bytes = &mut |bytes| report(Stage::Downloading, before + bytes, entry.download_bytes());
        let mut transfer = Transfer::open(&client, url, &path, file.bytes, patience.silence, on_bytes)?;
        transfer.has_answered = has_answered;
        persist(&mut transfer, &name, patience).await?;
        has_answered = transfer.has_answered;
        transfer.close()?;
        if !is_intact(file, folder, report)? {
            fs::remove_file(&path).map_err(Error::file(&path))?;
            return Err(Error::Download { file: name, cause: "it does not match its checksum".into() });
        }
        before += file.bytes;
    }
    Ok(())
}

async fn persist(transfer: &mut Transfer<'_>, name: &str, patience: Patience) -> Result<()> {
    let mut failures = 0;
    loop {
        let had = transfer.have();
        let (cause, asked_pause) = match transfer.attempt().await {
            Ok(()) => return Ok(()),
            Err(Failure::Ours(error)) => return Err(error),
            Err(Failure::Lasting(cause)) => return Err(Error::Download { file: name.into(), cause }),
            Err(Failure::Passing { cause, asked_pause }) => (cause, asked_pause),
        };
        failures = if transfer.have() > had { 1 } else { failures + 1 };
        if failures >= if transfer.has_answered { TRIES } else { TRIES_TO_REACH } {
            return Err(Error::Download { file: name.into(), cause: format!("{cause}, after {failures} tries") });
        }
        let pause = patience.first_pause * 2u32.pow(failures - 1);
        transfer.pause(pause.max(asked_pause).min(patience.longest_pause)).await?;
    }
}
