//! What keeps one profile's memories out of another, where a client is concerned.

use rosemary_core::{About, Handling, Rule};

use super::*;
use crate::erase::ErasureTarget;

fn keep(session: &Session, text: &str, within: Within) -> Shared {
    session.add(Offer::new(Offering::Verbatim(vec![said(text)]), within)).unwrap().memories.remove(0).0
}

fn user(name: &str) -> Within {
    Within { user_id: Some(name.into()), ..Within::default() }
}

#[test]
fn a_client_for_any_user_reaches_the_owner_only_by_name() {
    let f = Fixture::new();
    let own = f.remember_in(&Scope::new(None, Some("chef".into()), None, None).unwrap(), "User hates dill.");
    f.change(&own, |memory| memory.pinned = true);
    let by_token = f.client("app", Rights::of_any_user());
    let by_name = Session { credential: Credential::Name("app".into()), ..by_token.clone() };
    let chef = Within { agent_id: Some("chef".into()), ..Within::default() };
    for app in [by_token, by_name] {
        assert_eq!(keep(&app, "Rest the dough.", chef.clone()).scope.user(), "no-user");
        for filter in [r#"{"agent_id": "chef"}"#, r#"{"OR": [{"user_id": "ana"}, {"categories": "identity"}]}"#] {
            assert_eq!(app.filtered(filter).unwrap(), ["Rest the dough."], "{filter}");
        }
        assert_eq!(code(app.filtered("{}")), Some(ErrorCode::InvalidInput));
        assert_eq!(app.pinned().unwrap(), []);
        assert_eq!(app.filtered(r#"{"user_id": "me"}"#).unwrap(), [own.text.as_str()]);
    }
    assert_eq!(f.client("other", Rights::of_any_user()).delete_all(&chef).unwrap().1, 1);
    assert_eq!(f.memory_texts(), ["User hates dill."]);
}

#[test]
fn a_profile_sees_and_undoes_only_its_own_part_of_a_visit() {
    let (f, work, guest) = (Fixture::new(), Scope::of_user("work"), Scope::of_user("guest"));
    let app = f.client("app", Rights::of_any_user());
    let ids = [keep(&app, "User keeps bees.", user("me")).id, keep(&app, "User audits ships.", user("work")).id];
    let deletion = app.delete(&ids).unwrap();
    let latest = |scope| {
        let visit = f.app.visits(Some(scope), "app", None, 1).unwrap().remove(0);
        (visit.count, visit.elsewhere, visit.can_undo)
    };
    assert_eq!([latest(&work), latest(&guest)], [(1, 1, true), (0, 2, false)]);
    let shown = (f.app.visits(Some(&work), "app", None, 9), f.app.visited(Some(&work), deletion, 9));
    assert!(format!("{shown:?}").contains("ships") && !format!("{shown:?}").contains("bees"));

    assert_eq!(code(f.app.undo_visit(Some(&guest), deletion)), Some(ErrorCode::InvalidInput));
    assert_eq!(f.app.undo_visit(Some(&work), deletion).unwrap().0, 1);
    assert_eq!(latest(&work), (1, 1, false));
    assert!(f.app.memory(ids[0]).unwrap().standing.deleted_at.is_some());
}

#[test]
fn a_profile_is_listed_while_it_has_a_client_or_a_policy() {
    let f = Fixture::new();
    let names = || -> Vec<String> { f.app.profiles().unwrap().into_iter().map(|profile| profile.name).collect() };
    f.client("editor", Rights::of_profile(&Scope::of_user("token")));
    let rule = Rule { about: About::Topic("exams".into()), handling: Handling::Hold, lifetime_days: None };
    f.app.set_rule(&Scope::of_user("rule"), rule).unwrap();
    f.app.forbid(&Scope::of_user("name"), "Ottoline").unwrap();
    assert_eq!(names(), ["me", "name", "rule", "token"]);

    f.app.revoke_client("editor").unwrap();
    f.app.erase(&ErasureTarget::Everything, Some(&Scope::of_user("rule"))).unwrap();
    assert_eq!(names(), ["me", "name"]);
}
