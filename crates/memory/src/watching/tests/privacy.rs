//! What the user took out stays out, and names and paths are erased, exported and scoped like any other text.

use rosemary_core::Scope;
use rosemary_models::Cancel;

use super::{Watched, fixture};
use crate::erase::ErasureTarget;

#[test]
fn what_was_deleted_or_erased_stays_out_through_edits_and_renames() {
    let w = Watched::new();
    w.save("a.md", "I keep bees.\n\nI keep ferrets.");
    w.f.app.delete(w.memory("bees").id).unwrap();
    w.f.app.erase(&ErasureTarget::Memory(w.memory("ferrets").id), None).unwrap();
    w.save("a.md", "I keep ducks. I keep bees.\n\nI keep goats. I keep ferrets.");
    w.remove("a.md");
    w.sync();
    w.save("b.md", "I keep ferrets.\n\nI keep goats.\n\nI keep bees.");
    assert_eq!(w.kept(), ["goats"]);
    assert!(!w.f.files_hold("ferrets"));
}

#[test]
fn an_erased_name_leaves_the_names_of_files_and_does_not_come_back() {
    let w = Watched::new();
    w.write("people/Ottilie, scan.zip", b"PK\x03\x04");
    w.write("Yard.md", "I keep goats.");
    w.save("Visit to Ottilie.md", "I keep bees.");
    let target = ErasureTarget::Text("Ottilie".into());
    let preview = w.f.app.preview_erasure(&target, None).unwrap();
    assert_eq!((preview.matches_nothing, preview.file_names.len(), preview.folders.len()), (false, 2, 0));
    assert_eq!(w.f.app.erase_as_previewed(&target, None, &preview).unwrap().stays, Some(vec![]));
    assert!(!w.f.files_hold("Ottilie"));

    assert_eq!(w.save("Visit to Ottilie.md", "I keep bees.\n\nI keep ducks.").folder.skipped.len(), 1);
    assert_eq!([w.file_of("bees"), w.file_of("ducks"), w.file_of("goats")], [None, None, Some("Yard.md".into())]);
    assert!(!w.f.files_hold("Ottilie"));
}

#[test]
fn an_erased_memory_takes_a_file_name_that_repeats_it() {
    let w = Watched::new();
    w.save("My ferrets.md", "I keep ferrets.\n\nI keep bees.");
    w.f.app.erase(&ErasureTarget::Memory(w.memory("ferrets").id), None).unwrap();
    assert!(!w.f.files_hold("ferrets"));
    assert_eq!(w.kept(), ["bees"]);
}

#[test]
fn a_folder_is_no_longer_watched_once_its_path_its_import_or_everything_is_erased() {
    let targets: [fn(&Watched) -> ErasureTarget; 3] = [
        |_| ErasureTarget::Text("Tarnwick".into()),
        |w| ErasureTarget::Import(w.folder().id),
        |_| ErasureTarget::Everything,
    ];
    for (target, left) in targets.into_iter().zip([2, 0, 0]) {
        let mut w = Watched::new();
        w.f.app.stop_watching(&w.folder()).unwrap();
        w.root = w.root.join("Tarnwick");
        w.write("a.md", "I keep bees.");
        w.add();
        w.save("b.md", "I keep goats.");
        let target = target(&w);
        assert_eq!(w.f.app.preview_erasure(&target, None).unwrap().folders, [w.root.to_str().unwrap()]);
        w.f.app.erase(&target, None).unwrap();
        assert!(w.f.app.watched_folders(None).unwrap().is_empty() && !w.f.files_hold("Tarnwick"));
        assert_eq!(w.kept().len(), left);
        w.add();
        assert_eq!(w.kept(), ["bees", "goats"]);
    }
}

#[test]
fn an_undo_during_a_sync_is_not_followed_by_more_of_its_notes() {
    let w = Watched::new();
    let folder = w.save("a.md", "I keep bees.").folder;
    w.write("b.md", "I keep goats.");
    let mut undo = |progress: crate::Progress| {
        if progress.done == 0 {
            w.f.app.erase(&ErasureTarget::Import(folder.id), None).unwrap();
        }
    };
    w.f.app.sync_folder(&folder, &mut undo, &Cancel::default()).unwrap_err();
    assert!(!w.f.files_hold("goats"));
}

#[test]
fn a_profile_neither_sees_nor_changes_the_watch_of_another() {
    let (w, other) = (Watched::new(), Scope::of_user("Rui"));
    let ours = w.save("Ottilie.md", "I keep bees.").folder;
    assert!(w.f.app.watched_folders(Some(&other)).unwrap().is_empty());
    assert!(w.f.app.watched_folder(Some(&other), ours.id).is_err());
    let theirs = w.f.app.watch_folder(&w.root, &other, None, &mut |_| {}, &Cancel::default()).unwrap();
    assert!(theirs.folder.id != ours.id && theirs.changes.messages == 1);
    let receipt = w.f.app.erase(&ErasureTarget::Text("Ottilie".into()), Some(&other)).unwrap();
    assert_eq!(receipt.stays.unwrap().len(), 1);
    w.f.app.erase(&ErasureTarget::Everything, Some(&other)).unwrap();
    assert_eq!((w.folder(), w.file_of("bees")), (ours, Some("Ottilie.md".into())));
}

#[test]
fn an_export_has_the_names_and_paths_and_its_restore_watches_nothing() {
    let mut w = Watched::new();
    w.write("a.md", "I keep goats.");
    w.save("Farm.md", "I keep bees.");
    let export = w.f.export(None);
    let json: serde_json::Value = serde_json::from_str(&export).unwrap();
    assert_eq!(json["watched_folders"][0]["path"].as_str(), w.root.to_str());
    w.f = fixture();
    w.f.import("export.json", export).unwrap();
    assert!(w.f.app.watched_folders(None).unwrap().is_empty());
    assert_eq!((w.file_of("bees").unwrap(), w.add().changes.messages), ("Farm.md".into(), 0));
    w.remove("Farm.md");
    w.sync();
    assert_eq!(w.kept(), ["goats"]);
}
