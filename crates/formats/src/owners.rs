//! One person's records may go to any user, but several people's are never mixed in one.

use crate::{Error, Importing, Result};

/// So much of a stranger's list waits to see whether a second user follows. Then the list is taken to have none.
const WAITING_BYTES: usize = 64 << 20;
/// What a waiting record takes beside its text.
const WAITING_OVERHEAD: usize = 200;

pub struct Owners<T> {
    owner: Owner,
    waiting: Vec<T>,
    waiting_bytes: usize,
}

/// A JSON record that names its user.
pub struct Owned {
    pub place: String,
    pub user: String,
    pub written: String,
}

/// Whose records go in.
enum Owner {
    Unknown,
    /// The only user so far, who is not the one who imports.
    Perhaps(String),
    Stranger(String),
    Importer,
}

impl<T> Default for Owners<T> {
    fn default() -> Self {
        Self { owner: Owner::Unknown, waiting: Vec::new(), waiting_bytes: 0 }
    }
}

impl<T> Owners<T> {
    /// Takes a record of `size` bytes that is `user`'s, and gives, in order, those that [`Self::check`] can now judge.
    pub fn admit(&mut self, record: T, size: usize, user: Option<&str>, importing: Importing) -> Vec<T> {
        match (&self.owner, user) {
            (Owner::Unknown, Some(user)) if importing.has_account(user) => self.owner = Owner::Importer,
            (Owner::Unknown, Some(user)) => self.owner = Owner::Perhaps(user.to_owned()),
            (Owner::Perhaps(first), Some(user)) if first != user => self.owner = Owner::Importer,
            _ => {}
        }
        self.waiting.push(record);
        self.waiting_bytes = self.waiting_bytes.saturating_add(size + WAITING_OVERHEAD);
        let must_wait = matches!(self.owner, Owner::Perhaps(_)) && self.waiting_bytes <= WAITING_BYTES;
        if must_wait { Vec::new() } else { self.release() }
    }

    /// Gives the records that wait, whose user is then taken for the only one.
    pub fn release(&mut self) -> Vec<T> {
        if let Owner::Perhaps(only) = &mut self.owner {
            self.owner = Owner::Stranger(std::mem::take(only));
        }
        self.waiting_bytes = 0;
        std::mem::take(&mut self.waiting)
    }

    pub fn takes(&self, user: &str, importing: Importing) -> bool {
        match &self.owner {
            Owner::Stranger(owner) => owner == user,
            _ => importing.has_account(user),
        }
    }

    pub fn check(&self, user: Option<&str>, importing: Importing) -> Result<()> {
        let Some(other) = user.filter(|user| !self.takes(user, importing)) else { return Ok(()) };
        let shown: String = other.chars().take(256).collect();
        Err(Error::of(format!("The file has several users, and this is of {shown:?}. Import it as that user.")))
    }
}
