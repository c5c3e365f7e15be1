//! The JSON splitter, and every format that is JSON.
#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|bytes: &[u8]| -> Corpus {
    // Other text is slow to judge, and has a target of its own.
    if !bytes.iter().take(64).any(|byte| b"{[".contains(byte)) {
        return Corpus::Reject;
    }
    rosemary_fuzz::read_checked("a.json", bytes);
    Corpus::Keep
});
