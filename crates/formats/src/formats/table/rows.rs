//! A table's rows. Where each ends is found here first, so that a stray quote costs one row and not all that follow.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use crate::plain::{LINE_BYTES, Line, Lines};
use crate::{Error, Result};

/// Each line that is held takes memory, however short it is.
const MOST_LINES: usize = 100_000;

pub struct Rows<R> {
    lines: Lines<R>,
    delimiter: char,
    /// It is given one whole row at a time.
    splitter: csv::Reader<VecDeque<u8>>,
    /// Lines before this one were searched for a closing quote in vain, and are not searched again.
    searched_to: usize,
}

pub struct Row {
    /// Of its first line.
    pub number: usize,
    pub cells: Result<Vec<String>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    CellStart,
    Unquoted,
    Quoted,
    AfterQuote,
}

impl<R: BufRead> Rows<R> {
    pub fn new(text: R, delimiter: u8) -> Self {
        let splitter = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(VecDeque::new());
        Self { lines: Lines::new(text), delimiter: delimiter.into(), splitter, searched_to: 0 }
    }

    /// The next row that is not blank.
    pub fn read(&mut self) -> Result<Option<Row>> {
        while let Some(line) = self.lines.read()? {
            let cells = match line.is_too_long {
                true => Err(Line::too_long()),
                false if line.text.trim().is_empty() => continue,
                false => match self.row_from(&line)? {
                    Some(row) => Ok(self.split(&row)?),
                    None => {
                        Err(Error::of("A quoted cell in it is not closed. Close it, and double every quote inside it."))
                    }
                },
            };
            if !cells.as_ref().is_ok_and(|cells| cells.iter().all(|cell| cell.trim().is_empty())) {
                return Ok(Some(Row { number: line.number, cells }));
            }
        }
        Ok(None)
    }

    /// The text of the row that starts with `first`, unless a quote in it stays open.
    fn row_from(&mut self, first: &Line) -> Result<Option<String>> {
        let (mut row, mut place, mut taken) = (String::new(), Place::CellStart, Vec::<Line>::new());
        self.scan(&first.text, &mut place, &mut row);
        let mut is_sound = first.number >= self.searched_to || place != Place::Quoted;
        while is_sound && place == Place::Quoted {
            row.push_str(taken.last().unwrap_or(first).ending);
            let Some(line) = self.lines.read()? else { break };
            is_sound = self.scan(&line.text, &mut place, &mut row)
                && !line.is_too_long
                && row.len() <= LINE_BYTES
                && taken.len() < MOST_LINES;
            taken.push(line);
        }
        if is_sound && place != Place::Quoted {
            return Ok(Some(row));
        }
        self.searched_to = taken.last().map_or(self.searched_to, |line| line.number);
        self.lines.put_back(taken);
        Ok(None)
    }

    /// Adds a line to `row`, and tells whether every quote that closed a cell stood at its end.
    fn scan(&self, line: &str, place: &mut Place, row: &mut String) -> bool {
        let mut is_sound = true;
        for c in line.chars() {
            *place = match (*place, c) {
                (Place::Quoted, '"') => Place::AfterQuote,
                (Place::Quoted, _) | (Place::AfterQuote, '"') => Place::Quoted,
                (_, c) if c == self.delimiter => Place::CellStart,
                (Place::CellStart, ' ') => Place::CellStart,
                (Place::CellStart, '"') => {
                    // People type a space after the comma, and the quote must still open the cell.
                    row.truncate(row.trim_end_matches(' ').len());
                    Place::Quoted
                }
                (Place::AfterQuote, c) => {
                    is_sound &= c == ' ';
                    Place::Unquoted
                }
                _ => Place::Unquoted,
            };
            row.push(c);
        }
        is_sound
    }

    fn split(&mut self, row: &str) -> Result<Vec<String>> {
        // The line break in front keeps a row that starts with U+FEFF from being taken for the start of a file.
        for part in ["\n", row, "\n"] {
            self.splitter.get_mut().extend(part.as_bytes());
        }
        let mut record = csv::StringRecord::new();
        self.splitter.read_record(&mut record).map_err(io::Error::from)?;
        Ok(record.iter().map(str::to_owned).collect())
    }
}
