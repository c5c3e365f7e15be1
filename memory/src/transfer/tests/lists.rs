//! Importing lists of memories.

use serde_json::json;

use super::as_saved;
use crate::State;
use crate::tests::Fixture;

const BOTH: [&str; 2] = ["User rows in Tromsø.", "User keeps bees."];

#[test]
fn every_shape_of_list_gives_the_same_memories() {
    let [a, b] = BOTH;
    for file in [
        json!({"results": [{"memory": a}, {"memory": b}]}).to_string(),
        json!([{"text": a}, {"Content": b, "metadata": {"app": "notes"}}]).to_string(),
        format!("{}\n{}", json!({"memory": a}), json!({"memory": b})),
        format!("{a}\n{b}"),
        format!("# What you know\n- {a}\n- {b}"),
        format!("My memories\n1. {a}\n2) {b}"),
        format!("Here they are:\n```text\n[2024-09-29]. {a}\n[unknown] - {b}\n```"),
    ] {
        for saved in as_saved(&file) {
            let f = Fixture::new();
            assert_eq!(f.import("list.txt", saved).unwrap().skipped, [], "{file}");
            assert_eq!(f.memory_texts(), BOTH, "{file}");
        }
    }
}

#[test]
fn a_listed_memory_keeps_its_date_expiry_and_metadata() {
    let f = Fixture::new();
    let item = json!({"memory": BOTH[0], "created_at": "2023-05-01T09:00:00Z", "expiration_date": "2099", "metadata": {"k": 1}});
    f.import("list.json", json!([item]).to_string()).unwrap();
    let memory = json!(f.all_memories()[0]);
    for field in ["memory", "created_at", "expiration_date", "metadata"] {
        assert_eq!(memory[field], item[field]);
    }
    assert_eq!(f.all_memories()[0].state, State::Unreviewed);
}

#[test]
fn what_is_known_or_deleted_is_not_added() {
    let f = Fixture::new();
    f.remember(BOTH[0]);
    f.app.delete(f.remember(BOTH[1]).id).unwrap();
    let items =
        json!([{"memory": "user rows in TROMSØ"}, {"memory": BOTH[1]}, {"memory": "User skis.", "state": "deleted"}]);
    let report = f.import("list.json", items.to_string()).unwrap();
    assert_eq!((report.memories, report.skipped.len(), f.all_memories().len()), (0, 2, 2));
}

#[test]
fn several_peoples_memories_are_not_mixed() {
    let f = Fixture::new();
    let items = json!([{"memory": BOTH[0], "user_id": "me"}, {"memory": BOTH[1], "user_id": "ana"}]);
    assert!(f.import("list.json", items.to_string()).unwrap().skipped[0].reason.contains("ana"));
    assert_eq!(f.memory_texts(), BOTH[..1]);
}
