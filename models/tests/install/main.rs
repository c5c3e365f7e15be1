//! Installing a model from a small hub on loopback, with the faults of real networks and disks.
#![cfg(test)]

mod environment;
mod hub;
mod network;

use std::fs;
use std::time::Duration;

use rosemary_models::{CHAT, Cancel, Entry, Error, Origin, Patience, Preparation, RemoteFile, Stage, Store};
use tempfile::TempDir;

use hub::{Answer, Hub};

const BRIEF: Patience = Patience {
    silence: Duration::from_secs(30),
    first_pause: Duration::from_millis(1),
    longest_pause: Duration::from_secs(30),
};
const WEIGHTS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyz";
static TINY: Entry = Entry {
    owner: "garden",
    name: "tiny",
    revision: "0a1b2c",
    purpose: "Tests",
    licence: "MIT",
    files: &[RemoteFile {
        name: "weights.bin",
        bytes: 36,
        sha256: "74e7e5bb9d22d6db26bf76946d40fff3ea9f0346b884fd0694920fccfad15e33",
    }],
    preparation: Preparation::AsPublished,
    disk_bytes: 36,
};

fn store() -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    let store = Store::new(folder.path()).with_patience(BRIEF);
    (folder, store)
}

fn pull(store: &Store, origin: &Origin) -> Result<(), Error> {
    store.pull(&TINY, origin, &mut |_| {}, &Cancel::default())
}

fn installed(store: &Store) -> Vec<u8> {
    fs::read(store.open(&TINY).unwrap().join("weights.bin")).unwrap()
}

#[test]
fn a_download_reports_progress_and_is_not_repeated() {
    let (_folder, store) = store();
    assert!(matches!(store.open(&TINY), Err(Error::Missing { .. })));
    let hub = Hub::new(&[Answer::Whole]);
    let origin = hub.origin();
    let mut seen = Vec::new();
    store.pull(&TINY, &origin, &mut |p| seen.push((p.stage, p.done, p.total)), &Cancel::default()).unwrap();
    assert!(seen.contains(&(Stage::Downloading, 36, 36)) && seen.contains(&(Stage::Verifying, 36, 36)));
    pull(&store, &origin).unwrap();
    assert_eq!((installed(&store), hub.requests().len()), (WEIGHTS.to_vec(), 1));
}

#[test]
fn a_wrong_file_is_refused_and_not_resumed() {
    let (_folder, store) = store();
    assert!(pull(&store, &Hub::new(&[Answer::Corrupts]).origin()).unwrap_err().to_string().contains("checksum"));
    pull(&store, &Hub::new(&[Answer::Whole]).origin()).unwrap();
    assert_eq!(installed(&store), WEIGHTS);
}

#[test]
fn a_damaged_model_is_named_and_repaired() {
    let (_folder, store) = store();
    let origin = Hub::new(&[Answer::Whole]).origin();
    for damage in [b"short".to_vec(), WEIGHTS.to_ascii_uppercase()] {
        pull(&store, &origin).unwrap();
        let path = store.open(&TINY).unwrap().join("weights.bin");
        fs::write(&path, damage).unwrap();
        fs::File::options().write(true).open(&path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        let error = store.open(&TINY).unwrap_err().to_string();
        assert!(error.contains("damaged") && error.contains("Download the models again"), "{error}");
    }
    pull(&store, &origin).unwrap();
    assert_eq!(installed(&store), WEIGHTS);
}

#[test]
fn a_folder_stands_in_for_the_hub() {
    let (published, (first_folder, first), (_second_folder, second)) = (TempDir::new().unwrap(), store(), store());
    let origin = Origin::Folder(published.path().into());
    assert!(pull(&first, &origin).unwrap_err().to_string().contains("no folder named tiny"));

    let model = published.path().join("garden/tiny");
    fs::create_dir_all(&model).unwrap();
    fs::write(model.join("weights.bin"), "another revision").unwrap();
    assert!(pull(&first, &origin).unwrap_err().to_string().contains("not that of 0a1b2c"));

    fs::write(model.join("weights.bin"), WEIGHTS).unwrap();
    pull(&first, &origin).unwrap();
    pull(&second, &Origin::Folder(first_folder.path().into())).unwrap();
    assert_eq!(installed(&second), WEIGHTS);
    assert!(model.join("weights.bin").exists());
}

#[test]
fn a_copy_from_a_read_only_folder_is_not_read_only() {
    let (published, (_folder, store)) = (TempDir::new().unwrap(), store());
    let source = published.path().join("tiny/weights.bin");
    fs::create_dir(published.path().join("tiny")).unwrap();
    fs::write(&source, WEIGHTS).unwrap();
    let mut permissions = fs::metadata(&source).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&source, permissions).unwrap();

    pull(&store, &Origin::Folder(published.path().into())).unwrap();
    let copy = fs::metadata(store.open(&TINY).unwrap().join("weights.bin")).unwrap();
    assert!(!copy.permissions().readonly() && installed(&store) == WEIGHTS);
}

#[test]
fn the_chat_model_replaces_the_retired_ones_that_we_installed_and_no_other_folder() {
    let (published, (folder, store)) = (TempDir::new().unwrap(), store());
    let origin = Origin::Folder(published.path().into());
    let install = |name, weights| {
        fs::create_dir_all(published.path().join(name)).unwrap();
        fs::write(published.path().join(name).join("weights.bin"), weights).unwrap();
        store.pull(&Entry { name, ..TINY }, &origin, &mut |_| {}, &Cancel::default())
    };
    let [ours, users, unrelated] = ["SmolLM2-1.7B-Instruct", "SmolLM2-360M-Instruct", "tiny"];
    let are_there = || [ours, users, unrelated].map(|name| folder.path().join(name).join("weights.bin").exists());
    install(ours, WEIGHTS).unwrap();
    fs::create_dir(folder.path().join(users)).unwrap();
    fs::write(folder.path().join(users).join("weights.bin"), WEIGHTS).unwrap();
    install(unrelated, WEIGHTS).unwrap();
    install(CHAT.name, b"another revision").unwrap_err();
    assert_eq!(are_there(), [true; 3]);

    install(CHAT.name, WEIGHTS).unwrap();
    assert_eq!(are_there(), [false, true, true]);
    assert!(!folder.path().join(ours).exists());
}
