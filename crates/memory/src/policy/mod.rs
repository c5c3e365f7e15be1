//! What the user allows to be remembered: by category, by a topic of their own, and by person.
//!
//! A rule acts on texts as they are written. It changes no memory that is already there.

mod people;
#[cfg(test)]
mod tests;
mod topics;

use jiff::civil::Date;
use rosemary_core::{About, Category, Handling, Lifetimes, Period, Result, Rule};
use rosemary_models::{Cancel, Models};
use rosemary_vault::Db;
use serde::Serialize;
use ts_rs::TS;

pub use people::Forbidden;
pub use topics::VagueTopics;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[non_exhaustive]
pub struct Policy {
    /// One for each category, and then one for each topic.
    pub rules: Vec<Rule>,
    /// Only digests of the names are kept, so they can be counted but not listed.
    pub forbidden_names: usize,
    pub lifetimes: Lifetimes,
}

/// The rules that cover one fact.
pub struct Ruling<'a>(Vec<&'a Rule>);

impl Policy {
    pub(crate) fn read(db: &Db, user: &str) -> Result<Self> {
        let (topics, categories): (Vec<_>, Vec<_>) =
            db.rules(user)?.into_iter().partition(|rule| matches!(rule.about, About::Topic(_)));
        let of_category = |category: Category| {
            let about = About::Category(category);
            let handling = if category.is_sensitive() { Handling::Hold } else { Handling::Remember };
            let chosen = categories.iter().find(|rule| rule.about == about).cloned();
            chosen.unwrap_or(Rule { about, handling, lifetime_days: None })
        };
        Ok(Self {
            rules: Category::ALL.into_iter().map(of_category).chain(topics).collect(),
            forbidden_names: Forbidden::read(db, user)?.count(),
            lifetimes: db.lifetimes(user)?,
        })
    }

    /// The rules for these categories, whatever the words.
    pub(crate) fn of_categories(&self, categories: &[Category]) -> Ruling<'_> {
        let covers = |rule: &&Rule| matches!(&rule.about, About::Category(ruled) if categories.contains(ruled));
        Ruling(self.rules.iter().filter(covers).collect())
    }

    /// `statement` is the fact in the first person, as a topic is.
    pub(crate) fn judge(
        &self,
        (models, vague): (&dyn Models, &VagueTopics),
        statement: &str,
        category: Category,
        cancel: &Cancel,
    ) -> Result<Ruling<'_>> {
        let mut covering = Vec::new();
        for rule in &self.rules {
            let covers = match &rule.about {
                About::Category(ruled) => *ruled == category,
                About::Topic(topic) => topics::covers((models, vague), topic, statement, category, cancel)?,
            };
            covering.extend(covers.then_some(rule));
        }
        Ok(Ruling(covering))
    }
}

impl Ruling<'_> {
    pub fn strictest(&self) -> Option<&Rule> {
        self.0.iter().copied().max_by_key(|rule| rule.handling).filter(|rule| rule.handling != Handling::Remember)
    }

    pub fn expiry(&self, said: Date) -> Option<Period> {
        let days = self.0.iter().filter_map(|rule| rule.lifetime_days).min()?;
        Some(Period::day(said.saturating_add(jiff::Span::new().days(days.get()))))
    }
}
