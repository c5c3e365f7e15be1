//! Reading pasted lists and notes, and telling them from each other and from what is not prose.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Cursor;
use std::path::Path;

use rosemary_formats::{Conversation, Found, Listed};

pub const BOTH: [&str; 2] = ["User rows in Tromsø.", "User keeps bees."];
pub const NOT_UTF8: &str = "It is not UTF-8 text. Save the file as UTF-8 and import it again.";

#[derive(Debug, Default, PartialEq)]
pub struct Records {
    pub format: &'static str,
    pub memories: Vec<Listed>,
    pub conversations: Vec<Conversation>,
    /// Each as its place and its reason.
    pub skipped: Vec<String>,
    pub remarks: Vec<String>,
    pub attachments: usize,
    /// Their names.
    pub photos: Vec<String>,
}

impl Records {
    pub fn of(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        keep_as_seed(bytes.as_ref());
        let mut all = Self::default();
        let outcome = rosemary_formats::read(name, Cursor::new(bytes.as_ref()), "me", &mut |place, found| {
            match found {
                Found::Format(name) => all.format = name,
                Found::Memory(memory) => all.memories.push(memory),
                Found::Conversation(conversation) => all.conversations.push(conversation),
                Found::Photo(photo) => all.photos.extend(photo.name),
                Found::Skipped(reason) => all.skipped.push(format!("{place}: {reason}")),
                Found::Attachments(count) => all.attachments += count,
                Found::Remark(remark) => all.remarks.push(remark),
                Found::Account(_)
                | Found::Note(_)
                | Found::EndOfNote
                | Found::OwnExport(_)
                | Found::Progress { .. } => {}
            }
            Ok(())
        });
        all.skipped.extend(outcome.err().map(|error| error.to_string()));
        all
    }

    /// Asserts that line endings, a byte order mark and blank lines at either end make no difference.
    pub fn however_saved(name: &str, text: &str) -> Self {
        let plain = Self::of(name, text);
        for saved in [text.replace('\n', "\r\n"), text.replace('\n', "\r"), format!("\u{feff}\n\n{text}\n\n")] {
            let other = Self::of(name, &saved);
            assert_eq!(other.skipped.len(), plain.skipped.len(), "{saved:?}");
            assert_eq!(Self { skipped: plain.skipped.clone(), ..other }, plain, "{saved:?}");
        }
        plain
    }

    pub fn texts(&self) -> Vec<&str> {
        self.memories.iter().map(|memory| memory.text.as_str()).collect()
    }

    pub fn days(&self) -> Vec<String> {
        let conversations = self.conversations.iter().map(|conversation| &conversation.messages[0].time);
        let times = self.memories.iter().map(|memory| &memory.created).chain(conversations);
        times.map(|time| time.as_ref().map(|stated| stated.time.date().to_string()).unwrap_or_default()).collect()
    }

    pub fn contents(&self) -> Vec<Vec<&str>> {
        self.conversations.iter().map(|one| one.messages.iter().map(|said| said.content.as_str()).collect()).collect()
    }

    pub fn assert_skipped(&self, reasons: &[&str]) {
        assert_eq!(self.skipped.len(), reasons.len(), "{:?}", self.skipped);
        self.skipped.iter().zip(reasons).for_each(|(skip, reason)| assert!(skip.contains(reason), "{skip}"));
    }
}

/// `make fuzz` starts from every small file that a test reads.
fn keep_as_seed(bytes: &[u8]) {
    if let Some(folder) = std::env::var_os("WRITE_SEEDS").filter(|_| bytes.len() < 8 << 10) {
        let digest = BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes);
        std::fs::write(Path::new(&folder).join(format!("{digest:016x}")), bytes).unwrap();
    }
}

#[test]
fn every_shape_of_list_gives_the_same_memories() {
    let [a, b] = BOTH;
    for file in [
        format!("{a}\n{b}"),
        format!("{a}\n\n{b}"),
        format!("# What you know\n- {a}\n- {b}"),
        format!("Memories\n========\n• {a}\n\n• {b}"),
        format!("My memories\n1. {a}\n2) {b}"),
        format!("---\ntitle: Memories\n---\n* {a}\n* User keeps\n  bees."),
        format!("Here they are:\n```text\n[2024-09-29]. {a}\n[unknown] - {b}\n```"),
    ] {
        for name in ["list.txt", "list"] {
            let found = Records::however_saved(name, &file);
            assert_eq!((found.texts(), &found.skipped[..]), (BOTH.to_vec(), &[][..]), "{file}");
        }
    }
}

#[test]
fn chatter_and_titles_are_reported_and_not_believed() {
    let [a, b] = BOTH;
    for list in [format!("```\n{a}\n{b}\n```"), format!("- {a}\n- {b}\n"), format!("{a}\n{b}\n")] {
        let found =
            Records::however_saved("a.txt", &format!("Sure! I found two.\n\n{list}\nLet me know if that helps."));
        assert_eq!(found.texts(), BOTH, "{list}");
        found.assert_skipped(&["line 1: It is not part of the list", "It is not part of the list"]);
    }
    let found = Records::however_saved("a.txt", &format!("Saved memories\n{a}\n{b}"));
    assert_eq!(found.texts(), BOTH);
    found.assert_skipped(&["taken for a title"]);
}

#[test]
fn wrapped_lines_are_joined() {
    let first = "User is restoring an old wooden rowing boat with a friend from\n\
        the club, and hopes to launch it in the spring of next year.\nIt is blue.";
    let found = Records::however_saved("a.txt", &format!("{first}\n\n{}", BOTH[1]));
    assert_eq!(found.texts(), [&first.replace('\n', " "), BOTH[1]]);
}

#[test]
fn a_nested_item_keeps_what_leads_into_it() {
    let found = Records::however_saved("a.md", "- **User's kids:**\n  - Mia, 4\n\n  - Bo, 7\n- **Job:** Nurse");
    assert_eq!(found.texts(), ["User's kids: Mia, 4", "User's kids: Bo, 7", "Job: Nurse"]);
}

#[test]
fn a_listed_memory_keeps_its_date() {
    let list = "[2024-09-29]. Is vegetarian.\n[unknown] - Has a cat.\n2024-01-05: Prefers tea.\n\
        [3 May 2023] Likes jazz.\n[01/02/2024] Skis.";
    let found = Records::however_saved("a.txt", list);
    assert_eq!(found.texts(), ["Is vegetarian.", "Has a cat.", "Prefers tea.", "Likes jazz."]);
    assert_eq!(found.days(), ["2024-09-29", "", "2024-01-05", "2023-05-03"]);
    found.assert_skipped(&["ambiguous"]);
}

#[test]
fn lists_are_told_from_notes() {
    let lists = [
        "User keeps bees.",
        "- User keeps bees.\n- I owe Tarnwick.",
        "Is vegetarian\nPrefers short answers\nHas a dog named Rex",
        "## Work\n- Works at a bakery\n## Home\n- Lives in Oslo\n- Partner is Ana",
        "User is learning Rust. They like it. They find lifetimes hard.\n\nThe user's cat is Mo.",
        "- Allergic to nuts\n- Sister lives in Bergen",
        "用户喜欢喝茶。\n用户住在北京。",
    ];
    let notes = [
        "I keep bees.",
        "- I keep bees.\n- My sister lives in Bergen.",
        "- [ ] Dentist on Friday\n- [x] New tyres",
        "- Call the dentist\n- Buy new tyres",
        "# Shopping\n- oat milk\n- brown rice",
        "- milk\n- eggs",
        "Сегодня я ходил в лес.\nЯ видел лося.",
        "I met Ana at the club.\n\n- Likes tea\n- Has a dog\n- Works at a bakery",
        "## 2024-02-29\nWent rowing.\n## 2024-03-01\nRain all day.",
        "The harbour was quiet. Nobody had seen the ferry since noon.",
        "The deploy needs this, which I always forget.\n```sh\nmake clean && make\n```",
    ];
    for (format, files) in [("List", &lists[..]), ("Notes", &notes)] {
        files.iter().for_each(|file| assert_eq!(Records::however_saved("a.txt", file).format, format, "{file}"));
    }
}

#[test]
fn what_is_not_prose_is_neither() {
    for file in [
        "import os\n\n# Find the files that we need.\ndef main():\n    for name in os.listdir():\n        print(name)",
        "//! Adds two numbers.\nfn add(a: u8, b: u8) -> u8 {\n    a + b\n}",
        "#!/bin/sh\necho all is well",
        "2024-02-29 18:30:00 INFO Server started on port 80.\n2024-02-29 18:30:02 WARN The disk is nearly full.",
        "Feb 29 18:30:00 host cron started a job\nFeb 29 18:31:00 host cron ended a job",
        "<html><body>\nI keep bees.\nI row a lot.\n</body></html>",
        "{\n \"title\": \"I keep bees.\",\n \"body\": \"cut sh",
        "name: bees\nitems:\n  - a: 1\n  - b: 2",
        "[server]\nhost = my own machine\nport = 80",
        "city,people\nNew York,8000000\nSan Jose,1000000",
        "User: I keep bees.\nAssistant: I keep wasps myself.",
        "1\n2\n3",
    ] {
        for name in ["a.txt", "a"] {
            let found = Records::of(name, file);
            assert!(
                found.memories.is_empty() && found.conversations.is_empty() && found.skipped.len() == 1,
                "{found:?}"
            );
        }
    }
}

#[test]
fn each_section_of_notes_is_a_dated_conversation() {
    let diary = "---\ndate: 2024-01-01\ntags: [a]\n---\n# Diary\n\n## Thursday, 29 February 2024\nI rowed.\n\n\
        I slept.\n\
        ### Evening\nI cooked.\n## Bees\nI have two hives.\n\n2024-03-05: I sold honey.\n\n6 March 2024\n\nI rested.";
    let found = Records::however_saved("2020-01-01.md", diary);
    let sections: [&[&str]; 5] = [
        &["I rowed.", "I slept."],
        &["Evening", "I cooked."],
        &["Bees", "I have two hives."],
        &["I sold honey."],
        &["I rested."],
    ];
    assert_eq!(found.contents(), sections);
    assert_eq!(found.days(), ["2024-02-29", "2024-02-29", "2024-01-01", "2024-03-05", "2024-03-06"]);
    assert!(found.conversations.iter().all(|section| section.id.is_none() && !section.is_continued));
    assert_eq!(Records::of("diary_2020-01-31.md", "I rowed.").days(), ["2020-01-31"]);
    assert_eq!(Records::of("diary.md", "# Due 2030-01-31\nI must row.").days(), [""]);
}

#[test]
fn one_entry_settles_the_order_of_a_diarys_dates() {
    let first = "# 01/02/2024\nI rowed.\n";
    assert_eq!(Records::of("a.md", format!("{first}# 13/02/2024\nI slept.")).days(), ["2024-02-01", "2024-02-13"]);
    Records::of("a.md", first).assert_skipped(&["ambiguous"]);
}

#[test]
fn markdown_is_dropped_and_code_is_kept() {
    let code = "```sh\n# not a heading\n\nrm *.o *.a\n```";
    let file = format!(
        "I **love** [my _boat_](https://b.example/a_b_c) and [[Ana Berg|Ana]]~~ and Bo~~.![hull](hull.png)\n\
        <!-- I am\nhidden. -->\n***\n- [ ] I need `a*b*c` oars\n\n- snake_case_name ![[map.png]]\n{code}\n\
        > I am quoted."
    );
    let found = Records::however_saved("a.md", &file);
    assert_eq!(
        found.contents(),
        [["I love my boat and Ana.", "I need `a*b*c` oars\nsnake_case_name", code, "> I am quoted."]]
    );
    assert_eq!(found.attachments, 2);
}

#[test]
fn only_what_is_markdown_is_dropped() {
    for (written, said, images) in [
        ("*bees **and** wasps*", "bees and wasps", 0),
        ("==bees==[^1]<br>and&nbsp;<b>wasps</b>", "bees and wasps", 0),
        ("[bees](my notes.md)![hive][1][![hive](a.png)](b)<img src=\"c.png\">", "bees", 3),
        ("\\*bees\\* at <https://b.example>", "*bees* at https://b.example", 0),
        ("**蜜蜂：**两箱", "蜜蜂：两箱", 0),
    ] {
        let found = Records::of("a.md", format!("I keep {written} now."));
        assert_eq!(found.contents(), [[format!("I keep {said} now.")]]);
        assert_eq!(found.attachments, images);
    }
    for kept in ["2*3*4 or 2**3**4", "~5 or ~6", "https://b.example/_a_/b", "Vec<String> &amp; [sic]"] {
        let note = format!("I wrote {kept} today.");
        assert_eq!(Records::of("a.md", &note).contents(), [[&note]]);
    }
    let list = Records::of("a.txt", "- User rows **10** km.\n- User likes `**kwargs**` and _this_.");
    assert_eq!(list.texts(), ["User rows 10 km.", "User likes `**kwargs**` and _this_."]);
}

#[test]
fn an_edit_leaves_most_parts_of_a_long_section_as_they_were() {
    let paragraphs: Vec<String> = (0..900).map(|n| format!("I rowed {} metres in all.", n * n * n)).collect();
    let before = Records::of("a.txt", paragraphs.join("\n\n"));
    assert_eq!(before.contents().concat(), paragraphs);
    let after = Records::of("a.txt", paragraphs.join("\n\n").replace("rowed 8 ", "swam 8 "));
    let changed = after.conversations.iter().filter(|part| !before.conversations.contains(part)).count();
    assert!(before.conversations.len() > 3 && changed == 1, "{changed}");
}

#[test]
fn a_damaged_or_giant_line_is_skipped_alone() {
    for (start, count) in [("User", (2, 0)), ("I", (0, 1))] {
        let giant = "word ".repeat(1 << 20);
        let parts = [start.as_bytes(), b" saw Troms\xf8.\n\n", start.as_bytes(), b" said so.\n\n"];
        let file = [&parts.concat(), format!("{start} said {giant}.\n\n{start} left.").as_bytes()].concat();
        let found = Records::of("a.txt", file);
        found.assert_skipped(&[NOT_UTF8, "line 5: It is longer than 4 MiB"]);
        assert_eq!((found.memories.len(), found.conversations.len()), count);
    }
}
