//! Reads a profile for its lists: a few columns of many rows, so that only the rows of one page are read whole.

mod about;
mod conversations;
mod entities;
mod entries;
mod memories;
mod named;
mod narrowing;
mod review;
mod timeline;
mod words;

use rosemary_core::{Standing, State};
use rusqlite::Row;

use crate::row::{Columns, Name};

pub use memories::Entry;
pub use named::Named;
pub use narrowing::{Listed, MOST_ROWS, Narrowing, Rows};
pub use review::Imported;
pub use timeline::Fact;
pub use words::Words;

/// The first three columns of a query, for [`read_state`]. These queries read by position, which is quicker.
const STATE: &str = "trust, superseded_at, deleted_at";
const MENTIONED_AT: &str = "coalesce(said_at, created_at)";

fn read_state(row: &Row) -> rusqlite::Result<State> {
    let Name(trust) = row.column(0)?;
    Ok(Standing { trust, superseded_at: row.column(1)?, deleted_at: row.column(2)?, ..Standing::default() }.state())
}
