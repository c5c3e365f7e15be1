//! An import, as the vault remembers it.

use serde::Serialize;
use ts_rs::TS;

use crate::id::Id;
use crate::time::Time;

/// An import of which something is left.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct PastImport {
    pub id: Id<PastImport>,
    pub imported_at: Time,
    /// `None` if it restored an export, which brings its own users.
    pub user_id: Option<String>,
    pub formats: Vec<String>,
    /// Those that are still there. Memories that were extracted from the messages are not counted.
    pub messages: usize,
    pub memories: usize,
}

impl PastImport {
    /// One that has brought nothing yet.
    pub fn new(id: Id<Self>, imported_at: Time, user_id: Option<String>) -> Self {
        Self { id, imported_at, user_id, formats: Vec::new(), messages: 0, memories: 0 }
    }
}
