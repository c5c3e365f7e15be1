//! The work queue: `extract` and `queue`, and what other commands say of the work that they leave.

use anyhow::{Result, ensure};
use rosemary_memory::internal::QueueStatus;
use rosemary_memory::{Error, ErrorCode, FailedJob, QueueReport};

use super::Invocation;
use crate::arguments::{Extract, QueueChange};
use crate::terminal::{Meter, count, duration, explain, note, one_line, table};

impl Invocation {
    pub fn extract(&self, Extract { retry, again, dry_run, undo, scope }: Extract) -> Result<()> {
        let scope = scope.if_given()?;
        ensure!(again || scope.is_none(), "A scope is for --again. Without that, extract works in all scopes.");
        if dry_run {
            return self.preview_reading_again(scope.as_ref());
        }
        if undo {
            return self.undo_reading_again(scope.as_ref());
        }
        if retry {
            self.app.retry_failed()?;
        }
        if again {
            return self.read_again(scope.as_ref());
        }
        self.embed_imported()?;
        let report = self.work_off_queue()?;
        if let Some(left) = self.work_left()? {
            note(&left);
        }
        self.output.print(&report, |report| {
            format!("Read {} and learned {}.", count(report.messages, "message"), count(report.memories, "memory"))
        })?;
        report_leftovers(Ok(report))
    }

    pub fn work_off_queue(&self) -> Result<QueueReport> {
        Ok(Meter::bar("Extracting")?
            .during(|meter| self.app.extract(&mut |progress| meter.follow(progress), &self.cancel))?)
    }

    pub fn embed_imported(&self) -> Result<()> {
        Ok(Meter::bar("Embedding")?
            .during(|meter| self.app.embed_imported(&mut |progress| meter.follow(progress), &self.cancel))?)
    }

    /// What still waits in the queue, if anything does.
    pub fn work_left(&self) -> Result<Option<String>> {
        let status = self.app.queue()?;
        Ok((status.waiting + status.unembedded > 0).then(|| waiting(&status)))
    }

    pub fn queue(&self, change: Option<QueueChange>) -> Result<()> {
        change.map_or(Ok(()), |change| self.app.pause(change == QueueChange::Pause))?;
        self.output.print(&self.app.queue()?, |status| {
            let blocked = status.blocked.as_ref().map(|cause| format!("The queue cannot move: {cause}"));
            [Some(waiting(status)), blocked, failures(&status.failed)]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join("\n")
        })
    }
}

fn waiting(status: &QueueStatus) -> String {
    let to_embed = (status.unembedded > 0).then(|| format!(" and {} to embed", count(status.unembedded, "text")));
    let time = (status.seconds_left > 0).then(|| format!(": {} of work", duration(status.seconds_left)));
    let next = match (status.paused, status.seconds_left) {
        (true, _) => " Imports are paused; `rosemary queue resume` lets them go on.",
        (false, 0) => "",
        (false, _) => " The window, or `rosemary extract`, does it.",
    };
    format!(
        "{} waiting{}{}.{next}",
        count(status.waiting, "job"),
        to_embed.unwrap_or_default(),
        time.unwrap_or_default()
    )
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
            if report.unwritten > 0 {
                let sentences = count(report.unwritten, "sentence");
                note(&format!(
                    "note: {sentences} may hold a fact that Rosemary could not put into words. The text is stored and searchable."
                ));
            }
            failures(&report.failed)
        }
        Err(error) if error.downcast_ref::<Error>().is_some_and(|error| error.code == ErrorCode::Cancelled) => {
            let message = "Stopped. The text is stored; run `rosemary extract` to learn from it.";
            return Err(Error::new(ErrorCode::Cancelled, message).into());
        }
        Err(error) => Some(format!("{} The text is stored; `rosemary extract` will learn from it.", explain(&error))),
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
