//! The vault from outside: opening it, its passphrase, restoring a backup, and removing it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use rosemary_core::{Error, Moment, Result};
use rosemary_models::{Models, Store};
use rosemary_reading::model_error;
use rosemary_vault::files::{self, Alone};
use rosemary_vault::{Passphrase, Vault};

use super::keyring::Keyring;
use crate::backups::{self, AutomaticBackups};
use crate::engine::Engine;
use crate::erase;
use crate::facade::{App, Folders, Installer, Rosemary};

/// The folders that a web view makes for the window, under its identifier or its program's name.
const WEB_VIEW_FOLDERS: [&str; 2] = ["app.rosemary.desktop", "rosemary-desktop"];

/// A vault that is not open yet, for a program that has its passphrase.
#[derive(Clone, Debug)]
pub struct ClosedVault(Folders);

/// The vault's folder, and all that is done to the vault while it is closed.
#[derive(Clone, Debug)]
pub struct VaultFolder(Folders);

impl ClosedVault {
    /// Touches no file yet.
    pub fn new(folders: &Folders) -> Self {
        Self(folders.clone())
    }

    /// Creates the vault if there is none, encrypted if there is a passphrase. One that is not encrypted ignores it.
    pub fn open(&self, passphrase: Option<&Passphrase>) -> Result<Rosemary> {
        VaultFolder::new(&self.0).open(passphrase).map(Rosemary::from)
    }
}

/// What changes the vault's file needs it closed in every process: [`App::lock`] closes it in this one.
impl VaultFolder {
    /// Touches no file yet.
    pub fn new(folders: &Folders) -> Self {
        Self(folders.clone())
    }

    /// As [`ClosedVault::open`].
    pub fn open(&self, passphrase: Option<&Passphrase>) -> Result<App> {
        self.open_with(passphrase, Arc::new(Installer::new(&self.0).models()))
    }

    /// For the benchmark, which watches the models at work.
    pub fn open_with(&self, passphrase: Option<&Passphrase>, models: Arc<dyn Models>) -> Result<App> {
        if !self.exists() {
            backups::keep_for_good(&self.0.home)?;
        }
        let engine = Arc::new(Engine::new(Vault::open(&self.0.home, passphrase)?, models, Box::new(Moment::now)));
        erase::catch_up(&engine);
        Ok(App(Rosemary { engine }))
    }

    /// That in `ROSEMARY_PASSPHRASE`, or else that in the keyring.
    pub fn known_passphrase(&self) -> Result<Option<Passphrase>> {
        Passphrase::from_environment()?.map_or_else(|| self.keyring().read(), |passphrase| Ok(Some(passphrase)))
    }

    /// Sets, changes or removes it. If this is interrupted, the vault is whole and has the old one or the new.
    pub fn change_passphrase(&self, old: Option<&Passphrase>, new: Option<&Passphrase>) -> Result<()> {
        Alone::take(&self.0.home)?.rekey(old, new)?;
        if !self.is_in_keyring() {
            return Ok(());
        }
        self.keyring().write(new).map_err(|error| error.and("The vault's passphrase was changed all the same."))
    }

    /// Whether the user chose that. The keyring itself is not asked.
    pub fn is_in_keyring(&self) -> bool {
        self.keyring().is_used()
    }

    /// Lets the vault open without asking. `None` takes the passphrase out again.
    pub fn keep_in_keyring(&self, passphrase: Option<&Passphrase>) -> Result<()> {
        if passphrase.is_some() && !Vault::open(&self.0.home, passphrase)?.is_encrypted {
            return Err(Error::invalid("The vault has no passphrase. Set one first."));
        }
        self.keyring().write(passphrase)
    }

    /// Replaces the vault, even a damaged one, and so undoes all that came after the backup. `passphrase` is the backup's.
    /// Its clients are revoked, so nobody is left to lock out. Says whether the vault is now encrypted, which it is if the backup was.
    pub fn restore_backup(&self, backup: &Path, passphrase: Option<&Passphrase>) -> Result<bool> {
        let is_encrypted = Alone::take(&self.0.home)?.restore(backup, passphrase)?;
        let tidied = self.lock_clients(false).and(self.keyring().write(None));
        tidied.map(|()| is_encrypted).map_err(|error| error.and("The backup was restored all the same."))
    }

    /// They can be listed while the vault is locked or damaged.
    pub fn automatic_backups(&self) -> Result<AutomaticBackups> {
        AutomaticBackups::read(&self.0.home)
    }

    /// Shuts every client out, in every process, or lets them in again. Servers drop their keys and indexes.
    pub fn lock_clients(&self, locked: bool) -> Result<()> {
        match locked {
            true => files::create_private(&self.0.home.join(files::LOCKED)),
            false => files::remove(&self.0.home, [files::LOCKED]).map(drop),
        }
    }

    /// See [`Self::lock_clients`].
    pub fn are_clients_locked(&self) -> bool {
        files::is_locked(&self.0.home)
    }

    /// The port on which the user wants the window to serve clients, if on any.
    pub fn served_port(&self) -> Result<Option<u16>> {
        let path = self.0.home.join(files::PORT);
        let unreadable = |_| Error::invalid(format!("{} holds no port. Turn the server on again.", path.display()));
        match fs::read_to_string(&path) {
            Ok(port) => port.trim().parse().map(Some).map_err(unreadable),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Error::file(&path)(error)),
        }
    }

    /// `None` turns the serving off.
    pub fn set_served_port(&self, port: Option<u16>) -> Result<()> {
        let Some(port) = port else { return files::remove(&self.0.home, [files::PORT]).map(drop) };
        let path = self.0.home.join(files::PORT);
        files::create_private(&path).and_then(|()| fs::write(&path, port.to_string()).map_err(Error::file(&path)))
    }

    /// Whether the folder has a vault yet.
    pub fn exists(&self) -> bool {
        files::has_vault(&self.0.home)
    }

    /// Removes the vault with its settings, its passphrase from the keyring, and the web view's storage. It needs no
    /// passphrase. Returns the files and folders that went.
    pub fn remove_all(&self, with_models: bool) -> Result<Vec<PathBuf>> {
        let alone = Alone::take(&self.0.home)?;
        // A keyring that cannot be reached must not keep the vault on the disk.
        let forgotten = self.keyring().write(None);
        let mut removed = alone.remove_all()?;
        // Nor must a web view that is running, whose files Windows does not let go, keep the rest.
        let mut in_use = Ok(());
        for folder in web_view_folders() {
            match fs::remove_dir_all(&folder) {
                Ok(()) => removed.push(folder),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => in_use = in_use.and(Err(Error::file(&folder)(error))),
            }
        }
        if with_models {
            let models = Store::new(&self.0.models).remove_all();
            removed.extend(models.map_err(|error| model_error(error).and("All but the models was removed."))?);
        }
        in_use.and(forgotten).map(|()| removed).map_err(|error| error.and("All else was removed."))
    }

    fn keyring(&self) -> Keyring<'_> {
        Keyring(&self.0.home)
    }
}

impl Rosemary {
    /// Opens the vault, or creates it, with any passphrase that `ROSEMARY_PASSPHRASE` or the keyring has. No model is
    /// loaded until one is needed.
    pub fn open(folders: &Folders) -> Result<Self> {
        App::open(folders).map(Self::from)
    }

    /// Why a scrub that was pending, or the end of a lifetime, could not be carried out. It is tried at every start.
    pub fn unfinished_erasure(&self) -> Option<Error> {
        self.engine.unfinished()
    }
}

fn web_view_folders() -> impl Iterator<Item = PathBuf> {
    let on_macos = dirs::home_dir().map(|home| home.join("Library/WebKit")).filter(|_| cfg!(target_os = "macos"));
    let bases = [dirs::data_local_dir(), dirs::data_dir(), dirs::cache_dir(), dirs::config_dir(), on_macos];
    bases.into_iter().flatten().flat_map(|base| WEB_VIEW_FOLDERS.map(|name| base.join(name)))
}

impl App {
    /// As [`Rosemary::open`].
    pub fn open(folders: &Folders) -> Result<Self> {
        let closed = VaultFolder::new(folders);
        closed.open(closed.known_passphrase()?.as_ref())
    }

    /// Whether the vault has a passphrase.
    pub fn is_encrypted(&self) -> bool {
        self.engine.vault.is_encrypted
    }

    /// Drops the keys, the indexes and the models' caches. From then on every clone fails with [`crate::ErrorCode::Locked`].
    pub fn lock(&self) {
        self.engine.vault.close();
        self.engine.forget();
    }
}
