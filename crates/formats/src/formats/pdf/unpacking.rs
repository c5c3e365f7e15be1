//! Keeps what a PDF unpacks to within a limit. The library has none, so each stream is measured before it sees that.

use std::io::{self, Read};
use std::sync::LazyLock;

use flate2::read::DeflateDecoder;
use memchr::memmem;
use pdf_extract::{Document, Object, Stream, dictionary};
use regex::Regex;

use crate::plain::pattern;
use crate::{Error, Result};

pub const UNPACKED_BYTES: usize = 256 << 20;
/// Of the lists of objects, which take many times their size once they are parsed.
const INDEX_BYTES: usize = 32 << 20;
/// The most that LZW and ASCII85 can make of a byte.
const LZW_EXPANSION: usize = 2_731;
const ASCII85_EXPANSION: usize = 4;
/// The library makes an entry for every code in a font's ranges.
const MOST_CODES: u64 = 1 << 20;

static RANGES: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)beginbfrange.*?endbfrange"));
static RANGE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"<([[:xdigit:]]+)>\s*<([[:xdigit:]]+)>\s*(?:<[^>]*>|\[[^\]]*\])"));

/// These are unpacked while the file is loaded, so they are measured in its bytes.
pub fn check_indexes(file: &[u8]) -> Result<()> {
    let (mut left, mut from) = (INDEX_BYTES, 0);
    for at in memmem::find_iter(file, b"stream") {
        let before = &file[std::mem::replace(&mut from, at)..at];
        let settings = &before[memmem::rfind(before, b"obj").unwrap_or(0)..];
        if [b"/ObjStm".as_slice(), b"/XRef"].iter().any(|kind| memmem::find(settings, kind).is_some()) {
            let size = inflated_size(file[at + "stream".len()..].trim_ascii_start(), left);
            let too_many = || Error::of("The PDF's list of contents unpacks to more than 32 MiB. Split it into parts.");
            left = left.checked_sub(size).ok_or_else(too_many)?;
        }
    }
    Ok(())
}

/// Pictures and attached files are dropped. A stream that cannot be unpacked stays as it is.
pub fn unpack_all(document: &mut Document) -> Result<()> {
    let mut left = UNPACKED_BYTES;
    for stream in document.objects.values_mut().filter_map(|object| object.as_stream_mut().ok()) {
        let is_picture = stream.dict.get(b"Subtype").and_then(Object::as_name).is_ok_and(|kind| kind == b"Image");
        let plain = match is_picture || stream.dict.has_type(b"EmbeddedFile") {
            true => Some(Vec::new()),
            false => unpacked(stream, left)?,
        };
        if let Some(plain) = plain {
            left = left.checked_sub(plain.len()).ok_or_else(too_large)?;
            stream.set_plain_content(if has_vast_ranges(&plain) { Vec::new() } else { plain });
        }
    }
    Ok(())
}

fn unpacked(stream: &Stream, most: usize) -> Result<Option<Vec<u8>>> {
    let mut bytes = stream.content.clone();
    for filter in stream.filters().unwrap_or_default() {
        let size = match filter {
            b"FlateDecode" => inflated_size(&bytes, most),
            b"LZWDecode" => bytes.len().saturating_mul(LZW_EXPANSION),
            _ => bytes.len().saturating_mul(ASCII85_EXPANSION),
        };
        if size > most {
            return Err(too_large());
        }
        let mut step = Stream::new(dictionary! { "Filter" => Object::Name(filter.to_vec()) }, bytes);
        if let Ok(settings) = stream.dict.get(b"DecodeParms").and_then(Object::as_dict) {
            // They give the length of a row, for which room is made unchecked.
            let length = settings.iter().filter_map(|(_, value)| value.as_i64().ok()).map(|factor| factor.max(1));
            if length.fold(1, i64::saturating_mul) > UNPACKED_BYTES as i64 {
                return Err(too_large());
            }
            step.dict.set("DecodeParms", settings.clone());
        }
        let Ok(plain) = step.decompressed_content() else { return Ok(None) };
        bytes = plain;
    }
    Ok(Some(bytes))
}

/// It stops just past `most`, or at any damage. As the library does, it overlooks a wrong header or checksum.
fn inflated_size(zlib: &[u8], most: usize) -> usize {
    let mut bytes = DeflateDecoder::new(zlib.get(2..).unwrap_or_default()).take(most as u64 + 1);
    let _damage = io::copy(&mut bytes, &mut io::sink());
    most + 1 - bytes.limit() as usize
}

fn has_vast_ranges(stream: &[u8]) -> bool {
    if memmem::find(stream, b"beginbfrange").is_none() {
        return false;
    }
    let (text, code) = (String::from_utf8_lossy(stream), |hex: &str| u64::from_str_radix(hex, 16).unwrap_or(u64::MAX));
    let ranges = RANGES.find_iter(&text).flat_map(|ranges| RANGE.captures_iter(ranges.as_str()));
    ranges.map(|range| code(&range[2]).saturating_sub(code(&range[1]))).fold(0, u64::saturating_add) > MOST_CODES
}

fn too_large() -> Error {
    Error::of("The PDF unpacks to more than 256 MiB, its pictures aside. Split it into smaller documents.")
}
