//! The clients' records, and what their updates replaced.

use rosemary_core::{Category, Client, Id, Memory, Moment, Overwritten, Result, Rights, Time};
use rusqlite::Row;

use crate::columns::{json, optional_json};
use crate::db::Db;
use crate::params::Params;
use crate::row::{Columns, Json};

impl Db<'_> {
    /// In any letter case.
    pub fn client(&self, name: &str) -> Result<Option<Client>> {
        Ok(self.clients_where("name = ?1", [name])?.pop())
    }

    pub fn client_with_token(&self, hash: &[u8; 32]) -> Result<Option<Client>> {
        Ok(self.clients_where("token_hash = ?1", [hash])?.pop())
    }

    pub fn clients(&self) -> Result<Vec<Client>> {
        self.clients_where("NOT is_removed ORDER BY revoked_at IS NOT NULL, name", [])
    }

    /// Those whose memories a client may use.
    pub fn users_of(&self, client: &Client) -> Result<Vec<String>> {
        client.rights.user_id.clone().map_or_else(|| self.users(), |user| Ok(vec![user]))
    }

    /// A name that is there already keeps its spelling, which history has too.
    pub fn put_client(&self, name: &str, hash: &[u8; 32], rights: &Rights, now: Time) -> Result<()> {
        self.run(
            "INSERT INTO clients VALUES (?1, ?2, ?3, ?4, ?5, ?6, NULL, 0) ON CONFLICT (name) DO UPDATE
             SET token_hash = ?2, user_id = ?3, read_only = ?4, shared = ?5, created_at = ?6, revoked_at = NULL,
                 is_removed = 0",
            (name, hash, &rights.user_id, rights.read_only, Json(&rights.shared), now),
        )
        .map(drop)
    }

    /// With no name, all of them.
    pub fn revoke_clients(&self, name: Option<&str>, now: Time) -> Result<()> {
        let sql = "UPDATE clients SET token_hash = NULL, revoked_at = ?2
            WHERE revoked_at IS NULL AND (?1 IS NULL OR name = ?1)";
        self.run(sql, (name, now)).map(drop)
    }

    pub fn remove_client(&self, name: &str) -> Result<()> {
        self.run("UPDATE clients SET is_removed = 1 WHERE name = ?1", [name]).map(drop)
    }

    /// With no user, those of every profile. The name of a profile may be a person's, so it goes too.
    pub(super) fn revoke_clients_of(&self, user: Option<&str>) -> Result<()> {
        let sql = "UPDATE clients SET token_hash = NULL, user_id = NULL, revoked_at = coalesce(revoked_at, ?2)
            WHERE user_id = coalesce(?1, user_id)";
        self.run(sql, (user, Moment::now().time)).map(drop)
    }

    pub fn share_with_client(&self, name: &str, categories: &[Category]) -> Result<()> {
        self.run("UPDATE clients SET shared = ?2 WHERE name = ?1", (name, Json(categories))).map(drop)
    }

    /// For the memory's latest event.
    pub fn add_overwritten(&self, id: Id<Memory>, overwritten: &Overwritten) -> Result<()> {
        let Overwritten { categories, said_at, client, pinned, metadata } = overwritten;
        self.run(
            "INSERT INTO overwritten SELECT max(key), ?2, ?3, ?4, ?5, ?6 FROM history WHERE memory_id = ?1",
            (id, Json(categories), said_at, client, pinned, metadata.as_ref().map(Json)),
        )
        .map(drop)
    }

    /// For the event at this place in the memory's history.
    pub fn overwritten(&self, id: Id<Memory>, place: usize) -> Result<Option<Overwritten>> {
        let sql = "SELECT * FROM overwritten
            WHERE event_key = (SELECT key FROM history WHERE memory_id = ?1 ORDER BY key LIMIT 1 OFFSET ?2)";
        self.one(sql, (id, place as i64), |row| {
            Ok(Overwritten {
                categories: json(row, "categories")?,
                said_at: row.column("said_at")?,
                client: row.column("client")?,
                pinned: row.column("pinned")?,
                metadata: optional_json(row, "metadata")?,
            })
        })
    }

    /// No erasure looks through it, so each takes all of it.
    pub(super) fn drop_overwritten_metadata(&self) -> Result<()> {
        self.run("UPDATE overwritten SET metadata = NULL WHERE metadata IS NOT NULL", []).map(drop)
    }

    fn clients_where(&self, condition: &str, params: impl Params) -> Result<Vec<Client>> {
        let last = "SELECT at FROM visits WHERE client = name ORDER BY number DESC LIMIT 1";
        self.all(&format!("SELECT *, ({last}) AS last_visit_at FROM clients WHERE {condition}"), params, read_client)
    }
}

fn read_client(row: &Row) -> rusqlite::Result<Client> {
    Ok(Client {
        name: row.column("name")?,
        rights: Rights {
            user_id: row.column("user_id")?,
            read_only: row.column("read_only")?,
            shared: json(row, "shared")?,
        },
        created_at: row.column("created_at")?,
        revoked_at: row.column("revoked_at")?,
        last_visit_at: row.column("last_visit_at")?,
    })
}
