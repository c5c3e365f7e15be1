//! Notes how memories stood before a piece of work changed them, whichever it turns out to reach.

use std::collections::BTreeMap;

use rosemary_core::{Id, Memory, Result};

use crate::db::Db;

impl Db<'_> {
    /// Gives the memories that `work` changed, as they were.
    pub fn noting_changes(&self, work: impl FnOnce() -> Result<()>) -> Result<Vec<Memory>> {
        self.journal.replace(Some(BTreeMap::new()));
        let (outcome, noted) = (work(), self.journal.take());
        outcome.map(|()| noted.unwrap_or_default().into_values().collect())
    }

    pub(super) fn note_before(&self, id: Id<Memory>) -> Result<()> {
        if let Some(noted) = self.journal.borrow_mut().as_mut().filter(|noted| !noted.contains_key(&id)) {
            noted.extend(self.find_memory(id)?.map(|memory| (id, memory)));
        }
        Ok(())
    }
}
