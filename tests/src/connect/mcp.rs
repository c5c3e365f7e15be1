//! `rosemary mcp` when things are missing or wrong: it still speaks the protocol, and says what the matter is.

use serde_json::json;

use super::{Assistant, add_client};
use crate::harness::Home;

#[test]
fn it_starts_without_models_or_a_vault_and_lets_nobody_in() {
    let mut home = Home::new();
    home.models = home.path("no models");
    let mut assistant = Assistant::start(&home, &["--client", "editor"]);
    assert!(assistant.greeting["instructions"].as_str().unwrap().contains("Search before"));
    assert_eq!(assistant.ask("tools/list", json!({}))["result"]["tools"].as_array().unwrap().len(), 8);
    assert!(assistant.call("get_memories", json!({})).unwrap_err().contains("clients add"));
    assert!(!home.vault().exists());

    add_client(&home, &["editor"]);
    assert_eq!(assistant.call("get_memories", json!({})).unwrap()["count"], 0);
    assistant.write("this is not JSON");
    assert!(assistant.call("get_memories", json!({"sort": "name"})).unwrap_err().contains("sort"));
    assert!(assistant.call("add_memory", json!({})).unwrap_err().contains("text or messages"));
    assert!(assistant.ask("tools/call", json!({"name": "erase"}))["error"].is_object());
    let large = json!({"name": "add_memory", "arguments": {"text": "a".repeat(2_000_000)}});
    assert!(assistant.ask("tools/call", large)["error"].is_object());

    home.run(&["clients", "revoke", "editor"]);
    assert!(assistant.call("get_memories", json!({})).unwrap_err().contains("revoked"));
    add_client(&home, &["editor", "--any-user"]);
    assert!(assistant.call("get_memories", json!({})).unwrap_err().contains("Restart"));
    assistant.leave();
}

#[test]
fn without_the_passphrase_it_says_that_the_vault_is_locked() {
    let mut home = Home::new();
    home.passphrase = Some("correct horse battery");
    add_client(&home, &["editor"]);
    home.passphrase = None;
    let mut assistant = Assistant::start(&home, &["--client", "editor"]);
    assert!(assistant.call("search_memories", json!({"query": "bees"})).unwrap_err().contains("locked"));
    let pinned = assistant.ask("resources/read", json!({"uri": "rosemary://memories/pinned"}));
    assert!(pinned["error"]["message"].as_str().unwrap().contains("locked"));
    assistant.leave();
}
