//! Cuts a chat between people, which may run for years, into a conversation for each day.

use jiff::civil::Date;

use crate::importer::Out;
use crate::thread::Thread;
use crate::{Audience, Result, Said};

pub struct Days {
    /// It stands for every conversation's id, so that a message is known again wherever a later export starts.
    program: &'static str,
    open: Option<(Option<Date>, Thread)>,
}

impl Days {
    pub fn new(program: &'static str) -> Self {
        Self { program, open: None }
    }

    pub fn push(&mut self, place: &str, said: Said, out: &mut Out) -> Result<()> {
        let day = said.time.as_ref().map(|stated| stated.time.date());
        if day.is_some() && self.open.as_ref().is_some_and(|(open, _)| *open != day) {
            self.end(out)?;
        }
        let new = || (day, Thread::new(place, Some(self.program.into()), None).held_with(Audience::OtherAssistant));
        self.open.get_or_insert_with(new).1.push(said, out)
    }

    pub fn end(&mut self, out: &mut Out) -> Result<()> {
        self.open.take().map_or(Ok(()), |(_, mut thread)| thread.flush(out))
    }
}
