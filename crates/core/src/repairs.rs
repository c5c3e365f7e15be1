//! What the user has put right about a memory, which no later reading changes.

use serde::{Deserialize, Serialize};

use crate::claim::{Claim, ClaimKind, Weight, Whom};
use crate::time::Period;

/// It holds no words.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
#[serde(default)]
pub struct Repairs {
    pub subject: Option<Whom>,
    pub kind: Option<ClaimKind>,
    pub category: bool,
    pub valid_from: bool,
    pub valid_to: bool,
    /// The pages that it is on, and their order.
    pub entities: bool,
    /// Its claim holds only these repairs, since its text has yet to be read.
    pub awaits_reading: bool,
}

impl Repairs {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The claim that reading gave, if it has given one, with these repairs laid over it.
    pub(crate) fn over(&self, read: Option<Claim>, valid_from: Option<Period>) -> Option<Claim> {
        let (subject, kind, weight) = (Whom::User, ClaimKind::State, Weight::Notable);
        let unread = Claim { subject, kind, slot: None, weight, time: None, born: None };
        let bears_on_claim = self.subject.is_some() || self.kind.is_some();
        let claim = read.or(bears_on_claim.then_some(unread))?;
        Some(Claim {
            subject: self.subject.unwrap_or(claim.subject),
            kind: self.kind.unwrap_or(claim.kind),
            time: if self.valid_from { valid_from } else { claim.time },
            ..claim
        })
    }
}
