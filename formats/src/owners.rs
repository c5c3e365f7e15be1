//! One person's list may go to any user, but several people's memories are never mixed in one.

use crate::{Error, Result};

/// So much of a stranger's list waits to see whether a second user follows. Then the list is taken to have none.
const WAITING_BYTES: usize = 64 << 20;
/// What a waiting record takes beside its text.
const WAITING_OVERHEAD: usize = 200;

pub struct Owners<T> {
    /// Whose records go in, once that is settled.
    owner: Option<String>,
    /// The only user so far, if that is not the one who imports.
    stranger: Option<String>,
    waiting: Vec<T>,
    waiting_bytes: usize,
}

impl<T> Default for Owners<T> {
    fn default() -> Self {
        Self { owner: None, stranger: None, waiting: Vec::new(), waiting_bytes: 0 }
    }
}

impl<T> Owners<T> {
    /// Takes a record of `size` bytes that is `user`'s, and gives, in order, those that [`Self::check`] can now judge.
    pub fn admit(&mut self, record: T, size: usize, user: Option<&str>, importing: &str) -> Vec<T> {
        if let Some(user) = user.filter(|_| self.owner.is_none())
            && (user == importing || self.stranger.get_or_insert_with(|| user.to_owned()) != user)
        {
            (self.owner, self.stranger) = (Some(importing.to_owned()), None);
        }
        self.waiting.push(record);
        self.waiting_bytes = self.waiting_bytes.saturating_add(size + WAITING_OVERHEAD);
        if self.stranger.is_some() && self.waiting_bytes <= WAITING_BYTES { Vec::new() } else { self.release() }
    }

    /// Gives the records that wait, whose user is then taken for the only one.
    pub fn release(&mut self) -> Vec<T> {
        self.owner = self.owner.take().or(self.stranger.take());
        self.waiting_bytes = 0;
        std::mem::take(&mut self.waiting)
    }

    pub fn check(&self, user: Option<&str>) -> Result<()> {
        let Some(other) = user.filter(|user| self.owner.as_deref() != Some(user)) else { return Ok(()) };
        let shown: String = other.chars().take(256).collect();
        Err(Error::of(format!("The file has several users, and this is of {shown:?}. Import it as that user.")))
    }
}
