//! Judges whether a note bears on a chat message: it answers it, is one of its items, or is to be respected by advice.

use rosemary_core::Result;
use rosemary_models::{Cancel, Impression, Inquiry, Models, Passage, Primer};

use crate::error::model_error;
use crate::heads::Heads;
use crate::scene::shortened;

pub(crate) const PRIMER: Primer = Primer { name: "bearing", text: include_str!("../primers/bearing.txt"), layers: 21 };
/// The chance from which a note is taken to bear.
pub const BEARS: f32 = 0.4;
const NOTE: &str = "Note: ";
const TEXT_BYTES: usize = 450;

/// The chance for each note. They share one reading of the message.
pub fn bearing(models: &dyn Models, message: &str, notes: &[&str], cancel: &Cancel) -> Result<Vec<f32>> {
    if notes.is_empty() {
        return Ok(Vec::new());
    }
    let impressions = models.consider(PRIMER, &[inquiry(message, notes)], cancel).map_err(model_error)?;
    let features: Vec<Vec<f32>> = impressions.iter().flat_map(|all| features(all)).collect();
    Ok(Heads::Bearing.chances(models, &features)?.iter().map(|chances| chances[0][1]).collect())
}

pub(crate) fn inquiry(message: &str, notes: &[&str]) -> Inquiry {
    let question = |note: &&str| {
        let note = shortened(note, TEXT_BYTES);
        let (text, end) = (format!("{NOTE}{note}\nHelps?"), NOTE.len() + note.len());
        Passage { spans: vec![NOTE.len()..end, end..end + 1, text.len() - 1..text.len()], text }
    };
    let text = format!("Message: \"{}\"\n", shortened(message, TEXT_BYTES));
    Inquiry::new(Passage { text, spans: Vec::new() }, notes.iter().map(question).collect())
}

/// A row for each note.
pub(crate) fn features(impressions: &[Impression]) -> Vec<Vec<f32>> {
    impressions[1..].iter().map(|impression| impression.concat()).collect()
}
