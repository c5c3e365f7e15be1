//! What an import added, what it left out, and what work it leaves.

use std::collections::BTreeSet;

use rosemary_core::{Id, Message, Moment, PastImport, Period};
use rosemary_formats::Importing;
use rosemary_vault::Subject;
use serde::Serialize;
use ts_rs::TS;

use super::speakers::Speakers;
use crate::queue::{EMBEDDED_BYTES, Pace};

/// Skips past this many are only counted.
const SKIPS_LISTED: usize = 1_000;
const REMARKS_LISTED: usize = 100;

/// The counts are of new things only. Those of a dry run are of what would be new.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct ImportReport {
    /// What undoes it, if it stored anything.
    pub id: Option<Id<PastImport>>,
    pub formats: Vec<String>,
    pub conversations: usize,
    pub messages: usize,
    pub memories: usize,
    /// Messages and memories that were imported before, or that the vault has.
    pub known: usize,
    /// Those that are not of the dates asked for, or have no date.
    pub out_of_range: usize,
    /// Passages that edits have taken out of notes since those were last imported, or have put back.
    pub edited: usize,
    /// Other people, documents and accounts in the files. [`Import::me`](crate::Import::me) says which are the user.
    pub speakers: Vec<String>,
    /// The span of the new ones that have a date.
    pub first_day: Option<Period>,
    pub last_day: Option<Period>,
    /// Estimates of the work that the new ones bring.
    #[ts(type = "number")]
    pub embedding_seconds: u64,
    #[ts(type = "number")]
    pub extraction_seconds: u64,
    pub skipped: Vec<Skip>,
    /// What else the user should know, in sentences.
    pub notes: Vec<String>,
}

/// Something that was left out, and why.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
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
    /// New messages that are already past their lifetime.
    pub overdue: usize,
    /// Those that the export which is being restored goes into.
    pub profiles: BTreeSet<String>,
    pub speakers: Speakers,
    extractions: usize,
    labels: usize,
    embedded_bytes: usize,
    unlisted: usize,
}

impl Tally {
    pub fn skip(&mut self, place: &str, reason: impl ToString) {
        if self.report.skipped.len() < SKIPS_LISTED { self.skip_file(place, reason) } else { self.unlisted += 1 }
    }

    /// What concerns a whole file is always listed.
    pub fn skip_file(&mut self, place: &str, reason: impl ToString) {
        self.report.skipped.push(Skip { place: place.to_owned(), reason: reason.to_string() });
    }

    pub fn remark(&mut self, place: &str, remark: &str) {
        if self.report.notes.len() < REMARKS_LISTED {
            self.report.notes.push(format!("{place}: {remark}"));
        } else {
            self.skip(place, remark);
        }
    }

    pub fn add_message(&mut self, message: &Message) {
        self.add_said(&message.content, Some(message.said()));
    }

    pub fn add_said(&mut self, text: &str, said: Option<Moment>) {
        self.report.messages += 1;
        self.note(text, said);
    }

    pub fn add_memory(&mut self, text: &str, said: Option<Moment>) {
        self.report.memories += 1;
        self.note(text, said);
    }

    pub fn add_job(&mut self, subject: Subject) {
        match subject {
            Subject::Message(_) => self.extractions += 1,
            Subject::Memory(_) => self.labels += 1,
        }
    }

    fn note(&mut self, text: &str, said: Option<Moment>) {
        self.embedded_bytes += text.len().min(EMBEDDED_BYTES);
        let (report, day) = (&mut self.report, said.map(|said| Period::day(said.day)));
        report.first_day = report.first_day.into_iter().chain(day).min_by_key(|day| day.first());
        report.last_day = report.last_day.into_iter().chain(day).max_by_key(|day| day.first());
    }

    /// A sentence that names the profiles beside `own` that an export goes into, if there are any.
    pub fn take_other_profiles(&mut self, own: &str) -> Option<String> {
        const NAMED: usize = 20;
        let others: Vec<String> = std::mem::take(&mut self.profiles).into_iter().filter(|name| name != own).collect();
        let mut names: Vec<String> = others.iter().take(NAMED).map(|name| format!("“{name}”")).collect();
        names.extend((others.len() > NAMED).then(|| format!("and {} more", others.len() - NAMED)));
        (!names.is_empty()).then(|| format!("The export goes into other profiles than “{own}”: {}.", names.join(", ")))
    }

    pub fn texts(&self) -> usize {
        self.report.messages + self.report.memories
    }

    pub fn finish(mut self, importing: Importing, pace: Pace) -> ImportReport {
        self.report.speakers = self.speakers.offered(importing);
        self.report.notes.extend(self.speakers.advice(importing));
        if self.report.edited > 0 {
            self.report.notes.push(format!(
                "Passages changed in notes that you imported before: {}. What only the old text said is withdrawn; \
                 confirm a memory to have it back.",
                self.report.edited
            ));
        }
        if self.unlisted > 0 {
            let reason = format!("Only the first {SKIPS_LISTED} skips are listed.");
            self.skip_file(&format!("{} more places", self.unlisted), reason);
        }
        if self.overdue > 0 {
            let overdue = self.overdue;
            self.report.notes.push(format!(
                "{overdue} of the messages are past the lifetime that you set. They are erased once they have been read."
            ));
        }
        ImportReport {
            embedding_seconds: pace.embedding_seconds(self.texts(), Some(self.embedded_bytes)),
            extraction_seconds: pace.extraction_seconds(self.extractions, self.labels),
            ..self.report
        }
    }
}
