//! The private conversation, which the vault does not have: it is here alone, until it is ended.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use rosemary_memory::{ChatRequest, Error, ErrorCode, Reply, Result, Scope};

use crate::threads::lock;

#[derive(Default)]
pub struct PrivateChat(Mutex<Option<PrivateTurn>>);

/// The latest request, which carries the turns before it. A reply that comes after the end is kept by nobody.
#[derive(Clone)]
pub struct PrivateTurn {
    pub request: ChatRequest,
    reply: Arc<Mutex<Option<Reply>>>,
}

impl PrivateTurn {
    /// A reply that was stopped does not take the place of an earlier one.
    pub fn keep(&self, reply: &Reply) {
        let mut kept = lock(&self.reply);
        if !reply.stopped || kept.as_ref().is_none_or(|earlier| earlier.reply.is_empty()) {
            *kept = Some(reply.clone());
        }
    }
}

impl PrivateChat {
    pub fn next(&self, text: String, photos: Vec<PathBuf>, scope: Scope) -> PrivateTurn {
        let mut latest = lock(&self.0);
        let mut request = match latest.take().filter(|turn| turn.request.scope == scope) {
            Some(PrivateTurn { mut request, reply }) => {
                lock(&reply).as_ref().inspect(|reply| request.follow(reply));
                request
            }
            None => ChatRequest::new("", scope),
        };
        (request.text, request.photos, request.private) = (text, photos, true);
        latest.insert(PrivateTurn { request, reply: Arc::default() }).clone()
    }

    pub fn again(&self) -> Result<PrivateTurn> {
        let ended = || Error::new(ErrorCode::NotFound, "That private chat has ended. Write a new message.");
        lock(&self.0).clone().ok_or_else(ended)
    }

    /// Whether there was one.
    pub fn end(&self) -> bool {
        lock(&self.0).take().is_some()
    }

    pub fn is_open(&self) -> bool {
        lock(&self.0).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_chat_that_has_not_ended_can_be_retried() {
        let chat = PrivateChat::default();
        chat.next("First.".into(), Vec::new(), Scope::default());
        chat.next("Second.".into(), Vec::new(), Scope::default());
        let request = chat.again().unwrap().request;
        assert_eq!((request.text.as_str(), request.private), ("Second.", true));
        assert!(chat.end() && !chat.is_open());
        assert_eq!(chat.again().err().map(|error| error.code), Some(ErrorCode::NotFound));
    }
}
