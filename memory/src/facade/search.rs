//! Finds what bears on a question.

use crate::{Cancel, Hit, Memory, Message, Result, Rosemary, Search, recall};

impl Rosemary {
    /// Best first. An unrelated query finds nothing.
    pub fn search_memories(&self, search: &Search, cancel: &Cancel) -> Result<Vec<Hit<Memory>>> {
        recall::memories(&self.engine, search, cancel)
    }

    /// Best first, and without the quotes of deleted memories.
    pub fn search_messages(&self, search: &Search, cancel: &Cancel) -> Result<Vec<Hit<Message>>> {
        recall::messages(&self.engine, search, cancel)
    }
}
