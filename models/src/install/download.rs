//! Fetches a model's files from the hub. This is the only code in Rosemary that uses the network.

use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use reqwest::header::RANGE;
use reqwest::{Client, Response, StatusCode};
use tokio::time::{Instant, timeout};

use super::{Report, Stage, is_intact};
use crate::{Entry, Error, RemoteFile, Result};

const HUB: &str = "https://huggingface.co";
const SILENCE: Duration = Duration::from_secs(60);
/// How often a silent download looks for a cancellation.
const TICK: Duration = Duration::from_millis(200);

/// Goes on from whatever `folder` holds of each file.
pub fn fetch(entry: &Entry, mirror: Option<&str>, folder: &Path, report: Report) -> Result<()> {
    let hub = mirror.map(String::from).or_else(|| std::env::var("HF_ENDPOINT").ok().filter(|url| !url.is_empty()));
    let hub = hub.as_deref().unwrap_or(HUB).trim_end_matches('/');
    let client = Client::builder().user_agent("rosemary").build().map_err(|error| failure(entry.name, &error))?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(Error::file(folder))?;

    let mut before = 0;
    for file in entry.files {
        let path = folder.join(file.name);
        let name = format!("{}/{}", entry.name, file.name);
        let mut on_bytes = |bytes| report(Stage::Downloading, before + bytes, entry.download_bytes());
        let url = format!("{hub}/{}/{}/resolve/{}/{}", entry.owner, entry.name, entry.revision, file.name);
        runtime.block_on(Transfer { client: &client, url: &url, file, name: &name, path: &path }.run(&mut on_bytes))?;
        if !is_intact(file, folder, report)? {
            fs::remove_file(&path).map_err(Error::file(&path))?;
            return Err(Error::Download { file: name, cause: "it does not match its checksum".into() });
        }
        before += file.bytes;
    }
    Ok(())
}

struct Transfer<'a> {
    client: &'a Client,
    url: &'a str,
    file: &'a RemoteFile,
    name: &'a str,
    path: &'a Path,
}

impl Transfer<'_> {
    async fn run(&self, on_bytes: &mut dyn FnMut(u64) -> Result<()>) -> Result<()> {
        let on_disk = Error::file(self.path);
        let mut output = OpenOptions::new().create(true).append(true).open(self.path).map_err(&on_disk)?;
        let mut have = output.metadata().map_err(&on_disk)?.len();
        if have >= self.file.bytes {
            return Ok(());
        }

        let mut request = self.client.get(self.url);
        if have > 0 {
            request = request.header(RANGE, format!("bytes={have}-"));
        }
        let response = self.wait(request.send(), || on_bytes(have)).await?.and_then(Response::error_for_status);
        let mut response = response.map_err(|error| failure(self.name, &error))?;
        if have > 0 && response.status() != StatusCode::PARTIAL_CONTENT {
            // This server ignores ranges, and is sending the whole file.
            output = File::create(self.path).map_err(&on_disk)?;
            have = 0;
        }

        while let Some(chunk) =
            self.wait(response.chunk(), || on_bytes(have)).await?.map_err(|e| failure(self.name, &e))?
        {
            output.write_all(&chunk).map_err(&on_disk)?;
            have += chunk.len() as u64;
            if have > self.file.bytes {
                break;
            }
        }
        if have < self.file.bytes {
            return Err(Error::Download { file: self.name.into(), cause: "the connection closed early".into() });
        }
        output.sync_all().map_err(&on_disk)?;
        on_bytes(self.file.bytes)
    }

    async fn wait<T>(&self, work: impl Future<Output = T>, mut on_tick: impl FnMut() -> Result<()>) -> Result<T> {
        let (mut work, started) = (std::pin::pin!(work), Instant::now());
        while started.elapsed() < SILENCE {
            on_tick()?;
            if let Ok(value) = timeout(TICK, &mut work).await {
                return Ok(value);
            }
        }
        Err(Error::Download { file: self.name.into(), cause: "the server stopped answering".into() })
    }
}

/// Names the innermost cause, such as "Connection refused"; the layers around it say only that a request failed.
fn failure(file: &str, error: &(dyn std::error::Error + 'static)) -> Error {
    let cause = std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
    Error::Download { file: file.into(), cause: cause.to_string() }
}
