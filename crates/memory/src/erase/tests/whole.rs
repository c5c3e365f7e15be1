//! Erasing a whole conversation, a whole scope, or the whole vault.

use rosemary_core::{ErrorCode, Message, Role, Scope, Used};

use super::{agent, me, source};
use crate::erase::ErasureTarget;
use crate::tests::Fixture;

#[test]
fn a_conversation_takes_the_memories_that_rest_on_it_alone() {
    let f = Fixture::new();
    let said =
        f.converse(&me(), &["Hello! I breed axolotls. I row. I knit. What is my name?", "Try bloodworms as food."]);
    let pets = f.quote(&said[0], "I breed axolotls", "User breeds axolotls.");
    let later = f.converse(&me(), &["I row most days.", "Good. How are the axolotls?"]);
    f.give(&pets, &later[1]);
    let row = f.quote(&later[0], "I row most days", "User rows.");
    let knit = f.remember("User knits.");
    f.rewrite(row.id, |memory| memory.sources.push(source(&said[0], "I row")));
    f.rewrite(knit.id, |memory| memory.sources.push(source(&said[0], "I knit")));

    let target = ErasureTarget::Conversation(said[0].conversation_id);
    assert_eq!(f.app.erase(&target, Some(&Scope::of_user("guest"))).unwrap_err().code, ErrorCode::NotFound);
    let receipt = f.erase(target, None);
    assert_eq!((receipt.memories, receipt.messages, receipt.conversations), (1, 3, 1));
    assert!(!f.files_hold("axolotl") && !f.files_hold("bloodworms"));
    assert_eq!([f.quotes(&row), f.quotes(&knit)].concat(), ["I row most days"]);
    assert_eq!(f.admitted("me", "Hello! I breed axolotls. What is my name?"), "Hello! [erased]. What is my name?");
}

#[test]
fn a_scope_goes_with_its_tombstones_and_its_echoes_in_wider_scopes() {
    let f = Fixture::new();
    let (coach, guest) = (agent("coach"), Scope::of_user("guest"));
    let said = f.converse(&coach, &["I breed axolotls."]);
    let pets = f.quote(&said[0], "I breed axolotls", "User breeds axolotls.");
    f.give(&pets, &f.converse(&me(), &["Any news?", "Your axolotls are well."])[1]);
    f.erase(ErasureTarget::Memory(f.remember_in(&coach, "User plays the oboe.").id), None);
    let kept = [f.remember("User rows."), f.remember_in(&guest, "User knits.")];

    f.erase(ErasureTarget::Everything, Some(&coach));
    assert!(!f.files_hold("axolotl") && !f.files_hold("coach"));
    assert_eq!(f.admitted("me", "User plays the oboe."), "User plays the oboe.");
    assert_eq!(f.engine.vault.read(|db| db.memories(None)).unwrap(), kept);
}

#[test]
fn with_no_scope_the_vault_is_emptied_and_its_key_replaced() {
    let f = Fixture::new();
    f.learn("I breed axolotls.", "I breed axolotls", "User breeds axolotls.");
    f.app.delete(f.remember_in(&Scope::of_user("tarnwick"), "User plays the oboe.").id).unwrap();
    f.erase(ErasureTarget::Text("nothing".into()), None);
    let keys = || f.engine.vault.read(|db| Ok(db.keys()?.all().collect::<Vec<_>>())).unwrap();
    let old_keys = keys();

    let receipt = f.erase(ErasureTarget::Everything, None);
    assert_eq!((receipt.memories, receipt.messages, receipt.conversations), (2, 1, 1));
    assert!(!f.files_hold("axolotl") && !f.files_hold("oboe") && !f.files_hold("tarnwick"));
    assert_eq!(f.engine.vault.read(|db| db.receipts()).unwrap(), [receipt]);
    assert!(!keys().contains(&old_keys[0]));
    f.remember("User breeds axolotls.");
}

#[test]
fn undoing_an_import_takes_what_our_replies_repeated_of_it() {
    let f = Fixture::new();
    let chat = r#"{"messages": [{"role": "user", "content": "I lodge with Ottilie. Her boat is the Skylark."}]}"#;
    let target = ErasureTarget::Import(f.import("chat.jsonl", chat).unwrap().id.unwrap());
    let said = f.engine.vault.read(|db| db.messages(None)).unwrap().remove(0);
    let lodging = f.quote(&said, "I lodge with Ottilie", "User lodges with Ottilie.");
    let given = f.converse(&me(), &["Who is it?", "It is Ottilie. Anything else?", "I like the name Ottilie."]);
    f.give(&lodging, &given[1]);
    let shown = f.converse(&me(), &["Which boat?", "The Skylark."]);
    f.engine.vault.write(|db| db.add_use(shown[1].id, Used::Message { id: said.id })).unwrap();
    let continued = Message::new(said.conversation_id, Role::Assistant, "Sail the Skylark!".into(), f.engine.now());
    f.engine.vault.write(|db| db.add_message(&continued)).unwrap();

    let listed: Vec<_> = f.app.preview_erasure(&target, None).unwrap().removed.into_iter().map(|it| it.text).collect();
    assert_eq!(listed, ["It is Ottilie.", "The Skylark.", "Sail the Skylark!"]);
    f.erase(target, None);
    assert_eq!(f.contents(given[0].conversation_id)[1..], ["[erased] Anything else?", "I like the name Ottilie."]);
    assert!(!f.files_hold("Skylark"));
    assert_eq!(f.admitted("me", "It is Ottilie."), "It is Ottilie.");
}
