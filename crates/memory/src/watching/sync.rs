//! One sync: compares a folder with how it last stood, and hands what has changed to the import.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::time::Duration;

use rosemary_core::{Error, ErrorCode, Result};
use rosemary_models::Cancel;
use rosemary_vault::{Db, Digest, Keys, Watch, WatchedFile};
use serde::Serialize;
use ts_rs::TS;

use super::listing::{Entry, Listing};
use crate::engine::Engine;
use crate::queue::Progress;
use crate::transfer::{Following, Import, Skip};
use crate::write::Intake;

/// An editor that saves by renaming leaves no file at the note's path for a moment.
const SAVING: Duration = Duration::from_millis(50);

const ANOTHER_FOLDER: &str = "None of its files is there, and it is not the folder that was watched, so nothing was \
    changed. Connect its disk. If you have put other notes in its place, add it again.";

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    /// A file may have changed.
    Change,
    /// Rosemary has started, or the user has asked. Files that could not be read are tried again.
    CatchUp,
    /// The user has also said that the folder which is there now is the one to watch.
    Added,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct FolderChanges {
    /// Files that were opened, and files that are gone. One that was renamed counts as both.
    pub read: usize,
    pub removed: usize,
    /// New ones.
    pub messages: usize,
    /// Passages that have left the notes, or have come back.
    pub edited: usize,
    /// Memories that only those supported.
    pub withdrawn: usize,
    /// Other people and documents in the files that were read.
    pub speakers: Vec<String>,
    /// What else the user should know, in sentences.
    pub notes: Vec<String>,
}

struct Pass<'a> {
    engine: &'a Engine,
    watch: &'a Watch,
    occasion: Occasion,
    keys: Keys,
    known: HashMap<Digest, WatchedFile>,
}

/// The first thing that was skipped in each file.
struct Faults<'a> {
    root: &'a str,
    by_path: HashMap<String, Option<String>>,
}

/// Any failure shows on the folder. It is an error too, unless it is the folder's own.
pub fn run(
    engine: &Engine,
    watch: &Watch,
    occasion: Occasion,
    on_progress: &mut dyn FnMut(Progress),
    cancel: &Cancel,
) -> Result<FolderChanges> {
    let (keys, known) = engine.vault.read(|db| Ok((db.keys()?, db.watched_files(watch.id)?)))?;
    let pass = Pass { engine, watch, occasion, keys, known };
    let attempt = catch_unwind(AssertUnwindSafe(|| pass.carry_out(on_progress, cancel)));
    let error = match attempt.unwrap_or_else(|_| Err(Error::internal("a sync crashed"))) {
        Err(error) if error.code != ErrorCode::Cancelled => error,
        outcome => return outcome,
    };
    // The pass may have cleared the fault that the watch had.
    let is_news =
        engine.vault.read(|db| db.watch(watch.id))?.is_some_and(|it| it.fault.as_ref() != Some(&error.message));
    let noted = if is_news { engine.vault.write(|db| db.note_sync_fault(watch.id, &error.message)) } else { Ok(()) };
    if error.code == ErrorCode::FileFailed { noted.map(|()| FolderChanges::default()) } else { Err(error) }
}

impl Pass<'_> {
    fn carry_out(&self, on_progress: &mut dyn FnMut(Progress), cancel: &Cancel) -> Result<FolderChanges> {
        let (Self { engine, watch, .. }, before) = (self, self.list()?);
        let due = self.due(&before);
        let is_any_missing = !self.missing(&before).is_empty();
        if due.is_empty() && !is_any_missing {
            if watch.fault.is_some() || watch.identity.as_ref() != Some(&before.identity) {
                engine.vault.write(|db| db.note_synced(watch.id, &before.identity))?;
            }
            return Ok(FolderChanges::default());
        }
        engine.vault.write(|db| {
            db.note_synced(watch.id, &before.identity)?;
            due.iter().try_for_each(|(note, _)| db.expect_file(watch.id, *note))
        })?;

        let import = Import { me: watch.me.clone(), ..Import::new(Vec::new(), watch.scope.clone()) };
        let mut following = Following::new(engine, &import, watch.id, cancel)?;
        let mut faults = Faults::new(&watch.path, &due);
        for (done, (_, entry)) in due.iter().enumerate().filter(|(_, (_, entry))| entry.fault.is_none()) {
            on_progress(Progress { done, total: due.len() });
            faults.add(following.read(&entry.path)?);
        }
        faults.add(following.flush()?);

        if is_any_missing {
            std::thread::sleep(SAVING);
        }
        let after = self.list()?;
        let is_settled =
            |(note, entry): &&(Digest, &Entry)| after.entries.get(note).is_some_and(|it| it.stamp == entry.stamp);
        let (settled, unsettled): (Vec<_>, Vec<(Digest, &Entry)>) = due.iter().partition(is_settled);
        unsettled.iter().try_for_each(|(_, entry)| following.distrust(&entry.path))?;
        // A file that has only just appeared may be a missing one, saved again or renamed.
        let is_steady = after.is_whole && after.entries.keys().all(|note| before.entries.contains_key(note));
        let removed = if is_steady { self.missing(&before) } else { Vec::new() };
        let (report, withdrawn) = following.finish(&removed, |db| self.record(db, &settled, &faults, &removed))?;
        Ok(FolderChanges {
            read: due.len(),
            removed: removed.len(),
            messages: report.messages,
            edited: report.edited,
            withdrawn,
            speakers: report.speakers,
            notes: report.notes,
        })
    }

    /// Fails if something else stands at the folder's path, as its mount point does while its disk is unplugged.
    fn list(&self) -> Result<Listing> {
        let listing = Listing::take(self.watch, &self.keys)?;
        // A disk's number can change from one start to the next, so any file that is still there vouches for it too.
        let is_the_same = self.known.is_empty()
            || self.watch.identity.as_ref() == Some(&listing.identity)
            || self.known.keys().any(|note| listing.entries.contains_key(note))
            || self.occasion == Occasion::Added && !listing.entries.is_empty();
        if is_the_same { Ok(listing) } else { Err(Error::new(ErrorCode::FileFailed, ANOTHER_FOLDER)) }
    }

    /// In the order of their paths.
    fn due<'l>(&self, listing: &'l Listing) -> Vec<(Digest, &'l Entry)> {
        let is_due = |known: &WatchedFile, entry: &Entry| {
            known.stamp.as_ref() != Some(&entry.stamp) || known.is_faulty && self.occasion != Occasion::Change
        };
        let entries = listing.entries.iter().map(|(note, entry)| (*note, entry));
        let mut due: Vec<_> =
            entries.filter(|(note, entry)| self.known.get(note).is_none_or(|it| is_due(it, entry))).collect();
        due.sort_by(|(_, a), (_, b)| a.path.cmp(&b.path));
        due
    }

    fn missing(&self, listing: &Listing) -> Vec<Digest> {
        self.known.keys().filter(|note| listing.is_whole && !listing.entries.contains_key(note)).copied().collect()
    }

    fn record(&self, db: &Db, read: &[(Digest, &Entry)], faults: &Faults, removed: &[Digest]) -> Result<()> {
        let (id, intake) = (self.watch.id, Intake::new(db, self.watch.scope.user())?);
        for (note, entry) in read {
            let name = entry.path.strip_prefix(&self.watch.path).unwrap_or(&entry.path).to_string_lossy();
            let fault = faults.of(&entry.path).map(|fault| (intake.clean(&name), intake.clean(fault)));
            db.note_file_read(id, *note, (!entry.is_fresh).then_some(entry.stamp.as_str()), fault)?;
        }
        removed.iter().try_for_each(|&note| db.remove_watched_file(id, note))
    }
}

impl<'a> Faults<'a> {
    fn new(root: &'a str, due: &[(Digest, &Entry)]) -> Self {
        let by_path = due.iter().map(|(_, entry)| (entry.path.display().to_string(), entry.fault.clone())).collect();
        Self { root, by_path }
    }

    /// A place is a file's path, and after a comma where in the file. A path may have commas too.
    fn add(&mut self, skips: Vec<Skip>) {
        for Skip { place, reason } in skips {
            let mut ends = std::iter::once(place.len()).chain(place.rmatch_indices(", ").map(|(at, _)| at));
            let Some(end) = ends.find(|&end| self.by_path.contains_key(&place[..end])) else { continue };
            let (path, within) = place.split_at(end);
            let reason = reason.strip_prefix(&format!("{path}: ")).unwrap_or(&reason);
            let reason = reason.replace(&format!("{}{}", self.root, std::path::MAIN_SEPARATOR), "");
            let fault =
                within.strip_prefix(", ").map_or_else(|| reason.clone(), |within| format!("At {within}: {reason}"));
            self.by_path.entry(path.to_owned()).or_default().get_or_insert(fault);
        }
    }

    fn of(&self, path: &Path) -> Option<&String> {
        self.by_path.get(&*path.to_string_lossy())?.as_ref()
    }
}
