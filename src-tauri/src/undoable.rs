//! The latest changes that can be undone. The page has only their numbers, so it cannot make one up.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use rosemary_memory::internal::Undo;
use rosemary_memory::{Error, ErrorCode, Result};

use crate::threads::lock;

/// As many as the page's stack has.
const KEPT: usize = 200;

#[derive(Default)]
pub struct Undoable {
    next: AtomicU32,
    by_token: Mutex<BTreeMap<u32, Undo>>,
}

impl Undoable {
    /// A change that changed nothing gets no token.
    pub fn keep(&self, undo: Undo) -> Option<u32> {
        if undo.is_empty() {
            return None;
        }
        let (token, mut by_token) = (self.next.fetch_add(1, Ordering::Relaxed) + 1, lock(&self.by_token));
        by_token.insert(token, undo);
        if by_token.len() > KEPT {
            by_token.pop_first();
        }
        Some(token)
    }

    pub fn get(&self, token: u32) -> Result<Undo> {
        let gone = || Error::new(ErrorCode::NotFound, "That was too long ago to be undone.");
        lock(&self.by_token).get(&token).cloned().ok_or_else(gone)
    }

    pub fn remove(&self, token: u32) {
        lock(&self.by_token).remove(&token);
    }

    /// They may hold the words that have been erased.
    pub fn follow_erasures(&self, erasures: i64) {
        lock(&self.by_token).retain(|_, undo| !undo.predates(erasures));
    }

    pub fn clear(&self) {
        lock(&self.by_token).clear();
    }
}
