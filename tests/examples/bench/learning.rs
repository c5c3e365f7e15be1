//! Times learning from a file of chats, alone in its process so that the peak memory is its own.

use std::path::Path;
use std::time::Instant;

use rosemary_memory::internal::App;
use rosemary_memory::{Cancel, Folders, Import, Scope};

use crate::{Outcome, process, report};

/// The time includes loading the models, and embedding what was said.
pub fn time(folders: &Folders, chats: &Path) -> Outcome<()> {
    let (app, cancel) = (App::open(folders)?, Cancel::default());
    app.import(&Import::new(vec![chats.to_owned()], Scope::default()), &mut |_| {}, &cancel)?;
    let started = Instant::now();
    let learned = app.extract(&mut |_| {}, &cancel)?;
    let seconds = started.elapsed().as_secs_f64();
    if learned.messages == 0 || !learned.failed.is_empty() {
        return Err(format!("{} messages were read, and {} failed.", learned.messages, learned.failed.len()).into());
    }
    report::print_values(&[
        ("Messages of the user's", Some(learned.messages.to_string())),
        ("Memories", Some(learned.memories.to_string())),
        ("Mean time a message", Some(format!("{:.2} s", seconds / learned.messages as f64))),
        ("Peak memory", process::peak_memory()),
    ]);
    Ok(())
}
