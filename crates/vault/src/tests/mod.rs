//! Tests of the vault's files as a whole.

mod damage;
mod interruptions;

use std::fs;
use std::path::Path;

use rosemary_core::{Actor, Memory, Moment, Scope};
use tempfile::TempDir;

use crate::row::Columns;
use crate::{Passphrase, Vault};

fn phrase(text: &str) -> Option<Passphrase> {
    Some(Passphrase::new(text.into()).unwrap())
}

fn remember(vault: &Vault, text: &str) -> Memory {
    let now = Moment::now();
    let memory = Memory::new(text.into(), Scope::default(), now, now.time);
    vault.write(|db| db.add(&memory, Actor::User, now.time)).unwrap();
    memory
}

/// Also asserts that the vault is sound.
fn texts(vault: &Vault) -> Vec<String> {
    assert_eq!(vault.read(|db| db.faults()).unwrap(), [""; 0]);
    vault.read(|db| db.all("SELECT text FROM memories ORDER BY key", [], |row| row.column(0))).unwrap()
}

/// The folder as a kill at this instant would leave it.
fn killed(folder: &Path) -> TempDir {
    let left = TempDir::new().unwrap();
    for (name, bytes) in files_in(folder) {
        fs::write(left.path().join(name), bytes).unwrap();
    }
    left
}

fn files_in(folder: &Path) -> Vec<(String, Vec<u8>)> {
    // Windows lets nobody read what is locked. Neither kind of file holds anything that outlasts a kill.
    let is_locked = |name: &str| cfg!(windows) && (name.ends_with(".lock") || name.ends_with("-shm"));
    let names = fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter(|name| !is_locked(name)).map(|name| (name.clone(), fs::read(folder.join(name)).unwrap())).collect()
}
