//! Seeks in a deflated zip inside a zip by inflating it again, since unpacking it would leave the user's text on disk.

use std::io::{self, Read, Seek, SeekFrom};

/// A zip lists its files at its end. A small zip fits in this whole, and is inflated once.
const TAIL_BYTES: u64 = 16 << 20;
/// A step back within this much costs nothing.
const RECENT_BYTES: usize = 256 << 10;

pub struct Reinflated<I, R> {
    /// Each gives the same bytes from their start.
    inflations: I,
    current: Option<R>,
    /// The last bytes that `current` gave, which end at `reached`.
    recent: Vec<u8>,
    reached: u64,
    tail: Vec<u8>,
    size: u64,
    position: u64,
}

impl<I: Iterator<Item = io::Result<R>>, R: Read> Reinflated<I, R> {
    pub fn new(mut inflations: I, size: u64) -> io::Result<Self> {
        let (mut first, tail_bytes) = (next_of(&mut inflations)?, size.min(TAIL_BYTES));
        io::copy(&mut (&mut first).take(size - tail_bytes), &mut io::sink())?;
        let mut tail = vec![0; tail_bytes as usize];
        first.read_exact(&mut tail)?;
        Ok(Self { inflations, current: None, recent: Vec::new(), reached: 0, tail, size, position: 0 })
    }

    /// The bytes from the position on, as far as they are at hand.
    fn ahead(&mut self) -> io::Result<&[u8]> {
        if let Some(at) = self.position.checked_sub(self.size - self.tail.len() as u64) {
            return Ok(&self.tail[at.min(self.tail.len() as u64) as usize..]);
        }
        let current = match self.current.take() {
            Some(current) if self.position >= self.reached - self.recent.len() as u64 => current,
            _ => {
                (self.recent, self.reached) = (Vec::new(), 0);
                next_of(&mut self.inflations)?
            }
        };
        let current = self.current.insert(current);
        while self.reached <= self.position {
            self.recent.drain(..self.recent.len().saturating_sub(RECENT_BYTES));
            let kept = self.recent.len();
            let read = current.take(RECENT_BYTES as u64).read_to_end(&mut self.recent);
            self.reached += (self.recent.len() - kept) as u64;
            if read? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        Ok(&self.recent[self.recent.len() - (self.reached - self.position) as usize..])
    }
}

fn next_of<R>(inflations: &mut impl Iterator<Item = io::Result<R>>) -> io::Result<R> {
    inflations
        .next()
        .unwrap_or_else(|| Err(io::Error::other("its zips are nested too intricately, so unpack it first")))
}

impl<I: Iterator<Item = io::Result<R>>, R: Read> Read for Reinflated<I, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.ahead()?.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl<I, R> Seek for Reinflated<I, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = moved(self.position, self.size, to)?;
        Ok(self.position)
    }
}

pub fn moved(position: u64, end: u64, to: SeekFrom) -> io::Result<u64> {
    let target = match to {
        SeekFrom::Start(target) => Some(target),
        SeekFrom::Current(by) => position.checked_add_signed(by),
        SeekFrom::End(by) => end.checked_add_signed(by),
    };
    target.ok_or_else(|| io::ErrorKind::InvalidInput.into())
}
