//! The HTTP API with the real models: events, the self-hosted spelling, and sensitive memories.

use serde_json::{Value, json};

use super::{Caller, Served, add_client};
use crate::harness::{Home, alone, wait_for};

#[test]
fn messages_are_learned_from_in_both_spellings() {
    let _alone = alone();
    let home = Home::new();
    let (token, served) = (add_client(&home, &["app"]), Served::start(&home));
    let app = Caller::new(&served.url, &token);
    let turns = json!([{"role": "user", "content": "I live in Tromsø."}, {"role": "assistant", "content": "You must own skis."}]);
    let added =
        json!({"messages": turns, "timestamp": 1_709_208_000, "expiration_date": "2999-01-01", "metadata": {"n": 1}});
    let event = format!("GET /v1/event/{}/", app.call("POST /v3/memories/add/", added)["event_id"].as_str().unwrap());
    let ended =
        || Some(app.call(&event, json!({}))).filter(|it| it["status"] != "PENDING").ok_or("it waits".to_owned());
    let id = wait_for(ended).unwrap()["results"][0]["id"].as_str().unwrap().to_owned();

    let record = app.call(&format!("GET /memories/{id}"), json!({}));
    assert_eq!(
        [&record["created_at"], &record["expiration_date"], &record["metadata"], &record["sources"]],
        [&json!("2024-02-29T12:00:00Z"), &json!("2999-01-01"), &json!({"n": 1}), &Value::Null]
    );
    let moved = app.call("POST /memories", json!({"messages": [{"role": "user", "content": "I live in Bergen now."}]}));
    assert_eq!(moved["results"][0]["event"], "ADD");
    let found = app.call("POST /search", json!({"query": "Where did the user live before?", "user_id": "me"}));
    assert!(!found.to_string().contains("Tromsø"), "{found}");
    assert_eq!(home.results(&["history", &id]).pop().unwrap()["client"], "app");
    assert_eq!(
        app.call("GET /memories?user_id=me&top_k=5", json!({}))["results"][0]["memory"],
        moved["results"][0]["memory"]
    );

    app.call("POST /reset", json!({}));
    assert_eq!(app.call("GET /entities", json!({})), json!([]));
    let log = home.results(&["clients", "log", "app"]);
    let reset = log.iter().find(|visit| visit["deed"] == "deleted").unwrap();
    home.run(&["clients", "undo", reset["id"].as_str().unwrap()]);
    assert_eq!(app.texts().len(), 1);
}

#[test]
fn what_is_sensitive_stays_local_until_it_is_shared() {
    let _alone = alone();
    let home = Home::new();
    let (token, served) = (add_client(&home, &["app"]), Served::start(&home));
    let app = Caller::new(&served.url, &token);
    let id = app.keep("User plays the oboe.");
    home.run(&["edit", &id, "User has type 1 diabetes."]);
    let written =
        app.call("POST /v3/memories/add/", json!({"messages": "User takes pills for depression.", "infer": false}));
    assert_eq!((&written["results"], &written["skipped"][0]["index"]), (&json!([]), &json!(0)));
    assert_eq!(app.texts(), [""; 0]);
    assert_eq!(home.results(&["list", "--all"])[1]["state"], "held");

    home.run(&["clients", "share", "app", "health"]);
    assert_eq!(app.texts(), ["User has type 1 diabetes."]);
    home.run(&["clients", "share", "app"]);
    app.is_refused(app.request(&format!("GET /v1/memories/{id}/")), 404, "No memory");
    assert!(home.files_holding(&token).is_empty());
}
