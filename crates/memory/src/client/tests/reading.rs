//! What a client is given, and what is kept from it.

use rosemary_core::{Category, HeldReason, Metadata, VisitKind};

use super::*;
use crate::client::{ChangeKind, Query};
use crate::erase::ErasureTarget;

#[test]
fn every_way_of_reading_hides_the_same_memories() {
    let f = Fixture::new();
    let seen = f.remember("User keeps a jar of honey.");
    let jars = ["held", "deleted", "superseded", "sensitive", "unlabelled"].map(|n| f.remember(&format!("A {n} jar.")));
    let foreign = f.remember_in(&Scope::of_user("work"), "A foreign jar.");
    for memory in jars.iter().chain([&seen, &foreign]) {
        f.change(memory, |memory| memory.pinned = true);
    }
    f.change(&jars[0], |memory| memory.hold(HeldReason::Doubtful));
    f.app.delete(jars[1].id).unwrap();
    f.change(&jars[2], |memory| memory.standing.superseded_at = Some(memory.created_at));
    f.change(&jars[3], |memory| memory.categories.push(Category::Health));
    f.change(&jars[4], |memory| memory.categories.clear());

    let editor = f.editor();
    assert_eq!(editor.texts(), [seen.text.as_str()]);
    assert_eq!(editor.pinned().unwrap().len(), 1);
    assert_eq!(editor.owners(EVERYTHING).unwrap().items.iter().map(|it| it.memories).collect::<Vec<_>>(), [1]);
    // The hidden ones match better, so they must be left out before the cut.
    let query = Query { top_k: Some(1), ..Query::new("Which jar did I use to have?".into(), Selection::default()) };
    let hits = editor.search(&Query { threshold: Some(0.0), ..query }).unwrap();
    assert_eq!(hits.iter().map(|hit| hit.item.id).collect::<Vec<_>>(), [seen.id]);
    for Memory { id, text, .. } in jars.iter().chain([&foreign]) {
        let codes = [code(editor.get(*id)), code(editor.history(*id)), code(editor.rewrite(*id, "A pot."))];
        assert_eq!(codes, [Some(ErrorCode::NotFound); 3], "{text}");
        assert_eq!(code(editor.delete(&[*id])), Some(ErrorCode::NotFound), "{text}");
    }
    assert!(editor.offer(&jars[3].text).memories.is_empty());

    f.app.share_with_client("editor", &[Category::Health]).unwrap();
    assert_eq!(editor.texts(), [seen.text, jars[3].text.clone()]);
}

#[test]
fn a_request_can_only_narrow_its_scope() {
    let f = Fixture::new();
    for user in ["me", "ana", "ben"] {
        f.remember_in(&Scope::of_user(user), &format!("A jar of {user}."));
    }
    let (editor, app) = (f.editor(), f.client("app", Rights::of_any_user()));
    let two = r#"{"OR": [{"user_id": "me"}, {"user_id": "ana"}]}"#;
    assert_eq!(code(editor.filtered(two)), Some(ErrorCode::NotAllowed));
    assert_eq!(editor.filtered(r#"{"user_id": "*"}"#).unwrap(), ["A jar of me."]);
    assert_eq!(editor.filtered(r#"{"NOT": [{"user_id": "me"}]}"#).unwrap(), [""; 0]);

    assert_eq!(app.filtered(two).unwrap(), ["A jar of me.", "A jar of ana."]);
    for open in ["{}", r#"{"user_id": "*"}"#, r#"{"user_id": {"ne": "ben"}}"#] {
        assert_eq!(code(app.filtered(open)), Some(ErrorCode::InvalidInput), "{open}");
    }
    let wildcard = Within { user_id: Some("*".into()), ..Within::default() };
    assert_eq!(
        [code(app.delete_all(&wildcard)), code(app.delete_all(&Within::default()))],
        [Some(ErrorCode::InvalidInput); 2]
    );
}

#[test]
fn history_shows_only_the_old_texts_that_the_client_wrote() {
    let f = Fixture::new();
    let (editor, other) = (f.editor(), f.client("other", Rights::of_any_user()));
    let id = f.remember("User plays the oboe.").id;
    let tag = Metadata::from_iter([("seen".into(), true.into())]);
    editor.update(&[Update { metadata: Some(tag), ..Update::new(id) }]).unwrap();
    editor.rewrite(id, "User plays the bassoon.").unwrap();
    f.app.correct(id, "User plays the cello.").unwrap();

    let afters = |client: &Session| -> Vec<_> { client.history(id).unwrap().into_iter().map(|it| it.after).collect() };
    let (bassoon, cello) = (Some("User plays the bassoon.".to_owned()), Some("User plays the cello.".to_owned()));
    assert_eq!(afters(&editor), [None, None, bassoon, cello.clone()]);
    assert_eq!(afters(&other), [None, None, None, cello]);
    assert!(!format!("{:?}", editor.history(id)).contains("oboe"));

    editor.delete(&[id]).unwrap();
    assert_eq!(editor.history(id).unwrap().pop().map(|it| (it.kind, it.before)), Some((ChangeKind::Deleted, None)));
    assert_eq!(code(other.history(id)), Some(ErrorCode::NotFound));
}

#[test]
fn a_corrected_memory_is_hidden_until_its_new_text_has_a_category() {
    let f = Fixture::new();
    let (editor, id) = (f.editor(), f.remember("User plays the oboe.").id);
    f.app.correct(id, "User has asthma.").unwrap();
    f.models.fail_with(Some(|| rosemary_models::Error::Inference("a fault".into())));
    assert_eq!(editor.texts(), [""; 0]);
    f.models.fail_with(None);
    f.app.retry_failed().unwrap();
    assert_eq!(editor.texts(), ["User has asthma."]);
}

#[test]
fn the_log_shows_what_was_read_and_keeps_nothing_that_was_erased() {
    let f = Fixture::new();
    let editor = f.editor();
    let id = editor.remember("User breeds axolotls.");
    editor.search(&Query::new("axolotls".into(), Selection::default())).unwrap();
    let log =
        || -> Vec<_> { f.app.visits(None, "editor", None, 9).unwrap().iter().map(|it| (it.kind, it.count)).collect() };
    assert_eq!(log(), [(VisitKind::Searched, 1), (VisitKind::Added, 1)]);

    let newest = f.app.visits(None, "editor", None, 1).unwrap()[0].id;
    assert_eq!(f.app.visits(None, "editor", Some(newest), 9).unwrap()[0].kind, VisitKind::Added);
    f.app.erase(&ErasureTarget::Memory(id), None).unwrap();
    assert_eq!(log(), [(VisitKind::Searched, 0), (VisitKind::Added, 0)]);
    assert!(!f.files_hold("axolotl"));
    f.app.erase(&ErasureTarget::Everything, None).unwrap();
    assert_eq!((log(), code(editor.client())), (Vec::new(), Some(ErrorCode::UnknownClient)));
}

#[test]
fn a_name_used_again_does_not_revive_the_old_token() {
    let f = Fixture::new();
    let old = f.editor();
    assert_eq!(code(f.app.add_client("Editor", Rights::of_any_user())), Some(ErrorCode::InvalidInput));
    f.app.revoke_client("editor").unwrap();
    assert!(f.editor().client().is_ok());
    assert_eq!(code(old.client()), Some(ErrorCode::UnknownClient));
    assert_eq!(f.app.check().unwrap().faults, [""; 0]);
}

#[test]
fn a_query_of_many_messages_finds_what_its_end_asks() {
    let f = Fixture::new();
    let bees = f.remember("User keeps bees.");
    for number in 0..5 {
        f.remember(&format!("User wants the quarterly report number {number} shorter."));
    }
    let editor = f.editor();
    for (joint, turns) in [("\n", 3), (" ", 20), ("\n", 900)] {
        let earlier = vec!["Please make the quarterly report shorter."; turns].join(joint);
        let query = Query::new(format!("{earlier}{joint}Do I keep bees?"), Selection::default());
        let hits = editor.search(&Query { top_k: Some(2), ..query }).unwrap();
        assert!(hits.len() == 2 && hits.iter().any(|hit| hit.item.id == bees.id), "{turns} turns");
    }
}
