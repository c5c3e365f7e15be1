//! The meaning of each operator, and the errors.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::Filter;
use crate::category::Category;
use crate::memory::Memory;
use crate::scope::Scope;
use crate::time::Moment;

fn accepts(filter: &Value) -> bool {
    let said: Moment = "2024-03-05T10:00:00Z".parse().unwrap();
    let mut memory = Memory::new("User keeps Bees.".into(), Scope::default(), said, said.time);
    memory.categories = vec![Category::Pets, Category::Hobbies];
    memory.metadata =
        serde_json::from_value(json!({"hives": 3, "code": "3", "state": "NY", "at": {"town": "Ely"}})).unwrap();
    filter.to_string().parse::<Filter>().unwrap().accepts_memory(&memory)
}

#[test]
fn each_operator_has_one_meaning() {
    for (passes, fails) in [
        (json!({"hives": 3.0}), json!({"code": 3})),
        (json!({"hives": {"ne": 4}, "absent": {"ne": 4}}), json!({"hives": {"ne": 3}})),
        (json!({"hives": [1, 3]}), json!({"hives": {"in": []}})),
        (json!({"categories": {"nin": ["work"]}}), json!({"categories": {"nin": ["pets"]}})),
        (json!({"hives": {"gt": 2, "lte": 3}}), json!({"hives": {"gt": 2, "lt": 3}})),
        (json!({"created_at": {"gte": "2024-03", "lte": "2024-03-05"}}), json!({"created_at": {"gt": "2024"}})),
        (
            json!({"created_at": {"lt": "2024-03-05T12:30:00+02:00"}}),
            json!({"created_at": {"lt": "2024-03-05T11:30:00+02:00"}}),
        ),
        (json!({"memory": {"icontains": "bees"}, "keywords": "KEEPS"}), json!({"memory": {"contains": "bees"}})),
        (json!({"hives": "*", "user_id": "*"}), json!({"agent_id": "*"})),
        (json!({"agent_id": null}), json!({"user_id": {"eq": "*"}})),
        (json!({"metadata": {"state": "NY", "at": {"town": {"ne": "Ware"}}}}), json!({"state": "NY"})),
        (
            json!({"OR": [{"hives": 9}, {"NOT": [{"pinned": true}, {"hives": 1}]}]}),
            json!({"AND": [{"hives": 3}, {"hives": 4}]}),
        ),
    ] {
        assert!(accepts(&passes), "{passes}");
        assert!(!accepts(&fails), "{fails}");
    }
}

#[test]
fn a_bad_filter_is_refused_with_its_cause() {
    let nested = |depth| (1..depth).fold(json!({"a": 1}), |inner, _| json!({"AND": [inner]})).to_string();
    assert!(nested(16).parse::<Filter>().is_ok());
    for (filter, cause) in [
        (r#"{"a": {"like": "x"}}"#, "unknown operator \"like\""),
        (r#"{"metadata": {"a": {"gt": 1, "near": 2}}}"#, "unknown operator \"near\""),
        (r#"{"OR": []}"#, "one or more"),
        (r#"{"a": {"gt": "soon"}}"#, "a number, or a date"),
        (r#"{"a": {"in": 1}}"#, "a list"),
        ("[]", "JSON object"),
        ("{", "not JSON"),
        (&nested(17), "more than 16 deep"),
    ] {
        let message = filter.parse::<Filter>().unwrap_err().message;
        assert!(message.contains(cause), "{filter}: {message}");
    }
}

fn filters() -> impl Strategy<Value = Value> {
    let leaf =
        (prop::sample::select(vec!["eq", "ne", "gt", "lte"]), prop::sample::select(vec!["hives", "absent"]), 1..5)
            .prop_map(|(operator, key, number)| json!({key: {operator: number}}));
    leaf.prop_recursive(4, 24, 3, |inner| {
        (prop::sample::select(vec!["AND", "OR", "NOT"]), prop::collection::vec(inner, 1..3))
            .prop_map(|(joint, parts)| json!({joint: parts}))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn joints_follow_boolean_logic(a in filters(), b in filters()) {
        let joined = |joint: &str| accepts(&json!({joint: [a, b]}));
        let (a, b) = (accepts(&a), accepts(&b));
        prop_assert_eq!([joined("AND"), joined("OR"), joined("NOT")], [a && b, a || b, !a && !b]);
    }
}
