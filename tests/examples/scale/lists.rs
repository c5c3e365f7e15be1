//! What each screen asks of the engine.

use rosemary_memory::internal::{App, Clock, Decision, Narrowing, Order, TimelineView};
use rosemary_memory::{ErasureTarget, Scope};
use serde_json::{from_value, json};

use crate::{Outcome, time};

const PAGE: usize = 100;

pub fn report(app: &App) -> Outcome<()> {
    let me = &Scope::default();
    let entity = app.browse_entities(me, "", None, 0, 1)?.rows.first().ok_or("The vault has no entity.")?.id;
    let browse = |narrowing: &Narrowing, offset, limit| app.browse(me, narrowing, Order::Mentioned, offset, limit);
    let first = browse(&Narrowing::default(), 0, PAGE)?;
    time("memories: the last page", || browse(&Narrowing::default(), first.total.saturating_sub(PAGE), PAGE))?;
    for (what, fields) in [
        ("the first page", json!({})),
        ("a word that all hold", json!({"words": "user"})),
        ("rare words", json!({"words": "chess 123"})),
        ("a category", json!({"category": "work"})),
        ("the commonest entity", json!({"entity": entity})),
        ("an origin", json!({"origin": "import"})),
        ("a year", json!({"since": "2020", "until": "2020"})),
    ] {
        let narrowing = from_value(fields)?;
        time(&format!("memories: {what}"), || browse(&narrowing, 0, PAGE))?;
    }
    let ids = |state: &str, limit| -> Outcome<Vec<_>> {
        Ok(browse(&from_value(json!({"states": [state]}))?, 0, limit)?.rows.iter().map(|row| row.memory.id).collect())
    };
    let (many, held) = (ids("unreviewed", 500)?, ids("held", 1)?);
    time("one memory's detail", || app.detail(me, many[0]))?;
    time("deleting 500, and undoing that", || app.undo(&app.decide_all(me, &many, Decision::Delete)?))?;
    time("confirming a held one, and undoing that", || app.undo(&app.decide_all(me, &held, Decision::Confirm)?))?;

    time("review: the badge", || app.review_count(me))?;
    time("review: with suggestions", || app.review(me))?;
    app.dismiss_suggestions(me)?;
    time("review: without", || app.review(me))?;
    for (what, clock) in [("timeline: true then", Clock::True), ("timeline: known then", Clock::Known)] {
        time(what, || app.timeline(me, &TimelineView::new(clock, "2020-06-01".parse().ok(), 12)))?;
    }
    time("entities: the first page", || app.browse_entities(me, "", None, 0, PAGE))?;
    time("entities: the page of the commonest", || app.entity_detail(me, entity))?;
    time("conversations: the first page", || app.browse_conversations(me, 0, PAGE))?;
    time("messages: a word that none holds", || app.find_messages(me, "xylophone"))?;
    time("profiles", || app.profiles())?;
    time("the preview of erasing one memory", || app.preview_erasure(&ErasureTarget::Memory(many[0]), Some(me)))
}
