//! Linking, merging and splitting, on a real vault.

use super::EntityKind;
use crate::tests::Fixture;
use crate::{Cancel, ErasureTarget, Scope, Search};

fn knowing(memories: &[&str]) -> Fixture {
    let f = Fixture::new();
    for memory in memories {
        f.remember(memory);
    }
    f
}

/// Each entity's names, joined.
fn names(f: &Fixture) -> Vec<String> {
    let entities = f.app.entities(&Scope::default()).unwrap();
    entities.into_iter().map(|entity| [vec![entity.name], entity.aliases].concat().join("/")).collect()
}

#[test]
fn kinds_are_read_from_the_words_around_a_name() {
    for (memory, kind) in [
        ("User's sister Ana is a vet.", EntityKind::Person),
        ("Ravi lives alone.", EntityKind::Person),
        ("User's dog is called Pico.", EntityKind::Animal),
        ("User moved to Porto.", EntityKind::Place),
        ("User works as a nurse at Medline.", EntityKind::Organisation),
        ("User drives a Skoda Fabia.", EntityKind::Product),
        (r#"User loves "The Dispossessed"."#, EntityKind::Title),
        ("User's flight is BA2490.", EntityKind::Code),
        ("User dislikes Zorblax.", EntityKind::Other),
    ] {
        assert_eq!(knowing(&[memory]).app.entities(&Scope::default()).unwrap()[0].kind, kind, "{memory}");
    }
}

#[test]
fn short_forms_aliases_and_slips_are_one_entity() {
    for (memories, expected) in [
        (["User met Ana Silva.", "Ana likes figs."], "Ana Silva/Ana"),
        (["User met Michael.", "Micheal likes figs."], "Michael/Micheal"),
        (["User met José.", "Jose likes figs."], "José/Jose"),
        (["User's aunt Sara rows.", "User's aunt Sarah knits."], "Sara/Sarah"),
        (["User's brother Robert goes by Bob.", "Bob likes figs."], "Bob/Robert"),
    ] {
        assert_eq!(names(&knowing(&memories)), [expected]);
    }
}

#[test]
fn namesakes_and_near_names_are_two() {
    for memories in [
        ["User's sister Ana rows.", "User's colleague Ana knits."],
        ["User met Ana Silva.", "User met Ana Costa."],
        ["User met Maria.", "User met Mario."],
        ["User's niece Florence rows.", "User lives in Florence."],
        ["User has a Pixel 8.", "User sold a Pixel 7."],
    ] {
        assert_eq!(names(&knowing(&memories)).len(), 2, "{memories:?}");
    }
}

#[test]
fn a_merge_and_a_split_outlast_changes_and_a_restore() {
    let (f, me) = (knowing(&["Margit lives alone.", "Grete likes figs.", "Grete likes plums."]), Scope::default());
    let [grete, margit] = f.app.entities(&me).unwrap().try_into().unwrap();
    f.app.merge_entities(&me, margit.id, grete.id).unwrap();
    assert_eq!(f.app.search_memories(&Search::new("Margit", me.clone()), &Cancel::default()).unwrap().len(), 3);

    f.app.split_entity(&me, margit.id, &grete.memories[1..]).unwrap();
    f.app.correct(grete.memories[1], "Grete likes quinces.").unwrap();
    assert_eq!(names(&f), ["Margit/Grete", "Grete"]);

    let copy = Fixture::new();
    copy.import("backup.json", f.export(None)).unwrap();
    assert_eq!(copy.app.entities(&me).unwrap(), f.app.entities(&me).unwrap());
    assert!(f.app.split_entity(&me, margit.id, &grete.memories[1..]).is_err());
    assert!(f.app.merge_entities(&Scope::of_user("guest"), margit.id, grete.id).is_err());
}

#[test]
fn erasing_an_entity_takes_its_aliases() {
    let f = knowing(&["User's brother Roberto goes by Tito.", "Tito likes figs.", "User rows."]);
    f.app.erase(&ErasureTarget::Entity("roberto".into()), None).unwrap();
    assert_eq!(f.memory_texts(), ["User rows."]);
    assert!(!f.files_hold("Tito") && !f.files_hold("brother"));
}
