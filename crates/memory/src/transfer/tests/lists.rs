//! Importing lists of memories.

use rosemary_core::State;
use serde_json::json;

use crate::tests::Fixture;

const BOTH: [&str; 2] = ["User rows in Tromsø.", "User keeps bees."];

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
fn only_a_short_list_is_given_its_claims_with_its_import() {
    for (length, left) in [(3, 0), (40, 40)] {
        let f = crate::tests::Fixture::new();
        let list: Vec<_> = (0..length)
            .map(|at| serde_json::json!({"id": format!("m{at}"), "memory": format!("User owns map {at}.")}))
            .collect();
        let report = f.import("mem0.json", serde_json::json!({"results": list}).to_string()).unwrap();
        f.app.extract_import(&report, &mut |_| {}, &rosemary_models::Cancel::default()).unwrap();
        assert_eq!(f.app.queue().unwrap().waiting, left);
    }
}
