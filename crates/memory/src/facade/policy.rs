//! Reads and changes a user's policy. It covers all that user's scopes.

use rosemary_core::limits::bounded;
use rosemary_core::{About, Error, ErrorCode, Handling, Lifetimes, Result, Rule, Scope, text};
use rosemary_vault::{Cause, Db};

use crate::erase::{self, Bearers, Overdue};
use crate::facade::App;
use crate::policy::Policy;
use crate::write::Intake;

const PHRASE_CHARS: usize = 200;
/// Each is compared with every new fact.
const MOST_TOPICS: usize = 50;

impl App {
    /// The user's rules, with the default for each category that has none.
    pub fn policy(&self, scope: &Scope) -> Result<Policy> {
        self.engine.vault.read(|db| Policy::read(db, &scope.user_id))
    }

    /// Replaces any rule about the same category or topic.
    pub fn set_rule(&self, scope: &Scope, rule: Rule) -> Result<Policy> {
        if rule.handling == Handling::Never && rule.lifetime_days.is_some() {
            return Err(Error::invalid("What is never remembered has no lifetime. Leave the lifetime out."));
        }
        self.change_policy(scope, |db, user| {
            let about = match rule.about {
                About::Topic(topic) => About::Topic(Intake::new(db, user)?.clean(&phrase(&topic, "topic")?)),
                category => category,
            };
            db.put_rule(user, &Rule { about, ..rule })?;
            if db.rules(user)?.iter().filter(|rule| matches!(rule.about, About::Topic(_))).count() > MOST_TOPICS {
                return Err(Error::invalid(format!("A policy has at most {MOST_TOPICS} topics. Remove one first.")));
            }
            Ok(())
        })
    }

    /// A new topic starts as never remembered. One that has a rule already, in any letter case, is refused.
    pub fn add_topic(&self, scope: &Scope, topic: &str) -> Result<Policy> {
        let wanted = phrase(topic, "topic")?.to_lowercase();
        let is_known = |rule: &Rule| matches!(&rule.about, About::Topic(known) if known.to_lowercase() == wanted);
        if let Some(known) = self.policy(scope)?.rules.into_iter().find(is_known) {
            return Err(Error::invalid(format!("You already have a rule for {}. Change that one.", known.about)));
        }
        self.set_rule(scope, Rule { about: About::Topic(topic.into()), handling: Handling::Never, lifetime_days: None })
    }

    /// A category goes back to its default.
    pub fn remove_rule(&self, scope: &Scope, about: About) -> Result<Policy> {
        self.change_policy(scope, |db, user| match about {
            About::Category(_) => db.remove_rule(user, &about).map(drop),
            About::Topic(topic) => match db.remove_rule(user, &About::Topic(phrase(&topic, "topic")?))? {
                true => Ok(()),
                false => Err(Error::new(ErrorCode::NotFound, "No rule has that topic. Copy it from the policy.")),
            },
        })
    }

    /// No new memory may hold the name, an alias that it has now, or a first name that no one else has. Only digests of them are stored.
    pub fn forbid(&self, scope: &Scope, name: &str) -> Result<Policy> {
        self.change_policy(scope, |db, user| {
            if db.is_only_relation(user, &phrase(name, "name")?)? {
                return Err(Error::invalid(
                    "That word is a relation, not a name, so it cannot be forbidden: it would cover everyone who is \
                     called that. Forbid the person's name instead.",
                ));
            }
            let whole_user = Scope::of_user(user);
            let bearers = Bearers::of_name(db, &whole_user, name)?;
            bearers.first_names().try_for_each(|name| db.bury(&whole_user, name, Cause::ForbiddenFirstName, None))?;
            with_aliases(db, user, name)?.iter().try_for_each(|name| db.bury(&whole_user, name, Cause::Forbidden, None))
        })
    }

    /// Undoes [`App::forbid`].
    pub fn allow(&self, scope: &Scope, name: &str) -> Result<Policy> {
        self.change_policy(scope, |db, user| {
            let mut lifted = 0;
            for name in with_aliases(db, user, name)? {
                lifted += db.unforbid(user, &name, Cause::Forbidden)?;
                // Whoever had the name may have been erased since, and with them which word came first.
                for word in name.split(' ') {
                    db.unforbid(user, word, Cause::ForbiddenFirstName)?;
                }
            }
            match lifted {
                0 => Err(Error::new(ErrorCode::NotFound, "That name is not forbidden. Spell it as you did then.")),
                _ => Ok(()),
            }
        })
    }

    /// What these lifetimes would erase: at once, or for a queued message once it has been read.
    pub fn overdue(&self, scope: &Scope, lifetimes: Lifetimes) -> Result<Overdue> {
        self.engine.vault.read(|db| erase::overdue(lifetimes, db, &scope.user_id, self.engine.now().day))
    }

    /// Also erases what has outlived them already, taking the clock at its word.
    pub fn set_lifetimes(&self, scope: &Scope, lifetimes: Lifetimes) -> Result<()> {
        erase::set_lifetimes(&self.engine, &scope.user_id, lifetimes)
    }

    /// Those whose lifetimes would erase more, had the clock not jumped. [`App::set_lifetimes`] lets that go.
    pub fn users_to_confirm_date(&self) -> Result<Vec<String>> {
        self.engine.vault.read(|db| erase::users_to_confirm_date(db, self.engine.now().day))
    }

    fn change_policy(&self, scope: &Scope, change: impl FnOnce(&Db, &str) -> Result<()>) -> Result<Policy> {
        self.engine.vault.write(|db| change(db, &scope.user_id).and_then(|()| Policy::read(db, &scope.user_id)))
    }
}

fn with_aliases(db: &Db, user: &str, name: &str) -> Result<Vec<String>> {
    let name = phrase(name, "name")?;
    Ok([db.aliases(user, &name)?, vec![name]].concat())
}

fn phrase(phrase: &str, what: &str) -> Result<String> {
    let phrase = bounded(phrase, what, PHRASE_CHARS)?;
    if !text::says_something(phrase) {
        return Err(Error::invalid(format!("The {what} is only punctuation. Give it at least one word.")));
    }
    Ok(phrase.split_whitespace().collect::<Vec<_>>().join(" "))
}
