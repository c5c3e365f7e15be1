//! Zips: damaged ones, and sound ones with any names and contents, which checksums would keep a mutation from making.
#![no_main]

use std::io::{Cursor, Write};

use libfuzzer_sys::fuzz_target;
use rosemary_fuzz::read_checked;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

fuzz_target!(|bytes: &[u8]| {
    if bytes.starts_with(b"PK") {
        read_checked("a.zip", bytes);
        read_checked("a.zip", &zipped([("inner.zip".into(), bytes)], CompressionMethod::Deflated));
    } else {
        let inner = zipped(bytes.split(|byte| *byte == 0).map(entry), CompressionMethod::Stored);
        read_checked("a.zip", &inner);
        read_checked("a.zip", &zipped([("inner.zip".into(), &inner[..])], CompressionMethod::Stored));
    }
});

/// A name may stand before the contents, with a byte of 1 between them.
fn entry(bytes: &[u8]) -> (String, &[u8]) {
    match bytes.iter().take(100).position(|byte| *byte == 1) {
        Some(end) => (String::from_utf8_lossy(&bytes[..end]).into_owned(), &bytes[end + 1..]),
        None => ("conversations.json".into(), bytes),
    }
}

fn zipped<'a>(entries: impl IntoIterator<Item = (String, &'a [u8])>, method: CompressionMethod) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in entries {
        // The writer refuses a name that it has had already.
        if zip.start_file(name, SimpleFileOptions::default().compression_method(method)).is_ok() {
            zip.write_all(contents).expect("memory takes any bytes");
        }
    }
    zip.finish().expect("memory takes any bytes").into_inner()
}
