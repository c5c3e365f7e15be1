//! Who writes, and which memories they can reach.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use rosemary_core::{Action, Actor, Client, Error, ErrorCode, Id, Memory, Result, Scope, Time, Visibility};
use rosemary_vault::Db;

use super::Intake;

/// One reason for all that is kept back, since the true one would tell a client what it may not read.
pub const WITHHELD: &str =
    "The user's rules keep this from clients: it is waiting for their review, or was not stored.";

/// One author's hold on one transaction.
pub struct Writer<'a> {
    pub(super) db: &'a Db<'a>,
    pub(super) author: Author<'a>,
    /// `None` reaches all that the author's rights do.
    scope: Option<&'a Scope>,
    pub(super) now: Time,
    /// By user. Each reads all of that user's tombstones.
    intakes: RefCell<HashMap<String, Rc<Intake>>>,
}

#[derive(Clone, Copy)]
pub enum Author<'a> {
    Owner,
    Import,
    Client(&'a Client, &'a Visibility),
}

impl<'a> Writer<'a> {
    pub fn new(db: &'a Db<'a>, author: Author<'a>, scope: Option<&'a Scope>, now: Time) -> Result<Self> {
        if let Author::Client(client, _) = author {
            client.refuse_if_read_only()?;
        }
        Ok(Self { db, author, scope, now, intakes: RefCell::default() })
    }

    /// Every call by id starts here, so its scope is checked in the transaction that writes.
    pub fn memory(&self, id: Id<Memory>) -> Result<Memory> {
        match self.author {
            Author::Client(_, visibility) => {
                let is_in_reach = |memory: &Memory| visibility.admits(memory) && self.covers(&memory.scope);
                self.db.find_memory(id)?.filter(is_in_reach).ok_or_else(|| not_found(id))
            }
            Author::Owner | Author::Import => self.db.memory_within(self.scope, id),
        }
    }

    /// The first three gates, for what is to be stored in `scope`.
    pub fn intake(&self, scope: &Scope) -> Result<Rc<Intake>> {
        if !self.covers(scope) {
            return Err(Error::new(
                ErrorCode::NotAllowed,
                "That is outside this request's scope. Nothing was changed.",
            ));
        }
        let mut intakes = self.intakes.borrow_mut();
        if !intakes.contains_key(scope.user()) {
            intakes.insert(scope.user().to_owned(), Intake::new(self.db, scope.user())?.into());
        }
        Ok(intakes[scope.user()].clone())
    }

    /// Changes a memory, with a history event that names the author.
    pub(super) fn commit(&self, id: Id<Memory>, action: Action, edit: impl FnOnce(&mut Memory)) -> Result<Memory> {
        let client = self.author.client().map(|client| client.name.as_str());
        self.db.change_for(client, id, (action, self.author.actor(), self.now), edit)
    }

    /// As [`Self::commit`], where what changed is kept beside the memory. It leaves an event whatever `edit` does.
    pub(super) fn commit_anyway(
        &self,
        id: Id<Memory>,
        action: Action,
        edit: impl FnOnce(&mut Memory),
    ) -> Result<Memory> {
        self.commit(id, action, |memory| {
            edit(memory);
            memory.updated_at = self.now;
        })
    }

    fn covers(&self, scope: &Scope) -> bool {
        let own_user = self.author.client().and_then(|client| client.rights.user_id.as_deref());
        own_user.is_none_or(|user| user == scope.user()) && self.scope.is_none_or(|own| own.covers(scope))
    }
}

impl<'a> Author<'a> {
    pub fn actor(self) -> Actor {
        match self {
            Self::Owner => Actor::User,
            Self::Import => Actor::Import,
            Self::Client(..) => Actor::Client,
        }
    }

    pub fn client(self) -> Option<&'a Client> {
        match self {
            Self::Client(client, _) => Some(client),
            Self::Owner | Self::Import => None,
        }
    }
}

/// The same for a memory that is hidden as for one that never was.
pub fn not_found(id: Id<Memory>) -> Error {
    Error::new(ErrorCode::NotFound, format!("No memory has the id {id}. Search or list to see the ids."))
}
