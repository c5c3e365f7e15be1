//! Watched folders on a real disk and a real vault, with a scripted model.

mod faults;
mod live;
mod notes;
mod privacy;
mod sequences;

use std::fs;
use std::path::PathBuf;

use rosemary_core::{Memory, Scope};
use rosemary_models::Cancel;
use tempfile::TempDir;

use super::{SyncReport, WatchedFolder};
use crate::facade::View;
use crate::tests::{Fixture, Told};

const THINGS: [&str; 4] = ["bees", "goats", "ducks", "ferrets"];

/// A vault that watches `notes` in a folder of its own.
struct Watched {
    f: Fixture,
    parent: TempDir,
    root: PathBuf,
}

fn fixture() -> Fixture {
    let f = Fixture::new();
    for thing in THINGS {
        f.models.read_as(
            &format!("I keep {thing}."),
            Told { facts: vec![format!("User keeps {thing}.")], ..Told::default() },
        );
    }
    f
}

impl Watched {
    fn new() -> Self {
        let parent = TempDir::new().unwrap();
        let root = crate::real_path::real_path(parent.path()).unwrap().join("notes");
        fs::create_dir(&root).unwrap();
        let watched = Self { f: fixture(), parent, root };
        watched.add();
        watched
    }

    fn add(&self) -> SyncReport {
        let report = self.f.app.watch_folder(&self.root, &Scope::default(), None, &mut |_| {}, &Cancel::default());
        self.learn();
        report.unwrap()
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn remove(&self, name: &str) {
        fs::remove_file(self.root.join(name)).unwrap();
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.root.join(from), self.root.join(to)).unwrap();
    }

    fn folder(&self) -> WatchedFolder {
        self.f.app.watched_folders(None).unwrap().remove(0)
    }

    fn store(&self) -> SyncReport {
        self.f.app.sync_folder(&self.folder(), &mut |_| {}, &Cancel::default()).unwrap()
    }

    fn learn(&self) {
        assert!(self.f.app.extract(&mut |_| {}, &Cancel::default()).unwrap().failed.is_empty());
    }

    fn sync(&self) -> SyncReport {
        let report = self.store();
        self.learn();
        report
    }

    fn save(&self, name: &str, text: &str) -> SyncReport {
        self.write(name, text);
        self.sync()
    }

    fn believed(&self) -> Vec<Memory> {
        self.f.app.list(&Scope::default(), View::default()).unwrap()
    }

    /// Once for each memory, so that a fact which is believed twice shows.
    fn kept(&self) -> Vec<&'static str> {
        let believed = self.believed();
        let each = |thing: &'static str| believed.iter().filter(move |it| it.text.contains(thing)).map(move |_| thing);
        THINGS.into_iter().flat_map(each).collect()
    }

    fn memory(&self, thing: &str) -> Memory {
        self.believed().into_iter().find(|memory| memory.text.contains(thing)).unwrap()
    }

    fn file_of(&self, thing: &str) -> Option<String> {
        self.f.app.provenance(&self.memory(thing)).unwrap().unwrap().file
    }
}
