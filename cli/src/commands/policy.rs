//! `policy`: what may be remembered.

use anyhow::Result;
use rosemary_memory::{About, Rule};

use super::Invocation;
use crate::arguments::{Policy, PolicyChange};
use crate::terminal::{count, name, note, one_line, table};

impl Invocation {
    pub fn policy(&self, Policy { change, scope }: Policy) -> Result<()> {
        let (scope, restricts) =
            (scope.or_default()?, matches!(change, Some(PolicyChange::Set { .. } | PolicyChange::Forbid { .. })));
        let policy = match change {
            None => self.app.policy(&scope),
            Some(PolicyChange::Set { handling, about, days }) => {
                self.app.set_rule(&scope, Rule { about: about.into(), handling: handling.into(), lifetime_days: days })
            }
            Some(PolicyChange::Unset(about)) => self.app.remove_rule(&scope, about.into()),
            Some(PolicyChange::Forbid { name }) => self.app.forbid(&scope, &name),
            Some(PolicyChange::Allow { name }) => self.app.allow(&scope, &name),
        }?;
        let row = |Rule { about, handling, lifetime_days }: &Rule| {
            let about = match about {
                About::Category(category) => name(category),
                About::Topic(topic) => format!("“{}”", one_line(topic)),
            };
            vec![name(handling), lifetime_days.map_or_else(String::new, |days| count(days.get().into(), "day")), about]
        };
        self.output.print(&policy, |policy| {
            let rules = table(&["handling", "lifetime", "about"], policy.rules.iter().map(row), "");
            format!("{rules}\n{} never remembered.", count(policy.forbidden_names, "name"))
        })?;
        if restricts {
            note("This applies to new facts. `rosemary erase` removes what is already stored.");
        }
        Ok(())
    }
}
