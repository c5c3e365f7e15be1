//! No scope sees another, whatever its ids look like and whatever a filter asks for.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use rosemary_core::{Filter, Scope};
use rosemary_models::Cancel;
use rosemary_reading::chat::Purpose;
use serde_json::json;

use super::{Fixture, seeded};
use crate::chat;
use crate::dialogue::ChatRequest;
use crate::facade::View;
use crate::recall::Search;

/// Wildcards, quotes, SQL, query syntax, and ids that differ only in case, space, script or composition.
const IDS: [&str; 18] = [
    "*",
    "%",
    "_",
    "ana",
    "Ana",
    "ana ",
    "аna",
    "ａna",
    "an\u{200b}a",
    "é",
    "e\u{301}",
    "'",
    "\"",
    "' OR '1'='1",
    "ana'; DROP TABLE memories; --",
    "user_id:*",
    "null",
    "ana\0",
];

fn scopes() -> impl Strategy<Value = Scope> {
    let id = || select(&IDS[..]).prop_map(String::from);
    let part = || proptest::option::weighted(0.3, id());
    (id(), part(), part(), part()).prop_map(|(user, agent, run, app)| Scope::new(Some(user), agent, run, app).unwrap())
}

/// The numbers in the texts, each of which marks one scope.
fn marks(texts: impl IntoIterator<Item = String>) -> BTreeSet<usize> {
    let marked = |text: String| text.split(" #").skip(1).map(|rest| rest[..1].parse().unwrap()).collect::<Vec<_>>();
    texts.into_iter().flat_map(marked).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_scope_sees_another(scopes in prop::collection::vec(scopes(), 6)) {
        let (fixture, cancel) = (Fixture::new(), Cancel::default());
        let ask = |request: ChatRequest| chat::reply(&fixture.engine, &request, &mut |_| {}, &cancel).unwrap();
        for (mark, scope) in scopes.iter().enumerate() {
            let memory = fixture.remember_in(scope, &format!("User keeps bees with Ottilie in hive #{mark}."));
            fixture.app.pin(memory.id, true).unwrap();
            ask(ChatRequest::new(format!("My bees swarmed from box #{mark}."), scope.clone()));
        }
        fixture.models.read_messages_as(Purpose::Lookup);
        let widening = scopes.iter().map(|it| json!({"user_id": it.user_id})).chain([json!({"user_id": "*"})]);
        let widening: Filter = json!({"OR": widening.collect::<Vec<_>>()}).to_string().parse().unwrap();

        for ours in &scopes {
            let sees = |theirs: &Scope| {
                let parts = [(&ours.agent_id, &theirs.agent_id), (&ours.run_id, &theirs.run_id), (&ours.app_id, &theirs.app_id)];
                ours.user_id == theirs.user_id && parts.iter().all(|(a, b)| a.is_none() || a == b)
            };
            let visible: BTreeSet<usize> = (0..scopes.len()).filter(|&mark| sees(&scopes[mark])).collect();
            for filter in [None, Some(widening.clone())] {
                let search = Search { filter: filter.clone(), threshold: 0.0, ..Search::new("bees", ours.clone()) };
                let memories = fixture.app.search_memories(&search, &cancel).unwrap();
                prop_assert_eq!(&marks(memories.into_iter().map(|hit| hit.item.text)), &visible);
                let messages = fixture.app.search_messages(&search, &cancel).unwrap();
                prop_assert_eq!(&marks(messages.into_iter().map(|hit| hit.item.content)), &visible);
                let listed = fixture.app.list(ours, View { filter, ..View::default() }).unwrap();
                prop_assert_eq!(&marks(listed.into_iter().map(|memory| memory.text)), &visible);
            }
            let walked = fixture.app.related(ours, "Ottilie", 3).unwrap().into_iter().flat_map(|step| step.memories);
            prop_assert_eq!(&marks(walked.map(|memory| memory.text)), &visible);
            ask(ChatRequest { private: true, ..ChatRequest::new("Where are my bees?", ours.clone()) });
            prop_assert_eq!(&marks(fixture.models.last_prompt().into_iter().map(|turn| turn.text)), &visible);
        }
    }
}
