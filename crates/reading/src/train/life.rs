//! An invented person's numbered notes, and the lines that are set against them.

use rosemary_core::Result;
use rosemary_models::{Cancel, Embedder, Embedding, Models};

use super::example::Line;
use crate::error::model_error;

pub struct Life<'a> {
    pub notes: Vec<&'a str>,
    /// The lines that open with a question mark.
    pub asked: Vec<&'a Line>,
    models: &'a dyn Models,
    vectors: Vec<Vec<f32>>,
}

impl<'a> Life<'a> {
    pub fn all(models: &'a dyn Models, lines: &'a [Line]) -> Result<Vec<Self>> {
        let life = |lines: &'a [Line]| {
            let (asked, notes): (Vec<&Line>, Vec<&Line>) = lines.iter().partition(|line| line.text.starts_with('?'));
            let notes = (notes.into_iter().zip(1..))
                .map(|(line, number)| line.text.strip_prefix(&format!("{number} ")).ok_or_else(|| line.fault()));
            let notes = notes.collect::<Result<Vec<&str>>>()?;
            Ok(Self { vectors: embed(models, Embedding::Passage, &notes)?, notes, asked, models })
        };
        lines.split(|line| line.text.starts_with("===")).filter(|lines| !lines.is_empty()).map(life).collect()
    }

    /// Of the notes whose numbers are in this field of the line.
    pub fn places(&self, line: &Line, field: &str) -> Result<Vec<usize>> {
        let place = |number: &str| number.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < self.notes.len());
        field.split_whitespace().filter(|it| *it != "-").map(|it| place(it).ok_or_else(|| line.fault())).collect()
    }

    /// The places of all the other notes, nearest to the text first.
    pub fn others(&self, text: &str, named: &[usize]) -> Result<Vec<usize>> {
        let probe = embed(self.models, Embedding::Query, &[text])?.concat();
        let nearness = |at: usize| self.vectors[at].iter().zip(&probe).map(|(a, b)| a * b).sum::<f32>();
        let mut others = Vec::from_iter((0..self.notes.len()).filter(|at| !named.contains(at)));
        others.sort_by(|&a, &b| nearness(b).total_cmp(&nearness(a)));
        Ok(others)
    }
}

pub fn fields<const N: usize>(line: &Line) -> Result<[&str; N]> {
    let fields = Vec::from_iter(line.text.trim_start_matches('?').split('|').map(str::trim));
    fields.try_into().map_err(|_| line.fault())
}

fn embed(models: &dyn Models, kind: Embedding, texts: &[&str]) -> Result<Vec<Vec<f32>>> {
    models.embed(Embedder::English, kind, texts, &Cancel::default()).map_err(model_error)
}
