//! Compares two amounts: how much more one is, or what share it is of the other.

use rosemary_core::{Result, text};
use rosemary_reading::chat::{self, Item, Part, Quantity, Working, voice};

use super::answer::Answer;
use super::gather::Breadth;
use super::items;
use super::note::Note;
use super::reckoning::Reckoner;

/// One of two amounts that are compared.
struct Side {
    name: String,
    amount: Quantity,
    note: Note,
}

impl Reckoner<'_> {
    /// From the notes that were found for each part of the question, or else from those of the whole.
    pub(super) fn compare_named_amounts(&self, found: &[(Part, Vec<Note>)]) -> Result<Answer> {
        self.of_two_amounts(self.amounts_of(found)?).map_or_else(|| self.compare_amounts(), Ok)
    }

    /// "How much weight has the dog lost?" does not name its two amounts, so they are taken from one worksheet.
    pub(super) fn compare_amounts(&self) -> Result<Answer> {
        let question = self.answerer.question;
        let judged = self.happened(question, Breadth::ALL)?;
        if let Some(refusal) = self.gatherer.refusal(question, &judged)? {
            return Ok(refusal);
        }
        let notes = items::notes(&self.gatherer, question, &judged)?;
        let listed = items::written(self.answerer, question, &notes)?.into_iter();
        let side = |item: Item| Side { note: notes[item.note].clone(), name: item.name, amount: item.amount };
        // Short of an amount, the model gives another thing's under the name that was asked for.
        let is_told = |item: &Item| {
            text::terms(&notes[item.note].statement()).iter().any(|term| text::terms(&item.name).contains(term))
        };
        let sides = listed.filter(|item| item.amount != Quantity::ONE && is_told(item)).map(side).collect();
        self.of_two_amounts(sides).map_or_else(|| self.look_up(), Ok)
    }

    /// Of each part that has one. A note may give both amounts, so the judge says which is whose.
    fn amounts_of(&self, found: &[(Part, Vec<Note>)]) -> Result<Vec<Side>> {
        let mut sides = Vec::new();
        for (part, notes) in found {
            let mut counted = items::counted(self.answerer, &part.question, notes)?;
            counted.retain(|(item, _)| item.amount != Quantity::ONE);
            if let Some((item, _)) = counted.into_iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)) {
                sides.push(Side { name: part.name.clone(), amount: item.amount, note: notes[item.note].clone() });
            }
        }
        Ok(sides)
    }

    /// `None` unless there are two, which differ and can be compared.
    fn of_two_amounts(&self, sides: Vec<Side>) -> Option<Answer> {
        let [a, b] = <[Side; 2]>::try_from(sides).ok()?;
        let result = if self.gatherer.asked.working == Working::Share {
            // The question may want either.
            let [share, excess] = chat::share(a.amount, b.amount)?;
            format!("The smaller is {share} of the larger, which is {excess} more")
        } else {
            let rest = chat::difference(a.amount, b.amount, self.answerer.question).filter(|rest| rest.number > 0.0)?;
            format!("The difference is {rest}")
        };
        let text = format!("{result}: {} ({}) against {} ({}).", a.name, a.amount, b.name, b.amount);
        Some(Answer { text: voice::turned(&text), notes: vec![a.note, b.note] })
    }
}
