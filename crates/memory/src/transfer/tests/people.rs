//! Importing what other people wrote, and saying which of them is the user.

use rosemary_core::Role;
use rosemary_models::Cancel;
use serde_json::json;

use crate::erase::ErasureTarget;
use crate::tests::{Fixture, Told};
use crate::transfer::{Import, ImportReport};

const CHAT: &str = "20/05/2024, 08:00 - Olu Bello: I keep goats.\n20/05/2024, 08:01 - Ines: I keep bees.\n\
    21/05/2024, 09:00 - Olu Bello: Sweet.\n";

fn import_as(f: &Fixture, name: &str, file: &str, me: &[&str]) -> ImportReport {
    f.import_with(name, file, |import| import.me = me.iter().map(|&name| name.to_owned()).collect()).unwrap()
}

fn learned(f: &Fixture) -> Vec<String> {
    for thing in ["goats", "bees"] {
        let facts = vec![format!("User keeps {thing}.")];
        f.models.read_as(&format!("I keep {thing}."), Told { facts, ..Told::default() });
    }
    f.app.read_again(None).unwrap();
    f.app.extract(&mut |_| {}, &Cancel::default()).unwrap();
    f.all_memories().into_iter().map(|memory| format!("{}: {}", memory.attributed_to, memory.text)).collect()
}

fn speakers(f: &Fixture) -> Vec<(Role, Option<String>)> {
    f.engine.vault.read(|db| db.messages(None)).unwrap().into_iter().map(|it| (it.role, it.name)).collect()
}

#[test]
fn nothing_is_learned_until_the_user_says_who_they_are() {
    let f = Fixture::new();
    let report = import_as(&f, "chat.txt", CHAT, &[]);
    assert_eq!(report.speakers, ["Olu Bello", "Ines"]);
    assert!(report.notes[0].contains("--me NAME") && learned(&f).is_empty());
    assert_eq!(speakers(&f)[1], (Role::Other, Some("Ines".into())));

    let mistyped = import_as(&f, "chat.txt", CHAT, &["Inez"]);
    assert!(mistyped.messages == 0 && mistyped.notes[0].contains("Nobody") && mistyped.notes[1].contains("\"Ines\""));

    let report = import_as(&f, "chat.txt", CHAT, &["INES"]);
    assert_eq!((report.messages, report.known, report.notes.len(), speakers(&f).len()), (1, 2, 0, 3));
    assert_eq!(learned(&f), ["user: User keeps bees."]);
}

#[test]
fn a_wrong_choice_is_undone_with_its_import() {
    let f = Fixture::new();
    import_as(&f, "chat.txt", CHAT, &[]);
    let wrong = import_as(&f, "chat.txt", CHAT, &["Olu Bello"]);
    assert_eq!(learned(&f), ["user: User keeps goats."]);
    f.app.erase(&ErasureTarget::Import(wrong.id.unwrap()), None).unwrap();
    assert_eq!(import_as(&f, "chat.txt", CHAT, &["Ines"]).messages, 3);
    assert_eq!(learned(&f), ["user: User keeps bees."]);
}

#[test]
fn a_later_export_that_starts_elsewhere_adds_only_what_is_new() {
    let f = Fixture::new();
    import_as(&f, "chat.txt", CHAT, &["Ines"]);
    let later = "5/20/24, 8:01 AM - Ines: I keep bees.\n5/21/24, 9:00 AM - Olu Bello: Sweet.\n5/21/24, 9:00 AM - Olu Bello: Sweet.";
    let report = import_as(&f, "chat.txt", later, &["Ines"]);
    assert_eq!((report.conversations, report.messages, report.known), (0, 1, 2));
}

#[test]
fn other_peoples_words_stay_theirs_through_an_export() {
    let (f, restored) = (Fixture::new(), Fixture::new());
    import_as(&f, "chat.txt", CHAT, &[]);
    restored.import("export.json", f.export(None)).unwrap();
    assert_eq!((speakers(&restored), learned(&restored).len()), (speakers(&f), 0));
}

#[test]
fn a_document_is_the_users_only_if_they_say_so() {
    let f = Fixture::new();
    import_as(&f, "cv.html", "<p>I keep bees.</p>", &[]);
    assert!(learned(&f).is_empty());
    import_as(&f, "cv.html", "<p>I keep bees.</p>", &["cv.html"]);
    assert_eq!(learned(&f), ["user: User keeps bees."]);
}

#[test]
fn an_administrators_export_gives_only_the_chosen_accounts_chats() {
    let chat = |user: &str, text: &str| json!({"id": text, "user_id": user, "title": "Farm", "chat": {"messages": [{"role": "user", "content": text}]}});
    let (f, file) = (Fixture::new(), json!([chat("a1", "One."), chat("b2", "Two."), chat("c3", "Three.")]).to_string());
    let refusal = f.import("all.json", &file).unwrap_err().message;
    assert!(refusal.contains("`--me b2`") && refusal.contains("Farm"), "{refusal}");
    let offer = f.import_with("all.json", &file, |import: &mut Import| import.dry_run = true).unwrap();
    assert_eq!((offer.messages, offer.speakers), (0, ["a1", "b2", "c3"].map(String::from).to_vec()));
    let report = import_as(&f, "all.json", &file, &["c3"]);
    assert_eq!((f.message_texts(), report.skipped.len(), report.notes.len()), (vec!["Three.".to_owned()], 2, 0));
    assert_eq!(import_as(&f, "own.json", &json!([chat("d4", "Four.")]).to_string(), &[]).messages, 1);
}
