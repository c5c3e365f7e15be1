//! The conversations that mention an entity.

use std::cmp::Reverse;
use std::collections::HashSet;

use rosemary_core::text::{self, Span, english};
use rosemary_core::{EntitySummary, Message, Result};
use rosemary_vault::Db;
use rosemary_vault::browse::Words;

use super::Passage;

const CONVERSATIONS: usize = 50;
/// Several may be of one conversation, and some hold the name only inside a longer word.
const MESSAGES: u32 = 500;

/// The newest first, each at its newest mention. A name that may mean someone or something else is not sought, so only
/// what the entity's own memories quote counts then.
pub fn mentions(db: &Db, user: &str, entity: &EntitySummary) -> Result<Vec<Passage>> {
    let mut found: Vec<(Message, Span)> = Vec::new();
    for (message, quote) in db.messages_quoted_of(user, entity.id, MESSAGES)? {
        let span = text::occurrences(&message.content, &quote).next();
        found.extend(span.map(|span| (message, span)));
    }
    for name in entity.aliases.iter().chain([&entity.name]) {
        let is_own = db.told_apart(user, EntitySummary { name: name.clone(), namesake: None, ..entity.clone() })?;
        let is_word = entity.relation.as_ref() != Some(name) && english::is_commonplace(&text::fold(name));
        if is_own.namesake.is_some() || is_word {
            continue;
        }
        for message in db.messages_holding(user, &Words::new(name)?, MESSAGES as usize)? {
            let span = find_whole(name, &message.content);
            found.extend(span.map(|span| (message, span)));
        }
    }
    found.sort_by_key(|(message, _)| Reverse(message.created_at));
    let mut seen = HashSet::new();
    let newest = found.into_iter().filter(|(message, _)| seen.insert(message.conversation_id));
    newest.take(CONVERSATIONS).map(|(message, span)| Passage::new(db, &message, span)).collect()
}

fn find_whole(name: &str, content: &str) -> Option<Span> {
    let (name, words) = (text::words(name), text::words(content));
    let is_same = |(a, b): (&text::Word, &text::Word)| text::fold_accents(a.bare()) == text::fold_accents(b.bare());
    let run = words.windows(name.len().max(1)).find(|run| !name.is_empty() && run.iter().zip(&name).all(is_same))?;
    Some(run.first()?.span.start..run.last()?.span.end)
}
