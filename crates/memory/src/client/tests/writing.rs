//! What a client's writes pass through, and how the user takes them back.

use std::num::NonZeroU16;

use rosemary_core::{About, Actor, Category, Handling, Metadata, Rule, State};
use rosemary_models::Cancel;

use super::*;
use crate::client::add::MOST_WAITING;
use crate::client::{OwnerKind, Status};
use crate::erase::ErasureTarget;
use crate::transfer::Import;

fn rule(f: &Fixture, handling: Handling, days: u16) {
    let rule = Rule { about: About::Category(Category::Identity), handling, lifetime_days: NonZeroU16::new(days) };
    f.app.set_rule(&Scope::default(), rule).unwrap();
}

fn note(text: &str) -> Option<Metadata> {
    Some(Metadata::from_iter([("note".into(), text.into())]))
}

#[test]
fn metadata_is_masked_by_its_keys_numbers_too() {
    let f = Fixture::new();
    let editor = f.editor();
    let id = editor.remember("User keeps bees.");
    let given = serde_json::json!({"pin": 5093, "hives": 1200, "password": "quince", "site": "quince"});
    editor.update(&[Update { metadata: given.as_object().cloned(), ..Update::new(id) }]).unwrap();
    let kept = serde_json::json!({"pin": "[secret]", "hives": 1200, "password": "[secret]", "site": "quince"});
    assert_eq!(serde_json::json!(f.app.memory(id).unwrap().metadata), kept);
}

#[test]
fn a_write_is_masked_labelled_and_never_confirmed() {
    let f = Fixture::new();
    let editor = f.editor();
    let id = editor.remember("User's wifi password is hunter2hunter2.");
    let memory = f.app.memory(id).unwrap();
    assert!(!memory.text.contains("hunter2"));
    assert_eq!((memory.state, memory.client.as_deref()), (State::Unreviewed, Some("editor")));
    let event = f.app.history(id).unwrap().remove(0);
    assert_eq!((event.actor, event.client.as_deref()), (Actor::Client, Some("editor")));

    let own = f.remember("User keeps bees.");
    assert_eq!(
        editor.offer("User keeps bees.").memories.pop().map(|(it, is_new)| (it.id, is_new)),
        Some((own.id, false))
    );
    editor.rewrite(own.id, "User keeps hens.").unwrap();
    assert_eq!(f.app.memory(own.id).unwrap().state, State::Unreviewed);
}

#[test]
fn tombstones_and_forbidden_names_stop_adds_and_updates() {
    let f = Fixture::new();
    let (editor, id) = (f.editor(), f.remember("User keeps bees.").id);
    f.app.delete(f.remember("User plays the oboe.").id).unwrap();
    f.app.erase(&ErasureTarget::Memory(f.remember("User breeds rare axolotls.").id), None).unwrap();
    f.app.forbid(&Scope::default(), "Mortimer").unwrap();
    for text in ["User plays the oboe.", "User breeds rare axolotls.", "User knows Mortimer."] {
        assert_eq!(editor.offer(text).withheld.len(), 1, "{text}");
        assert_eq!(code(editor.rewrite(id, text)), Some(ErrorCode::NotAllowed), "{text}");
    }
    assert_eq!(
        code(editor.update(&[Update { metadata: note("Mortimer"), ..Update::new(id) }])),
        Some(ErrorCode::NotAllowed)
    );
    assert_eq!(editor.texts(), ["User keeps bees."]);
}

#[test]
fn the_policy_holds_refuses_and_limits_what_is_written() {
    let f = Fixture::new();
    let editor = f.editor();
    rule(&f, Handling::Remember, 30);
    let id = editor.remember("User keeps bees.");
    let cleared = editor.update(&[Update { expires: Some(None), ..Update::new(id) }]).unwrap().remove(0);
    assert!(cleared.unwrap().expiration_date.is_some());

    rule(&f, Handling::Never, 0);
    assert!(editor.offer("User keeps hens.").memories.is_empty());
    assert_eq!(code(editor.rewrite(id, "User keeps hens.")), Some(ErrorCode::NotAllowed));
    rule(&f, Handling::Hold, 0);
    assert!(editor.offer("User keeps geese.").memories.is_empty());
    assert_eq!(editor.rewrite(id, "User keeps ducks."), Ok(None));
    let stored = f.engine.vault.read(|db| db.memories(None)).unwrap();
    let stored: Vec<_> = stored.iter().map(|memory| (memory.text.as_str(), memory.state)).collect();
    assert_eq!(stored, [("User keeps ducks.", State::Held), ("User keeps geese.", State::Held)]);
}

#[test]
fn updates_are_undone_one_by_one_to_the_memory_as_it_was() {
    let f = Fixture::new();
    let editor = f.editor();
    let id = f.remember("User plays the oboe.").id;
    f.change(&f.app.memory(id).unwrap(), |it| (it.categories, it.pinned) = (vec![Category::Hobbies], true));
    let original = f.app.memory(id).unwrap();
    editor.rewrite(id, "User plays the bassoon.").unwrap();
    assert_eq!(editor.pinned().unwrap(), []);
    let dates = (Some("2020-01-01".parse().unwrap()), Some(Some("2021".parse().unwrap())));
    editor.update(&[Update { metadata: note("old"), at: dates.0, expires: dates.1, ..Update::new(id) }]).unwrap();

    assert_eq!(f.app.undo_update(None, id).unwrap().0.client.as_deref(), Some("editor"));
    let (undone, _) = f.app.undo_update(None, id).unwrap();
    assert_eq!(Memory { updated_at: original.updated_at, ..undone }, original);
    assert_eq!(code(f.app.undo_update(None, id)), Some(ErrorCode::InvalidInput));
    assert_eq!(code(editor.rewrite(id, "User plays the bassoon.")), Some(ErrorCode::NotAllowed));
}

#[test]
fn the_undoable_update_passes_to_the_one_before_and_ends_with_a_correction() {
    let f = Fixture::new();
    let editor = f.editor();
    let id = editor.remember("User plays the oboe.");
    let undoable = || {
        let detail = f.app.detail(&Scope::default(), id).unwrap();
        detail.undoable_update.map(|place| detail.history[place].after.text.clone())
    };
    assert_eq!(undoable(), None);
    editor.rewrite(id, "User plays the bassoon.").unwrap();
    editor.rewrite(id, "User plays the tuba.").unwrap();
    assert_eq!(undoable().as_deref(), Some("User plays the tuba."));
    let (_, undo) = f.app.undo_update(None, id).unwrap();
    assert_eq!(undoable().as_deref(), Some("User plays the bassoon."));
    f.app.undo(&undo).unwrap();
    assert_eq!(undoable().as_deref(), Some("User plays the tuba."));
    f.app.correct(id, "User plays the harp.").unwrap();
    assert_eq!(undoable(), None);
}

#[test]
fn an_erasure_reaches_the_metadata_that_an_update_replaced() {
    let f = Fixture::new();
    let editor = f.editor();
    let id = editor.remember("User keeps bees.");
    for text in ["Zanzibar", "elsewhere"] {
        editor.update(&[Update { metadata: note(text), ..Update::new(id) }]).unwrap();
    }
    f.app.erase(&ErasureTarget::Text("Zanzibar".into()), None).unwrap();
    assert!(!f.files_hold("Zanzibar"));
    assert_eq!(Some(f.app.undo_update(None, id).unwrap().0.metadata), note("elsewhere"));
}

#[test]
fn deleting_all_spares_what_is_hidden_and_is_undone_at_once() {
    let f = Fixture::new();
    let editor = f.editor();
    let memories = ["User keeps bees.", "User keeps hens.", "User has asthma."].map(|text| f.remember(text));
    f.change(&memories[2], |memory| memory.categories = vec![Category::Health]);
    let (visit, count) = editor.delete_owner(OwnerKind::User, "me").unwrap();
    assert_eq!((count, editor.texts().len()), (2, 0));
    assert_eq!(f.app.memory(memories[2].id).unwrap().state, State::Confirmed);

    assert_eq!(f.app.undo_visit(None, visit).unwrap().0, 2);
    assert_eq!(editor.texts(), ["User keeps bees.", "User keeps hens."]);
    assert!(f.app.visits(None, "editor", None, 9).unwrap().iter().all(|visit| !visit.can_undo));
}

#[test]
fn a_batch_with_one_bad_id_changes_nothing_and_a_reader_writes_nothing() {
    let f = Fixture::new();
    let (editor, id) = (f.editor(), f.remember("User keeps bees.").id);
    assert_eq!(code(editor.delete(&[id, Id::new()])), Some(ErrorCode::NotFound));
    let reader = f.client("reader", Rights { read_only: true, ..Rights::of_profile(&Scope::default()) });
    let add = |offering| code(reader.add(Offer::new(offering, Within::default())));
    let codes = [
        add(Offering::Messages(vec![said("I keep hens.")])),
        add(Offering::Verbatim(vec![said("User keeps hens.")])),
        code(reader.rewrite(id, "User keeps hens.")),
        code(reader.delete(&[id])),
        code(reader.delete_owner(OwnerKind::User, "me")),
    ];
    assert_eq!(codes, [Some(ErrorCode::NotAllowed); 5]);
    assert_eq!(reader.texts(), ["User keeps bees."]);
}

#[test]
fn a_full_queue_refuses_a_client_and_stores_none_of_its_messages() {
    let f = Fixture::new();
    let editor = f.editor();
    let tell = |text, count| editor.add(Offer::new(Offering::Messages(vec![said(text); count]), Within::default()));
    assert_eq!(code(tell("I keep bees.", MOST_WAITING + 1)), Some(ErrorCode::InvalidInput));
    let first = tell("I keep bees.", MOST_WAITING).unwrap();
    assert_eq!(code(tell("I keep hens.", 1)), Some(ErrorCode::Overloaded));
    assert_eq!(f.app.queue().unwrap().waiting, MOST_WAITING);
    assert_eq!(f.app.conversations(&Scope::default()).unwrap()[0].title, "editor: I keep bees.");
    assert_eq!(editor.outcome(first.visit).unwrap().status, Status::Waiting(None));
    assert_eq!(code(f.client("other", Rights::of_any_user()).outcome(first.visit)), Some(ErrorCode::NotFound));
}

#[test]
fn the_end_of_a_long_text_passes_the_policy_too() {
    let f = Fixture::new();
    let rule = Rule { about: About::Topic("axolotls".into()), handling: Handling::Never, lifetime_days: None };
    f.app.set_rule(&Scope::default(), rule).unwrap();
    let run = format!("Goal: Tidy up\n1. {}\n2. Fed the axolotls", "Swept. ".repeat(1_000));
    let within = Within { agent_id: Some("helper".into()), ..Within::default() };
    assert_eq!(f.editor().add(Offer::new(Offering::Procedure(run), within)).unwrap().withheld.len(), 1);
    assert_eq!(f.engine.vault.read(|db| db.memories(None)).unwrap(), []);
}

#[test]
fn an_export_names_the_client_and_lets_none_in() {
    let (f, other) = (Fixture::new(), Fixture::new());
    let id = f.remember("User plays the oboe.").id;
    f.editor().rewrite(id, "User plays the bassoon.").unwrap();
    let file = f.folder.path().join("export.json");
    f.app.export(&file, None).unwrap();
    other.app.import(&Import::new(vec![file], Scope::default()), &mut |_| {}, &Cancel::default()).unwrap();

    assert_eq!(other.app.clients().unwrap(), []);
    assert_eq!((other.app.memory(id), other.app.history(id)), (f.app.memory(id), f.app.history(id)));
    let (undone, _) = other.app.undo_update(None, id).unwrap();
    assert_eq!((undone.text.as_str(), undone.state), ("User plays the oboe.", State::Confirmed));
}

#[test]
fn a_text_that_is_added_again_lasts_as_long_as_either_add_would_have_it() {
    let f = Fixture::new();
    let editor = f.editor();
    let add = |expires: Option<&str>| {
        let offer = Offer::new(Offering::Verbatim(vec![said("User is on call.")]), Within::default());
        let mut taken = editor.add(Offer { expires: expires.map(|day| day.parse().unwrap()), ..offer }).unwrap();
        let memory = taken.memories.remove(0).0;
        (memory.id, memory.expiration_date.map(|day| day.to_string()), taken.renewed.len())
    };
    let id = add(Some("2020")).0;
    assert_eq!(editor.texts(), [""; 0]);
    assert_eq!(add(Some("2999")), (id, Some("2999".into()), 1));
    assert_eq!(add(Some("2020")), (id, Some("2999".into()), 0));
    assert_eq!(add(None), (id, None, 1));
    assert_eq!(editor.texts(), ["User is on call."]);
    assert_eq!(f.app.undo_update(None, id).unwrap().0.expiration_date, "2999".parse().ok());

    rule(&f, Handling::Remember, 30);
    f.app.expire(&Scope::default(), &[id], "2020".parse().ok()).unwrap();
    assert!(add(None).1.is_some_and(|day| day != "2020"));
    assert_eq!(f.remember("User is on call.").expiration_date, None);
}
