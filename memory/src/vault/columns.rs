//! How Rosemary's types are written to columns and read from them.

use std::str::FromStr;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ToSqlOutput, ValueRef};
use rusqlite::{Row, ToSql};
use serde::Serialize;
use serde::de::{DeserializeOwned, IntoDeserializer};

use crate::{Id, Period, Scope, Time};

/// A value as JSON text.
pub struct Json<T>(pub T);
/// A plain enum, by the name that it has in JSON.
pub struct Name<T>(pub T);

pub fn json<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    row.get(column).map(|Json(value)| value)
}

pub fn name<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    row.get(column).map(|Name(value)| value)
}

pub fn optional_name<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<Option<T>> {
    Ok(row.get::<_, Option<Name<T>>>(column)?.map(|Name(value)| value))
}

pub fn scope(row: &Row) -> rusqlite::Result<Scope> {
    Ok(Scope {
        user_id: row.get("user_id")?,
        agent_id: row.get("agent_id")?,
        run_id: row.get("run_id")?,
        app_id: row.get("app_id")?,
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

fn unwritable(error: serde_json::Error) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(error.into())
}

fn parse<T: FromStr<Err = crate::Error>>(value: ValueRef) -> FromSqlResult<T> {
    value.as_str()?.parse().map_err(FromSqlError::other)
}

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        serde_json::to_string(&self.0).map(Into::into).map_err(unwritable)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

impl<T: Serialize> ToSql for Name<T> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        serde_json::to_value(&self.0).and_then(serde_json::from_value::<String>).map(Into::into).map_err(unwritable)
    }
}

impl<T: DeserializeOwned> FromSql for Name<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        T::deserialize(value.as_str()?.into_deserializer()).map(Self).map_err(FromSqlError::other::<serde_json::Error>)
    }
}

impl<Of> ToSql for Id<Of> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(self.to_string().into())
    }
}

impl<Of> FromSql for Id<Of> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        parse(value)
    }
}

impl ToSql for Period {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(self.to_string().into())
    }
}

impl FromSql for Period {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        parse(value)
    }
}

impl ToSql for Time {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(self.micros().into())
    }
}

impl FromSql for Time {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        Self::from_micros(value.as_i64()?).map_err(FromSqlError::other)
    }
}
