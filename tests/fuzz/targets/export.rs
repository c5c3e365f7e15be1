//! The reader that cuts Rosemary's own export into records.
#![no_main]
#![allow(dead_code)]

#[path = "../../../crates/memory/src/transfer/sections.rs"]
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
    assert!(read.err().is_none_or(|error| error.message.contains("export.json")));
});
