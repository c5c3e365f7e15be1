//! What the owner and a client are told of the memories that a text replaced or ended.

use rosemary_core::{Category, Memory, Rights, Role, Scope};
use rosemary_models::Cancel;
use rosemary_reading::Relation;

use crate::chat::transcript;
use crate::client::{Credential, Offer, Offering, Said, Session, Within};
use crate::facade::{Added, Addition};
use crate::tests::{Described, Fixture, Told};

const LEEDS: &str = "User lives in Leeds.";

fn living_in_leeds(category: Category) -> Fixture {
    let f = Fixture::new();
    for town in ["Leeds", "Porto"] {
        let facts = vec![format!("User lives in {town}.")];
        f.models.read_as(&format!("I live in {town}."), Told { facts, ..Told::default() });
    }
    f.models.read_as("I have left Leeds.", Told { tells_change: true, ..Told::default() });
    f.models.describe_as(LEEDS, Described { category, ..Described::default() });
    f.models.judge_with(|_, _| Relation::PlainlyEnds);
    f.app.confirm(add(&f, "I live in Leeds.").results[0].id).unwrap();
    f
}

fn add(f: &Fixture, text: &str) -> Added {
    f.app.add(Addition::new(text.into(), Scope::default()), &Cancel::default()).unwrap()
}

fn texts(memories: &[Memory]) -> Vec<&str> {
    memories.iter().map(|memory| memory.text.as_str()).collect()
}

#[test]
fn an_add_names_what_it_replaced_or_ended_and_a_repeat_names_nothing() {
    for said in ["I live in Porto.", "I have left Leeds."] {
        let f = living_in_leeds(Category::Home);
        let replaced = add(&f, said).replaced;
        assert_eq!(texts(&replaced), [LEEDS]);
        let message = f.engine.vault.read(|db| db.messages(None)).unwrap().pop().unwrap();
        let shown = || transcript(&f.engine, message.conversation_id).unwrap().remove(0).replaced;
        assert_eq!(texts(&shown()), [LEEDS]);
        assert!(add(&f, said).replaced.is_empty());
        f.app.restore_as_also_true(replaced[0].id).unwrap();
        assert!(shown().is_empty());
    }
}

#[test]
fn a_client_is_told_what_it_replaced_only_within_its_rights() {
    for (category, told) in [(Category::Home, vec![LEEDS]), (Category::Health, vec![])] {
        let f = living_in_leeds(category);
        let token = f.app.add_client("editor", Rights::of_profile(&Scope::default())).unwrap();
        let session = Session { app: f.app.clone(), credential: Credential::Token(token) };
        let said = Said { role: Role::User, name: None, content: "I live in Porto.".into() };
        let taken = session.add(Offer::new(Offering::Messages(vec![said]), Within::default())).unwrap();
        f.app.extract_urgent(&Cancel::default()).unwrap();
        let outcome = session.outcome(taken.visit).unwrap();
        assert_eq!(texts(&f.app.replaced_by(None, &[outcome.memories[0].0.id]).unwrap()), [LEEDS]);
        assert_eq!(outcome.replaced.iter().map(|(_, old)| old.text.as_str()).collect::<Vec<_>>(), told);
    }
}
