//! An assistant that lacks the passphrase, and the relay that an unlocked window runs for it.

use rosemary_connect::relay_mcp;
use rosemary_memory::internal::VaultFolder;
use rosemary_memory::internal::client::Gate;
use rosemary_memory::{Folders, Passphrase};
use serde_json::json;

use super::{Assistant, add_client};
use crate::harness::Home;

#[test]
fn an_assistant_goes_on_through_the_window_once_a_passphrase_is_set_with_the_same_rights() {
    let mut home = Home::new();
    add_client(&home, &["editor"]);
    let mut assistant = Assistant::start(&home, &["--client", "editor"]);
    let mut list = || assistant.call("get_memories", json!({}));
    assert_eq!(list().unwrap()["count"], 0);
    home.passphrase = Some("hive");
    home.run(&["passphrase", "set"]);
    assert!(list().unwrap_err().contains("Unlocking Rosemary's window"));

    let folders = Folders { home: home.vault(), models: home.models.clone() };
    let app = VaultFolder::new(&folders).open(Some(&Passphrase::new("hive".into()).unwrap())).unwrap();
    let lent = app.clone();
    relay_mcp(move || {
        let app = lent.clone();
        Gate::through(&folders, move || Ok(app.clone()))
    })
    .unwrap();
    assert_eq!(list().unwrap()["count"], 0);
    assert_eq!(app.visits(None, "editor", None, 9).unwrap().len(), 2);

    home.run(&["lock"]);
    assert!(list().unwrap_err().contains("locked"));
    home.run(&["unlock"]);
    let refusal = assistant.call("get_memories", json!({"filters": {"user_id": "work"}})).unwrap_err();
    assert!(refusal.contains("profile"), "{refusal}");
    let pinned = assistant.ask("resources/read", json!({"uri": "rosemary://memories/pinned"}));
    assert_eq!(pinned["result"]["contents"][0]["text"], r#"{"results":[]}"#);

    home.run(&["clients", "revoke", "editor"]);
    assert!(assistant.call("get_memories", json!({})).unwrap_err().contains("revoked"));
    add_client(&home, &["editor"]);
    assert!(assistant.call("get_memories", json!({})).unwrap_err().contains("Restart the program"));
    assistant.leave();
}
