//! What a client gives to be remembered: messages to learn from, texts to keep as written, or an agent's run.

use rosemary_core::limits::{MESSAGE_CHARS, bounded};
use rosemary_core::{Error, Metadata, Moment, Period, Result, Role};

use super::Within;

const MOST_TEXTS: usize = 200;
/// They may be a whole history, of which only the end is new.
const MOST_MESSAGES: usize = 10_000;
const NAME_CHARS: usize = 256;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Offer {
    pub offering: Offering,
    /// The files of the pictures that the user shared.
    pub photos: Vec<Vec<u8>>,
    pub within: Within,
    /// When it was said; by default, now.
    pub at: Option<Moment>,
    pub metadata: Metadata,
    pub expires: Option<Period>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Offering {
    /// One conversation. The user's turns are queued for extraction, and the others are their context. Turns that
    /// the client has sent before are not stored again.
    Messages(Vec<Said>),
    /// Each becomes one memory.
    Verbatim(Vec<Said>),
    /// The run of the scope's agent, as for [`crate::Keeping::Procedure`].
    Procedure(String),
}

#[derive(Clone, Debug)]
pub struct Said {
    pub role: Role,
    /// The speaker's, where a conversation has several.
    pub name: Option<String>,
    pub content: String,
}

impl Offer {
    pub fn new(offering: Offering, within: Within) -> Self {
        Self { offering, photos: Vec::new(), within, at: None, metadata: Metadata::new(), expires: None }
    }

    /// A fact from the future would supersede all that the user says until then. A day allows for a wrong time zone.
    pub(super) fn said(&self, now: Moment) -> Result<Moment> {
        const DAY_MICROS: i64 = 86_400_000_000;
        match self.at {
            Some(at) if at.time.micros() - now.time.micros() > DAY_MICROS => {
                Err(Error::invalid("The timestamp is in the future. Give the time at which it was said."))
            }
            at => Ok(at.filter(|at| at.time < now.time).unwrap_or(now)),
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let (said, most) = match &self.offering {
            Offering::Messages(said) => (said, MOST_MESSAGES),
            Offering::Verbatim(said) => (said, MOST_TEXTS),
            Offering::Procedure(_) => return Ok(()),
        };
        if said.len() > most {
            return Err(Error::invalid(format!(
                "There are {} messages from a user or an assistant. Give 1 to {most}.",
                said.len()
            )));
        }
        said.iter().try_for_each(|said| {
            said.name.iter().try_for_each(|name| bounded(name, "speaker's name", NAME_CHARS).map(drop))?;
            bounded(&said.content, "message", MESSAGE_CHARS).map(drop)
        })
    }
}
