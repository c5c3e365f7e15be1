//! Memories that no reader wrote get their claims, and their places, from the queue.

use rosemary_core::Action;

use super::*;

#[test]
fn a_verbatim_add_waits_for_no_large_model_and_is_reconciled_later() {
    let f = with_homes(Relation::Ends);
    f.state_on("2023-01-01", LEEDS);
    f.models.take_primers();
    let added = f.remember(YORK);
    assert!(f.models.take_primers().is_empty() && !added.categories.is_empty() && added.claim.is_none());
    f.work_queue();
    assert_eq!((f.beliefs(), f.saying(YORK).slot()), (vec![YORK.into()], Some(Slot::Residence)));
}

#[test]
fn a_verbatim_memory_is_never_merged_away() {
    let f = Fixture::new();
    f.models.judge_with(|_, _| Relation::Same);
    f.state_on("2023-01-01", LEEDS);
    f.remember("Home is Leeds.");
    f.work_queue();
    assert_eq!(f.beliefs(), ["Home is Leeds.", LEEDS]);
}

#[test]
fn a_correction_gets_a_new_claim_and_date() {
    let (f, corrected) = (Fixture::new(), "User retires in March 2026.");
    f.state_on("2024-01-01", "User retires in March 2025.");
    let memory = f.app.correct(f.in_every_state()[0].id, corrected).unwrap();
    assert_eq!((memory.claim, memory.valid_from), (None, "2026-03".parse().ok()));
    f.work_queue();
    assert_eq!(f.saying(corrected).claim.unwrap().time, "2026-03".parse().ok());
}

#[test]
fn a_correction_ends_what_came_before_and_is_only_questioned_by_what_came_after() {
    let f = with_homes(Relation::PlainlyEnds);
    f.state_on("2022-01-01", "User rows.");
    f.state_on("2023-01-01", LEEDS);
    f.state_on("2024-01-01", "User skis.");
    f.app.correct(f.saying("User rows.").id, GHENT).unwrap();
    f.work_queue();
    assert_eq!(f.saying(GHENT).conflicts_with, [f.saying(LEEDS).id]);
    f.app.correct(f.saying("User skis.").id, YORK).unwrap();
    f.work_queue();
    assert_eq!(f.beliefs(), [YORK]);
}

#[test]
fn older_memories_get_only_their_claims_and_get_them_last() {
    let (old, f) = (Fixture::new(), with_homes(Relation::PlainlyEnds));
    old.said_on("2022-01-01", LEEDS, |_| {});
    old.said_on("2023-01-01", YORK, |_| {});
    f.import("export.json", old.export(None)).unwrap();
    f.import("list.json", r#"[{"memory": "User rows."}]"#).unwrap();
    let next = f.engine.vault.read(|db| db.next_jobs(1)).unwrap();
    assert_eq!(next[0].subject, Subject::Memory(f.saying("User rows.").id));

    f.work_queue();
    for home in [LEEDS, YORK].map(|home| f.saying(home)) {
        let actions: Vec<Action> = f.app.history(home.id).unwrap().iter().map(|event| event.action).collect();
        assert_eq!((home.slot(), home.state, actions), (Some(Slot::Residence), State::Unreviewed, vec![Action::Added]));
    }
}
