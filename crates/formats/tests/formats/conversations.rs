//! Conversations as `role` and `content` messages, and files that are in no format.

use std::io::Cursor;

use rosemary_formats::{Error, Found, Role, read};
use serde_json::{Value, json};

use crate::text::{NOT_UTF8, Records};

pub fn line(turns: &[&str]) -> String {
    let roles = ["user", "assistant"].into_iter().cycle();
    let messages: Vec<Value> =
        turns.iter().zip(roles).map(|(text, role)| json!({"role": role, "content": text})).collect();
    format!("{}\n", json!({"created_at": "2024-02-29T18:30:00Z", "messages": messages}))
}

/// Why the whole input is refused.
pub fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    match read(name, Cursor::new(bytes), "me", &mut |_, _| Ok(())) {
        Err(Error::Unreadable(reason)) if reason.contains(name) => reason,
        other => panic!("{name}: {other:?}"),
    }
}

#[test]
fn the_plain_format_keeps_ids_names_and_times() {
    let messages = json!([
        {"role": "system", "content": "Be kind."},
        {"role": "User", "name": "Ana", "id": 7, "content": " I row. ", "createdAt": "2024-02-29T23:30:00-08:00"},
        {"role": "assistant", "content": null, "tool_calls": []},
        {"role": "assistant", "content": [{"type": "text", "text": "Where?"}, {"type": "image_url"}]},
    ]);
    let found = Records::of("chat.jsonl", json!({"id": "c", "Messages": messages}).to_string());
    assert_eq!((found.format, found.contents(), found.attachments), ("Messages", vec![vec!["I row.", "Where?"]], 1));
    let [asked, reply] = &found.conversations[0].messages[..] else { panic!() };
    assert_eq!((asked.name.as_deref(), asked.id.as_deref(), reply.role), (Some("Ana"), Some("7"), Role::Assistant));
    assert_eq!((&reply.time, found.days()), (&asked.time, vec!["2024-02-29".into()]));
    found.assert_skipped(&[]);
}

#[test]
fn however_a_file_is_saved_it_gives_the_same_messages() {
    let (first, second) = (line(&["I row in Tromsø.", "Brr."]), line(&["I knit."]));
    let values: Vec<Value> = [&first, &second].iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    for file in [
        format!("{first}{second}"),
        format!("{:#}\n{:#}", values[0], values[1]),
        format!("{:#}", json!(values)),
        format!("{:#}", json!({"app": {"data": [1]}, "conversations": values})),
        format!("{}\n{}", values[0]["messages"], values[1]["messages"]),
        format!("Here you are:\n```json\n{first}{second}```\nAnything else?"),
    ] {
        let found = Records::however_saved("chats.txt", &file);
        assert_eq!(found.contents(), [vec!["I row in Tromsø.", "Brr."], vec!["I knit."]], "{file}");
        found.assert_skipped(&[]);
        let utf_16: Vec<u8> = format!("\u{feff}{file}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!(Records::of("chats.txt", utf_16), found);
    }
}

#[test]
fn messages_that_stand_alone_are_one_conversation_in_parts() {
    let messages: Vec<Value> = (0..2_500).map(|n| json!({"role": "user", "content": format!("Lap {n}.")})).collect();
    let lines: Vec<String> = messages.iter().map(Value::to_string).collect();
    for file in [lines.join("\n"), format!("{:#}", json!(messages))] {
        let found = Records::of("chat.json", file);
        let parts: Vec<_> = found.conversations.iter().map(|part| (part.is_continued, part.messages.len())).collect();
        assert_eq!(parts, [(false, 1_000), (true, 1_000), (true, 500)]);
    }
}

#[test]
fn a_bad_record_is_named_and_costs_only_itself() {
    let undated = r#"{"created_at": "01/02/2024", "messages": [{"role": "user", "content": "I sail."}]}"#;
    let odd_role = r#"{"messages": [{"role": "narrator", "content": "Dawn."}, {"role": "user", "content": "I ski."}]}"#;
    let mut file = format!("{}{{\"messages\": [\n{undated}\n{odd_role}\n", line(&["I row."])).into_bytes();
    file.extend(b"{\"messages\": [{\"role\": \"user\", \"content\": \"Caf\xe9\"}]}\n");
    file.extend(line(&["My screen shows \u{fffd}."]).replace('.', r"\ud83d \ud83d\ude00").bytes());

    let found = Records::of("chats.jsonl", file);
    found.assert_skipped(&["line 2: It is not valid JSON", "line 3: ", "line 4, message 1: Its role", NOT_UTF8]);
    assert_eq!(found.contents(), [["I row."], ["I ski."], ["My screen shows \u{fffd} 😀"]]);
}

#[test]
fn a_file_in_no_known_format_is_refused_with_the_list_of_formats() {
    let files: [(&str, &[u8]); 7] = [
        ("empty.json", b""),
        ("none.json", b"[ ]"),
        ("photo.png", b"\x89PNG\0\0"),
        ("package.json", br#"{"name": "left-pad", "version": "1.0.0"}"#),
        ("index.json", br#"{"mapping": {"title": "keyword"}, "data": [1, 2]}"#),
        ("table.csv", b"name,age\nAna,31\nBo,45\n"),
        ("page.xml", b"<html>\n<p>I row a lot.</p>\n</html>"),
    ];
    for (name, content) in files {
        let reason = refusal(name, content);
        assert!(reason.contains("Rosemary reads: its own JSON export;") && reason.contains("; ChatGPT"), "{name}");
    }
    assert!(refusal("cut.json", r#"[{"title": "Ro"#).contains("cut short"));
}

#[test]
fn a_note_that_quotes_json_stays_a_note() {
    let note = "```json\n{\"tabs\": 2}\n```\n\nI changed my editor's settings today, and I like them better now.\n";
    assert_eq!(Records::of("editor.md", note).format, "Notes");
}

#[test]
fn the_own_export_is_handed_on_from_its_first_byte() {
    let export = json!({"conversations": [], "format": "rosemary-export", "memories": [{"memory": "User rows."}]});
    let mut handed = String::new();
    let mut sink = |_: &str, found: Found| {
        match found {
            Found::OwnExport(text) => drop(text.read_to_string(&mut handed)?),
            other => assert!(matches!(other, Found::Format("Rosemary") | Found::Progress { .. })),
        }
        Ok(())
    };
    read("backup.json", Cursor::new(format!("\u{feff}{export:#}")), "me", &mut sink).unwrap();
    assert_eq!(handed, format!("{export:#}"));
}
