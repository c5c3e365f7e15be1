//! What the user is told of a text that they add, and of a topic or a client that is there already.

use rosemary_core::{About, Handling, Rights, Rule, Scope};
use rosemary_models::Cancel;

use super::{Fixture, Told};
use crate::facade::{Added, Addition, Keeping};

fn add(f: &Fixture, text: &str, keeping: Keeping) -> Added {
    let mut addition = Addition::new(text.into(), Scope::default());
    addition.keeping = keeping;
    f.app.add_unlisted(addition, &Cancel::default()).unwrap()
}

#[test]
fn a_text_kept_as_written_says_whether_it_was_known_deleted_or_without_words() {
    let f = Fixture::new();
    let keep = |text| add(&f, text, Keeping::Verbatim);
    let first = keep("User keeps bees.");
    let id = first.results[0].id;
    assert_eq!((first.repeated, keep("User keeps bees.").repeated), (vec![], vec![id]));
    let deleted = f.app.delete(id).unwrap();
    assert_eq!(keep("User keeps bees.").retold, [deleted]);
    assert!(keep("???").skipped[0].reason.contains("no words"));
}

#[test]
fn a_deleted_fact_that_is_told_again_is_offered_back_and_its_text_is_not_listed() {
    let (f, me) = (Fixture::new(), Scope::default());
    f.models.read_as("I keep bees.", Told { facts: vec!["User keeps bees.".into()], ..Told::default() });
    let tell = || add(&f, "I keep bees.", Keeping::Explained);
    let id = tell().results[0].id;
    assert_eq!(tell().repeated, [id]);
    f.app.delete(id).unwrap();
    let again = tell();
    assert_eq!((again.results.len(), again.retold[0].id), (0, id));

    let last = f.app.conversations(&me).unwrap()[0].id;
    let retold = || f.app.transcript(&me, last).unwrap()[0].retold.len();
    assert_eq!(retold(), 1);
    f.app.restore(id).unwrap();
    assert_eq!(retold(), 0);

    let copy = Fixture::new();
    copy.import("export.json", f.export(None)).unwrap();
    for f in [f, copy] {
        assert!(f.app.browse_conversations(&me, 0, 9).unwrap().is_empty());
        assert_eq!(
            (f.app.profiles().unwrap()[0].conversations, f.app.find_messages(&me, "bees").unwrap().len()),
            (0, 3)
        );
    }
}

#[test]
fn a_topic_that_has_a_rule_is_not_added_over_it() {
    let (f, me) = (Fixture::new(), Scope::default());
    let held = Rule { about: About::Topic("my café".into()), handling: Handling::Hold, lifetime_days: None };
    f.app.set_rule(&me, held.clone()).unwrap();
    assert!(f.app.add_topic(&me, " My  CAFÉ").unwrap_err().message.contains("“my café”"));
    assert!(f.app.add_topic(&me, "my boat").unwrap().rules.contains(&held));
}

#[test]
fn only_a_revoked_client_is_removed_and_its_name_can_be_used_again() {
    let f = Fixture::new();
    f.app.add_client("editor", Rights::of_any_user()).unwrap();
    assert!(f.app.remove_client("editor").unwrap_err().message.contains("Revoke it first"));
    f.app.revoke_client("editor").unwrap();
    f.app.remove_client("Editor").unwrap();
    assert!(f.app.clients().unwrap().is_empty());
    f.app.add_client("editor", Rights::of_any_user()).unwrap();
    assert_eq!(f.app.clients().unwrap().len(), 1);
}
