//! A kill, and a failure, at every fail point of creating, restoring, re-keying and erasing.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use rosemary_core::{Error, ErrorCode, Moment, Receipt, Result};
use tempfile::TempDir;

use super::{files_in, killed, phrase, remember, texts};
use crate::files::{self, Alone};
use crate::row::Columns;
use crate::{Passphrase, Vault, fail_point};

const IN_THE_FILE: &str = "User keeps bees.";
const IN_THE_LOG: &str = "User breeds axolotls.";
const UNDECIDED: [&str; 5] = ["copy begun", "copy written", "copy checked", "copy amended", "copy synced"];
const DECIDED: [&str; 3] = ["copy chosen", "old log removed", "copy in place"];

/// A vault that has crashed before, so that its last commit is only in its log.
fn crashed(passphrase: Option<&Passphrase>) -> TempDir {
    let folder = TempDir::new().unwrap();
    let vault = Vault::open(folder.path(), passphrase).unwrap();
    remember(&vault, IN_THE_FILE);
    vault.empty_log().unwrap();
    remember(&vault, IN_THE_LOG);
    killed(folder.path())
}

/// What `work` leaves of `start` if it is killed after each step, and if it fails there. It must take just these `steps`.
fn interrupted(start: &Path, steps: &[&str], work: impl Fn(&Path) -> Result<()>) -> Vec<(&'static str, TempDir)> {
    let (folder, kills) = (killed(start), Rc::new(RefCell::new(Vec::new())));
    let (path, noted) = (folder.path().to_owned(), kills.clone());
    let kill = move |step: &'static str| {
        noted.borrow_mut().push((step, killed(&path)));
        Ok(())
    };
    fail_point::during(kill, || work(folder.path())).unwrap();
    let mut left = kills.take();
    let taken: Vec<&'static str> = left.iter().map(|(step, _)| *step).collect();
    assert_eq!(taken, steps);
    for failing in taken {
        let folder = killed(start);
        let fail = move |step: &'static str| if step == failing { Err(Error::disk_full("the vault")) } else { Ok(()) };
        let error = fail_point::during(fail, || work(folder.path())).unwrap_err();
        assert_eq!(error.code, ErrorCode::DiskFull);
        assert_eq!(error.message.contains("puts it in place"), DECIDED.contains(&failing), "{failing}: {error}");
        left.push((failing, folder));
    }
    left
}

fn has_copy(folder: &Path) -> bool {
    files_in(folder).iter().any(|(name, _)| name.starts_with("vault.db."))
}

fn holds(folder: &Path, word: &str) -> bool {
    files_in(folder).iter().any(|(_, bytes)| bytes.windows(word.len()).any(|it| it == word.as_bytes()))
}

#[test]
fn an_interrupted_creation_is_not_taken_for_damage() {
    let steps = [&["copy begun", "copy written", "copy synced"][..], &DECIDED].concat();
    let nothing = TempDir::new().unwrap();
    for (step, folder) in interrupted(nothing.path(), &steps, |folder| Vault::open(folder, None).map(drop)) {
        assert_eq!(files::has_vault(folder.path()), DECIDED.contains(&step), "{step}");
        assert!(texts(&Vault::open(folder.path(), None).unwrap()).is_empty() && !has_copy(folder.path()), "{step}");
    }
}

#[test]
fn an_interrupted_restore_leaves_every_commit_of_the_old_vault_or_all_of_the_backup() {
    let (source, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let (vault, backup) = (Vault::open(source.path(), None).unwrap(), elsewhere.path().join("backup.db"));
    remember(&vault, "User rows.");
    vault.copy_into(&backup).unwrap();
    // A restore is not given the key with which the old vault's log could be emptied.
    for old in [None, phrase("hive")] {
        let restore = |folder: &Path| Alone::take(folder)?.restore(&backup, None).map(drop);
        let steps = [&UNDECIDED[..], &DECIDED].concat();
        for (step, folder) in interrupted(crashed(old.as_ref()).path(), &steps, restore) {
            let wanted: &[&str] = if DECIDED.contains(&step) { &["User rows."] } else { &[IN_THE_FILE, IN_THE_LOG] };
            assert_eq!(texts(&Vault::open(folder.path(), old.as_ref()).unwrap()), wanted, "{step}");
            assert!(!has_copy(folder.path()), "{step}");
        }
    }
}

#[test]
fn a_start_that_finishes_a_restore_may_be_interrupted_too() {
    let (folder, source) = (crashed(None), TempDir::new().unwrap());
    let vault = Vault::open(source.path(), None).unwrap();
    remember(&vault, "User rows.");
    vault.copy_into(&folder.path().join("vault.db.ready")).unwrap();
    let finish = |folder: &Path| Vault::open(folder, None).map(drop);
    for (step, folder) in interrupted(folder.path(), &DECIDED, finish) {
        assert_eq!(texts(&Vault::open(folder.path(), None).unwrap()), ["User rows."], "{step}");
    }
}

#[test]
fn an_interrupted_change_of_passphrase_leaves_every_commit_under_the_old_one_or_the_new() {
    for (old, new) in [(None, phrase("hive")), (phrase("hive"), phrase("comb")), (phrase("hive"), None)] {
        let rekey = |folder: &Path| Alone::take(folder)?.rekey(old.as_ref(), new.as_ref());
        let steps = [&UNDECIDED[..], &DECIDED].concat();
        for (step, folder) in interrupted(crashed(old.as_ref()).path(), &steps, rekey) {
            let key = if DECIDED.contains(&step) { &new } else { &old };
            let vault = Vault::open(folder.path(), key.as_ref()).unwrap();
            assert_eq!(texts(&vault), [IN_THE_FILE, IN_THE_LOG], "{step}");
            assert_eq!((vault.is_encrypted, holds(folder.path(), "axolotl")), (key.is_some(), key.is_none()), "{step}");
            assert!(!has_copy(folder.path()), "{step}");
        }
    }
}

#[test]
fn an_interrupted_erasure_has_changed_nothing_or_is_finished_by_the_next_start() {
    let steps = ["rows removed", "erasure committed", "file rebuilt", "log emptied", "scrub noted"];
    for key in [None, phrase("hive")] {
        let erase = |folder: &Path| {
            let vault = Vault::open(folder, key.as_ref())?;
            vault.write(|db| {
                let ids = db.all("SELECT id FROM memories WHERE text = ?1", [IN_THE_LOG], |row| row.column(0))?;
                db.remove_memory(ids[0])?;
                db.mark_erasure(&Receipt::new(Moment::now().time))
            })?;
            vault.scrub_if_pending()
        };
        for (step, folder) in interrupted(crashed(key.as_ref()).path(), &steps, erase) {
            let vault = Vault::open(folder.path(), key.as_ref()).unwrap();
            vault.scrub_if_pending().unwrap();
            let receipts = vault.read(|db| db.receipts()).unwrap().len();
            if step == "rows removed" {
                assert!(texts(&vault) == [IN_THE_FILE, IN_THE_LOG] && receipts == 0);
            } else {
                assert!(texts(&vault) == [IN_THE_FILE] && receipts == 1, "{step}");
                assert!(!holds(folder.path(), "axolotl") && !vault.read(|db| db.is_scrub_pending()).unwrap(), "{step}");
            }
        }
    }
}
