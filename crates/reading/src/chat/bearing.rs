//! Judges whether a note bears on a chat message: it answers it, is one of its items, or is to be respected by advice.

use rosemary_core::Result;
use rosemary_models::{Cancel, Inquiry, Models, Passage, Primer};

use super::candidates;
use crate::heads::Heads;
use crate::scene::shortened;

pub(crate) const PRIMER: Primer = Primer::judging("bearing", include_str!("../primers/bearing.txt"), 21);
/// The chance from which a note is taken to bear.
pub const BEARS: f32 = 0.4;
const TEXT_BYTES: usize = 450;

/// The chance for each note. They share one reading of the message.
pub fn bearing(models: &dyn Models, message: &str, notes: &[&str], cancel: &Cancel) -> Result<Vec<f32>> {
    candidates::chances(models, Heads::Bearing, PRIMER, inquiry(message, notes), cancel)
}

pub(crate) fn inquiry(message: &str, notes: &[&str]) -> Inquiry {
    let question = |note: &&str| candidates::asked("Note: ", &shortened(note, TEXT_BYTES), "Helps?");
    let text = format!("Message: \"{}\"\n", shortened(message, TEXT_BYTES));
    Inquiry::new(Passage { text, spans: Vec::new() }, notes.iter().map(question).collect())
}
