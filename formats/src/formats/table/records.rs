//! Makes memories, or conversations, of a table's rows.

use super::from_cell;
use super::header::{Column, Header, width};
use super::rows::Row;
use crate::importer::Out;
use crate::plain::intact;
use crate::thread::Thread;
use crate::{Error, Found, Listed, Result, Role, Said, Stated};

/// So much of another user's rows waits to see whether the file has a second user. Then it is taken to have none.
const WAITING_BYTES: usize = 32 << 20;

const BELIEVED: [&str; 5] = ["active", "unreviewed", "confirmed", "current", "believed"];
const ENDED: [&str; 9] =
    ["deleted", "superseded", "archived", "erased", "removed", "expired", "inactive", "rejected", "outdated"];

pub struct Records<'h> {
    header: &'h Header,
    owner: Owner,
    /// The conversation that the next row may continue, with its id.
    thread: Option<(Option<String>, Thread)>,
}

/// One person's table may go to any user, but several people's rows are never mixed in one.
enum Owner {
    Unknown,
    /// The only user so far, who is not the one importing, with the rows that wait and their size.
    Stranger(String, Vec<Row>, usize),
    Settled(String),
}

impl<'h> Records<'h> {
    pub fn new(header: &'h Header) -> Self {
        Self { header, owner: Owner::Unknown, thread: None }
    }

    pub fn add(&mut self, row: Row, out: &mut Out) -> Result<()> {
        if row.cells.as_ref().is_ok_and(|cells| self.header.is_repeated_by(cells)) {
            return Ok(());
        }
        let user = row.cells.as_ref().ok().and_then(|cells| self.trimmed(cells, Column::User));
        match (&self.owner, user) {
            (Owner::Unknown, Some(user)) if user != out.user => self.owner = Owner::Stranger(user, Vec::new(), 0),
            (Owner::Unknown, Some(user)) => self.owner = Owner::Settled(user),
            (Owner::Stranger(only, ..), Some(user)) if user != *only => self.settle(out.user.to_owned(), out)?,
            _ => {}
        }
        let Owner::Stranger(_, waiting, size) = &mut self.owner else { return self.give(row, out) };
        *size += row.cells.iter().flatten().map(|cell| cell.len() + size_of::<String>()).sum::<usize>() + 128;
        waiting.push(row);
        if *size > WAITING_BYTES { self.settle_on_stranger(out) } else { Ok(()) }
    }

    pub fn finish(mut self, out: &mut Out) -> Result<()> {
        self.settle_on_stranger(out)?;
        self.thread.map_or(Ok(()), |(_, mut thread)| thread.flush(out))
    }

    fn settle_on_stranger(&mut self, out: &mut Out) -> Result<()> {
        let Owner::Stranger(only, ..) = &self.owner else { return Ok(()) };
        self.settle(only.clone(), out)
    }

    fn settle(&mut self, user: String, out: &mut Out) -> Result<()> {
        let Owner::Stranger(_, waiting, _) = std::mem::replace(&mut self.owner, Owner::Settled(user)) else {
            return Ok(());
        };
        waiting.into_iter().try_for_each(|row| self.give(row, out))
    }

    fn give(&mut self, row: Row, out: &mut Out) -> Result<()> {
        let cells = match row.cells.and_then(|cells| self.checked(cells)) {
            Ok(cells) => cells,
            Err(fault) => return out.give_line(row.number, Err(fault)),
        };
        if !self.header.is_of_messages() {
            return out.give_line(row.number, self.memory(&cells).map(Found::Memory));
        }
        match self.message(&cells) {
            Ok(Some(said)) => self.add_message(row.number, self.trimmed(&cells, Column::Conversation), said, out),
            Ok(None) => Ok(()),
            Err(fault) => out.give_line(row.number, Err(fault)),
        }
    }

    fn checked(&self, cells: Vec<String>) -> Result<Vec<String>> {
        if width(&cells) > self.header.length {
            return Err(Error::of(
                "It has more cells than the header. Put quotes around text that holds the delimiter.",
            ));
        }
        intact(self.header.cell(&cells, Column::Text).unwrap_or_default())?;
        match (&self.owner, self.trimmed(&cells, Column::User)) {
            (Owner::Settled(owner), Some(user)) if user != *owner => Err(Error::of(format!(
                "The file has several users, and this is of {}. Import it as that user.",
                shown(&user)
            ))),
            _ => Ok(cells),
        }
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
        let metadata = self.trimmed(cells, Column::Metadata).map(|json| {
            intact(&json)?;
            serde_json::from_str(&json)
                .map_err(|_| Error::of(r#"Its metadata must be a JSON object, such as {"app": "notes"}."#))
        });
        Ok(Listed {
            text: from_cell(text),
            created: self.time(cells)?,
            expires: self.trimmed(cells, Column::Expiry).map(|date| self.period(date)).transpose()?,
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
            other => return Err(Error::of(format!("Its role is {}. Write user or assistant there.", shown(other)))),
        };
        let (name, id) = (self.trimmed(cells, Column::Name), self.trimmed(cells, Column::Id));
        intact(name.as_deref().unwrap_or_default())?;
        Ok(Some(Said { role, content, name, id, time: self.time(cells)? }))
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
        self.trimmed(cells, Column::Time).map(|time| self.header.order.read(&time)).transpose()
    }

    /// A year or a month stays as it is, and a day is spelled year first.
    fn period(&self, date: String) -> Result<String> {
        let is_period =
            ["-01-01", "-01"].iter().any(|rest| format!("{date}{rest}").parse::<jiff::civil::Date>().is_ok());
        if is_period && date.len() <= 7 { Ok(date) } else { Ok(self.header.order.read(&date)?.time.date().to_string()) }
    }

    /// Databases write a word for an empty cell.
    fn trimmed(&self, cells: &[String], column: Column) -> Option<String> {
        let cell = from_cell(self.header.cell(cells, column)?).trim().to_owned();
        let is_null = column != Column::Text
            && ["null", "none", "nan", "n/a", "#n/a", "-", r"\n"].contains(&cell.to_lowercase().as_str());
        (!is_null && !cell.is_empty()).then_some(cell)
    }
}

fn shown(cell: &str) -> String {
    format!("{:?}", cell.chars().take(40).collect::<String>())
}
