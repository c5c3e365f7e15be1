//! Keeps the last passages that were read, since a later judge often has questions about the same one.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::llama::Cache;
use crate::lock::lock;
use crate::{Impression, Passage};

/// About 110 MB for a judge.
const MOST_TOKENS: usize = 3_000;

pub struct Read {
    pub primer: Arc<Cache>,
    pub passage: Passage,
    pub impression: Impression,
    pub cache: Cache,
}

/// Oldest first.
#[derive(Default)]
pub struct Recent(Mutex<VecDeque<Arc<Read>>>);

impl Recent {
    pub fn find(&self, primer: &Arc<Cache>, passage: &Passage) -> Option<Arc<Read>> {
        lock(&self.0).iter().find(|read| Arc::ptr_eq(&read.primer, primer) && read.passage == *passage).cloned()
    }

    pub fn keep(&self, read: Read) -> Arc<Read> {
        let (read, mut kept) = (Arc::new(read), lock(&self.0));
        kept.push_back(read.clone());
        while kept.iter().map(|read| read.cache.tokens().len()).sum::<usize>() > MOST_TOKENS {
            kept.pop_front();
        }
        read
    }

    pub fn forget(&self) {
        lock(&self.0).clear();
    }
}
