//! Binds Rosemary's types to a statement. They belong to a crate that knows no SQL, so they cannot be rusqlite's `ToSql`.

use std::num::NonZeroU16;

use rosemary_core::{Id, Period, Time};
use rusqlite::types::{Null, ToSqlOutput};
use rusqlite::{ParamsFromIter, ToSql, params_from_iter};
use serde::Serialize;

use crate::row::{Json, Name};

type Written<'a> = rusqlite::Result<ToSqlOutput<'a>>;

/// A tuple or an array, for `?1`, `?2` and so on.
pub trait Params {
    fn values(&self) -> Vec<&dyn ToColumn>;

    fn bound(&self) -> rusqlite::Result<ParamsFromIter<Vec<ToSqlOutput<'_>>>> {
        self.values().into_iter().map(ToColumn::write).collect::<rusqlite::Result<Vec<_>>>().map(params_from_iter)
    }
}

pub trait ToColumn {
    fn write(&self) -> Written<'_>;
}

impl Params for [&str; 0] {
    fn values(&self) -> Vec<&dyn ToColumn> {
        Vec::new()
    }
}

// Were every length covered at once, `[]` would have no type.
macro_rules! arrays {
    ($($length:literal)*) => {$(
        impl<T: ToColumn> Params for [T; $length] {
            fn values(&self) -> Vec<&dyn ToColumn> {
                self.iter().map(|value| value as &dyn ToColumn).collect()
            }
        }
    )*};
}

arrays!(1 2 4);

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: ToColumn, $($rest: ToColumn),*> Params for ($first, $($rest),*) {
            #[allow(non_snake_case)]
            fn values(&self) -> Vec<&dyn ToColumn> {
                let ($first, $($rest),*) = self;
                vec![$first, $($rest),*]
            }
        }
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J);

macro_rules! written_as_rusqlite_does {
    ($($type:ty),*) => {$(
        impl ToColumn for $type {
            fn write(&self) -> Written<'_> {
                self.to_sql()
            }
        }
    )*};
}

written_as_rusqlite_does!(bool, u32, i64, NonZeroU16, str, String, [u8; 32], Vec<u8>);

impl<T: ToColumn + ?Sized> ToColumn for &T {
    fn write(&self) -> Written<'_> {
        T::write(self)
    }
}

impl<T: ToColumn> ToColumn for Option<T> {
    fn write(&self) -> Written<'_> {
        self.as_ref().map_or(Ok(Null.into()), T::write)
    }
}

impl<T: Serialize> ToColumn for Json<T> {
    fn write(&self) -> Written<'_> {
        serde_json::to_string(&self.0).map(Into::into).map_err(unwritable)
    }
}

impl<T: Serialize> ToColumn for Name<T> {
    fn write(&self) -> Written<'_> {
        serde_json::to_value(&self.0).and_then(serde_json::from_value::<String>).map(Into::into).map_err(unwritable)
    }
}

impl<Of> ToColumn for Id<Of> {
    fn write(&self) -> Written<'_> {
        Ok(self.to_string().into())
    }
}

impl ToColumn for Period {
    fn write(&self) -> Written<'_> {
        Ok(self.to_string().into())
    }
}

impl ToColumn for Time {
    fn write(&self) -> Written<'_> {
        Ok(self.micros().into())
    }
}

fn unwritable(error: serde_json::Error) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(error.into())
}
