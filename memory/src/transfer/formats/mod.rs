//! The formats that can be imported, a file each, and the records that they are read into.

mod conversations;
mod memory_list;
mod own_export;
mod pasted_list;

use super::document::{Document, Item};
use super::export::Export;
use super::fields::Stated;
use crate::{Error, Metadata, Moment, Period, Result, Role, Scope};

/// Tried in order: the format with the surest signs comes first.
const IMPORTERS: &[&dyn Importer] =
    &[&own_export::OwnExport, &conversations::Conversations, &memory_list::MemoryList, &pasted_list::PastedList];

/// A format is recognised from this many items.
const SAMPLE: usize = 1_000;

trait Importer {
    /// How the format is listed when a file is in none of them.
    fn name(&self) -> &'static str;

    /// `None` if the document is not in this format. `scope` is where its records will go.
    fn read(&self, document: &Document, scope: &Scope) -> Result<Option<Contents>>;
}

pub enum Contents {
    Records(Vec<Entry>),
    Export(Box<Export>),
}

/// A record, or why what is at its place cannot be read.
pub struct Entry {
    pub place: String,
    pub record: Result<Record>,
}

pub enum Record {
    Conversation { id: Option<String>, messages: Vec<Said> },
    Memory(Listed),
}

/// A message as the file has it, before any masking.
pub struct Said {
    pub role: Role,
    pub content: String,
    pub name: Option<String>,
    pub id: Option<String>,
    /// Its own time, else the last one that its conversation stated.
    pub time: Option<Stated>,
}

/// A memory as the file has it.
#[derive(Default)]
pub struct Listed {
    pub text: String,
    pub created: Option<Moment>,
    pub expires: Option<Period>,
    pub metadata: Metadata,
}

pub fn read(document: &Document, scope: &Scope) -> Result<Contents> {
    if !document.source.is_binary() {
        for importer in IMPORTERS {
            if let Some(contents) = importer.read(document, scope)? {
                return Ok(contents);
            }
        }
    }
    Err(unknown(document))
}

fn unknown(document: &Document) -> Error {
    let (path, text) = (document.source.path.display(), document.source.text.trim());
    let cause = match &document.fault {
        _ if text.is_empty() => "is empty".into(),
        _ if document.source.is_binary() => "holds NUL bytes, so it is not a text file".into(),
        Some(fault) if text.lines().any(|line| line.starts_with(['{', '['])) && !document.is_json() => {
            format!("is not valid JSON: {fault}")
        }
        _ => "is in no format that Rosemary knows".into(),
    };
    let formats: Vec<&str> = IMPORTERS.iter().map(|importer| importer.name()).collect();
    Error::invalid(format!("{path} {cause}. Rosemary reads: {}.", formats.join("; ")))
}

/// The first items, as far as they are JSON. Those that are not are reported when the file is read.
fn sample(items: &[Item]) -> impl Iterator<Item = serde_json::Value> {
    items.iter().take(SAMPLE).filter_map(|item| item.value().ok())
}
