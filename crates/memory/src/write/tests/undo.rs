//! Corrections and adds are taken back whole, whatever the queue has made of them since.

use rosemary_core::{Link, Memory, State};
use rosemary_models::Cancel;
use rosemary_reading::Relation;
use rosemary_vault::{Judgement, Tombstone};

use super::decisions::{conflict, me, state};
use crate::facade::{Addition, Keeping};
use crate::tests::{Fixture, Told};
use crate::write::{Decision, Undo};

type Whole = Vec<(Memory, Vec<Link>, Vec<Judgement>, Vec<Tombstone>)>;

/// All that an undo must put back, which is all but history and the time of the last change.
pub fn whole(f: &Fixture) -> Whole {
    let noted = f.engine.vault.read(|db| db.memories(None)?.into_iter().map(|it| db.noted(it)).collect());
    let noted: Vec<rosemary_vault::Noted> = noted.unwrap();
    let timeless = |memory: Memory| Memory { updated_at: memory.created_at, ..memory };
    noted.into_iter().map(|it| (timeless(it.memory), it.links, it.judgements, it.tombstones)).collect()
}

pub fn work(f: &Fixture) {
    let failed = f.app.extract(&mut |_| {}, &Cancel::default()).unwrap().failed;
    assert!(failed.is_empty(), "{failed:?}");
}

fn add(f: &Fixture, text: &str, keeping: Keeping) -> Undo {
    let addition = Addition { keeping, ..Addition::new(text.into(), me()) };
    f.app.add_undoably(&me(), text, || f.app.add(addition, &Cancel::default())).unwrap().1
}

fn ending_homes(f: &Fixture) {
    f.models.judge_with(|later, earlier| {
        let are_homes = later.contains("lives in") && earlier.contains("lives in");
        if are_homes && later != earlier { Relation::PlainlyEnds } else { Relation::BothHold }
    });
}

#[test]
fn a_correction_is_undone_with_what_the_queue_made_of_it() {
    let f = Fixture::new();
    let home = f.said_on("2020-01-01", "User lives in Leeds.", |_| {});
    let visit = f.remember("User visited York.");
    f.engine.vault.write(|db| db.queue_reconciling(home.id)).unwrap();
    work(&f);
    let before = whole(&f);
    ending_homes(&f);

    let undo = f.app.correct_within(&me(), visit.id, "User lives in Ghent.").unwrap();
    work(&f);
    assert_eq!(state(&f, &home), State::Superseded);
    f.app.undo(&undo).unwrap();
    work(&f);
    assert_eq!(whole(&f), before);
    assert_eq!(f.app.check().unwrap().faults, [""; 0]);
    assert!(f.app.undo(&undo).is_err());
}

#[test]
fn a_correction_ends_a_conflict_until_it_is_undone() {
    let f = Fixture::new();
    let (earlier, _) = conflict(&f);
    let undo = f.app.correct_within(&me(), earlier.id, "User now rows on Mondays.").unwrap();
    assert_eq!(f.app.review_count(&me()).unwrap(), 0);
    f.app.undo(&undo).unwrap();
    assert_eq!(f.app.review(&me()).unwrap().conflicts[0].earlier.memory.text, earlier.text);
}

#[test]
fn review_does_not_ask_about_a_side_that_has_expired() {
    let f = Fixture::new();
    let (earlier, later) = conflict(&f);
    let this_year = f.engine.now().day.year().to_string();
    for (expiry, conflicts) in [("2020-02", 0), (this_year.as_str(), 1)] {
        for side in [&earlier, &later] {
            let undo = f.app.expire(&me(), &[side.id], expiry.parse().ok()).unwrap();
            assert_eq!(f.app.review_count(&me()).unwrap(), conflicts);
            assert_eq!(f.app.review(&me()).unwrap().conflicts.len(), conflicts);
            assert_eq!(f.app.detail(&me(), later.id).unwrap().conflicts.len(), conflicts);
            f.app.undo(&undo).unwrap();
        }
    }
}

#[test]
fn a_change_that_changes_nothing_has_nothing_to_undo() {
    let f = Fixture::new();
    let id = f.remember("User rows.").id;
    assert!(!f.app.decide_all(&me(), &[id], Decision::Unlearn).unwrap().is_empty());
    assert!(f.app.decide_all(&me(), &[id], Decision::Unlearn).unwrap().is_empty());
}

#[test]
fn an_add_is_undone_and_what_it_replaced_or_confirmed_is_as_it_was() {
    let f = Fixture::new();
    let home = f.said_on("2020-01-01", "User lives in Leeds.", |_| {});
    ending_homes(&f);
    f.models.read_as("I live in York.", Told { facts: vec!["User lives in York.".into()], ..Told::default() });
    let adds = [
        ("I live in York.", Keeping::Facts, State::Superseded),
        ("User lives in Ghent.", Keeping::Verbatim, State::Superseded),
        ("User lives in Leeds.", Keeping::Verbatim, State::Confirmed),
    ];
    for (text, keeping, effect) in adds {
        let undo = add(&f, text, keeping);
        work(&f);
        assert_eq!(state(&f, &home), effect, "{text}");
        f.app.undo(&undo).unwrap();
        work(&f);
        let believed = f.app.list(&me(), Default::default()).unwrap();
        assert_eq!(believed.iter().map(|it| (it.id, it.state)).collect::<Vec<_>>(), [(home.id, State::Unreviewed)]);
    }
}
