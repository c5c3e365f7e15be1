//! The reader that cuts Rosemary's own export into records.
#![no_main]
#![allow(dead_code)]

#[path = "../../memory/src/transfer/sections.rs"]
mod sections;

use sections::Section;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut reached = 0;
    let read = sections::read(("export.json", &mut &*input), &mut |record| {
        let place = Section::ALL.iter().position(|&section| section == record.section);
        assert!(place >= Some(reached), "a section came after one that needs it");
        reached = place.unwrap_or(reached);
        record.parse::<serde_json::Value>().map(drop)
    });
    assert!(read.err().is_none_or(|error| error.0.contains("export.json")));
});

type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub struct Error(String);

impl Error {
    fn invalid(message: String) -> Self {
        Self(message)
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}
