//! Answering a message again.

use rosemary_core::{ErrorCode, Scope};

use super::{ask, prompt, send, stored};
use crate::dialogue::ChatRequest;
use crate::erase::ErasureTarget;
use crate::tests::Fixture;

#[test]
fn a_retry_replaces_the_reply_and_neither_stores_nor_queues_the_message_twice() {
    let fixture = Fixture::new();
    fixture.models.reply_with("Noted.");
    let conversation_id = send(&fixture, &ask("First.")).unwrap().conversation_id;
    fixture.models.reply_with("Poorly put.");
    send(&fixture, &ChatRequest { conversation_id, ..ask("Second.") }).unwrap();
    let first_prompt = prompt(&fixture);

    fixture.models.reply_with("Better put.");
    send(&fixture, &ChatRequest::retry(conversation_id.unwrap(), Scope::default())).unwrap();
    assert_eq!(stored(&fixture), ["First.", "Noted.", "Second.", "Better put."]);
    assert!(prompt(&fixture).starts_with(&(first_prompt + "Poorly put.")), "the model must see what to differ from");
    assert_eq!(fixture.app.queue().unwrap().waiting, 2);
}

#[test]
fn a_retry_that_writes_nothing_keeps_the_old_reply() {
    let fixture = Fixture::new();
    fixture.models.reply_with("Noted.");
    let conversation = send(&fixture, &ask("First.")).unwrap().conversation_id.unwrap();
    fixture.models.reply_with("");
    send(&fixture, &ChatRequest::retry(conversation, Scope::default())).unwrap();
    assert_eq!(stored(&fixture), ["First.", "Noted."]);
}

#[test]
fn neither_an_erased_message_nor_another_profiles_is_answered_again() {
    let fixture = Fixture::new();
    let conversation = send(&fixture, &ask("I met Ottilie.")).unwrap().conversation_id.unwrap();
    let retry = |scope| send(&fixture, &ChatRequest::retry(conversation, scope)).unwrap_err().code;
    assert_eq!(retry(Scope::of_user("guest")), ErrorCode::NotFound);
    fixture.app.erase(&ErasureTarget::Text("Ottilie".into()), None).unwrap();
    assert_eq!(retry(Scope::default()), ErrorCode::InvalidInput);
}

#[test]
fn an_imported_reply_is_not_replaced() {
    let fixture = Fixture::new();
    let turns = r#"{"messages": [{"role": "user", "content": "Hello."}, {"role": "assistant", "content": "Hi."}]}"#;
    fixture.import("chat.jsonl", turns).unwrap();
    let conversation = fixture.app.conversations(&Scope::default()).unwrap()[0].id;
    let refusal = send(&fixture, &ChatRequest::retry(conversation, Scope::default())).unwrap_err();
    assert!(refusal.message.contains("imported"));
}
