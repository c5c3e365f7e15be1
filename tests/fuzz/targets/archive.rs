//! Zips, Word documents and `.tgz` files: damaged ones, and sound ones with any names and contents, which checksums
//! would keep a mutation from making.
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
    } else if bytes.starts_with(b"\x1f\x8b") {
        read_checked("a.tgz", bytes);
    } else {
        let xml = [b"<w:document>", bytes].concat();
        read_checked("a.docx", &zipped([("word/document.xml".into(), &xml[..])], CompressionMethod::Stored));
        read_checked("a.tgz", &gzipped(bytes));
        let inner = zipped(bytes.split(|byte| *byte == 0).map(entry), CompressionMethod::Stored);
        read_checked("a.zip", &inner);
        read_checked("a.zip", &zipped([("inner.zip".into(), &inner[..])], CompressionMethod::Stored));
    }
});

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory takes any bytes")
}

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
