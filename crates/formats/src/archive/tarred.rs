//! The files of a `.tgz`, which is Google Takeout's other kind of archive.

use std::cell::Cell;
use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use super::zipped::{MOST_FILES, Source, ZIP_SIGNATURE};
use super::{Pass, may_be_archive, own_name, too_many_files};
use crate::reading::{FILE_BYTES, TOO_LARGE, first_bytes};
use crate::watch::Watch;
use crate::{Error, Result};

pub const GZIP_SIGNATURE: &[u8] = b"\x1f\x8b\x08";
/// What stands between two files, such as a long name, is held in memory.
const HEADER_BYTES: u64 = 1 << 20;

struct Inflated<'a, 'b, R> {
    watch: &'a Watch<'b>,
    bytes: R,
    /// How many more bytes may be read.
    allowance: &'a Cell<u64>,
}

pub fn is_named_tgz(name: &str) -> bool {
    let name = name.to_lowercase();
    name.ends_with(".tgz") || name.ends_with(".tar.gz")
}

pub(super) fn walk_tgz(pass: &mut Pass, place: &str, source: &mut dyn Source) -> Result<()> {
    source.rewind()?;
    let (watch, allowance) = (pass.reading.watch, Cell::new(HEADER_BYTES));
    let mut archive = tar::Archive::new(Inflated { watch, bytes: MultiGzDecoder::new(source), allowance: &allowance });
    for (count, entry) in archive.entries().map_err(damaged)?.enumerate() {
        if count == MOST_FILES {
            return Err(too_many_files());
        }
        let mut entry = entry.map_err(damaged)?;
        if entry.header().entry_type().is_file() {
            allowance.set(u64::MAX);
            // A name is shown in reports, where it must not steer a terminal.
            let path = String::from_utf8_lossy(&entry.path_bytes()).replace(char::is_control, "?");
            if pass.admits(&path) {
                let (place, name) = (format!("{place}, {path}"), own_name(&path));
                let is_too_large = entry.size() > FILE_BYTES;
                let read =
                    if is_too_large { Err(Error::of(TOO_LARGE)) } else { read_entry(pass, &place, name, &mut entry) };
                pass.contain(&place, name, read)?;
            }
            io::copy(&mut entry, &mut io::sink()).map_err(damaged)?;
        }
        allowance.set(HEADER_BYTES);
    }
    // The checksum comes last.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop).map_err(damaged)
}

fn read_entry(pass: &mut Pass, place: &str, name: &str, bytes: &mut dyn Read) -> Result<()> {
    let first = first_bytes(bytes, ZIP_SIGNATURE.len())?;
    if first == ZIP_SIGNATURE && may_be_archive(name) {
        return Err(Error::of("It cannot be read inside a .tgz. Unpack that and import the folder."));
    }
    pass.text(place, name, &mut first.chain(bytes))
}

/// The library's own message may quote the file's bytes.
fn damaged(_: io::Error) -> Error {
    Error::of("It is damaged, cut short, or no tar archive. Download it again, or unpack it and import what it holds.")
}

impl<R: Read> Read for Inflated<'_, '_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.allowance.get() == 0 {
            return Err(io::Error::other("a header is too long"));
        }
        let count = self.bytes.read(buffer)?;
        self.allowance.update(|left| left.saturating_sub(count as u64));
        self.watch.count_inflated(count).map(|()| count)
    }
}
