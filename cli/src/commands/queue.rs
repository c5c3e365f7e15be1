//! The work queue: `extract` and `queue`, and what other commands say of the work that they leave.

use anyhow::Result;
use rosemary_memory::{Error, ErrorCode, FailedJob, QueueReport};

use super::Invocation;
use crate::terminal::{Meter, count, note, one_line, table};

impl Invocation {
    pub fn extract(&self, retry: bool) -> Result<()> {
        if retry {
            self.app.retry_failed()?;
        }
        let report = self.work_off_queue()?;
        self.output.print(&report, |report| {
            format!("Read {} and learned {}.", count(report.messages, "message"), count(report.memories, "memory"))
        })?;
        report_leftovers(Ok(report))
    }

    pub fn work_off_queue(&self) -> Result<QueueReport> {
        Ok(Meter::bar("Extracting")?
            .during(|meter| self.app.extract(&mut |progress| meter.follow(progress), &self.cancel))?)
    }

    pub fn queue(&self) -> Result<()> {
        self.output.print(&self.app.queue()?, |status| {
            let waiting = format!("{} waiting.", count(status.waiting, "job"));
            let blocked = status.blocked.as_ref().map(|cause| format!("The queue cannot move: {cause}"));
            let unembedded = (status.unembedded > 0)
                .then(|| format!("{} left for the new embedder.", count(status.unembedded, "text")));
            let lines = [Some(waiting), unembedded, blocked, failures(&status.failed)];
            lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
        })
    }
}

/// Warns of extraction that failed after its text was stored. The work stays queued, so only Ctrl-C
/// makes this the command's own failure.
pub fn report_leftovers(extracted: Result<QueueReport>) -> Result<()> {
    let warning = match extracted {
        Ok(report) => {
            if report.unread > 0 {
                let messages = count(report.unread, "message");
                note(&format!(
                    "note: {messages} had words in a language that Rosemary cannot draw facts from. The text is stored and searchable."
                ));
            }
            failures(&report.failed)
        }
        Err(error) if error.downcast_ref::<Error>().is_some_and(|error| error.code == ErrorCode::Cancelled) => {
            let message = "Stopped. The text is stored; run `rosemary extract` to learn from it.";
            return Err(Error::new(ErrorCode::Cancelled, message).into());
        }
        Err(error) => Some(format!("{error:#} The text is stored; `rosemary extract` will learn from it.")),
    };
    if let Some(warning) = warning {
        note(&format!("warning: {warning}"));
    }
    Ok(())
}

fn failures(failed: &[FailedJob]) -> Option<String> {
    let row = |job: &FailedJob| vec![job.id.to_string(), job.attempts.to_string(), one_line(&job.error)];
    let jobs = table(&["id", "attempts", "error"], failed.iter().map(row), "");
    let summary = format!("{} failed. Run `rosemary extract --retry` to try again.", count(failed.len(), "job"));
    (!failed.is_empty()).then(|| format!("{summary}\n{jobs}"))
}
