//! What a preview and a receipt say is so.

use rosemary_core::{ErrorCode, Receipt, Scope, StayReason};

use super::{agent, me};
use crate::erase::ErasureTarget;
use crate::tests::Fixture;

fn stays(receipt: &Receipt) -> Vec<(StayReason, usize)> {
    receipt.stays.iter().flatten().map(|left| (left.reason, left.texts)).collect()
}

#[test]
fn a_receipt_counts_what_still_holds_the_name_and_shows_none_of_it() {
    let (f, coach) = (Fixture::new(), agent("coach"));
    f.converse(&coach, &["I owe Tarn.", "It is tarnished."]);
    f.converse(&me(), &["Ask TÄRN."]);
    f.remember_in(&Scope::of_user("guest"), "User sails with #TarnTheGreat.");
    f.remember_in(&agent("tarn-bot"), "User rows.");

    let receipt = f.erase(ErasureTarget::Text("Tarn".into()), Some(&coach));
    let reasons = [StayReason::OtherScope, StayReason::OtherProfile, StayReason::Label, StayReason::Lookalike];
    assert_eq!(stays(&receipt), reasons.map(|reason| (reason, 1)));
    let shown = serde_json::to_string(&receipt).unwrap().to_lowercase();
    assert!(!["tarn", "guest", "sails"].iter().any(|word| shown.contains(word)), "{shown}");
    assert_eq!(f.app.receipts().unwrap(), [receipt]);
}

#[test]
fn a_mistyped_name_is_said_to_match_nothing() {
    let f = Fixture::new();
    f.remember("User owes Tarnwick.");
    for (name, is_mistyped) in [("Tranwick", true), ("Tarnwick", false)] {
        let target = ErasureTarget::Entity(name.into());
        assert_eq!(f.app.preview_erasure(&target, None).unwrap().matches_nothing, is_mistyped);
        let receipt = f.erase(target, None);
        assert_eq!((receipt.matched_nothing.is_some(), receipt.stays), (is_mistyped, Some(Vec::new())));
    }
}

#[test]
fn a_plan_that_has_changed_since_its_preview_does_not_run() {
    let (f, target) = (Fixture::new(), ErasureTarget::Text("Tarnwick".into()));
    f.remember("User owes Tarnwick.");
    let preview = f.app.preview_erasure(&target, None).unwrap();
    f.converse(&me(), &["Tarnwick wrote back."]);
    assert_eq!(f.app.erase_as_previewed(&target, None, &preview).unwrap_err().code, ErrorCode::PreviewOutdated);
    assert_eq!((f.memory_texts().len(), f.app.receipts().unwrap().len()), (1, 0));

    let preview = f.app.preview_erasure(&target, None).unwrap();
    f.learn("I row.", "I row", "User rows.");
    assert_eq!(f.app.erase_as_previewed(&target, None, &preview).unwrap().messages, 1);
}

#[test]
fn an_import_can_be_undone_while_it_is_being_read() {
    let f = Fixture::new();
    let report = f.import("chat.jsonl", r#"{"messages": [{"role": "user", "content": "I row."}]}"#).unwrap();
    let target = ErasureTarget::Import(report.id.unwrap());
    let preview = f.app.preview_erasure(&target, None).unwrap();
    f.quote(&f.engine.vault.read(|db| db.messages(None)).unwrap()[0], "I row", "User rows.");
    assert_eq!(f.app.erase_as_previewed(&target, None, &preview).unwrap().memories, 1);
}

#[test]
fn the_preview_of_everything_counts_the_forbidden_names_that_it_drops() {
    let f = Fixture::new();
    f.app.forbid(&me(), "Ottoline").unwrap();
    f.app.forbid(&Scope::of_user("guest"), "Tarnwick").unwrap();
    let dropped = |scope: Option<Scope>| {
        f.app.preview_erasure(&ErasureTarget::Everything, scope.as_ref()).unwrap().forbidden_names
    };
    assert_eq!([None, Some(me()), Some(agent("coach"))].map(dropped), [2, 1, 0]);
}
