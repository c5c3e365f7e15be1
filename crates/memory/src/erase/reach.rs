//! What each kind of target takes whole: which memories, messages and conversations.

use std::collections::HashSet;

use rosemary_core::{
    Actor, Conversation, Error, ErrorCode, Id, Memory, Message, PastImport, Result, Scope, Source, text,
};
use rosemary_vault::Db;

use super::ErasureTarget;
use super::bearers::Bearers;
use super::phrase::{self, Phrase};
use super::related::MOST_RELATED;

pub struct Reach {
    pub kind: ErasureKind,
    /// The target's own scope. Only the whole vault and a restored export have none.
    pub scope: Option<Scope>,
    /// Its user. Nothing beyond is read or changed.
    pub user: Option<Scope>,
    pub phrase: Option<Phrase>,
    /// The phrase is someone's names, which may be another's too.
    pub is_of_name: bool,
    pub conversations: HashSet<Id<Conversation>>,
    /// Those that go, whether or not their conversation does.
    pub messages: HashSet<Id<Message>>,
    /// Those in which the user has said that a shared name means the one who is erased.
    pub meant: HashSet<Id<Message>>,
    pub erased: Vec<Memory>,
    pub survivors: Vec<Memory>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ErasureKind {
    /// Follows the memories' words into other messages, and keeps them from being stored again.
    #[default]
    Thorough,
    /// Takes only the sentences that hold the phrase.
    Phrase,
    /// Follows the words, and leaves no tombstone.
    Everything,
    /// Leaves the vault as if the import had not been, so it follows the words into our own replies only.
    Undo(Id<PastImport>),
}

impl Reach {
    pub fn new(db: &Db, target: &ErasureTarget, within: Option<&Scope>) -> Result<Self> {
        let or_default = || within.cloned().unwrap_or_default();
        match target {
            ErasureTarget::Memory(id) => Self::within(Some(scope_of(db, *id, within)?), ErasureKind::Thorough)
                .take(db, |memory| Ok(memory.id == *id)),
            ErasureTarget::Text(text) => Self::of_phrase(db, or_default(), Phrase::text(text)?),
            ErasureTarget::Entity(name) => Self::of_bearers(
                db,
                or_default(),
                &Bearers::of_name(db, &or_default(), phrase::checked(name, "name")?)?,
            ),
            ErasureTarget::EntityId(id) => {
                Self::of_bearers(db, or_default(), &Bearers::of_entity(db, &or_default(), *id)?)
            }
            ErasureTarget::Conversation(id) => Self::within(Some(db.conversation(*id, within)?), ErasureKind::Thorough)
                .take(db, |_| Ok(false))?
                .and(db, &[*id]),
            ErasureTarget::Import(id) => Self::of_import(db, *id, within),
            ErasureTarget::Everything => Self {
                conversations: conversations_in(db, within)?,
                ..Self::within(within.cloned(), ErasureKind::Everything)
            }
            .take(db, |memory| Ok(within.is_none_or(|scope| scope.covers(&memory.scope)))),
        }
    }

    /// Whether conversations can be added to an erasure of this.
    pub fn can_grow(target: &ErasureTarget) -> bool {
        !matches!(target, ErasureTarget::Import(_) | ErasureTarget::Everything)
    }

    /// With these conversations of the same user, and the memories that rest on nothing else.
    pub fn and(mut self, db: &Db, conversations: &[Id<Conversation>]) -> Result<Self> {
        if conversations.is_empty() {
            return Ok(self);
        }
        if conversations.len() > MOST_RELATED {
            return Err(Error::invalid(format!("An erasure takes at most {MOST_RELATED} more conversations.")));
        }
        if !matches!(self.kind, ErasureKind::Thorough | ErasureKind::Phrase) {
            return Err(Error::invalid("Conversations cannot be added to this erasure. Erase them by themselves."));
        }
        // A conversation's words are followed into the replies that repeat them, with a phrase or without.
        self.kind = ErasureKind::Thorough;
        for &id in conversations {
            db.conversation(id, self.user.as_ref())?;
            self.conversations.insert(id);
        }
        let mut messages = HashSet::new();
        for &id in &self.conversations {
            messages.extend(db.messages_of(id)?.iter().map(|message| message.id));
        }
        let survivors = std::mem::take(&mut self.survivors);
        self.part(survivors, |memory| rests_on(db, memory, |source| messages.contains(&source.message_id)))
    }

    pub fn of_memories(db: &Db, user: &str, ids: &[Id<Memory>]) -> Result<Self> {
        let ids: HashSet<_> = ids.iter().collect();
        Self::within(Some(Scope::of_user(user)), ErasureKind::Thorough).take(db, |memory| Ok(ids.contains(&memory.id)))
    }

    fn of_phrase(db: &Db, scope: Scope, phrase: Phrase) -> Result<Self> {
        // The user types what the window showed them, which is "You live" for "User lives".
        let is_named = |it: &Memory| Ok(phrase.is_in(&text::addressed(&it.text)) || holds(db, it, &phrase)?);
        let reach = Self::within(Some(scope.clone()), ErasureKind::Phrase)
            .take(db, |memory| if scope.covers(&memory.scope) { is_named(memory) } else { Ok(false) })?;
        Ok(Self { phrase: Some(phrase), ..reach })
    }

    /// Their memories, those that call them only "mum" too, and whatever holds a name that can mean no one else.
    fn of_bearers(db: &Db, scope: Scope, bearers: &Bearers) -> Result<Self> {
        let phrase = bearers.phrase();
        let goes = |memory: &Memory| match &phrase {
            _ if !scope.covers(&memory.scope) => Ok(false),
            _ if bearers.memories.contains(&memory.id) => Ok(true),
            Some(phrase) => holds(db, memory, phrase),
            None => Ok(false),
        };
        let reach = Self::within(Some(scope.clone()), ErasureKind::Thorough).take(db, goes)?;
        Ok(Self { phrase, is_of_name: true, ..reach })
    }

    /// A memory that the user has also said elsewhere stays.
    fn of_import(db: &Db, id: Id<PastImport>, within: Option<&Scope>) -> Result<Self> {
        // A restored export may have filled several profiles, and each undoes its own part.
        let asking = within.map(Scope::user);
        let user = db.import(id, asking)?.user_id.as_deref().or(asking).map(Scope::of_user);
        let messages: HashSet<_> = db.imported_messages(id, asking)?.into_iter().collect();
        let brought: HashSet<_> = db.imported_memories(id)?.into_iter().collect();
        let is_imported = |source: &Source| messages.contains(&source.message_id);
        let goes = |memory: &Memory| match brought.contains(&memory.id) {
            // A restored memory may quote a message that had already gone.
            true => memory.sources.iter().try_fold(true, |all, source| {
                Ok(all && (is_imported(source) || db.message(source.message_id)?.is_none()))
            }),
            false => rests_on(db, memory, is_imported),
        };
        let reach = Self::within(user, ErasureKind::Undo(id)).take(db, goes)?;
        Ok(Self { conversations: db.imported_conversations(id, asking)?.into_iter().collect(), messages, ..reach })
    }

    fn within(scope: Option<Scope>, kind: ErasureKind) -> Self {
        let user = scope.as_ref().map(|scope| Scope::of_user(&scope.user_id));
        let (conversations, messages, meant, erased, survivors) = Default::default();
        Self { kind, scope, user, phrase: None, is_of_name: false, conversations, messages, meant, erased, survivors }
    }

    /// Parts the user's memories into those that go and those that stay.
    fn take(self, db: &Db, goes: impl Fn(&Memory) -> Result<bool>) -> Result<Self> {
        let memories = db.memories(self.user.as_ref())?;
        self.part(memories, goes)
    }

    fn part(mut self, memories: Vec<Memory>, goes: impl Fn(&Memory) -> Result<bool>) -> Result<Self> {
        for memory in memories {
            if goes(&memory)? { &mut self.erased } else { &mut self.survivors }.push(memory);
        }
        Ok(self)
    }
}

pub fn conversations_in(db: &Db, scope: Option<&Scope>) -> Result<HashSet<Id<Conversation>>> {
    Ok(db.conversation_ids(scope)?.into_iter().collect())
}

fn holds(db: &Db, memory: &Memory, phrase: &Phrase) -> Result<bool> {
    Ok(db.revisions(memory.id)?.iter().chain(&memory.entities).any(|text| phrase.is_in(text)))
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
