//! Lines from standard input, read on a thread of their own so that Ctrl-C can end the wait.

use std::io::{self, BufRead, IsTerminal, Read};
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
        let (sender, lines) = mpsc::sync_channel(0);
        thread::Builder::new().spawn(move || {
            let mut stdin = io::stdin().lock();
            while let Some(line) = read_line(&mut stdin).transpose() {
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
    let refuse = |message: &str| Error::new(ErrorCode::InvalidInput, message);
    let mut bytes = Vec::new();
    let length = reader.by_ref().take(LINE_BYTES).read_until(b'\n', &mut bytes)?;
    if length == 0 {
        return Ok(None);
    }
    if length as u64 == LINE_BYTES && !bytes.ends_with(b"\n") {
        reader.skip_until(b'\n')?;
        return Ok(Some(Err(refuse("The line is longer than 4 MiB. Split it into smaller parts."))));
    }
    let line = String::from_utf8(bytes).map_err(|_| refuse("The line is not UTF-8. Convert the input to UTF-8."));
    Ok(Some(line.map(|line| line.trim().to_owned())))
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
