//! The `rosemary` command does the whole job with no network at all.

use serde_json::{Value, json};

use crate::harness::{Home, Namespace, alone};
use crate::story::{self, CORRECTION, NAME, QUESTION, STATEMENT};

#[test]
fn offline_a_fact_is_learned_recalled_corrected_and_erased() {
    let _alone = alone();
    let mut home = Home::new();
    assert_eq!(home.namespace.insert(Namespace::new()).routes_out(), [""; 0]);

    home.run(&["chat", STATEMENT]);
    let memories = home.results(&["list"]);
    story::assert_learned(&texts(&memories, "/memory"), &texts(&memories, "/sources/0/quote"));

    let dog = home.results(&["search", "dog"]).remove(0);
    let id = dog["id"].as_str().unwrap();
    let answer = home.run(&["chat", QUESTION]);
    assert!(answer["reply"].as_str().unwrap().contains(NAME), "{answer}");
    assert!(answer["used"].as_array().unwrap().contains(&json!({"kind": "memory", "id": id})), "{answer}");

    assert_eq!(home.run(&["edit", id, CORRECTION])["sources"], dog["sources"]);
    let versions = texts(&home.results(&["history", id]), "/after/memory");
    assert!(versions.len() == 2 && versions[0].contains(NAME) && versions[1] == CORRECTION, "{versions:?}");

    story::assert_names_are_on_disk(&home);
    assert_eq!(home.run(&["erase", id, "--yes"])["memories"], 1);
    story::assert_only_names_are_erased(&home);
}

fn texts(records: &[Value], pointer: &str) -> Vec<String> {
    records.iter().map(|record| record.pointer(pointer).unwrap().as_str().unwrap().to_owned()).collect()
}
