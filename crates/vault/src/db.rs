//! One open transaction, and the few ways in which a statement runs in it.

use std::cell::RefCell;
use std::rc::Rc;

use rosemary_core::{Id, Memory, Result};
use rusqlite::{CachedStatement, Connection, OptionalExtension, Row};

use crate::error::sql_error;
use crate::params::Params;

/// Is handed rows one at a time, where there may be too many to hold.
pub type Take<'a, T> = &'a mut dyn FnMut(T) -> Result<()>;

/// Is told of a memory before each write to it.
type Journal = dyn Fn(&Db, Id<Memory>) -> Result<()>;

/// An open transaction. No model may run while one is held.
pub struct Db<'a> {
    pub(crate) connection: &'a Connection,
    /// Rises with every write; inside a write, it is that write's own.
    pub revision: i64,
    /// Rises with every erasure. Text that was read at a lower count must not be stored.
    pub erasures: i64,
    /// `None` while nobody is noting changes.
    pub(crate) journal: RefCell<Option<Rc<Journal>>>,
}

impl<'a> Db<'a> {
    pub(crate) fn new(connection: &'a Connection, counters: &str) -> Result<Self> {
        let counters = connection.prepare_cached(counters).and_then(|mut it| it.query_row([], |row| row.try_into()));
        let (revision, erasures) = counters.map_err(sql_error)?;
        Ok(Self { connection, revision, erasures, journal: RefCell::default() })
    }

    pub(crate) fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        self.prepared(sql, |statement| statement.execute(params.bound()?))
    }

    pub(crate) fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        self.prepared(sql, |statement| statement.query_map(params.bound()?, read)?.collect())
    }

    pub(crate) fn each<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
        take: Take<T>,
    ) -> Result<()> {
        self.prepared(sql, |statement| {
            Ok(statement.query_map(params.bound()?, read)?.try_for_each(|row| take(row.map_err(sql_error)?)))
        })?
    }

    pub(crate) fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        self.prepared(sql, |statement| statement.query_row(params.bound()?, read).optional())
    }

    pub(crate) fn exists(&self, sql: &str, params: impl Params) -> Result<bool> {
        self.prepared(sql, |statement| statement.exists(params.bound()?))
    }

    pub(crate) fn count(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.one(sql, params, |row| row.get::<_, u32>(0))?.unwrap_or(0) as usize)
    }

    pub(crate) fn prepared<T>(
        &self,
        sql: &str,
        work: impl FnOnce(&mut CachedStatement) -> rusqlite::Result<T>,
    ) -> Result<T> {
        self.connection.prepare_cached(sql).and_then(|mut statement| work(&mut statement)).map_err(sql_error)
    }
}
