//! The user's decisions settle from stored judgements, with no model.

use rosemary_models::Error;

use super::*;
use crate::write::{Decision, Undo};

/// It fails if the decision needs any model.
fn decide(f: &Fixture, text: &str, decision: Decision) -> Undo {
    let id = f.saying(text).id;
    f.models.fail_with(Some(|| Error::Missing { model: "any" }));
    let undo = f.app.decide_all(&Scope::default(), &[id], decision).unwrap();
    f.models.fail_with(None);
    undo
}

fn moved() -> Fixture {
    let f = with_homes(Relation::Ends);
    f.state_on("2023-01-01", LEEDS);
    f.state_on("2024-01-01", YORK);
    f
}

fn with_held(home: &str) -> Fixture {
    let f = with_homes(Relation::Ends);
    f.models.describe_as(home, Described { category: Category::Address, ..filling(Slot::Residence, ClaimKind::State) });
    f.state_on("2023-01-01", LEEDS);
    f.state_on("2024-01-01", YORK);
    assert_eq!(f.state_of(home), State::Held);
    f
}

#[test]
fn a_held_fact_replaces_nothing_until_it_is_confirmed() {
    let f = with_held(YORK);
    assert_eq!(f.beliefs(), [LEEDS]);
    decide(&f, YORK, Decision::Confirm);
    assert_eq!(f.beliefs(), [YORK]);
}

#[test]
fn an_ending_counts_while_it_is_held_for_being_sensitive() {
    let (f, sober) = (Fixture::new(), "User gave up wine.");
    f.models.judge_with(|_, _| Relation::Ends);
    f.models.describe_as(sober, Described { category: Category::Health, ..Described::default() });
    f.state_on("2023-01-01", "User drinks wine.");
    f.state_on("2024-01-01", sober);
    assert_eq!((f.state_of("User drinks wine."), f.state_of(sober)), (State::Superseded, State::Held));
}

#[test]
fn a_held_fact_that_has_ended_is_confirmed_as_past() {
    let f = with_held(LEEDS);
    decide(&f, LEEDS, Decision::Confirm);
    assert_eq!((f.beliefs(), f.state_of(LEEDS)), (vec![YORK.into()], State::Superseded));
}

#[test]
fn a_deleted_home_is_restored_as_past_after_a_move() {
    let f = with_homes(Relation::Ends);
    f.state_on("2023-01-01", LEEDS);
    decide(&f, LEEDS, Decision::Delete);
    f.state_on("2024-01-01", YORK);
    decide(&f, LEEDS, Decision::Restore);
    assert_eq!(f.beliefs(), [YORK]);
}

#[test]
fn a_replaced_home_is_restored_in_conflict_with_the_present_one() {
    let f = moved();
    f.state_on("2025-01-01", GHENT);
    decide(&f, LEEDS, Decision::Restore);
    f.work_queue();
    assert_eq!(f.saying(LEEDS).conflicts_with, [f.saying(GHENT).id]);
}

#[test]
fn a_pair_that_is_both_true_is_never_judged_again_unless_that_is_undone() {
    let f = moved();
    let undo = decide(&f, LEEDS, Decision::BothTrue);
    f.app.undo(&undo).unwrap();
    decide(&f, YORK, Decision::Unlearn);
    assert_eq!(f.beliefs(), [LEEDS]);
    decide(&f, YORK, Decision::Restore);
    assert_eq!(f.beliefs(), [YORK]);

    decide(&f, LEEDS, Decision::BothTrue);
    for decision in [Decision::Delete, Decision::Restore] {
        decide(&f, YORK, decision);
    }
    f.models.take_primers();
    f.work_queue();
    assert_eq!((f.beliefs(), f.saying(LEEDS).conflicts_with), (vec![LEEDS.into(), YORK.into()], Vec::new()));
    assert!(f.models.take_primers().is_empty());
}

#[test]
fn a_conflict_that_was_decided_does_not_come_back() {
    let f = with_homes(Relation::Unsure);
    f.state_on("2023-01-01", LEEDS);
    f.state_on("2024-01-01", YORK);
    f.app.keep_both(&Scope::default(), f.saying(LEEDS).id, f.saying(YORK).id).unwrap();
    for decision in [Decision::Delete, Decision::Restore] {
        decide(&f, LEEDS, decision);
    }
    f.work_queue();
    assert_eq!(f.app.review_count(&Scope::default()).unwrap(), 0);
}

#[test]
fn judgements_pass_through_an_export() {
    let (f, restored) = (with_held(YORK), Fixture::new());
    restored.import("export.json", f.export(None)).unwrap();
    assert_eq!(restored.saying(YORK).claim, f.saying(YORK).claim);
    decide(&restored, YORK, Decision::Confirm);
    assert_eq!(restored.beliefs(), [YORK]);
}
