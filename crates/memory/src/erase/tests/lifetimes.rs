//! Lifetimes for messages and for deleted memories.

use rosemary_core::{Lifetimes, Message, Moment, Role, Scope};
use rosemary_models::Cancel;

use super::me;
use crate::erase::{ErasureTarget, Overdue};
use crate::tests::Fixture;

const OLD_CHAT: &str =
    r#"{"created_at": "2020-01-01", "messages": [{"role": "user", "content": "I row. I owe Tarnwick."}]}"#;

fn days(messages: u16, deleted: u16) -> Lifetimes {
    Lifetimes { message_days: messages.try_into().ok(), deleted_days: deleted.try_into().ok() }
}

#[test]
fn an_old_message_is_erased_once_it_has_been_read_and_its_quotes_stay() {
    let f = Fixture::new();
    let recent = f.converse(&me(), &["I knit."]).remove(0);
    f.app.set_lifetimes(&me(), days(30, 0)).unwrap();
    f.app.set_lifetimes(&Scope::of_user("guest"), days(1, 1)).unwrap();
    let report = f.import("chat.jsonl", OLD_CHAT).unwrap();
    assert!(report.notes[0].contains("lifetime") && f.app.overdue(&me(), days(30, 0)).unwrap().messages == 1);
    let old = f.engine.vault.read(|db| db.messages(None)).unwrap().remove(1);
    let rows = f.quote(&old, "I row", "User rows.");

    f.app.extract(&mut |_| {}, &Cancel::default()).unwrap();
    assert!(!f.files_hold("Tarnwick") && f.quotes(&rows) == ["I row"]);
    assert_eq!(
        f.app.conversations(&me()).unwrap().iter().map(|it| it.id).collect::<Vec<_>>(),
        [recent.conversation_id]
    );
    assert_eq!(f.import("chat.jsonl", OLD_CHAT).unwrap().messages, 0);
    assert!(f.app.detail(&Scope::default(), rows.id).is_ok() && f.app.check().unwrap().faults.is_empty());

    let receipt = f.erase(ErasureTarget::Text("I row".into()), None);
    assert!(receipt.checked.is_some() && f.quotes(&rows) == ["[erased]"]);
    assert_eq!(f.erase(ErasureTarget::Import(report.id.unwrap()), None).memories, 1);
}

#[test]
fn an_older_export_brings_back_no_message_whose_lifetime_ended() {
    let f = Fixture::new();
    let recent = f.converse(&me(), &["I knit."]).remove(0);
    let old = Message::new(recent.conversation_id, Role::User, "I owe Tarnwick.".into(), "2020-01-01".parse().unwrap());
    f.engine.vault.write(|db| db.add_message(&old)).unwrap();
    let older = f.export(None);
    for lifetimes in [days(30, 0), Lifetimes::default()] {
        f.app.set_lifetimes(&me(), lifetimes).unwrap();
    }
    f.import("backup.json", older).unwrap();
    assert_eq!(f.contents(recent.conversation_id), ["I knit."]);
}

#[test]
fn a_memory_that_was_deleted_long_ago_is_erased_with_its_words() {
    let f = Fixture::new();
    let pets = f.learn("I breed axolotls. I row.", "I breed axolotls", "User breeds axolotls.");
    let bees = f.remember("User keeps bees.");
    for memory in [&pets, &bees] {
        f.app.delete(memory.id).unwrap();
    }
    f.rewrite(pets.id, |memory| memory.standing.deleted_at = Some("2020-01-01".parse::<Moment>().unwrap().time));
    assert_eq!(f.app.overdue(&me(), days(0, 30)), Ok(Overdue { messages: 0, memories: 1 }));

    f.app.set_lifetimes(&me(), days(0, 30)).unwrap();
    assert!(!f.files_hold("axolotl") && f.memory_texts() == ["User keeps bees."]);
    assert_eq!(f.admitted("me", "I breed axolotls."), "[erased].");
}
