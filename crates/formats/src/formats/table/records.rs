//! Makes memories, or conversations, of a table's rows.

use jiff::SignedDuration;
use jiff::civil::date;

use super::from_cell;
use super::header::{Column, Header, width};
use super::rows::Row;
use crate::importer::Out;
use crate::owners::Owners;
use crate::plain::{Fence, intact};
use crate::thread::Thread;
use crate::{Error, Found, Importing, Listed, Result, Role, Said, Stated};

const BELIEVED: [&str; 5] = ["active", "unreviewed", "confirmed", "current", "believed"];
const ENDED: [&str; 9] =
    ["deleted", "superseded", "archived", "erased", "removed", "expired", "inactive", "rejected", "outdated"];
const SUMS: [&str; 5] = ["total", "totals", "subtotal", "grand total", "sum"];
const SERIAL: &str = "Its dates are counts of days, and were read as Excel counts them. If they are four years early, \
    the sheet counts from 1904: undo the import, format them as dates and save it again.";

pub struct Records<'h> {
    header: &'h Header,
    owners: Owners<Row>,
    /// The conversation that the next row may continue, with its id.
    thread: Option<(Option<String>, Thread)>,
    has_serial: bool,
}

impl<'h> Records<'h> {
    pub fn new(header: &'h Header) -> Self {
        Self { header, owners: Owners::default(), thread: None, has_serial: false }
    }

    pub fn add(&mut self, row: Row, out: &mut Out) -> Result<()> {
        let cells = row.cells.as_deref().unwrap_or_default();
        // An assistant hands over a table in a code fence.
        if self.header.is_repeated_by(cells) || matches!(cells, [only] if Fence::opened_by(only).is_some()) {
            return Ok(());
        }
        let user = self.trimmed(cells, Column::User);
        let size = cells.iter().map(|cell| cell.len() + size_of::<String>()).sum();
        self.owners.admit(row, size, user.as_deref(), out.importing).into_iter().try_for_each(|row| self.give(row, out))
    }

    pub fn finish(mut self, out: &mut Out) -> Result<()> {
        self.owners.release().into_iter().try_for_each(|row| self.give(row, out))?;
        self.thread.map_or(Ok(()), |(_, mut thread)| thread.flush(out))
    }

    fn give(&mut self, row: Row, out: &mut Out) -> Result<()> {
        let cells = match row.cells.and_then(|cells| self.checked(cells, out.importing)) {
            Ok(cells) => cells,
            Err(fault) => return out.give_line(row.number, Err(fault)),
        };
        let mut dates = [Column::Time, Column::Expiry].into_iter().filter_map(|column| self.trimmed(&cells, column));
        if !self.has_serial && dates.any(|cell| from_serial(&cell).is_some()) {
            self.has_serial = true;
            out.give("", Found::Remark(SERIAL.into()))?;
        }
        if !self.header.is_of_messages() {
            return out.give_line(row.number, self.memory(&cells).map(Found::Memory));
        }
        match self.message(&cells) {
            Ok(Some(said)) => self.add_message(row.number, self.trimmed(&cells, Column::Conversation), said, out),
            Ok(None) => Ok(()),
            Err(fault) => out.give_line(row.number, Err(fault)),
        }
    }

    fn checked(&self, cells: Vec<String>, importing: Importing) -> Result<Vec<String>> {
        if width(&cells) > self.header.length {
            return Err(Error::of(
                "It has more cells than the header. Put quotes around text that holds the delimiter.",
            ));
        }
        // A row that was cut short may have been deleted, or somebody else's.
        if [Column::State, Column::Deleted, Column::User]
            .iter()
            .any(|column| self.header.position(*column) >= Some(cells.len()))
        {
            return Err(Error::of("It has fewer cells than the header. Add the missing ones."));
        }
        intact(self.header.cell(&cells, Column::Text).unwrap_or_default())?;
        self.owners.check(self.trimmed(&cells, Column::User).as_deref(), importing).map(|()| cells)
    }

    fn memory(&self, cells: &[String]) -> Result<Listed> {
        let state = self.trimmed(cells, Column::State).unwrap_or_default().to_lowercase();
        let flag = self.trimmed(cells, Column::Deleted).unwrap_or_default().to_lowercase();
        let is_flagged = !["", "false", "0", "no", "n"].contains(&flag.as_str());
        if is_flagged || ENDED.contains(&state.as_str()) {
            let state = if is_flagged { "deleted" } else { &state };
            return Err(Error::of(format!("The file marks it as {state}, so it is not believed any more.")));
        }
        let text =
            self.header.cell(cells, Column::Text).ok_or_else(|| Error::of("It has no text. Fill in its cell."))?;
        if state.is_empty() && SUMS.iter().any(|label| text.trim().trim_end_matches(':').eq_ignore_ascii_case(label)) {
            return Err(Error::of("It was taken for a row of totals. Write a whole sentence to import it."));
        }
        let metadata = self.trimmed(cells, Column::Metadata).map(|json| {
            intact(&json)?;
            serde_json::from_str(&json)
                .map_err(|_| Error::of(r#"Its metadata must be a JSON object, such as {"app": "notes"}."#))
        });
        Ok(Listed {
            text: from_cell(text),
            created: self.time(cells)?,
            expires: self.date(cells, Column::Expiry).map(|date| self.header.order.period(&date)).transpose()?,
            metadata: metadata.transpose()?.unwrap_or_default(),
            // Like one that is marked as held, one in a state that we do not know waits for review.
            is_held: !state.is_empty() && !BELIEVED.contains(&state.as_str()),
        })
    }

    /// Nothing for a row that is not speech.
    fn message(&self, cells: &[String]) -> Result<Option<Said>> {
        let Some(content) = self.trimmed(cells, Column::Text) else { return Ok(None) };
        let role = match self.trimmed(cells, Column::Role).unwrap_or_default().to_lowercase().as_str() {
            "user" | "human" | "me" | "you" => Role::User,
            "assistant" | "ai" | "bot" | "model" | "gpt" | "chatgpt" | "claude" | "gemini" => Role::Assistant,
            "system" | "developer" | "tool" | "function" => return Ok(None),
            other => return Err(Error::of(format!("Its role is \"{other:.40}\". Write user or assistant there."))),
        };
        let (name, id) = (self.trimmed(cells, Column::Name), self.trimmed(cells, Column::Id));
        intact(name.as_deref().unwrap_or_default())?;
        Ok(Some(Said { role, content, name, id, page: None, time: self.time(cells)? }))
    }

    fn add_message(&mut self, number: usize, id: Option<String>, said: Said, out: &mut Out) -> Result<()> {
        // A sheet may name a conversation only in its first row.
        if let Some((_, mut ended)) = self.thread.take_if(|(own, _)| id.is_some() && id != *own) {
            ended.flush(out)?;
        }
        let new = || (id.clone(), Thread::new(&format!("line {number}"), id, None));
        self.thread.get_or_insert_with(new).1.push(said, out)
    }

    fn time(&self, cells: &[String]) -> Result<Option<Stated>> {
        Ok(self.date(cells, Column::Time).map(|time| self.header.order.read(&time)).transpose()?)
    }

    fn date(&self, cells: &[String], column: Column) -> Option<String> {
        self.trimmed(cells, column).map(|cell| from_serial(&cell).unwrap_or(cell))
    }

    /// Databases write a word for an empty cell.
    fn trimmed(&self, cells: &[String], column: Column) -> Option<String> {
        let cell = from_cell(self.header.cell(cells, column)?).trim().to_owned();
        let is_null = column != Column::Text
            && ["null", "none", "nan", "n/a", "#n/a", "-", r"\n"].contains(&cell.to_lowercase().as_str());
        (!is_null && !cell.is_empty()).then_some(cell)
    }
}

/// A spreadsheet's count of days, from 1954 to 2119, as a date. Its fraction is the time of day.
fn from_serial(cell: &str) -> Option<String> {
    let days = cell.replace(',', ".").parse::<f64>().ok().filter(|days| (2e4..8e4).contains(days))?;
    let elapsed = SignedDuration::from_secs((days * 86_400.0).round() as i64);
    Some(date(1899, 12, 30).at(0, 0, 0, 0).checked_add(elapsed).ok()?.to_string())
}
