//! Has the model list what a question adds up or compares. It does no arithmetic, and each item is checked.

use std::fmt;

use rosemary_core::Result;
use rosemary_core::text;
use rosemary_models::{Cancel, Models, Primer, Script};

use super::quantity::{Quantity, numbers};
use crate::error::model_error;
use crate::scene::shortened;

const ITEMS: Primer = Primer::writing("items", include_str!("../primers/items.txt"));
const PARTS: Primer = Primer::writing("parts", include_str!("../primers/parts.txt"));
const TEXT_BYTES: usize = 500;
const MOST_PARTS: usize = 4;

/// One thing that is counted.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub name: String,
    pub amount: Quantity,
    /// The place of the note that bears it out.
    pub note: usize,
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.amount == Quantity::ONE {
            f.write_str(&self.name)
        } else {
            write!(f, "{} ({})", self.name, self.amount)
        }
    }
}

/// One of the things that a question compares.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub name: String,
    /// It asks about this thing alone.
    pub question: String,
}

/// `notes` are oldest first. What no note bears out is dropped, and so are repeats.
pub fn items(models: &dyn Models, question: &str, notes: &[&str], cancel: &Cancel) -> Result<Vec<Item>> {
    let lines: String = notes.iter().map(|note| shortened(note, TEXT_BYTES) + "\n").collect();
    let cue = format!("###\nNotes:\n{lines}Question: {}\n", shortened(question, TEXT_BYTES));
    let mut items = Vec::new();
    for (name, amount) in rows(models, ITEMS, cue, cancel)? {
        let item = Quantity::read(&amount).and_then(|amount| checked(name, amount, (question, notes), &items));
        items.extend(item);
    }
    Ok(items)
}

/// Each is named in the question's own words.
pub fn parts(models: &dyn Models, question: &str, cancel: &Cancel) -> Result<Vec<Part>> {
    let (cue, mut parts) = (format!("###\nQuestion: {}\n", shortened(question, TEXT_BYTES)), Vec::<Part>::new());
    for (name, asked) in rows(models, PARTS, cue, cancel)? {
        if share(&name, question) > 0.5 && parts.iter().all(|part| part.question != asked && part.name != name) {
            parts.push(Part { name, question: asked });
        }
    }
    parts.truncate(MOST_PARTS);
    Ok(parts)
}

fn rows(models: &dyn Models, primer: Primer, cue: String, cancel: &Cancel) -> Result<Vec<(String, String)>> {
    let admits = |_: usize, start: &str| start.matches('|').count() <= 1;
    let script = Script {
        cues: vec![cue],
        source: String::new(),
        most_lines: usize::MAX,
        admits: &admits,
        eagerness: Vec::new(),
    };
    let lists = models.write(primer, &[script], cancel).map_err(model_error)?.concat();
    let row = |line: &String| line.split_once('|').map(|(left, right)| (left.trim().into(), right.trim().into()));
    Ok(lists.iter().flat_map(|list| &list.lines).filter_map(row).collect())
}

/// Its note has its amount, and the most of its words. With an amount, it may be named in the words of the question or
/// of another note.
fn checked(name: String, amount: Quantity, (question, notes): (&str, &[&str]), known: &[Item]) -> Option<Item> {
    let has_amount = |note: &str| amount.number == 1.0 || numbers(note).contains(&amount.number);
    let least = match amount.number == 1.0 {
        true => 0.5,
        false if share(&name, question) > 0.5 || notes.iter().any(|note| share(&name, note) == 1.0) => 0.0,
        false => f32::MIN_POSITIVE,
    };
    let fitting = (0..notes.len()).filter(|&at| has_amount(notes[at]) && share(&name, notes[at]) >= least);
    let fit = |at: usize| share(&name, notes[at]) + 0.5 * share(question, notes[at]);
    let note = fitting.max_by(|&a, &b| fit(a).total_cmp(&fit(b)))?;
    let amount = amount.as_in(notes[note]);
    let is_same = |item: &Item| item.amount == amount && share(&name, &item.name).max(share(&item.name, &name)) == 1.0;
    (!known.iter().any(is_same)).then_some(Item { name, amount, note })
}

/// The share of the name's words that the text has.
fn share(name: &str, text: &str) -> f32 {
    let (sought, told) = (text::terms(name), text::terms(text));
    sought.iter().filter(|term| told.contains(term)).count() as f32 / sought.len().max(1) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_needs_a_note_with_its_words_and_its_amount_and_counts_once() {
        let notes = ["User paid $40 for a chisel.", "User got two mallets and a vice."];
        let check = |name: &str, amount, known: &[Item]| {
            checked(name.into(), Quantity::read(amount).unwrap(), ("What price?", &notes), known)
        };
        let vice = check("vice", "1", &[]).unwrap();
        assert_eq!(
            (vice.note, check("mallets", "2", &[]).unwrap().note, check("chisel", "$40", &[]).unwrap().note),
            (1, 1, 0)
        );
        assert_eq!(check("chisel", "2", &[]).unwrap().note, 1);
        assert!(check("price", "$40", &[]).is_some() && check("saw", "$40", &[]).is_none());
        assert_eq!(
            [check("chisel", "$45", &[]), check("saw", "1", &[]), check("the vice", "1", &[vice])],
            [None, None, None]
        );
    }
}
