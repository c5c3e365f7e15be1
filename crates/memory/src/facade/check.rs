//! Checks the vault's integrity, and that indexes built from it hold what it holds.

use rosemary_core::{Memory, Result};
use rosemary_vault::{Db, Indexed, IndexedMessage};
use serde::Serialize;
use ts_rs::TS;

use crate::embedder::EmbedderChoice;
use crate::facade::App;
use crate::index::Corpus;

/// A sound vault has no `faults`.
#[derive(Clone, Debug, Default, Serialize, TS)]
pub struct CheckReport {
    pub memories: usize,
    pub messages: usize,
    pub faults: Vec<String>,
}

impl App {
    /// Loads no model: a text that has no vector yet is no fault.
    pub fn check(&self) -> Result<CheckReport> {
        self.engine.vault.read(|db| {
            let mut report = CheckReport { faults: db.faults()?, ..CheckReport::default() };
            report.faults.extend(self.engine.unfinished().map(|cause| cause.message));
            for user in db.users()? {
                report.memories += index::<Memory>(db, &user, &mut report.faults)?;
                report.messages += index::<IndexedMessage>(db, &user, &mut report.faults)?;
            }
            Ok(report)
        })
    }
}

/// Builds one of a user's indexes, and returns the number of its rows.
fn index<T: Indexed>(db: &Db, user: &str, faults: &mut Vec<String>) -> Result<usize> {
    let rows = db.changed_since::<T>(user, 0, db.embedder()?.name())?;
    let vectors = || rows.iter().filter_map(|row| row.vector.as_ref());
    let is_unit = |vector: &&Vec<f32>| (vector.iter().map(|x| x * x).sum::<f32>() - 1.0).abs() < 0.01;
    let (count, sound) = (rows.len(), vectors().filter(is_unit).count());
    let mut corpus = Corpus::new(user, db.embedder()?, db.erasures);
    match corpus.apply(rows, db.revision) {
        Ok(()) if corpus.meaning.len() == sound => {}
        Ok(()) => faults.push(format!("{} of {user}: {sound} of {} vectors are sound", T::TABLE, corpus.meaning.len())),
        Err(error) => faults.push(format!("{} of {user} cannot be indexed: {error}", T::TABLE)),
    }
    Ok(count)
}
