//! The user's list of clients: adding one, choosing what it may read, and revoking it.

use rosemary_core::{Category, Client, Error, ErrorCode, Result, Rights, Scope};
use rosemary_vault::Db;
use sha2::{Digest, Sha256};

use crate::facade::App;

const NAME_CHARS: usize = 64;
const TOKEN_PREFIX: &str = "rosemary_";

impl App {
    /// Gives the client's token, of which the vault keeps only a hash. A revoked client's name may be used again, and
    /// then has its visits still.
    pub fn add_client(&self, name: &str, rights: Rights) -> Result<String> {
        let name = checked_name(name)?;
        Scope::new(rights.user_id.clone(), None, None, None)?;
        let rights = Rights { shared: only_sensitive(&rights.shared)?, ..rights };
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(Error::internal)?;
        let token = format!("{TOKEN_PREFIX}{}", hex::encode(secret));
        self.engine.vault.write(|db| match db.client(name)? {
            Some(known) if known.revoked_at.is_none() => Err(Error::invalid(format!(
                "There is already a client named {}. Choose another name, or revoke that one first.",
                known.name
            ))),
            _ => db.put_client(name, &hash(&token), &rights, self.engine.now().time),
        })?;
        Ok(token)
    }

    /// By name, with the revoked ones last.
    pub fn clients(&self) -> Result<Vec<Client>> {
        self.engine.vault.read(|db| db.clients())
    }

    /// The one of this name, in any letter case, unless it has been revoked.
    pub fn active_client(&self, name: &str) -> Result<Client> {
        let client = self.engine.vault.read(|db| db.client(name.trim()))?;
        client.filter(|client| client.revoked_at.is_none()).ok_or_else(|| {
            Error::new(ErrorCode::NotFound, "No client has that name, or it has been revoked. Add it first.")
        })
    }

    /// Its next request is refused, in every process. What it wrote stays.
    pub fn revoke_client(&self, name: &str) -> Result<Client> {
        self.engine.vault.write(|db| {
            db.revoke_clients(Some(&known(db, name)?.name), self.engine.now().time)?;
            known(db, name)
        })
    }

    /// Takes a revoked client off the list. What it wrote stays, and adding its name again shows its visits again.
    pub fn remove_client(&self, name: &str) -> Result<()> {
        self.engine.vault.write(|db| match known(db, name)? {
            client if client.revoked_at.is_some() => db.remove_client(&client.name),
            client => Err(Error::invalid(format!("{} can still connect. Revoke it first.", client.name))),
        })
    }

    /// Lets a client read these sensitive categories, and no other of them.
    pub fn share_with_client(&self, name: &str, categories: &[Category]) -> Result<Client> {
        let shared = only_sensitive(categories)?;
        self.engine.vault.write(|db| {
            db.share_with_client(&known(db, name)?.name, &shared)?;
            known(db, name)
        })
    }
}

/// A token has 256 random bits, so a quick hash without salt is as good as a slow one.
pub(super) fn hash(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}

pub(super) fn known(db: &Db, name: &str) -> Result<Client> {
    let missing = || Error::new(ErrorCode::NotFound, "No client has that name. List the clients to see their names.");
    db.client(name.trim())?.ok_or_else(missing)
}

/// A name goes into other programs' settings and into shell commands, so it holds nothing that they treat specially.
fn checked_name(name: &str) -> Result<&str> {
    let name = name.trim();
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || " -_.".contains(c));
    if is_plain && name.starts_with(char::is_alphanumeric) && name.chars().count() <= NAME_CHARS {
        return Ok(name);
    }
    Err(Error::invalid(format!(
        "A client's name has up to {NAME_CHARS} letters, digits, spaces, hyphens, underscores and dots, \
         and starts with a letter or a digit."
    )))
}

fn only_sensitive(categories: &[Category]) -> Result<Vec<Category>> {
    if let Some(plain) = categories.iter().find(|category| !category.is_sensitive()) {
        let name = format!("{plain:?}").to_lowercase();
        return Err(Error::invalid(format!("The category {name} is not sensitive, so every client reads it already.")));
    }
    Ok(Category::ALL.into_iter().filter(|category| categories.contains(category)).collect())
}
