//! Importing a long history: dry runs, dates, the order of the work, pausing, and undoing.

use rosemary_core::{Id, Memory, Scope, State};
use rosemary_models::Cancel;
use rosemary_vault::Subject;
use serde_json::json;

use crate::erase::ErasureTarget;
use crate::recall::Search;
use crate::tests::Fixture;
use crate::transfer::{Import, ImportReport};

fn said(day: &str, text: &str) -> String {
    format!("{}\n", json!({"created_at": format!("{day}T12:00:00Z"), "messages": [{"role": "user", "content": text}]}))
}

/// One conversation a year from 1901 on, each with a word of its own.
fn years(count: usize) -> String {
    (1901..1901 + count).map(|year| said(&format!("{year}-06-01"), &format!("I planted tree{year} today."))).collect()
}

fn undo(f: &Fixture, report: &ImportReport) {
    f.app.erase(&ErasureTarget::Import(report.id.unwrap()), None).unwrap();
    assert_eq!(f.app.check().unwrap().faults, [""; 0]);
}

#[test]
fn a_dry_run_foretells_the_import_and_stores_nothing() {
    let f = Fixture::new();
    f.import("chats.jsonl", years(1)).unwrap();
    let loose: String =
        (0..2_500).map(|n| format!("{}\n", json!({"role": "user", "content": format!("Quince {n}")}))).collect();
    let list = json!([{"memory": "User grows medlars."}, {"memory": "user grows MEDLARS"}]).to_string();
    let export = super::export::lived_in().export(None);
    for (file, word) in [(years(3) + &years(3), "tree1903"), (loose, "quince"), (list, "medlar"), (export, "marlow")] {
        let foretold = f.import_with("file.json", &file, |import| import.dry_run = true).unwrap();
        assert!(foretold.messages + foretold.memories > 0 && foretold.embedding_seconds > 0 && !f.files_hold(word));
        let mut report = f.import("file.json", &file).unwrap();
        assert!(report.id.take().is_some() && f.files_hold(word));
        assert_eq!(report, foretold);
    }
}

#[test]
fn dates_narrow_an_import_and_the_rest_can_follow() {
    let (f, file) = (Fixture::new(), years(4) + r#"{"messages": [{"role": "user", "content": "No date."}]}"#);
    let narrow = |import: &mut Import| (import.since, import.until) = ("1902".parse().ok(), "1903-06".parse().ok());
    let report = f.import_with("chats.jsonl", &file, narrow).unwrap();
    assert_eq!(f.message_texts(), ["I planted tree1902 today.", "I planted tree1903 today."]);
    assert_eq!((report.out_of_range, report.first_day), (3, "1902-06-01".parse().ok()));
    let rest = f.import("chats.jsonl", &file).unwrap();
    assert_eq!((rest.messages, rest.known), (3, 2));
}

#[test]
fn the_newest_conversations_are_read_first() {
    let f = Fixture::new();
    f.import("chats.jsonl", years(120)).unwrap();
    let years = f.engine.vault.read(|db| {
        let year = |subject| match subject {
            Subject::Message(id) => Ok(db.message(id)?.unwrap().said_on.year()),
            Subject::Memory(_) => unreachable!("no list was imported"),
        };
        db.next_jobs(120)?.into_iter().map(|job| year(job.subject)).collect::<rosemary_core::Result<Vec<_>>>()
    });
    assert_eq!(years.unwrap(), (1971..=2020).chain(1921..=1970).chain(1901..=1920).collect::<Vec<_>>());
}

#[test]
fn messages_are_found_by_keyword_before_they_are_embedded_and_by_meaning_after() {
    let (f, cancel) = (Fixture::new(), Cancel::default());
    f.import("chats.jsonl", years(100)).unwrap();
    let search = Search { explain: true, ..Search::new("tree1950", Scope::default()) };
    let best = || {
        let hit = f.app.search_messages(&search, &cancel).unwrap().remove(0);
        assert_eq!(hit.item.content, "I planted tree1950 today.");
        hit.explanation.unwrap().signals[&crate::recall::Signal::Meaning]
    };
    assert_eq!((best(), f.app.queue().unwrap().unembedded), (0.0, 100));
    f.app.embed_imported(&mut |_| {}, &cancel).unwrap();
    assert!(best() > 1.0 && f.app.queue().unwrap().unembedded == 0);
}

#[test]
fn a_pause_stops_the_work_on_imports_until_it_is_lifted() {
    let (f, cancel) = (Fixture::new(), Cancel::default());
    f.import("chats.jsonl", years(40)).unwrap();
    f.app.pause(true).unwrap();
    let f = f.reopen();
    f.app.extract(&mut |_| {}, &cancel).unwrap();
    f.remember("User keeps bees.");
    let status = f.app.queue().unwrap();
    // The new memory has its category, and waits with the imports for its claim.
    assert!(status.paused && status.seconds_left > 0 && (status.waiting, status.unembedded) == (41, 40));

    f.app.pause(false).unwrap();
    assert_eq!(f.app.extract(&mut |_| {}, &cancel).unwrap().messages, 40);
    assert_eq!(f.app.queue().unwrap().seconds_left, 0);
}

#[test]
fn undoing_an_import_takes_only_what_it_brought_and_lets_it_come_again() {
    let f = Fixture::new();
    let oslo = f.learn("I live in Oslo.", "I live in Oslo", "User lives in Oslo.");
    f.import("first.jsonl", years(1)).unwrap();
    let file = years(1) + &said("2024-01-01", "I moved to Tromsdalen.") + &said("2024-02-01", "Hi.");
    let report = f.import("second.jsonl", &file).unwrap();
    let stored = f.engine.vault.read(|db| db.messages(None)).unwrap();
    let moved = f.quote(&stored[2], "I moved to Tromsdalen", "User lives in Tromsdalen.");
    f.change(&oslo, |oslo| {
        (oslo.superseded_by, oslo.standing.superseded_at) = (Some(moved.id), Some(moved.created_at))
    });
    f.app.erase(&ErasureTarget::Conversation(stored[3].conversation_id), None).unwrap();

    undo(&f, &report);
    assert_eq!(f.message_texts(), ["I live in Oslo.", "I planted tree1901 today."]);
    assert!(f.app.memory(oslo.id).unwrap().state == State::Unreviewed && !f.files_hold("Tromsdalen"));
    assert_eq!(f.app.imports().unwrap().len(), 1);
    f.import("second.jsonl", &file).unwrap();
    assert_eq!(f.message_texts()[2..], ["I moved to Tromsdalen."]);
}

#[test]
fn undoing_a_list_keeps_what_was_said_elsewhere_and_what_was_deleted_stays_out() {
    let f = Fixture::new();
    let list = "- User rows.\n- User keeps bees.\n- User skis.";
    let report = f.import("list.txt", list).unwrap();
    let ids: Vec<Id<Memory>> = f.all_memories().iter().map(|memory| memory.id).collect();
    let other = f.learn("I row, and I knit.", "I knit", "User knits.");
    f.change(&f.app.memory(ids[0]).unwrap(), |rows| rows.sources.clone_from(&other.sources));
    f.app.delete(ids[1]).unwrap();

    undo(&f, &report);
    assert_eq!(f.memory_texts(), ["User rows.", "User knits."]);
    f.import("list.txt", list).unwrap();
    assert_eq!(f.memory_texts(), ["User rows.", "User knits.", "User skis."]);
}

#[test]
fn a_restored_export_can_be_undone() {
    let f = Fixture::new();
    f.remember("User skis.");
    undo(&f, &f.import("backup.json", super::export::lived_in().export(None)).unwrap());
    assert!(f.memory_texts() == ["User skis."] && f.message_texts().is_empty() && !f.files_hold("oboe"));
    assert_eq!(f.app.policy(&Scope::of_user("guest")).unwrap().lifetimes, rosemary_core::Lifetimes::default());
}

#[test]
fn what_was_erased_or_deleted_does_not_return_with_an_import_that_was_undone() {
    let (f, file) = (Fixture::new(), said("2024-01-01", "Call mum.") + &said("2024-01-02", "I breed axolotls. I row."));
    let list =
        json!([{"memory": "User sails.", "metadata": {"with": "Ines Varga"}}, {"memory": "User skis."}]).to_string();
    let reports = [f.import("chats.jsonl", &file).unwrap(), f.import("list.json", &list).unwrap()];
    let stored = f.engine.vault.read(|db| db.messages(None)).unwrap();
    f.app.delete(f.quote(&stored[1], "I breed axolotls", "User breeds axolotls.").id).unwrap();
    for phrase in ["call mum", "varga"] {
        f.app.erase(&ErasureTarget::Text(phrase.into()), None).unwrap();
    }
    f.remember("User skis.");

    reports.iter().for_each(|report| undo(&f, report));
    assert_eq!(f.memory_texts(), ["User skis."]);
    f.import("chats.jsonl", &file).and_then(|_| f.import("list.json", &list)).unwrap();
    assert!(f.message_texts() == ["[erased]. I row."] && f.memory_texts().len() == 2 && !f.files_hold("varga"));
}
