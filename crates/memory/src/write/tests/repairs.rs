//! Repairs: each is an event, is undone whole, is exported, and outlasts reading.

use std::num::NonZeroU16;

use rosemary_core::{
    About, Action, Category, ClaimKind, ErrorCode, Handling, HeldReason, Memory, Period, Rule, Scope, Slot, State, Whom,
};
use rosemary_reading::Relation;

use super::decisions::{me, state};
use super::undo::{whole, work};
use crate::tests::{Described, Fixture, Told};
use crate::write::{Repair, Undo};

fn repair(f: &Fixture, memory: &Memory, repair: Repair) -> Undo {
    f.app.repair(&me(), memory.id, repair).unwrap()
}

fn refusal(f: &Fixture, memory: &Memory, repair: Repair) -> String {
    f.app.repair(&me(), memory.id, repair).unwrap_err().message
}

fn now(f: &Fixture, memory: &Memory) -> Memory {
    f.app.memory(memory.id).unwrap()
}

fn date(text: &str) -> Option<Period> {
    Some(text.parse().unwrap())
}

/// Two homes that have been read, of which the later has replaced the earlier.
fn homes(f: &Fixture) -> [Memory; 2] {
    f.models.judge_with(|later, earlier| if later == earlier { Relation::Same } else { Relation::PlainlyEnds });
    [("2020-01-01", "User lives in Leeds."), ("2024-01-01", "User lives in Aarhus.")].map(|(day, text)| {
        let home = Described { category: Category::Home, slot: Some(Slot::Residence), ..Described::default() };
        f.models.describe_as(text, home);
        let memory = f.said_on(day, text, |_| {});
        judge_again(f, &[&memory]);
        memory
    })
}

fn judge_again(f: &Fixture, memories: &[&Memory]) {
    f.engine.vault.write(|db| memories.iter().try_for_each(|it| db.queue_reconciling(it.id))).unwrap();
    work(f);
}

#[test]
fn every_repair_is_an_event_is_exported_and_is_undone_whole() {
    let f = Fixture::new();
    let [leeds, aarhus] = homes(&f);
    let page = |memory: &Memory| f.app.detail(&me(), memory.id).unwrap().entities[0].id;
    let repairs = [
        Repair::ReplacedBy(leeds.id),
        Repair::BothTrue(leeds.id),
        Repair::Replaces(leeds.id),
        Repair::Move { from: page(&aarhus), to: page(&leeds) },
        Repair::AboutNew("Elin".into()),
        Repair::AboutUser,
        Repair::Category(Category::Travel),
        Repair::Kind(ClaimKind::Plan),
        Repair::ValidFrom(date("2021-03")),
        Repair::ValidTo(date("2022")),
        Repair::ValidTo(None),
    ];
    let events = || [&leeds, &aarhus].iter().map(|it| f.app.history(it.id).unwrap().len()).sum::<usize>();
    let mut steps = Vec::new();
    for it in repairs {
        let (before, earlier_events) = (whole(&f), events());
        steps.push((repair(&f, &aarhus, it.clone()), before.clone()));
        assert!(whole(&f) != before && events() > earlier_events, "{it:?}");
        let copy = Fixture::new();
        copy.import("export.json", f.export(None)).unwrap();
        assert_eq!((whole(&copy), copy.app.history(aarhus.id)), (whole(&f), f.app.history(aarhus.id)), "{it:?}");
    }
    for (undo, before) in steps.into_iter().rev() {
        f.app.undo(&undo).unwrap();
        assert_eq!(whole(&f), before);
    }
    assert_eq!(f.app.check().unwrap().faults, [""; 0]);
}

#[test]
fn reading_fills_in_what_was_not_repaired_and_leaves_the_rest() {
    let f = Fixture::new();
    let texts = ["Sam ran a marathon in 2019.", "Sam ran a long marathon in 2019."];
    let read = Described { category: Category::Health, slot: Some(Slot::Diet), ..Described::default() };
    texts.iter().for_each(|text| f.models.describe_as(text, read));
    let memory = f.remember(texts[0]);
    repair(&f, &memory, Repair::AboutNew("Samira".into()));
    repair(&f, &memory, Repair::Category(Category::Hobbies));
    repair(&f, &memory, Repair::ValidFrom(date("2018-04")));
    let last = repair(&f, &memory, Repair::Kind(ClaimKind::Event));
    let assert_repaired = |kind, categories: &[Category]| {
        let Memory { claim, valid_from, entities, categories: filed, .. } = now(&f, &memory);
        let claim = claim.unwrap();
        assert_eq!((claim.subject, claim.kind, claim.slot), (Whom::Other, kind, Some(Slot::Diet)));
        assert_eq!((claim.time, valid_from), (date("2018-04"), date("2018-04")));
        assert_eq!((entities[0].as_str(), &filed[..]), ("Samira", categories));
    };
    assert_eq!(now(&f, &memory).claim.unwrap().kind, ClaimKind::Event);
    work(&f);
    assert_repaired(ClaimKind::Event, &[Category::Hobbies]);

    // New words keep the repairs, but may be sensitive, and no client may be given them then.
    let correction = f.app.correct_within(&me(), memory.id, texts[1]).unwrap();
    work(&f);
    assert_repaired(ClaimKind::Event, &[Category::Hobbies, Category::Health]);

    [correction, last].iter().for_each(|undo| f.app.undo(undo).unwrap());
    work(&f);
    assert_repaired(ClaimKind::State, &[Category::Hobbies]);
}

#[test]
fn reading_again_leaves_a_repaired_memory_alone() {
    let f = Fixture::new();
    let [repaired, other] =
        [("Off to Lima.", "User is in Lima."), ("Off to Oslo.", "User is in Oslo.")].map(|(said, text)| {
            let mut memory = f.learn(said, said, text);
            memory.sources[0].extractor = 1;
            f.engine.vault.write(|db| db.save(&memory)).unwrap();
            f.models.read_as(said, Told { facts: vec![text.replace("is in", "flies to")], ..Told::default() });
            memory
        });
    repair(&f, &repaired, Repair::Kind(ClaimKind::Plan));
    let before = now(&f, &repaired);
    f.app.read_again(None).unwrap();
    work(&f);
    assert!(now(&f, &other).is_withdrawn());
    assert_eq!(now(&f, &repaired), before);
    assert!(!f.memory_texts().contains(&"User flies to Lima.".into()));
}

#[test]
fn a_home_that_is_someone_elses_no_longer_replaces_the_users() {
    let f = Fixture::new();
    let [leeds, aarhus] = homes(&f);
    assert_eq!(state(&f, &leeds), State::Superseded);
    repair(&f, &aarhus, Repair::AboutNew("Elin".into()));
    judge_again(&f, &[&leeds, &aarhus]);
    assert_eq!(state(&f, &leeds), State::Unreviewed);
    let detail = f.app.detail(&me(), aarhus.id).unwrap();
    assert_eq!(detail.entities.iter().find(|it| Some(it.id) == detail.subject).unwrap().name, "Elin");
}

#[test]
fn what_the_user_says_of_a_pair_outlasts_the_judge_and_a_correction() {
    let f = Fixture::new();
    let [leeds, aarhus] = homes(&f);
    assert!(!f.app.detail(&me(), leeds.id).unwrap().set_aside);
    repair(&f, &leeds, Repair::Replaces(aarhus.id));
    judge_again(&f, &[&leeds, &aarhus]);
    assert_eq!([state(&f, &leeds), state(&f, &aarhus)], [State::Confirmed, State::Superseded]);
    assert!(f.app.detail(&me(), aarhus.id).unwrap().set_aside);

    repair(&f, &leeds, Repair::BothTrue(aarhus.id));
    f.app.correct(aarhus.id, "User also lives in Aarhus.").unwrap();
    judge_again(&f, &[&leeds, &aarhus]);
    assert_eq!(([state(&f, &leeds), state(&f, &aarhus)], f.app.review_count(&me())), ([State::Confirmed; 2], Ok(0)));
    assert!(repair(&f, &aarhus, Repair::BothTrue(leeds.id)).is_empty());
}

#[test]
fn an_end_that_the_user_gave_is_not_brought_forward() {
    let f = Fixture::new();
    let [leeds, _] = homes(&f);
    repair(&f, &leeds, Repair::ValidTo(date("2023-06")));
    let between = f.said_on("2021-01-01", "User lives in York.", |_| {});
    judge_again(&f, &[&between]);
    assert_eq!(now(&f, &leeds).valid_to, date("2023-06"));
}

#[test]
fn a_new_category_obeys_its_rule() {
    let f = Fixture::new();
    let [_, aarhus] = homes(&f);
    let rule = |category, handling, days| {
        let rule = Rule { about: About::Category(category), handling, lifetime_days: NonZeroU16::new(days) };
        f.app.set_rule(&me(), rule).unwrap();
    };
    rule(Category::Money, Handling::Never, 0);
    rule(Category::Instructions, Handling::Never, 0);
    rule(Category::Travel, Handling::Remember, 10);
    assert!(refusal(&f, &aarhus, Repair::Category(Category::Money)).contains("never to remember"));
    assert!(refusal(&f, &aarhus, Repair::Kind(ClaimKind::Instruction)).contains("never to remember"));

    repair(&f, &aarhus, Repair::Category(Category::Travel));
    assert_eq!(now(&f, &aarhus).expiration_date, date("2024-01-11"));
    repair(&f, &aarhus, Repair::Category(Category::Health));
    let held = now(&f, &aarhus);
    assert_eq!((held.held_reason, held.expiration_date), (Some(HeldReason::Sensitive), None));
    let event = f.app.history(aarhus.id).unwrap().pop().unwrap();
    assert_eq!((event.action, event.after.filing.unwrap().categories), (Action::Repaired, vec![Category::Health]));

    f.app.confirm(aarhus.id).unwrap();
    repair(&f, &aarhus, Repair::Category(Category::Address));
    assert_eq!(state(&f, &aarhus), State::Confirmed);
}

#[test]
fn an_instruction_is_given_to_every_chat_for_as_long_as_it_is_one() {
    let f = Fixture::new();
    let memory = f.remember("User likes short answers.");
    let standing = || f.engine.vault.read(|db| db.memories_for_every_chat(&me())).unwrap().len();
    repair(&f, &memory, Repair::Kind(ClaimKind::Instruction));
    assert_eq!(standing(), 1);
    repair(&f, &memory, Repair::Kind(ClaimKind::State));
    assert_eq!(standing(), 0);
}

#[test]
fn a_repair_that_makes_no_sense_is_refused_and_changes_nothing() {
    let f = Fixture::new();
    let [leeds, aarhus] = homes(&f);
    let theirs = f.remember_in(&Scope::of_user("guest"), "User lives in Oslo.");
    let deleted = f.app.delete(f.remember("User rows.").id).unwrap();
    f.app.forbid(&me(), "Ottoline").unwrap();
    let before = whole(&f);
    for (memory, repair, cause) in [
        (&aarhus, Repair::ValidTo(date("2019")), "cannot begin"),
        (&leeds, Repair::ValidFrom(date("2025")), "cannot begin"),
        (&aarhus, Repair::ValidTo(date("2999")), "still to come"),
        (&aarhus, Repair::Replaces(aarhus.id), "two different"),
        (&aarhus, Repair::BothTrue(deleted.id), "Restore it first"),
        (&deleted, Repair::AboutUser, "Restore it first"),
        (&aarhus, Repair::Replaces(theirs.id), "another profile"),
        (&aarhus, Repair::AboutNew("Ottoline".into()), "never to remember"),
        (&aarhus, Repair::AboutNew("??".into()), "no letter"),
    ] {
        assert!(refusal(&f, memory, repair.clone()).contains(cause), "{repair:?}");
    }
    assert_eq!(f.app.repair(&me(), theirs.id, Repair::AboutUser).unwrap_err().code, ErrorCode::NotFound);
    assert_eq!(whole(&f), before);
}
