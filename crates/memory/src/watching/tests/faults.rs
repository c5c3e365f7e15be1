//! Folders that are not there, files that cannot be read, and links.

use std::fs;
use std::path::Path;

use rosemary_core::Scope;
use rosemary_models::Cancel;

use super::Watched;

#[test]
fn a_missing_folder_or_a_bare_mount_point_removes_nothing() {
    let w = Watched::new();
    w.save("a.md", "I keep bees.");
    let (before, away) = (w.believed(), w.parent.path().join("away"));
    fs::rename(&w.root, &away).unwrap();
    assert!(w.sync().folder.fault.unwrap().contains("missing"));
    assert_eq!(w.f.app.watched_at(None, &w.root).unwrap().len(), 1);
    fs::create_dir(&w.root).unwrap();
    assert!(w.sync().folder.fault.unwrap().contains("Connect its disk"));
    assert!(w.add().folder.fault.is_some());
    assert!(w.save("stray.md", "I keep goats.").folder.fault.is_some());
    assert_eq!(w.believed(), before);

    fs::remove_dir_all(&w.root).unwrap();
    fs::rename(&away, &w.root).unwrap();
    assert_eq!((w.sync().folder.fault, w.believed()), (None, before));
}

#[test]
fn a_folder_in_the_place_of_another_is_followed_if_it_has_its_notes_or_is_added_again() {
    let w = Watched::new();
    w.write("a.md", "I keep bees.");
    w.save("b.md", "I keep goats.");
    fs::rename(&w.root, w.parent.path().join("first")).unwrap();
    w.save("b.md", "I keep goats.");
    assert_eq!(w.kept(), ["goats"]);
    fs::rename(&w.root, w.parent.path().join("second")).unwrap();
    w.save("c.md", "I keep ducks.");
    assert_eq!(w.kept(), ["goats"]);
    w.add();
    assert_eq!(w.kept(), ["ducks"]);
}

#[test]
fn a_bad_file_is_named_until_it_is_mended_and_the_rest_arrives() {
    let w = Watched::new();
    w.save("a, b.md", "I keep goats.");
    w.write("a, b.md", b"I keep go\xe4ts.");
    w.write("deep/cut.zip", b"PK\x03\x04 and no more");
    w.write("list.csv", "memory\nUser keeps ferrets.\n");
    w.write("own.json", w.f.export(None));
    w.write("song.mp3", b"ID3\0\0\0");
    w.save("good.md", "I keep bees.");
    w.save("later.md", "The yard was quiet.");
    let skipped = w.folder().skipped;
    let expected =
        [("a, b.md", "UTF-8"), ("deep/cut.zip", "damaged"), ("list.csv", "by itself"), ("own.json", "by itself")];
    assert_eq!(skipped.len(), expected.len(), "{skipped:?}");
    for (skip, (name, cause)) in skipped.iter().zip(expected) {
        assert!(Path::new(&skip.place) == Path::new(name) && skip.reason.contains(cause), "{skip:?}");
    }
    assert_eq!(w.kept(), ["bees", "goats"]);

    ["deep/cut.zip", "list.csv", "own.json"].into_iter().for_each(|name| w.remove(name));
    assert_eq!((w.save("a, b.md", "I keep ducks.").folder.skipped, w.kept()), (vec![], vec!["bees", "ducks"]));
}

#[cfg(unix)]
#[test]
fn links_and_pipes_are_not_followed() {
    use std::os::unix::fs::symlink;
    let w = Watched::new();
    let outside = w.parent.path().join("outside.md");
    fs::write(&outside, "I keep goats.").unwrap();
    symlink(&outside, w.root.join("link.md")).unwrap();
    symlink(w.parent.path(), w.root.join("up")).unwrap();
    symlink("circle", w.root.join("circle")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(w.root.join("pipe.md")).status().unwrap().success());
    let folder = w.save("a.md", "I keep bees.").folder;
    assert_eq!((folder.files, folder.skipped, w.kept()), (1, vec![], vec!["bees"]));
}

#[test]
fn only_a_folder_that_does_not_hold_the_vault_is_watched() {
    let w = Watched::new();
    w.write("a.md", "I keep bees.");
    let paths = [w.root.join("a.md"), w.root.join("none"), w.f.folder.path().to_owned()];
    for (path, cause) in paths.iter().zip(["not a folder", "Check the path", "holds the vault"]) {
        let refusal = w.f.app.watch_folder(path, &Scope::default(), None, &mut |_| {}, &Cancel::default()).unwrap_err();
        assert!(refusal.message.contains(cause), "{refusal}");
    }
    assert_eq!(w.f.app.watched_folders(None).unwrap().len(), 1);
}
