//! What review offers, and what its badge counts.

use super::*;
use crate::write::Decision;

fn import_list(f: &Fixture, range: std::ops::Range<usize>) {
    let list: Vec<_> =
        range.map(|number| serde_json::json!({"memory": format!("User owns stamp {number}.")})).collect();
    f.import("list.json", serde_json::json!({"results": list}).to_string()).unwrap();
}

fn suggested(f: &Fixture) -> Vec<Id<Memory>> {
    f.app.review(&Scope::default()).unwrap().suggested.iter().map(|row| row.memory.id).collect()
}

#[test]
fn the_badge_counts_held_memories_and_each_conflict_once() {
    let (f, me) = (Fixture::new(), Scope::default());
    import_list(&f, 0..60);
    f.said_on("2024-01-01", "User has asthma.", |it| it.hold(HeldReason::Sensitive));
    f.app.delete(f.said_on("2024-01-01", "User has gout.", |it| it.hold(HeldReason::Sensitive)).id).unwrap();
    let later = f.said_on("2024-01-01", "User rows on Mondays.", |_| {});
    let earlier = f.said_on("2023-01-01", "User rows on Fridays.", |it| it.conflicts_with = vec![later.id]);

    let review = f.app.review(&me).unwrap();
    assert_eq!((f.app.review_count(&me).unwrap(), review.held_total, review.conflict_total), (2, 1, 1));
    assert_eq!(texts(review.held), ["User has asthma."]);
    assert_eq!((review.conflicts[0].earlier.memory.id, review.conflicts[0].later.memory.id), (earlier.id, later.id));
}

#[test]
fn suggestions_follow_a_large_import_get_fewer_and_can_be_dismissed() {
    let (f, me) = (Fixture::new(), Scope::default());
    import_list(&f, 0..40);
    assert!(suggested(&f).is_empty());
    import_list(&f, 40..80);
    let first = suggested(&f);
    assert_eq!(first.len(), 30);
    f.app.decide_all(&me, &first[..2], Decision::Confirm).unwrap();
    f.app.delete(first[2]).unwrap();
    assert_eq!(suggested(&f), first[3..]);

    f.app.dismiss_suggestions(&me).unwrap();
    assert!(suggested(&f).is_empty());
    import_list(&f, 80..140);
    assert!(suggested(&f).iter().all(|id| !first.contains(id)) && suggested(&f).len() == 30);
}

#[test]
fn what_matters_comes_first_and_no_category_takes_every_place() {
    let f = Fixture::new();
    import_list(&f, 0..90);
    let rows = f.page(Narrowing::default()).rows;
    // Newest first, so the one diet is the oldest of all.
    let category = |place| match place {
        89 => Category::Diet,
        45.. => Category::Work,
        _ => Category::Possessions,
    };
    for (place, row) in rows.iter().enumerate() {
        f.change(&row.memory, |it| it.categories = vec![category(place)]);
    }
    let chosen: Vec<_> = suggested(&f).iter().map(|&id| f.app.memory(id).unwrap().categories[0]).collect();
    assert!(chosen[..2].contains(&Category::Diet) && chosen[..2].contains(&Category::Work), "{chosen:?}");
    assert!(!chosen[..4].contains(&Category::Possessions) && chosen.contains(&Category::Possessions), "{chosen:?}");
}
