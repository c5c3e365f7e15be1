//! Reading CSV, and guarding the cells that Rosemary writes.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rosemary_formats::{Role, as_cell};
use serde_json::json;

use crate::text::{BOTH, NOT_UTF8, Records};

const OWN_HEADER: &str = "memory,state,categories,valid_from,valid_to,expiration_date,created_at,\
    user_id,agent_id,run_id,app_id,metadata,quotes,id";

fn exported(rows: &[[&str; 14]]) -> Vec<u8> {
    let start = format!("\u{feff}{OWN_HEADER}\r\n").into_bytes();
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(start);
    rows.iter().for_each(|row| writer.write_record(row.map(|cell| as_cell(cell).into_owned())).unwrap());
    writer.into_inner().unwrap()
}

fn own_row<'a>(text: &'a str, state: &'a str) -> [&'a str; 14] {
    [
        text,
        state,
        "a; b",
        "2020",
        "",
        "2099-05",
        "2023-05-01T09:00:00Z",
        "-ana",
        "",
        "",
        "",
        r#"{"k":"a;=1"}"#,
        "=q",
        "7",
    ]
}

#[test]
fn every_shape_of_table_gives_the_same_memories() {
    let [a, b] = BOTH;
    for file in [
        format!("memory,date\n{a},\n\"{b}\","),
        format!("sep=;\nID;Text\n1;{a}\n;\n2;{b}"),
        format!("Notes,,\nExported by Ana,,\n,,\nCreated At,Tags, FACT \n,x,{a}\n\n,y, \"{b}\""),
        format!("note\tcolour\n{a}\tred\nnote\tcolour\n{b}\tblue"),
        format!("sep=|\nmemory|id\n{a}|1\n{b}|2"),
        format!("```csv\nmemory,id\n{a},1\n{b},2\n```"),
        format!("Memory\n{a}\n{b}"),
        format!("{a}\n\"{b}\""),
    ] {
        for name in ["a.csv", "a"].into_iter().take(if file.starts_with("Memory") { 1 } else { 2 }) {
            let found = Records::however_saved(name, &file);
            assert_eq!((found.texts(), &found.skipped[..]), (BOTH.to_vec(), &[][..]), "{file}");
        }
    }
}

#[test]
fn a_single_column_keeps_its_commas() {
    for header in ["memory\n", ""] {
        let found = Records::of("a.csv", format!("{header}I like tea, and jam.\n\"I say \"\"hi\"\", often.\""));
        assert_eq!(found.texts(), ["I like tea, and jam.", "I say \"hi\", often."]);
    }
}

#[test]
fn prose_that_starts_like_a_header_is_no_table() {
    for file in ["Notes\nI keep bees.", "Memory, time and sleep\nI slept well, for once."] {
        assert_eq!(Records::of("a.txt", file).format, "Notes", "{file}");
    }
}

#[test]
fn the_own_export_imports_again() {
    let rows = [("=1+1", "confirmed"), ("Two\nlines", "held"), ("Gone", "deleted"), ("Old", "superseded")];
    let found = Records::of("a.csv", exported(&rows.map(|(text, state)| own_row(text, state))));
    assert_eq!(found.texts(), ["=1+1", "Two\nlines"]);
    found.assert_skipped(&["line 5: The file marks it as deleted", "superseded"]);
    let [first, second] = &found.memories[..] else { panic!() };
    assert_eq!((first.is_held, second.is_held, first.expires.as_deref()), (false, true, Some("2099-05")));
    assert_eq!((json!(first.metadata), &found.days()[0][..]), (json!({"k": "a;=1"}), "2023-05-01"));
}

#[test]
fn several_peoples_memories_are_not_mixed() {
    let found = Records::of("a.csv", "memory,user_id\nSkis.,ana\nRows.,\nSwims.,ana\nRuns.,me\nSails.,bo");
    assert_eq!(found.texts(), ["Rows.", "Runs."]);
    found.assert_skipped(&["\"ana\". Import it as that user", "ana", "bo"]);
}

#[test]
fn one_row_settles_the_order_of_dates() {
    let table = |other: &str| {
        Records::of("a.csv", format!("text;date;expires\nSkis.;01/02/2024 9:30;3/4/2030\nRows.;{other};"))
    };
    assert_eq!(table("13/02/2024").days(), ["2024-02-01", "2024-02-13"]);
    assert_eq!(table("2/13/24").days(), ["2024-01-02", "2024-02-13"]);
    assert_eq!(table("2/13/24").memories[0].expires.as_deref(), Some("2030-03-04"));
    table("2024-02-13").assert_skipped(&["ambiguous"]);
}

#[test]
fn a_broken_row_costs_only_itself() {
    let giant = "word ".repeat(1 << 20);
    let rows =
        format!("\"Open,\nSkis.,\n\"Rows.\",\nTea, jam, bread\nSwims.,[1]\n,{{}}\n{giant},\n\"Open again,\nRuns.,");
    let found = Records::of("a.csv", [b"memory,metadata\nTroms\xf8,\n", rows.as_bytes()].concat());
    assert_eq!(found.texts(), ["Skis.", "Rows.", "Runs."]);
    found.assert_skipped(&[
        NOT_UTF8,
        "line 3: A quoted",
        "more cells",
        "JSON object",
        "no text",
        "4 MiB",
        "not closed",
    ]);
}

#[test]
fn what_a_spreadsheet_adds_or_cuts_is_not_believed() {
    let found = Records::of("a.csv", "memory,date,state\nSkis.,soon,\nRows.,,\nTotal:,,\nSwims.,2024-02-29");
    assert_eq!(found.texts(), ["Rows."]);
    found.assert_skipped(&["Cannot read the time", "row of totals", "fewer cells"]);
    Records::of("a.csv", "memory,date\n").assert_skipped(&["a header, but no row"]);
}

#[test]
fn rows_with_roles_are_conversations() {
    let file = "Conversation ID,Role,Name,Content,Time\na,system,,Be kind.,\na,User,Ana,I row.,2024-02-29\n\
        a,assistant,,Nice.,\nb,human,,I ski.,\nb,narrator,,The end.,";
    let found = Records::however_saved("a.csv", file);
    assert_eq!(found.contents(), [&["I row.", "Nice."][..], &["I ski."]]);
    assert_eq!(found.days(), ["2024-02-29", ""]);
    found.assert_skipped(&["narrator"]);
    let [asked, answer] = &found.conversations[0].messages[..] else { panic!() };
    assert_eq!((asked.name.as_deref(), answer.role, &answer.time), (Some("Ana"), Role::Assistant, &asked.time));
    assert_eq!(found.conversations[1].id.as_deref(), Some("b"));
}

#[test]
fn a_long_conversation_comes_in_parts() {
    let found = Records::of("a.csv", format!("role,content\n{}", "user,I row.\n".repeat(2_500)));
    assert!(found.conversations.len() > 1 && found.contents().concat().len() == 2_500);
    assert!(found.conversations.iter().enumerate().all(|(at, part)| part.is_continued == (at > 0)));
}

#[test]
fn no_cell_runs_as_a_formula() {
    for text in ["=1", "+1", "-1", "@a", "\ta", "\ra", "  =1", "＝1", "'=1"] {
        assert_eq!(as_cell(text), format!("'{text}"));
    }
    assert_eq!(as_cell("a;=1\t +2\r\n\"@b"), "a;'=1\t' +2\r\n'\"@b");
    assert_eq!(as_cell("It's 1-2; or a=b\r\n\r\n'so'"), "It's 1-2; or a=b\r\n\r\n'so'");
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::with_cases(1_000) })]

    #[test]
    fn any_text_comes_back_from_a_cell(text in r#"([-=+@＝'",; \t\r\n\u{feff}a]|[^\x00\u{fffd}]){1,12}"#) {
        prop_assume!(!text.trim().is_empty());
        let found = Records::of("a.csv", exported(&[own_row(&text, "confirmed")]));
        prop_assert_eq!(found.texts(), [&text]);
    }
}

#[test]
fn a_spreadsheets_count_of_days_is_a_date() {
    let found = Records::of("a.csv", "memory;date;expires\nSkis.;45351;47483\nRows.;45351,75;");
    let times: Vec<_> =
        found.memories.iter().map(|it| it.created.as_ref().unwrap().time.datetime().to_string()).collect();
    assert_eq!(times, ["2024-02-29T00:00:00", "2024-02-29T18:00:00"]);
    assert_eq!((found.memories[0].expires.as_deref(), found.remarks.len()), (Some("2029-12-31"), 1));
}
