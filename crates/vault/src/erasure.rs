//! Removes rows for good, and then scrubs their bytes from the vault's files.

use std::time::{Duration, Instant};

use rosemary_core::{Conversation, Error, ErrorCode, Id, Lifetimes, Memory, Message, Receipt, Result, Scope};
use rusqlite::Connection;

use crate::columns::{covered_by, json};
use crate::db::Db;
use crate::error::sql_error;
use crate::fail_point;
use crate::files::PATIENCE;
use crate::jobs::Job;
use crate::open::Vault;
use crate::row::{Columns, Json};

impl Db<'_> {
    /// Its history, sources, vector, job and lone entities go with it.
    pub fn remove_memory(&self, id: Id<Memory>) -> Result<()> {
        self.run("DELETE FROM memories WHERE id = ?1", [id]).map(drop)
    }

    pub fn remove_conversation(&self, id: Id<Conversation>) -> Result<()> {
        self.run("DELETE FROM conversations WHERE id = ?1", [id]).map(drop)
    }

    pub fn remove_message(&self, id: Id<Message>) -> Result<()> {
        self.run("DELETE FROM messages WHERE id = ?1", [id]).map(drop)
    }

    /// If it was being read in parts, that starts again.
    pub fn rewrite_message(&self, message: &Message) -> Result<()> {
        self.run("UPDATE jobs SET read_to = 0 WHERE message_id = ?1", [message.id])?;
        let row = (message.id, &message.content, &message.name, &message.external_id, self.revision);
        self.run("UPDATE messages SET content = ?2, name = ?3, external_id = ?4, changed = ?5 WHERE id = ?1", row)
            .map(drop)
    }

    /// The job keeps its place in the queue.
    pub fn rewrite_job(&self, job: &Job) -> Result<()> {
        let sql = "UPDATE jobs SET metadata = ?2, error = ?3 WHERE message_id = ?1 OR memory_id = ?1";
        self.run(sql, (job.subject.id(), Json(&job.metadata), &job.error)).map(drop)
    }

    /// Memories, conversations, tombstones, marks and watches. With no scope, the keys, lifetimes, receipts and visits too.
    pub fn remove_everything(&self, scope: Option<&Scope>) -> Result<()> {
        let (covered, params) = covered_by(scope);
        for table in ["memories", "conversations", "tombstones", "import_marks", "client_marks", "watches"] {
            self.run(&format!("DELETE FROM {table} WHERE {covered}"), params)?;
        }
        if scope.is_none_or(|scope| *scope == Scope::of_user(&scope.user_id)) {
            self.revoke_clients_of(scope.map(Scope::user))?;
        }
        match scope {
            None => self
                .connection
                .execute_batch(
                    "DELETE FROM digest_keys; DELETE FROM lifetimes; DELETE FROM receipts; DELETE FROM visits;",
                )
                .map_err(sql_error)?,
            Some(scope) if *scope == Scope::of_user(&scope.user_id) => {
                self.put_lifetimes(&scope.user_id, Lifetimes::default(), None)?
            }
            Some(_) => {}
        }
        self.ensure_key()
    }

    /// Ends an erasing transaction. The scrub is pending from here on, whatever happens to this process.
    pub fn mark_erasure(&self, receipt: &Receipt) -> Result<()> {
        self.run("UPDATE vault SET erasures = erasures + 1, scrub_pending = 1", [])?;
        self.remove_empty_imports()?;
        self.drop_overwritten_metadata()?;
        self.add_receipt(receipt)?;
        fail_point::after("rows removed")
    }

    pub fn is_scrub_pending(&self) -> Result<bool> {
        self.exists("SELECT 1 FROM vault WHERE scrub_pending", [])
    }

    pub fn complete_receipt(&self, receipt: &Receipt) -> Result<()> {
        self.run("UPDATE receipts SET receipt = ?2 WHERE id = ?1", (receipt.id, Json(receipt))).map(drop)
    }

    pub fn add_receipt(&self, receipt: &Receipt) -> Result<()> {
        self.run("INSERT OR IGNORE INTO receipts VALUES (?1, ?2)", (receipt.id, Json(receipt))).map(drop)
    }

    pub fn receipts(&self) -> Result<Vec<Receipt>> {
        self.all("SELECT receipt FROM receipts ORDER BY id", [], |row| json(row, "receipt"))
    }
}

impl Vault {
    /// `secure_delete` alone leaves text in the log and in the free space of pages. So the file is
    /// rebuilt, and the log emptied.
    pub fn scrub_if_pending(&self) -> Result<()> {
        let Some(erasures) = self.read(|db| Ok(db.is_scrub_pending()?.then_some(db.erasures)))? else { return Ok(()) };
        let scrub = || {
            fail_point::after("erasure committed")?;
            self.with_connection(|connection| connection.execute_batch("VACUUM").map_err(sql_error))?;
            fail_point::after("file rebuilt")?;
            self.empty_log()?;
            fail_point::after("log emptied")?;
            // Another process may have erased more meanwhile, and that scrub is still to do.
            self.write(|db| db.run("UPDATE vault SET scrub_pending = 0 WHERE erasures = ?1", [erasures]))?;
            fail_point::after("scrub noted")
        };
        scrub().map_err(|error| {
            error.and(
                "What was erased is gone from view, but not yet from the vault's files. The next start finishes that.",
            )
        })
    }

    /// SQLite waits for readers and writers by itself, but not for another process's checkpoint.
    pub(super) fn empty_log(&self) -> Result<()> {
        let started = Instant::now();
        let is_busy = |connection: &mut Connection| {
            connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.column(0)).map_err(sql_error)
        };
        while self.with_connection(is_busy)? {
            if started.elapsed() > PATIENCE {
                return Err(Error::new(ErrorCode::VaultBusy, "Another program is reading the vault; close it."));
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        Ok(())
    }
}
