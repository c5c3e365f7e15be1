//! A vault that has lost bytes says so, is left as it is, and replaces no backup.

use std::fs;
use std::path::Path;

use rosemary_core::ErrorCode;
use tempfile::TempDir;

use super::{files_in, killed, phrase, remember, texts};
use crate::error::sql_error;
use crate::{Passphrase, Vault};

fn assert_is_refused_untouched(folder: &Path, key: Option<&Passphrase>, case: &str) {
    let data = || {
        let mut files = files_in(folder);
        files.retain(|(name, bytes)| ["vault.db", "vault.db-wal"].contains(&name.as_str()) && !bytes.is_empty());
        files.sort();
        files
    };
    let before = data();
    for error in [Vault::open(folder, key).err(), Vault::open_as_it_is(folder, key).err()] {
        let error = error.unwrap_or_else(|| panic!("{case}: it opened"));
        assert!(error.code == ErrorCode::VaultDamaged && error.message.contains("Restore a backup"), "{case}: {error}");
    }
    assert!(data() == before, "{case}: it was changed");
}

#[test]
fn a_vault_that_was_emptied_or_cut_short_is_damaged_with_or_without_a_log() {
    for key in [None, phrase("hive")] {
        let folder = TempDir::new().unwrap();
        let vault = Vault::open(folder.path(), key.as_ref()).unwrap();
        remember(&vault, "User keeps bees.");
        vault.empty_log().unwrap();
        remember(&vault, "User rows.");
        let crashed = killed(folder.path());
        vault.close();
        for (start, has_log) in [(folder.path(), false), (crashed.path(), true)] {
            let whole = fs::read(start.join("vault.db")).unwrap();
            let mut lengths = vec![0, 1, 100, 4_096, 5_000, whole.len() / 8_192 * 4_096, whole.len() - 4_096];
            lengths.extend((!has_log).then_some(whole.len() - 1));
            for length in lengths {
                let cut = killed(start);
                fs::write(cut.path().join("vault.db"), &whole[..length]).unwrap();
                let case = format!("{length} bytes, log: {has_log}, encrypted: {}", key.is_some());
                assert_is_refused_untouched(cut.path(), key.as_ref(), &case);
            }
        }
    }
}

#[test]
fn a_vault_that_grew_only_in_its_log_before_a_crash_is_whole() {
    let folder = TempDir::new().unwrap();
    let (vault, long) = (Vault::open(folder.path(), None).unwrap(), "User keeps bees. ".repeat(2_000));
    remember(&vault, &long);
    assert_eq!(texts(&Vault::open(killed(folder.path()).path(), None).unwrap()), [long]);
}

#[test]
fn a_vault_whose_start_was_overwritten_is_not_taken_for_an_encrypted_one() {
    let folder = TempDir::new().unwrap();
    Vault::open(folder.path(), None).unwrap().close();
    let file = folder.path().join("vault.db");
    let whole = fs::read(&file).unwrap();
    let noise: Vec<u8> = (0..=255).cycle().take(4_096).collect();
    for (case, start) in [("header", vec![7; 16]), ("zeros", vec![0; whole.len()]), ("noise", noise)] {
        fs::write(&file, [&start, &whole[start.len()..]].concat()).unwrap();
        assert_is_refused_untouched(folder.path(), None, case);
    }
}

#[test]
fn the_copy_of_a_vault_whose_index_is_damaged_is_refused() {
    for key in [None, phrase("hive")] {
        let (folder, elsewhere) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        let vault = Vault::open(folder.path(), key.as_ref()).unwrap();
        remember(&vault, "User keeps bees.");
        vault.copy_into(&elsewhere.path().join("sound.db")).unwrap();
        let spoil = "PRAGMA writable_schema = ON;
            UPDATE sqlite_schema SET sql = replace(sql, '(memory_id)', '(actor)') WHERE name = 'history_by_memory';
            PRAGMA writable_schema = RESET;";
        vault.with_connection(|connection| connection.execute_batch(spoil).map_err(sql_error)).unwrap();
        assert_eq!(vault.copy_into(&elsewhere.path().join("spoilt.db")).unwrap_err().code, ErrorCode::VaultDamaged);
    }
}

#[test]
fn a_new_vault_replaces_only_a_backup_that_holds_nothing_and_an_erased_one_replaces_any() {
    for key in [None, phrase("hive")] {
        let [used, new, elsewhere] = [(); 3].map(|()| TempDir::new().unwrap());
        let [used, new] = [&used, &new].map(|folder| Vault::open(folder.path(), key.as_ref()).unwrap());
        let [full, empty] = ["full.db", "empty.db"].map(|name| elsewhere.path().join(name));
        let memory = remember(&used, "User keeps bees.");
        used.copy_into(&full).and_then(|()| new.copy_into(&empty)).unwrap();

        assert!(new.spare_fuller_backup(&full).unwrap_err().message.contains("holds nothing"));
        assert_eq!(new.spare_fuller_backup(&empty), Ok(()));
        used.write(|db| db.remove_memory(memory.id)).unwrap();
        assert_eq!(used.spare_fuller_backup(&full), Ok(()));
        assert!(texts(&new).is_empty());
    }
}
