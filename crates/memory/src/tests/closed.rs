//! Passphrases, locking and backups.

use std::fs;

use rosemary_core::{ErrorCode, Scope};
use rosemary_vault::Passphrase;

use super::Fixture;
use crate::erase::ErasureTarget;
use crate::facade::{App, Folders, VaultFolder, View};

fn phrase(text: &str) -> Passphrase {
    Passphrase::new(text.into()).unwrap()
}

fn closed(f: &Fixture) -> VaultFolder {
    VaultFolder::new(&Folders { home: f.folder.path().into(), models: f.folder.path().join("no-models") })
}

fn texts(app: &App) -> Vec<String> {
    assert_eq!(app.check().unwrap().faults, [""; 0]);
    app.list(&Scope::default(), View::default()).unwrap().into_iter().map(|memory| memory.text).collect()
}

#[test]
fn a_passphrase_is_set_changed_and_removed_and_nothing_is_lost() {
    let (f, first, second) = (Fixture::new(), phrase("it's \"odd\"; --"), phrase("cre\u{300}me"));
    f.remember("User breeds axolotls.");
    let (vault, before) = (closed(&f), f.export(None));
    f.app.lock();
    assert_eq!(f.app.queue().unwrap_err().code, ErrorCode::Locked);

    vault.change_passphrase(None, Some(&first)).unwrap();
    assert!(!f.files_hold("axolotl") && !f.files_hold("SQLite"));
    vault.change_passphrase(Some(&first), Some(&second)).unwrap();
    let bytes = || fs::read(f.folder.path().join("vault.db")).unwrap();
    let encrypted = bytes();
    assert_eq!(vault.open(None).err().unwrap().code, ErrorCode::Locked);
    assert_eq!(vault.change_passphrase(Some(&first), None).unwrap_err().code, ErrorCode::WrongPassphrase);
    assert!(bytes() == encrypted, "a wrong passphrase changed the vault");

    vault.change_passphrase(Some(&phrase("crème")), None).unwrap();
    let f = f.reopen();
    assert!(!f.app.is_encrypted() && f.files_hold("axolotl"));
    assert_eq!(f.export(None).lines().skip(4).collect::<Vec<_>>(), before.lines().skip(4).collect::<Vec<_>>());
}

#[test]
fn an_open_vault_is_not_replaced() {
    let f = Fixture::new();
    f.remember("User keeps bees.");
    assert_eq!(closed(&f).change_passphrase(None, Some(&phrase("hive"))).unwrap_err().code, ErrorCode::VaultBusy);
    assert_eq!(texts(&f.app), ["User keeps bees."]);
}

#[test]
fn a_backup_is_encrypted_like_its_vault_and_restores_over_a_damaged_one() {
    let (f, key, elsewhere) = (Fixture::new(), phrase("hive"), tempfile::tempdir().unwrap());
    let [_, erased] = ["User keeps bees.", "User breeds axolotls."].map(|text| f.remember(text));
    let (vault, backup) = (closed(&f), elsewhere.path().join("backup.db"));
    f.app.lock();
    vault.change_passphrase(None, Some(&key)).unwrap();
    let app = vault.open(Some(&key)).unwrap();
    let checked = app.erase(&ErasureTarget::Memory(erased.id), None).unwrap().checked.unwrap();
    assert_eq!((checked.texts, checked.elsewhere), (1, 0));
    app.backup(&backup).unwrap();
    app.lock();
    assert!(!fs::read(&backup).unwrap().windows(10).any(|bytes| bytes == b"keeps bees"));

    fs::write(f.folder.path().join("vault.db"), "damaged").unwrap();
    assert_eq!(vault.open(Some(&key)).err().unwrap().code, ErrorCode::VaultDamaged);
    assert_eq!(vault.restore_backup(&backup, None).unwrap_err().code, ErrorCode::Locked);
    vault.restore_backup(&backup, Some(&key)).unwrap();
    assert_eq!(texts(&vault.open(Some(&key)).unwrap()), ["User keeps bees."]);
}

#[test]
fn a_restore_lifts_the_lock_on_clients_and_a_refused_one_does_not() {
    let (f, elsewhere) = (Fixture::new(), tempfile::tempdir().unwrap());
    let (vault, backup) = (closed(&f), elsewhere.path().join("backup.db"));
    f.app.backup(&backup).unwrap();
    f.app.lock();
    vault.lock_clients(true).unwrap();
    vault.restore_backup(&elsewhere.path().join("none.db"), None).unwrap_err();
    assert!(vault.are_clients_locked());
    vault.restore_backup(&backup, None).unwrap();
    assert!(!vault.are_clients_locked());
}

#[test]
fn a_vault_that_is_cut_short_while_it_is_open_replaces_no_backup() {
    for length in [0, 8_192] {
        let (f, elsewhere) = (Fixture::new(), tempfile::tempdir().unwrap());
        f.remember("User keeps bees.");
        let (f, backup) = (f.reopen(), elsewhere.path().join("backup.db"));
        f.app.backup(&backup).unwrap();
        let (f, good) = (f.reopen(), fs::read(&backup).unwrap());
        fs::File::options().write(true).open(f.folder.path().join("vault.db")).unwrap().set_len(length).unwrap();
        assert_eq!(f.app.backup(&backup).unwrap_err().code, ErrorCode::VaultDamaged);
        assert!(fs::read(&backup).unwrap() == good && fs::read_dir(elsewhere.path()).unwrap().count() == 1);
    }
}

#[test]
fn what_is_no_sound_backup_replaces_nothing() {
    let (f, elsewhere) = (Fixture::new(), tempfile::tempdir().unwrap());
    f.remember("User keeps bees.");
    let (file, export) = (elsewhere.path().join("backup.db"), f.export(None));
    f.app.backup(&file).unwrap();
    f.app.lock();
    let backup = fs::read(&file).unwrap();
    // SQLite made it from `CREATE TABLE other (x); PRAGMA user_version = 1`.
    let other_database: &[u8] = include_bytes!("no-vault.db");
    for bytes in [other_database, &backup[..backup.len() / 2], export.repeat(9).as_bytes(), b""] {
        fs::write(&file, bytes).unwrap();
        let error = closed(&f).restore_backup(&file, None).unwrap_err();
        assert!(error.message.contains("no backup"), "{error}");
    }
    assert_eq!(texts(&f.reopen().app), ["User keeps bees."]);
}

#[test]
fn the_copy_that_an_interrupted_change_left_goes_at_the_next_start() {
    let f = Fixture::new();
    fs::write(f.folder.path().join("vault.db.next"), "User breeds axolotls.").unwrap();
    assert!(!f.reopen().files_hold("axolotl"));
}
