//! Memories as JSON: Mem0's, OpenMemory's, Claude's and the MCP memory server's.

use serde_json::{Value, json};

use crate::text::{BOTH, Records};

pub fn of(value: Value) -> Records {
    Records::of("export.json", value.to_string())
}

#[test]
fn every_shape_of_json_list_gives_the_same_memories() {
    let [a, b] = BOTH;
    for file in [
        json!({"count": 2, "results": [{}, {"memory": a}, {"memory": b, "role": "user"}]}).to_string(),
        json!({"about": "x".repeat(300_000), "records": [{"memory": a}, {"memory": b}], "z": [1]}).to_string(),
        json!([{"text": a}, {"Content": b, "metadata": {"app": "notes"}}]).to_string(),
        json!([a, b]).to_string(),
        format!("{}\n{}", json!({"memory": a}), json!({"memory": b})),
        format!("{}\n{}", json!({"results": [{"memory": a}]}), json!({"results": [{"memory": b}]})),
    ] {
        let found = Records::however_saved("list.txt", &file);
        assert_eq!((found.format, found.texts(), found.skipped.len()), ("Mem0", BOTH.to_vec(), 0));
    }
}

#[test]
fn an_item_keeps_its_date_expiry_metadata_and_state() {
    let found = of(json!([
        {"memory": BOTH[0], "created_at": "2023-05-01T09:00:00Z", "expiration_date": "2099", "metadata": {"k": 1}},
        {"memory": BOTH[1], "state": "held", "expiration_date": "2031-02-03T00:00:00Z", "metadata": null},
        {"memory": "User skis.", "state": "deleted"},
        {"memory": "User skates.", "metadata": 3},
    ]));
    let kept: Vec<_> = found.memories.iter().map(|memory| (memory.expires.as_deref(), memory.is_held)).collect();
    assert_eq!(kept, [(Some("2099"), false), (Some("2031-02-03"), true)]);
    assert_eq!((&*found.days()[0], &found.memories[0].metadata["k"]), ("2023-05-01", &json!(1)));
    found.assert_skipped(&["item 3: The file marks it as deleted", "item 4: Its metadata"]);
}

#[test]
fn several_peoples_items_are_not_mixed() {
    let list = |users: [&str; 2]| of(json!([0, 1].map(|at| json!({"memory": BOTH[at], "user_id": users[at]}))));
    assert_eq!(list(["ana", "ana"]).texts(), BOTH);
    assert_eq!(list(["me", "ana"]).texts(), BOTH[..1]);
    assert_eq!(list(["ana", "me"]).texts(), BOTH[1..]);
    list(["ana", "bo"]).assert_skipped(&["\"ana\"", "\"bo\""]);
}

#[test]
fn what_openmemory_deleted_or_archived_stays_out() {
    let item = |text, state| json!({"user_id": "5f", "content": text, "state": state, "category_ids": []});
    let memories = [item("User skis.", "deleted"), item(BOTH[0], "active"), item("User skates.", "archived")];
    let found = of(json!({"apps": [{"name": "editor"}], "memories": memories, "status_history": [{"id": 1}]}));
    assert_eq!((found.format, found.texts(), found.skipped.len()), ("OpenMemory", vec![BOTH[0]], 2));
}

#[test]
fn claudes_memories_are_split_and_held() {
    let memories = json!({
        "conversations_memory": "**Work context**\n\nAda assists Dr. Moss at **Mill Farm**. She left the U.S. Navy in \
            2019.\n\n*Recent months*\n\n- Bought a kiln. It is blue.\n- Moved to Leeds,\n  near the canal",
        "project_memories": {"p1": "## Goal\nThe shed needs a roof."},
        "memory_files": [{"path": "/people/uncle-bo.md", "content": "---\nname: bo\n---\n- [stated] Keeps goats"}],
    });
    for found in [of(memories.clone()), of(json!([memories]))] {
        let expected = [
            "Ada assists Dr. Moss at Mill Farm.",
            "She left the U.S. Navy in 2019.",
            "Bought a kiln. It is blue.",
            "Moved to Leeds, near the canal",
            "The shed needs a roof.",
            "Uncle bo: Keeps goats",
        ];
        assert_eq!(found.texts(), expected);
        assert!(found.memories.iter().all(|memory| memory.is_held));
    }
}

#[test]
fn the_memory_servers_graph_becomes_sentences() {
    let entity = json!({"type": "entity", "name": "Ada_Moss", "observations": ["Keeps bees", "Ada Moss rows.", " "]});
    let relation = json!({"type": "relation", "from": "default_user", "to": "Ada_Moss", "relationType": "worksWith"});
    for file in [format!("{entity}\n{relation}"), json!({"entities": [entity], "relations": [relation]}).to_string()] {
        let found = Records::of("memory.json", file);
        assert_eq!(found.texts(), ["Ada Moss: Keeps bees", "Ada Moss rows.", "User works with Ada Moss."]);
    }
}

#[test]
fn one_page_of_a_longer_list_says_so() {
    let items =
        |count: usize| (0..count).map(|n| json!({"memory": format!("User has {n} hives.")})).collect::<Vec<_>>();
    let page = |next: Value| json!({"count": 4, "results": items(2), "next": next}).to_string();
    let (first, last) = (page(json!("https://mem0.example/?page=2")), page(json!(null)));
    for (file, remark) in [
        (first.clone(), Some("2 of 4 memories")),
        (last.clone(), Some("2 of 4 memories")),
        (json!({"next": "2", "results": items(2)}).to_string(), Some("one page")),
        (json!({"results": items(20)}).to_string(), Some("exactly 20")),
        (json!({"count": 20, "next": null, "results": items(20)}).to_string(), None),
        (format!("{first}\n{last}"), None),
    ] {
        let remarks = Records::of("list.json", &file).remarks;
        assert_eq!(remarks.len(), usize::from(remark.is_some()), "{file}");
        assert!(
            remark.is_none_or(|remark| remarks[0].contains(remark) && remarks[0].contains("the rest")),
            "{remarks:?}"
        );
    }
}
