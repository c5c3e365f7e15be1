//! What a client gives to be remembered: messages to learn from, texts to keep as written, or an agent's run.

use super::screening::{Screening, WITHHELD, check_metadata};
use super::{Deed, Session, Shared, Visit, Within};
use crate::index::embed_missing;
use crate::intake::{Intake, Kept, bounded, bounded_memory};
use crate::transfer::with_clean_labels;
use crate::vault::{Job, Subject};
use crate::{
    Actor, Cancel, Error, ErrorCode, Id, Memory, Message, Metadata, Moment, Period, Result, Role, procedure, text,
};

const MOST_MESSAGES: usize = 200;
const MESSAGE_CHARS: usize = 100_000;
const NAME_CHARS: usize = 256;
/// Of one client's messages, in the queue.
pub(super) const MOST_WAITING: usize = 1_000;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Offer {
    pub offering: Offering,
    pub within: Within,
    /// When it was said; by default, now.
    pub at: Option<Moment>,
    pub metadata: Metadata,
    pub expires: Option<Period>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Offering {
    /// One conversation. The user's turns are queued for extraction, and the others are their context.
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

/// What became of an offer. It is in the vault by now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Taken {
    /// [`Session::outcome`] says how far its extraction has come.
    pub visit: Id<Visit>,
    pub is_queued: bool,
    /// In the order of their texts, each with whether it is new.
    pub memories: Vec<(Shared, bool)>,
    /// The place of each text that gave no memory for the client, from 0, with the reason.
    pub withheld: Vec<(usize, String)>,
}

impl Offer {
    pub fn new(offering: Offering, within: Within) -> Self {
        Self { offering, within, at: None, metadata: Metadata::new(), expires: None }
    }

    /// A fact from the future would supersede all that the user says until then. A day allows for a wrong time zone.
    fn said(&self, now: Moment) -> Result<Moment> {
        const DAY_MICROS: i64 = 86_400_000_000;
        match self.at {
            Some(at) if at.time.micros() - now.time.micros() > DAY_MICROS => {
                Err(Error::invalid("The timestamp is in the future. Give the time at which it was said."))
            }
            at => Ok(at.filter(|at| at.time < now.time).unwrap_or(now)),
        }
    }

    fn check(&self) -> Result<()> {
        let (Offering::Messages(said) | Offering::Verbatim(said)) = &self.offering else { return Ok(()) };
        if !(1..=MOST_MESSAGES).contains(&said.len()) {
            return Err(Error::invalid(format!(
                "There are {} messages from a user or an assistant. Give 1 to {MOST_MESSAGES}.",
                said.len()
            )));
        }
        said.iter().try_for_each(|said| {
            said.name.iter().try_for_each(|name| bounded(name, "speaker's name", NAME_CHARS).map(drop))?;
            bounded(&said.content, "message", MESSAGE_CHARS).map(drop)
        })
    }
}

impl Session {
    /// Every text passes masking, the policy and the tombstones, and no memory from it is confirmed.
    pub fn add(&self, offer: Offer) -> Result<Taken> {
        let client = self.client()?;
        client.refuse_if_read_only()?;
        offer.check()?;
        let (scope, at) = (self.scope(&client, &offer.within)?, offer.said(self.app.engine.now())?);
        self.read(|db, _, _| check_metadata(&Intake::new(db, &scope.user_id)?, &offer.metadata))?;
        let memory = |text: String, speaker: String| Memory {
            attributed_to: speaker,
            client: Some(client.name.clone()),
            metadata: offer.metadata.clone(),
            expiration_date: offer.expires,
            ..Memory::new(text, scope.clone(), at, at.time)
        };
        match &offer.offering {
            Offering::Messages(said) => self.queue(&offer, said, at),
            Offering::Verbatim(said) => {
                let speaker = |said: &Said| said.name.clone().unwrap_or(format!("{:?}", said.role).to_lowercase());
                self.keep(&offer, said.iter().map(|said| memory(said.content.clone(), speaker(said))).collect())
            }
            Offering::Procedure(run) => {
                let agent = scope.agent_id.clone();
                let agent = agent.ok_or_else(|| Error::invalid("A procedure belongs to an agent. Give agent_id."))?;
                let mut memory = memory(procedure::write(run)?, agent);
                memory.metadata.insert(procedure::MARK.0.into(), procedure::MARK.1.into());
                self.keep(&offer, vec![memory])
            }
        }
    }

    fn queue(&self, offer: &Offer, said: &[Said], at: Moment) -> Result<Taken> {
        self.write(|db, client, _| {
            client.refuse_if_read_only()?;
            let (scope, conversation) = (self.scope(client, &offer.within)?, Id::new());
            let intake = Intake::new(db, &scope.user_id)?;
            let metadata = intake.clean_metadata(offer.metadata.clone())?;
            db.add_conversation(conversation, &scope)?;
            for Said { role, name, content } in said {
                let content = intake.clean_turn(db, Some(conversation), content.trim())?;
                let message = Message { name: name.clone(), ..Message::new(conversation, *role, content, at) };
                let message = with_clean_labels(&intake, message);
                db.add_message(&message)?;
                if *role == Role::User && text::says_something(&message.content) {
                    db.put_job(&Job {
                        metadata: metadata.clone(),
                        expiration_date: offer.expires,
                        client: Some(client.name.clone()),
                        ..Job::new(Subject::Message(message.id), true)
                    })?;
                }
            }
            if db.waiting_jobs_of(&client.name)? > MOST_WAITING {
                let message = format!(
                    "A client may have {MOST_WAITING} messages waiting to be read, so these were not stored. \
                     Send them again later."
                );
                return Err(Error::new(ErrorCode::Overloaded, message));
            }
            let visit = db.add_visit(&client.name, Deed::Told, self.app.engine.now().time, Some(conversation))?;
            Ok(Taken { visit: visit.id, is_queued: true, memories: Vec::new(), withheld: Vec::new() })
        })
    }

    fn keep(&self, offer: &Offer, mut memories: Vec<Memory>) -> Result<Taken> {
        let engine = &*self.app.engine;
        let user = self.read(|db, client, _| {
            let user = self.scope(client, &offer.within)?.user_id;
            let intake = Intake::new(db, &user)?;
            for memory in &mut memories {
                memory.text = intake.clean(bounded_memory(&memory.text, memory)?);
                memory.attributed_to = intake.clean(&memory.attributed_to);
            }
            Ok(user)
        })?;
        let screenings = Screening::of(engine, &memories.iter().collect::<Vec<_>>())?;
        let taken = self.write(|db, client, sight| {
            client.refuse_if_read_only()?;
            offer.within.scope_for(client, Some(user.clone()))?;
            let (intake, now) = (Intake::new(db, &user)?, engine.now().time);
            let visit = db.add_visit(&client.name, Deed::Added, now, None)?;
            let mut taken = Taken { visit: visit.id, is_queued: false, memories: Vec::new(), withheld: Vec::new() };
            for (place, (mut memory, screening)) in memories.into_iter().zip(screenings).enumerate() {
                screening.apply(&mut memory);
                memory.updated_at = now;
                let kept = (!screening.is_refused).then(|| intake.keep(db, &mut memory, Actor::Client, now));
                let stored = match kept.transpose()? {
                    Some(Kept::New) => Some((db.memory(memory.id)?, true)),
                    Some(Kept::Known(known)) if sight.admits(&known) => Some((*known, false)),
                    _ => None,
                };
                db.add_visited(&visit, stored.iter().map(|(memory, _)| memory.id))?;
                match stored.filter(|(memory, _)| sight.admits(memory)) {
                    Some((memory, is_new)) => taken.memories.push((Shared::of(memory), is_new)),
                    None => taken.withheld.push((place, WITHHELD.into())),
                }
            }
            Ok(taken)
        })?;
        self.embed(taken.memories.iter().map(|(memory, _)| memory.id))?;
        Ok(taken)
    }

    /// Now, so that the next search does not have to.
    pub(super) fn embed(&self, ids: impl Iterator<Item = Id<Memory>>) -> Result<()> {
        let engine = &self.app.engine;
        let embed = || {
            let (embedder, rows) = engine.vault.read(|db| {
                let embedder = db.embedder()?;
                Ok((embedder, ids.map(|id| db.indexed_memory(id, embedder)).collect::<Result<Vec<_>>>()?))
            })?;
            let mut rows: Vec<_> = rows.into_iter().flatten().collect();
            embed_missing(engine.parts(), embedder, &mut rows, &Cancel::default())
        };
        embed().map_err(|error| error.and("What you sent was stored."))
    }
}
