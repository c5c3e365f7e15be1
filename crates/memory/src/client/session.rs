//! Who is asking, and whose memories the request may reach.

use std::collections::BTreeSet;

use rosemary_core::{Client, Error, ErrorCode, Filter, Result, Scope, Visibility};
use rosemary_models::Cancel;
use rosemary_vault::{Db, Subject, files};

use super::register::hash;
use crate::facade::App;
use crate::queue::{self, Reach};

/// Each has indexes of their own, and only a few users' stay in RAM.
const MOST_USERS: usize = 8;
/// The profile of what a client for any user files under an agent, a run or an app alone. It must not be the owner's.
const NO_USER: &str = "no-user";

#[derive(Clone)]
#[non_exhaustive]
pub enum Credential {
    Token(String),
    /// For a program that the user's own account has started, which could open the vault anyway.
    Name(String),
}

/// A client's use of the vault. Each call checks its rights anew, and blocks.
#[derive(Clone)]
pub struct Session {
    pub(super) app: App,
    pub(super) credential: Credential,
}

/// The parts of a scope that a request names. They can only narrow the client's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Within {
    pub user_id: Option<String>,
    pub agent_id: Option<String>,
    pub run_id: Option<String>,
    pub app_id: Option<String>,
}

/// The memories that a list or a search is over.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Selection {
    pub within: Within,
    /// It may name the user, or a few, in place of `within`.
    pub filter: Option<Filter>,
    pub show_expired: bool,
}

impl Session {
    /// Its record as it stands now.
    pub fn client(&self) -> Result<Client> {
        self.app.engine.vault.read(|db| self.identify(db))
    }

    pub(super) fn identify(&self, db: &Db) -> Result<Client> {
        if files::is_locked(self.app.engine.vault.folder()) {
            return Err(locked());
        }
        let client = match &self.credential {
            Credential::Token(token) => db.client_with_token(&hash(token))?,
            Credential::Name(name) => db.client(name.trim())?,
        };
        client.filter(|client| client.revoked_at.is_none()).ok_or_else(|| self.credential.unknown())
    }

    pub(super) fn read<T>(&self, work: impl FnOnce(&Db, &Client, &Visibility) -> Result<T>) -> Result<T> {
        self.app.engine.vault.read(|db| self.as_client(db, work))
    }

    /// The client is looked up inside the transaction, so nothing is written or logged after its revocation.
    pub(super) fn write<T>(&self, work: impl FnOnce(&Db, &Client, &Visibility) -> Result<T>) -> Result<T> {
        self.app.engine.vault.write(|db| self.as_client(db, work))
    }

    fn as_client<T>(&self, db: &Db, work: impl FnOnce(&Db, &Client, &Visibility) -> Result<T>) -> Result<T> {
        let client = self.identify(db)?;
        work(db, &client, &Visibility::new(client.rights.clone(), db.urgent_labels()?))
    }

    /// Labels what the user has just written or corrected, which would otherwise be missing for a moment.
    pub(super) fn catch_up(&self) -> Result<()> {
        let engine = &self.app.engine;
        for id in engine.vault.read(|db| self.identify(db).and_then(|_| db.urgent_labels()))? {
            match queue::work(engine, Reach::Only(Subject::Memory(id)), &mut |_| {}, &Cancel::default()) {
                // It stays hidden, and the queue shows the user why. A list needs no model for the rest.
                Err(error) if error.code == ErrorCode::ModelMissing => break,
                outcome => drop(outcome?),
            }
        }
        Ok(())
    }

    /// The one scope in which to write.
    pub(super) fn scope(&self, client: &Client, within: &Within) -> Result<Scope> {
        if *within == Within::default() {
            refuse_unnamed(client)?;
        }
        within.scope_for(client, within.user_id.clone())
    }

    /// One for each user whom the selection names.
    pub(super) fn scopes(&self, client: &Client, Selection { within, filter, .. }: &Selection) -> Result<Vec<Scope>> {
        let filters_on = |fields: &[&str]| filter.as_ref().is_some_and(|filter| filter.tests_any(fields));
        if *within == Within::default() && !filters_on(&Scope::FIELDS) {
            refuse_unnamed(client)?;
        }
        let users = match (&within.user_id, filter) {
            (None, Some(filter)) => filter.users(),
            (user, _) => BTreeSet::from([user.clone()]),
        };
        let is_open = users.iter().all(Option::is_none) && filters_on(&["user_id"]);
        if client.rights.user_id.is_none() && is_open || users.len() > MOST_USERS {
            return Err(Error::invalid(format!(
                "A request cannot range over users. Give user_id as one name, or as a list of up to {MOST_USERS}."
            )));
        }
        let mut scopes = Vec::new();
        for user in users {
            let scope = within.scope_for(client, user)?;
            scopes.extend((!scopes.contains(&scope)).then_some(scope));
        }
        Ok(scopes)
    }
}

impl Within {
    pub(super) fn scope_for(&self, client: &Client, user: Option<String>) -> Result<Scope> {
        let parts = [&user, &self.agent_id, &self.run_id, &self.app_id];
        if parts.iter().any(|part| part.as_deref() == Some("*")) {
            return Err(Error::invalid("A scope has no wildcards. Give a name in place of *."));
        }
        if let (Some(own), Some(asked)) = (&client.rights.user_id, &user)
            && own != asked
        {
            let message = format!("This client may use only the profile {own:?}. Give that as user_id, or none.");
            return Err(Error::new(ErrorCode::NotAllowed, message));
        }
        let Self { agent_id, run_id, app_id, .. } = self.clone();
        let user = client.rights.user_id.clone().or(user).unwrap_or_else(|| NO_USER.into());
        Scope::new(Some(user), agent_id, run_id, app_id)
    }
}

impl Credential {
    pub(super) fn unknown(&self) -> Error {
        let cause = match self {
            Self::Token(_) => "That token is wrong, or has been revoked.".into(),
            Self::Name(name) => format!("No client is named {name:?}, or it has been revoked."),
        };
        Error::new(ErrorCode::UnknownClient, format!("{cause} {HOW_TO_ADD}"))
    }
}

/// An app that forgets its `user_id` would mix the memories of all its users.
fn refuse_unnamed(client: &Client) -> Result<()> {
    match client.rights.user_id {
        Some(_) => Ok(()),
        None => Err(Error::invalid(
            "This client may use any user's memories, so say whose: give user_id, agent_id, run_id or app_id.",
        )),
    }
}

pub(super) const HOW_TO_ADD: &str = "Add a client on Rosemary's Connections screen, or with `rosemary clients add`.";

pub(super) fn locked() -> Error {
    Error::new(ErrorCode::Locked, "The vault is locked. Unlock it in Rosemary's window, or with `rosemary unlock`.")
}
