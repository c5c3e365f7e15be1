//! `policy`: what may be remembered.

use std::num::NonZeroU16;

use anyhow::Result;
use rosemary_memory::internal::{About, Lifetimes, Overdue, Rule};
use rosemary_memory::{Moment, Scope};

use super::Invocation;
use crate::arguments::{Days, Policy, PolicyChange};
use crate::terminal::{Meter, ask, count, name, note, one_line, table};

impl Invocation {
    pub fn policy(&self, Policy { change, user }: Policy) -> Result<()> {
        let scope = Scope::new(user, None, None, None)?;
        let restricts = matches!(change, Some(PolicyChange::Set { .. } | PolicyChange::Forbid { .. }));
        let policy = match change {
            None => self.app.policy(&scope),
            Some(PolicyChange::Set { handling, about, days }) => {
                self.app.set_rule(&scope, Rule { about: about.into(), handling: handling.into(), lifetime_days: days })
            }
            Some(PolicyChange::Unset(about)) => self.app.remove_rule(&scope, about.into()),
            Some(PolicyChange::Forbid { name }) => self.app.forbid(&scope, &name),
            Some(PolicyChange::Allow { name }) => self.app.allow(&scope, &name),
            Some(PolicyChange::Keep { messages, deleted, yes }) => {
                self.keep(&scope, (messages, deleted), yes)?;
                self.app.policy(&scope)
            }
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
            let kept = |days: Option<NonZeroU16>| days.map_or("ever".into(), |days| count(days.get().into(), "day"));
            let (messages, deleted) = (kept(policy.lifetimes.message_days), kept(policy.lifetimes.deleted_days));
            let names = count(policy.forbidden_names, "name");
            format!("{rules}\n{names} never remembered.\nMessages are kept for {messages}, and deleted memories for {deleted}.")
        })?;
        if restricts {
            note("This applies to new facts. `rosemary erase` removes what is already stored.");
        }
        Ok(())
    }

    fn keep(&self, scope: &Scope, (messages, deleted): (Option<Days>, Option<Days>), yes: bool) -> Result<()> {
        let before = self.app.policy(scope)?.lifetimes;
        let lifetimes = Lifetimes {
            message_days: messages.map_or(before.message_days, |days| days.0),
            deleted_days: deleted.map_or(before.deleted_days, |days| days.0),
        };
        let overdue = self.app.overdue(scope, lifetimes)?;
        if overdue != Overdue::default() && !yes {
            note(&format!(
                "Today is {}, by this computer's clock. This erases {} and {} that are older already.",
                Moment::now().day,
                count(overdue.messages, "message"),
                count(overdue.memories, "deleted memory")
            ));
            ask::confirm("Erase for good?", "Nothing was changed", &self.cancel)?;
        }
        Ok(Meter::spinner("Erasing")?.during(|_| self.app.set_lifetimes(scope, lifetimes))?)
    }
}
