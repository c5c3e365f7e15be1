//! Questions that only a person can answer: a confirmation, and a passphrase.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, ensure};
use rosemary_memory::{Cancel, Passphrase};

use super::{Input, note, stop_if_cancelled};

/// Fails unless the answer is yes. `nothing` says what then did not happen, as in "Nothing was erased".
pub fn confirm(question: &str, nothing: &str, cancel: &Cancel) -> Result<()> {
    ensure!(Input::is_interactive(), "{nothing}: there is no terminal to ask on. Add --yes to go ahead.");
    ensure!(agrees(question, cancel)?, "{nothing}.");
    Ok(())
}

pub fn agrees(question: &str, cancel: &Cancel) -> Result<bool> {
    let answer = Input::for_one_line(cancel)?.ask(&format!("{question} [y/N] "))?.transpose()?.unwrap_or_default();
    stop_if_cancelled(cancel)?;
    Ok(matches!(answer.to_lowercase().as_str(), "y" | "yes"))
}

/// `None` if nobody is there. It is read from the terminal itself, so standard input may be a pipe.
pub fn passphrase(question: &str) -> Result<Option<Passphrase>> {
    if !io::stderr().is_terminal() {
        return Ok(None);
    }
    loop {
        let typed = rpassword::prompt_password(question).context("Cannot read the passphrase")?;
        match Passphrase::new(typed) {
            Ok(passphrase) => return Ok(Some(passphrase)),
            Err(error) => note(&error.message),
        }
    }
}
