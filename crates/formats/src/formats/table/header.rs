//! Finds a table's header under any title rows, with its delimiter and what each column holds.

use std::cmp::Reverse;

use rosemary_core::DateOrder;

use super::rows::Rows;
use crate::Result;
use crate::importer::Head;

/// The header is among so many rows at the top.
const TITLE_ROWS: usize = 20;
/// No text has this, so under it each line is one cell.
const NO_DELIMITER: u8 = 0x1f;

#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Text,
    Role,
    Time,
    Expiry,
    Metadata,
    State,
    Deleted,
    User,
    Conversation,
    Name,
    Id,
}

/// In lower case and with letters only. Where a table has several of a column's names, the earlier one counts.
const NAMES: [(Column, &str); 11] = [
    (Column::Text, "memory memories memorytext fact facts text content message messagetext observation note notes"),
    (Column::Role, "role authorrole sender speaker"),
    (Column::Time, "createdat created createtime createdon datecreated creationdate timestamp datetime date time"),
    (Column::Expiry, "expirationdate expiration expirydate expiry expiresat expires"),
    (Column::Metadata, "metadata"),
    (Column::State, "state status"),
    (Column::Deleted, "isdeleted deleted deletedat"),
    (Column::User, "userid user"),
    (Column::Conversation, "conversationid chatid threadid sessionid conversation chat thread"),
    (Column::Name, "name"),
    (Column::Id, "messageid id"),
];

pub struct Header {
    /// Of its line.
    pub number: usize,
    pub delimiter: u8,
    /// The number of its cells.
    pub length: usize,
    pub order: DateOrder,
    width: usize,
    labels: Vec<String>,
    columns: Vec<(Column, usize)>,
}

impl Header {
    pub fn find(head: &Head) -> Result<Option<Self>> {
        let mut candidates = Vec::new();
        for delimiter in delimiters(head) {
            let mut rows = Rows::new(head.text.as_bytes(), delimiter);
            let mut top = Vec::new();
            while top.len() < 2 * TITLE_ROWS
                && let Some(row) = rows.read()?
            {
                top.push((row.number, row.cells.unwrap_or_default()));
            }
            for (at, (number, cells)) in top.iter().enumerate().take(TITLE_ROWS) {
                let header = Self::new(*number, delimiter, cells);
                let below: Vec<&[String]> = top[at + 1..].iter().map(|(_, cells)| &cells[..]).collect();
                candidates.extend(header.is_plausible(head, cells, &below).then_some(header));
            }
        }
        let rank = |header: &Self| (Reverse(header.columns.len()), header.width == 1);
        candidates.into_iter().min_by_key(rank).map(|header| header.with_order_of(head)).transpose()
    }

    /// The cell of a row, unless it is blank or the table has no such column.
    pub fn cell<'a>(&self, cells: &'a [String], column: Column) -> Option<&'a str> {
        Some(cells.get(self.position(column)?)?.as_str()).filter(|cell| !cell.trim().is_empty())
    }

    /// Memories may note the role of whoever they came from.
    pub fn is_of_messages(&self) -> bool {
        let is_of_memories = self.labels.iter().any(|label| label.starts_with("memor") && label != "memoryid");
        self.position(Column::Role).is_some() && !is_of_memories
    }

    /// Files that were joined end to end have their header again.
    pub fn is_repeated_by(&self, cells: &[String]) -> bool {
        cells.len() >= self.width && self.labels.iter().zip(cells).all(|(own, cell)| *own == label(cell))
    }

    fn new(number: usize, delimiter: u8, cells: &[String]) -> Self {
        let labels: Vec<String> = cells.iter().map(|cell| label(cell)).collect();
        let position = |names: &str| names.split(' ').find_map(|name| labels.iter().position(|label| label == name));
        let columns = NAMES.iter().filter_map(|(column, names)| Some((*column, position(names)?))).collect();
        Self {
            number,
            delimiter,
            length: cells.len(),
            width: width(cells),
            order: DateOrder::Unsettled,
            labels,
            columns,
        }
    }

    pub fn position(&self, column: Column) -> Option<usize> {
        self.columns.iter().find(|(own, _)| *own == column).map(|(_, at)| *at)
    }

    /// "Notes" is also a title, and "Memory, time and sleep" a line of prose. So the rows below must agree.
    fn is_plausible(&self, head: &Head, cells: &[String], below: &[&[String]]) -> bool {
        let is_named_so = head.has_extension(&["csv", "tsv"]);
        let is_label = |cell: &String| cell.len() <= 80 && !cell.contains(['{', '[', '"', '<', '=']);
        if self.position(Column::Text).is_none() || !cells.iter().all(is_label) {
            return false;
        }
        if self.width == 1 {
            let is_cut = cells.len() > 1 || self.delimiter == NO_DELIMITER;
            return is_named_so && is_cut && cells[0].chars().all(|c| !c.is_ascii_punctuation() || c == '_');
        }
        let agreeing = below.iter().filter(|row| row.len() == cells.len()).count();
        let is_spaced = cells.get(1).is_some_and(|second| second.starts_with(' '));
        let is_known = self.columns.len() >= 2 && (!is_spaced || self.columns.len() == self.width);
        is_named_so || is_known && (below.is_empty() || agreeing > 0) || !is_spaced && 2 * agreeing > below.len()
    }

    fn with_order_of(mut self, head: &Head) -> Result<Self> {
        // The head may end in the middle of a date.
        let whole_lines = head.text.rfind(['\n', '\r']).filter(|_| !head.is_whole).unwrap_or(head.text.len());
        let (mut rows, mut dates) = (Rows::new(&head.text.as_bytes()[..whole_lines], self.delimiter), Vec::new());
        while let Some(row) = rows.read()? {
            let cells = row.cells.unwrap_or_default();
            dates.extend([Column::Time, Column::Expiry].map(|column| self.cell(&cells, column).map(str::to_owned)));
        }
        self.order = DateOrder::of(dates.iter().flatten().map(|date| date.trim()));
        Ok(self)
    }
}

/// The number of cells up to the last that is not blank.
pub fn width(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !cell.trim().is_empty()).map_or(0, |last| last + 1)
}

/// Excel's `sep=;` line may name one that is not usual.
fn delimiters(head: &Head) -> Vec<u8> {
    let named =
        head.text.trim_start().trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let named = named.filter(|byte| byte.is_ascii_punctuation() && *byte != b'"');
    named.into_iter().chain([b',', b';', b'\t', NO_DELIMITER]).collect()
}

/// Without a remark in brackets, as in "Date (UTC)".
fn label(cell: &str) -> String {
    let name = cell.split('(').next().unwrap_or(cell);
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
