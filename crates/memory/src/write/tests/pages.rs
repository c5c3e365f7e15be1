//! Merging, splitting and renaming pages, and moving a memory between them.

use rosemary_core::{Entity, ErrorCode, Id, Memory, Scope};
use rosemary_vault::browse::Narrowing;

use super::decisions::me;
use super::undo::{whole, work};
use crate::browse::Order;
use crate::erase::ErasureTarget;
use crate::tests::Fixture;
use crate::write::Repair;

/// A vault in which each of these has been read, with the page of the first name in each.
fn knowing<const N: usize>(texts: [&str; N]) -> (Fixture, [(Memory, Id<Entity>); N]) {
    let f = Fixture::new();
    let memories = texts.map(|text| f.remember(text));
    work(&f);
    let paged = memories.map(|memory| (f.engine.vault.read(|db| db.links(memory.id)).unwrap()[0].entity_id, memory));
    (f, paged.map(|(page, memory)| (memory, page)))
}

/// Its name and its aliases, which the window and the command must agree on.
fn names(f: &Fixture, id: Id<Entity>) -> String {
    let page = f.app.entity_detail(&me(), id).unwrap().entity;
    let listed = f.app.entities(&me()).unwrap().into_iter().find(|it| it.id == id).unwrap();
    assert_eq!(page.name, listed.name);
    [vec![page.name], page.aliases].concat().join("/")
}

fn found(f: &Fixture, words: &str) -> usize {
    f.app.browse(&me(), &Narrowing { words: words.into(), ..Narrowing::default() }, Order::Newest, 0, 9).unwrap().total
}

#[test]
fn either_name_of_a_merged_page_finds_all_its_memories_until_that_is_undone() {
    let (f, [(_, margit), (_, grete), _]) =
        knowing(["User met Margit.", "User rows with Grete.", "User rows with Ove."]);
    let before = whole(&f);
    let (_, undo) = f.app.merge_entities(&me(), margit, grete).unwrap();
    assert_eq!(["margit", "Grete", "margit rows", "argit"].map(|words| found(&f, words)), [2, 2, 1, 1]);
    f.app.undo(&undo).unwrap();
    assert_eq!((whole(&f), found(&f, "margit")), (before, 1));
}

#[test]
fn undoing_the_split_of_a_merged_page_leaves_its_name() {
    let (f, [(first, margit), (second, grete)]) = knowing(["User met Margit.", "User rows with Grete."]);
    f.app.merge_entities(&me(), margit, grete).unwrap();
    let before = whole(&f);
    for memory in [first, second] {
        f.app.undo(&f.app.split_entity(&me(), margit, &[memory.id]).unwrap().1).unwrap();
        assert_eq!((names(&f, margit), whole(&f)), ("Margit/Grete".into(), before.clone()));
    }
}

#[test]
fn a_chosen_name_outlasts_new_memories_corrections_a_split_and_an_export() {
    let (f, [(first, page), (second, _)]) = knowing(["User met Micheal.", "User rows with Micheal."]);
    let before = whole(&f);
    let renamings = ["Mikael", " Michael  Vane "].map(|name| f.app.rename_entity(&me(), page, name).unwrap());
    assert_eq!((names(&f, page), found(&f, "vane")), ("Michael Vane/Micheal".into(), 2));
    renamings.iter().rev().for_each(|undo| f.app.undo(undo).unwrap());
    assert_eq!(whole(&f), before);

    f.app.rename_entity(&me(), page, "Michael").unwrap();
    f.app.correct(first.id, "User once met Micheal.").unwrap();
    f.app.correct(second.id, "User skis with Micheal.").unwrap();
    f.remember("User sings with Micheal.");
    work(&f);
    assert_eq!(names(&f, page), "Michael/Micheal");
    let (part, _) = f.app.split_entity(&me(), page, &[first.id, second.id]).unwrap();
    assert_eq!([names(&f, page), names(&f, part.id)], ["Michael/Micheal", "Micheal"]);

    let copy = Fixture::new();
    copy.import("export.json", f.export(None)).unwrap();
    assert_eq!(names(&copy, page), "Michael/Micheal");
}

#[test]
fn a_chosen_name_passes_the_gates_and_is_erased() {
    let (f, [(_, page)]) = knowing(["User met Micheal."]);
    f.app.forbid(&me(), "Ottoline").unwrap();
    for name in ["", "…", "Ottoline", &"x".repeat(101)] {
        assert_eq!(f.app.rename_entity(&me(), page, name).unwrap_err().code, ErrorCode::InvalidInput, "{name}");
    }
    assert_eq!(f.app.rename_entity(&Scope::of_user("guest"), page, "Mike").unwrap_err().code, ErrorCode::NotFound);
    let undo = f.app.rename_entity(&me(), page, "Quillon").unwrap();
    f.app.erase(&ErasureTarget::Entity("Quillon".into()), None).unwrap();
    assert!(f.app.undo(&undo).is_err());
    assert!(!f.files_hold("Quillon") && !f.files_hold("Micheal"));
}

#[test]
fn a_moved_memory_stays_moved_and_brings_no_alias() {
    let (f, [(moved, from), _, (_, to)]) = knowing(["User rows with Sam.", "User met Sam.", "User met Elin."]);
    f.app.repair(&me(), moved.id, Repair::Move { from, to }).unwrap();
    f.app.correct(moved.id, "User often rows with Sam.").unwrap();
    work(&f);
    assert_eq!(f.app.memory(moved.id).unwrap().entities, ["Elin"]);
    assert_eq!((names(&f, to), found(&f, "Elin")), ("Elin".into(), 2));
    assert!(f.app.repair(&me(), moved.id, Repair::Move { from, to }).unwrap_err().message.contains("not on that page"));
}
