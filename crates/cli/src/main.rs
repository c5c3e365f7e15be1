//! The `rosemary` command: it reads arguments, calls the engine and prints. The rules live in the engine.

mod arguments;
mod commands;
mod terminal;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use rosemary_memory::{Error, ErrorCode};

use arguments::Arguments;
use terminal::{INTERRUPTED, Output, explain, note};

const BAD_USAGE: u8 = 2;

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // clap quotes the arguments as they are, so its errors need the same care as any user's text.
        Err(error) if error.use_stderr() => {
            note(error.to_string().trim_end());
            return BAD_USAGE.into();
        }
        Err(help) => help.exit(),
    };
    match commands::run(arguments.command, Output { json: arguments.json }) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => report(&error),
    }
}

fn report(error: &anyhow::Error) -> ExitCode {
    // The reader has all that it wanted, as in `rosemary list | head`.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    match error.downcast_ref::<Error>() {
        Some(Error { code: ErrorCode::Cancelled, message }) => {
            note(message);
            INTERRUPTED.into()
        }
        _ => {
            note(&format!("error: {}", explain(error)));
            ExitCode::FAILURE
        }
    }
}
