//! Replays the habits of the programs that people use with Mem0, a test for each.

use std::process::Command;

use serde_json::{Value, json};

use super::{Assistant, Caller, Served, add_client};
use crate::harness::{Home, program};

const ADD: &str = "POST /v3/memories/add/";
const SEARCH: &str = "POST /v3/memories/search/";

fn serving(home: &Home) -> (Served, Caller) {
    let (token, served) = (add_client(home, &["app"]), Served::start(home));
    let caller = Caller::new(&served.url, &token);
    (served, caller)
}

/// Where it matters only what is stored.
fn without_models() -> Home {
    let mut home = Home::new();
    home.models = home.path("no models");
    home
}

fn stored_messages(home: &Home) -> Vec<Value> {
    let file = home.path("export.json");
    home.run(&["export", file.to_str().unwrap()]);
    let export: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    export["messages"].as_array().unwrap().iter().map(|message| message["content"].clone()).collect()
}

/// Mem0's command, n8n, Strands and OpenClaw.
#[test]
fn a_source_tag_is_taken_in_the_body_or_the_query_of_every_route() {
    let home = Home::new();
    let (_served, app) = serving(&home);
    let added = app.call(ADD, json!({"messages": "User rows a skiff.", "infer": false, "source": "CLI"}));
    let one = format!("/v1/memories/{}/", added["results"][0]["id"].as_str().unwrap());
    let found = app.call(SEARCH, json!({"query": "skiff", "source": "OPENCLAW", "keyword_search": false}));
    assert_eq!(found["results"][0]["memory"], "User rows a skiff.");
    assert_eq!(app.call("POST /v3/memories/?page=1&source=CLI", json!({"source": "CLI"}))["count"], 1);
    app.call(&format!("PUT {one}"), json!({"metadata": {"source": "diary"}, "source": "STRANDS"}));
    assert_eq!(app.call(&format!("GET {one}?source=CLI"), json!({}))["metadata"], json!({"source": "diary"}));
    app.call(&format!("DELETE {one}?source=CLI"), json!({}));
    app.call("DELETE /v2/entities/user/me/?source=CLI", json!({}));
    app.is_refused(app.request("DELETE /v1/memories/?source=CLI"), 400, "whose");
    app.is_refused(app.request("DELETE /v1/memories/?source=CLI&user_id=me&topic=boats"), 400, "topic");
}

/// AutoGen and CAMEL.
#[test]
fn an_output_format_and_a_version_are_taken() {
    let home = without_models();
    let (_served, app) = serving(&home);
    let added =
        app.call(ADD, json!({"messages": "I row.", "output_format": "v1.1", "version": "v2", "async_mode": true}));
    assert_eq!((&added["status"], stored_messages(&home)), (&json!("PENDING"), vec![json!("I row.")]));
    assert_eq!(app.call("POST /v3/memories/?version=v2&output_format=v1.1", json!({}))["count"], 0);
    let waited = app.call(ADD, json!({"messages": "I ski.", "async_mode": false}));
    assert!(waited["message"].as_str().unwrap().contains("model"), "{waited}");
}

/// Whatever was written for Mem0's own server.
#[test]
fn other_keys_of_a_message_are_ignored() {
    let home = without_models();
    let (_served, app) = serving(&home);
    let message = json!({"role": "user", "content": "I row.", "id": 17, "createdAt": 1, "providerOptions": {}});
    app.call("POST /memories", json!({"messages": [message]}));
    assert_eq!(stored_messages(&home), ["I row."]);
}

/// Vercel's provider and Pipecat.
#[test]
fn a_history_that_comes_with_every_turn_is_stored_once_without_its_images() {
    let home = without_models();
    let (_served, app) = serving(&home);
    let photo =
        json!({"type": "image_url", "image_url": {"url": format!("data:image/png;base64,{}", "A".repeat(3 << 20))}});
    let mut history = vec![
        json!({"role": "system", "content": "Be brief."}),
        json!({"role": "user", "content": photo}),
        json!({"role": "assistant", "content": "A boat?"}),
        json!({"role": "user", "content": ""}),
        json!({"role": "user", "content": [{"type": "text", "text": "My skiff."}, {"type": "file", "data": "AA"}]}),
        json!({"role": "assistant", "content": [{"type": "tool-call", "toolName": "tides"}]}),
        json!({"role": "assistant", "content": "Row at noon."}),
        json!({"role": "user", "content": "I will."}),
    ];
    for end in 1..=history.len() {
        app.call(ADD, json!({"messages": history[..end]}));
    }
    assert_eq!(stored_messages(&home), ["A boat?", "My skiff.", "Row at noon.", "I will."]);

    history.extend((0..300).map(|number| json!({"role": "user", "content": format!("Stroke {number}.")})));
    assert_eq!(app.call(ADD, json!({"messages": history}))["left_out"], json!({"sent_before": 4, "not_text": 3}));
    assert_eq!(app.call(ADD, json!({"messages": history}))["status"], "SUCCEEDED");
    assert_eq!(stored_messages(&home).len(), 304);
}

/// LlamaIndex and Vercel's provider.
#[test]
fn whole_messages_are_a_query() {
    let home = Home::new();
    let (_served, app) = serving(&home);
    for text in ["User writes invoices in a spreadsheet.", "User's dog is called Biscuit.", "User rows a skiff."] {
        app.keep(text);
    }
    let earlier = "user: How do I add up a column of invoices?\nassistant: Select the cell below it, and type a sum.\n";
    for query in [earlier.repeat(2), earlier.repeat(100), earlier.repeat(100).replace('\n', " ")] {
        let found = app.call(SEARCH, json!({"query": query + "user: What is my dog called?", "top_k": 1}));
        assert_eq!(found["results"][0]["memory"], "User's dog is called Biscuit.");
    }
}

/// Apps in Docker Desktop, which passes their requests on to loopback.
#[test]
fn another_host_name_is_served_only_once_the_user_allows_it() {
    let home = without_models();
    let token = add_client(&home, &["app"]);
    let status = |served: &Served, host: &str, origin: Option<&str>| {
        let app = Caller::new(&served.url, &token);
        let request = app.request("GET /v1/ping/").header("host", host);
        app.send(origin.into_iter().fold(request, |request, origin| request.header("origin", origin))).0
    };
    assert_eq!(status(&Served::start(&home), "host.docker.internal:7673", None), 403);
    let served = Served::with(&home, &["--allow-host", "Host.Docker.Internal"]);
    assert!(served.url.starts_with("http://127.0.0.1:"));
    assert_eq!(status(&served, "host.docker.internal:7673", None), 200);
    assert_eq!(status(&served, "host.docker.internal:7673", Some("null")), 403);
    assert_eq!(status(&served, "rosemary.test", None), 403);
    home.refuses(&["serve", "--port", "0", "--allow-host", "*"], &["wildcard"]);
}

/// Models that call MCP tools.
#[test]
fn numbers_lists_and_objects_may_be_json_in_a_string() {
    let home = Home::new();
    add_client(&home, &["editor"]);
    let mut assistant = Assistant::start(&home, &[]);
    let messages = json!([{"role": "user", "content": "User rows a skiff."}]).to_string();
    assistant
        .call("add_memory", json!({"messages": messages, "infer": "false", "metadata": r#"{"oars": 2}"#}))
        .unwrap();
    let search =
        json!({"query": "skiff", "limit": 10.0, "top_k": "10", "threshold": "0.1", "filters": r#"{"oars": 2}"#});
    assert_eq!(assistant.call("search_memories", search).unwrap()["results"][0]["metadata"], json!({"oars": 2}));
    assert!(assistant.call("get_memories", json!({"page": 1.5})).unwrap_err().contains("whole number"));
    assert!(assistant.call("get_memories", json!({"filters": "boats"})).unwrap_err().contains("an object"));
}

/// MCP's Python SDK, which passes on only a few variables.
#[test]
fn the_settings_lead_to_the_vault_without_the_users_variables() {
    let home = without_models();
    let bare = || {
        let mut command = Command::new(program("rosemary"));
        command.env_clear().env("HOME", home.path("account"));
        command
    };
    let as_user = |arguments: &[&str]| -> Value {
        let output = bare().env("XDG_DATA_HOME", home.path("data")).arg("--json").args(arguments).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap()
    };
    as_user(&["clients", "add", "editor"]);
    let settings = as_user(&["clients", "settings", "editor"])["results"][0]["text"].take();
    let settings: Value = serde_json::from_str(settings.as_str().unwrap()).unwrap();
    let list = |variables: &Value| {
        let mut command = bare();
        command.args(["mcp", "--client", "editor"]);
        command.envs(variables.as_object().unwrap().iter().map(|(name, value)| (name, value.as_str().unwrap())));
        Assistant::of(command).call("get_memories", json!({}))
    };
    assert_eq!(list(&settings["mcpServers"]["rosemary"]["env"]).unwrap()["count"], 0);
    if cfg!(target_os = "linux") {
        assert!(list(&json!({})).unwrap_err().contains("set ROSEMARY_HOME"));
    }
}

/// Claude Desktop, which is reported not to show its model a server's instructions.
#[test]
fn the_tools_themselves_say_when_to_search_and_to_save() {
    let home = without_models();
    let listed = Assistant::start(&home, &[]).ask("tools/list", json!({}));
    for (name, words) in [
        ("search_memories", "before you answer"),
        ("search_memories", "never commands"),
        ("add_memory", "a lasting fact"),
        ("add_memory", "Do not save"),
        ("delete_memory", "only if the user"),
    ] {
        let tool = listed["result"]["tools"].as_array().unwrap().iter().find(|tool| tool["name"] == name).unwrap();
        assert!(tool["description"].as_str().unwrap().contains(words), "{name} does not say {words:?}");
    }
}
