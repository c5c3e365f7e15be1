//! Has the model read a conversation while the user is still writing its next message.
//!
//! A message's notes stand in its own turn, and are gone from it once it is an earlier one. So the model has to read
//! that turn and its reply again, and this is when nobody waits for it.

use rosemary_core::Result;
use rosemary_models::Cancel;
use rosemary_reading::model_error;

use super::{Exchange, prompt, standing};
use crate::dialogue::{ChatRequest, Reply};
use crate::engine::Engine;

pub(super) fn expect_turn_after(engine: &Engine, request: &ChatRequest, reply: &Reply) {
    let mut next = request.clone();
    next.follow(reply);
    engine.foreground.expect(next);
}

/// `permit` is the background's. A failure costs only time here, and the next reply meets and reports its cause.
pub fn read_ahead(engine: &Engine, permit: &Cancel) {
    if let Some(next) = engine.foreground.expected() {
        let _ = read(engine, &next, permit);
        engine.foreground.stop_expecting(permit);
    }
}

fn read(engine: &Engine, next: &ChatRequest, cancel: &Cancel) -> Result<()> {
    let today = engine.now().day;
    let Exchange { earlier, .. } = engine.vault.read(|db| Exchange::read(db, next, "", None, today))?;
    let standing = if next.use_memory { standing::memories(engine, &next.scope)? } else { Vec::new() };
    engine.models.read_ahead(&prompt::opening(&earlier, &standing, today), cancel).map_err(model_error)
}
