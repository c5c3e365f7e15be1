//! The files of a zip and of the zips inside it, within limits that hold whether or not its headers are true.

use std::cell::{Cell, RefCell};
use std::io::{self, Read, Seek, SeekFrom};

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::reinflated::{Reinflated, moved};
use super::{Pass, may_be_archive, own_name, too_many_files};
use crate::reading::{FILE_BYTES, TOO_LARGE, first_bytes};
use crate::watch::Watch;
use crate::{Error, Result};

pub const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
pub const MOST_FILES: usize = 250_000;
/// A zip that has this is a Word document.
const WORD_TEXT: &str = "word/document.xml";
/// OpenAI's Privacy Portal nests two.
const DEEPEST: usize = 3;
/// The list of a zip's files takes several times this in memory.
const DIRECTORY_BYTES: u64 = 32 << 20;
/// How often a nested zip may be inflated. Twice is usual, and once more for each large zip inside it.
const INFLATIONS: usize = 16;

pub trait Source: Read + Seek {}

impl<T: Read + Seek> Source for T {}

/// One of several places in the same bytes. A zip lends its reader to each file that it opens, so every reading of a
/// nested zip needs a reader of its own.
#[derive(Clone)]
struct Cursor<'a, 'b> {
    source: &'a RefCell<&'b mut dyn Source>,
    /// How many more bytes may be read.
    allowance: &'a Cell<u64>,
    position: u64,
}

/// A file's bytes, which may not be more than its header says.
struct Inflated<'a, 'b, R> {
    watch: &'a Watch<'b>,
    bytes: R,
    left: u64,
}

pub(super) fn walk_zip(
    pass: &mut Pass,
    (place, name): (&str, &str),
    source: &mut dyn Source,
    depth: usize,
) -> Result<()> {
    if depth > DEEPEST {
        return Err(Error::of("It is a zip inside three others. Unpack those and import it by itself."));
    }
    let (source, allowance) = (RefCell::new(source), Cell::new(DIRECTORY_BYTES));
    let opened = ZipArchive::new(Cursor { source: &source, allowance: &allowance, position: 0 });
    if allowance.replace(u64::MAX) == 0 || opened.as_ref().is_ok_and(|archive| archive.len() > MOST_FILES) {
        return Err(too_many_files());
    }
    let mut archive = opened?;
    if let Some(index) = archive.index_for_name(WORD_TEXT) {
        let (watch, left) = (pass.reading.watch, archive.by_index_data(index)?.size());
        return pass.text(place, name, &mut Inflated { watch, bytes: archive.by_index(index)?, left });
    }
    for (_, index, path) in files_in_order(&archive, pass.reading.watch)? {
        if pass.admits(&path) {
            let (place, name) = (format!("{place}, {path}"), own_name(&path));
            let read = read_entry(pass, &place, name, &mut archive, index, depth);
            pass.contain(&place, name, read)?;
        }
    }
    Ok(())
}

/// By where they start, so that a nested zip is read in one sweep.
fn files_in_order(archive: &ZipArchive<Cursor>, watch: &Watch) -> Result<Vec<(u64, usize, String)>> {
    let (mut files, mut sum) = (Vec::new(), 0u64);
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        sum = sum.saturating_add(entry.size());
        watch.refuse_expansion(entry.size(), Some(entry.compressed_size()))?;
        watch.refuse_expansion(sum, None)?;
        if entry.is_file() {
            let path = entry.name().unwrap_or_else(|_| String::from_utf8_lossy(entry.name_raw()));
            // A name is shown in reports, where it must not steer a terminal.
            files.push((entry.header_start(), index, path.replace(char::is_control, "?")));
        }
    }
    files.sort();
    Ok(files)
}

fn read_entry(
    pass: &mut Pass,
    place: &str,
    name: &str,
    archive: &mut ZipArchive<Cursor>,
    index: usize,
    depth: usize,
) -> Result<()> {
    let (watch, entry) = (pass.reading.watch, archive.by_index_data(index)?);
    let (size, is_stored) = (entry.size(), entry.compression() == CompressionMethod::Stored);
    if size > FILE_BYTES {
        return Err(Error::of(TOO_LARGE));
    }
    let mut bytes = Inflated { watch, bytes: archive.by_index(index)?, left: size };
    let first = first_bytes(&mut bytes, ZIP_SIGNATURE.len())?;
    if first != ZIP_SIGNATURE || !may_be_archive(name) {
        return pass.text(place, name, &mut first.chain(bytes));
    }
    drop(bytes);
    if is_stored {
        return walk_zip(pass, (place, name), &mut archive.by_index_seek(index)?, depth + 1);
    }
    let mut copies = vec![archive.clone(); INFLATIONS];
    let inflations = copies.iter_mut().map(|copy| Ok(Inflated { watch, bytes: copy.by_index(index)?, left: size }));
    walk_zip(pass, (place, name), &mut Reinflated::new(inflations, size)?, depth + 1)
}

impl From<ZipError> for Error {
    fn from(error: ZipError) -> Self {
        Self::of(match error {
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
                format!("It is zipped in a way that Rosemary cannot read ({error}). Unpack it and import the folder.")
            }
            _ => format!("The zip is damaged or cut short ({error}). Download it again."),
        })
    }
}

impl<R: Read> Read for Inflated<'_, '_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        let left = self.left.checked_sub(count as u64);
        self.left = left.ok_or_else(|| io::Error::other("it unpacks to more than its header says"))?;
        self.watch.count_inflated(count).map(|()| count)
    }
}

impl Read for Cursor<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.allowance.get() == 0 {
            return Err(io::Error::other("its list of files is too long"));
        }
        let mut source = self.source.borrow_mut();
        source.seek(SeekFrom::Start(self.position))?;
        let count = source.read(buffer)?;
        self.allowance.update(|left| left.saturating_sub(count as u64));
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Cursor<'_, '_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let end = if let SeekFrom::End(_) = to { self.source.borrow_mut().seek(SeekFrom::End(0))? } else { 0 };
        self.position = moved(self.position, end, to)?;
        Ok(self.position)
    }
}
