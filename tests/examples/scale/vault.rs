//! Makes a large vault with no model, by restoring an export that is written here.

use std::fs::File;
use std::io::{BufWriter, Write};

use rosemary_memory::internal::App;
use rosemary_memory::{Cancel, Import, Scope};
use serde_json::{Value, json};

use crate::Outcome;
use crate::harness::Home;

/// Its name, the number of its records, and what makes each.
type Section<'a> = (&'a str, usize, &'a dyn Fn(usize) -> Value);

const MESSAGES_A_CONVERSATION: usize = 5;
/// A category, and the words before and after a name.
const FACTS: [(&str, &str, &str); 10] = [
    ("friends", "met", "for lunch by the river"),
    ("work", "works with", "on the quarterly report"),
    ("family", "visited a cousin in", "over the holidays"),
    ("hobbies", "plays chess with", "on Thursdays"),
    ("travel", "flew to", "for a wedding"),
    ("diet", "cooked a vegan stew for", "last winter"),
    ("home", "rented a flat in", "near the station"),
    ("pets", "walks a dog with", "most mornings"),
    ("possessions", "bought a", "bicycle second-hand"),
    ("health", "saw Dr", "about a sore knee"),
];
const SYLLABLES: [&str; 20] = [
    "ba", "ce", "di", "fo", "gu", "ka", "le", "mi", "no", "pu", "ra", "se", "ti", "vo", "wu", "za", "bre", "dra",
    "kli", "sto",
];

/// Each memory quotes a message of its own, and they spread over ten years.
pub fn fill(app: &App, home: &Home, count: usize) -> Outcome<()> {
    let path = home.path("export.json");
    let mut file = BufWriter::new(File::create(&path)?);
    write!(
        file,
        r#"{{"format": "rosemary-export", "version": 1, "exported_at": "{}", "keys": []"#,
        time(count, count)
    )?;
    let sections: [Section; 3] = [
        ("conversations", count.div_ceil(MESSAGES_A_CONVERSATION), &|at| json!({"id": id(1, at), "user_id": "me"})),
        ("messages", count, &|at| message(at, count)),
        ("memories", count, &|at| memory(at, count)),
    ];
    for (name, rows, row) in sections {
        write!(file, r#", "{name}": ["#)?;
        (0..rows).try_for_each(|at| writeln!(file, "{}{}", if at > 0 { "," } else { "" }, row(at)))?;
        write!(file, "]")?;
    }
    for name in ["uses", "jobs", "rules", "lifetimes", "tombstones", "imports", "receipts"] {
        write!(file, r#", "{name}": []"#)?;
    }
    writeln!(file, "}}")?;
    file.flush()?;

    let report = app.import(&Import::new(vec![path], Scope::default()), &mut |_| {}, &Cancel::default())?;
    if report.memories != count {
        return Err(
            format!("{} memories were restored. First skip: {:?}", report.memories, report.skipped.first()).into()
        );
    }
    // Review has the most to rank when one import of the user's own brought everything.
    rusqlite::Connection::open(home.vault().join("vault.db"))?.execute("UPDATE imports SET user_id = 'me'", [])?;
    Ok(())
}

fn message(at: usize, count: usize) -> Value {
    let content = format!(
        "Before I forget: I {}. Could you help me plan the week around that, and suggest what I should prepare first?",
        fact(at)
    );
    json!({
        "id": id(2, at), "conversation_id": id(1, at / MESSAGES_A_CONVERSATION), "role": "user", "content": content,
        "created_at": time(at, count), "said_on": day(at, count),
    })
}

/// Of each hundred, one is held, five are replaced, two are deleted, ten are confirmed and one has a conflict.
fn memory(at: usize, count: usize) -> Value {
    let (text, time, from) = (format!("User {}.", fact(at)), time(at, count), day(at, count));
    let (state, trust) = match at % 100 {
        9 => ("held", "held"),
        20..25 if at + 10 < count => ("superseded", "unreviewed"),
        40..42 => ("deleted", "unreviewed"),
        50..60 => ("confirmed", "confirmed"),
        _ => ("unreviewed", "unreviewed"),
    };
    let when = |wanted: &str| (state == wanted).then_some(&time);
    let to = when("superseded").map(|_| day(at + 10, count));
    let updated = self::time(if state == "unreviewed" { at } else { count }, count);
    let after = json!({"memory": text, "state": state, "valid_from": from, "valid_to": to});
    json!({
        "id": id(3, at), "memory": text, "state": state, "held_reason": when("held").map(|_| "sensitive"),
        "user_id": "me", "attributed_to": "user", "pinned": at.is_multiple_of(10_000),
        "valid_from": from, "valid_to": to, "created_at": time, "updated_at": updated,
        "metadata": {}, "categories": [FACTS[at % FACTS.len()].0], "entities": names(at),
        "claim": {"subject": "user", "kind": "event", "weight": "detail"},
        "sources": [{"message_id": id(2, at), "quote": format!("I {}", fact(at)), "extractor": 1}],
        "superseded_by": when("superseded").map(|_| id(3, at + 10)),
        "conflicts_with": Vec::from_iter((at % 100 == 71).then(|| id(3, at - 1))),
        "standing": {"trust": trust, "superseded_at": when("superseded"), "deleted_at": when("deleted"), "said_at": time},
        "links": [], "history": [{"action": "added", "after": after, "actor": "extractor", "at": time}],
    })
}

fn fact(at: usize) -> String {
    let ((_, before, after), [rare, common]) = (FACTS[at % FACTS.len()], names(at));
    format!("{before} {rare} {after}, on occasion {at}, as {common} suggested")
}

/// One of 8,000 names, and one of 20 that come up all the time.
fn names(at: usize) -> [String; 2] {
    let syllable = |place: u32| SYLLABLES[at / 7 / SYLLABLES.len().pow(place) % SYLLABLES.len()];
    [[syllable(0), syllable(1), syllable(2)].concat(), [SYLLABLES[at % 19], "lind"].concat()]
        .map(|name| name[..1].to_uppercase() + &name[1..])
}

fn id(kind: u8, number: usize) -> String {
    format!("00000000-0000-7000-8{kind:03}-{number:012}")
}

fn day(at: usize, count: usize) -> String {
    let day = at * (10 * 12 * 28) / count;
    format!("{}-{:02}-{:02}", 2015 + day / (12 * 28), day / 28 % 12 + 1, day % 28 + 1)
}

fn time(at: usize, count: usize) -> String {
    format!("{}T12:00:00.{:06}Z", day(at, count), at % 1_000_000)
}
