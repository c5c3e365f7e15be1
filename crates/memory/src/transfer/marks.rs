//! Recognises the messages that an earlier import brought.
//!
//! A digest is of the original text, so that no erasure changes it, and of times as written, so that no time zone does.
//! The marks in released vaults depend on the forms that are digested here.

use std::collections::HashMap;

use rosemary_core::{Conversation, Error, Id, Message, PastImport, Result, Role, Scope};
use rosemary_formats::Said;
use rosemary_vault::{Db, Digest, ImportMark, Keys};
use serde::Serialize;
use sha2::{Digest as _, Sha256};

use super::Import;

pub struct Marks<'a> {
    import: &'a Import,
    id: Id<PastImport>,
    /// In a dry run, where each message would have gone, and the last of each conversation.
    pretended: HashMap<Digest, (Id<Conversation>, Id<Message>)>,
    pretended_last: HashMap<Id<Conversation>, Id<Message>>,
}

/// A conversation in a file, as far as it has been read.
#[derive(Default)]
pub struct Thread {
    /// Digests of its scope and id, and of those with every message so far.
    start: Sha256,
    whole: Sha256,
    has_id: bool,
    pub length: usize,
}

impl<'a> Marks<'a> {
    pub fn new(import: &'a Import, id: Id<PastImport>) -> Self {
        Self { import, id, pretended: HashMap::new(), pretended_last: HashMap::new() }
    }

    /// For each message, its digest, and its mark if it is not to be stored again.
    pub fn find(
        &self,
        db: &Db,
        keys: &Keys,
        thread: &mut Thread,
        part: &rosemary_formats::Conversation,
    ) -> Result<Vec<(Digest, Option<ImportMark>)>> {
        let found = part.messages.iter().map(|said| self.look_up(db, keys, &thread.link(said)?));
        let mut found = found.collect::<Result<Vec<_>>>()?;
        // With no id to say that it is an edited branch, one that goes on another way only opened like the other.
        let opening =
            found.iter().position(|(_, mark)| mark.is_none()).filter(|_| !thread.has_id && !part.is_continued);
        let opening = &mut found[..opening.unwrap_or(0)];
        if let Some((_, Some(last))) = opening.last()
            && !self.is_last(db, last)?
            && opening
                .iter()
                .flat_map(|(_, mark)| mark)
                .try_fold(true, |all, mark| self.is_whole(db, mark).map(|it| all && it))?
        {
            opening.iter_mut().for_each(|(_, mark)| *mark = None);
        }
        Ok(found)
    }

    pub fn look_up(&self, db: &Db, keys: &Keys, link: &[u8]) -> Result<(Digest, Option<ImportMark>)> {
        let scope = &self.import.scope;
        let digest = keys.of_bytes(&scope.user_id, link);
        let mut candidates = std::iter::once(digest).chain(keys.under_restored(&scope.user_id, link));
        let stored = candidates.find_map(|digest| db.import_mark(digest).transpose());
        let pretended = self.pretended.get(&digest).map(|&(conversation_id, message_id)| ImportMark {
            scope: scope.clone(),
            digest,
            conversation_id,
            message_id,
        });
        Ok((digest, stored.transpose()?.or(pretended)))
    }

    pub fn is_last(&self, db: &Db, mark: &ImportMark) -> Result<bool> {
        match self.pretended_last.get(&mark.conversation_id) {
            Some(&last) => Ok(last == mark.message_id),
            None => Ok(db.last_message_id(mark.conversation_id)? == Some(mark.message_id)),
        }
    }

    pub fn add(&mut self, db: &Db, mark: &ImportMark) -> Result<()> {
        if !self.import.dry_run {
            return db.add_import_mark(mark, self.id);
        }
        self.pretended.entry(mark.digest).or_insert((mark.conversation_id, mark.message_id));
        self.pretended_last.insert(mark.conversation_id, mark.message_id);
        Ok(())
    }

    fn is_whole(&self, db: &Db, mark: &ImportMark) -> Result<bool> {
        Ok(self.pretended.contains_key(&mark.digest) || db.is_whole(mark)?)
    }
}

impl Thread {
    pub fn new(scope: &Scope, conversation: &rosemary_formats::Conversation) -> Result<Self> {
        let start = Sha256::new_with_prefix(json(&(&scope.agent_id, &scope.run_id, &scope.app_id, &conversation.id))?);
        Ok(Self { whole: start.clone(), start, has_id: conversation.id.is_some(), length: 0 })
    }

    /// A message that ids or its time tell apart is known by itself, whatever a newer export has changed before it.
    /// Any other is known by all that led up to it.
    fn link(&mut self, Said { role, content, name, id, time, page }: &Said) -> Result<[u8; 32]> {
        let time = time.as_ref().map(|time| &time.written).filter(|_| !self.has_id || id.is_none());
        let own = match role {
            // Its conversation's id is a digest of its file, so it is known before it is described, under any name.
            Role::Photo => json(role)?,
            _ => [json(&(role, content, name, id, time))?, page_bytes(*page)].concat(),
        };
        self.length += 1;
        self.whole.update(&own);
        let stands_alone = id.is_some() && (self.has_id || time.is_some());
        Ok(if stands_alone { self.start.clone().chain_update(own) } else { self.whole.clone() }.finalize().into())
    }
}

/// A passage that has moved to another page is a new one, or it would be cited by its old page.
pub fn page_bytes(page: Option<u32>) -> Vec<u8> {
    page.map(|page| page.to_le_bytes().to_vec()).unwrap_or_default()
}

pub fn json(part: &impl Serialize) -> Result<Vec<u8>> {
    serde_json::to_vec(part).map_err(Error::internal)
}
