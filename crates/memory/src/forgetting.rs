//! What Rosemary replies to a request to forget. That reply also marks the request, whose words must not be learned or
//! quoted later: "Forget that I smoke" is no way to say that one smokes.

use rosemary_core::{Message, Result, Role};
use rosemary_vault::Db;

pub const NONE_MATCHES: &str =
    "I found no memory like that, so nothing was deleted. To take words out of stored chats, erase them.";
pub const ONE_MATCHES: &str = "One memory matches. It stays until you delete it.";
pub const SEVERAL_MATCH: &str = "These memories match. Each stays until you delete it.";
pub const NOT_LEARNED: &str =
    "I had not learned from that message yet, and now I will not. To take its words out of this chat, erase them.";
pub const MEMORY_IS_OFF: &str = "Memory is off in this chat, so nothing was looked up or deleted.";

/// The one of these that opens the reply.
pub fn opening_of(reply: &str) -> Option<&'static str> {
    [NONE_MATCHES, ONE_MATCHES, SEVERAL_MATCH, NOT_LEARNED, MEMORY_IS_OFF].into_iter().find(|it| reply.starts_with(it))
}

pub fn is_reply_to_it(message: &Message) -> bool {
    message.role == Role::Assistant && opening_of(&message.content).is_some()
}

pub fn was_asked_in(db: &Db, message: &Message) -> Result<bool> {
    Ok(db.message_after(message)?.as_ref().is_some_and(is_reply_to_it))
}
