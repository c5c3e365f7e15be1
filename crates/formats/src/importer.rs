//! What a format implements, and what it is given.

use std::collections::HashSet;
use std::io::BufRead;

use crate::{Error, Found, Importing, Result, Sink};

pub trait Importer {
    /// Short, such as "ChatGPT".
    fn name(&self) -> &'static str;

    /// How the format is listed when a file is in none of them.
    fn description(&self) -> &'static str;

    /// Whether it is tried while an archive is searched for a vendor's export. Unless it then declines, the archive's
    /// other files are attachments.
    fn is_vendors(&self) -> bool {
        false
    }

    fn recognises(&self, head: &Head) -> bool;

    /// `text` starts at the file's first character. A broken record is skipped, and only a file that cannot be read
    /// any further is an error.
    fn read(&self, head: &Head, text: &mut dyn BufRead, out: &mut Out) -> Result<()>;
}

/// The start of a file, by which its format is recognised.
pub struct Head<'a> {
    /// The file's own name, without its folders.
    pub name: &'a str,
    /// Without a byte order mark. U+FFFD stands for bytes that are not text.
    pub text: &'a str,
    /// Whether the file ends here.
    pub is_whole: bool,
}

/// Where an importer puts what it finds.
pub struct Out<'a, 'b> {
    pub sink: &'a mut Sink<'b>,
    /// The file, with the archives that it is in.
    pub file: &'a str,
    pub importing: Importing<'a>,
    /// Texts that an export repeats, and that have been given from this file or from another shard.
    pub repeated: &'a mut HashSet<String>,
    /// The names of files that a chat carried, and that may lie beside it.
    pub attached: &'a mut HashSet<String>,
    pub takes_vendors_only: bool,
    /// The file is in a format that was not asked for.
    pub is_declined: bool,
    /// The name that goes before the first record.
    pub format: &'static str,
    pub has_given: bool,
    /// The sink has failed, so no error may be taken for a record's.
    pub is_stopped: bool,
}

impl Out<'_, '_> {
    /// An empty `place` stands for the whole file.
    pub fn give(&mut self, place: &str, found: Found) -> Result<()> {
        self.announce(self.format)?;
        let place = if place.is_empty() { self.file.to_owned() } else { format!("{}, {place}", self.file) };
        (self.sink)(&place, found).inspect_err(|_| self.is_stopped = true)
    }

    pub fn announce(&mut self, format: &'static str) -> Result<()> {
        if std::mem::replace(&mut self.has_given, true) { Ok(()) } else { self.give("", Found::Format(format)) }
    }

    /// Accounts for the lines of a chat in which nobody wrote anything.
    pub fn give_left_out(&mut self, program: &str, notices: usize, attachments: usize) -> Result<()> {
        if notices > 0 {
            let reason = format!(
                "{program}'s own notices, as of calls and deleted messages, are not imported: {notices} left out."
            );
            self.give("", Found::Skipped(reason))?;
        }
        if attachments > 0 { self.give("", Found::Attachments(attachments)) } else { Ok(()) }
    }

    /// Turns a record's error into a report that it was skipped.
    pub fn report(&mut self, place: &str, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(Error::Unreadable(reason)) if !self.is_stopped => self.give(place, Found::Skipped(reason)),
            outcome => outcome,
        }
    }
}
