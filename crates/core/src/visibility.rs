//! Which memories a client may be given.

use std::collections::HashSet;

use crate::client::Rights;
use crate::id::Id;
use crate::memory::{Memory, State};

#[derive(Clone, Debug)]
pub struct Visibility {
    rights: Rights,
    /// Their categories are those of a text that they had before.
    relabelling: HashSet<Id<Memory>>,
}

impl Visibility {
    pub fn new(rights: Rights, relabelling: impl IntoIterator<Item = Id<Memory>>) -> Self {
        Self { rights, relabelling: relabelling.into_iter().collect() }
    }

    pub fn admits(&self, memory: &Memory) -> bool {
        memory.state.is_believed() && self.covers(memory)
    }

    /// Whatever its state.
    pub fn covers(&self, memory: &Memory) -> bool {
        // Only an imported procedure is ever given a category.
        let needs_none = || memory.is_procedure() && (memory.state == State::Confirmed || memory.client.is_some());
        self.rights.user_id.as_ref().is_none_or(|user| *user == memory.scope.user_id)
            && (!memory.categories.is_empty() || needs_none())
            && !self.relabelling.contains(&memory.id)
            && memory.categories.iter().all(|it| !it.is_sensitive() || self.rights.shared.contains(it))
    }
}
