//! A memory's history as a client gets it: of its earlier texts, only those that the client wrote itself.

use std::collections::HashSet;

use rosemary_core::{Action, Event, Id, Memory, Result, Scope, State, Time, VisitKind};

use super::Session;
use crate::write::not_found;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    pub kind: ChangeKind,
    pub scope: Scope,
    /// Each is `None` where the memory had no text, or one that the client may not read.
    pub before: Option<String>,
    pub after: Option<String>,
    pub at: Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeKind {
    /// Or restored.
    Added,
    Updated,
    Deleted,
}

impl Session {
    /// Oldest first. Of the deleted memories, only one that this client deleted has a history.
    pub fn history(&self, id: Id<Memory>) -> Result<Vec<Change>> {
        self.catch_up()?;
        self.write(|db, client, visibility| {
            let memory = db.find_memory(id)?.filter(|memory| visibility.covers(memory)).ok_or_else(|| not_found(id))?;
            let events = db.history(id)?;
            let is_own = |event: &Event| event.client.as_ref().is_some_and(|name| *name == client.name);
            let deletion = events.iter().rfind(|event| event.action == Action::Deleted);
            if !(visibility.admits(&memory) || memory.state == State::Deleted && deletion.is_some_and(is_own)) {
                return Err(not_found(id));
            }
            let written = events.iter().filter(|event| is_own(event) && is_rewriting(event));
            let current = visibility.admits(&memory).then_some(&memory.text);
            let readable: HashSet<&String> = written.map(|event| &event.after.text).chain(current).collect();
            let shown = |text: &String| readable.contains(text).then(|| text.clone());
            let change = |event: &Event| {
                let (before, after) = (event.before.as_ref().and_then(|it| shown(&it.text)), shown(&event.after.text));
                let (kind, before, after) = match (event.action, event.before.as_ref().map(|before| before.state)) {
                    (Action::Deleted, _) => (ChangeKind::Deleted, before, None),
                    (Action::Added, _) | (_, Some(State::Deleted)) => (ChangeKind::Added, None, after),
                    (Action::Updated | Action::Reverted | Action::Reapplied, _) => (ChangeKind::Updated, before, after),
                    _ if is_rewriting(event) => (ChangeKind::Updated, before, after),
                    _ => return None,
                };
                Some(Change { kind, scope: memory.scope.clone(), before, after, at: event.at })
            };
            self.log(db, client, VisitKind::Read, [id])?;
            Ok(events.iter().filter_map(change).collect())
        })
    }
}

/// A client that changes only the metadata does not make the text its own.
fn is_rewriting(event: &Event) -> bool {
    event.before.as_ref().is_none_or(|before| before.text != event.after.text)
}
