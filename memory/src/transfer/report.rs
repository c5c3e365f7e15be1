//! What an import added, and what it left out.

use serde::Serialize;
use ts_rs::TS;

/// Skips past this many are only counted.
const SKIPS_LISTED: usize = 1_000;

/// The counts are of new things only.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct ImportReport {
    pub conversations: usize,
    pub messages: usize,
    pub memories: usize,
    pub skipped: Vec<Skip>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Skip {
    #[serde(rename = "where")]
    pub place: String,
    pub reason: String,
}

/// A report in the making.
#[derive(Default)]
pub struct Tally {
    pub report: ImportReport,
    /// Whether any record could be read, new or not.
    pub any_readable: bool,
    /// The file being read, which starts each place.
    pub file: String,
    unlisted: usize,
}

impl Tally {
    /// An empty `place` stands for the whole file.
    pub fn skip(&mut self, place: &str, reason: impl ToString) {
        if self.report.skipped.len() >= SKIPS_LISTED && !place.is_empty() {
            self.unlisted += 1;
            return;
        }
        let place = if place.is_empty() { self.file.clone() } else { format!("{}, {place}", self.file) };
        self.report.skipped.push(Skip { place, reason: reason.to_string() });
    }

    pub fn finish(mut self) -> ImportReport {
        if self.unlisted > 0 {
            let reason = format!("Only the first {SKIPS_LISTED} skips are listed.");
            self.report.skipped.push(Skip { place: format!("{} more places", self.unlisted), reason });
        }
        self.report
    }
}
