//! Reads Rosemary's types from a row. They belong to a crate that knows no SQL, so they cannot be rusqlite's `FromSql`.

use std::num::NonZeroU16;
use std::str::FromStr;

use rosemary_core::{Error, Id, Period, Time};
use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Row, RowIndex};
use serde::de::{DeserializeOwned, IntoDeserializer};

pub trait Columns {
    fn column<T: FromColumn>(&self, index: impl RowIndex) -> rusqlite::Result<T>;
}

pub trait FromColumn: Sized {
    fn read(value: ValueRef) -> FromSqlResult<Self>;
}

/// A value as JSON text.
pub struct Json<T>(pub T);

/// A plain enum, by the name that it has in JSON.
pub struct Name<T>(pub T);

struct Read<T>(T);

impl Columns for Row<'_> {
    fn column<T: FromColumn>(&self, index: impl RowIndex) -> rusqlite::Result<T> {
        self.get(index).map(|Read(value)| value)
    }
}

impl<T: FromColumn> FromSql for Read<T> {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        T::read(value).map(Self)
    }
}

/// The first two columns.
pub fn pair<A: FromColumn, B: FromColumn>(row: &Row) -> rusqlite::Result<(A, B)> {
    Ok((row.column(0)?, row.column(1)?))
}

macro_rules! read_as_rusqlite_does {
    ($($type:ty),*) => {$(
        impl FromColumn for $type {
            fn read(value: ValueRef) -> FromSqlResult<Self> {
                Self::column_result(value)
            }
        }
    )*};
}

read_as_rusqlite_does!(bool, u32, i64, f64, NonZeroU16, String, [u8; 32]);

impl<T: FromColumn> FromColumn for Option<T> {
    fn read(value: ValueRef) -> FromSqlResult<Self> {
        (value != ValueRef::Null).then(|| T::read(value)).transpose()
    }
}

impl<T: DeserializeOwned> FromColumn for Json<T> {
    fn read(value: ValueRef) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Self).map_err(FromSqlError::other)
    }
}

impl<T: DeserializeOwned> FromColumn for Name<T> {
    fn read(value: ValueRef) -> FromSqlResult<Self> {
        T::deserialize(value.as_str()?.into_deserializer()).map(Self).map_err(FromSqlError::other::<serde_json::Error>)
    }
}

impl<Of> FromColumn for Id<Of> {
    fn read(value: ValueRef) -> FromSqlResult<Self> {
        parse(value)
    }
}

impl FromColumn for Period {
    fn read(value: ValueRef) -> FromSqlResult<Self> {
        parse(value)
    }
}

impl FromColumn for Time {
    fn read(value: ValueRef) -> FromSqlResult<Self> {
        Self::from_micros(value.as_i64()?).map_err(FromSqlError::other)
    }
}

fn parse<T: FromStr<Err = Error>>(value: ValueRef) -> FromSqlResult<T> {
    value.as_str()?.parse().map_err(FromSqlError::other)
}
