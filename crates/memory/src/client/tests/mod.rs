//! The rules for clients, on a real vault with a scripted model, which puts every text in the category Identity.

mod profiles;
mod reading;
mod replaced;
mod resent;
mod writing;

use rosemary_core::{ErrorCode, Id, Memory, Result, Rights, Role, Scope};

use super::{Credential, Offer, Offering, Page, Said, Selection, Session, Shared, Taken, Update, Within};
use crate::tests::Fixture;

const EVERYTHING: Page = Page { number: 1, size: 1_000 };

impl Fixture {
    fn client(&self, name: &str, rights: Rights) -> Session {
        Session { app: self.app.clone(), credential: Credential::Token(self.app.add_client(name, rights).unwrap()) }
    }

    fn editor(&self) -> Session {
        self.client("editor", Rights::of_profile(&Scope::default()))
    }
}

impl Session {
    fn offer(&self, text: &str) -> Taken {
        self.add(Offer::new(Offering::Verbatim(vec![said(text)]), Within::default())).unwrap()
    }

    fn remember(&self, text: &str) -> Id<Memory> {
        self.offer(text).memories[0].0.id
    }

    fn rewrite(&self, id: Id<Memory>, text: &str) -> Result<Option<Shared>> {
        Ok(self.update(&[Update { text: Some(text.into()), ..Update::new(id) }])?.remove(0))
    }

    fn filtered(&self, filter: &str) -> Result<Vec<String>> {
        let selection = Selection { filter: Some(filter.parse()?), ..Selection::default() };
        Ok(self.list(&selection, EVERYTHING)?.items.into_iter().map(|memory| memory.text).collect())
    }

    fn texts(&self) -> Vec<String> {
        self.filtered("{}").unwrap()
    }
}

fn said(text: &str) -> Said {
    Said { role: Role::User, name: None, content: text.into() }
}

fn code<T>(result: Result<T>) -> Option<ErrorCode> {
    result.err().map(|error| error.code)
}
