//! Automatic backups: `backup --every`, `--status`, `--replace` and `--stop`, and what other commands do for them.

use anyhow::Result;
use rosemary_memory::internal::{AutomaticBackups, Backup, Schedule};

use super::Invocation;
use crate::arguments;
use crate::terminal::{Input, Meter, Output, ask, count, note, one_line};

const REPLACE: &str = "Replace them with a new backup?";

impl Invocation {
    pub fn change_backups(
        &self,
        arguments::Backup { every, to, keep, stop, yes, .. }: arguments::Backup,
    ) -> Result<()> {
        let automatic = if let (Some(every_days), Some(folder)) = (every, to) {
            Meter::spinner("Copying")?.during(|_| self.app.start_backups(Schedule { every_days, folder, keep }))?
        } else if stop {
            self.app.stop_backups()?
        } else {
            let older = self.app.automatic_backups()?.backups;
            if !older.is_empty() && !yes {
                note(&format!("The automatic backups are:{}", listed(&older)));
                ask::confirm(REPLACE, "Nothing was replaced", &self.cancel)?;
            }
            Meter::spinner("Copying")?.during(|_| self.app.replace_backups())?
        };
        show(&automatic, self.output)
    }

    /// A failure is a warning, since the command itself has been carried out.
    pub fn back_up_if_due(&self) -> Result<()> {
        let unrecorded = Meter::spinner("Backing up")?.during(|_| self.app.back_up_if_due()).err();
        if let Some(failure) = self.app.backup_failure().or(unrecorded) {
            note(&format!("warning: {failure}"));
        }
        Ok(())
    }

    /// Follows an erasure.
    pub fn offer_new_backups(&self, may_ask: bool) -> Result<()> {
        let automatic = self.app.automatic_backups().map_err(|error| error.and("The erasure itself is done."))?;
        if automatic.backups.is_empty() {
            return Ok(());
        }
        note(&format!("These automatic backups may still hold what was erased:{}", listed(&automatic.backups)));
        if automatic.schedule.is_none() {
            return Ok(());
        }
        if may_ask && Input::is_interactive() && ask::agrees(REPLACE, &self.cancel)? {
            let left = Meter::spinner("Copying")?.during(|_| self.app.replace_backups())?;
            note(&format!("The automatic backups are now:{}", listed(&left.backups)));
        } else {
            note("`rosemary backup --replace` replaces them with a new one.");
        }
        Ok(())
    }
}

pub fn show(automatic: &AutomaticBackups, output: Output) -> Result<()> {
    output.print(automatic, |AutomaticBackups { schedule, backups, failure, .. }| {
        let schedule = schedule.as_ref().map_or("Automatic backups are off.".into(), |it| {
            let (days, folder) = (count(it.every_days.get().into(), "day"), one_line(&it.folder.to_string_lossy()));
            format!("A backup is made in {folder} every {days}, keeping the last {}.", it.keep)
        });
        let failure = failure.as_ref().map(|cause| format!("\nThe last attempt failed. {cause}")).unwrap_or_default();
        format!("{schedule}{}{failure}", listed(backups))
    })
}

fn listed(backups: &[Backup]) -> String {
    let line = |Backup { file, made_at, of_earlier_vault }: &Backup| {
        let remark = if *of_earlier_vault { "  (of an earlier vault; only you remove it)" } else { "" };
        format!("\n  {}  {}{remark}", made_at.local(), one_line(&file.to_string_lossy()))
    };
    backups.iter().map(line).collect()
}
