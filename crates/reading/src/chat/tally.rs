//! Judges whether each item of a worksheet counts. Asked what a kiln has cost, the model also lists the lunch beside it.

use rosemary_core::Result;
use rosemary_models::{Cancel, Impression, Inquiry, Models, Passage, Primer};

use super::Item;
use crate::error::model_error;
use crate::heads::Heads;
use crate::scene::shortened;

pub(crate) const PRIMER: Primer = Primer { name: "tally", text: include_str!("../primers/tally.txt"), layers: 21 };
/// The chance from which an item is counted. It is low, as a total needs every one of its items to pass.
pub const COUNTS: f32 = 0.2;
const ITEM: &str = "Item: ";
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
    if items.is_empty() {
        return Ok(Vec::new());
    }
    let rows = Vec::from_iter(items.iter().map(|item| format!("{} | {}", item.name, item.amount)));
    let impressions = models.consider(PRIMER, &[inquiry(question, notes, &rows)], cancel).map_err(model_error)?;
    let features: Vec<Vec<f32>> = impressions.iter().flat_map(|all| features(all)).collect();
    Ok(Heads::Tally.chances(models, &features)?.iter().map(|chances| chances[0][1]).collect())
}

/// The rows share one reading of the notes and the question.
pub(crate) fn inquiry(question: &str, notes: &[&str], rows: &[String]) -> Inquiry {
    let lines: String = notes.iter().map(|note| shortened(note, TEXT_BYTES) + "\n").collect();
    let row = |row: &String| {
        let item = format!("{ITEM}{}", shortened(row, TEXT_BYTES));
        let (text, end) = (format!("{item}\nCounts?"), item.len());
        Passage { spans: vec![ITEM.len()..end, end..end + 1, text.len() - 1..text.len()], text }
    };
    let text = format!("Notes:\n{lines}Question: {}\n", shortened(question, TEXT_BYTES));
    Inquiry::new(Passage { text, spans: Vec::new() }, rows.iter().map(row).collect())
}

/// One for each row.
pub(crate) fn features(impressions: &[Impression]) -> Vec<Vec<f32>> {
    impressions[1..].iter().map(|impression| impression.concat()).collect()
}
