//! Finds the sentences of earlier chats that may answer a question, since no memory holds every detail.

use std::cmp::Reverse;

use super::evidence::Asking;
use super::note::Note;
use super::order;
use crate::extract::{self, Utterance};
use crate::text::{self, Span};
use crate::vault::IndexedMessage;
use crate::{Message, Result, Role, Search, recall};

const MESSAGES: usize = 10;
/// Of each message, those that share most words with the question.
const SENTENCES: usize = 4;
/// "Thanks, perfect!" tells nothing.
const FEWEST_TERMS: usize = 3;

/// The assistant's words are no evidence of anything but what it said.
pub fn find(asking: &Asking, role: Role) -> Result<Vec<Note>> {
    let search = Search { top_k: MESSAGES, ..Search::new(&asking.query, asking.scope.clone()) };
    let accepts = |item: &IndexedMessage| item.role == role && !asking.in_view.contains(&item.id);
    let (sought, mut notes) = (text::terms(&asking.query), Vec::new());
    for hit in recall::messages_where(asking.engine, &search, accepts, asking.cancel)? {
        let mut spans = telling_sentences(asking, &hit.item)?;
        spans.retain(|span| text::terms(&hit.item.content[span.clone()]).len() >= FEWEST_TERMS);
        spans.sort_by_cached_key(|span| {
            let terms = text::terms(&hit.item.content[span.clone()]);
            Reverse(sought.iter().filter(|term| terms.contains(term)).count())
        });
        notes.extend(spans.into_iter().take(SENTENCES).map(|span| Note::of_excerpt(&hit.item, span)));
    }
    Ok(notes)
}

/// Of a user's message, only their own voice: nothing pasted, invented, taken back or merely asked.
fn telling_sentences(asking: &Asking, message: &Message) -> Result<Vec<Span>> {
    if message.role == Role::Assistant {
        return Ok(text::sentences(&message.content));
    }
    let before = asking.engine.vault.read(|db| db.messages_before(message, extract::CONTEXT_MESSAGES))?;
    Ok(extract::statements(Utterance {
        message: message.clone(),
        before,
        read_to: order::end_of_forgetting(&message.content),
    }))
}
