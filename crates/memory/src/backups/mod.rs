//! Automatic backups. An older one goes only once a newer one has been written and checked.

mod record;
#[cfg(test)]
mod tests;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use rosemary_core::{Error, ErrorCode, Result};
use rosemary_vault::files;

use crate::engine::Engine;
use crate::real_path::real_path;
use crate::transfer;
use record::MARKER;

pub use record::{AutomaticBackups, Backup, Schedule};

/// With so many of either, a vault has something to lose.
const WORTH_KEEPING: (u32, u32) = (20, 100);

/// Whether to suggest them.
pub fn are_offered(engine: &Engine) -> Result<bool> {
    let ((memories, messages), record) = (WORTH_KEEPING, AutomaticBackups::read(engine.vault.folder())?);
    Ok(record.schedule.is_none()
        && !record.is_declined
        && engine.vault.read(|db| db.holds_as_many_as(memories, messages))?)
}

/// Ends the offer, and leaves any schedule alone.
pub fn decline(home: &Path) -> Result<()> {
    let (_turn, record) = take_turn(home)?;
    AutomaticBackups { is_declined: true, ..record }.save(home)
}

/// Makes the first backup at once, so that a folder which will not do is refused.
pub fn start(engine: &Engine, schedule: Schedule) -> Result<AutomaticBackups> {
    let home = engine.vault.folder();
    let schedule = Schedule { folder: usable_folder(&schedule.folder, home)?, ..schedule };
    let (_turn, mut record) = take_turn(home)?;
    if !engine.vault.is_unused()? {
        make(engine, &schedule, &mut record)?;
    }
    (record.schedule, record.failure, record.is_declined) = (Some(schedule.clone()), None, false);
    let thinned = thin_out(&schedule, &mut record);
    record.save(home).and(thinned).map(|()| record)
}

/// The backups stay where they are, and stay listed.
pub fn stop(home: &Path) -> Result<AutomaticBackups> {
    let (_turn, record) = take_turn(home)?;
    let record = AutomaticBackups { schedule: None, failure: None, is_declined: true, ..record };
    record.save(home).map(|()| record)
}

/// A failure to make one is recorded rather than returned, and shows until an attempt succeeds.
pub fn make_if_due(engine: &Engine) -> Result<()> {
    let home = engine.vault.folder();
    if due(engine, &AutomaticBackups::read(home)?)?.is_none() {
        return Ok(());
    }
    let path = home.join(files::BACKUPS_LOCK);
    let turn = files::lock_file(&path)?;
    match turn.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Ok(()),
        Err(TryLockError::Error(error)) => return Err(Error::file(&path)(error)),
    }
    // Another process may have made it meanwhile.
    let mut record = AutomaticBackups::read(home)?;
    let Some(schedule) = due(engine, &record)? else { return Ok(()) };
    let made = make(engine, &schedule, &mut record).and_then(|()| thin_out(&schedule, &mut record));
    let failure = made.err().map(|error| error.message);
    let is_news = failure != record.failure;
    AutomaticBackups { failure, ..record }.save(home)?;
    // An open window looks again only when the vault changes.
    if is_news { engine.vault.write(|_| Ok(())) } else { Ok(()) }
}

/// Makes one now and removes the others, which may hold erased words or have an old passphrase.
pub fn replace(engine: &Engine) -> Result<AutomaticBackups> {
    let home = engine.vault.folder();
    let (_turn, mut record) = take_turn(home)?;
    let off = || Error::invalid("Automatic backups are off. Turn them on, or remove their files yourself.");
    let schedule = record.schedule.clone().ok_or_else(off)?;
    let mut older = record.backups.clone();
    older.retain(|backup| !backup.of_earlier_vault && backup.is_within_reach());
    make(engine, &schedule, &mut record)?;
    record.failure = None;
    let removed = remove(&older, &mut record);
    record.save(home).and(removed).map(|()| record)
}

/// Waits for one that is being made, which may hold what has just been erased.
pub fn list(home: &Path) -> Result<AutomaticBackups> {
    if !home.join(files::BACKUPS).exists() {
        return Ok(AutomaticBackups::default());
    }
    take_turn(home).map(|(_, record)| record)
}

/// For when a new vault is about to begin in the place of one that has gone.
pub fn keep_for_good(home: &Path) -> Result<()> {
    if !home.join(files::BACKUPS).exists() {
        return Ok(());
    }
    let (_turn, mut record) = take_turn(home)?;
    for backup in &mut record.backups {
        backup.of_earlier_vault = true;
    }
    record.save(home)
}

/// Waits for a backup that another process is making.
fn take_turn(home: &Path) -> Result<(File, AutomaticBackups)> {
    let path = home.join(files::BACKUPS_LOCK);
    let turn = files::lock_file(&path)?;
    turn.lock().map_err(Error::file(&path))?;
    Ok((turn, AutomaticBackups::read(home)?))
}

fn usable_folder(folder: &Path, home: &Path) -> Result<PathBuf> {
    let refuse = |fault: &str| Error::invalid(format!("{} {fault}. Choose another folder.", folder.display()));
    let wanted = std::path::absolute(folder).map_err(Error::file(folder))?;
    let home = home.canonicalize().map_err(Error::file(home))?;
    if wanted.ancestors().find_map(|it| it.canonicalize().ok()).is_some_and(|there| there.starts_with(home)) {
        return Err(refuse("is in the vault's own folder, and would be lost with it"));
    }
    if wanted.to_str().is_none() {
        return Err(refuse("is not UTF-8"));
    }
    let real = fs::create_dir_all(folder).and_then(|()| real_path(folder)).map_err(Error::file(folder))?;
    files::create_private(&real.join(MARKER)).map(|()| real)
}

fn due(engine: &Engine, record: &AutomaticBackups) -> Result<Option<Schedule>> {
    let Some(schedule) = &record.schedule else { return Ok(None) };
    let last = record.backups.iter().rfind(|backup| backup.is_one_of(schedule));
    // One that a wrong clock dated in the future must not put the next off until then.
    let is_recent = last.is_some_and(|last| {
        (0..i32::from(schedule.every_days.get())).contains(&(engine.now().day - last.made_at.day()).get_days())
    });
    let is_due = (!is_recent || record.failure.is_some()) && !engine.vault.is_unused()?;
    Ok(is_due.then(|| schedule.clone()))
}

fn make(engine: &Engine, schedule: &Schedule, record: &mut AutomaticBackups) -> Result<()> {
    let (folder, made_at) = (&schedule.folder, engine.now().time);
    if !folder.join(MARKER).exists() {
        let message =
            format!("The folder {} is missing. Connect its disk, or set up automatic backups again.", folder.display());
        return Err(Error::new(ErrorCode::FileFailed, message));
    }
    let file = unused_name(folder, &format!("rosemary-{}", made_at.local().replace(' ', "-").replace(':', "")));
    // It is listed before it exists, so that no kill leaves a backup that an erasure would not name.
    let mut listed = record.clone();
    listed.backups.push(Backup { file: file.clone(), made_at, of_earlier_vault: false });
    listed.save(engine.vault.folder())?;
    transfer::backup(&engine.vault, &file)?;
    *record = listed;
    Ok(())
}

fn unused_name(folder: &Path, stem: &str) -> PathBuf {
    let (mut file, mut number) = (folder.join(format!("{stem}.backup")), 1);
    while file.symlink_metadata().is_ok() {
        number += 1;
        file = folder.join(format!("{stem}-{number}.backup"));
    }
    file
}

/// By their number and not by their age, so that no clock can remove them all.
fn thin_out(schedule: &Schedule, record: &mut AutomaticBackups) -> Result<()> {
    let newest_first = record.backups.iter().rev().filter(|backup| backup.is_one_of(schedule));
    let surplus: Vec<Backup> = newest_first.skip(schedule.keep.get().into()).cloned().collect();
    remove(&surplus, record)
}

fn remove(backups: &[Backup], record: &mut AutomaticBackups) -> Result<()> {
    for backup in backups {
        match fs::remove_file(&backup.file) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(Error::file(&backup.file)(error)),
            _ => record.backups.retain(|listed| listed != backup),
        }
    }
    Ok(())
}
