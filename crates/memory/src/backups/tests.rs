//! Automatic backups, on a real vault under a clock that the test sets.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{AutomaticBackups, MARKER, Schedule};
use crate::erase::ErasureTarget;
use crate::facade::{Folders, VaultFolder};
use crate::tests::Fixture;

fn schedule(folder: &Path, every_days: u16, keep: u16) -> Schedule {
    Schedule { every_days: every_days.try_into().unwrap(), folder: folder.into(), keep: keep.try_into().unwrap() }
}

/// A vault with one memory, and the folder of its weekly backups, of which it keeps two.
fn started() -> (Fixture, TempDir) {
    let (f, folder) = (Fixture::new(), TempDir::new().unwrap());
    f.remember("User breeds axolotls.");
    f.app.start_backups(schedule(folder.path(), 7, 2)).unwrap();
    (f, folder)
}

fn on_day(f: Fixture, day: i32) -> (Fixture, AutomaticBackups) {
    let f = f.reopen_in(day);
    f.app.back_up_if_due().unwrap();
    let record = closed(&f).automatic_backups().unwrap();
    (f, record)
}

fn closed(f: &Fixture) -> VaultFolder {
    VaultFolder::new(&Folders { home: f.folder.path().into(), models: f.folder.path().join("no-models") })
}

fn files_in(folder: &TempDir) -> Vec<PathBuf> {
    fs::read_dir(folder.path())
        .unwrap()
        .map(|file| file.unwrap().path())
        .filter(|path| !path.ends_with(MARKER))
        .collect()
}

#[test]
fn one_is_made_when_it_is_due_and_the_newest_are_kept_whatever_the_clock_does() {
    let (mut f, folder) = started();
    fs::write(folder.path().join("rosemary-2001-01-01.backup"), "the user's own").unwrap();
    let mut before = closed(&f).automatic_backups().unwrap();
    for (day, is_due) in [(0, false), (5, false), (8, true), (16, true), (7_000, true), (17, true), (18, false)] {
        f.remember(&format!("User has seen {day} herons."));
        let record;
        (f, record) = on_day(f, day);
        assert_eq!(record != before, is_due, "day {day}");
        assert!(!is_due || (record.backups.len() == 2 && before.backups.last() == record.backups.first()));
        assert_eq!(files_in(&folder).len(), record.backups.len() + 1);
        before = record;
    }
    f.app.lock();
    closed(&f).restore_backup(&before.backups[1].file, None).unwrap();
    assert_eq!(closed(&f).automatic_backups().unwrap(), before);
    assert_eq!(f.reopen().app.check().unwrap().memories, 7);
}

#[test]
fn a_failure_shows_until_it_is_mended_and_removes_nothing() {
    let ((f, folder), elsewhere) = (started(), TempDir::new().unwrap());
    let unplugged = elsewhere.path().join("disk");
    fs::rename(folder.path(), &unplugged).and_then(|()| fs::create_dir(folder.path())).unwrap();
    let (f, record) = on_day(f, 8);
    assert!(
        record.failure.unwrap().contains("is missing") && record.backups.len() == 1 && files_in(&folder).is_empty()
    );
    assert!(f.app.backup_failure().unwrap().message.contains("is missing"));

    fs::remove_dir(folder.path()).and_then(|()| fs::rename(&unplugged, folder.path())).unwrap();
    let (f, record) = on_day(f, 8);
    assert_eq!((f.app.backup_failure(), record.backups.len(), files_in(&folder).len()), (None, 2, 2));
}

#[test]
fn replacing_them_leaves_one_without_the_erased_words() {
    let (f, folder) = started();
    let (f, _) = on_day(f, 8);
    let holds = |file: &PathBuf| fs::read(file).unwrap().windows(7).any(|bytes| bytes == b"axolotl");
    f.app.erase(&ErasureTarget::Text("axolotls".into()), None).unwrap();
    assert_eq!(files_in(&folder).iter().map(holds).collect::<Vec<_>>(), [true, true]);
    assert_eq!(f.app.replace_backups().unwrap().backups.len(), 1);
    assert_eq!(files_in(&folder).iter().map(holds).collect::<Vec<_>>(), [false]);
}

#[test]
fn the_backups_of_a_vault_that_went_missing_are_never_removed() {
    let (f, folder) = started();
    let only = files_in(&folder).remove(0);
    f.app.lock();
    fs::remove_file(f.folder.path().join("vault.db")).unwrap();
    let new = closed(&f).open(None).unwrap();
    assert!(new.backup(&only).unwrap_err().message.contains("holds nothing"));
    new.lock();
    let (mut f, record) = on_day(f, 8);
    assert_eq!(record.backups.len(), 1);
    f.remember("User keeps bees.");
    for day in [16, 24, 32] {
        f = on_day(f, day).0;
    }
    assert_eq!(f.app.replace_backups().unwrap().backups.len(), 2);
    assert!(fs::read(only).unwrap().windows(7).any(|bytes| bytes == b"axolotl"));
}

#[test]
fn a_folder_that_will_not_do_changes_nothing_and_stopping_keeps_the_files() {
    let (f, folder) = started();
    let before = closed(&f).automatic_backups().unwrap();
    let inside = f.folder.path().join("backups/weekly");
    for refused in [f.folder.path(), &inside, &before.backups[0].file] {
        f.app.start_backups(schedule(refused, 1, 1)).unwrap_err();
    }
    assert_eq!(closed(&f).automatic_backups().unwrap(), before);
    assert!(!inside.exists());
    f.app.stop_backups().unwrap();
    let (f, record) = on_day(f, 30);
    assert_eq!((record.backups, files_in(&folder).len()), (before.backups, 1));
    assert!(f.app.replace_backups().unwrap_err().message.contains("are off"));
}

#[test]
fn they_are_offered_once_there_is_something_to_lose_and_until_the_user_answers() {
    let (f, folder) = (Fixture::new(), TempDir::new().unwrap());
    let is_offered = || f.app.are_backups_offered().unwrap();
    let list: String = (1..20).map(|number| format!("User owns hive {number}.\n")).collect();
    f.import("list.csv", format!("memory\n{list}")).unwrap();
    assert!(!is_offered());
    f.remember("User breeds axolotls.");
    assert!(is_offered());
    f.app.decline_backups().unwrap();
    assert!(!is_offered());
    f.app.start_backups(schedule(folder.path(), 7, 2)).unwrap();
    assert!(!is_offered());
    f.app.stop_backups().unwrap();
    assert!(!is_offered());
}
