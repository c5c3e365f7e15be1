//! Linking, merging and splitting, on a real vault.

use super::EntityKind;
use crate::tests::Fixture;
use crate::{Cancel, ErasureTarget, ErrorCode, Scope, Search};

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
        (["User's boyfriend Daniel rows.", "User's husband Daniel knits."], "Daniel"),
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

#[test]
fn erasing_by_id_spares_a_namesake() {
    let f = knowing(&["User's sister Ana goes by Nita.", "Nita likes figs.", "User's colleague Ana knits."]);
    let sister = f.app.browse_entities(&Scope::default(), "sister", None, 0, 9).unwrap().rows.remove(0);
    let target = ErasureTarget::EntityId(sister.id);
    assert_eq!(f.app.erase(&target, Some(&Scope::of_user("guest"))).unwrap_err().code, ErrorCode::NotFound);
    f.app.erase(&target, None).unwrap();
    assert_eq!(f.memory_texts(), ["User's colleague Ana knits."]);
    assert!(!f.files_hold("Nita"));
}

#[test]
fn a_list_of_entities_is_searched_and_counts_each_memory_once() {
    let f = knowing(&["User's brother Roberto goes by Tito.", "Tito likes figs.", "User lives in Évora."]);
    let listed = |words: &str, kind, offset| {
        let page = f.app.browse_entities(&Scope::default(), words, kind, offset, 1).unwrap();
        (page.total, page.rows.into_iter().map(|row| (row.name, row.memories)).next())
    };
    assert_eq!(listed("", None, 0), (2, Some(("Tito".into(), 2))));
    assert_eq!(listed("", None, 1), (2, Some(("Évora".into(), 1))));
    assert_eq!(listed("rober", None, 0), (1, Some(("Tito".into(), 2))));
    assert_eq!(listed("evo", Some(EntityKind::Place), 0).0, 1);
    assert_eq!(listed("evo", Some(EntityKind::Person), 0), (0, None));
}

#[test]
fn neighbours_are_counted_by_the_believed_memories_that_they_share() {
    let (f, me) = (knowing(&["Ravi lives in Porto.", "Ravi works in Porto.", "Ravi met Margit."]), Scope::default());
    f.app.delete(f.remember("Ravi moved to Oslo.").id).unwrap();
    let ravi = f.app.entities(&me).unwrap()[0].id;
    let detail = f.app.entity_detail(&me, ravi).unwrap();
    let neighbours: Vec<_> = detail.neighbours.iter().map(|it| (it.entity.name.as_str(), it.shared)).collect();
    assert_eq!((neighbours, detail.forbidden), (vec![("Porto", 2), ("Margit", 1)], false));
    f.app.forbid(&me, "Ravi").unwrap();
    assert!(f.app.entity_detail(&me, ravi).unwrap().forbidden);
}

#[test]
fn a_relation_says_whose_it_is_unless_it_is_the_users() {
    for (memory, name, relation) in [
        ("User's mother Rosa knits.", "Rosa", "mother"),
        ("Ana Silva's mother Rosa knits.", "Rosa", "Ana Silva's mother"),
        ("User's sister's dog is called Pico.", "Pico", "sister's dog"),
    ] {
        let entities = knowing(&[memory]).app.entities(&Scope::default()).unwrap();
        assert_eq!(entities.iter().find(|it| it.name == name).unwrap().relation.as_deref(), Some(relation));
    }
}
