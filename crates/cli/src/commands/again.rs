//! `extract --again`: its preview, its run and its undo.

use anyhow::Result;
use rosemary_memory::internal::{RereadChanges, RereadPreview};
use rosemary_memory::{Error, ErrorCode, QueueReport, Scope};
use serde::Serialize;

use super::Invocation;
use super::memories::memories;
use super::queue::report_leftovers;
use crate::terminal::{Meter, count, duration, note};

#[derive(Serialize)]
struct Outcome {
    #[serde(flatten)]
    report: QueueReport,
    withdrawn: usize,
}

impl Invocation {
    pub fn preview_reading_again(&self, scope: Option<&Scope>) -> Result<()> {
        self.output.print(&self.app.preview_reading_again(scope)?, |preview| {
            let listed = (!preview.outdated.is_empty()).then(|| memories(&preview.outdated, ""));
            let parts = listed.into_iter().chain([summary(preview) + "\nNothing was changed."]);
            parts.collect::<Vec<_>>().join("\n\n")
        })
    }

    pub fn read_again(&self, scope: Option<&Scope>) -> Result<()> {
        note(&summary(&self.app.preview_reading_again(scope)?));
        let before = self.app.reread_changes(scope)?;
        self.app.read_again(scope)?;
        let report = self.work_off_queue().map_err(still_queued)?;
        if let Some(left) = self.work_left()? {
            note(&left);
        }
        let withdrawn = self.app.reread_changes(scope)?.withdrawn.saturating_sub(before.withdrawn);
        let outcome = Outcome { report, withdrawn };
        self.output.print(&outcome, |Outcome { report, withdrawn }| {
            let (read, learned) = (count(report.messages, "message"), count(report.memories, "memory"));
            let undo = if report.messages > 0 { " `rosemary extract --again --undo` takes that back." } else { "" };
            format!("Read {read}, learned {learned} and withdrew {withdrawn}.{undo}")
        })?;
        report_leftovers(Ok(outcome.report))
    }

    pub fn undo_reading_again(&self, scope: Option<&Scope>) -> Result<()> {
        let undone = Meter::spinner("Undoing")?.during(|_| self.app.undo_reading_again(scope, &self.cancel))?;
        self.output.print(&undone, |&RereadChanges { waiting, added, withdrawn, .. }| {
            let stopped = (waiting > 0).then(|| format!(" Took {} off the queue.", count(waiting, "message")));
            let (back, stopped) = (count(withdrawn, "memory"), stopped.unwrap_or_default());
            format!("Brought back {back}, and withdrew {added} that reading again had added.{stopped}")
        })
    }
}

fn summary(preview: &RereadPreview) -> String {
    let mut lines = match preview.messages {
        0 => vec!["There is nothing to read again.".to_owned()],
        messages => vec![
            format!("To read again: {}, which takes {}.", count(messages, "message"), duration(preview.seconds)),
            format!("To withdraw unless found again: {}.", count(preview.outdated.len(), "memory")),
            format!("Left alone: {}.", count(preview.left_alone, "memory")),
        ],
    };
    if preview.off_the_record > 0 {
        lines.push(format!(
            "Left unread: {} of imported chats that may be marked as not to be remembered. \
             Importing the same file again tells Rosemary which are.",
            count(preview.off_the_record, "message")
        ));
    }
    lines.join("\n")
}

fn still_queued(error: anyhow::Error) -> anyhow::Error {
    let Some(cause) = error.downcast_ref::<Error>() else { return error };
    let what = if cause.code == ErrorCode::Cancelled { "Stopped." } else { &cause.message };
    Error::new(cause.code, format!("{what} The rest stays queued; `rosemary extract` goes on with it.")).into()
}
