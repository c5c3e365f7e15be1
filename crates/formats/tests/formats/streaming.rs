//! Cutting JSON into records, however it arrives, breaks or ends.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rosemary_formats::{Found, read};
use serde_json::{Value, json};

use crate::archives::{shard, zipped};
use crate::text::Records;
use crate::vendors::{chat, said};

/// Gives a few bytes at a time, as a pipe does.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1 as u64).read(buffer)
    }
}

impl Seek for Trickle {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

fn chats(texts: &[String]) -> Vec<Value> {
    texts.iter().map(|text| chat("c", &[said("user", text)])).collect()
}

fn laid_out(records: &[Value], layout: usize) -> String {
    match layout {
        0 => json!(records).to_string(),
        1 => format!("{:#}", json!({"app": "[x]", "conversations": records, "version": 2})),
        _ => records.iter().map(|record| format!("{record}\n")).collect(),
    }
}

fn texts() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(r#"a[\[\]{}",:\\ é😀\n]{0,12}z"#, 3..6)
}

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_file_cut_anywhere_gives_the_records_before_the_cut(texts in texts(), layout in 0..3usize, share in 0.0..1.0) {
        let file = laid_out(&chats(&texts), layout);
        let kept = &file.as_bytes()[..(file.len() as f64 * share) as usize];
        let found = Records::of("cut.json", kept);
        let given = found.contents().concat();
        prop_assert_eq!(&given[..], &texts[..given.len()]);
        prop_assert!(given.len() + 1 >= kept.windows(12).filter(|bytes| bytes == b"current_node").count());
        prop_assert!(found.skipped.len() == 1 || layout == 2 && found.skipped.is_empty(), "{:?}", found.skipped);
    }

    #[test]
    fn any_chunking_gives_the_same(texts in texts(), layout in 0..3usize, step in 1..9usize, is_zipped: bool) {
        let file = format!("\u{feff}{}", laid_out(&chats(&texts), layout)).into_bytes();
        let file = if is_zipped { zipped(&[("conversations.json", &file)]) } else { file };
        let mut given = Vec::new();
        read("slow", Trickle(Cursor::new(file), step), "me", &mut |_, found| {
            if let Found::Conversation(mut conversation) = found {
                given.push(conversation.messages.remove(0).content);
            }
            Ok(())
        })?;
        prop_assert_eq!(given, texts);
    }

    #[test]
    fn a_lost_sign_costs_only_its_record(texts in texts(), layout in 0..3usize, pick: prop::sample::Index) {
        let mut records = chats(&texts);
        let mut broken = records[1].to_string();
        let signs: Vec<usize> = broken.match_indices(['"', ':', ',', '}', ']']).map(|(at, _)| at).collect();
        broken.remove(*pick.get(&signs));
        records[1] = json!("here");
        let found = Records::of("broken.json", laid_out(&records, layout).replace("\"here\"", &broken));
        let given = found.contents().concat();
        let after: Vec<&str> = texts[2..].iter().map(String::as_str).collect();
        prop_assert!(given[0] == texts[0] && given.ends_with(&after), "{:?}", given);
    }

    #[test]
    fn no_damage_to_a_zip_panics(changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..6)) {
        let mut zip = zipped(&[("inner.zip", &zipped(&[("conversations.json", &shard("I sail."))]))]);
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut zip) = *byte);
        Records::of("all.zip", zip);
    }
}

#[test]
fn records_across_many_buffers_all_arrive() {
    let texts: Vec<String> =
        (0..3_000).map(|n| "é".repeat(if n % 1_000 == 0 { 400_000 } else { n % 300 + 1 })).collect();
    for layout in 0..3 {
        assert!(Records::of("long.json", laid_out(&chats(&texts), layout)).contents().concat() == texts);
    }
}

#[test]
fn a_record_past_the_limits_costs_only_itself() {
    let (deep, long) = ("[".repeat(500_000) + &"]".repeat(500_000), "x".repeat(65 << 20));
    let file =
        format!(r#"[{{"memory": "User rows.", "a": {deep}}}, {{"memory": "{long}"}}, {{"text": "User skis."}}]"#);
    let found = Records::of("list.json", file);
    assert_eq!(found.texts(), ["User rows.", "User skis."]);
    found.assert_skipped(&["item 2: It is larger than 64 MiB"]);
}

#[test]
fn one_conversation_that_is_cut_short_keeps_its_id_and_its_first_messages() {
    let found = Records::of("chat.json", r#"{"id": "c", "messages": [{"role": "user", "content": "I row."}, {"ro"#);
    assert_eq!((found.contents(), found.conversations[0].id.as_deref()), (vec![vec!["I row."]], Some("c")));
    found.assert_skipped(&["item 2: It is not valid JSON: the file is cut short"]);
}
