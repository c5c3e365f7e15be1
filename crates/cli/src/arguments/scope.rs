//! The flags that say whose memories a command works on.

use clap::Args;
use rosemary_memory::{Result, Scope};

#[derive(Args)]
#[command(next_help_heading = "Scope")]
pub struct ScopeFlags {
    /// Whose memories these are; the window calls this a profile [default: me]
    #[arg(long, global = true, value_name = "NAME")]
    user: Option<String>,
    /// Narrow the scope to this agent
    #[arg(long, global = true, value_name = "NAME")]
    agent: Option<String>,
    /// Narrow the scope to this run
    #[arg(long, global = true, value_name = "NAME")]
    run: Option<String>,
    /// Narrow the scope to this app
    #[arg(long, global = true, value_name = "NAME")]
    app: Option<String>,
}

impl ScopeFlags {
    pub fn or_default(self) -> Result<Scope> {
        Scope::new(self.user, self.agent, self.run, self.app)
    }

    /// For commands that reach every scope unless one is named.
    pub fn if_given(self) -> Result<Option<Scope>> {
        let is_given = [&self.user, &self.agent, &self.run, &self.app].iter().any(|flag| flag.is_some());
        is_given.then(|| self.or_default()).transpose()
    }
}
