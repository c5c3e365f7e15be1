//! The gates, for every author alike. The scripted model puts every text in the category Identity.

mod decisions;
mod pages;
mod repairs;
mod undo;

use rosemary_core::{About, Category, ErrorCode, Handling, Rule, Scope, State};
use rosemary_models::{Cancel, Error};

use crate::facade::{Added, Addition, Keeping};
use crate::tests::Fixture;

const JOB: &str = "User hates the job at Tarnwick.";

fn set(f: &Fixture, about: About, handling: Handling) {
    f.app.set_rule(&Scope::default(), Rule { about, handling, lifetime_days: None }).unwrap();
}

fn verbatim(f: &Fixture, text: &str) -> rosemary_core::Result<Added> {
    let addition = Addition { keeping: Keeping::Verbatim, ..Addition::new(text.into(), Scope::default()) };
    f.app.add(addition, &Cancel::default())
}

#[test]
fn a_never_rule_binds_an_add_a_correction_and_an_imported_list() {
    for about in [About::Category(Category::Identity), About::Topic("my job".into())] {
        let f = Fixture::new();
        let rows = f.remember("User rows.");
        set(&f, about, Handling::Never);

        let added = verbatim(&f, JOB).unwrap();
        assert!(added.results.is_empty() && added.skipped[0].reason.contains("never to remember"));
        assert_eq!(f.app.correct(rows.id, JOB).unwrap_err().code, ErrorCode::InvalidInput);
        let report = f.import("list.json", format!(r#"[{{"memory": "{JOB}"}}]"#)).unwrap();
        assert!(report.memories == 0 && report.skipped[0].reason.contains("never to remember"));
        assert_eq!(f.memory_texts(), ["User rows."]);
        f.remember_in(&Scope::of_user("guest"), JOB);
    }
}

#[test]
fn a_list_loses_only_what_a_never_rule_covers() {
    let f = Fixture::new();
    set(&f, About::Topic("my job".into()), Handling::Never);
    let too_long = "word ".repeat(1_000);
    let list =
        serde_json::json!([{"memory": too_long}, {"memory": "User rows."}, {"memory": JOB}, {"memory": "User skis."}]);
    assert_eq!(f.import("list.json", list.to_string()).unwrap().skipped.len(), 2);
    assert_eq!(f.memory_texts(), ["User rows.", "User skis."]);
}

#[test]
fn what_the_owner_writes_is_not_held() {
    let f = Fixture::new();
    set(&f, About::Category(Category::Identity), Handling::Hold);
    assert_eq!(f.remember(JOB).state, State::Confirmed);
}

#[test]
fn a_list_needs_the_models_only_under_a_never_rule_and_then_is_not_stored_without_them() {
    let f = Fixture::new();
    f.models.fail_with(Some(|| Error::Missing { model: "selector" }));
    assert_eq!(f.import("list.json", r#"[{"memory": "User rows."}]"#).unwrap().memories, 1);
    set(&f, About::Category(Category::Health), Handling::Never);
    assert_eq!(f.import("list.json", r#"[{"memory": "User skis."}]"#).unwrap_err().code, ErrorCode::ModelMissing);
    assert_eq!(f.memory_texts(), ["User rows."]);
}

#[test]
fn a_correction_cannot_bring_in_a_forbidden_name() {
    let f = Fixture::new();
    let rows = f.remember("User rows.");
    f.app.forbid(&Scope::default(), "Ottoline").unwrap();
    assert_eq!(f.app.correct(rows.id, "User rows with Ottoline.").unwrap_err().code, ErrorCode::InvalidInput);
}

#[test]
fn a_call_by_id_finds_nothing_outside_its_scope() {
    let f = Fixture::new();
    let (id, guest) = (f.remember("User rows.").id, Scope::of_user("guest"));
    assert_eq!(f.app.correct_within(&guest, id, "User skis.").unwrap_err().code, ErrorCode::NotFound);
    assert_eq!(f.app.undo_update(Some(&guest), id).unwrap_err().code, ErrorCode::NotFound);
    assert_eq!(f.app.detail(&guest, id).unwrap_err().code, ErrorCode::NotFound);
    assert_eq!(f.memory_texts(), ["User rows."]);
}
