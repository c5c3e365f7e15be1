//! One try at the rest of a file. It only ever appends, so no failure loses what has arrived.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use reqwest::header::{CONTENT_RANGE, CONTENT_TYPE, HeaderName, RANGE, RETRY_AFTER};
use reqwest::{Client, Response, StatusCode};
use tokio::time::{Instant, timeout};

use crate::{Error, Result};

/// How often a silent download looks for a cancellation.
const TICK: Duration = Duration::from_millis(200);

pub struct Transfer<'a> {
    client: &'a Client,
    url: String,
    path: &'a Path,
    output: File,
    have: u64,
    bytes: u64,
    silence: Duration,
    /// Reports how much is on disk, and fails once the work is cancelled.
    on_bytes: &'a mut dyn FnMut(u64) -> Result<()>,
    pub has_answered: bool,
}

pub enum Failure {
    /// Another try may do better.
    Passing {
        cause: String,
        asked_pause: Duration,
    },
    Lasting(String),
    /// A cancellation, or a fault of the disk.
    Ours(Error),
}

impl<'a> Transfer<'a> {
    /// `bytes` is the size of the whole file.
    pub fn open(
        client: &'a Client,
        url: String,
        path: &'a Path,
        bytes: u64,
        silence: Duration,
        on_bytes: &'a mut dyn FnMut(u64) -> Result<()>,
    ) -> Result<Self> {
        let output = File::options().create(true).append(true).open(path).map_err(Error::file(path))?;
        let have = output.metadata().map_err(Error::file(path))?.len();
        Ok(Self { client, url, path, output, have, bytes, silence, on_bytes, has_answered: false })
    }

    pub fn have(&self) -> u64 {
        self.have
    }

    pub async fn attempt(&mut self) -> std::result::Result<(), Failure> {
        if self.have >= self.bytes {
            return Ok(());
        }
        let mut request = self.client.get(&self.url);
        if self.have > 0 {
            request = request.header(RANGE, format!("bytes={}-", self.have));
        }
        let mut response = self.wait(request.send(), self.silence).await?.ok_or_else(Failure::silence)??;
        self.has_answered = true;

        let mut position = self.start_of(&response)?;
        while self.have < self.bytes {
            let chunk = self.wait(response.chunk(), self.silence).await?.ok_or_else(Failure::silence)?;
            let chunk =
                chunk.map_err(|error| Failure::passing(format!("the connection broke ({})", innermost(&error))))?;
            let chunk = chunk.ok_or_else(|| Failure::passing("the connection closed early"))?;
            // A server that ignores ranges sends what we have again.
            let new = &chunk[(self.have - position).min(chunk.len() as u64) as usize..];
            self.output.write_all(new).map_err(Error::file(self.path))?;
            self.have += new.len() as u64;
            position += chunk.len() as u64;
        }
        Ok(())
    }

    pub async fn pause(&mut self, length: Duration) -> Result<()> {
        self.wait(std::future::pending::<()>(), length).await.map(drop)
    }

    pub fn close(self) -> Result<()> {
        self.output.sync_all().map_err(Error::file(self.path))?;
        (self.on_bytes)(self.bytes)
    }

    /// Where in the file the response begins, if it is of our file at all.
    fn start_of(&self, response: &Response) -> std::result::Result<u64, Failure> {
        let start = match response.status() {
            StatusCode::OK => Some(0),
            StatusCode::PARTIAL_CONTENT => header(response, CONTENT_RANGE)
                .and_then(|range| range.strip_prefix("bytes ")?.split_once('-')?.0.parse().ok()),
            _ => return Err(Failure::refusal(response)),
        };
        let start = start.filter(|&start| start <= self.have);
        let start = start.ok_or_else(|| Failure::Lasting("the server sent the wrong part of it".into()))?;
        // A server may send less of a range than was asked for, but not less of a whole file.
        let is_whole = response.status() == StatusCode::OK;
        let is_page = header(response, CONTENT_TYPE).is_some_and(|kind| kind.starts_with("text/html"));
        match response.content_length() {
            Some(bytes) if bytes == self.bytes - start => Ok(start),
            _ if is_page => Err(Failure::Lasting("a web page came instead, as when a network wants a login".into())),
            Some(bytes) if is_whole || bytes > self.bytes - start => {
                let size = start.saturating_add(bytes);
                Err(Failure::Lasting(format!("the server's file has {size} bytes, and should have {}", self.bytes)))
            }
            _ => Ok(start),
        }
    }

    /// `None` if the work is not done within `limit`.
    async fn wait<T>(&mut self, work: impl Future<Output = T>, limit: Duration) -> Result<Option<T>> {
        let (mut work, started) = (std::pin::pin!(work), Instant::now());
        while let Some(left) = limit.checked_sub(started.elapsed()) {
            (self.on_bytes)(self.have)?;
            if let Ok(value) = timeout(TICK.min(left), &mut work).await {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }
}

impl Failure {
    fn passing(cause: impl Into<String>) -> Self {
        Self::Passing { cause: cause.into(), asked_pause: Duration::ZERO }
    }

    fn silence() -> Self {
        Self::passing("the server stopped answering")
    }

    fn refusal(response: &Response) -> Self {
        let (status, cause) = (response.status(), format!("the server answered {}", response.status()));
        if status.is_server_error() || matches!(status, StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS) {
            let seconds = header(response, RETRY_AFTER).and_then(|seconds| seconds.parse().ok());
            Self::Passing { cause, asked_pause: Duration::from_secs(seconds.unwrap_or(0)) }
        } else {
            Self::Lasting(cause)
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Ours(error)
    }
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        let cause = innermost(&error);
        if error.is_builder() || error.is_redirect() { Self::Lasting(cause) } else { Self::passing(cause) }
    }
}

fn header(response: &Response, name: HeaderName) -> Option<&str> {
    response.headers().get(name)?.to_str().ok()
}

/// Such as "Connection refused". The layers around it say only that a request failed.
pub fn innermost(error: &(dyn std::error::Error + 'static)) -> String {
    std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error).to_string()
}
