//! Reads one text: decodes it, recognises its format by its start, and has that format's importer read it.

use std::collections::HashSet;
use std::io::{self, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::formats::pdf;
use crate::importer::{Head, Out};
use crate::plain::has_extension;
use crate::watch::Watch;
use crate::{Error, Found, Importing, Photo, Result, formats, photo};

pub const FILE_BYTES: u64 = 32 << 30;
pub const TOO_LARGE: &str = "It is larger than 32 GiB. Split it into smaller files.";
const HEAD_BYTES: usize = 64 << 10;
/// Any binary format has a NUL this early.
const SIGNATURE_BYTES: usize = 1024;
/// Word wraps an encrypted document in the container of its old format.
const OLD_OFFICE_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";
const LOCKED_DOCUMENT: &str = "It is encrypted, or in Word's old format. Save it as a .docx without a password.";

/// What all the files of one input share.
pub struct Reading<'a, 'b> {
    pub watch: &'a Watch<'b>,
    importing: Importing<'a>,
    repeated: HashSet<String>,
    pub attached: HashSet<String>,
    /// Or else they are attachments.
    pub takes_photos: bool,
}

/// Where a text is, which decides what it may be taken for.
#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Alone,
    Archive,
    /// An archive that is being searched for a vendor's export.
    Export,
}

pub enum Outcome {
    /// Wholly, or up to a place that has been reported.
    Read,
    Photo,
    /// With the reason.
    Broken(String),
    /// It stands for an export without being one, and this is how to get that.
    Advice(String),
    /// It is in a format, but not in a vendor's.
    Declined,
    Empty,
    /// A JSON list with nothing in it.
    NoRecords,
    Binary,
    Unknown,
}

impl<'a, 'b> Reading<'a, 'b> {
    pub fn new(watch: &'a Watch<'b>, importing: Importing<'a>) -> Self {
        Self { watch, importing, repeated: HashSet::new(), attached: HashSet::new(), takes_photos: true }
    }

    /// Fails only with what ends the whole reading. `file` is the place, and `name` the file's own name.
    pub fn text(&mut self, file: &str, name: &str, bytes: &mut dyn Read, setting: Setting) -> Result<Outcome> {
        let (watch, takes_photos) = (self.watch, self.takes_photos && setting != Setting::Export);
        let mut out = Out {
            sink: &mut |place, found| watch.give(place, found),
            file,
            importing: self.importing,
            attached: &mut self.attached,
            repeated: &mut self.repeated,
            takes_vendors_only: setting == Setting::Export,
            is_declined: false,
            format: "",
            has_given: false,
            is_stopped: false,
        };
        match watch.contain(read_text(name, bytes, setting, takes_photos, &mut out))? {
            Ok(outcome) => Ok(outcome),
            Err(error) if out.has_given => out.give("", Found::Skipped(reason(error))).map(|()| Outcome::Read),
            Err(error) => Ok(Outcome::Broken(reason(error))),
        }
    }
}

pub fn reason(error: Error) -> String {
    match error {
        Error::File(cause) => format!("It cannot be read ({cause}). Download or copy it again."),
        other => other.to_string(),
    }
}

fn read_text(name: &str, bytes: &mut dyn Read, setting: Setting, takes_photos: bool, out: &mut Out) -> Result<Outcome> {
    // UTF-8 passes through unmended, so that lost bytes can be told from a U+FFFD that somebody wrote.
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    let mut rest = decoded.take(FILE_BYTES);
    let mut start = first_bytes(&mut rest, SIGNATURE_BYTES)?;
    if start.starts_with(OLD_OFFICE_SIGNATURE) && has_extension(name, &["docx", "doc"]) && setting != Setting::Export {
        return Ok(Outcome::Broken(LOCKED_DOCUMENT.into()));
    }
    if pdf::is_pdf(&start, has_extension(name, &["pdf"])) {
        return match setting {
            Setting::Export => Ok(Outcome::Binary),
            _ => pdf::read(name, &mut start.chain(rest), out).map(|()| Outcome::Read),
        };
    }
    if takes_photos && photo::is_picture(&start) {
        let photo = Photo::read(Some(name.to_owned()), &mut start.chain(rest))?;
        out.format = "Photos";
        [Found::Note(None), Found::Photo(photo), Found::EndOfNote].into_iter().try_for_each(|it| out.give("", it))?;
        return Ok(Outcome::Photo);
    }
    if start.contains(&0) {
        return Ok(Outcome::Binary);
    }
    start.extend(first_bytes(&mut rest, HEAD_BYTES)?);
    let is_whole = start.len() < SIGNATURE_BYTES + HEAD_BYTES;
    let text = String::from_utf8_lossy(&start);
    // The head may end inside a character.
    let text = text.strip_suffix(char::REPLACEMENT_CHARACTER).filter(|_| !is_whole).unwrap_or(&text);
    let signs = || text.chars().filter(|sign| !sign.is_whitespace());
    match signs().next() {
        None if is_whole && setting == Setting::Archive => {
            // It may be a note that said something when it was last imported.
            (out.sink)(out.file, Found::Note(None))?;
            return (out.sink)(out.file, Found::EndOfNote).map(|()| Outcome::Empty);
        }
        None if is_whole => return Ok(Outcome::Empty),
        _ if is_whole && signs().eq("[]".chars()) => return Ok(Outcome::NoRecords),
        _ => {}
    }
    let head = Head { name, text, is_whole };
    if let Some(advice) = formats::advice_for(&head) {
        return Ok(Outcome::Advice(advice.into()));
    }
    let Some(importer) = formats::importer_for(&head, setting != Setting::Alone, out.takes_vendors_only) else {
        return Ok(Outcome::Unknown);
    };
    out.format = importer.name();
    importer.read(&head, &mut BufReader::with_capacity(HEAD_BYTES, start.chain(&mut rest)), out)?;
    // A pipe has no size until it ends.
    if rest.limit() == 0 {
        return Err(Error::of(TOO_LARGE));
    }
    Ok(match out {
        Out { has_given: true, .. } => Outcome::Read,
        Out { is_declined: true, .. } => Outcome::Declined,
        _ => Outcome::Unknown,
    })
}

pub fn first_bytes(bytes: &mut dyn Read, count: usize) -> io::Result<Vec<u8>> {
    let mut first = Vec::with_capacity(count);
    bytes.take(count as u64).read_to_end(&mut first)?;
    Ok(first)
}

impl Outcome {
    /// Why nothing came of the file.
    pub fn reason(self) -> Option<String> {
        let cause = match self {
            Self::Read | Self::Photo => return None,
            Self::Broken(reason) | Self::Advice(reason) => return Some(reason),
            Self::Empty | Self::NoRecords => "is empty",
            Self::Binary => "holds NUL bytes, so it is not a text file",
            Self::Unknown | Self::Declined => "holds no conversation or memory in a format that Rosemary knows",
        };
        Some(format!("It {cause}. {}", formats::listing()))
    }
}
