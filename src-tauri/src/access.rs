//! The window's hold on the vault: open with its worker, or closed with what it takes to open it again.

use rosemary_memory::internal::{App, Background, VaultFolder};
use rosemary_memory::{Error, ErrorCode, Folders, Passphrase, Result};

#[derive(Default)]
pub struct Access {
    /// Opened by the first command that needs it, so that the window can show a failure and try again.
    app: Option<App>,
    background: Option<Background>,
    key: Key,
}

/// How a closed vault is opened.
#[derive(Default)]
pub enum Key {
    /// With no passphrase, or with that of the environment or the keyring.
    #[default]
    Found,
    /// Kept while the vault is open, so that a refused restore does not leave it locked.
    Typed(Passphrase),
    /// The user locked it. Only a typed passphrase opens it, whatever the keyring holds.
    Withheld,
    /// Opening it would make a new vault.
    Removed,
}

impl Access {
    pub fn app(&mut self) -> Result<App> {
        if let Some(app) = &self.app {
            return Ok(app.clone());
        }
        let app = match &self.key {
            Key::Found => App::open(&Folders::from_environment()?)?,
            Key::Typed(passphrase) => closed_vault()?.open(Some(passphrase))?,
            Key::Withheld => return Err(Error::new(ErrorCode::Locked, "The vault is locked. Type its passphrase.")),
            Key::Removed => return Err(Error::new(ErrorCode::NotFound, "The vault was removed. Restart Rosemary.")),
        };
        Ok(self.app.insert(app).clone())
    }

    /// Starts a worker, in place of that of a page that has since been reloaded.
    pub fn watch(&mut self, on_change: impl Fn() + Send + Sync + 'static) -> Result<()> {
        self.background = Some(self.app()?.background(on_change));
        Ok(())
    }

    pub fn unlock(&mut self, passphrase: Passphrase) -> Result<()> {
        let app = closed_vault()?.open(Some(&passphrase))?;
        self.close();
        (self.app, self.key) = (Some(app), Key::Typed(passphrase));
        closed_vault()?.lock_clients(false)
    }

    /// Closes the vault for `work`, which says how it opens afterwards. If that fails, it opens as before.
    pub fn while_closed<T>(&mut self, work: impl FnOnce() -> Result<(Key, T)>) -> Result<T> {
        self.close();
        let (key, outcome) = work()?;
        self.key = key;
        Ok(outcome)
    }

    pub fn is_removed(&self) -> bool {
        matches!(self.key, Key::Removed)
    }

    /// The worker stops first and in good order, so that closing does not count as a job's failure.
    pub fn close(&mut self) {
        self.background = None;
        if let Some(app) = self.app.take() {
            app.lock();
        }
    }
}

impl From<Option<Passphrase>> for Key {
    fn from(passphrase: Option<Passphrase>) -> Self {
        passphrase.map_or(Self::Found, Self::Typed)
    }
}

pub fn closed_vault() -> Result<VaultFolder> {
    Ok(VaultFolder::new(&Folders::from_environment()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_locked_or_removed_vault_is_not_opened_by_the_next_command() {
        for (key, code) in [(Key::Withheld, ErrorCode::Locked), (Key::Removed, ErrorCode::NotFound)] {
            let mut access = Access::default();
            access.while_closed(|| Ok((key, ()))).unwrap();
            access.while_closed::<()>(|| Err(Error::new(ErrorCode::VaultBusy, "Busy."))).unwrap_err();
            assert_eq!(access.app().err().map(|error| error.code), Some(code));
        }
    }
}
