//! Watched folders, and how each of their files stood when it was last read.

use std::collections::HashMap;

use rosemary_core::{Id, PastImport, Result, Scope};
use rusqlite::Row;
use serde::Serialize;

use crate::columns::{self, covered_by, json};
use crate::db::Db;
use crate::row::{Columns, Json, pair};
use crate::tombstones::Digest;

#[derive(Clone, Debug, Serialize)]
pub struct Watch {
    /// That of the import to which all that it brings is credited.
    pub id: Id<PastImport>,
    #[serde(flatten)]
    pub scope: Scope,
    pub path: String,
    /// The speakers and documents in it that are the user.
    pub me: Vec<String>,
    /// Tells the folder that was last read from another at its path, such as a bare mount point.
    #[serde(skip)]
    pub identity: Option<String>,
    /// Why the last sync failed.
    #[serde(skip)]
    pub fault: Option<String>,
}

pub struct WatchedFile {
    /// Changes whenever the file does. `None` while the file is still to be read.
    pub stamp: Option<String>,
    pub is_faulty: bool,
}

impl Db<'_> {
    /// A folder that has been watched before keeps its id. With other names for the user, its files are read again.
    pub fn start_watch(&self, scope: &Scope, place: Digest, path: &str, me: &[String]) -> Result<Id<PastImport>> {
        let renamed = "SELECT id FROM watches WHERE place = ?1 AND me <> ?2";
        self.run(&format!("UPDATE watched_files SET stamp = NULL WHERE watch_id IN ({renamed})"), (place.0, Json(me)))?;
        let (id, Scope { user_id, agent_id, run_id, app_id }) = (Id::<PastImport>::new(), scope);
        let sql = "INSERT INTO watches VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, NULL, NULL)
            ON CONFLICT (place) DO UPDATE SET path = ?7, me = ?8 RETURNING id";
        let row = (id, user_id, agent_id, run_id, app_id, place.0, path, Json(me));
        Ok(self.all(sql, row, |row| row.column(0))?.pop().unwrap_or(id))
    }

    /// Leaves only digests.
    pub fn stop_watch(&self, id: Id<PastImport>) -> Result<()> {
        self.run("UPDATE watches SET path = NULL, me = '[]', fault = NULL WHERE id = ?1", [id])?;
        let sql =
            "UPDATE watched_files SET stamp = NULL, name = NULL, fault = NULL WHERE watch_id = ?1 AND fault NOT NULL";
        self.run(sql, [id]).map(drop)
    }

    /// Those that have not been stopped, oldest first.
    pub fn watches(&self, scope: Option<&Scope>) -> Result<Vec<Watch>> {
        let (covered, params) = covered_by(scope);
        self.all(&format!("SELECT * FROM watches WHERE path NOT NULL AND {covered} ORDER BY id"), params, read_watch)
    }

    pub fn watch(&self, id: Id<PastImport>) -> Result<Option<Watch>> {
        self.one("SELECT * FROM watches WHERE path NOT NULL AND id = ?1", [id], read_watch)
    }

    pub fn note_synced(&self, id: Id<PastImport>, identity: &str) -> Result<()> {
        self.run("UPDATE watches SET identity = ?2, fault = NULL WHERE id = ?1", (id, identity)).map(drop)
    }

    pub fn note_sync_fault(&self, id: Id<PastImport>, fault: &str) -> Result<()> {
        self.run("UPDATE watches SET fault = ?2 WHERE id = ?1 AND path NOT NULL", (id, fault)).map(drop)
    }

    pub fn watched_files(&self, id: Id<PastImport>) -> Result<HashMap<Digest, WatchedFile>> {
        let read =
            |row: &Row| Ok((Digest(row.column(0)?), WatchedFile { stamp: row.column(1)?, is_faulty: row.column(2)? }));
        let sql = "SELECT note, stamp, fault NOT NULL FROM watched_files WHERE watch_id = ?1";
        Ok(self.all(sql, [id], read)?.into_iter().collect())
    }

    pub fn count_watched_files(&self, id: Id<PastImport>) -> Result<usize> {
        self.count("SELECT count(*) FROM watched_files WHERE watch_id = ?1", [id])
    }

    /// The name of each, and what is wrong with it.
    pub fn faulty_files(&self, id: Id<PastImport>) -> Result<Vec<(String, String)>> {
        self.all(
            "SELECT name, fault FROM watched_files WHERE watch_id = ?1 AND fault NOT NULL ORDER BY name",
            [id],
            pair,
        )
    }

    /// Comes before a file is read, so that its removal is noticed even if that reading is cut short.
    pub fn expect_file(&self, id: Id<PastImport>, note: Digest) -> Result<()> {
        let sql = "INSERT INTO watched_files SELECT id, ?2, NULL, NULL, NULL FROM watches WHERE id = ?1
            ON CONFLICT DO UPDATE SET stamp = NULL";
        self.run(sql, (id, note.0)).map(drop)
    }

    /// `fault` is the file's name, and what is wrong with it.
    pub fn note_file_read(
        &self,
        id: Id<PastImport>,
        note: Digest,
        stamp: Option<&str>,
        fault: Option<(String, String)>,
    ) -> Result<()> {
        let (name, fault) = fault.unzip();
        let sql = "UPDATE watched_files SET stamp = ?3, name = ?4, fault = ?5 WHERE watch_id = ?1 AND note = ?2";
        self.run(sql, (id, note.0, stamp, name, fault)).map(drop)
    }

    pub fn remove_watched_file(&self, id: Id<PastImport>, note: Digest) -> Result<()> {
        self.run("DELETE FROM watched_files WHERE watch_id = ?1 AND note = ?2", (id, note.0)).map(drop)
    }
}

fn read_watch(row: &Row) -> rusqlite::Result<Watch> {
    Ok(Watch {
        id: row.column("id")?,
        scope: columns::scope(row)?,
        path: row.column("path")?,
        me: json(row, "me")?,
        identity: row.column("identity")?,
        fault: row.column("fault")?,
    })
}
