//! Says what became of each sentence of a text, and why.

use serde::Serialize;
use ts_rs::TS;

use crate::id::Id;
use crate::memory::Memory;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Verdict {
    /// A sentence, or one clause of it.
    pub text: String,
    /// The step that dropped it, or else the last that changed its course.
    pub step: Step,
    pub reason: String,
    /// The memory that it made or repeated. `None` if it was dropped.
    pub memory_id: Option<Id<Memory>>,
    /// Where it starts in its message.
    #[serde(skip)]
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Step {
    Segment,
    Select,
    Restate,
    Verify,
    Policy,
    Reconcile,
}

impl Verdict {
    pub fn new(offset: usize, text: &str, step: Step, reason: impl Into<String>) -> Self {
        Self { text: text.to_owned(), step, reason: reason.into(), memory_id: None, offset }
    }

    pub fn add(&mut self, step: Step, reason: &str) {
        (self.step, self.reason) = (step, format!("{} {reason}", self.reason));
    }
}
