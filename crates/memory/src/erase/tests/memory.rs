//! Erasing one memory.

use rosemary_core::{ErrorCode, Scope};
use rosemary_models::Cancel;
use serde_json::json;

use super::me;
use crate::erase::ErasureTarget;
use crate::recall::Search;
use crate::tests::Fixture;

const BOTH_FACTS: &str = "I live in Porto and my dog is called Pico";

#[test]
fn every_revision_and_echo_goes_and_the_neighbouring_fact_stays() {
    let f = Fixture::new();
    let first = f.converse(&me(), &[BOTH_FACTS, "Porto is lovely. Say hello to PICO!"]);
    let home = f.quote(&first[0], "I live in Porto", "User lives in Porto.");
    let dog = f.quote(&first[0], "my dog is called Pico", "User's dog is called Pico.");
    let second = f.converse(&me(), &["What's my dog's name?", "Your dog is Pico. Anything else?"]);
    f.give(&dog, &second[1]);
    f.app.correct(dog.id, "User's dog is called Nico.").unwrap();
    let search = Search::new("dog called Nico", me());
    assert!(!f.app.search_memories(&search, &Cancel::default()).unwrap().is_empty());
    assert!(f.files_hold("Pico") && f.files_hold("Nico"));

    let preview = f.app.preview_erasure(&ErasureTarget::Memory(dog.id), None).unwrap();
    assert_eq!(preview.memories[0].revisions, ["User's dog is called Pico.", "User's dog is called Nico."]);
    let removed: Vec<_> = preview.removed.iter().map(|excerpt| &excerpt.text).collect();
    assert_eq!(removed, ["and my dog is called Pico", "Say hello to PICO!", "Your dog is Pico."]);

    let receipt = f.erase(ErasureTarget::Memory(dog.id), None);
    assert_eq!((receipt.memories, receipt.revisions, receipt.messages), (1, 2, 3));
    assert!(!f.files_hold("Pico") && !f.files_hold("Nico"));
    assert!(f.app.search_memories(&search, &Cancel::default()).unwrap().iter().all(|hit| hit.item.id != dog.id));
    assert_eq!(f.quotes(&home), ["I live in Porto"]);
    assert_eq!(f.contents(first[0].conversation_id), ["I live in Porto [erased]", "Porto is lovely. [erased]"]);
    assert_eq!(f.contents(second[0].conversation_id), ["What's my dog's name?", "[erased] Anything else?"]);
}

#[test]
fn an_overlapping_quote_loses_the_overlap() {
    let f = Fixture::new();
    let said = f.converse(&me(), &[BOTH_FACTS]);
    let home = f.quote(&said[0], "I live in Porto and my dog", "User lives in Porto.");
    let dog = f.quote(&said[0], "my dog is called Pico", "User's dog is called Pico.");
    f.rewrite(home.id, |memory| memory.metadata = json!({"pet": "Pico", "app": "notes"}).as_object().unwrap().clone());
    f.erase(ErasureTarget::Memory(dog.id), None);
    assert_eq!(f.quotes(&home), ["I live in Porto and [erased]"]);
    assert_eq!(json!(f.app.memory(home.id).unwrap().metadata), json!({"pet": "[erased]", "app": "notes"}));
    assert!(!f.files_hold("Pico"));
}

#[test]
fn a_surviving_quote_keeps_only_the_erased_words_that_its_memory_states() {
    let f = Fixture::new();
    let said = f.converse(&me(), &["My dog is Pico. I jog with Pico daily. Pico is a beagle."]);
    let dog = f.quote(&said[0], "My dog is Pico", "User's dog is Pico.");
    let jog = f.quote(&said[0], "I jog with Pico daily", "User jogs daily.");
    let breed = f.quote(&said[0], "Pico is a beagle", "Pico is a beagle.");
    f.erase(ErasureTarget::Memory(dog.id), None);
    assert_eq!([f.quotes(&jog), f.quotes(&breed)].concat(), ["I jog with [erased] daily", "Pico is a beagle"]);
}

#[test]
fn a_quote_that_outlived_its_message_is_cut_too() {
    let f = Fixture::new();
    let said = f.converse(&me(), &[BOTH_FACTS]);
    let home = f.quote(&said[0], BOTH_FACTS, "User lives in Porto.");
    let dog = f.quote(&said[0], "my dog is called Pico", "User's dog is called Pico.");
    f.engine.vault.write(|db| db.remove_conversation(said[0].conversation_id)).unwrap();
    f.erase(ErasureTarget::Memory(dog.id), None);
    assert_eq!(f.quotes(&home), ["I live in Porto and [erased]"]);
}

#[test]
fn the_preview_lists_what_shares_the_words_but_stays() {
    let f = Fixture::new();
    let dog = f.learn("My dog is Pico.", "My dog is Pico", "User's dog is Pico.");
    let other = f.converse(&me(), &["Any tips? I climbed Pico last year."]);
    let hike = f.remember("User climbed Pico.");
    f.remember("User plays the oboe.");
    f.remember_in(&Scope::of_user("guest"), "User sailed to Pico.");

    let preview = f.app.preview_erasure(&ErasureTarget::Memory(dog.id), None).unwrap();
    assert_eq!(preview.kept_messages.iter().map(|kept| &kept.text).collect::<Vec<_>>(), ["I climbed Pico last year."]);
    assert_eq!(preview.kept_memories, [hike]);
    f.erase(ErasureTarget::Memory(dog.id), None);
    assert_eq!(f.contents(other[0].conversation_id), [other[0].content.clone()]);
}

#[test]
fn erased_words_are_masked_afterwards_for_that_user_only() {
    let f = Fixture::new();
    let dog = f.learn(BOTH_FACTS, "my dog is called Pico", "User's dog is called Pico.");
    let yes = f.learn("Yes, always.", "Yes, always", "User cycles to work.");
    f.erase(ErasureTarget::Memory(dog.id), None);
    f.erase(ErasureTarget::Memory(yes.id), None);
    let f = f.reopen();
    assert_eq!(f.admitted("me", "I row, and MY DOG is called pico!"), "I row, and [erased]!");
    assert_eq!(f.admitted("me", "User's dog is called Pico"), "[erased]");
    assert_eq!(f.admitted("me", "Yes, always."), "Yes, always.");
    assert_eq!(f.admitted("guest", BOTH_FACTS), BOTH_FACTS);
}

#[test]
fn what_an_erased_memory_replaced_stays_replaced() {
    let f = Fixture::new();
    let said = f.converse(&me(), &["I lived in Braga and moved to Tavira"]);
    let old = f.quote(&said[0], &said[0].content, "User lived in Braga.");
    let new = f.quote(&said[0], "moved to Tavira", "User moved to Tavira.");
    f.rewrite(old.id, |old| (old.superseded_by, old.standing.superseded_at) = (Some(new.id), Some(new.created_at)));
    f.erase(ErasureTarget::Memory(new.id), None);
    let old = f.app.memory(old.id).unwrap();
    assert_eq!((old.state, old.superseded_by), (rosemary_core::State::Superseded, None));
}

#[test]
fn an_id_is_not_found_from_another_scope_or_twice() {
    let f = Fixture::new();
    let guest = Scope::of_user("guest");
    let target = ErasureTarget::Memory(f.remember_in(&guest, "User plays the oboe.").id);
    assert_eq!(f.app.erase(&target, Some(&me())).unwrap_err().code, ErrorCode::NotFound);
    assert_eq!(f.erase(target.clone(), None).memories, 1);
    assert_eq!(f.app.erase(&target, None).unwrap_err().code, ErrorCode::NotFound);
}

#[test]
fn the_next_start_finishes_a_scrub_that_was_cut_short() {
    let f = Fixture::new();
    let receipt = f.erase(ErasureTarget::Text("nothing".into()), None);
    let memory = f.remember("User plays the sackbut.");
    f.engine.vault.write(|db| db.remove_memory(memory.id).and_then(|()| db.mark_erasure(&receipt))).unwrap();
    assert!(f.files_hold("sackbut"));
    // The first handle stays open, since closing the last one would empty the log by itself.
    let folders = crate::facade::Folders { home: f.folder.path().into(), models: "none".into() };
    let _next = crate::facade::VaultFolder::new(&folders).open(None).unwrap();
    assert!(!f.files_hold("sackbut"));
}
