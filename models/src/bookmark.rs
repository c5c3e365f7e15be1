//! Lets a later judge ask about a passage without its being read again.

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::llama::Cache;

/// Holds the model's reading of one passage after one primer, at about 36 KB a token. It goes with its last clone, so
/// the model itself keeps nothing of the text.
#[derive(Clone, Default)]
pub struct Bookmark(pub(crate) Arc<OnceLock<Read>>);

pub(crate) struct Read {
    pub impression: Vec<Vec<f32>>,
    pub cache: Cache,
}

impl fmt::Debug for Bookmark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Bookmark")
    }
}
