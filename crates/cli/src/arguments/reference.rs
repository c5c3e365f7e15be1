//! Generates the reference in `docs/command-line.md` from the grammar, and fails when the committed one is stale.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use clap::{Arg, Command, CommandFactory};

use super::Arguments;

/// The page is generated from this line to its end.
const MARK: &str = "<!-- `make reference` generates the rest of this page from crates/cli/src/arguments. -->\n";

#[test]
fn the_reference_matches_the_grammar() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/command-line.md");
    let page = fs::read_to_string(&path).unwrap();
    let generated = format!("{}{MARK}{}", page.split_once(MARK).unwrap().0, generate());
    if std::env::var_os("WRITE_REFERENCE").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(fs::read_to_string(&path).unwrap() == generated, "docs/command-line.md is stale. Run `make reference`.");
}

fn generate() -> String {
    let mut root = Arguments::command().disable_help_subcommand(true);
    root.build();
    let mut reference = Reference::default();
    for command in root.get_subcommands().filter(|command| !command.is_hide_set()) {
        reference.commands += &format!("\n### {}\n", command.get_name());
        reference.describe(command, &root);
    }
    let shared = reference.shared.iter().map(|(heading, flags)| format!("\n### {heading} flags\n\n{flags}"));
    shared.collect::<String>() + &reference.commands
}

#[derive(Default)]
struct Reference {
    /// The flags that several commands take, under the heading that they have in `--help`.
    shared: BTreeMap<String, String>,
    commands: String,
}

impl Reference {
    fn describe(&mut self, command: &Command, parent: &Command) {
        let is_inherited = |argument: &Arg| parent.get_arguments().any(|it| it.get_id() == argument.get_id());
        let mut by_heading = BTreeMap::<_, String>::new();
        for argument in command.get_arguments().filter(|argument| !is_inherited(argument)) {
            by_heading.entry(argument.get_help_heading()).or_default().push_str(&item(argument));
        }
        let mut list = by_heading.remove(&None).unwrap_or_default();
        for (heading, flags) in by_heading {
            let heading = heading.unwrap();
            list += &format!("- [{heading} flags](#{}-flags)\n", heading.to_lowercase());
            self.shared.insert(heading.to_owned(), flags);
        }
        if let Some(after) = command.get_after_help() {
            list += &format!("- JSON: `{}`\n", after.to_string().strip_prefix("JSON: ").unwrap());
        }
        let usage = command.clone().render_usage().to_string();
        let usage = usage.strip_prefix("Usage: ").unwrap();
        self.commands += &format!("\n`{usage}`: {}.\n", command.get_about().unwrap());
        if !list.is_empty() {
            self.commands += &format!("\n{list}");
        }
        command.get_subcommands().for_each(|subcommand| self.describe(subcommand, command));
    }
}

fn item(argument: &Arg) -> String {
    let mut help = argument.get_help().unwrap_or_else(|| panic!("{argument} has no help")).to_string();
    if argument.get_action().takes_values() {
        let choices: Vec<_> = argument.get_possible_values().iter().map(|it| it.get_name().to_owned()).collect();
        if !choices.is_empty() {
            help += &format!(": {}", choices.join(", "));
        }
        if let [default] = argument.get_default_values() {
            help += &format!(" [default: {}]", default.to_string_lossy());
        }
    }
    format!("- `{argument}`: {help}\n")
}
