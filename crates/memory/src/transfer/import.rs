//! Imports files: takes what `rosemary_formats` finds in each, and hands it on to be stored or restored.

use std::io::BufRead;
use std::path::{Path, PathBuf};

use rosemary_core::{Error, ErrorCode, Id, Moment, PastImport, Period, Result, Scope};
use rosemary_formats::{Found, Importing, Sink};
use rosemary_models::Cancel;
use rosemary_reading::model_error;
use rosemary_vault::{Db, Switch};

use super::photos::Photos;
use super::report::Tally;
use super::store::{Record, Store};
use super::{ImportReport, preview, restore};
use crate::engine::Engine;
use crate::erase;
use crate::queue::{Pace, Progress};
use crate::real_path::real_path;

/// A batch ends with the record that takes it past one of these, so that other writers get their turn.
const TEXTS_A_COMMIT: usize = 1_000;
const BYTES_A_COMMIT: usize = 8 << 20;
/// Progress counts each file in this many steps.
const STEPS: usize = 1_000;
const NOT_WATCHED: &str = "A list of memories is not taken from a watched folder. Import the file by itself.";

/// What [`crate::Rosemary::import`] is given.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// Files, or folders that exports were unpacked into.
    pub files: Vec<PathBuf>,
    pub scope: Scope,
    /// The speakers, documents and accounts in the files that are the user. Nothing is learned from any other.
    pub me: Vec<String>,
    /// Takes only what was said from the start of this period, or up to the end of this one.
    pub since: Option<Period>,
    pub until: Option<Period>,
    /// Reports what would be added, and stores nothing.
    pub dry_run: bool,
    /// Refuses Rosemary's own export if it would fill another user's profile. The error is
    /// [`ErrorCode::NotAllowed`], and names those profiles.
    pub keeps_to_profile: bool,
}

pub(super) struct Run<'a> {
    pub engine: &'a Engine,
    import: &'a Import,
    pub log: PastImport,
    /// Its files are those of a watched folder, whose id it has.
    is_watched: bool,
    pub store: Store<'a>,
    pub tally: Tally,
    photos: Photos,
    /// What is read and not yet stored, with its places, and its size.
    pub batch: Vec<(String, Record)>,
    texts: usize,
    bytes: usize,
    cancel: &'a Cancel,
}

impl Import {
    pub fn new(files: Vec<PathBuf>, scope: Scope) -> Self {
        Self { files, scope, me: Vec::new(), since: None, until: None, dry_run: false, keeps_to_profile: false }
    }

    pub(super) fn importing(&self) -> Importing<'_> {
        Importing { user: &self.scope.user_id, names: &self.me }
    }

    /// What has no date is in no range.
    pub(super) fn takes(&self, said: Option<Moment>) -> bool {
        self.since.is_none_or(|since| said.is_some_and(|said| since.first() <= said.day))
            && self.until.is_none_or(|until| said.is_some_and(|said| said.day <= until.last()))
    }
}

/// Fails only if no record in any file is readable.
pub fn import(
    engine: &Engine,
    import: &Import,
    on_progress: &mut dyn FnMut(Progress),
    cancel: &Cancel,
) -> Result<ImportReport> {
    if import.since.zip(import.until).is_some_and(|(since, until)| until.last() < since.first()) {
        return Err(Error::invalid("The range of dates ends before it starts. Swap its ends."));
    }
    let mut run = Run::new(engine, import, None, cancel);
    let stored = import.files.iter().enumerate().try_for_each(|(before, path)| {
        let total = import.files.len() * STEPS;
        run.read(path, &mut |steps| on_progress(Progress { done: before * STEPS + steps, total }))
    });
    let stored = stored.and_then(|()| run.withdraw_outdated());
    let Run { mut tally, log, .. } = run;
    let has_stored = !import.dry_run && tally.texts() > 0;
    // What an interrupted import stored is put in order too, and so is what one that was killed left.
    let ordered = if import.dry_run || !tally.any_readable { Ok(()) } else { engine.vault.write(|db| db.order_jobs()) };
    stored.and(ordered).map_err(|error| match has_stored {
        true => error.and("What was stored before that is kept; import again to add the rest."),
        false => error,
    })?;
    // A dry run offers the accounts of which one must be chosen.
    let offers_choice = import.dry_run && !tally.speakers.is_empty();
    if !tally.any_readable && !offers_choice {
        return Err(nothing_readable(&tally.report));
    }
    if has_stored {
        tally.report.id = Some(log.id);
        erase::sweep(engine)?;
    }
    tally.report.formats = log.formats;
    Ok(tally.finish(import.importing(), engine.vault.read(Pace::read)?))
}

impl<'a> Run<'a> {
    pub fn new(engine: &'a Engine, import: &'a Import, watch: Option<Id<PastImport>>, cancel: &'a Cancel) -> Self {
        let (id, is_watched) = (watch.unwrap_or_else(Id::new), watch.is_some());
        let log = PastImport::new(id, engine.now().time, Some(import.scope.user_id.clone()));
        let (tally, photos, batch, texts, bytes) = Default::default();
        Self {
            engine,
            import,
            log,
            is_watched,
            store: Store::new(import, id, engine),
            tally,
            photos,
            batch,
            texts,
            bytes,
            cancel,
        }
    }

    /// Of several files, one that cannot be read is only reported.
    pub fn read(&mut self, path: &Path, on_steps: &mut dyn FnMut(usize)) -> Result<()> {
        let (import, mut failure, mut attachments) = (self.import, None, 0usize);
        let is_watched = self.is_watched;
        // A pipe has no path to be known by.
        let real = match is_watched {
            true => Some(path.to_owned()),
            false => real_path(path).ok().filter(|real| real.is_file() || real.is_dir()),
        };
        let mut read = self.engine.vault.keep_clear_of(path).and_then(|()| {
            let sink: &mut Sink = &mut |place, found| {
                match found {
                    Found::Attachments(count) => attachments += count,
                    Found::Progress { done, total } => {
                        on_steps((STEPS as u64 * done.min(total) / total.max(1)) as usize)
                    }
                    Found::Note(None) => {
                        let note = real.clone().and_then(|real| note_at(path, real, place));
                        failure = self.take(place, Found::Note(note)).err();
                    }
                    // A sync runs no model, and the pictures among notes are no fault.
                    Found::Photo(_) if is_watched => {}
                    // Nothing would withdraw them when their file changes.
                    Found::Memory(_) | Found::OwnExport(_) if is_watched => {
                        failure = self.take(place, Found::Skipped(NOT_WATCHED.into())).err();
                    }
                    found => failure = self.take(place, found).err(),
                }
                failure = failure.take().or_else(|| self.cancel.check().err().map(model_error));
                if failure.is_some() { Err(rosemary_formats::Error::Stopped) } else { Ok(()) }
            };
            let read = match is_watched {
                true => rosemary_formats::read_member(path, import.importing(), sink),
                false => rosemary_formats::read_file(path, import.importing(), sink),
            };
            read.map_err(|error| match error {
                rosemary_formats::Error::File(error) => Error::file(path)(error),
                error => Error::invalid(error.to_string()),
            })
        });
        // An export that cannot be restored is one more unreadable file.
        if let Some(refusal) = failure.take_if(|error| error.code == ErrorCode::InvalidInput) {
            read = Err(refusal);
        }
        // A watched folder has thousands of small files, which share their transactions.
        failure.map_or_else(|| if is_watched { Ok(()) } else { self.flush() }, Err)?;
        let place = path.display().to_string();
        let photos = std::mem::take(&mut self.photos);
        let attachments = attachments.saturating_sub(photos.met);
        photos.report(&place, &mut self.tally);
        if attachments > 0 && !is_watched {
            self.tally.skip_file(&place, format!("Images and attachments are not imported: {attachments} left out."));
        }
        match read {
            Err(error) if import.files.len() == 1 && !self.tally.any_readable => return Err(error),
            Err(error) => self.tally.skip_file(&place, error),
            Ok(()) => on_steps(STEPS),
        }
        Ok(())
    }

    fn take(&mut self, place: &str, found: Found) -> Result<()> {
        let record = match found {
            Found::Conversation(conversation) => {
                self.texts += conversation.messages.len();
                self.bytes += conversation.messages.iter().map(|said| said.content.len()).sum::<usize>();
                Record::Conversation(conversation)
            }
            Found::Memory(listed) => {
                (self.texts, self.bytes) = (self.texts + 1, self.bytes + listed.text.len());
                Record::Memory(listed)
            }
            Found::Photo(photo) => {
                let record = self.photos.record((self.engine, self.import, &self.store), &photo, self.cancel)?;
                self.batch.extend(record.map(|record| (place.to_owned(), record)));
                // Its description took seconds, and must not be lost with a later one.
                return self.flush();
            }
            Found::Skipped(reason) => {
                self.texts += 1;
                Record::Skipped(reason)
            }
            Found::OwnExport(text) => return self.flush().and_then(|()| self.restore(place, text)),
            Found::Format(name) => {
                if !self.log.formats.iter().any(|known| known == name) {
                    self.log.formats.push(name.into());
                }
                Record::File(name)
            }
            Found::Note(note) => Record::Note(note),
            Found::EndOfNote => Record::EndOfNote,
            Found::Remark(remark) => {
                self.tally.remark(place, &remark);
                return Ok(());
            }
            Found::Account(name) => {
                self.tally.speakers.add(&name, 0);
                return Ok(());
            }
            Found::Attachments(_) | Found::Progress { .. } => return Ok(()),
        };
        self.batch.push((place.to_owned(), record));
        if self.texts >= TEXTS_A_COMMIT || self.bytes >= BYTES_A_COMMIT { self.flush() } else { Ok(()) }
    }

    pub fn flush(&mut self) -> Result<()> {
        let batch = std::mem::take(&mut self.batch);
        (self.texts, self.bytes) = (0, 0);
        if batch.is_empty() {
            return Ok(());
        }
        let screenings = self.store.screen(&batch, self.cancel)?;
        self.transact(|run, db| run.store.batch(db, batch, screenings, &mut run.tally))
    }

    fn withdraw_outdated(&mut self) -> Result<()> {
        if !self.store.edits.has_notes() {
            return Ok(());
        }
        self.transact(|run, db| {
            let outdated = run.store.edits.withdraw(db, &[], run.engine.now().time)?.passages;
            run.tally.report.edited += outdated;
            run.tally.any_readable |= outdated > 0;
            Ok(())
        })
    }

    fn restore(&mut self, place: &str, text: &mut dyn BufRead) -> Result<()> {
        if self.import.since.or(self.import.until).is_some() {
            return Err(Error::invalid(format!(
                "{place} is Rosemary's own export, which is restored whole. Leave the dates out."
            )));
        }
        self.transact(|run, db| {
            if run.import.dry_run {
                preview::count(db, (place, text), &mut run.tally, run.cancel)?;
            } else {
                restore::restore(db, (place, text), run.log.id, &mut run.tally, run.cancel)?;
            }
            if let Some(others) = run.tally.take_other_profiles(run.import.scope.user()) {
                if run.import.keeps_to_profile {
                    return Err(Error::new(ErrorCode::NotAllowed, others));
                }
                run.tally.report.notes.push(others);
            } else if run.import.scope != Scope::of_user(run.import.scope.user()) {
                run.tally
                    .report
                    .notes
                    .push(format!("{place} is restored into its own scopes, not into the one that you named."));
            }
            run.log.user_id = None;
            Ok(())
        })
    }

    pub fn transact(&mut self, work: impl FnOnce(&mut Self, &Db) -> Result<()>) -> Result<()> {
        let (vault, before) = (&self.engine.vault, self.tally.report.clone());
        if self.import.dry_run {
            return vault.read(|db| work(self, db));
        }
        let written = vault.write(|db| {
            if self.is_watched && db.watch(self.log.id)?.is_none() {
                return Err(Error::new(ErrorCode::Cancelled, "The folder is no longer watched."));
            }
            work(self, db)?;
            if self.tally.texts() > before.messages + before.memories {
                db.put_import(&self.log)?;
                db.turn(Switch::Unembedded, true)?;
            }
            Ok(())
        });
        written.inspect_err(|_| self.tally.report = before)
    }
}

/// A note's path, which is the same whether it was imported alone or with its folder.
fn note_at(imported: &Path, mut path: PathBuf, place: &str) -> Option<String> {
    path.extend(place.strip_prefix(&imported.display().to_string())?.strip_prefix(", "));
    Some(path.display().to_string())
}

fn nothing_readable(report: &ImportReport) -> Error {
    const SHOWN: usize = 3;
    let skips = report.skipped.iter().take(SHOWN).map(|skip| format!("{}: {}", skip.place, skip.reason));
    let causes = if report.skipped.is_empty() { "It holds none.".into() } else { skips.collect::<Vec<_>>().join(" ") };
    Error::invalid(format!("The import found no readable conversation or memory. {causes}"))
}
