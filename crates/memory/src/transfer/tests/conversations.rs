//! Importing conversations.

use rosemary_core::{ErrorCode, Role};
use serde_json::{Value, json};

use crate::erase::ErasureTarget;
use crate::tests::Fixture;

fn line(turns: &[&str]) -> String {
    let roles = ["user", "assistant"].into_iter().cycle();
    let messages: Vec<Value> =
        turns.iter().zip(roles).map(|(text, role)| json!({"role": role, "content": text})).collect();
    format!("{}\n", json!({"created_at": "2024-02-29T18:30:00Z", "messages": messages}))
}

#[test]
fn the_plain_format_keeps_ids_names_and_times_and_queues_only_the_user() {
    let f = Fixture::new();
    let messages = json!([
        {"role": "system", "content": "Be kind."},
        {"role": "User", "name": "Ana", "id": 7, "content": "I row.", "createdAt": "2024-02-29T23:30:00-08:00"},
        {"role": "assistant", "content": [{"type": "text", "text": "Where?"}, {"type": "image_url"}]},
    ]);
    let report = f.import("chat.jsonl", json!({"messages": messages}).to_string()).unwrap();
    assert_eq!((report.conversations, report.messages, report.skipped.len()), (1, 2, 1));
    assert!(report.skipped[0].reason.contains("attachments"));

    let stored = f.engine.vault.read(|db| db.messages(None)).unwrap();
    assert_eq!((stored[0].name.as_deref(), stored[0].external_id.as_deref()), (Some("Ana"), Some("7")));
    assert_eq!((stored[1].role, &*stored[1].content), (Role::Assistant, "Where?"));
    assert!(stored.iter().all(|message| message.said_on.to_string() == "2024-02-29"));
    assert_eq!(f.app.queue().unwrap().waiting, 1);
}

#[test]
fn importing_again_adds_only_what_is_new_and_nothing_that_was_erased() {
    let f = Fixture::new();
    let (short, long) = (line(&["I row."]), line(&["I row.", "Where?", "At Henley."]));
    let counts =
        |file: &str| f.import("chat.jsonl", file).map(|report| (report.conversations, report.messages)).unwrap();
    assert_eq!([counts(&short), counts(&short), counts(&long), counts(&short)], [(1, 1), (0, 0), (0, 2), (0, 0)]);

    let conversation = f.engine.vault.read(|db| db.conversations(None)).unwrap()[0].id;
    f.app.erase(&ErasureTarget::Conversation(conversation), None).unwrap();
    assert_eq!(counts(&long), (0, 0));
}

#[test]
fn a_bad_record_is_named_and_costs_only_itself() {
    let f = Fixture::new();
    let undated = r#"{"created_at": "01/02/2024", "messages": [{"role": "user", "content": "I sail."}]}"#;
    let odd_role = r#"{"messages": [{"role": "narrator", "content": "Dawn."}, {"role": "user", "content": "I ski."}]}"#;
    let mut file = format!("{}{{\"messages\": [\n{undated}\n{odd_role}\n", line(&["I row."])).into_bytes();
    file.extend(b"{\"messages\": [{\"role\": \"user\", \"content\": \"Caf\xe9\"}]}");

    let skipped = f.import("chats.jsonl", file).unwrap().skipped;
    let expected = [("line 2", "JSON"), ("line 3", "year first"), ("line 4, message 1", "role"), ("line 5", "UTF-8")];
    assert_eq!(skipped.len(), expected.len(), "{skipped:?}");
    for (skip, (place, cause)) in skipped.iter().zip(expected) {
        assert!(skip.place.ends_with(place) && skip.reason.contains(cause), "{skip:?}");
    }
    assert_eq!(f.message_texts(), ["I row.", "I ski."]);
}

#[test]
fn credentials_are_masked_in_every_role() {
    let f = Fixture::new();
    f.import("chat.jsonl", line(&["My password is Tern-77", "So the password is Tern-77"])).unwrap();
    f.import("chat.jsonl", line(&["My password is Gull#88xQz", "Reusing Gull#88xQz is risky."])).unwrap();
    assert!(f.files_hold("password") && !f.files_hold("Tern-77") && !f.files_hold("Gull#88"));
}

#[test]
fn a_file_in_no_known_format_is_refused_with_the_list_of_formats() {
    let f = Fixture::new();
    let error = f.import("package.json", r#"{"name": "left-pad", "version": "1.0.0"}"#).unwrap_err();
    assert!(error.code == ErrorCode::InvalidInput && error.message.contains("Rosemary reads:"), "{error}");
    assert!(f.all_memories().is_empty() && f.message_texts().is_empty());
}

#[test]
fn chatgpts_saved_memories_are_held_and_a_chat_off_the_record_is_not_read() {
    let chat = |role: &str, recipient: &str, is_off: bool| {
        let content = json!({"content_type": "text", "parts": ["User keeps bees."]});
        let message = json!({"author": {"role": role}, "recipient": recipient, "content": content});
        json!({"id": role, "is_do_not_remember": is_off, "mapping": {"a": {"message": message}}})
    };
    let f = Fixture::new();
    f.import("conversations.json", json!([chat("user", "all", true)]).to_string()).unwrap();
    assert_eq!((f.message_texts().len(), f.app.queue().unwrap().waiting), (1, 0));
    f.import("conversations.json", json!([chat("assistant", "bio", false)]).to_string()).unwrap();
    assert_eq!(f.all_memories()[0].held_reason, Some(rosemary_core::HeldReason::Imported));
}

#[test]
fn a_newer_export_that_lost_or_changed_an_early_message_repeats_no_later_one() {
    let chat = |turns: &[(u32, &str)], time: &str| {
        let messages: Vec<Value> =
            turns.iter().map(|(id, text)| json!({"id": id, "role": "user", "content": text})).collect();
        json!({"id": "c", "created_at": time, "messages": messages}).to_string()
    };
    let f = Fixture::new();
    f.import("old.json", chat(&[(1, "One."), (2, "Tw"), (3, "Three.")], "1740830400.1234")).unwrap();
    f.import("new.json", chat(&[(2, "Two."), (3, "Three."), (4, "Four.")], "1740830400.123")).unwrap();
    assert_eq!(f.message_texts(), ["One.", "Tw", "Three.", "Two.", "Four."]);
}

#[test]
fn conversations_that_only_open_alike_are_each_whole() {
    let (f, file) = (Fixture::new(), line(&["Hi.", "Where?", "Ghent."]) + &line(&["Hi.", "Where?", "Leeds."]));
    let foretold = f.import_with("chats.jsonl", &file, |import| import.dry_run = true).unwrap();
    let counts = [foretold, f.import("chats.jsonl", &file).unwrap(), f.import("chats.jsonl", &file).unwrap()];
    assert_eq!(counts.map(|report| (report.conversations, report.messages)), [(2, 6), (2, 6), (0, 0)]);
}

#[test]
fn a_credential_is_masked_though_the_turn_that_asked_for_it_is_left_out() {
    let messages = json!([
        {"role": "assistant", "content": "What is your password?", "created_at": "2024-12-31"},
        {"role": "user", "content": "zebrafish77", "created_at": "2025-01-01"},
    ]);
    let f = Fixture::new();
    f.import_with("chat.json", messages.to_string(), |import| import.since = "2025".parse().ok()).unwrap();
    assert_eq!(f.message_texts(), ["[secret]"]);
}
