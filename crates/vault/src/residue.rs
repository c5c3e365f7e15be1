//! Searches every byte of the vault for erased texts, so that a receipt need not take the scrub on trust.

use std::collections::HashSet;

use aho_corasick::AhoCorasick;
use rosemary_core::{ByteCheck, Error, ErrorCode, Result};
use rusqlite::Row;

use crate::bytes;
use crate::db::Db;
use crate::open::Vault;
use crate::row::Columns;

/// A larger erasure is checked by an even sample.
const MOST_TEXTS: usize = 2_000;
/// Fewer bytes would turn up by chance, and more are likely to lie across two pages.
const SOUGHT_BYTES: (usize, usize) = (6, 200);

impl Vault {
    /// Finishes the scrub. Then fails if a text is in the vault's bytes, unless a row that stays accounts for it.
    ///
    /// `None` for an encrypted vault that is too large to search.
    pub fn scrub_and_check(&self, erased: &[String]) -> Result<Option<ByteCheck>> {
        loop {
            self.scrub_if_pending()?;
            // A write keeps other processes from changing the bytes. One of them may have erased more just before it.
            let checked = self.write(|db| match db.is_scrub_pending()? {
                true => Ok(None),
                false => db.check_bytes(erased, self.is_encrypted).map(Some),
            })?;
            if let Some(checked) = checked {
                return Ok(checked);
            }
        }
    }
}

impl Db<'_> {
    fn check_bytes(&self, erased: &[String], is_encrypted: bool) -> Result<Option<ByteCheck>> {
        let mut sought: Vec<&[u8]> =
            erased.iter().map(|text| &text.as_bytes()[..text.len().min(SOUGHT_BYTES.1)]).collect();
        sought.retain(|text| text.len() >= SOUGHT_BYTES.0);
        sought.sort_unstable();
        sought.dedup();
        let sought: Vec<&[u8]> = sought.iter().step_by(sought.len().div_ceil(MOST_TEXTS).max(1)).copied().collect();
        let searcher = AhoCorasick::builder().ascii_case_insensitive(true).build(&sought).map_err(Error::internal)?;

        let mut left = HashSet::new();
        let mut note = |piece: &[u8]| left.extend(searcher.find_overlapping_iter(piece).map(|found| found.pattern()));
        let searched = match is_encrypted {
            true => bytes::of_pages(self.connection, &mut note),
            false => Some(bytes::of_files(self.connection, SOUGHT_BYTES.1, &mut note)?),
        };
        let Some(bytes) = searched else { return Ok(None) };
        let elsewhere = left.len();
        let tables = "SELECT name FROM sqlite_schema WHERE type = 'table' UNION SELECT 'sqlite_schema'";
        for table in self.all(tables, [], |row| row.column::<String>(0))? {
            if !left.is_empty() {
                self.each(&format!("SELECT * FROM \"{table}\""), [], stored_bytes, &mut |row| {
                    for found in searcher.find_overlapping_iter(&row) {
                        left.remove(&found.pattern());
                    }
                    Ok(())
                })?;
            }
        }
        if left.is_empty() {
            return Ok(Some(ByteCheck::new(bytes, sought.len(), elsewhere)));
        }
        let message = format!(
            "What was erased is gone from view, but {} of its texts are still in the vault's file. \
             Export the vault, remove all of Rosemary's data, and import the export.",
            left.len()
        );
        Err(Error::new(ErrorCode::VaultDamaged, message))
    }
}

/// A row's texts and blobs, one after another as a page holds them.
fn stored_bytes(row: &Row) -> rusqlite::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for column in 0..row.as_ref().column_count() {
        bytes.extend(row.get_ref(column)?.as_bytes().unwrap_or_default());
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rosemary_core::{Actor, Memory, Moment, Scope};

    use crate::cipher::Passphrase;
    use crate::error::sql_error;

    #[test]
    fn only_a_scrub_passes_the_check_plain_or_encrypted() {
        for passphrase in [None, Some(Passphrase::new("hive".into()).unwrap())] {
            let (folder, now) = (tempfile::tempdir().unwrap(), Moment::now());
            let vault = Vault::open(folder.path(), passphrase.as_ref()).unwrap();
            let texts = ["User breeds axolotls.", "User keeps bees."].map(String::from);
            let memories = texts.clone().map(|text| Memory::new(text, Scope::default(), now, now.time));
            vault
                .with_connection(|connection| connection.pragma_update(None, "secure_delete", false).map_err(sql_error))
                .unwrap();
            vault.write(|db| memories.iter().try_for_each(|it| db.add(it, Actor::User, now.time).map(drop))).unwrap();
            vault.write(|db| db.remove_memory(memories[0].id)).unwrap();
            // Once with the words in the log, and once with them in the database's file.
            assert_eq!(vault.scrub_and_check(&texts).unwrap_err().code, ErrorCode::VaultDamaged);
            vault.empty_log().unwrap();
            assert_eq!(vault.scrub_and_check(&texts).unwrap_err().code, ErrorCode::VaultDamaged);

            vault.write(|db| db.run("UPDATE vault SET scrub_pending = 1", [])).unwrap();
            let check = vault.scrub_and_check(&texts).unwrap().unwrap();
            assert_eq!((check.texts, check.elsewhere), (2, 1));
            assert!(check.bytes as u64 >= folder.path().join("vault.db").metadata().unwrap().len());
        }
    }
}
