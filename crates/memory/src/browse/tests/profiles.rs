//! Choosing a profile, and seeing nothing of another.

use super::*;
use crate::write::Decision;

#[test]
fn the_chosen_profile_is_remembered_and_listed_while_it_is_empty() {
    let f = Fixture::new();
    f.learn("I row.", "I row", "User rows.");
    assert_eq!(f.app.choose_profile(" ").unwrap_err().code, ErrorCode::InvalidInput);
    f.app.choose_profile(" work ").unwrap();
    let f = f.reopen();
    assert_eq!(f.app.current_profile().unwrap().user(), "work");
    let profiles = f.app.profiles().unwrap();
    let counts: Vec<_> = profiles.iter().map(|it| (it.name.as_str(), it.memories, it.conversations)).collect();
    assert_eq!(counts, [("me", 1, 1), ("work", 0, 0)]);
}

#[test]
fn nothing_crosses_to_another_profile() {
    let (f, me, guest, cancel) = (Fixture::new(), Scope::default(), Scope::of_user("Me"), Cancel::default());
    let one = f.learn("I met Ravi in Porto.", "I met Ravi", "User met Ravi in Porto.");
    let other = f.said_on("2024-01-01", "User never met Ravi.", |it| it.conflicts_with = vec![one.id]);
    f.said_on("2024-01-01", "User has asthma.", |it| it.hold(HeldReason::Sensitive));
    let list: Vec<_> = (0..60).map(|number| serde_json::json!({"memory": format!("User owns {number}.")})).collect();
    f.import("list.json", serde_json::json!({"results": list}).to_string()).unwrap();
    let (entity, conversation) = (f.app.entities(&me).unwrap()[0].id, f.app.conversations(&me).unwrap()[0].id);
    f.app.dismiss_suggestions(&guest).unwrap();

    let sizes = |scope: &Scope| {
        let browse = |narrowing| f.app.browse(scope, &narrowing, Order::Newest, 0, 9).unwrap().total;
        let review = f.app.review(scope).unwrap();
        [
            browse(words("")),
            browse(Narrowing { entity: Some(entity), ..words("") }),
            f.app.similar_memories(scope, &words("Ravi elsewhere"), &cancel).unwrap().len(),
            f.app.review_count(scope).unwrap(),
            review.held.len(),
            review.conflicts.len(),
            review.suggested.len(),
            f.app.timeline(scope, &TimelineView::new(Clock::True, None, 9)).unwrap().months.len(),
            f.app.browse_entities(scope, "", None, 0, 9).unwrap().total,
            f.app.entity_detail(scope, entity).iter().count(),
            f.app.browse_conversations(scope, 0, 9).unwrap().len(),
            f.app.conversation(scope, conversation).iter().count(),
            f.app.find_messages(scope, "Ravi").unwrap().len(),
            f.app.similar_messages(scope, "Ravi", &cancel).unwrap().len(),
            f.app.detail(scope, one.id).iter().count(),
            f.app.expire(scope, &[one.id], None).iter().count(),
            f.app.keep_both(scope, one.id, other.id).iter().count(),
            f.app.decide_all(scope, &[one.id], Decision::Pin).iter().count(),
        ]
    };
    assert_eq!(sizes(&guest), [0; 18]);
    let own = sizes(&me);
    assert!(!own.contains(&0), "{own:?}");
}

#[test]
fn a_new_name_is_neither_long_nor_another_profiles_in_other_letter_case() {
    let f = Fixture::new();
    let refusal = |name: &str| f.app.choose_profile(name).unwrap_err().message;
    assert!(refusal("Me").contains("already a profile named “me”"));
    assert!(refusal(&"é".repeat(65)).contains("64 characters"));
    f.app.choose_profile("Élan").unwrap();
    assert!(refusal(" élan").contains("“Élan”"));
    assert_eq!(f.app.choose_profile("ME").unwrap(), Scope::default());

    // Two that another program made are still told apart.
    for user in ["work", "Work"] {
        f.remember_in(&Scope::of_user(user), "User rows.");
        assert_eq!(f.app.choose_profile(user).unwrap().user(), user);
    }
}
