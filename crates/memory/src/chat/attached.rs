//! The photos that come with a chat message. They are described before anything is stored, so that a message whose
//! photo cannot be read is refused whole and can be sent again.

use rosemary_core::limits::PHOTOS_AT_ONCE;
use rosemary_core::{Error, ErrorCode, Message, Result};
use rosemary_models::Cancel;

use crate::dialogue::{ChatEvent, ChatRequest};
use crate::engine::Engine;
use crate::photos;

/// The replies to photos that come with no words.
pub const KEPT: &str = "I kept that description, and not the picture. Ask me about it, or tell me more.";
pub const NOT_KEPT: &str = "This chat is private, so I kept nothing of it. Ask me about it, or tell me more.";

pub fn describe(
    engine: &Engine,
    request: &ChatRequest,
    on_event: &mut dyn FnMut(ChatEvent),
    cancel: &Cancel,
) -> Result<Vec<Message>> {
    if request.photos.len() > PHOTOS_AT_ONCE {
        return Err(Error::invalid(format!("A message can have {PHOTOS_AT_ONCE} photos. Send fewer, or import them.")));
    }
    let opened = request.photos.iter().map(|path| photos::open(path)).collect::<Result<Vec<_>>>()?;
    let mut descriptions = Vec::new();
    for (photo, path) in opened.iter().zip(&request.photos) {
        on_event(ChatEvent::Working { step: "Looking at the photo" });
        descriptions.push(photos::message(engine, photo, engine.now(), cancel).map_err(|error| match error.code {
            ErrorCode::InvalidInput => Error::invalid(format!("Cannot attach {}. {error}", path.display())),
            ErrorCode::Cancelled => error,
            _ => error.and("Your message was not sent."),
        })?);
    }
    Ok(descriptions)
}
