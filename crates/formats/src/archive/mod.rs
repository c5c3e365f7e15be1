//! Decides what the files in an archive or a folder are: records, attachments, or what a vendor ships beside them.
//!
//! It is searched for a vendor's export first. Only if there is none can its other files be the user's own.

mod folder;
mod members;
mod reinflated;
mod tarred;
mod zipped;

use std::io::Read;
use std::sync::LazyLock;

pub use folder::Folder;
pub use members::{Member, is_passed_over, list_members, read_one_member};
use regex::Regex;
pub use tarred::GZIP_SIGNATURE;
use tarred::walk_tgz;
pub use zipped::ZIP_SIGNATURE;
use zipped::{Source, walk_zip};

use crate::plain::{MARKDOWN, has_extension, pattern};
use crate::reading::{Outcome, Reading, Setting, reason};
use crate::{Error, Found, Result};

/// So many reasons are kept until it is clear that the archive is an export.
const MOST_FAULTS: usize = 10_000;
const NO_NOTE: &str = "It looks like code, a log, data or a transcript with an assistant, and not like a note.";

/// Account details, feedback, indexes, and second copies of the records.
static BESIDE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi)^(?: (?: users? | user_settings | \w*feedback | shared_conversations | model_comparisons | shopping
                | sora | projects | login_history | \w*manifest[\w-]* | library_files
                | conversation_asset_file_names ) \.json
            | (?:chat|report|archive_browser)\.html | memories\.jsonl\.gz | thumbs\.db | desktop\.ini )$",
    )
});
/// Where vendors keep their records. Only its name tells one that is damaged from an attachment.
static SHARD: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^conversations(?:[-_]\d+)?\.json$"));
/// How ChatGPT names an upload.
static UPLOAD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^file[-_](?:[A-Za-z0-9]{20,}|[a-z]*[A-Z0-9]+[A-Za-z0-9]{2,}-)"));

/// One pass over all the files, those in nested zips included.
struct Pass<'r, 'a, 'b> {
    reading: &'r mut Reading<'a, 'b>,
    setting: Setting,
    has_records: bool,
    has_shard: bool,
    advice: Option<String>,
    attachments: usize,
    /// Those of the attachments that are Markdown, and so may be the user's notes.
    notes: usize,
    /// Places and reasons.
    faults: Vec<(String, String)>,
}

pub fn read_zip(reading: &mut Reading, name: &str, input: &mut dyn Source) -> Result<Outcome> {
    let watch = reading.watch;
    let read = read_archive(reading, |pass| walk_zip(pass, (name, own_name(name)), input, 1));
    Ok(watch.contain(read)?.unwrap_or_else(|error| Outcome::Broken(reason(error))))
}

pub fn read_tgz(reading: &mut Reading, name: &str, input: &mut dyn Source) -> Result<Outcome> {
    // It is read from front to back, so what came before the damage counts.
    read_archive(reading, |pass| {
        let walked = walk_tgz(pass, name, input);
        pass.contain(name, "", walked)
    })
}

pub fn read_folder(reading: &mut Reading, name: &str, folder: &Folder) -> Result<Outcome> {
    read_archive(reading, |pass| folder.walk(pass, name))
}

fn read_archive(reading: &mut Reading, mut walk: impl FnMut(&mut Pass) -> Result<()>) -> Result<Outcome> {
    let mut pass = Pass::new(reading, Setting::Export);
    walk(&mut pass)?;
    if !pass.has_records && !pass.has_shard && pass.advice.is_none() {
        pass = Pass::new(pass.reading, Setting::Archive);
        walk(&mut pass)?;
    }
    pass.finish()
}

pub fn own_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// What systems and editors keep among a person's files, and Obsidian's bin.
fn is_hidden(path: &str) -> bool {
    path.split(['/', '\\']).any(|part| part == "__MACOSX" || part.starts_with('.') && part != "." && part != "..")
}

/// Many other kinds of file are zips too.
fn may_be_archive(name: &str) -> bool {
    !name.contains('.') || has_extension(name, &["zip", "docx"])
}

impl<'r, 'a, 'b> Pass<'r, 'a, 'b> {
    fn new(reading: &'r mut Reading<'a, 'b>, setting: Setting) -> Self {
        Self {
            reading,
            setting,
            has_records: false,
            has_shard: false,
            advice: None,
            attachments: 0,
            notes: 0,
            faults: Vec::new(),
        }
    }

    /// Whether the file needs opening. An upload is never the user's own record, whatever is in it.
    fn admits(&mut self, path: &str) -> bool {
        let is_upload = UPLOAD.is_match(own_name(path)) || self.is_attached(own_name(path));
        self.attachments += usize::from(is_upload && !is_hidden(path));
        !is_upload && !is_hidden(path)
    }

    /// Whether a chat carried it. That is known only once every chat has been seen.
    fn is_attached(&self, name: &str) -> bool {
        self.setting == Setting::Archive && self.reading.attached.contains(name)
    }

    fn text(&mut self, place: &str, name: &str, bytes: &mut dyn Read) -> Result<()> {
        let outcome = self.reading.text(place, name, bytes, self.setting)?;
        let is_shard = SHARD.is_match(name);
        match outcome {
            Outcome::Read => self.has_records = true,
            Outcome::Photo => (self.has_records, self.attachments) = (true, self.attachments + 1),
            Outcome::Declined => {
                self.attachments += usize::from(!BESIDE.is_match(name));
                self.note(
                    place,
                    name,
                    "It was taken for an attachment of the export. If not, import it by itself.".into(),
                );
            }
            Outcome::Advice(advice) => {
                self.advice.get_or_insert_with(|| format!("{place}: {advice}"));
                self.note(place, name, advice);
            }
            Outcome::NoRecords if is_shard => self.has_shard = true,
            Outcome::Broken(reason) => {
                self.has_shard |= is_shard;
                self.note(place, name, reason);
            }
            _ if is_shard => {
                self.has_shard = true;
                self.note(
                    place,
                    name,
                    "It is damaged, or in a format that Rosemary does not know. Export it again.".into(),
                );
            }
            Outcome::Empty | Outcome::NoRecords => {}
            Outcome::Unknown if self.setting == Setting::Archive && has_extension(name, &["md", "markdown", "txt"]) => {
                self.note(place, name, NO_NOTE.into());
            }
            Outcome::Binary | Outcome::Unknown => {
                self.attachments += usize::from(!BESIDE.is_match(name));
                self.notes += usize::from(self.setting == Setting::Export && has_extension(name, MARKDOWN));
            }
        }
        Ok(())
    }

    /// A file that cannot be opened costs only itself.
    fn contain(&mut self, place: &str, name: &str, outcome: Result<()>) -> Result<()> {
        if let Err(error) = self.reading.watch.contain::<()>(outcome)? {
            self.has_shard |= SHARD.is_match(name);
            self.note(place, name, reason(error));
        }
        Ok(())
    }

    fn note(&mut self, place: &str, name: &str, reason: String) {
        if !BESIDE.is_match(name) && self.faults.len() < MOST_FAULTS {
            self.faults.push((place.to_owned(), reason));
        }
    }

    fn finish(self) -> Result<Outcome> {
        let watch = self.reading.watch;
        if !self.has_records {
            let fault = self
                .faults
                .first()
                .map(|(place, reason)| if place == watch.name { reason.clone() } else { format!("{place}: {reason}") });
            return Ok(self.advice.or(fault).map_or(Outcome::Unknown, Outcome::Broken));
        }
        self.faults.into_iter().try_for_each(|(place, reason)| watch.give(&place, Found::Skipped(reason)))?;
        if self.notes > 0 {
            let remark = format!(
                "It holds another program's export, so its Markdown files ({}) were taken for attachments. If they are \
                 your notes, import them by themselves.",
                self.notes
            );
            watch.give(watch.name, Found::Remark(remark))?;
        }
        // Messages and notes have counted the files that they mention.
        match self.attachments.saturating_sub(watch.attachments.get()) {
            0 => Ok(Outcome::Read),
            more => watch.give(watch.name, Found::Attachments(more)).map(|()| Outcome::Read),
        }
    }
}

fn too_many_files() -> Error {
    Error::of("It holds more than 250,000 files. Import the export's own folder or zip.")
}
