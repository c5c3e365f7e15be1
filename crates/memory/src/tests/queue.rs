//! The queue under faults.

use std::sync::mpsc;

use rosemary_core::{Error, ErrorCode, Scope};
use rosemary_models::{Cancel, Error as Model};

use super::{Fixture, Told};
use crate::facade::{Addition, Keeping};

fn add_failing(fixture: &Fixture, fault: fn() -> Model) -> Error {
    fixture.models.fail_with(Some(fault));
    fixture.app.add(Addition::new("I keep bees.".into(), Scope::default()), &Cancel::default()).unwrap_err()
}

#[test]
fn a_message_that_fails_stays_visible_until_it_is_retried() {
    let fixture = Fixture::new();
    let error = add_failing(&fixture, || Model::Inference("no shape".into()));
    assert!(error.message.contains("no shape") && error.message.contains("in the queue"), "{error}");

    let fixture = fixture.reopen();
    let status = fixture.app.queue().unwrap();
    assert_eq!((status.waiting, status.failed.len(), status.failed[0].attempts), (0, 1, 3));
    assert!(status.failed[0].error.contains("no shape"));

    fixture.app.retry_failed().unwrap();
    let report = fixture.app.extract(&mut |_| {}, &Cancel::default()).unwrap();
    assert_eq!((report.messages, report.failed.len()), (1, 0));
}

#[test]
fn a_crash_in_a_model_ends_as_a_failed_job() {
    let fixture = Fixture::new();
    add_failing(&fixture, || panic!("a scripted crash"));
    assert!(fixture.app.queue().unwrap().failed[0].error.contains("crashed"));
}

#[test]
fn a_missing_model_costs_no_attempt() {
    let fixture = Fixture::new();
    assert_eq!(add_failing(&fixture, || Model::Missing { model: "small" }).code, ErrorCode::ModelMissing);
    for _ in 0..4 {
        assert_eq!(fixture.app.extract(&mut |_| {}, &Cancel::default()).unwrap_err().code, ErrorCode::ModelMissing);
    }
    let status = fixture.app.queue().unwrap();
    assert_eq!((status.waiting, status.failed.len()), (1, 0));
}

#[test]
fn the_background_works_the_queue_and_reports_it() {
    let fixture = Fixture::new();
    add_failing(&fixture, || Model::Missing { model: "small" });
    fixture.models.fail_with(None);
    let (sender, changes) = mpsc::channel();
    let _background = fixture.app.background(move || sender.send(()).unwrap_or_default());
    while fixture.app.queue().unwrap().waiting > 0 {
        changes.recv_timeout(std::time::Duration::from_secs(120)).unwrap();
    }
    assert!(fixture.app.queue().unwrap().failed.is_empty());
}

#[test]
fn a_sentence_that_the_writer_gives_up_on_is_reported() {
    const TEXT: &str = "I keep bees. I row, sort of.";
    let f = Fixture::new();
    f.models.read_as("I keep bees.", Told { facts: vec!["User keeps bees.".into()], ..Told::default() });
    f.models.read_as("I row, sort of.", Told { defeats_writer: true, ..Told::default() });
    for keeping in [Keeping::Facts, Keeping::Explained] {
        let addition = Addition { keeping, ..Addition::new(TEXT.into(), Scope::default()) };
        let added = f.app.add(addition, &Cancel::default()).unwrap();
        assert_eq!((added.results.len(), added.skipped.len()), (1, 1));
        assert!(added.skipped[0].reason.starts_with("“I row, sort of.” "), "{:?}", added.skipped);
        assert_eq!(added.explanation.is_empty(), keeping == Keeping::Facts);
    }
    f.import("chat.jsonl", serde_json::json!({"messages": [{"role": "user", "content": TEXT}]}).to_string()).unwrap();
    let report = f.app.extract(&mut |_| {}, &Cancel::default()).unwrap();
    assert_eq!((report.messages, report.unwritten), (1, 1));
}

#[test]
fn a_program_can_name_every_part_of_a_claim() {
    use crate::{Claim, ClaimKind, Slot, Weight, Whom};
    let f = Fixture::new();
    f.models.read_as("I row.", Told { facts: vec!["User rows.".into()], ..Told::default() });
    let added = f.app.add(Addition::new("I row.".into(), Scope::default()), &Cancel::default()).unwrap();
    let Claim { subject, kind, slot, weight, .. } = added.results[0].claim.unwrap();
    assert_eq!((subject, kind, slot), (Whom::User, ClaimKind::State, None::<Slot>));
    assert!(Weight::ALL.contains(&weight));
}
