//! Lines from standard input, read on a thread of their own so that Ctrl-C can end the wait.

use std::io::{self, BufRead, IsTerminal, Read, StdinLock};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use rosemary_memory::{Cancel, Error, ErrorCode};

use super::output::prompt;
use super::stop_if_cancelled;

/// Room for the longest message that the engine takes.
const LINE_BYTES: u64 = 4 << 20;

/// A line, or why it cannot be used. The lines after a bad one are still read.
pub type Line = Result<String, Error>;

pub struct Input {
    lines: Receiver<io::Result<Line>>,
    cancel: Cancel,
}

impl Input {
    pub fn open(cancel: &Cancel) -> Result<Self> {
        Self::reading(read_line, usize::MAX, cancel)
    }

    /// Reads no further, so that a later question gets its own answer.
    pub fn for_one_line(cancel: &Cancel) -> Result<Self> {
        Self::reading(read_line, 1, cancel)
    }

    /// The whole input as one text.
    pub fn read_all(cancel: &Cancel) -> Result<String> {
        let read = |stdin: &mut StdinLock| {
            let mut bytes = Vec::new();
            let is_whole = (stdin.take(LINE_BYTES).read_to_end(&mut bytes)? as u64) < LINE_BYTES;
            Ok(Some(decode(is_whole.then_some(bytes), "input")).filter(|text| text.as_deref() != Ok("")))
        };
        Ok(Self::reading(read, 1, cancel)?.ask("")?.transpose()?.unwrap_or_default())
    }

    fn reading(
        read: fn(&mut StdinLock<'static>) -> io::Result<Option<Line>>,
        most: usize,
        cancel: &Cancel,
    ) -> Result<Self> {
        let (sender, lines) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(move || {
            let mut stdin = io::stdin().lock();
            for line in std::iter::from_fn(|| read(&mut stdin).transpose()).take(most) {
                if sender.send(line).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { lines, cancel: cancel.clone() })
    }

    /// Whether a person can see a question and answer it.
    pub fn is_interactive() -> bool {
        io::stdin().is_terminal() && io::stderr().is_terminal()
    }

    /// The next line, or `None` at the end of the input. Only a person is shown the question.
    pub fn ask(&self, question: &str) -> Result<Option<Line>> {
        stop_if_cancelled(&self.cancel)?;
        if Self::is_interactive() {
            prompt(question);
        }
        loop {
            match self.lines.recv_timeout(Duration::from_millis(100)) {
                Ok(line) => return line.map(Some).context("Cannot read the input"),
                Err(RecvTimeoutError::Timeout) => stop_if_cancelled(&self.cancel)?,
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
            }
        }
    }
}

fn read_line(reader: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    let length = reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut bytes)?;
    if length == 0 {
        return Ok(None);
    }
    if length as u64 == LINE_BYTES && !bytes.ends_with(b"\n") {
        reader.skip_until(b'\n')?;
        return Ok(Some(decode(None, "line")));
    }
    Ok(Some(decode(Some(bytes), "line")))
}

/// `None` stands for more bytes than the limit.
fn decode(bytes: Option<Vec<u8>>, what: &str) -> Line {
    let refuse = |fault: &str| Error::new(ErrorCode::InvalidInput, format!("The {what} is {fault}."));
    let bytes = bytes.ok_or_else(|| refuse("longer than 4 MiB. Split it into smaller parts"))?;
    let text = String::from_utf8(bytes).map_err(|_| refuse("not UTF-8. Convert the input to UTF-8"))?;
    Ok(text.trim_start_matches('\u{feff}').trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_line_costs_only_itself() {
        let input = [b"one\r\n\xff\n".as_slice(), &vec![b'x'; LINE_BYTES as usize + 9], b"\n\nlast"].concat();
        let mut reader = input.as_slice();
        let lines: Vec<_> = std::iter::from_fn(|| read_line(&mut reader).unwrap()).map(Result::ok).collect();
        assert_eq!(lines, [Some("one".into()), None, None, Some(String::new()), Some("last".into())]);
    }
}
