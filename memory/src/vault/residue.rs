//! Searches every byte of the vault for erased texts, so that a receipt need not take the scrub on trust.

use std::collections::HashSet;

use aho_corasick::AhoCorasick;
use rusqlite::Row;

use super::Db;
use crate::{ByteCheck, Error, ErrorCode, Result};

/// A larger erasure is checked by an even sample.
const MOST_TEXTS: usize = 2_000;
/// Fewer bytes would turn up by chance, and more are likely to lie across two pages.
const SOUGHT_BYTES: (usize, usize) = (6, 200);

/// Cargo's configuration sets this, and without it SQLite has no `sqlite_dbpage`.
const _: &str = env!("LIBSQLITE3_FLAGS", "build from within the repository, so that .cargo/config.toml applies");

impl Db<'_> {
    /// Fails if a text is in the vault's pages, unless a row that stays accounts for it.
    ///
    /// The pages are read through SQLite, which decrypts them and keeps this process's locks.
    pub fn check_bytes(&self, erased: &[String]) -> Result<ByteCheck> {
        let mut sought: Vec<&[u8]> =
            erased.iter().map(|text| &text.as_bytes()[..text.len().min(SOUGHT_BYTES.1)]).collect();
        sought.retain(|text| text.len() >= SOUGHT_BYTES.0);
        sought.sort_unstable();
        sought.dedup();
        let sought: Vec<&[u8]> = sought.iter().step_by(sought.len().div_ceil(MOST_TEXTS).max(1)).copied().collect();
        let searcher = AhoCorasick::builder().ascii_case_insensitive(true).build(&sought).map_err(Error::internal)?;
        let search = |sql: &str| {
            let (mut found, mut searched) = (HashSet::new(), 0);
            self.each(sql, [], stored_bytes, &mut |bytes| {
                found.extend(searcher.find_overlapping_iter(&bytes).map(|found| found.pattern()));
                searched += bytes.len();
                Ok(())
            })?;
            Result::Ok((found, searched))
        };

        let (mut left, bytes) = search("SELECT data FROM sqlite_dbpage")?;
        let elsewhere = left.len();
        let tables = "SELECT name FROM sqlite_schema WHERE type = 'table' UNION SELECT 'sqlite_schema'";
        for table in self.all(tables, [], |row| row.get::<_, String>(0))? {
            if !left.is_empty() {
                left = &left - &search(&format!("SELECT * FROM \"{table}\""))?.0;
            }
        }
        if left.is_empty() {
            return Ok(ByteCheck { bytes, texts: sought.len(), elsewhere });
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
    use crate::ErrorCode;
    use crate::tests::Fixture;

    #[test]
    fn only_a_scrub_passes_the_check() {
        let f = Fixture::new();
        let texts = ["User breeds axolotls.", "User keeps bees."].map(|text| f.remember(text));
        let check = || f.engine.vault.read(|db| db.check_bytes(&texts.clone().map(|memory| memory.text)));
        f.engine
            .vault
            .with_connection(|connection| Ok(connection.pragma_update(None, "secure_delete", false)?))
            .unwrap();
        f.engine.vault.write(|db| db.remove_memory(texts[0].id)).unwrap();
        assert_eq!(check().unwrap_err().code, ErrorCode::VaultDamaged);

        f.engine.vault.write(|db| db.run("UPDATE vault SET scrub_pending = 1", [])).unwrap();
        f.engine.vault.scrub_if_pending().unwrap();
        assert_eq!(check().map(|check| (check.texts, check.elsewhere)), Ok((2, 1)));
    }
}
