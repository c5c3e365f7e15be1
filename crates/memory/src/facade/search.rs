//! Finds what bears on a question.

use rosemary_core::{Memory, Message, Result};
use rosemary_models::Cancel;

use crate::facade::Rosemary;
use crate::recall::{self, Hit, Search};

impl Rosemary {
    /// Best first. An unrelated query finds nothing.
    pub fn search_memories(&self, search: &Search, cancel: &Cancel) -> Result<Vec<Hit<Memory>>> {
        recall::memories(&self.engine, search, cancel)
    }

    /// Best first, and without the quotes of deleted memories.
    pub fn search_messages(&self, search: &Search, cancel: &Cancel) -> Result<Vec<Hit<Message>>> {
        recall::messages(&self.engine, &Search { finds_off_the_record: true, ..search.clone() }, cancel)
    }
}
