//! Journals, Obsidian's notes, clipped articles and documents, and whose words they are.

use rosemary_formats::Role;
use serde_json::json;

use crate::archives::zipped;
use crate::conversations::refusal;
use crate::text::Records;

fn authors(found: &Records) -> Vec<(Role, Option<&str>)> {
    let mut all: Vec<_> = found
        .conversations
        .iter()
        .flat_map(|one| &one.messages)
        .map(|said| (said.role, said.name.as_deref()))
        .collect();
    all.dedup();
    all
}

#[test]
fn a_note_is_a_note_whatever_fields_it_has() {
    for fields in [
        "mood:: calm\nsteps:: 9120\nweight_kg:: 71.5",
        "- Water:: 2 l\n- Reading:: [[Middlemarch]]",
        "mood: calm\nsteps: 9120\nplace: home",
    ] {
        let note = format!("{fields}\n\nRepotted the lemon tree.");
        let in_vault = Records::of("vault.zip", zipped(&[("a.md", note.as_bytes())]));
        for found in [Records::however_saved("a.md", &note), Records::however_saved("a.txt", &note), in_vault] {
            assert_eq!(
                (found.format, found.contents()[0][1], found.attachments),
                ("Notes", "Repotted the lemon tree.", 0)
            );
        }
    }
    let tasks = "- [x] fix_build() 10:15:00\n- [ ] see [[a/b/c]] => {x}";
    assert_eq!(Records::of("a.md", tasks).contents(), [["fix_build() 10:15:00\nsee a/b/c => {x}"]]);
}

#[test]
fn obsidians_comments_are_left_out() {
    let note = "%% template %%\nI rowed%% badly%% and typed `a %% b`. %% Later\n```\nhidden\n%%\n\nI am 100%% sure.";
    let found = Records::however_saved("a.md", note);
    assert_eq!(found.contents(), [["I rowed and typed `a %% b`.", "I am 100%% sure."]]);
    found.assert_skipped(&[]);
    Records::of("a.md", "I rowed.\n%%\nI slept.").assert_skipped(&["line 2: A comment starts here"]);
}

#[test]
fn text_that_is_no_note_is_reported_and_is_no_attachment() {
    let files: [(&str, &[u8]); 2] = [("a.md", b"I rowed."), ("b.md", b"User: I row.\nAssistant: I swim.")];
    let found = Records::of("vault.zip", zipped(&files));
    found.assert_skipped(&["b.md: It looks like"]);
    assert_eq!(found.attachments, 0);
}

#[test]
fn a_clipped_article_or_a_mail_is_its_authors() {
    for (header, author) in [
        ("---\nauthor:\n  - \"[[Mara Voss]]\"\ntags:\n  - \"clippings\"\n---", Some("Mara Voss")),
        ("---\ntitle: \"On bees\"\nURL: https://bees.example/a\nauthor:\n---", Some("On bees")),
        ("---\ntags: [bees, Clippings]\n---", Some("a.md")),
        ("From: Mara Voss <mara@bees.example>\nSubject: Bees", Some("Mara Voss")),
        ("---\nauthor: George Eliot\nsource: the library\ntags: books\n---", None),
    ] {
        for body in ["I keep bees.", "- Keeps bees\n- Lives in Ghent"] {
            let found = Records::however_saved("a.md", &format!("{header}\n\n{body}"));
            if author.is_some() || body.starts_with('I') {
                assert_eq!(authors(&found), [(author.map_or(Role::User, |_| Role::Other), author)], "{header}");
            }
        }
    }
}

#[test]
fn day_one_gives_each_entry_on_its_own_day() {
    let rich = json!({"contents": [{"text": "I sailed.\n"}, {"embeddedObjects": []}]}).to_string();
    let journal = json!({"metadata": {"version": "1.0"}, "entries": [
        {"uuid": "A", "creationDate": "2024-05-20T22:30:00Z", "timeZone": "Asia/Tokyo", "photos": [{}],
            "text": "# New boat\\!\n\n![](dayone-moment://1)\n\nI rowed 5\\.5 km\\.\n- Tired"},
        {"uuid": "B", "creationDate": "2024-05-22T02:00:00Z", "timeZone": "America/Lima", "richText": rich},
        {"uuid": "C", "creationDate": "2024-05-23T12:00:00Z"},
    ]});
    let journal = serde_json::to_string_pretty(&journal).unwrap();
    let zip = zipped(&[("Journal.json", journal.as_bytes()), ("photos/1.jpeg", b"\xff\xd8\0")]);
    for found in [Records::however_saved("Journal.json", &journal), Records::of("journal.zip", zip)] {
        assert_eq!(found.contents(), [vec!["New boat!", "I rowed 5.5 km.\nTired"], vec!["I sailed."]]);
        assert_eq!((found.format, authors(&found), found.attachments), ("Day One", vec![(Role::User, None)], 1));
        assert_eq!(found.days(), ["2024-05-21"; 2]);
        found.assert_skipped(&["item 3: The entry has no text"]);
    }
}

fn word(body: &str) -> Vec<u8> {
    let xml = format!(r#"<?xml version="1.0"?><w:document xmlns:w="w"><w:body>{body}</w:body></w:document>"#);
    zipped(&[("[Content_Types].xml", b"<Types/>"), ("word/document.xml", xml.as_bytes())])
}

#[test]
fn a_word_document_gives_its_words_under_its_name() {
    let document = word(
        "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Ren</w:t></w:r><w:r><w:t>t &amp; bills</w:t><w:tab/>\
        <w:t>&#8364;900</w:t></w:r><w:del><w:r><w:delText>800</w:delText></w:r></w:del></w:p>\
        <w:tbl><w:tr><w:tc><w:p><w:r><w:instrText>PAGE</w:instrText><w:t>I agree.</w:t></w:r></w:p></w:tc></w:tr></w:tbl>\
        <mc:Fallback><w:p><w:r><w:t>I agree.</w:t></w:r></w:p></mc:Fallback>",
    );
    for found in [Records::of("Lease.docx", &document), Records::of("all.zip", zipped(&[("a/Lease.docx", &document)]))]
    {
        assert_eq!(found.contents(), [["Rent & bills €900\nI agree."]]);
        assert_eq!((found.format, authors(&found)), ("Word", vec![(Role::Other, Some("Lease.docx"))]));
    }
}

#[test]
fn a_web_page_gives_its_words_in_passages() {
    let paragraph = "The hives stand by the wall. ".repeat(12);
    let page = format!("<html><script>let a;</script><h1>Bees &amp; I</h1><p>{paragraph}<p>I keep <b>two</b>.");
    let found = Records::of("bees.html", page);
    assert_eq!(found.contents(), [[&format!("Bees & I\n{}", paragraph.trim()), "I keep two."]]);
    assert_eq!(authors(&found), [(Role::Other, Some("bees.html"))]);
}

#[test]
fn a_document_that_cannot_be_read_says_why() {
    for (name, bytes, cause) in [
        ("scan.docx", word("<w:p><w:drawing/></w:p>"), "no text"),
        ("torn.docx", word("<w:p><w:t>I row.</w:p>"), "damaged"),
        ("huge.docx", word(&" ".repeat(65 << 20)), "64 MiB"),
        ("locked.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0".to_vec(), "encrypted"),
    ] {
        let reason = refusal(name, bytes);
        assert!(reason.contains(cause), "{reason}");
    }
}
