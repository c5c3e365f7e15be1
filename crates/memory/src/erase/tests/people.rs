//! Erasing a person: their first name, and those who share it.

use rosemary_core::{Actor, EntityKind, Memory, Mention, StayReason};

use super::me;
use crate::erase::{ErasureChoices, ErasureTarget};
use crate::tests::Fixture;

fn knows(f: &Fixture, text: &str, names: &[(&str, EntityKind)]) {
    let now = f.engine.now();
    let mut memory = Memory::new(text.into(), me(), now, now.time);
    memory.mention(names.iter().map(|&(name, kind)| Mention { kind, ..Mention::bare(name) }).collect());
    f.engine.vault.write(|db| db.add(&memory, Actor::User, now.time)).unwrap();
}

fn page(f: &Fixture, name: &str) -> ErasureTarget {
    ErasureTarget::EntityId(f.app.entities(&me()).unwrap().into_iter().find(|it| it.name == name).unwrap().id)
}

fn asked(f: &Fixture, target: &ErasureTarget) -> Vec<String> {
    f.app.preview_erasure(target, None).unwrap().doubtful.into_iter().map(|it| it.text).collect()
}

#[test]
fn a_first_name_goes_with_its_bearer_and_a_surname_is_asked_about() {
    for is_by_id in [false, true] {
        let f = Fixture::new();
        knows(&f, "User's lodger is Dr Ottilie Vey.", &[("Dr Ottilie Vey", EntityKind::Person)]);
        let turns = ["Is ottilie in?", "Dr Who is on.", "I read Ottilie Assing.", "Mrs Vey called."];
        let said = f.converse(&me(), &turns)[0].conversation_id;
        let target = if is_by_id { page(&f, "Dr Ottilie Vey") } else { ErasureTarget::Entity("dr ottilie vey".into()) };
        assert_eq!(asked(&f, &target), turns[2..]);
        f.erase(target, None);
        assert_eq!(f.contents(said), ["[erased]", turns[1], turns[2], turns[3]]);
    }
}

#[test]
fn a_shared_first_name_goes_only_where_the_user_says_so() {
    let f = Fixture::new();
    knows(&f, "Tobias Vey rows.", &[("Tobias Vey", EntityKind::Person)]);
    knows(&f, "Tobias Marsh skis.", &[("Tobias Marsh", EntityKind::Person)]);
    let turns = ["Tobias Vey rang. Hi.", "Tobias capsized. Oh dear.", "Tobias waxed his skis."];
    let said = f.converse(&me(), &turns);
    let target = page(&f, "Tobias Vey");
    assert_eq!(asked(&f, &target), ["Tobias capsized.", "Tobias waxed his skis."]);

    let choices = ErasureChoices { meant: vec![said[1].id], ..ErasureChoices::default() };
    let receipt = f.app.erase_with(&target, &choices, None).unwrap();
    assert_eq!(f.contents(said[0].conversation_id), ["[erased] Hi.", "[erased] Oh dear.", turns[2]]);
    assert_eq!(f.memory_texts(), ["Tobias Marsh skis."]);
    let stays: Vec<_> = receipt.stays.unwrap().into_iter().map(|it| (it.reason, it.texts)).collect();
    assert_eq!(stays, [(StayReason::Namesake, 2)]);
}

#[test]
fn a_shop_that_is_named_after_someone_does_not_shield_her() {
    for shop_outlives_her in [false, true] {
        let f = Fixture::new();
        let (her, shop) = (("Ottilie", EntityKind::Person), ("Ottilie Flowers", EntityKind::Organisation));
        knows(&f, "Ottilie runs Ottilie Flowers.", &[her, shop]);
        if shop_outlives_her {
            knows(&f, "User buys tulips at Ottilie Flowers.", &[shop]);
        }
        let said = f.converse(&me(), &["A gift for Ottilie?", "Is Ottilie Flowers open?"]);
        f.erase(page(&f, "Ottilie"), None);
        let second = if shop_outlives_her { &said[1].content } else { "[erased]" };
        assert_eq!(f.contents(said[0].conversation_id), ["[erased]", second]);
        assert_eq!(f.memory_texts().len(), usize::from(shop_outlives_her));
    }
}

#[test]
fn a_known_name_is_not_taken_for_a_case_of_another() {
    let f = Fixture::new();
    knows(&f, "Валентин играет.", &[("Валентин", EntityKind::Person)]);
    knows(&f, "Валентина поёт.", &[("Валентина", EntityKind::Person)]);
    let said = f.converse(&me(), &["Я был с Валентином.", "Валентина дома."]);
    f.erase(ErasureTarget::Entity("Валентин".into()), None);
    assert_eq!(f.contents(said[0].conversation_id), ["[erased]", "Валентина дома."]);
    assert_eq!(f.memory_texts(), ["Валентина поёт."]);
}

#[test]
fn a_shop_that_was_told_of_with_her_goes_with_her() {
    let f = Fixture::new();
    let said = f.converse(&me(), &["Ottilie is my niece, and her shop is Ottilie Flowers."]).remove(0);
    for (name, kind) in [("Ottilie", EntityKind::Person), ("Ottilie Flowers", EntityKind::Organisation)] {
        let memory = f.quote(&said, &said.content, &format!("User knows {name}."));
        f.rewrite(memory.id, |memory| memory.mention(vec![Mention { kind, ..Mention::bare(name) }]));
    }
    f.erase(page(&f, "Ottilie"), None);
    assert!(!f.files_hold("Ottilie"));
}

#[test]
fn a_tag_that_has_a_page_of_its_own_does_not_shield_the_name_in_it() {
    let f = Fixture::new();
    knows(&f, "User's cat is Brindle.", &[("Brindle", EntityKind::Animal)]);
    knows(&f, "User posts as #BrindleTheCat.", &[("BrindleTheCat", EntityKind::Other)]);
    f.erase(ErasureTarget::Entity("Brindle".into()), None);
    assert!(!f.files_hold("Brindle"));
}
