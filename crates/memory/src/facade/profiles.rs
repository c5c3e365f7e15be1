//! The vault's users, which the window calls profiles, and the one that the window is in.

use std::collections::BTreeSet;

use rosemary_core::{Error, Result, Scope};
use serde::Serialize;
use ts_rs::TS;

use crate::facade::App;

/// At four bytes each, they still fit a scope.
const NAME_CHARS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Profile {
    pub name: String,
    /// Deleted ones are not counted.
    pub memories: usize,
    pub conversations: usize,
}

impl App {
    /// By name: each that holds anything, be it only a rule or a client, and the current one.
    pub fn profiles(&self) -> Result<Vec<Profile>> {
        self.engine.vault.read(|db| {
            let names: BTreeSet<String> = db.profiles()?.into_iter().chain([db.profile()?.user_id]).collect();
            let profile = |name: String| {
                Ok(Profile { memories: db.count_memories(&name)?, conversations: db.count_conversations(&name)?, name })
            };
            names.into_iter().map(profile).collect()
        })
    }

    /// It is `me` until another is chosen, and again once all of that one has been erased.
    pub fn current_profile(&self) -> Result<Scope> {
        self.engine.vault.read(|db| db.profile())
    }

    /// A profile needs no making: any name is one, unless it differs from another's only in letter case.
    pub fn choose_profile(&self, name: &str) -> Result<Scope> {
        self.engine.vault.write(|db| {
            let known: Vec<String> = db.profiles()?.into_iter().chain([db.profile()?.user_id]).collect();
            // Another program may have made a user whose name is long, or ends in a space.
            let exact = [name, name.trim()].into_iter().find(|name| known.iter().any(|it| it == name));
            let scope = exact.map_or_else(|| new_profile(name.trim(), &known), |name| Ok(Scope::of_user(name)))?;
            db.set_profile(&scope).map(|()| scope)
        })
    }
}

fn new_profile(name: &str, known: &[String]) -> Result<Scope> {
    if name.is_empty() {
        return Err(Error::invalid("A profile needs a name."));
    }
    if name.chars().nth(NAME_CHARS).is_some() {
        return Err(Error::invalid(format!("That name is too long. Use at most {NAME_CHARS} characters.")));
    }
    let is_alike = |other: &str| other.trim().to_lowercase() == name.to_lowercase();
    match known.iter().find(|other| is_alike(other)) {
        Some(other) => Err(Error::invalid(format!("There is already a profile named “{other}”. Choose another name."))),
        // The first profile is not listed while it is empty, but it comes back.
        None if is_alike(Scope::default().user()) => Ok(Scope::default()),
        None => Ok(Scope::of_user(name)),
    }
}
