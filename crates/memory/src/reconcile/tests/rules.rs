//! What the judge's answers come to, and where rules of form, kind and time overrule it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rosemary_core::{ErrorCode, HeldReason, Whom};

use super::*;
use crate::reconcile::{Outcome, Reconciler};

fn judging_all(relation: Relation) -> Fixture {
    let f = Fixture::new();
    f.models.judge_with(move |_, _| relation);
    f
}

#[test]
fn the_later_fact_wins_in_whichever_order_they_arrive() {
    let said = [("2023-01-10", LEEDS), ("2024-05-01", YORK)];
    for order in [[0, 1], [1, 0]] {
        let f = with_homes(Relation::Ends);
        order.into_iter().for_each(|at| f.state_on(said[at].0, said[at].1));
        assert_eq!(f.beliefs(), [YORK]);
        let old = f.saying(LEEDS);
        assert_eq!((old.superseded_by, old.valid_to), (Some(f.saying(YORK).id), "2024-05-01".parse().ok()));
    }
}

#[test]
fn a_change_is_dated_as_it_was_stated_and_one_long_past_ends_nothing_since() {
    let f = judging_all(Relation::Ends);
    let (recent, long_ago) = ("User moved to York in March 2024.", "User moved to Hull in 2015.");
    [recent, long_ago].iter().for_each(|it| f.models.describe_as(it, filling(Slot::Residence, ClaimKind::Event)));
    f.state_on("2020-01-01", LEEDS);
    f.state_on("2024-01-01", long_ago);
    assert_eq!(f.beliefs(), [LEEDS]);
    f.state_on("2024-05-01", recent);
    assert_eq!((f.beliefs(), f.saying(LEEDS).valid_to), (vec![recent.into()], "2024-03".parse().ok()));
}

#[test]
fn what_cannot_be_ended_stays_whatever_the_judge_says() {
    let theirs = Described { subject: Whom::Other, ..filling(Slot::Residence, ClaimKind::State) };
    let state = of_kind(ClaimKind::State);
    for (earlier, later, text) in [
        (filling(Slot::Residence, ClaimKind::State), theirs, "User's aunt lives in York."),
        (state, of_kind(ClaimKind::Plan), "User is moving to York."),
        (state, state, "User lives in York from March 2031."),
        (of_kind(ClaimKind::Event), state, YORK),
    ] {
        let f = judging_all(Relation::PlainlyEnds);
        f.models.describe_as(LEEDS, earlier);
        f.models.describe_as(text, later);
        f.state_on("2023-01-01", LEEDS);
        f.state_on("2024-01-01", text);
        assert_eq!(f.beliefs().len(), 2, "{text}");
    }
}

#[test]
fn an_event_is_ended_by_a_correction_in_its_conversation_and_a_plan_by_a_plan() {
    for kind in [ClaimKind::Event, ClaimKind::Plan] {
        let (f, turns) = (judging_all(Relation::Ends), ["User's trip is to Oslo.", "User's trip is to Bergen."]);
        for turn in turns {
            f.script_fact(turn);
            f.models.describe_as(turn, of_kind(kind));
        }
        f.converse_on("2024-01-01", &turns);
        assert_eq!(f.beliefs(), [turns[1]]);
    }
}

#[test]
fn facts_of_one_sentence_never_end_each_other() {
    let (f, sentence) = (judging_all(Relation::PlainlyEnds), "I live in Leeds and in York.");
    f.models.read_as(sentence, Told { facts: vec![LEEDS.into(), YORK.into()], ..Told::default() });
    f.converse_on("2024-01-01", &[sentence]);
    assert_eq!(f.beliefs(), [LEEDS, YORK]);
}

#[test]
fn a_doubt_is_a_conflict_and_so_is_anything_but_a_plain_end_to_what_was_confirmed() {
    for (relation, is_confirmed, is_conflict) in
        [(Relation::Unsure, false, true), (Relation::Ends, true, true), (Relation::PlainlyEnds, true, false)]
    {
        let f = with_homes(relation);
        f.state_on("2023-01-01", LEEDS);
        if is_confirmed {
            f.app.confirm(f.saying(LEEDS).id).unwrap();
        }
        f.state_on("2024-01-01", YORK);
        let old = f.saying(LEEDS);
        assert_eq!((old.state.is_believed(), old.conflicts_with == [f.saying(YORK).id]), (is_conflict, is_conflict));
    }
}

#[test]
fn a_repeat_gains_a_source_with_no_judge_but_a_return_is_a_new_memory() {
    let f = with_homes(Relation::Ends);
    f.state_on("2020-01-01", LEEDS);
    f.state_on("2021-01-01", LEEDS);
    assert!(f.saying(LEEDS).sources.len() == 2 && !f.models.take_primers().contains(&"relation"));
    f.state_on("2022-01-01", YORK);
    f.state_on("2023-01-01", LEEDS);
    assert_eq!((f.beliefs(), f.in_every_state().len()), (vec![LEEDS.into()], 3));
}

#[test]
fn the_same_in_other_words_is_a_repeat_unless_it_has_another_name_number_or_date() {
    for (later, memories) in [
        ("User owns 2 hens in Leeds.", 1),
        ("User keeps three hens in Leeds.", 2),
        ("User keeps two hens in York.", 2),
        ("User keeps two hens in Leeds since 2019.", 2),
    ] {
        let f = judging_all(Relation::Same);
        f.state_on("2023-01-01", "User keeps two hens in Leeds.");
        f.state_on("2024-01-01", later);
        assert_eq!(f.in_every_state().len(), memories, "{later}");
    }
}

#[test]
fn a_deleted_fact_is_dropped_and_its_paraphrase_is_held() {
    let (f, based, settled) = (with_homes(Relation::Ends), "User is based in Leeds.", "User settled in that city.");
    f.state_on("2024-01-01", LEEDS);
    f.app.delete(f.saying(LEEDS).id).unwrap();
    f.state_on("2024-02-01", LEEDS);
    assert_eq!(f.in_every_state().len(), 1);

    f.models.describe_as(based, filling(Slot::Residence, ClaimKind::State));
    f.models.describe_as(settled, of_kind(ClaimKind::State));
    f.models.judge_with(
        move |later, earlier| if (later, earlier) == (LEEDS, settled) { Relation::Same } else { Relation::BothHold },
    );
    for paraphrase in [based, settled] {
        f.state_on("2024-03-01", paraphrase);
        assert_eq!(f.saying(paraphrase).held_reason, Some(HeldReason::LikeDeleted), "{paraphrase}");
    }
}

#[test]
fn deleting_one_fact_of_a_sentence_does_not_hold_another() {
    let (f, sentence, sings) = (Fixture::new(), "singing baker here", "User sings.");
    f.models.read_as(sentence, Told { facts: vec!["User is a baker.".into()], ..Told::default() });
    f.converse_on("2024-01-01", &[sentence]);
    f.app.delete(f.saying("User is a baker.").id).unwrap();
    f.models.read_as(sentence, Told { facts: vec![sings.into(), "User works as a baker.".into()], ..Told::default() });
    f.converse_on("2024-02-01", &[sentence]);
    assert_eq!((f.beliefs(), f.in_every_state().len()), (vec![sings.into()], 3));
}

#[test]
fn a_retraction_holds_what_was_just_said_and_brings_back_what_that_replaced() {
    const JOKING: &str = "Only joking.";
    for turns in [&[YORK, JOKING][..], &[&format!("{YORK} {JOKING}")]] {
        let f = with_homes(Relation::Ends);
        f.state_on("2023-01-01", LEEDS);
        f.script_fact(YORK);
        f.models.read_as(JOKING, Told { takes_back: true, ..Told::default() });
        f.models.judge_with(|later, earlier| match (later, earlier) {
            (YORK, LEEDS) => Relation::Ends,
            (JOKING, YORK) => Relation::Retracts,
            _ => Relation::BothHold,
        });
        f.converse_on("2024-01-01", turns);
        assert_eq!((f.beliefs(), f.saying(YORK).held_reason), (vec![LEEDS.into()], Some(HeldReason::Retracted)));
    }
}

#[test]
fn the_rival_of_its_slot_is_among_few_however_many_are_nearer() {
    let (f, bristol) = (with_homes(Relation::BothHold), "User unpacked the last box in Bristol.");
    f.state_on("2020-01-01", LEEDS);
    for number in 0..20 {
        f.state_on("2021-01-01", &format!("User has unpacked box {number}."));
    }
    let mut fact = Memory::new(bristol.into(), Scope::default(), noon("2024-01-01"), noon("2024-01-01").time);
    fact.claim = f.saying(LEEDS).claim;
    let rivals = f.app.rivals(&fact, bristol, &Cancel::default()).unwrap();
    assert!(rivals.len() <= 6 && rivals[0].text == LEEDS, "{rivals:?}");
}

#[test]
fn nothing_crosses_scopes_or_an_erasure() {
    let f = with_homes(Relation::PlainlyEnds);
    f.state_on("2023-01-01", LEEDS);
    f.script_fact(YORK);
    f.queue_turns(&Scope { run_id: Some("game".into()), ..Scope::default() }, "2024-01-01", &[YORK]);
    f.work_queue();
    let message = Message::new(Id::new(), Role::User, GHENT.into(), noon("2025-01-01"));
    let stale = Memory::new(GHENT.into(), Scope::default(), message.said(), message.created_at);
    let reconciler = Reconciler { engine: &f.engine, erasures: -1, cancel: &Cancel::default() };
    assert_eq!(reconciler.learn(&stale, GHENT, &message).unwrap(), Outcome::Void);
    assert_eq!(f.beliefs(), [LEEDS, YORK]);
}

#[test]
fn an_interrupted_batch_is_not_read_again() {
    let (f, cancel, judged) = (with_homes(Relation::Ends), Cancel::default(), Arc::new(AtomicUsize::new(0)));
    [LEEDS, YORK, GHENT].iter().for_each(|home| f.script_fact(home));
    f.queue_turns(&Scope::default(), "2024-01-01", &[LEEDS, YORK, GHENT]);
    let (interrupt, count) = (cancel.clone(), judged.clone());
    f.models.judge_with(move |_, _| {
        interrupt.cancel();
        count.fetch_add(1, Ordering::Relaxed);
        Relation::Ends
    });
    assert_eq!(f.app.extract(&mut |_| {}, &cancel).unwrap_err().code, ErrorCode::Cancelled);
    f.models.take_primers();
    f.work_queue();
    // One look was interrupted. Each of the two moves then gets a first look and a second.
    assert_eq!((f.models.take_primers(), judged.load(Ordering::Relaxed)), (vec!["relation"; 4], 5));
    assert_eq!(f.beliefs(), [GHENT]);
}

#[test]
fn words_that_are_dated_in_the_future_do_not_outrank_what_is_said_later() {
    let f = with_homes(Relation::PlainlyEnds);
    [LEEDS, YORK].iter().for_each(|home| f.script_fact(home));
    f.converse_on("2199-01-01", &[LEEDS]);
    let now = Message::new(Id::new(), Role::User, YORK.into(), Moment::now());
    let queued = f.engine.vault.write(|db| {
        db.add_conversation(now.conversation_id, &Scope::default())?;
        db.add_message(&now)?;
        db.put_job(&Job::new(Subject::Message(now.id), true))
    });
    queued.unwrap();
    f.work_queue();
    assert_eq!(f.beliefs(), [YORK]);
}

#[test]
fn the_same_words_with_another_number_leave_it_to_the_user() {
    let f = judging_all(Relation::PlainlyEnds);
    for (day, fact) in [("2024-01-01", "User rents garage 4."), ("2024-02-01", "User rents garage 11.")] {
        f.state_on(day, fact);
    }
    assert!(f.in_every_state().iter().all(|it| it.state.is_believed() && it.conflicts_with.len() == 1));
    f.state_on("2024-03-01", "User rents garage 12 instead.");
    assert_eq!(f.beliefs(), ["User rents garage 12 instead."]);
}

#[test]
fn words_about_another_matter_neither_end_a_memory_nor_put_it_in_conflict() {
    let f = judging_all(Relation::PlainlyEnds);
    f.models.take_all_as_other_matters();
    f.state_on("2023-01-10", LEEDS);
    f.state_on("2024-05-01", "User keeps bees.");
    assert_eq!((f.beliefs().len(), f.saying(LEEDS).conflicts_with.len()), (2, 0));
}
