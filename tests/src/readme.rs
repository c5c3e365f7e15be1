//! Runs the README's `console` blocks, in order and in one new vault, and compares what they print with what is shown.
//!
//! A line that starts with `$ ` is a command, and the lines after it are its standard output and error.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::harness::{Home, alone, path_with, program, repository};

const ID: &str = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
const MONTH: &str = "January|February|March|April|May|June|July|August|September|October|November|December";

/// What differs from one run to the next, with the word that stands for it.
static VARYING: LazyLock<[(Regex, &str); 6]> = LazyLock::new(|| {
    [
        (ID, "ID"),
        (format!(r"\d{{4}}-\d\d-\d\d|\d\d? (?:{MONTH}) \d{{4}}").as_str(), "DATE"),
        (r"T?\d\d:\d\d(?::[\d.]+Z)?", "TIME"),
        (r"under a minute|about \d+ (?:second|minute|hour|day)s?", "DURATION"),
        (r"\d+ bytes", "SIZE"),
        (r"-?\d+\.\d+", "SCORE"),
    ]
    .map(|(pattern, word)| (Regex::new(pattern).unwrap(), word))
});

#[test]
fn the_readmes_examples_print_what_it_shows() {
    let (_alone, home, id) = (alone(), Home::new(), Regex::new(ID).unwrap());
    symlink(repository().join("samples"), home.path("samples")).unwrap();
    let examples = examples(&fs::read_to_string(repository().join("README.md")).unwrap());
    assert!(!examples.is_empty(), "The README has no console block.");

    let mut real_ids = HashMap::<String, String>::new();
    for (command, shown) in examples {
        let real_id = |it: &Captures| real_ids.get(&it[0]).expect("no earlier output shows this id").clone();
        let printed = run(&home, &id.replace_all(&command, real_id));
        assert!(agree(&command, &shown, &printed), "$ {command}\nThe README shows:\n{shown}\nIt printed:\n{printed}");
        let pairs = id.find_iter(&shown).zip(id.find_iter(&printed));
        real_ids.extend(pairs.map(|(shown, real)| (shown.as_str().to_owned(), real.as_str().to_owned())));
    }
}

#[test]
fn only_what_varies_is_tolerated() {
    let (list, row) = ("rosemary list", "01890a5d-ac96-774b-bcce-b302099a8057  2024-02-29 18:30  User rows.");
    assert!(agree(list, row, "019b0a5d-ac96-774b-bcce-b302099a8000 2026-01-01 07:05 User rows.\n\n"));
    assert!(!agree(list, row, &row.replace("rows", "runs")) && !agree(list, row, &format!("{row}\n{row}")));

    let (chat, reply) = ("rosemary chat Who?", "Your dog is Pico.\n  recalled: User has Pico.");
    assert!(agree(chat, reply, "Pico is his name.\n  recalled: User has Pico."));
    assert!(!agree(chat, reply, "Your dog is Rex.\n  recalled: User has Pico."));
    assert!(!agree(chat, reply, "Your dog is Pico."));
    assert!(!agree(chat, "It has no name to check.", "It has no name to check."));
}

/// Each command, with the output that is shown for it.
fn examples(readme: &str) -> Vec<(String, String)> {
    let (blocks, prompt) = (Regex::new(r"(?ms)^```console\n(.*?)^```").unwrap(), Regex::new(r"(?m)^\$ ").unwrap());
    let mut examples = Vec::new();
    for block in blocks.captures_iter(readme) {
        assert!(block[1].starts_with("$ "), "A console block starts with no command:\n{}", &block[1]);
        for example in prompt.split(&block[1]).skip(1) {
            let (command, shown) = example.split_once('\n').unwrap();
            examples.push((command.to_owned(), shown.to_owned()));
        }
    }
    examples
}

fn run(home: &Home, command: &str) -> String {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(home.path("")).envs(home.environment());
    let output = shell.env("PATH", path_with(program("rosemary").parent().unwrap())).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "$ {command}\nIt failed:\n{printed}");
    printed
}

/// The models' sums differ a little between processors, and so may a reply's wording. Its names and numbers may not.
fn agree(command: &str, shown: &str, printed: &str) -> bool {
    if !command.starts_with("rosemary chat ") {
        return steady(shown) == steady(printed);
    }
    let ((shown_reply, shown_notes), (reply, notes)) = (split_reply(shown), split_reply(printed));
    let names = names(shown_reply);
    !names.is_empty() && names.iter().all(|name| reply.contains(name)) && steady(shown_notes) == steady(notes)
}

fn steady(output: &str) -> Vec<String> {
    let masked =
        VARYING.iter().fold(output.to_owned(), |text, (form, word)| form.replace_all(&text, *word).into_owned());
    let lines = masked.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect()
}

/// The model's words, and the command's own that follow them.
fn split_reply(output: &str) -> (&str, &str) {
    let notes = ["\n  recalled: ", "\nLearned "].into_iter().filter_map(|start| output.find(start)).min();
    output.split_at(notes.unwrap_or(output.len()))
}

/// Numbers, and capitalised words that start no sentence.
fn names(reply: &str) -> Vec<&str> {
    let words: Vec<_> = reply.split_whitespace().collect();
    let inner = words.windows(2).filter(|pair| !pair[0].ends_with(['.', '!', '?'])).map(|pair| pair[1]);
    let bare = inner.filter_map(|word| word.split(|c: char| !c.is_alphanumeric()).find(|part| !part.is_empty()));
    bare.filter(|word| *word != "I" && word.starts_with(|c: char| c.is_uppercase() || c.is_numeric())).collect()
}
