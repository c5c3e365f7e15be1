//! Conversations that go whole with another erasure.

use rosemary_core::{Conversation, ErrorCode, Id, Scope};

use super::me;
use crate::erase::{ErasureChoices, ErasureTarget};
use crate::tests::Fixture;

fn with(also: &[Id<Conversation>]) -> ErasureChoices {
    ErasureChoices { also: also.to_vec(), ..ErasureChoices::default() }
}

#[test]
fn a_ticked_conversation_goes_with_its_memories_under_one_receipt() {
    let f = Fixture::new();
    let told = f.converse(&me(), &["Ottilie sold me a quince. I keep ferrets."]).remove(0);
    let ferrets = f.quote(&told, "I keep ferrets", "User keeps ferrets.");
    let asked = f.converse(&me(), &["Is Ottilie a rare name?", "Quite rare."]).remove(0);
    f.converse(&me(), &["What is a sonnet?"]);
    let target = ErasureTarget::Text("Ottilie".into());
    let related = |also: &[_]| {
        let preview = f.app.preview_erasure_with(&target, &with(also), Some(&me())).unwrap();
        preview.related.iter().map(|it| (it.conversation.id, it.messages)).collect::<Vec<_>>()
    };
    let ticked = [told.conversation_id];
    assert_eq!(related(&[]), [(asked.conversation_id, 2), (told.conversation_id, 1)]);
    assert_eq!(related(&ticked), related(&[]));

    let receipt = f.app.erase_with(&target, &with(&ticked), Some(&me())).unwrap();
    assert_eq!((receipt.memories, receipt.conversations, receipt.messages), (1, 1, 2));
    assert_eq!(f.app.receipts().unwrap(), [receipt]);
    assert!(f.app.memory(ferrets.id).is_err() && !f.files_hold("ferrets") && !f.files_hold("Ottilie"));
    assert_eq!(f.contents(asked.conversation_id), ["[erased]", "Quite rare."]);
}

#[test]
fn a_memory_goes_when_all_the_conversations_that_it_rests_on_do() {
    let f = Fixture::new();
    let [first, second] = ["I keep ferrets.", "My ferrets bite."].map(|text| f.converse(&me(), &[text]).remove(0));
    let memory = f.quote(&first, "I keep ferrets", "User keeps ferrets.");
    f.rewrite(memory.id, |memory| memory.sources.push(super::source(&second, "My ferrets")));
    let target = ErasureTarget::Conversation(first.conversation_id);
    assert!(f.app.preview_erasure(&target, None).unwrap().memories.is_empty());
    assert_eq!(f.app.erase_with(&target, &with(&[second.conversation_id]), None).unwrap().memories, 1);
}

#[test]
fn another_profiles_conversation_cannot_be_added() {
    let f = Fixture::new();
    let theirs = f.converse(&Scope::of_user("guest"), &["Ottilie is my aunt."]).remove(0).conversation_id;
    let target = ErasureTarget::Memory(f.remember("User met Ottilie.").id);
    assert!(f.app.preview_erasure(&target, None).unwrap().related.is_empty());
    assert_eq!(f.app.erase_with(&target, &with(&[theirs]), None).unwrap_err().code, ErrorCode::NotFound);
    assert_eq!((f.memory_texts().len(), f.contents(theirs).len()), (1, 1));
}

#[test]
fn an_erased_profile_leaves_no_name() {
    let f = Fixture::new();
    let profile = f.app.choose_profile("Ottilie").unwrap();
    f.remember_in(&profile, "User rows.");
    f.erase(ErasureTarget::Everything, Some(&profile));
    assert_eq!(f.app.current_profile().unwrap(), me());
    assert!(!f.files_hold("Ottilie"));
}
