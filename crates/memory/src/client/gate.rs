//! A server's hold on the vault: opened for the first request, and let go whenever the user needs it closed.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use rosemary_core::{Client, Error, ErrorCode, Result, Time};
use rosemary_vault::{Passphrase, files};

use super::session::{HOW_TO_ADD, locked};
use super::{Credential, Session};
use crate::background::Background;
use crate::facade::{App, Folders, VaultFolder};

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
    Lent(Box<dyn Fn() -> Result<App> + Send + Sync>),
}

struct Open {
    app: App,
    worker: Option<Background>,
}

impl Gate {
    /// It opens the vault when that is first needed, and works its queue from then on. Without a passphrase, it uses
    /// [`VaultFolder::known_passphrase`].
    pub fn new(folders: &Folders, passphrase: Option<Passphrase>) -> Self {
        let source = Source::Own { passphrase, open: Mutex::default() };
        let inner = Arc::new(Inner { folders: folders.clone(), source, named: Mutex::default() });
        let watched = Arc::downgrade(&inner);
        thread::spawn(move || watch(&watched));
        Self(inner)
    }

    /// For a program that opens the vault and works its queue itself. `app` is asked at each request.
    pub fn through(folders: &Folders, app: impl Fn() -> Result<App> + Send + Sync + 'static) -> Self {
        Self(Arc::new(Inner { folders: folders.clone(), source: Source::Lent(Box::new(app)), named: Mutex::default() }))
    }

    /// Fails with [`ErrorCode::UnknownClient`] or [`ErrorCode::Locked`] for one who may not come in.
    pub fn admit(&self, credential: Credential) -> Result<Session> {
        if !VaultFolder::new(&self.0.folders).exists() {
            return Err(match credential {
                Credential::Name(_) => self.0.no_vault(),
                Credential::Token(_) => credential.unknown(),
            });
        }
        let session = Session { app: self.0.app()?, credential };
        let Client { name, created_at, .. } = session.client()?;
        if matches!(session.credential, Credential::Name(_)) {
            self.recognise(name, created_at)?;
        }
        Ok(session)
    }

    /// A revoked program that is still running must not get the rights of a new client of its name.
    pub fn recognise(&self, name: String, created_at: Time) -> Result<()> {
        if *lock(&self.0.named).entry(name).or_insert(created_at) == created_at {
            return Ok(());
        }
        let message = "This client was revoked, and then added again. Restart the program to connect as the new one.";
        Err(Error::new(ErrorCode::UnknownClient, message))
    }

    /// Where a window answers for the programs that lack the vault's passphrase.
    pub fn relay_socket(&self) -> PathBuf {
        self.0.folders.home.join(files::RELAY)
    }

    /// That of the only client, for a program that was not told its name.
    pub fn sole_client(&self) -> Result<Credential> {
        if !VaultFolder::new(&self.0.folders).exists() {
            return Err(self.0.no_vault());
        }
        let mut clients = self.0.app()?.clients()?;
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
    fn app(&self) -> Result<App> {
        self.check()?;
        let (passphrase, mut open) = match &self.source {
            Source::Own { passphrase, open } => (passphrase, lock(open)),
            Source::Lent(app) => return app(),
        };
        if let Some(open) = &*open {
            return Ok(open.app.clone());
        }
        let app = match passphrase.as_ref().map(|given| VaultFolder::new(&self.folders).open(Some(given))) {
            // After a change of passphrase, the keyring may have the new one.
            None | Some(Err(Error { code: ErrorCode::WrongPassphrase, .. })) => App::open(&self.folders),
            Some(opened) => opened,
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

    /// An assistant may start this program without the variables that lead to the user's vault.
    fn no_vault(&self) -> Error {
        let message = format!(
            "There is no vault in {}. If yours is elsewhere, set ROSEMARY_HOME in the assistant's settings. {HOW_TO_ADD}",
            self.folders.home.display()
        );
        Error::new(ErrorCode::UnknownClient, message)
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
