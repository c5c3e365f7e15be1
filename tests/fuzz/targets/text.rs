//! Tables, lists, notes, chats, web pages and times, and the way of any text into a spreadsheet's cell and back.
#![no_main]

use libfuzzer_sys::fuzz_target;
use rosemary_formats::{Stated, as_cell};
use rosemary_fuzz::read_checked;

const NAMES: [&str; 5] = ["a.csv", "_chat.txt", "a.html", "2024-02-29.md", "a"];

fuzz_target!(|bytes: &[u8]| {
    read_checked(NAMES[bytes.len() % NAMES.len()], bytes);
    let Ok(text) = str::from_utf8(bytes) else { return };
    for part in text.split(['\n', '|']).take(4) {
        assert!(part.parse::<Stated>().ok().is_none_or(|stated| stated.written == part.trim()));
    }
    if text.len() < 200 && !text.trim().is_empty() && !text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        assert_comes_back(text);
    }
});

fn assert_comes_back(text: &str) {
    let cell = as_cell(text);
    assert!(cell.split([';', '\t', '\r', '\n']).all(|piece| !piece.trim_start().starts_with(['=', '+', '-', '@'])));
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for row in [["memory", "state", "id"], [&cell, "held", "1"]] {
        writer.write_record(row).expect("memory takes any bytes");
    }
    let memories = read_checked("a.csv", &writer.into_inner().expect("memory takes any bytes"));
    assert_eq!(memories.iter().map(|memory| &memory.text).collect::<Vec<_>>(), [text]);
}
