//! What each kind of target takes whole: which memories, and which conversations.

use std::collections::HashSet;

use super::ErasureTarget;
use super::phrase::Phrase;
use crate::vault::Db;
use crate::{Actor, Conversation, Error, ErrorCode, Id, Memory, Result, Scope, Source};

pub struct Reach {
    /// The target's own scope. Only an erasure of the whole vault has none.
    pub scope: Option<Scope>,
    /// Its user. Nothing beyond is read or changed.
    pub user: Option<Scope>,
    pub phrase: Option<Phrase>,
    pub conversations: HashSet<Id<Conversation>>,
    pub erased: Vec<Memory>,
    pub survivors: Vec<Memory>,
}

impl Reach {
    pub fn new(db: &Db, target: &ErasureTarget, within: Option<&Scope>) -> Result<Self> {
        let or_default = || Some(within.cloned().unwrap_or_default());
        let (scope, phrase) = match target {
            ErasureTarget::Memory(id) => (Some(scope_of(db, *id, within)?), None),
            ErasureTarget::Conversation(id) => (Some(db.conversation(*id, within)?), None),
            ErasureTarget::Text(text) => (or_default(), Some(Phrase::text(text)?)),
            ErasureTarget::Entity(name) => {
                let aliases = db.aliases(&within.cloned().unwrap_or_default().user_id, name)?;
                (or_default(), Some(Phrase::name(name, &aliases)?))
            }
            ErasureTarget::Everything => (within.cloned(), None),
        };
        let (conversations, messages) = match target {
            ErasureTarget::Conversation(id) => ([*id].into(), db.messages_of(*id)?.iter().map(|m| m.id).collect()),
            ErasureTarget::Everything => (conversations_in(db, within)?, HashSet::new()),
            _ => Default::default(),
        };
        let is_erased = |memory: &Memory| match (target, &phrase) {
            (ErasureTarget::Memory(id), _) => Ok(memory.id == *id),
            (ErasureTarget::Conversation(_), _) => rests_on(db, memory, |source| messages.contains(&source.message_id)),
            _ if scope.as_ref().is_some_and(|scope| !scope.covers(&memory.scope)) => Ok(false),
            (_, Some(phrase)) => Ok(db.revisions(memory.id)?.iter().chain(&memory.entities).any(|t| phrase.is_in(t))),
            (_, None) => Ok(true),
        };
        let user = scope.as_ref().map(|scope| Scope::of_user(&scope.user_id));
        let (mut erased, mut survivors) = (Vec::new(), Vec::new());
        for memory in db.memories(user.as_ref())? {
            if is_erased(&memory)? { &mut erased } else { &mut survivors }.push(memory);
        }
        Ok(Self { scope, user, phrase, conversations, erased, survivors })
    }
}

pub fn conversations_in(db: &Db, scope: Option<&Scope>) -> Result<HashSet<Id<Conversation>>> {
    Ok(db.conversations(scope)?.iter().map(|conversation| conversation.id).collect())
}

fn scope_of(db: &Db, id: Id<Memory>, within: Option<&Scope>) -> Result<Scope> {
    let found = db.find_memory(id)?.map(|memory| memory.scope);
    found.filter(|scope| within.is_none_or(|within| within.covers(scope))).ok_or_else(|| {
        let message =
            format!("No memory here has the id {id}, so nothing was erased. List your memories to see their ids.");
        Error::new(ErrorCode::NotFound, message)
    })
}

/// Whether these sources are all that a memory stands on. One that was written or imported stands by itself.
fn rests_on(db: &Db, memory: &Memory, is_among: impl Fn(&Source) -> bool) -> Result<bool> {
    Ok(!memory.sources.is_empty()
        && memory.sources.iter().all(is_among)
        && db.history(memory.id)?.first().is_none_or(|added| added.actor == Actor::Extractor))
}
