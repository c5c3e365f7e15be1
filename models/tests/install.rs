//! Installing a model from a small hub on loopback, with the faults of real networks and disks.
#![cfg(test)]

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use rosemary_models::{CHAT, Cancel, Entry, Error, Origin, Preparation, RemoteFile, Stage, Store};
use tempfile::TempDir;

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

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    HangsUp,
    IgnoresRanges,
    Corrupts,
}

/// Returns the hub, and the offset that each download asked for.
fn hub(fault: Fault) -> (Origin, Arc<Mutex<Vec<usize>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let origin = Origin::Mirror(format!("http://{}", listener.local_addr().unwrap()));
    let offsets = Arc::new(Mutex::new(Vec::new()));
    let asked = offsets.clone();
    std::thread::spawn(move || listener.incoming().for_each(|stream| serve(stream.unwrap(), fault, &asked)));
    (origin, offsets)
}

fn serve(mut stream: TcpStream, fault: Fault, offsets: &Mutex<Vec<usize>>) {
    let head: Vec<String> = BufReader::new(&stream).lines().map(Result::unwrap).take_while(|l| !l.is_empty()).collect();
    assert!(head[0].contains("/garden/tiny/resolve/0a1b2c/weights.bin"), "{}", head[0]);
    assert!(!head.iter().any(|line| line.starts_with("authorization:")), "the request names its user");
    let range = head.iter().find_map(|line| line.strip_prefix("range: bytes=")?.split('-').next()?.parse().ok());
    let offset = range.filter(|_| fault != Fault::IgnoresRanges).unwrap_or(0);
    let (status, body) = (if offset > 0 { 206 } else { 200 }, &WEIGHTS[offset..]);
    write!(stream, "HTTP/1.1 {status} OK\r\ncontent-length: {}\r\nconnection: close\r\n\r\n", body.len()).unwrap();
    if head[0].starts_with("GET") {
        offsets.lock().unwrap().push(range.unwrap_or(0));
        match fault {
            Fault::HangsUp => stream.write_all(&body[..10]),
            Fault::Corrupts => stream.write_all(&body.to_ascii_uppercase()),
            _ => stream.write_all(body),
        }
        .unwrap();
    }
}

fn store() -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    let store = Store::new(folder.path());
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
    let (origin, offsets) = hub(Fault::None);
    let mut seen = Vec::new();
    store.pull(&TINY, &origin, &mut |p| seen.push((p.stage, p.done, p.total)), &Cancel::default()).unwrap();
    assert!(seen.contains(&(Stage::Downloading, 36, 36)) && seen.contains(&(Stage::Verifying, 36, 36)));
    pull(&store, &origin).unwrap();
    assert_eq!((installed(&store), offsets.lock().unwrap().len()), (WEIGHTS.to_vec(), 1));
}

#[test]
fn a_broken_download_resumes_whether_or_not_the_server_takes_ranges() {
    for second in [Fault::None, Fault::IgnoresRanges] {
        let (_folder, store) = store();
        let error = pull(&store, &hub(Fault::HangsUp).0).unwrap_err().to_string();
        assert!(error.contains("tiny/weights.bin") && error.contains("resumes"), "{error}");
        assert!(matches!(store.open(&TINY), Err(Error::Missing { .. })));

        let (origin, offsets) = hub(second);
        pull(&store, &origin).unwrap();
        assert_eq!((installed(&store), offsets.lock().unwrap().clone()), (WEIGHTS.to_vec(), vec![10]));
    }
}

#[test]
fn a_wrong_file_is_refused_and_not_resumed() {
    let (_folder, store) = store();
    assert!(pull(&store, &hub(Fault::Corrupts).0).unwrap_err().to_string().contains("checksum"));
    pull(&store, &hub(Fault::None).0).unwrap();
    assert_eq!(installed(&store), WEIGHTS);
}

#[test]
fn a_damaged_model_is_named_and_repaired() {
    let (_folder, store) = store();
    let (origin, _) = hub(Fault::None);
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
fn a_cancelled_download_installs_nothing() {
    let (_folder, store) = store();
    let cancel = Cancel::default();
    let result = store.pull(&TINY, &hub(Fault::None).0, &mut |_| cancel.cancel(), &cancel);
    assert!(matches!(result, Err(Error::Cancelled)));
    assert!(matches!(store.open(&TINY), Err(Error::Missing { .. })));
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
