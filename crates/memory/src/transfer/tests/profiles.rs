//! Imports in a vault with several profiles.

use rosemary_core::{ErrorCode, Scope};

use crate::erase::ErasureTarget;
use crate::tests::Fixture;

/// Of the profiles `me` and `work`, and of one that has only a forbidden name.
fn export() -> String {
    let f = Fixture::new();
    f.learn("I keep bees.", "I keep bees", "User keeps bees.");
    let chat = r#"{"messages": [{"role": "user", "content": "I audit ships."}]}"#;
    f.import_with("chat.json", chat, |import| import.scope = Scope::of_user("work")).unwrap();
    f.remember_in(&Scope::of_user("work"), "User audits ships.");
    f.app.forbid(&Scope::of_user("club"), "Ottoline").unwrap();
    f.export(None)
}

#[test]
fn an_export_names_the_other_profiles_before_it_fills_them() {
    let (f, export, named) = (Fixture::new(), export(), "other profiles than “me”: “club”, “work”.");
    let survey = f.import_with("all.json", &export, |import| import.dry_run = true).unwrap();
    assert!(survey.notes[0].ends_with(named), "{:?}", survey.notes);
    let refusal = f.import_with("all.json", &export, |import| import.keeps_to_profile = true).unwrap_err();
    assert!(refusal.code == ErrorCode::NotAllowed && refusal.message.ends_with(named), "{refusal}");
    assert!(f.app.profiles().unwrap().len() == 1 && f.memory_texts().is_empty());

    assert!(f.import("all.json", &export).unwrap().notes[0].ends_with(named));
    let own = f.export(Some(&Scope::default()));
    let report = Fixture::new().import_with("own.json", own, |import| import.keeps_to_profile = true).unwrap();
    assert_eq!((report.memories, report.notes.len()), (1, 0));
}

#[test]
fn a_profile_lists_previews_and_erases_only_its_own_part_of_an_import() {
    let (f, work) = (Fixture::new(), Scope::of_user("work"));
    let restored = ErasureTarget::Import(f.import("all.json", export()).unwrap().id.unwrap());
    let list = ErasureTarget::Import(f.import("list.txt", "- User rows.\n- User skis.").unwrap().id.unwrap());
    let counts = |scope: &Scope| -> Vec<_> {
        f.app.imports_of(scope).unwrap().iter().map(|import| (import.messages, import.memories)).collect()
    };
    assert_eq!([counts(&Scope::default()), counts(&work)], [vec![(0, 2), (1, 1)], vec![(1, 1)]]);
    assert_eq!(f.app.preview_erasure(&list, list.scope_from(&work, false)).unwrap_err().code, ErrorCode::NotFound);

    let preview = format!("{:?}", f.app.preview_erasure(&restored, restored.scope_from(&work, false)).unwrap());
    assert!(preview.contains("ships") && !preview.contains("bees"), "{preview}");
    f.app.erase(&restored, restored.scope_from(&work, false)).unwrap();
    assert!(counts(&work).is_empty() && !f.files_hold("ships"));
    assert_eq!(f.memory_texts().len(), 3);
    assert_eq!(f.message_texts(), ["I keep bees."]);
    f.app.erase(&restored, None).unwrap();
    assert!(!f.files_hold("bees"));
}
