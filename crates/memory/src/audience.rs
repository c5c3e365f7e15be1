//! Whom a message was said to. That decides whether it is read or quoted at all, and whether an order in it is believed.

use rosemary_core::{Audience, ClaimKind, Conversation, Id, Memory, Message, Result};
use rosemary_vault::Db;

/// An earlier Rosemary did not note this, so for what it imported the answer is the most careful one that fits.
pub fn of(db: &Db, message: &Message) -> Result<Audience> {
    if db.audience(message.conversation_id)? == Some(Audience::Draft) {
        return Ok(Audience::Draft);
    }
    let Some(formats) = db.formats_of(message)? else { return Ok(Audience::Rosemary) };
    if let Some(noted) = db.audience(message.conversation_id)? {
        return Ok(noted);
    }
    Ok(match rosemary_formats::most_careful_audience(&formats, message.external_id.is_some()) {
        // Something was learned from it, so it was not off the record.
        Audience::OffTheRecord if db.is_import_quoted(message.conversation_id)? => Audience::OtherAssistant,
        audience => audience,
    })
}

/// For a conversation that has none noted, as far as that can be told. An export must say it, since the formats that
/// tell it are not exported.
pub fn inferred(db: &Db, conversation: Id<Conversation>) -> Result<Option<Audience>> {
    let mut most_careful = None;
    for message in db.messages_of(conversation)? {
        most_careful = most_careful.max(Some(of(db, &message)?));
    }
    // This answer only means that it is not known.
    Ok(most_careful.filter(|&audience| audience != Audience::OffTheRecord))
}

/// Whether a fact is an order that was given to another assistant, and may have been meant for that chat alone.
pub fn is_order_for_another(db: &Db, fact: &Memory, message: &Message) -> Result<bool> {
    let is_order = fact.claim.is_some_and(|claim| claim.kind == ClaimKind::Instruction);
    Ok(is_order && of(db, message)? != Audience::Rosemary)
}
