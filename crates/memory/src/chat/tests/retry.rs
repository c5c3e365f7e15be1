//! Answering a message again.

use rosemary_core::{ErrorCode, Scope};
use rosemary_models::Cancel;

use super::{ask, prompt, reply, send, stored, transcript};
use crate::dialogue::{ChatEvent, ChatRequest};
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

#[test]
fn a_stopped_retry_keeps_the_old_reply_and_a_stopped_reply_is_marked_even_after_a_restore() {
    let fixture = Fixture::new();
    let stopping = |request: &ChatRequest| {
        let cancel = Cancel::default();
        let mut stop = |event| {
            if matches!(event, ChatEvent::Text { .. }) {
                cancel.cancel();
            }
        };
        reply(&fixture.engine, request, &mut stop, &cancel).unwrap()
    };
    fixture.models.reply_with("A whole reply.");
    let whole = send(&fixture, &ask("First.")).unwrap();
    let conversation = whole.conversation_id.unwrap();
    fixture.models.reply_with("Better put.");
    assert!(!whole.stopped && stopping(&ChatRequest::retry(conversation, Scope::default())).stopped);
    stopping(&ChatRequest { conversation_id: Some(conversation), ..ask("Second.") });
    assert_eq!(stored(&fixture), ["First.", "A whole reply.", "Second.", "Better"]);

    let copy = Fixture::new();
    copy.import("export.json", fixture.export(None)).unwrap();
    for fixture in [&fixture, &copy] {
        let marks: Vec<_> = transcript(&fixture.engine, conversation).unwrap().iter().map(|it| it.stopped).collect();
        assert_eq!(marks, [false, false, false, true]);
    }
}
