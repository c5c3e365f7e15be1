//! Reads a profile for its lists: a few columns of many rows, so that only the rows of one page are read whole.

mod conversations;
mod entities;
mod memories;
mod review;
mod timeline;

use rusqlite::Row;

pub use memories::Entry;
pub use review::Imported;
pub use timeline::Fact;

use super::columns::Name;
use crate::State;
use crate::memory::Standing;

/// The first three columns of a query, for [`read_state`]. These queries read by position, which is quicker.
const STATE: &str = "trust, superseded_at, deleted_at";
const MENTIONED_AT: &str = "coalesce(said_at, created_at)";

fn read_state(row: &Row) -> rusqlite::Result<State> {
    let Name(trust) = row.get(0)?;
    Ok(Standing { trust, superseded_at: row.get(1)?, deleted_at: row.get(2)?, ..Standing::default() }.state())
}
