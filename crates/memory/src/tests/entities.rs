//! Linking, merging and splitting, on a real vault.

use rosemary_core::entity::Certainty;
use rosemary_core::{Actor, Claim, ClaimKind, EntityKind, ErrorCode, Id, Memory, Mention, Scope, Slot, Weight, Whom};
use rosemary_models::Cancel;

use crate::erase::ErasureTarget;
use crate::policy::Forbidden;
use crate::queue::{self, Reach};
use crate::recall::Search;
use crate::tests::Fixture;

/// Marks stand for reading: `{Ana}` is a person, `{Ana:sister}` has a relation and `{:mum}` has only that. `{=Bob}` is
/// another name for the one before, `{@Porto}` a place, `{#Pico}` an animal and `{$Pixel 8}` a product.
fn read(marked: &str) -> (String, Vec<Mention>) {
    let mut pieces = marked.split('{');
    let (mut text, mut mentions) = (pieces.next().unwrap().to_owned(), Vec::<Mention>::new());
    for (mark, rest) in pieces.map(|piece| piece.split_once('}').unwrap()) {
        let kind = match mark.as_bytes()[0] {
            b'@' => EntityKind::Place,
            b'#' => EntityKind::Animal,
            b'$' => EntityKind::Product,
            _ => EntityKind::Person,
        };
        let mut parts = mark.trim_start_matches(['@', '#', '$', '=']).split(':').map(str::to_owned);
        let (name, relation) = (parts.next().filter(|name| !name.is_empty()), parts.next());
        let name = name.or(relation.clone()).unwrap();
        let same_as = mark.starts_with('=').then(|| mentions.last().unwrap().name.clone());
        text.extend([&name, rest]);
        mentions.push(Mention { name, kind, relation, same_as });
    }
    (text, mentions)
}

fn store(f: &Fixture, text: &str, edit: impl FnOnce(&mut Memory)) -> Id<Memory> {
    let now = f.engine.now();
    let mut memory = Memory::new(text.into(), Scope::default(), now, now.time);
    edit(&mut memory);
    f.engine.vault.write(|db| db.add(&memory, Actor::User, now.time)).unwrap();
    memory.id
}

fn work(f: &Fixture) {
    queue::work(&f.engine, Reach::All, &mut |_| (), &Cancel::default()).unwrap();
}

fn tell(f: &Fixture, marked: &str) -> Id<Memory> {
    let (text, mentions) = read(marked);
    let id = store(f, &text, |memory| memory.mention(mentions));
    work(f);
    id
}

/// As a memory that was kept as written stands before it is read.
fn unread(f: &Fixture, text: &str, name: &str) -> Id<Memory> {
    store(f, text, |memory| memory.entities = vec![name.into()])
}

fn edit(f: &Fixture, id: Id<Memory>, edit: impl FnOnce(&mut Memory)) {
    let mut memory = f.engine.vault.read(|db| db.memory(id)).unwrap();
    edit(&mut memory);
    f.engine.vault.write(|db| db.save(&memory)).unwrap();
}

fn describe(f: &Fixture, id: Id<Memory>, marked: &str) {
    edit(f, id, |memory| memory.mention(read(marked).1));
    work(f);
}

fn knowing(memories: &[&str]) -> Fixture {
    let f = Fixture::new();
    for memory in memories {
        tell(&f, memory);
    }
    f
}

/// Each entity's names, joined.
fn names(f: &Fixture) -> Vec<String> {
    let entities = f.app.entities(&Scope::default()).unwrap();
    entities.into_iter().map(|entity| [vec![entity.name], entity.aliases].concat().join("/")).collect()
}

/// Whether the first names of two memories stand for one entity.
fn are_one(f: &Fixture, a: Id<Memory>, b: Id<Memory>) -> bool {
    f.engine.vault.read(|db| Ok(db.links(a)?[0].entity_id == db.links(b)?[0].entity_id)).unwrap()
}

#[test]
fn what_reading_showed_outlasts_a_save_and_a_restore() {
    let (f, me) = (Fixture::new(), Scope::default());
    let id = tell(&f, "User's sister's dog {#Pico:sister's dog} lives in {@Porto}.");
    let before = f.app.entities(&me).unwrap();
    assert_eq!((before[0].kind, before[0].relation.as_deref()), (EntityKind::Animal, Some("sister's dog")));
    edit(&f, id, |memory| memory.pinned = true);
    assert_eq!(f.app.entities(&me).unwrap(), before);

    let copy = Fixture::new();
    copy.import("backup.json", f.export(None)).unwrap();
    assert_eq!(copy.app.entities(&me).unwrap(), before);

    edit(&f, id, |memory| memory.entities.truncate(1));
    assert_eq!(f.app.entities(&me).unwrap(), before[..1]);
}

#[test]
fn names_join_on_evidence() {
    for (memories, expected) in [
        (&["User met {Ana Silva}.", "{Ana} likes figs."][..], "Ana Silva/Ana"),
        (&["{Ana} likes figs.", "User met {Ana Silva}."], "Ana/Ana Silva"),
        (&["User's boyfriend {Daniel:boyfriend} rows.", "User's husband {Daniel:husband} knits."], "Daniel"),
        (&["User's mum {Rosa:mum} rows.", "User's mother {Rosa:mother} knits."], "Rosa"),
        (&["User met {José}.", "{JOSE} likes figs."], "José/JOSE"),
        (&["User's brother {Robert:brother} goes by {=Bob}.", "{Bob} likes figs."], "Bob/Robert"),
        (&["{Robert} rows.", "{Bob} knits.", "{Bob} is short for {=Robert}."], "Robert/Bob"),
    ] {
        assert_eq!(names(&knowing(memories)), [expected]);
    }
}

#[test]
fn namesakes_and_near_names_stay_apart() {
    for memories in [
        &["User's sister {Ana:sister} rows.", "User's colleague {Ana:colleague} knits."][..],
        &["User met {Ana Silva}.", "User met {Ana Costa}."],
        &["User met {Ana Silva}.", "User met {Ana Costa}.", "{Ana} likes figs."],
        &["User met {Maria}.", "User met {Mario}."],
        &["User met {Michael}.", "{Micheal} likes figs."],
        &["User's colleague {Daniel:colleague} rows.", "User's colleague {Daniela:colleague} knits."],
        &["User's niece {Florence:niece} rows.", "User lives in {@Florence}."],
        &["User has a {$Pixel 8}.", "User sold a {$Pixel 7}."],
        &["User's colleague {Bob:colleague} rows.", "User's brother {Robert:brother} goes by {=Bob}."],
    ] {
        assert_eq!(names(&knowing(memories)).len(), memories.len(), "{memories:?}");
    }
}

#[test]
fn a_relation_is_an_entity_and_gains_a_name() {
    let f = knowing(&["User's {:mum} knits.", "User's {:mom} rows.", "User's {:mum} skis."]);
    assert_eq!(names(&f), ["mum"]);
    let mum = f.app.entities(&Scope::default()).unwrap()[0].id;
    tell(&f, "User's mum is called {Rosa:mum}.");
    tell(&f, "User's {:mother} sings.");
    let [rosa] = f.app.entities(&Scope::default()).unwrap().try_into().unwrap();
    assert_eq!((rosa.id, &*rosa.name, rosa.aliases.len(), rosa.memories.len()), (mum, "Rosa", 0, 5));

    assert_eq!(names(&knowing(&["{Rosa} rows.", "User's {:mum} knits.", "User's mum is {Rosa:mum}."])), ["Rosa"]);
    let twins = knowing(&["User's {:twins} swim.", "User's {:twins} are five.", "One of the twins is {Ada:twins}."]);
    assert_eq!(names(&twins), ["twins", "Ada"]);
}

#[test]
fn a_relation_glues_no_two_people_together() {
    for memories in [
        &[
            "User's {:friend} rows.",
            "User's {:friend} knits.",
            "User's friend {Ana:friend} skis.",
            "A {:friend} sings.",
        ][..],
        &["User's sister {Ana:sister} rows.", "User's sister {Bia:sister} knits.", "User's {:sister} skis."],
        &["User's boss is {Tom:boss}.", "User's new boss is {Priya:boss}."],
        &["User's {:mother} rows.", "{:Ana's mother} knits."],
    ] {
        assert_eq!(names(&knowing(memories)).len(), memories.len(), "{memories:?}");
    }
}

#[test]
fn a_boss_who_was_replaced_is_no_longer_the_boss() {
    let f = Fixture::new();
    let (tom, priya) = (tell(&f, "User's boss is {Tom:boss}."), tell(&f, "User's manager is {Priya:manager}."));
    edit(&f, tom, |memory| {
        let (subject, kind, weight) = (Whom::User, ClaimKind::State, Weight::Notable);
        memory.claim = Some(Claim { subject, kind, slot: Some(Slot::Manager), weight, time: None, born: None });
        (memory.standing.superseded_at, memory.superseded_by) = (Some(f.engine.now().time), Some(priya));
    });
    assert!(are_one(&f, tell(&f, "User's {:boss} rows."), priya));
}

#[test]
fn a_relation_is_no_alias() {
    let known = || {
        let others = ["{Tom}'s mum skis.", "{:Rosa's dog} barks."];
        knowing(&[&["User's {:mum} knits.", "User's mum is {Rosa:mum}."], &others[..]].concat())
    };
    let f = known();
    assert!(f.engine.vault.read(|db| db.aliases("me", "Rosa")).unwrap().is_empty());
    assert!(f.engine.vault.read(|db| db.aliases("me", "mum")).unwrap().is_empty());
    f.app.forbid(&Scope::default(), "Rosa").unwrap();
    let forbidden = f.engine.vault.read(|db| Forbidden::read(db, "me")).unwrap();
    assert!(forbidden.is_named_in("Rosa rows.") && !forbidden.is_named_in("Ida's mum rows."));

    let (by_name, by_id) = (known(), known());
    by_name.app.erase(&ErasureTarget::Entity("Rosa".into()), None).unwrap();
    by_id.app.erase(&ErasureTarget::EntityId(by_id.app.entities(&Scope::default()).unwrap()[0].id), None).unwrap();
    for f in [by_name, by_id] {
        assert_eq!(f.memory_texts(), ["Tom's mum skis."]);
        assert!(!f.files_hold("Rosa"));
    }

    let f = knowing(&["User's {:friend} rows.", "User's friend {Ana:friend} knits."]);
    f.app.erase(&ErasureTarget::EntityId(f.app.entities(&Scope::default()).unwrap()[0].id), None).unwrap();
    assert_eq!(f.memory_texts(), ["User's friend Ana knits."]);
}

#[test]
fn of_two_with_one_name_the_relation_picks_and_then_meaning() {
    let (f, me) = (Fixture::new(), Scope::default());
    let beekeeper = tell(&f, "{Sven} keeps bees for honey.");
    let teacher = tell(&f, "User's neighbour {Sven:neighbour} teaches maths.");
    f.app.split_entity(&me, f.app.entities(&me).unwrap()[0].id, &[teacher]).unwrap();
    assert!(are_one(&f, tell(&f, "{Sven} sells honey."), beekeeper));
    assert!(are_one(&f, tell(&f, "{Sven} marks maths exams."), teacher));
    assert!(are_one(&f, tell(&f, "User's neighbour {Sven:neighbour} hates bees and honey."), teacher));

    let written = unread(&f, "Sven keeps more hives.", "Sven");
    assert!(!are_one(&f, written, beekeeper) && !are_one(&f, written, teacher));
    describe(&f, written, "{Sven} keeps more hives.");
    assert!(are_one(&f, written, beekeeper));
    assert_eq!(names(&f), ["Sven", "Sven"]);
}

#[test]
fn reading_moves_a_guess_and_not_what_the_user_decided() {
    let (f, me) = (Fixture::new(), Scope::default());
    let sister = tell(&f, "User's sister {Ana:sister} rows.");
    let [guessed, merged] = [("Colleague Ana knits.", "Ana"), ("Nita skis.", "Nita")].map(|it| unread(&f, it.0, it.1));
    assert!(are_one(&f, guessed, sister));
    describe(&f, guessed, "Colleague {Ana:colleague} knits.");
    assert!(!are_one(&f, guessed, sister));

    let [ana, nita, _] = f.app.entities(&me).unwrap().try_into().unwrap();
    f.app.merge_entities(&me, ana.id, nita.id).unwrap();
    describe(&f, merged, "{Nita} skis.");
    assert!(are_one(&f, merged, sister));
}

#[test]
fn the_links_of_an_export_of_version_1_outlast_their_first_reading() {
    let (f, me) = (Fixture::new(), Scope::default());
    f.import("backup.json", include_str!("../transfer/tests/export-v1-every-state.json")).unwrap();
    let memory =
        f.engine.vault.read(|db| db.memories(None)).unwrap().into_iter().find(|it| it.entities.len() == 3).unwrap();
    let links = || f.engine.vault.read(|db| db.links(memory.id)).unwrap();
    let (before, count) = (links(), f.app.entities(&me).unwrap().len());
    assert!(before.iter().all(|link| link.certainty == Certainty::Settled));
    // Reading spells one name otherwise, and misses another.
    edit(&f, memory.id, |memory| memory.mention(read("{@café} {@Tromsø}").1));
    assert!(links().iter().map(|link| link.entity_id).eq(before.iter().map(|link| link.entity_id)));
    assert_eq!((links()[1].kind, f.app.entities(&me).unwrap().len()), (Some(EntityKind::Place), count));
}

#[test]
fn a_merge_and_a_split_outlast_changes_and_a_restore() {
    let (f, me) =
        (knowing(&["{Margit} lives alone.", "{Grete} likes figs.", "{Grete} likes plums."]), Scope::default());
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
    let f = knowing(&["User's brother {Roberto:brother} goes by {=Tito}.", "{Tito} likes figs.", "User rows."]);
    f.app.erase(&ErasureTarget::Entity("roberto".into()), None).unwrap();
    assert_eq!(f.memory_texts(), ["User rows."]);
    assert!(!f.files_hold("Tito") && !f.files_hold("brother"));
}

#[test]
fn erasing_by_id_spares_a_namesake() {
    let f = knowing(&[
        "User's sister {Ana:sister} goes by {=Nita}.",
        "{Nita} likes figs.",
        "User's colleague {Ana:colleague} knits.",
    ]);
    let sister = f.app.browse_entities(&Scope::default(), "sister", None, 0, 9).unwrap().rows.remove(0);
    let target = ErasureTarget::EntityId(sister.id);
    assert_eq!(f.app.erase(&target, Some(&Scope::of_user("guest"))).unwrap_err().code, ErrorCode::NotFound);
    f.app.erase(&target, None).unwrap();
    assert_eq!(f.memory_texts(), ["User's colleague Ana knits."]);
    assert!(!f.files_hold("Nita"));
}

#[test]
fn a_list_of_entities_is_searched_and_counts_each_memory_once() {
    let f = knowing(&[
        "User's brother {Roberto:brother} goes by {=Tito}.",
        "{Tito} likes figs.",
        "User lives in {@Évora}.",
    ]);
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
    let (f, me) = (
        knowing(&["{Ravi} lives in {@Porto}.", "{Ravi} works in {@Porto}.", "{Ravi} met {Margit}."]),
        Scope::default(),
    );
    f.app.delete(tell(&f, "{Ravi} moved to {@Oslo}.")).unwrap();
    let ravi = f.app.entities(&me).unwrap()[0].id;
    let detail = f.app.entity_detail(&me, ravi).unwrap();
    let neighbours: Vec<_> = detail.neighbours.iter().map(|it| (it.entity.name.as_str(), it.shared)).collect();
    assert_eq!((neighbours, detail.forbidden), (vec![("Porto", 2), ("Margit", 1)], false));
    f.app.forbid(&me, "Ravi").unwrap();
    assert!(f.app.entity_detail(&me, ravi).unwrap().forbidden);
}

#[test]
fn nothing_is_learned_onto_a_forbidden_page() {
    let (f, me) =
        (knowing(&["User's mum is {Rosa Vey:mum}.", "{Tom Ash} rows.", "{Tom Birch} skis."]), Scope::default());
    for name in ["Rosa Vey", "Tom Ash"] {
        f.app.forbid(&me, name).unwrap();
    }
    let is_refused = |marked: &str| {
        let (text, mentions) = read(marked);
        let refused = f.engine.vault.read(|db| {
            let forbidden = Forbidden::read(db, "me")?;
            Ok(forbidden.is_named_in(&text) || forbidden.is_meant_by(db, "me", &mentions)?)
        });
        refused.unwrap()
    };
    assert_eq!(["{Rosa}'s knee hurts.", "User's {:mum} knits.", "See #RósaVey."].map(is_refused), [true; 3]);
    assert_eq!(["User admires {Rosa Parks}.", "{Tom Birch} sails.", "{Tom} sails."].map(is_refused), [false; 3]);
    assert_eq!(f.app.policy(&me).unwrap().forbidden_names, 2);

    f.app.erase(&ErasureTarget::Entity("Rosa Vey".into()), None).unwrap();
    assert!(is_refused("{Rosa} rows.") && !f.files_hold("Rosa"));
    f.app.allow(&me, "Rosa Vey").unwrap();
    assert!(!is_refused("{Rosa} rows."));
}

#[test]
fn a_relation_that_stands_in_for_a_name_cannot_be_forbidden() {
    let f = knowing(&["User's {:mum} knits.", "User's {:friend} rows.", "User's {:nan} bakes.", "User met {Nan}."]);
    let me = Scope::default();
    for word in ["Mum", " friend "] {
        let error = f.app.forbid(&me, word).unwrap_err();
        assert!(error.code == ErrorCode::InvalidInput && error.message.contains("not a name"), "{error}");
    }
    assert_eq!(f.app.policy(&me).unwrap().forbidden_names, 0);
    assert_eq!(f.app.forbid(&me, "Nan").unwrap().forbidden_names, 1);
}
