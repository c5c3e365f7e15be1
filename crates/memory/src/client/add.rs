//! Takes a client's offer through the write path.

use rosemary_core::{
    Actor, Client, Error, ErrorCode, Id, Memory, Message, Moment, Result, Role, Scope, Visit, VisitKind, procedure,
    text,
};
use rosemary_models::Cancel;
use rosemary_vault::{Db, Job, Subject};

use super::photos::{NewPhoto, TakenPhotos};
use super::resent::{NewTurn, News, Request};
use super::{Offer, Offering, Said, Session, Shared};
use crate::embedder::EmbedderChoice;
use crate::index::embed_missing;
use crate::write::{Author, Intake, Kept, Screening, WITHHELD, Writer};

/// Of one client's messages, in the queue.
pub(super) const MOST_WAITING: usize = 1_000;
const REPLACED: &str =
    "This client sent it before, and it has been replaced since. If it is true again, send it alone.";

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
    /// Those of the memories that were known, and now expire later or never.
    pub renewed: Vec<Id<Memory>>,
    /// How many of the messages the client had sent before.
    pub resent: usize,
    pub photos: TakenPhotos,
}

impl Taken {
    fn new(visit: Id<Visit>) -> Self {
        let (memories, withheld, renewed, photos) = Default::default();
        Self { visit, is_queued: false, memories, withheld, renewed, resent: 0, photos }
    }
}

impl Session {
    /// Every text passes masking, the policy and the tombstones, and no memory from it is confirmed.
    pub fn add(&self, offer: Offer) -> Result<Taken> {
        let client = self.client()?;
        client.refuse_if_read_only()?;
        offer.check()?;
        let (scope, at) = (self.scope(&client, &offer.within)?, offer.said(self.app.engine.now())?);
        self.read(|db, _, _| Intake::new(db, &scope.user_id)?.check_clients_metadata(&offer.metadata))?;
        let memory = |text: String, speaker: String| Memory {
            attributed_to: speaker,
            client: Some(client.name.clone()),
            metadata: offer.metadata.clone(),
            expiration_date: offer.expires,
            ..Memory::new(text, scope.clone(), at, at.time)
        };
        let (new_photos, photos) = self.look_at(&offer, (&client, &scope), at)?;
        let taken = match &offer.offering {
            Offering::Messages(said) => self.queue(&offer, said, new_photos, at),
            Offering::Verbatim(said) => {
                if !new_photos.is_empty() {
                    self.queue(&offer, &[], new_photos, at)?;
                }
                let speaker = |said: &Said| said.name.clone().unwrap_or(format!("{:?}", said.role).to_lowercase());
                let memories = said.iter().map(|said| memory(said.content.clone(), speaker(said))).collect();
                self.keep(&scope, memories, said.iter().rposition(|said| said.role == Role::User).unwrap_or(0))
            }
            Offering::Procedure(run) => {
                let agent = scope.agent_id.clone();
                let agent = agent.ok_or_else(|| Error::invalid("A procedure belongs to an agent. Give agent_id."))?;
                let mut memory = memory(procedure::write(run)?, agent);
                memory.metadata.insert(procedure::MARK.0.into(), procedure::MARK.1.into());
                self.keep(&scope, vec![memory], 0)
            }
        };
        Ok(Taken { photos, ..taken? })
    }

    fn queue(&self, offer: &Offer, said: &[Said], photos: Vec<NewPhoto>, at: Moment) -> Result<Taken> {
        self.write(|db, client, visibility| {
            let (scope, now) = (self.scope(client, &offer.within)?, self.app.engine.now().time);
            let writer = Writer::new(db, Author::Client(client, visibility), Some(&scope), now)?;
            let metadata = writer.intake(&scope)?.clean_metadata(offer.metadata.clone())?;
            let request = Request::new(db, client, &scope, offer, said)?;
            let News { continues, turns } = request.news(now)?;
            let resent = said.len() - turns.len();
            if turns.is_empty() && photos.is_empty() {
                return Ok(Taken { resent, ..Taken::new(db.add_visit(&client.name, VisitKind::Told, now, None)?.id) });
            }
            if turns.iter().filter(|turn| turn.said.role == Role::User).count() > MOST_WAITING {
                return Err(Error::invalid(format!(
                    "More than {MOST_WAITING} of the user's messages are new. Send them in parts."
                )));
            }
            let conversation = continues.unwrap_or_else(Id::new);
            if continues.is_none() {
                db.add_conversation(conversation, &scope)?;
            }
            let visit = db.add_visit(&client.name, VisitKind::Told, now, Some(conversation))?;
            for NewPhoto { photo, fingerprint } in photos {
                db.add_client_mark(&scope, fingerprint, &writer.add_photo(conversation, photo)?, visit.id)?;
            }
            let is_queued = !turns.is_empty();
            for NewTurn { said: Said { role, name, content }, fingerprint } in turns {
                let message = Message::new(conversation, *role, content.trim().to_owned(), at);
                let message = writer.add_message(&scope, Message { name: name.clone(), ..message })?;
                db.add_client_mark(&scope, fingerprint, &message, visit.id)?;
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
            Ok(Taken { is_queued, resent, ..Taken::new(visit.id) })
        })
    }

    /// The texts before the place `latest` may be a history that is sent again.
    fn keep(&self, scope: &Scope, memories: Vec<Memory>, latest: usize) -> Result<Taken> {
        let engine = &*self.app.engine;
        let screenings =
            Screening::of(engine, Actor::Client, &memories.iter().collect::<Vec<_>>(), &Cancel::default())?;
        let taken = self.write(|db, client, visibility| {
            let now = engine.now().time;
            let writer = Writer::new(db, Author::Client(client, visibility), Some(scope), now)?;
            let visit = db.add_visit(&client.name, VisitKind::Added, now, None)?;
            let mut taken = Taken::new(visit.id);
            for (place, (mut memory, screening)) in memories.into_iter().zip(screenings).enumerate() {
                if place < latest && was_replaced(db, client, scope, &writer.intake(scope)?.clean(memory.text.trim()))?
                {
                    taken.withheld.push((place, REPLACED.into()));
                    continue;
                }
                memory.updated_at = now;
                let stored = match writer.add(&mut memory, &screening)? {
                    Kept::New => Some((db.memory(memory.id)?, true)),
                    Kept::Known(known) if visibility.admits(&known) => {
                        let is_repeat = taken.memories.iter().any(|(earlier, _)| earlier.id == known.id);
                        taken.renewed.extend((known.updated_at == now && !is_repeat).then_some(known.id));
                        Some((*known, false))
                    }
                    Kept::Known(_) | Kept::Refused(_) => None,
                };
                db.add_visited(&visit, stored.iter().map(|(memory, _)| memory.id))?;
                match stored.filter(|(memory, _)| visibility.admits(memory)) {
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
                Ok((embedder, ids.map(|id| db.indexed_memory(id, embedder.name())).collect::<Result<Vec<_>>>()?))
            })?;
            let mut rows: Vec<_> = rows.into_iter().flatten().collect();
            embed_missing(engine.parts(), embedder, &mut rows, &Cancel::default())
        };
        embed().map_err(|error| error.and("What you sent was stored."))
    }
}

/// Whether the client wrote these words before, and no memory that has them is current.
fn was_replaced(db: &Db, client: &Client, scope: &Scope, text: &str) -> Result<bool> {
    let mut same = db.memories_saying(scope.user(), text)?;
    same.retain(|memory| memory.scope == *scope);
    Ok(same.iter().any(|memory| memory.client.as_ref() == Some(&client.name))
        && same.iter().all(|memory| memory.standing.superseded_at.is_some()))
}
