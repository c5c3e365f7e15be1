//! Rosemary's own export, which is handed on unread: only the engine knows what it holds.

use std::io::BufRead;

use crate::importer::{Head, Importer, Out};
use crate::json::{is_named, keys};
use crate::{Found, Result};

pub struct OwnExport;

impl Importer for OwnExport {
    fn name(&self) -> &'static str {
        crate::OWN_FORMAT
    }

    fn description(&self) -> &'static str {
        "its own JSON export"
    }

    fn recognises(&self, head: &Head) -> bool {
        keys(head.text.as_bytes())
            .any(|key| is_named(key.name, "format") && key.value.starts_with(br#""rosemary-export""#))
    }

    fn read(&self, _: &Head, text: &mut dyn BufRead, out: &mut Out) -> Result<()> {
        out.give("", Found::OwnExport(text))
    }
}
