//! A server's hold on the vault: opened for the first request, and let go whenever the user needs it closed.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use super::session::{HOW_TO_ADD, locked};
use super::{Client, Credential, Session};
use crate::vault::files;
use crate::{Background, ClosedVault, Error, ErrorCode, Folders, Passphrase, Result, Rosemary, Time};

const POLL: Duration = Duration::from_millis(200);

/// Lets clients in, unless the vault is locked. Clones share one vault.
#[derive(Clone)]
pub struct Gate(Arc<Inner>);

struct Inner {
    folders: Folders,
    source: Source,
    /// When each client that came by name was added.
    named: Mutex<HashMap<String, Time>>,
}

enum Source {
    Own { passphrase: Option<Passphrase>, open: Mutex<Option<Open>> },
    Lent(Box<dyn Fn() -> Result<Rosemary> + Send + Sync>),
}

struct Open {
    app: Rosemary,
    worker: Option<Background>,
}

impl Gate {
    /// It opens the vault when that is first needed, and works its queue from then on. Without a passphrase, it uses
    /// [`ClosedVault::known_passphrase`].
    pub fn new(folders: &Folders, passphrase: Option<Passphrase>) -> Self {
        let source = Source::Own { passphrase, open: Mutex::default() };
        let inner = Arc::new(Inner { folders: folders.clone(), source, named: Mutex::default() });
        let watched = Arc::downgrade(&inner);
        thread::spawn(move || watch(&watched));
        Self(inner)
    }

    /// For a program that opens the vault and works its queue itself. `app` is asked at each request.
    pub fn through(folders: &Folders, app: impl Fn() -> Result<Rosemary> + Send + Sync + 'static) -> Self {
        Self(Arc::new(Inner { folders: folders.clone(), source: Source::Lent(Box::new(app)), named: Mutex::default() }))
    }

    /// Fails with [`ErrorCode::UnknownClient`] or [`ErrorCode::Locked`] for one who may not come in.
    pub fn admit(&self, credential: Credential) -> Result<Session> {
        if !ClosedVault::new(&self.0.folders).exists() {
            return Err(credential.unknown());
        }
        let session = Session { app: self.0.app()?, credential };
        let Client { name, created_at, .. } = session.client()?;
        // A revoked program that is still running must not get the rights of a new client of its name.
        let is_named = matches!(session.credential, Credential::Name(_));
        if is_named && *lock(&self.0.named).entry(name).or_insert(created_at) != created_at {
            let message =
                "This client was revoked, and then added again. Restart the program to connect as the new one.";
            return Err(Error::new(ErrorCode::UnknownClient, message));
        }
        Ok(session)
    }

    /// That of the only client, for a program that was not told its name.
    pub fn sole_client(&self) -> Result<Credential> {
        let exists = ClosedVault::new(&self.0.folders).exists();
        let mut clients = if exists { self.0.app()?.clients()? } else { Vec::new() };
        // Otherwise, revoking this program's client would hand it the rights of another.
        let message = match (clients.pop(), clients.is_empty()) {
            (Some(only), true) => return Ok(Credential::Name(only.name)),
            (Some(_), false) => "The vault has had several clients. Name one with --client.".into(),
            (None, _) => format!("The vault has no client. {HOW_TO_ADD}"),
        };
        Err(Error::new(ErrorCode::UnknownClient, message))
    }

    /// Starts on the queue without waiting for a request.
    pub fn open(&self) -> Result<()> {
        self.0.app().map(drop)
    }

    /// Stops the work on the queue in good order, and closes the vault. The next request opens it again.
    pub fn close(&self) {
        self.0.close();
    }
}

impl Inner {
    fn app(&self) -> Result<Rosemary> {
        self.check()?;
        let (passphrase, mut open) = match &self.source {
            Source::Own { passphrase, open } => (passphrase, lock(open)),
            Source::Lent(app) => return app(),
        };
        if let Some(open) = &*open {
            return Ok(open.app.clone());
        }
        let app = match passphrase {
            Some(passphrase) => ClosedVault::new(&self.folders).open(Some(passphrase)),
            None => Rosemary::open(&self.folders),
        };
        let app = app.map_err(|error| match error.code {
            ErrorCode::Locked | ErrorCode::WrongPassphrase => Error::new(
                ErrorCode::Locked,
                "The vault is locked, and this program does not have its passphrase. \
                 Keep that in the keyring, with `rosemary passphrase keyring`, or set ROSEMARY_PASSPHRASE.",
            ),
            _ => error,
        })?;
        *open = Some(Open { worker: Some(app.background(|| {})), app: app.clone() });
        Ok(app)
    }

    fn check(&self) -> Result<()> {
        if files::is_locked(&self.folders.home) {
            return Err(locked());
        }
        if files::is_wanted_alone(&self.folders.home) {
            return Err(Error::new(ErrorCode::VaultBusy, "The vault's file is being replaced. Try again shortly."));
        }
        Ok(())
    }

    fn close(&self) {
        if let Source::Own { open, .. } = &self.source {
            *lock(open) = None;
        }
    }
}

impl Drop for Open {
    /// The worker stops first, so that closing does not count as a job's failure.
    fn drop(&mut self) {
        self.worker = None;
        self.app.lock();
    }
}

/// A lock must take the keys and indexes out of an idle server too.
fn watch(gate: &Weak<Inner>) {
    while let Some(inner) = gate.upgrade() {
        if inner.check().is_err() {
            inner.close();
        }
        drop(inner);
        thread::sleep(POLL);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
