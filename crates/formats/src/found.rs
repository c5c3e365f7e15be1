//! What reading a file gives, piece by piece.

use std::io::BufRead;

use rosemary_core::{Audience, Role};

use crate::{Photo, Result, Stated};

/// Takes each piece with its place, such as `export.zip, conversations-001.json, item 7`.
pub type Sink<'a> = dyn FnMut(&str, Found) -> Result<()> + 'a;

pub enum Found<'a> {
    /// The short name of a format, such as "ChatGPT", before the first record of each file that is in it.
    Format(&'static str),
    Conversation(Conversation),
    Memory(Listed),
    /// In a folder or an archive it also counts among the [`Found::Attachments`], since a note there may mention it.
    Photo(Photo),
    /// Rosemary's own export, as UTF-8 from its first byte. Only the engine can read that.
    OwnExport(&'a mut dyn BufRead),
    /// Why what is at this place was left out.
    Skipped(String),
    /// What else the user should know of this place, in sentences.
    Remark(String),
    /// An account whose records are in the file. The user may say that it is theirs.
    Account(String),
    /// A text that its writer may edit and import again. It is known by the id that its program gave it, or else by its
    /// place.
    Note(Option<String>),
    /// The conversations since [`Found::Note`] are all that the note now says.
    EndOfNote,
    /// So many more images, recordings and attached files were left out.
    Attachments(usize),
    /// How far the reading of the outermost file has come, in any one unit.
    Progress {
        done: u64,
        total: u64,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Conversation {
    /// The same in every export that holds it.
    pub id: Option<String>,
    /// In order, and never empty.
    pub messages: Vec<Said>,
    /// A long one comes in parts, and these messages follow those of the part before.
    pub is_continued: bool,
    pub audience: Audience,
}

/// A message as the file has it, before any masking.
#[derive(Clone, Debug, PartialEq)]
pub struct Said {
    pub role: Role,
    /// Trimmed, and never empty.
    pub content: String,
    pub name: Option<String>,
    pub id: Option<String>,
    /// Its own time, else the last one that its conversation stated.
    pub time: Option<Stated>,
    /// Of a document that has pages, from 1.
    pub page: Option<u32>,
}

/// A memory as the file has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listed {
    pub text: String,
    pub created: Option<Stated>,
    /// As `2024`, `2024-02` or `2024-02-29`.
    pub expires: Option<String>,
    pub metadata: serde_json::Map<String, serde_json::Value>,
    /// It is an assistant's claim, or the file marks it as waiting for review.
    pub is_held: bool,
}
