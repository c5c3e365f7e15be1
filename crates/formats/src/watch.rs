//! Stands between a reading and its sink: reports progress, counts attachments, and ends the reading from any depth.

use std::cell::{Cell, RefCell};
use std::io::{self, Read, Seek, SeekFrom};

use crate::{Error, Found, Result, Sink};

/// Progress is given after so many bytes, which is also how soon a reading can be stopped.
const PROGRESS_BYTES: u64 = 1 << 20;
/// A chat export deflates 5 to 20 times.
const EXPANSION: u64 = 200;
/// So little does no harm, however well it was compressed.
const FREE_EXPANSION_BYTES: u64 = 256 << 20;

pub struct Watch<'a> {
    sink: RefCell<&'a mut Sink<'a>>,
    pub name: &'a str,
    /// Nothing for a pipe.
    total: Option<u64>,
    position: Cell<u64>,
    /// The position at the last find. A zip is read from its end first, so the position itself jumps about.
    done: Cell<u64>,
    unreported: Cell<u64>,
    inflated: Cell<u64>,
    pub attachments: Cell<usize>,
    is_ended: Cell<bool>,
    /// Why a reader ended the reading. It can only fail with an `io::Error`, which libraries wrap or replace.
    cause: Cell<Option<Error>>,
}

/// A file of the outermost level, which starts at `start` of the total.
pub struct Watched<'a, 'b, R> {
    pub watch: &'a Watch<'b>,
    pub file: R,
    pub start: u64,
}

impl<'a> Watch<'a> {
    pub fn new(name: &'a str, total: Option<u64>, sink: &'a mut Sink<'a>) -> Self {
        let [position, done, unreported, inflated] = [0; 4].map(Cell::new);
        let (attachments, is_ended, cause) = Default::default();
        Self {
            sink: RefCell::new(sink),
            name,
            total,
            position,
            done,
            unreported,
            inflated,
            attachments,
            is_ended,
            cause,
        }
    }

    pub fn give(&self, place: &str, found: Found) -> Result<()> {
        // What a reader has just cut short must not be reported as broken.
        self.cause.take().map_or(Ok(()), Err)?;
        if let Found::Attachments(count) = found {
            self.attachments.update(|sum| sum + count);
        }
        self.done.update(|done| done.max(self.position.get()));
        (self.sink.borrow_mut())(place, found).inspect_err(|_| self.is_ended.set(true))
    }

    /// Fails with what ended the whole reading, if anything has. Otherwise `outcome` is only one file's.
    pub fn contain<T>(&self, outcome: Result<T>) -> Result<Result<T>> {
        match (self.cause.take(), outcome) {
            (Some(cause), _) => Err(cause),
            (None, Err(error)) if self.is_ended.get() => Err(error),
            (None, outcome) => Ok(outcome),
        }
    }

    pub fn finish(&self) -> Result<()> {
        let total = self.total.unwrap_or(self.position.get());
        self.give(self.name, Found::Progress { done: total, total })
    }

    /// Refuses `size` bytes that come from `compressed` ones, by default from the whole input.
    pub fn refuse_expansion(&self, size: u64, compressed: Option<u64>) -> Result<()> {
        let compressed = compressed.or(self.total).unwrap_or_default();
        if size <= compressed.saturating_mul(EXPANSION).saturating_add(FREE_EXPANSION_BYTES) {
            return Ok(());
        }
        self.is_ended.set(true);
        Err(Error::of(format!(
            "{} unpacks to more than {EXPANSION} times its size, which no export does. If you trust it, unpack it and \
             import the folder.",
            self.name
        )))
    }

    pub fn count_inflated(&self, count: usize) -> io::Result<()> {
        self.inflated.update(|sum| sum + count as u64);
        self.end_on(self.refuse_expansion(self.inflated.get(), None))?;
        self.count(count)
    }

    fn count(&self, count: usize) -> io::Result<()> {
        self.unreported.update(|sum| sum + count as u64);
        // The sink is busy while it reads Rosemary's own export.
        if self.unreported.get() >= PROGRESS_BYTES
            && !self.is_ended.get()
            && let Ok(mut sink) = self.sink.try_borrow_mut()
        {
            self.unreported.set(0);
            let total = self.total.unwrap_or(self.position.get());
            return self.end_on(sink(self.name, Found::Progress { done: self.done.get().min(total), total }));
        }
        if self.is_ended.get() { Err(io::Error::other("The reading has ended.")) } else { Ok(()) }
    }

    fn end_on(&self, outcome: Result<()>) -> io::Result<()> {
        outcome.map_err(|cause| {
            let error = io::Error::other(cause.to_string());
            self.is_ended.set(true);
            self.cause.set(Some(cause));
            error
        })
    }
}

impl<R: Read> Read for Watched<'_, '_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.watch.position.update(|position| position + count as u64);
        self.watch.count(count).map(|()| count)
    }
}

impl<R: Seek> Seek for Watched<'_, '_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to).inspect(|position| self.watch.position.set(self.start.saturating_add(*position)))
    }
}
