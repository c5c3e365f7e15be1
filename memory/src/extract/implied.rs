//! Statements that a sentence makes only together with earlier words.

use super::statement::Correction;
use crate::text::Span;
use crate::{Id, Message};

pub struct Implied {
    /// The user's "yes", or their correction.
    pub words: Span,
    /// The earlier message and sentence, unless they are part of `words`.
    pub leans_on: Option<(Id<Message>, String)>,
    /// Each as the user would say it.
    pub statements: Vec<String>,
    pub correction: Correction,
}
