//! Tells the new turns of a request from the history that some clients send again with each.
//!
//! That history may be whole, a window of the latest turns, or pieced together from turns that first came alone. The
//! same words may also be said anew, as "yes" is to each question. So a turn is known by its words and by the turn
//! before it, and each stored turn accounts for one turn of a request.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use rosemary_core::{Client, Conversation, Id, Result, Role, Scope, Time, text};
use rosemary_vault::{ClientMark, Db, Fingerprint};
use serde_json::json;

use super::{Offer, Said};

/// For this long, a request that repeats the latest one is a retry.
const RETRY_MICROS: i64 = 10 * 60 * 1_000_000;

/// What is to be stored of a request.
pub struct News<'a> {
    /// The conversation in which its history is stored.
    pub continues: Option<Id<Conversation>>,
    pub turns: Vec<NewTurn<'a>>,
}

pub struct NewTurn<'a> {
    pub said: &'a Said,
    pub fingerprint: Fingerprint,
}

struct Turn<'a> {
    said: &'a Said,
    fingerprint: Fingerprint,
    /// Those of the stored turns with the same words, newest first.
    marks: Rc<[ClientMark]>,
}

/// One client's request for one scope.
pub struct Request<'a> {
    db: &'a Db<'a>,
    scope: &'a Scope,
    turns: Vec<Turn<'a>>,
}

impl<'a> Request<'a> {
    pub fn new(db: &'a Db<'a>, client: &Client, scope: &'a Scope, offer: &Offer, said: &'a [Said]) -> Result<Self> {
        let keys = db.keys()?;
        let digest = |value: serde_json::Value| keys.of_bytes(scope.user(), value.to_string().as_bytes());
        let options = digest(json!([offer.at.map(|at| at.time), offer.expires, offer.metadata]));
        let (mut turns, mut previous) = (Vec::new(), None);
        let mut read: HashMap<_, Rc<[ClientMark]>> = HashMap::new();
        for said in said {
            let digest = digest(json!([client.name, scope, said.role, said.name, said.content.trim()]));
            let fingerprint = Fingerprint { digest, previous: previous.replace(digest), options };
            let marks = match read.entry(digest) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(new) => new.insert(db.client_marks(digest)?.into()).clone(),
            };
            turns.push(Turn { said, fingerprint, marks });
        }
        Ok(Self { db, scope, turns })
    }

    pub fn news(&self, now: Time) -> Result<News<'a>> {
        let known = self.known_of_user(now)?;
        let continues = match known.last() {
            Some((_, mark)) => self.db.find_conversation(mark.conversation)?.map(|_| mark.conversation),
            None => self.unanswered()?,
        };
        let mut turns = Vec::new();
        let mut is_past_history = false;
        for (place, turn) in self.turns.iter().enumerate() {
            let is_in_history = known.last().is_some_and(|(last, _)| place <= *last);
            let is_new = match (turn.said.role == Role::User, is_in_history) {
                (true, true) => turn.marks.is_empty(),
                (true, false) => true,
                (false, true) => false,
                (false, false) => is_past_history || !turn.marks.iter().any(|mark| turn.fits(mark)),
            };
            if !is_new {
                continue;
            }
            is_past_history = !is_in_history;
            if let Some(before) = place.checked_sub(1).map(|before| &self.turns[before])
                && self.is_needed_as_context(before, &turns, continues)?
            {
                turns.push(before.to_store());
            }
            turns.push(turn.to_store());
        }
        Ok(News { continues, turns })
    }

    /// The places of the user's turns that are stored already, in order, each with its mark.
    fn known_of_user(&self, now: Time) -> Result<Vec<(usize, ClientMark)>> {
        let places: Vec<usize> = (0..self.turns.len()).filter(|&at| self.turns[at].said.role == Role::User).collect();
        if let [only] = places[..] {
            return Ok(self.known_alone(only, now)?.map(|mark| (only, mark)).into_iter().collect());
        }
        let mut found: Vec<Option<(usize, ClientMark)>> = Vec::new();
        let mut used: HashSet<i64> = HashSet::new();
        for &place in &places {
            let turn = &self.turns[place];
            let unused = || turn.marks.iter().filter(|mark| !used.contains(&mark.key));
            // The last is the one that a request is sent for. If it once came alone, that was after the one before it.
            let is_in_order = |mark: &ClientMark| {
                places.last() != Some(&place)
                    || matches!(found.last(), Some(Some((_, before))) if before.key < mark.key)
            };
            let exact = unused().find(|mark| mark.fingerprint.previous == turn.fingerprint.previous);
            let mark = exact.or_else(|| unused().find(|mark| turn.fits(mark) && is_in_order(mark))).copied();
            used.extend(mark.map(|mark| mark.key));
            found.push(mark.map(|mark| (place, mark)));
        }
        // A history comes first. One known turn among new ones, such as "No, thanks", is a coincidence.
        let runs = found.split(Option::is_none).enumerate().filter(|(number, run)| *number == 0 || run.len() > 1);
        Ok(runs.flat_map(|(_, run)| run.iter().flatten().copied()).collect())
    }

    /// A request with one turn of the user's has no history, so the user may be saying it anew. It is known only if
    /// the request is a retry, or brings the reply that the stored turn got or still lacks.
    fn known_alone(&self, place: usize, now: Time) -> Result<Option<ClientMark>> {
        let turn = &self.turns[place];
        let is_same = |mark: &&ClientMark| turn.fits(mark) && mark.fingerprint.options == turn.fingerprint.options;
        let Some(&mark) = turn.marks.iter().find(is_same) else { return Ok(None) };
        let is_retry = self.db.last_telling(self.scope.user())? == Some(mark.visit)
            && now.micros() - mark.received.micros() <= RETRY_MICROS;
        let brings_its_reply = match self.turns.get(place + 1) {
            Some(reply) if reply.marks.iter().any(|it| it.fingerprint.previous == reply.fingerprint.previous) => true,
            Some(_) => !self.db.is_client_mark_followed(turn.fingerprint.digest)?,
            None => false,
        };
        Ok((is_retry || brings_its_reply).then_some(mark))
    }

    /// The conversation that ends in the assistant's turn with which this request opens, such as a greeting.
    fn unanswered(&self) -> Result<Option<Id<Conversation>>> {
        let opening = self.turns.iter().take_while(|turn| turn.said.role != Role::User).last();
        let Some(mark) = opening.and_then(|turn| turn.marks.first()) else { return Ok(None) };
        Ok((self.db.last_message_id(mark.conversation)? == Some(mark.message)).then_some(mark.conversation))
    }

    /// Reading and masking go by the question that a turn answers, so that must be stored just before it, unless it
    /// has been erased.
    fn is_needed_as_context(
        &self,
        before: &Turn,
        stored: &[NewTurn],
        continues: Option<Id<Conversation>>,
    ) -> Result<bool> {
        let is_just_before = match (stored.last(), continues) {
            (Some(last), _) => last.fingerprint.digest == before.fingerprint.digest,
            (None, Some(conversation)) => {
                let last = self.db.last_message_id(conversation)?;
                before.marks.iter().any(|mark| Some(mark.message) == last)
            }
            (None, None) => false,
        };
        if before.said.role == Role::User || is_just_before {
            return Ok(false);
        }
        let Some(mark) = before.marks.first() else { return Ok(true) };
        Ok(self.db.message(mark.message)?.is_some_and(|message| !message.content.contains(text::ERASED)))
    }
}

impl<'a> Turn<'a> {
    /// Nothing is known of what came before the first turn of a request.
    fn fits(&self, mark: &ClientMark) -> bool {
        self.fingerprint.previous.zip(mark.fingerprint.previous).is_none_or(|(ours, theirs)| ours == theirs)
    }

    fn to_store(&self) -> NewTurn<'a> {
        NewTurn { said: self.said, fingerprint: self.fingerprint }
    }
}
