//! The vault's users, which the window calls profiles, and the one that the window is in.

use std::collections::BTreeSet;

use rosemary_core::{Result, Scope};
use serde::Serialize;
use ts_rs::TS;

use crate::facade::App;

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

    /// A profile needs no making: any name is one.
    pub fn choose_profile(&self, name: &str) -> Result<Scope> {
        let as_given = Scope::new(Some(name.into()), None, None, None)?;
        self.engine.vault.write(|db| {
            // Another program may have made a user whose name ends in a space.
            let scope = if db.profiles()?.contains(&as_given.user_id) { as_given } else { Scope::of_user(name.trim()) };
            db.set_profile(&scope).map(|()| scope)
        })
    }
}
