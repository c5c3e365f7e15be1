//! Zips and folders: what in them is read, and the limits on them.

use std::fs;
use std::io::{Cursor, Write};

use rosemary_formats::{Error, Found, read, read_file};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::conversations::{line, refusal};
use crate::text::Records;
use crate::vendors::{chat, instructions, said, with};

const DIARY: &[u8] = b"I walked to the weir today, and I saw a heron there.\n";

fn zipped_by(method: CompressionMethod, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, SimpleFileOptions::default().compression_method(method).large_file(true)).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    zipped_by(CompressionMethod::Deflated, files)
}

pub fn shard(text: &str) -> Vec<u8> {
    json!([chat(text, &[instructions("I am a vet."), said("user", text)])]).to_string().into()
}

#[test]
fn a_nested_export_is_read_around_a_broken_shard_and_its_attachments() {
    let pictured = with(said("user", "I weave."), "metadata", json!({"attachments": [{}]}));
    let inner = zipped(&[
        ("notes.md", DIARY),
        ("conversations-000.json", &shard("I sail.")),
        ("conversations-001.json", &shard("Lost.")[..30]),
        ("renamed", json!([chat("c", &[instructions("I am a vet."), pictured])]).to_string().as_bytes()),
        ("file-Ab3dEf6hIj9kLm2nOp5qRs-conversations.json", &shard("Uploaded.")),
        ("training.jsonl", line(&["Not mine."]).as_bytes()),
        ("loom.png", b"\x89PNG\0"),
        ("user.json", br#"{"email": "ada@mail.example"}"#),
        ("chat.html", b"<html></html>"),
        ("__MACOSX/._conversations-000.json", b"\0\x05"),
    ]);
    let files = zipped(&[("diary.txt", DIARY)]);
    for method in [CompressionMethod::Deflated, CompressionMethod::Stored] {
        let found = Records::of("all.zip", zipped_by(method, &[("Files.zip", &files), ("Activity/Chats.zip", &inner)]));
        assert_eq!(
            (found.contents(), found.attachments),
            (vec![vec!["I am a vet."], vec!["I sail."], vec!["I weave."]], 5)
        );
        found.assert_skipped(&[
            "all.zip, Activity/Chats.zip, conversations-001.json: It is not valid",
            "training.jsonl",
        ]);
    }
}

#[test]
fn a_nested_zip_too_large_to_hold_is_inflated_again() {
    let (video, first, last) = (vec![0; 17 << 20], shard("I sail."), shard("I weave."));
    let small = zipped(&[("conversations.json", &first)]);
    let inner = zipped_by(CompressionMethod::Stored, &[("a.zip", &small), ("v.mp4", &video), ("b.json", &last)]);
    let found = Records::of("all.zip", zipped(&[("inner.zip", &inner)]));
    assert_eq!(found.contents().concat(), ["I am a vet.", "I sail.", "I weave."]);
    found.assert_skipped(&[]);
}

#[test]
fn attachments_are_not_notes_even_where_the_export_has_no_records() {
    for broken in [&b"[{\"tit"[..], b"[]", b"\0\0"] {
        refusal("all.zip", zipped(&[("conversations.json", broken), ("diary.txt", DIARY)]));
    }
    let takeout = zipped(&[("Gemini/diary.txt", DIARY), ("Gemini/MyActivity.html", b"<html>")]);
    assert!(refusal("takeout.zip", takeout).contains("choose JSON"));
}

#[test]
fn a_vault_of_notes_is_read_as_notes() {
    let files: [(&str, &[u8]); 4] = [
        ("Vault/feedback.md", DIARY),
        ("Vault/Birds.md", b"- Herons nest in trees.\n- Swifts sleep in flight.\n"),
        ("Vault/.trash/old.md", b"I threw this note away, and I meant it.\n"),
        ("Vault/heron.jpg", b"\xff\xd8\0"),
    ];
    let found = Records::of("vault.zip", zipped(&files));
    assert_eq!((found.format, found.conversations.len(), found.memories.len(), found.attachments), ("Notes", 2, 0, 1));
}

#[test]
fn a_folder_is_read_like_a_zip() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("uploads")).unwrap();
    let memories = zipped(&[("memories/1.json", br#"{"conversations_memory": "Ada rows."}"#)]);
    for (name, bytes) in [("conversations.json", &*shard("I sail.")), ("m.zip", &memories), ("uploads/a.md", DIARY)] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let mut seen = Vec::new();
    let mut sink = |_: &str, found: Found| {
        match found {
            Found::Format(name) => seen.push(name.to_owned()),
            Found::Attachments(count) => seen.push(count.to_string()),
            _ => {}
        }
        Ok(())
    };
    read_file(folder.path(), "me", &mut sink).unwrap();
    assert_eq!(seen, ["ChatGPT", "Claude memories", "1"]);
}

#[test]
fn hidden_folders_are_passed_over_unless_one_was_chosen() {
    let folder = tempfile::Builder::new().prefix(".notes").tempdir().unwrap();
    for inner in ["Walks", ".trash"] {
        fs::create_dir(folder.path().join(inner)).unwrap();
        fs::write(folder.path().join(inner).join("weir.md"), DIARY).unwrap();
    }
    let mut places = Vec::new();
    let mut sink = |place: &str, found: Found| {
        places.extend(matches!(found, Found::Conversation(_)).then(|| place.replace('\\', "/")));
        Ok(())
    };
    read_file(folder.path(), "me", &mut sink).unwrap();
    assert!(places.len() == 1 && places[0].contains(", Walks/weir.md"), "{places:?}");
}

#[test]
fn zips_past_a_limit_are_refused_whatever_their_headers_say() {
    let plain = zipped(&[("conversations.json", &shard("I sail."))]);
    assert!(refusal("cut.zip", &plain[..plain.len() / 2]).contains("Download it again"));
    let nested = (0..3).fold(plain, |inner, _| zipped(&[("inner.zip", &inner)]));
    assert!(refusal("deep.zip", nested).contains("inside three others"));

    let claiming = |size: u32| {
        let mut zip = zipped(&[("conversations.json", " ".repeat(1 << 20).as_bytes())]);
        let header = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        let zip64 = header + 46 + "conversations.json".len() + 4;
        zip[zip64..zip64 + 4].copy_from_slice(&size.to_le_bytes());
        refusal("bomb.zip", zip)
    };
    assert!(claiming(1 << 31).contains("200 times"));
    assert!(claiming(100).contains("conversations.json: It cannot be read"));
}

#[test]
fn a_sink_that_stops_is_never_called_again() {
    let long = json!([chat("long", &[said("user", &"Row. ".repeat(500_000))])]).to_string();
    let inner = zipped(&[("conversations-0.json", long.as_bytes()), ("conversations-1.json", b"[{")]);
    for file in [zipped(&[("inner.zip", &inner)]), long.into(), line(&["Hi."]).repeat(2).into()] {
        for last in 1.. {
            let mut calls = 0;
            let outcome = read("all", Cursor::new(&file), "me", &mut |_, _| {
                calls += 1;
                if calls < last { Ok(()) } else { Err(Error::Stopped) }
            });
            if calls < last {
                break;
            }
            assert!(matches!(outcome, Err(Error::Stopped)) && calls == last, "{outcome:?} at {last}");
        }
    }
}

fn tarred(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, *bytes).unwrap();
    }
    archive.into_inner().unwrap().finish().unwrap()
}

#[test]
fn a_tgz_is_read_like_a_zip() {
    let (deep, video) = (format!("Takeout/{}/chats.json", "long".repeat(40)), vec![0; 3 << 20]);
    let files: [(&str, &[u8]); 3] = [("Takeout/v.mp4", &video), (&deep, &shard("I sail.")), ("Takeout/a.md", DIARY)];
    let found = Records::of("takeout.tgz", tarred(&files));
    assert_eq!((found.contents().concat(), found.attachments), (vec!["I am a vet.", "I sail."], 2));
    assert!(found.remarks[0].contains("Markdown files (1)"), "{:?}", found.remarks);
    found.assert_skipped(&[]);
    assert_eq!(Records::of("notes.tar.gz", tarred(&[("./a.md", DIARY)])).format, "Notes");
}

#[test]
fn a_tgz_that_is_damaged_or_past_a_limit_says_so() {
    let whole = tarred(&[("conversations.json", &shard("I sail."))]);
    let cut = Records::of("cut.tgz", &whole[..whole.len() - 6]);
    assert_eq!(cut.conversations.len(), 2);
    cut.assert_skipped(&["cut short"]);
    assert!(refusal("name.tgz", tarred(&[(&"a".repeat(2 << 20), DIARY)])).contains("damaged"));
}
