//! `completions` and `manual`: the grammar, written out for a shell and for `man`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use serde_json::json;

use crate::arguments::Arguments;
use crate::terminal::{Output, one_line};

pub fn completions(shell: Shell, output: Output) -> Result<()> {
    const NAME: &str = env!("CARGO_PKG_NAME");
    // clap_complete would offer a hidden command too.
    let grammar = Arguments::command();
    let mut shown = Command::new(NAME)
        .version(env!("CARGO_PKG_VERSION"))
        .args(grammar.get_arguments().cloned())
        .subcommands(grammar.get_subcommands().filter(|command| !command.is_hide_set()).cloned());
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut shown, NAME, &mut script);
    let script = String::from_utf8(script)?;
    output.print(&json!({ "script": script }), |_| script.trim_end().to_owned())
}

pub fn manual(folder: &Path, output: Output) -> Result<()> {
    let shown = folder.to_string_lossy();
    fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(Arguments::command(), folder))
        .with_context(|| format!("Cannot write the manual pages to {shown}"))?;
    output.print(&json!({ "folder": shown }), |_| format!("Wrote the manual pages to {}.", one_line(&shown)))
}
