//! Correcting, confirming, deleting and restoring.

use rosemary_core::{Action, ErrorCode, Id, Scope, State};
use rosemary_models::Cancel;

use super::Fixture;
use crate::facade::{Added, Addition, View};

fn add(fixture: &Fixture, text: &str) -> Added {
    let addition =
        Addition { keeping: crate::facade::Keeping::Verbatim, ..Addition::new(text.into(), Scope::default()) };
    fixture.app.add(addition, &Cancel::default()).unwrap()
}

#[test]
fn a_correction_keeps_its_sources_and_the_old_words_stay_out() {
    let fixture = Fixture::new();
    let old = fixture.learn("I row at Henley.", "I row at Henley", "User rows at Henley.");
    let before = fixture.engine.now();
    let new = fixture.app.correct(old.id, "User rows at Marlow.").unwrap();
    assert_eq!((new.state, &new.sources, &new.entities[..]), (State::Confirmed, &old.sources, &["Marlow".into()][..]));
    assert!(add(&fixture, "user rows at henley").skipped[0].reason.contains("corrected"));

    let event = fixture.app.history(old.id).unwrap().pop().unwrap();
    assert_eq!((event.action, event.before.unwrap().text), (Action::Corrected, old.text.clone()));
    let known_then = fixture.app.list(&Scope::default(), View { known_at: Some(before), ..View::default() }).unwrap();
    assert_eq!(known_then[0].text, old.text);
}

#[test]
fn restoring_undoes_a_deletion_and_its_tombstone() {
    let fixture = Fixture::new();
    let memory = fixture.remember("User keeps bees.");
    assert_eq!(fixture.app.delete(memory.id).unwrap().state, State::Deleted);
    assert!(add(&fixture, "User keeps bees.").results.is_empty());
    assert_eq!(fixture.app.correct(memory.id, "User keeps hens.").unwrap_err().code, ErrorCode::InvalidInput);

    assert_eq!(fixture.app.restore(memory.id).unwrap().state, State::Confirmed);
    assert_eq!(add(&fixture, "User keeps bees.").results[0].id, memory.id);
}

#[test]
fn an_unknown_id_has_no_history() {
    assert_eq!(Fixture::new().app.history(Id::new()).unwrap_err().code, ErrorCode::NotFound);
}
