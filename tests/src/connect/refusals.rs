//! Requests that the HTTP server must refuse, each with its status and its cause.

use serde_json::json;

use super::{Assistant, Caller, Served, add_client};
use crate::harness::Home;

const PING: &str = "GET /v1/ping/";
const ADD: &str = "POST /v3/memories/add/";
const SEARCH: &str = "POST /v3/memories/search/";

#[test]
fn only_a_program_with_a_token_gets_in_and_only_to_its_profile() {
    let home = Home::new();
    let foreign = home.results(&["add", "User keeps bees.", "--verbatim", "--user", "work"]).remove(0);
    let (token, served) = (add_client(&home, &["editor"]), Served::start(&home));
    let (editor, stranger) = (Caller::new(&served.url, &token), Caller::new(&served.url, "wrong"));
    assert!(served.url.starts_with("http://127.0.0.1:"));
    editor.is_refused(editor.bare(PING), 401, "no token");
    stranger.is_refused(stranger.request(PING), 401, "wrong");
    stranger.is_refused(stranger.request("GET /nowhere"), 401, "wrong");
    assert_eq!(editor.send(editor.bare(PING).header("x-api-key", &token)).0, 200);

    for host in ["rosemary.test", "127.0.0.1.rosemary.test", "localhost@rosemary.test"] {
        editor.is_refused(editor.request(PING).header("host", host), 403, "Host");
    }
    for origin in ["https://rosemary.test", "http://localhost:3000", "null"] {
        editor.is_refused(editor.request(PING).header("origin", origin), 403, "web page");
        editor.is_refused(editor.bare("OPTIONS /v3/memories/").header("origin", origin), 403, "web page");
    }

    let path = format!("/v1/memories/{}/", foreign["id"].as_str().unwrap());
    for route in [format!("GET {path}"), format!("DELETE {path}"), format!("GET {path}history/")] {
        editor.is_refused(editor.request(&route), 404, "No memory");
    }
    editor.is_refused(editor.request(&format!("PUT {path}")).json(&json!({"text": "Hens."})), 404, "No memory");
    editor.is_refused(editor.request("DELETE /v1/memories/?user_id=work"), 403, "only the profile");
    editor.is_refused(editor.request("DELETE /v2/entities/user/work/"), 403, "only the profile");
    editor.is_refused(editor.request(ADD).json(&json!({"messages": "Hi", "user_id": "work"})), 403, "only the profile");

    let reader = Caller::new(&served.url, &add_client(&home, &["reader", "--read-only"]));
    reader.is_refused(reader.request(ADD).json(&json!({"messages": "Hi"})), 403, "only read");
    home.run(&["clients", "revoke", "editor"]);
    editor.is_refused(editor.request(PING), 401, "revoked");
    home.refuses(&["serve", "--port", served.url.rsplit(':').next().unwrap()], &["in use"]);
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    let mut home = Home::new();
    home.models = home.path("no models");
    let (token, served) = (add_client(&home, &["app"]), Served::start(&home));
    let app = Caller::new(&served.url, &token);
    let entries = vec![json!({"memory_id": "01900000-0000-7000-8000-000000000000"}); 1_001];
    let turns = vec![json!({"role": "user", "content": "Hi"}); 201];
    for (route, body, status, words) in [
        (ADD, json!({}), 400, "messages is missing"),
        (ADD, json!([]), 400, "no object"),
        (ADD, json!({"messages": " "}), 400, "empty"),
        (ADD, json!({"messages": turns, "infer": false}), 400, "1 to 200"),
        (ADD, json!({"messages": []}), 400, "empty"),
        (ADD, json!({"messages": "Hi", "project_id": "other"}), 400, "project_id"),
        (ADD, json!({"messages": "Hi", "immutable": true}), 400, "immutable"),
        (ADD, json!({"messages": "Hi", "output_format": "v1.0"}), 400, "output_format"),
        (ADD, json!({"messages": "Hi", "timestamp": "2999-01-01"}), 400, "future"),
        (ADD, json!({"messages": "Hi", "metadata": {"memory_type": "procedural_memory"}}), 400, "memory_type"),
        (ADD, json!({"messages": "Hi", "infer": "no"}), 400, "infer"),
        (ADD, json!({"messages": "Hi", "timestamp": "soon"}), 400, "timestamp"),
        (ADD, json!({"messages": "Hi", "expiration_date": "2023-02-29"}), 400, "expiration_date"),
        (ADD, json!({"messages": "Hi", "custom_instructions": "Be brief."}), 400, "custom_instructions"),
        (ADD, json!({"messages": "Hi", "filters": {"topic": "pets"}}), 400, "topic"),
        (ADD, json!({"messages": "a".repeat(4_001), "infer": false}), 400, "4000 characters"),
        (ADD, json!({"messages": "a".repeat(17_000_000)}), 413, "16777216 bytes"),
        (ADD, json!({"messages": "User keeps bees.", "infer": false}), 503, "model"),
        (SEARCH, json!({"query": "bees", "threshold": 2}), 400, "0 to 1"),
        (SEARCH, json!({"query": "bees", "top_k": -1}), 400, "top_k"),
        (SEARCH, json!({"query": "bees", "top_k": 1_001}), 400, "1 to 1000"),
        (SEARCH, json!({"query": "bees", "latest_only": false}), 400, "latest_only"),
        (SEARCH, json!({"query": "bees", "filters": {"n": {"near": 1}}}), 400, "unknown operator"),
        ("POST /v3/memories/?page_size=201", json!({}), 400, "1 to 200"),
        ("POST /v3/memories/?page=0", json!({}), 400, "from 1"),
        ("POST /v3/memories/?sort=name", json!({}), 400, "sort"),
        ("DELETE /v1/batch/", json!({"memories": entries}), 400, "1 to 1000"),
        ("DELETE /v1/memories/", json!({}), 400, "whose"),
        ("DELETE /v1/memories/?user_id=*", json!({}), 400, "wildcards"),
        ("GET /v1/memories/seven/", json!({}), 404, "No memory"),
        ("GET /v1/memories/%ff/", json!({}), 400, "path"),
        ("POST /v1/feedback/", json!({}), 404, "route"),
        ("PATCH /memories", json!({}), 405, "method"),
    ] {
        app.is_refused(app.request(route).json(&body), status, words);
    }
    app.is_refused(app.request(ADD).body("{\"messages\": "), 400, "not JSON");
    app.is_refused(app.request(ADD).body("[".repeat(100_000)), 400, "not JSON");
    assert_eq!(app.call(&format!("POST /v3/memories/?page={}", usize::MAX), json!({}))["count"], 0);

    let waiting = app.call("POST /memories", json!({"messages": "I keep bees."}));
    assert!(waiting["status"] == "PENDING" && waiting["message"].as_str().unwrap().contains("model"), "{waiting}");
}

#[test]
fn a_lock_and_a_restored_backup_reach_servers_that_are_running() {
    let mut home = Home::new();
    home.passphrase = Some("correct horse battery");
    let (token, served) = (add_client(&home, &["editor"]), Served::start(&home));
    let (editor, mut assistant) = (Caller::new(&served.url, &token), Assistant::start(&home, &[]));
    assert!(assistant.call("get_memories", json!({})).is_ok());

    home.run(&["lock"]);
    editor.is_refused(editor.request(PING), 423, "locked");
    assert!(assistant.call("get_memories", json!({})).unwrap_err().contains("locked"));
    home.passphrase = None;
    home.refuses(&["unlock"], &["passphrase"]);
    home.passphrase = Some("correct horse battery");
    home.run(&["unlock"]);
    editor.call(PING, json!({}));
    assert!(assistant.call("get_memories", json!({})).is_ok());

    let backup = home.path("backup.db");
    home.run(&["backup", backup.to_str().unwrap()]);
    home.run(&["backup", backup.to_str().unwrap(), "--restore", "--yes"]);
    editor.is_refused(editor.request(PING), 401, "revoked");
    assert!(assistant.call("get_memories", json!({})).unwrap_err().contains("revoked"));
    assistant.leave();
}
