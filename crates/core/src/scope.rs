//! Whose memories these are: a user, narrowed by an agent, a run and an app.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::{Error, Result};

const LONGEST_ID: usize = 256;

/// Values are literal: there are no wildcards.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Hash, Serialize, TS)]
pub struct Scope {
    pub user_id: String,
    pub agent_id: Option<String>,
    pub run_id: Option<String>,
    pub app_id: Option<String>,
}

impl Default for Scope {
    fn default() -> Self {
        Self::of_user("me")
    }
}

impl Scope {
    /// Without a user, the scope is that of `me`.
    pub fn new(user: Option<String>, agent: Option<String>, run: Option<String>, app: Option<String>) -> Result<Self> {
        for (name, id) in [("user", &user), ("agent", &agent), ("run", &run), ("app", &app)] {
            if id.as_ref().is_some_and(|id| id.trim().is_empty() || id.len() > LONGEST_ID) {
                return Err(Error::invalid(format!("The {name} needs a name of 1 to {LONGEST_ID} bytes.")));
            }
        }
        Ok(Self { user_id: user.unwrap_or(Self::default().user_id), agent_id: agent, run_id: run, app_id: app })
    }

    pub fn user(&self) -> &str {
        &self.user_id
    }

    pub fn of_user(user: &str) -> Self {
        Self { user_id: user.to_owned(), agent_id: None, run_id: None, app_id: None }
    }

    pub const FIELDS: [&str; 4] = ["user_id", "agent_id", "run_id", "app_id"];

    /// The value of one of [`Self::FIELDS`].
    pub fn field(&self, name: &str) -> Option<&str> {
        let values = [Some(&*self.user_id), self.agent_id.as_deref(), self.run_id.as_deref(), self.app_id.as_deref()];
        Self::FIELDS.into_iter().zip(values).find(|(field, _)| *field == name)?.1
    }

    /// Whether a read in this scope may see what was stored in `other`.
    pub fn covers(&self, other: &Self) -> bool {
        let narrowing =
            [(&self.agent_id, &other.agent_id), (&self.run_id, &other.run_id), (&self.app_id, &other.app_id)];
        self.user_id == other.user_id && narrowing.iter().all(|(ours, theirs)| ours.is_none() || ours == theirs)
    }
}
