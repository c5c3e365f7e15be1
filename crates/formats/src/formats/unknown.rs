//! Counts what a program has started to write since its format was last looked at, so that leaving it out is reported.

use std::collections::BTreeMap;

use crate::importer::Out;
use crate::json::Json;
use crate::{Found, Result};

/// Further kinds are counted under no name.
const MOST_KINDS: usize = 100;

#[derive(Default)]
pub struct Unknown {
    counts: BTreeMap<String, usize>,
}

impl Unknown {
    pub fn add(&mut self, kind: Json) {
        let kind = kind.label().filter(|kind| self.counts.len() < MOST_KINDS || self.counts.contains_key(kind));
        *self.counts.entry(kind.unwrap_or_default()).or_default() += 1;
    }

    /// `what` is such as "blocks of the type".
    pub fn report(&mut self, what: &str, place: &str, out: &mut Out) -> Result<()> {
        std::mem::take(&mut self.counts).into_iter().try_for_each(|(kind, count)| {
            out.give(place, Found::Skipped(format!("Rosemary does not know {what} {kind:?}: {count} left out.")))
        })
    }
}
