//! Exporting, and restoring an export.

use std::collections::BTreeMap;

use rosemary_core::{About, Audience, Handling, Lifetimes, Rule, Scope, State, VisitKind};
use rosemary_models::Cancel;
use rosemary_vault::Passphrase;
use serde_json::Value;

use crate::dialogue::ChatRequest;
use crate::erase::ErasureTarget;
use crate::facade::{Folders, VaultFolder};
use crate::tests::Fixture;
use crate::{audience, chat};

/// A vault with one of everything that an export carries.
pub fn lived_in() -> Fixture {
    let f = Fixture::new();
    let chat = r#"{"created_at": "2024-02-29T18:30:00Z", "messages": [{"role": "user", "content": "I knit. I owe Tarnwick."}]}"#;
    f.import("chat.jsonl", chat).unwrap();
    f.app.erase(&ErasureTarget::Text("Tarnwick".into()), None).unwrap();
    let rows = f.learn("I row at Henley.", "I row at Henley", "User rows at Henley.");
    f.app.correct(rows.id, "User rows at Marlow.").unwrap();
    f.app.delete(f.remember("User keeps bees.").id).unwrap();
    f.remember_in(&Scope::of_user("guest"), "User plays the oboe.");
    let rule =
        Rule { about: About::Topic("my exams".into()), handling: Handling::Hold, lifetime_days: 30.try_into().ok() };
    f.app.set_rule(&Scope::default(), rule).unwrap();
    f.app.forbid(&Scope::default(), "Ottoline").unwrap();
    f.app
        .set_lifetimes(&Scope::of_user("guest"), Lifetimes { message_days: None, deleted_days: 30.try_into().ok() })
        .unwrap();
    f.models.reply_with("At Marlow.");
    let question = ChatRequest::new("Where do I row?", Scope::default());
    chat::reply(&f.engine, &question, &mut |_| {}, &Cancel::default()).unwrap();
    f
}

/// Without what differs from one vault, or one moment, to the next.
fn contents(export: &str) -> Value {
    let mut export: Value = serde_json::from_str(export).unwrap();
    export.as_object_mut().unwrap().retain(|field, _| field != "exported_at" && field != "keys");
    export
}

/// What the first release and this one both export: it had attributes, and no audiences, claims or kinds in its links.
fn released_contents(export: &str) -> Value {
    let mut export = contents(export);
    export.as_object_mut().unwrap().remove("version");
    for conversation in export["conversations"].as_array_mut().unwrap() {
        conversation.as_object_mut().unwrap().remove("audience");
    }
    for memory in export["memories"].as_array_mut().unwrap() {
        assert!(memory.as_object_mut().unwrap().remove("claim").is_none_or(|claim| claim.is_null()));
        memory["standing"].as_object_mut().unwrap().remove("attribute");
        for link in memory["links"].as_array_mut().unwrap() {
            link.as_object_mut().unwrap().retain(|field, _| field != "kind" && field != "relation");
        }
    }
    export
}

#[test]
fn an_export_restores_whole_and_only_once() {
    let (export, copy) = (lived_in().export(None), Fixture::new());
    assert!(
        contents(&export).as_object().unwrap().values().all(|field| field.as_array().is_none_or(|all| !all.is_empty()))
    );
    for new_memories in [3, 0] {
        let report = copy.import("backup.json", &export).unwrap();
        assert_eq!((report.memories, report.skipped), (new_memories, vec![]));
        assert_eq!(contents(&copy.export(None)), contents(&export));
    }
    assert_eq!(copy.app.check().unwrap().faults, [""; 0]);
}

#[test]
fn an_export_of_version_1_still_restores() {
    let (export, f) = (include_str!("export-v1.json"), Fixture::new());
    f.import("backup.json", export).unwrap();
    assert_eq!(released_contents(&f.export(None)), released_contents(export));
    f.import("list.txt", "- User keeps bees.\n- User rows at Henley.\n- I owe Tarnwick.").unwrap();
    assert_eq!(f.memory_texts(), ["User rows at Marlow.", "User keeps bees."]);
}

#[test]
fn a_vault_of_format_1_still_opens_plain_or_encrypted() {
    let vaults: [(&[u8], _); 2] =
        [(include_bytes!("vault-v1.db"), None), (include_bytes!("vault-v1-encrypted.db"), Some("rosemary"))];
    for (bytes, passphrase) in vaults {
        let folder = tempfile::tempdir().unwrap();
        let (home, export) = (folder.path().to_owned(), folder.path().join("export.json"));
        std::fs::write(home.join("vault.db"), bytes).unwrap();
        let passphrase = passphrase.map(|text| Passphrase::new(text.into()).unwrap());
        let app = VaultFolder::new(&Folders { models: home.join("none"), home }).open(passphrase.as_ref()).unwrap();
        app.export(&export, None).unwrap();
        assert_eq!(
            released_contents(&std::fs::read_to_string(export).unwrap()),
            released_contents(include_str!("export-v1.json"))
        );
        assert!(app.check().unwrap().faults.is_empty() && app.imports().unwrap().len() == 1);
    }
}

#[test]
fn a_vault_of_format_3_still_opens_with_its_clients_visits_and_tombstones() {
    let f = Fixture::new();
    f.app.lock();
    std::fs::write(f.folder.path().join("vault.db"), include_bytes!("vault-v3.db")).unwrap();
    let f = f.reopen();
    assert_eq!(released_contents(&f.export(None)), released_contents(include_str!("export-v1-clients.json")));
    assert_eq!(f.app.check().unwrap().faults, [""; 0]);

    let clients = f.app.clients().unwrap();
    let revoked: Vec<_> = clients.iter().map(|client| (client.name.as_str(), client.revoked_at.is_some())).collect();
    assert_eq!(revoked, [("editor", false), ("former", true)]);
    let visits = f.app.visits(None, "editor", None, 9).unwrap();
    assert_eq!(
        visits.iter().map(|visit| visit.kind).collect::<Vec<_>>(),
        [VisitKind::Searched, VisitKind::Updated, VisitKind::Added]
    );
    assert_eq!(f.app.undo_visit(None, visits[1].id).unwrap().0, 1);

    let texts = f.memory_texts();
    assert!(texts.iter().any(|text| text == "User plays the oboe."));
    f.import("list.txt", "- User keeps bees.\n- User rows at Henley.\n- I owe Tarnwick.\n- Ottoline sings.").unwrap();
    assert_eq!(f.memory_texts(), texts);
}

/// Release 0.1.0 made these three files from one vault, with its command and its real models.
#[test]
fn a_vault_of_format_3_in_every_state_still_opens_plain_or_encrypted() {
    let vaults: [(&[u8], _); 2] = [
        (include_bytes!("vault-v3-every-state.db"), None),
        (include_bytes!("vault-v3-every-state-encrypted.db"), Some("rosemary")),
    ];
    for (bytes, passphrase) in vaults {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("vault.db"), bytes).unwrap();
        let passphrase = passphrase.map(|text| Passphrase::new(text.into()).unwrap());
        let f = Fixture::open(folder, passphrase.as_ref());
        assert_eq!(f.app.is_encrypted(), passphrase.is_some());
        let clients = f.app.clients().unwrap();
        let revoked: Vec<_> =
            clients.iter().map(|client| (client.name.as_str(), client.revoked_at.is_some())).collect();
        assert_eq!(revoked, [("editor", false), ("former", true)]);
        assert_eq!(f.app.visits(None, "editor", None, 9).unwrap()[0].kind, VisitKind::Updated);
        assert_holds_every_state(&f);
    }
}

#[test]
fn an_export_of_version_1_in_every_state_still_restores() {
    let f = Fixture::new();
    assert_eq!(f.import("backup.json", include_str!("export-v1-every-state.json")).unwrap().skipped, vec![]);
    assert_holds_every_state(&f);
}

fn assert_holds_every_state(f: &Fixture) {
    assert_eq!(released_contents(&f.export(None)), released_contents(include_str!("export-v1-every-state.json")));
    assert_eq!(f.app.check().unwrap().faults, [""; 0]);
    for state in [State::Unreviewed, State::Confirmed, State::Held, State::Superseded, State::Deleted] {
        assert!(f.all_memories().iter().any(|memory| memory.state == state), "{state:?}");
    }

    // Each is kept out by a stored digest, and is spelled with other letter case or composition than it was then.
    let buried = [
        "user's cafe\u{301} in TROMSØ is on große straße",
        "USER ROWS AT HENLEY",
        "i owe ærø οδος",
        "User met ZOE\u{308} MÜLLER.",
    ];
    let list: Vec<_> = buried.iter().chain(&["User skis."]).map(|text| serde_json::json!({ "memory": text })).collect();
    let report = f.import("list.json", Value::from(list).to_string()).unwrap();
    assert_eq!((report.memories, report.skipped.len()), (1, buried.len()), "{report:?}");
}

#[test]
fn an_export_that_names_clients_still_restores() {
    let (export, f) = (include_str!("export-v1-clients.json"), Fixture::new());
    assert!(export.contains(r#""client":"editor""#));
    assert_eq!(f.import("backup.json", export).unwrap().skipped, vec![]);
    assert_eq!(released_contents(&f.export(None)), released_contents(export));
}

#[test]
fn an_export_whose_fields_a_tool_has_reordered_restores_the_same() {
    let (export, f) = (lived_in().export(None), Fixture::new());
    let fields: BTreeMap<String, Value> = serde_json::from_str(&export).unwrap();
    f.import(
        "sorted.json",
        format!("\u{feff}{}", serde_json::to_string_pretty(&fields).unwrap().replace('\n', "\r\n")),
    )
    .unwrap();
    assert_eq!(contents(&f.export(None)), contents(&export));
}

#[test]
fn an_older_export_brings_no_erased_conversation_back() {
    let f = Fixture::new();
    f.learn("Hello. I row.", "I row", "User rows.");
    let older = f.export(None);
    f.app.erase(&ErasureTarget::Conversation(f.app.conversations(&Scope::default()).unwrap()[0].id), None).unwrap();
    f.import("backup.json", older).unwrap();
    assert!(f.message_texts().is_empty() && f.memory_texts().is_empty());
}

#[test]
fn a_newer_export_warns_of_words_that_it_has_erased_and_the_vault_still_holds() {
    let (source, f) = (Fixture::new(), Fixture::new());
    source.learn("I breed axolotls. I row.", "I row", "User rows.");
    f.import("older.json", source.export(None)).unwrap();
    source.app.erase(&ErasureTarget::Text("axolotl".into()), None).unwrap();
    assert!(f.import("newer.json", source.export(None)).unwrap().notes[0].contains("still in 1 of"));
}

#[test]
fn a_restored_lifetime_erases_nothing_that_the_vault_had() {
    let (source, f) = (Fixture::new(), Fixture::new());
    source
        .app
        .set_lifetimes(&Scope::default(), Lifetimes { message_days: 1.try_into().ok(), deleted_days: None })
        .unwrap();
    f.remember("User skis.");
    assert!(f.import("backup.json", source.export(None)).unwrap().skipped[0].place.contains("lifetimes"));
    assert_eq!(f.app.policy(&Scope::default()).unwrap().lifetimes, Lifetimes::default());
}

#[test]
fn a_table_runs_no_formula_and_imports_again() {
    let (f, copy) = (Fixture::new(), Fixture::new());
    let texts = ["=SUM(A1) is User's trick.", "User says \"grüß\", twice;\n@home too.", "'+1' is User's reply."];
    texts.iter().for_each(|text| drop(f.remember(text)));
    f.app.delete(f.remember("User keeps bees.").id).unwrap();
    let table = f.export_as("memories.CSV", None);
    for row in csv::Reader::from_reader(table.as_bytes()).records() {
        assert!(row.unwrap().iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
    }
    assert_eq!(copy.import("memories.csv", table).unwrap().skipped.len(), 1);
    assert_eq!(copy.memory_texts(), texts);
}

#[test]
fn markdown_shows_users_text_as_text_and_is_not_taken_for_notes() {
    let f = lived_in();
    f.learn("<img src=x>\n# Title\n1. ![a](b)", "# Title", "User *stars* [things](x).");
    let page = f.export_as("memories.md", None);
    for part in [
        "## Deleted (me)\n\n- User keeps bees.",
        r"User \*stars\* \[things\](x).",
        "> \\<img src=x\\>  \n> \\# Title  \n> 1\\. !\\[a\\](b)",
    ] {
        assert!(page.contains(part), "{part} is not in {page}");
    }
    assert!(f.import("memories.md", page).unwrap_err().message.contains("JSON"));
}

#[test]
fn a_scoped_export_holds_nothing_of_another_user() {
    let export = lived_in().export(Some(&Scope::of_user("guest")));
    assert!(export.contains("oboe") && !export.contains(r#""me""#) && !export.contains("Marlow"), "{export}");
}

#[test]
fn an_older_export_undoes_no_erasure_deletion_or_correction() {
    let f = Fixture::new();
    let pets = f.learn("I breed axolotls. I row.", "I breed axolotls", "User breeds axolotls.");
    let [bees, oboe] = ["User keeps bees.", "User plays the oboe."].map(|text| f.remember(text));
    let older = f.export(None);
    f.app.erase(&ErasureTarget::Memory(pets.id), None).unwrap();
    f.app.delete(bees.id).unwrap();
    f.app.correct(oboe.id, "User plays the flute.").unwrap();

    assert!(f.import("backup.json", older).unwrap().skipped[0].reason.contains("erased"));
    assert_eq!(f.memory_texts(), ["User keeps bees.", "User plays the flute."]);
    assert!(f.all_memories()[0].state == State::Deleted && !f.files_hold("axolotl"));
}

#[test]
fn a_newer_or_damaged_export_restores_nothing() {
    let (export, f) = (lived_in().export(None), Fixture::new());
    for (file, cause) in [
        (export.replace(r#""version": 2"#, r#""version": 3"#), "newer Rosemary"),
        (export.replace(r#""cause""#, r#""because""#), "is damaged"),
        (export[..export.len() / 2].to_owned(), "EOF"),
        (export.replace(r#""tombstones""#, r#""stones""#), "has no tombstones"),
    ] {
        let error = f.import("backup.json", file).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
    }
    assert!(f.all_memories().is_empty() && f.message_texts().is_empty());
}

#[test]
fn an_export_is_private_and_cannot_replace_the_vault() {
    let f = lived_in();
    let (vault, export) = (f.folder.path().join("vault.db"), f.folder.path().join("export.json"));
    assert!(f.app.export(&vault, None).unwrap_err().message.contains("part of the vault"));
    f.app.export(&export, None).unwrap();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&export.metadata().unwrap()) & 0o777, 0o600);
}

/// The first release checks the version before it takes any record.
#[test]
fn an_export_states_version_2_before_its_records() {
    assert!(lived_in().export(None).starts_with("{\n  \"format\": \"rosemary-export\",\n  \"version\": 2,"));
}

#[test]
fn a_chat_with_rosemary_is_one_still_when_it_is_restored() {
    let audiences = |f: &Fixture| -> Vec<Audience> {
        f.engine.vault.read(|db| db.messages(None)?.iter().map(|message| audience::of(db, message)).collect()).unwrap()
    };
    // It has chats that were held here, and one from a plain file. Neither has an audience noted.
    let f = Fixture::new();
    f.app.lock();
    std::fs::write(f.folder.path().join("vault.db"), include_bytes!("vault-v3.db")).unwrap();
    let (f, copy) = (f.reopen(), Fixture::new());
    let export = f.export(None);
    assert_ne!(contents(&export)["imports"], serde_json::json!([]));
    assert!(contents(&export)["conversations"].as_array().unwrap().iter().all(|it| it["audience"] == "rosemary"));
    copy.import("backup.json", export).unwrap();
    assert_eq!(audiences(&copy), vec![Audience::Rosemary; audiences(&f).len()]);
}
