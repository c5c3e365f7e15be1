//! Decisions, and taking them back.

use rosemary_core::{Action, ErrorCode, HeldReason, Id, Memory, Scope, State};
use rosemary_vault::browse::MOST_ROWS;
use rosemary_vault::{Bearing, Judgement};

use crate::erase::ErasureTarget;
use crate::facade::View;
use crate::tests::Fixture;
use crate::write::Decision;

pub fn me() -> Scope {
    Scope::default()
}

/// All of every memory but the time of its last change, and whether its words can be learned again.
fn vault(f: &Fixture) -> Vec<(Memory, bool)> {
    let is_buried = |text: &str| f.engine.vault.read(|db| db.tombstone("me", text)).unwrap().is_some();
    let all = f.app.list(&me(), View { all: true, ..View::default() }).unwrap();
    all.into_iter()
        .map(|it| (is_buried(&it.text), it))
        .map(|(buried, it)| (Memory { updated_at: it.created_at, ..it }, buried))
        .collect()
}

pub fn state(f: &Fixture, memory: &Memory) -> State {
    f.app.memory(memory.id).unwrap().state
}

pub fn conflict(f: &Fixture) -> (Memory, Memory) {
    let earlier = f.said_on("2023-01-01", "User rows on Fridays.", |_| {});
    let later = f.said_on("2024-01-01", "User rows on Mondays.", |it| it.conflicts_with = vec![earlier.id]);
    (earlier, later)
}

/// A believed home, and a later one that is held.
fn homes(f: &Fixture) -> (Memory, Memory) {
    let home = |day, text| f.said_on(day, text, |_| {});
    let (old, new) = (home("2020-01-01", "User lives in Leeds."), home("2024-01-01", "User lives in Porto."));
    f.change(&new, |it| it.hold(HeldReason::Doubtful));
    let judgement = Judgement { earlier: old.id, later: new.id, bearing: Bearing::Ends };
    f.engine.vault.write(|db| db.put_judgement(judgement)).unwrap();
    (old, new)
}

#[test]
fn every_decision_is_undone_whole() {
    use Decision::*;
    let f = Fixture::new();
    let ((earlier, later), (_, held)) = (conflict(&f), homes(&f));
    let (ids, mut steps) = ([earlier.id, later.id, held.id, held.id], Vec::new());
    for decision in [Pin, Unpin, Delete, Restore, Confirm, Unlearn] {
        let before = vault(&f);
        steps.push((f.app.decide_all(&me(), &ids, decision).unwrap(), before.clone()));
        assert_ne!(vault(&f), before, "{decision:?}");
    }
    for (undo, before) in steps.into_iter().rev() {
        f.app.undo(&undo).unwrap();
        assert_eq!(vault(&f), before);
    }
    assert_eq!(f.app.history(held.id).unwrap().pop().unwrap().action, Action::Undone);
    assert_eq!(f.app.check().unwrap().faults, [""; 0]);
}

#[test]
fn what_a_confirmed_memory_replaced_comes_back_with_an_undo_or_an_unlearning() {
    let f = Fixture::new();
    let (old, new) = homes(&f);
    let undo = f.app.decide_all(&me(), &[new.id], Decision::Confirm).unwrap();
    assert_eq!(state(&f, &old), State::Superseded);
    f.app.undo(&undo).unwrap();
    assert_eq!((state(&f, &old), state(&f, &new)), (State::Unreviewed, State::Held));

    f.app.confirm(new.id).unwrap();
    f.app.decide_all(&me(), &[new.id], Decision::Unlearn).unwrap();
    assert_eq!((state(&f, &old), state(&f, &new)), (State::Unreviewed, State::Deleted));
}

#[test]
fn a_decision_on_many_is_all_or_nothing_and_has_a_limit() {
    let f = Fixture::new();
    let (kept, deleted) = conflict(&f);
    f.app.delete(deleted.id).unwrap();
    let before = vault(&f);
    let refusal = |ids: &[Id<Memory>]| f.app.decide_all(&me(), ids, Decision::Confirm).unwrap_err();
    assert!(refusal(&[kept.id, deleted.id]).message.contains("Restore it first"));
    assert_eq!(refusal(&[kept.id, Id::new()]).code, ErrorCode::NotFound);
    assert!(refusal(&[kept.id; MOST_ROWS + 1]).message.contains("500 at most"));
    assert_eq!(vault(&f), before);
}

#[test]
fn a_conflict_ends_in_three_ways_and_each_is_undone() {
    let f = Fixture::new();
    let (earlier, later) = conflict(&f);
    let before = vault(&f);
    let true_in = |year: &str| {
        let listed = f.app.list(&me(), View { as_of: year.parse().ok(), ..View::default() }).unwrap();
        listed.into_iter().map(|memory| memory.id).collect::<Vec<_>>()
    };
    let decided = |undo: crate::write::Undo, states: [State; 2], true_in_2024: &[Id<Memory>]| {
        assert_eq!(([state(&f, &earlier), state(&f, &later)], f.app.review_count(&me()).unwrap()), (states, 0));
        assert_eq!((true_in("2023"), &true_in("2024")[..]), (vec![earlier.id], true_in_2024));
        assert!(f.app.keep_one(&me(), earlier.id, later.id).is_err());
        f.app.undo(&undo).unwrap();
        assert_eq!(vault(&f), before);
    };
    let (kept, replaced) = (State::Confirmed, State::Superseded);
    decided(f.app.keep_one(&me(), later.id, earlier.id).unwrap(), [replaced, kept], &[later.id]);
    decided(f.app.keep_one(&me(), earlier.id, later.id).unwrap(), [kept, replaced], &[earlier.id]);
    decided(f.app.keep_both(&me(), earlier.id, later.id).unwrap(), [kept, kept], &[earlier.id, later.id]);
}

#[test]
fn an_expiry_takes_a_memory_out_of_recall_and_is_in_its_history() {
    let f = Fixture::new();
    let (id, date) = (f.remember("User has a cold.").id, "2020-01".parse().ok());
    f.app.expire(&me(), &[id], date).unwrap();
    assert!(f.app.list(&me(), View::default()).unwrap().is_empty());
    let event = f.app.history(id).unwrap().pop().unwrap();
    assert_eq!((event.action, event.after.expiration_date), (Action::ExpirySet, date));
    f.app.expire(&me(), &[id], None).unwrap();
    assert_eq!(f.app.list(&me(), View::default()).unwrap().len(), 1);
}

#[test]
fn what_was_corrected_or_erased_since_is_not_undone() {
    let f = Fixture::new();
    let (one, other) = conflict(&f);
    let [first, second] = [&one, &other].map(|it| f.app.decide_all(&me(), &[it.id], Decision::Confirm).unwrap());
    f.app.correct(one.id, "User rows on Sundays.").unwrap();
    assert!(f.app.undo(&first).unwrap_err().message.contains("has changed"));
    f.app.erase(&ErasureTarget::Memory(other.id), None).unwrap();
    assert!(f.app.undo(&second).unwrap_err().message.contains("erased"));
    assert_eq!(state(&f, &one), State::Confirmed);
}
