//! The columns that many tables share: JSON, names of variants, and a scope.

use rosemary_core::Scope;
use rusqlite::Row;
use serde::de::DeserializeOwned;

use crate::row::{Columns, Json, Name};

pub fn json<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    row.column(column).map(|Json(value)| value)
}

pub fn optional_json<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<Option<T>> {
    Ok(row.column::<Option<Json<T>>>(column)?.map(|Json(value)| value))
}

pub fn name<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    row.column(column).map(|Name(value)| value)
}

pub fn optional_name<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<Option<T>> {
    Ok(row.column::<Option<Name<T>>>(column)?.map(|Name(value)| value))
}

pub fn scope(row: &Row) -> rusqlite::Result<Scope> {
    Ok(Scope {
        user_id: row.column("user_id")?,
        agent_id: row.column("agent_id")?,
        run_id: row.column("run_id")?,
        app_id: row.column("app_id")?,
    })
}

/// A condition on parameters 1 to 4 for the rows that a scope covers, with their values. No scope covers every row.
pub fn covered_by(scope: Option<&Scope>) -> (&'static str, [Option<&str>; 4]) {
    match scope {
        None => ("coalesce(?1, ?2, ?3, ?4) IS NULL", [None; 4]),
        Some(Scope { user_id, agent_id, run_id, app_id }) => (
            "user_id = ?1 AND (?2 IS NULL OR agent_id = ?2) AND (?3 IS NULL OR run_id = ?3) AND (?4 IS NULL OR app_id = ?4)",
            [Some(user_id), agent_id.as_deref(), run_id.as_deref(), app_id.as_deref()],
        ),
    }
}
