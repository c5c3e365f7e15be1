//! Judges whether each item of a worksheet counts. Asked what a kiln has cost, the model also lists the lunch beside it.

use rosemary_core::Result;
use rosemary_models::{Cancel, Inquiry, Models, Passage, Primer};

use super::{Item, candidates};
use crate::heads::Heads;
use crate::scene::shortened;

pub(crate) const PRIMER: Primer = Primer::judging("tally", include_str!("../primers/tally.txt"), 21);
/// The chance from which an item is counted. It is low, as a total needs every one of its items to pass.
pub const COUNTS: f32 = 0.2;
const TEXT_BYTES: usize = 500;

/// The chance of each item. `notes` are all that the worksheet was written from, since one may name a thing and the next
/// give its amount.
pub fn counting(
    models: &dyn Models,
    question: &str,
    notes: &[&str],
    items: &[Item],
    cancel: &Cancel,
) -> Result<Vec<f32>> {
    let rows = Vec::from_iter(items.iter().map(|item| format!("{} | {}", item.name, item.amount)));
    candidates::chances(models, Heads::Tally, PRIMER, inquiry(question, notes, &rows), cancel)
}

/// The rows share one reading of the notes and the question.
pub(crate) fn inquiry(question: &str, notes: &[&str], rows: &[String]) -> Inquiry {
    let lines: String = notes.iter().map(|note| shortened(note, TEXT_BYTES) + "\n").collect();
    let row = |row: &String| candidates::asked("Item: ", &shortened(row, TEXT_BYTES), "Counts?");
    let text = format!("Notes:\n{lines}Question: {}\n", shortened(question, TEXT_BYTES));
    Inquiry::new(Passage { text, spans: Vec::new() }, rows.iter().map(row).collect())
}
