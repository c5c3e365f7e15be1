//! An import of the files that have changed in a watched folder.

use std::path::Path;

use rosemary_core::{Id, PastImport, Result};
use rosemary_models::Cancel;
use rosemary_vault::{Db, Digest};

use super::import::Run;
use super::store::Record;
use super::{Import, ImportReport, Skip};
use crate::engine::Engine;
use crate::erase;

pub struct Following<'a> {
    run: Run<'a>,
    import: &'a Import,
}

impl<'a> Following<'a> {
    pub fn new(engine: &'a Engine, import: &'a Import, watch: Id<PastImport>, cancel: &'a Cancel) -> Result<Self> {
        let mut run = Run::new(engine, import, Some(watch), cancel);
        run.log.formats = engine.vault.read(|db| db.formats_of_import(watch))?;
        Ok(Self { run, import })
    }

    /// Gives what has been skipped since the last call, which may be in an earlier file.
    pub fn read(&mut self, file: &Path) -> Result<Vec<Skip>> {
        self.run.read(file, &mut |_| {})?;
        // Only so many skips are listed at a time, and those of one file must not hide another's.
        if self.run.batch.iter().any(|(_, record)| matches!(record, Record::Skipped(_))) {
            self.run.flush()?;
        }
        Ok(std::mem::take(&mut self.run.tally.report.skipped))
    }

    /// Stores the rest of what has been read, and gives the last skips.
    pub fn flush(&mut self) -> Result<Vec<Skip>> {
        self.run.flush().map(|()| std::mem::take(&mut self.run.tally.report.skipped))
    }

    /// The file changed while it was being read, so nothing is withdrawn for it yet.
    pub fn distrust(&mut self, file: &Path) -> Result<()> {
        self.run.store.edits.distrust(&file.display().to_string())
    }

    /// Withdraws what the edited and the `removed` notes no longer say, in one transaction with `record`. Also gives
    /// the number of memories that went.
    pub fn finish(
        mut self,
        removed: &[Digest],
        record: impl FnOnce(&Db) -> Result<()>,
    ) -> Result<(ImportReport, usize)> {
        let mut memories = 0;
        self.run.transact(|run, db| {
            record(db)?;
            let withdrawn = run.store.edits.withdraw(db, removed, run.engine.now().time)?;
            run.tally.report.edited += withdrawn.passages;
            memories = withdrawn.memories;
            if run.tally.any_readable { db.order_jobs() } else { Ok(()) }
        })?;
        let Run { engine, mut tally, .. } = self.run;
        if tally.texts() > 0 {
            erase::sweep(engine)?;
        }
        tally.report.speakers = tally.speakers.offered(self.import.importing());
        Ok((tally.report, memories))
    }
}
