//! The vault's passphrase in the system's keyring, for those who ask for that.

use std::path::Path;

use rosemary_core::{Error, ErrorCode, Result};
use rosemary_vault::{Passphrase, files, reveal};

const SERVICE: &str = "rosemary";
/// An empty file beside the vault. Without it the keyring is left alone, since asking it may put up a dialog.
const MARKER: &str = "in-keyring";

/// That of the vault in this folder.
pub struct Keyring<'a>(pub &'a Path);

impl Keyring<'_> {
    pub fn is_used(&self) -> bool {
        self.0.join(MARKER).exists()
    }

    /// If the keyring fails, the vault counts as locked, so that the user is asked.
    pub fn read(&self) -> Result<Option<Passphrase>> {
        if !self.is_used() {
            return Ok(None);
        }
        match self.entry().and_then(|entry| entry.get_password()) {
            Ok(passphrase) => Passphrase::new(passphrase).map(Some),
            Err(keyring::Error::NoEntry) => Ok(None),
            Err(error) => Err(Error { code: ErrorCode::Locked, ..failure(error).and("Give the vault's passphrase.") }),
        }
    }

    /// `None` takes it out. The marker goes even if the keyring fails, so that one which is gone for good is no trap.
    pub fn write(&self, passphrase: Option<&Passphrase>) -> Result<()> {
        if let Some(passphrase) = passphrase {
            self.entry().and_then(|entry| entry.set_password(reveal(passphrase))).map_err(failure)?;
            return files::create_private(&self.0.join(MARKER));
        }
        if files::remove(self.0, [MARKER])?.is_empty() {
            return Ok(());
        }
        match self.entry().and_then(|entry| entry.delete_credential()) {
            Ok(()) | Err(keyring::Error::NoEntry) => Ok(()),
            Err(error) => Err(failure(error).and(&format!("Remove its entry for “{SERVICE}” yourself."))),
        }
    }

    fn entry(&self) -> keyring::Result<keyring::Entry> {
        let folder = self.0.canonicalize().map_err(|error| keyring::Error::PlatformFailure(error.into()))?;
        keyring::Entry::new(SERVICE, &folder.to_string_lossy())
    }
}

fn failure(error: keyring::Error) -> Error {
    let cause = keyring::Entry::store_status().as_ref().err().unwrap_or(&error);
    Error::new(
        ErrorCode::KeyringFailed,
        format!("Cannot use the system's keyring: {cause}. Check that one is running and unlocked."),
    )
}
