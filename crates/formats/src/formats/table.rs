//! Memories or messages as CSV, a row each, with commas, semicolons or tabs between the cells.

mod header;
mod records;
mod rows;

use std::borrow::Cow;
use std::io::BufRead;

use header::Header;
use records::Records;
use rows::Rows;

use crate::importer::{Head, Importer, Out};
use crate::{Error, Result};

/// Where a spreadsheet that expects another delimiter than the comma starts a new cell.
const CELL_BREAKS: [char; 4] = [';', '\t', '\n', '\r'];
const FORMULA_SIGNS: [char; 13] = ['=', '+', '-', '@', '＝', '＋', '－', '＠', '﹦', '﹢', '﹣', '﹫', '−'];

pub struct Table;

impl Importer for Table {
    fn name(&self) -> &'static str {
        "CSV"
    }

    fn description(&self) -> &'static str {
        "CSV with a column named memory or text, or with the columns role and content"
    }

    fn recognises(&self, head: &Head) -> bool {
        Header::find(head).is_ok_and(|header| header.is_some())
    }

    fn read(&self, head: &Head, text: &mut dyn BufRead, out: &mut Out) -> Result<()> {
        let Some(header) = Header::find(head)? else { return Ok(()) };
        let (mut rows, mut records) = (Rows::new(text, header.delimiter), Records::new(&header));
        while let Some(row) = rows.read()? {
            if row.number > header.number {
                records.add(row, out)?;
            }
        }
        records.finish(out)?;
        if out.has_given {
            Ok(())
        } else {
            Err(Error::of("It has a header, but no row with text. Check that it is the right file."))
        }
    }
}

/// Puts an apostrophe wherever a spreadsheet could take what follows for a formula. Importing takes it away again.
pub fn as_cell(text: &str) -> Cow<'_, str> {
    if !pieces(text).any(|(_, is_formula)| is_formula) {
        return text.into();
    }
    pieces(text).flat_map(|(piece, is_formula)| [if is_formula { "'" } else { "" }, piece]).collect()
}

fn from_cell(cell: &str) -> String {
    pieces(cell).map(|(piece, is_formula)| piece.strip_prefix('\'').filter(|_| is_formula).unwrap_or(piece)).collect()
}

/// Apostrophes before a sign are looked past, so text that has its own gains one more, and is told from guarded text.
fn pieces(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let is_padding = |c: char| {
        matches!(c, '\'' | '"' | '\u{feff}' | '\u{200b}')
            || (c.is_whitespace() || c.is_control()) && !CELL_BREAKS.contains(&c)
    };
    text.split_inclusive(CELL_BREAKS).enumerate().map(move |(at, piece)| {
        let start = piece.trim_start_matches(is_padding);
        (piece, start.starts_with(FORMULA_SIGNS) || at == 0 && start.starts_with(['\t', '\r', '\n']))
    })
}
