//! Chats between people: WhatsApp and Telegram.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rosemary_formats::Role;
use serde_json::{Value, json};

use crate::archives::zipped;
use crate::conversations::refusal;
use crate::text::Records;

/// Each message as its time, its speaker and its words.
fn transcript(found: &Records) -> Vec<String> {
    let messages = found.conversations.iter().flat_map(|day| &day.messages);
    assert!(messages.clone().all(|said| said.role == Role::Other));
    let line = |said: &rosemary_formats::Said| {
        let time = said.time.as_ref().unwrap().time.strftime("%F %R");
        format!("{time} {}: {}", said.name.as_ref().unwrap(), said.content)
    };
    messages.map(line).collect()
}

#[test]
fn every_regions_stamp_gives_the_same_message() {
    for stamp in [
        "23/08/2024, 19:05 - ",
        "8/23/24, 7:05\u{202f}PM - ",
        "23/8/24, 7:05 p.\u{a0}m. - ",
        "23.08.24, 19:05 - ",
        "23. 08. 2024 19:05 - ",
        "23-08-2024 19.05 - ",
        "2024-08-23, 19:05 - ",
        "2024/8/23 下午7:05 - ",
        "23/08/2024, 7:05 in the evening - ",
        "\u{200f}٢٣\u{200f}/٨\u{200f}/٢٠٢٤، ٧:٠٥ م - ",
        "[23/08/2024, 19:05:41] ",
        "[8/23/24, 7:05:41 PM] ~\u{202f}",
        "[8/23/2567 BE, 19:05:41] ",
        "[8/23/R6, 19:05:41] ",
        "[19:05, 23/08/2024] ",
        "8/23/24, 7:05:41 PM: ",
    ] {
        let found = Records::however_saved("a.txt", &format!("{stamp}Ines Roque: Boat at 9: bring oars\n\nand bread"));
        assert_eq!(transcript(&found), ["2024-08-23 19:05 Ines Roque: Boat at 9: bring oars\n\nand bread"], "{stamp}");
        assert_eq!((found.format, found.skipped.len(), found.remarks.len()), ("WhatsApp", 0, 0), "{stamp}");
    }
}

#[test]
fn androids_notices_and_attachments_are_counted_and_not_stored() {
    let chat = "20/05/2024, 08:00 - Messages and calls are end-to-end encrypted.\n\
        20/05/2024, 08:01 - Olu changed the subject to \"Crew: May\"\n\
        20/05/2024, 08:02 - Olu: <Media omitted>\n\
        20/05/2024, 08:03 - Olu: IMG-20240520-WA0001.jpg (file attached)\nThe new hull\n\
        20/05/2024, 08:04 - Ines: This message was deleted\n\
        21/05/2024, 00:10 - \u{202a}+351 912 000 111\u{202c}: Lovely <This message was edited>\n\
        21/05/2024, 00:10 - Olu: ok\n21/05/2024, 00:10 - Olu: ok\n\
        21/05/2024, 00:11 - Olu: I use Node.js (mostly)";
    let found = Records::however_saved("a.txt", chat);
    assert_eq!(found.contents(), [vec!["The new hull"], vec!["Lovely", "ok", "ok", "I use Node.js (mostly)"]]);
    assert_eq!((&*transcript(&found)[1], found.attachments), ("2024-05-21 00:10 +351 912 000 111: Lovely", 2));
    assert_ne!(found.conversations[1].messages[1].id, found.conversations[1].messages[2].id);
    found.assert_skipped(&["are not imported: 3 left out"]);
}

#[test]
fn a_file_that_a_chat_carried_is_no_note_and_a_note_beside_it_is() {
    let chat = "[20.05.24, 08:00:00] Crew: \u{200e}Nachrichten sind verschlüsselt.\n\
        \u{200e}[20.05.24, 08:01:00] Olu: \u{200e}<Anhang: 00000002-Brief.txt>\n\
        \u{200e}[20.05.24, 08:02:00] Olu: Unser Boot \u{200e}Bild weggelassen\n\
        [20.05.24, 08:03:00] Ines: Schön \u{200e}<Diese Nachricht wurde bearbeitet.>";
    let files: [(&str, &[u8]); 3] = [
        ("00000002-Brief.txt", b"I have sold my farm, and I am glad of it."),
        ("_chat.txt", chat.as_bytes()),
        ("walk.md", b"I walked to the weir."),
    ];
    let found = Records::of("crew.zip", zipped(&files));
    assert_eq!(found.contents(), [vec!["Unser Boot", "Schön"], vec!["I walked to the weir."]]);
    assert_eq!(found.attachments, 2);
}

#[test]
fn the_last_line_of_a_long_chat_can_settle_its_dates() {
    let start = "03/04/2024, 10:00 - Olu: Anyone about?\n".repeat(3_000);
    for (last, day) in [("13/04/2024", "2024-04-03"), ("03/13/2024", "2024-03-04")] {
        let found = Records::of("a.txt", format!("{start}{last}, 10:00 - Ines: Here."));
        assert_eq!((&*found.days()[0], transcript(&found).len(), found.remarks.len()), (day, 3_001, 0));
    }
}

#[test]
fn an_order_that_no_date_settles_is_chosen_and_told() {
    for (dates, day, first) in [
        (["03/04/2024", "03/05/2024"], "2024-03-04", "month first"),
        (["03/04/2024", "04/04/2024"], "2024-04-03", "day first"),
        (["3/4/24", "3/4/24"], "2024-03-04", "month first"),
        (["03.04.24", "03.04.24"], "2024-04-03", "day first"),
    ] {
        let found = Records::of("a.txt", dates.map(|date| format!("{date}, 10:00 - Olu: Hello\n")).concat());
        assert!(found.days()[0] == day && found.remarks[0].contains(first), "{found:?}");
    }
}

#[test]
fn a_bad_message_costs_only_itself() {
    let chat = b"Crew chat\n30/01/2024, 10:00 - Olu: One\n30/02/2024, 10:00 - Olu: Two\n\
        01/03/2024, 10:00 - Olu: Caf\xe9\n02/03/2024, 10:00 - Olu: Four";
    let found = Records::of("a.txt", chat);
    assert_eq!(found.contents(), [["One"], ["Four"]]);
    found.assert_skipped(&["line 3: Its date", "line 4: It is not UTF-8", "line 1: It comes before"]);
}

#[test]
fn a_diary_or_a_log_with_times_is_no_chat() {
    let diary =
        "2024-05-20 08:00 - I rowed to the weir.\n2024-05-21 08:00 - I rested.\n2024-05-22 08:00 - Note: I swam.";
    for note in [diary, "# Monday\n2024-05-20 08:00 - Weight: 71 kg\n\nI rowed to the weir."] {
        assert_eq!(Records::of("a.txt", note).format, "Notes", "{note}");
    }
    assert_eq!(Records::of("a.txt", "[2024-05-20 08:00:00] INFO: Server started").format, "");
}

#[test]
fn a_chat_in_a_layout_that_is_not_known_is_not_taken_for_notes() {
    let chat = "20 May, 08:00 - Olu: I have sold my goats.\n20 May, 08:01 - Ines: I am glad of it.";
    assert!(refusal("a.txt", chat).contains("Rosemary reads:"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_words_come_back_with_their_speaker_and_time(
        turns in prop::collection::vec(("[A-Z]{1}[a-z]{6,9}", "[a-zé]{5}([:,\n]?[ \n][a-zé0-9]{1,8}){0,6}", 0..24u8), 1..9),
    ) {
        let line = |(name, text, hour): &(String, String, u8)| {
            format!("5/20/24, {}:07 {} - {name}: {text}\n", (hour + 11) % 12 + 1, if *hour < 12 { "AM" } else { "PM" })
        };
        let found = Records::of("a.txt", turns.iter().map(line).collect::<String>());
        let expected = turns.iter().map(|(name, text, hour)| format!("2024-05-20 {hour:02}:07 {name}: {text}"));
        prop_assert_eq!(transcript(&found), expected.collect::<Vec<_>>());
    }
}

fn telegram_chat() -> Value {
    let message = |id: u32, from: Value, text: Value| {
        json!({"id": id, "type": "message", "date": "2024-05-21T01:30:00", "date_unixtime": "1716244200",
            "from": from, "from_id": "user1", "text": text})
    };
    let mut forwarded = message(4, json!("Ines"), json!("I won the cup."));
    forwarded["forwarded_from"] = json!("Bo");
    json!({"name": "Olu", "type": "personal_chat", "id": 1, "messages": [
        {"id": 1, "type": "service", "date": "2024-05-20T09:00:00", "actor": "Olu", "action": "phone_call", "text": ""},
        message(2, json!("Olu"), json!(["See ", {"type": "bold", "text": "\"messages\": ["}, "!"])),
        message(3, json!(null), json!([{"type": "blockquote", "text": "I row."}, "Do you?"])),
        forwarded,
        {"id": 5, "type": "message", "date": "2024-05-22T09:00:00", "from": "Ines", "photo": "photos/1.jpg", "text": "Us"},
    ]})
}

#[test]
fn telegram_gives_one_chat_or_all() {
    let contacts = json!({"list": vec![json!({"first_name": "Somebody with a long name"}); 3_000]});
    let all = format!(
        r#"{{"about": "Your data from Telegram.", "contacts": {contacts}, "chats": {{"list": [{}]}}}}"#,
        telegram_chat()
    );
    for file in [serde_json::to_string_pretty(&telegram_chat()).unwrap(), all] {
        let found = Records::of("result.json", file);
        let expected = [
            "2024-05-21 01:30 Olu: See \"messages\": [!",
            "2024-05-21 01:30 Deleted Account: > I row.\nDo you?",
            "2024-05-21 01:30 Bo (forwarded): I won the cup.",
            "2024-05-22 09:00 Ines: Us",
        ];
        assert_eq!(transcript(&found), expected);
        assert_eq!((found.format, found.conversations.len(), found.attachments), ("Telegram", 2, 1));
        assert_eq!(
            found.conversations[0].messages[0].time.as_ref().unwrap().time.timestamp().as_second(),
            1_716_244_200
        );
        found.assert_skipped(&["are not imported: 1 left out"]);
    }
}

#[test]
fn a_telegram_export_that_is_cut_short_says_so() {
    let all = format!(r#"{{"chats": {{"list": [{}, {{"name": "Bo", "messages": []}}]}}}}"#, telegram_chat());
    for (end, messages) in [("\"Us\"", 3), ("\"messages\": []", 4)] {
        let found = Records::of("result.json", &all[..all.find(end).unwrap()]);
        assert_eq!(transcript(&found).len(), messages);
        found.assert_skipped(&["cut short", "own notices"]);
    }
}

#[test]
fn telegrams_html_gets_advice() {
    let page = r#"<!DOCTYPE html><title>Exported Data</title><div class="page_wrap">I row.</div>"#;
    assert!(refusal("messages.html", page).contains("JSON as the format"));
}
