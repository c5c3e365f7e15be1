//! Holds the arrows of `docs/architecture.md`: between crates, and between the top-level modules of each.
#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;
use walkdir::WalkDir;

/// Each folder, and the crates of ours that it may use.
const CRATES: [(&str, &[&str]); 9] = [
    ("crates/core", &[]),
    ("models", &[]),
    ("crates/formats", &["core"]),
    ("crates/vault", &["core"]),
    ("crates/reading", &["core", "models"]),
    ("crates/memory", &["core", "models", "formats", "vault", "reading"]),
    ("crates/connect", &["memory"]),
    ("crates/cli", &["memory", "connect"]),
    ("src-tauri", &["memory", "connect"]),
];

/// For each module, those that it uses.
type Arrows = BTreeMap<String, BTreeSet<String>>;

#[test]
fn a_crate_uses_only_those_below_it() {
    for (folder, allowed) in CRATES {
        let manifest = read(&root().join(folder).join("Cargo.toml"));
        for used in captures(r"(?m)^(?:\[[^\]]*dependencies\.)?rosemary-(\w+)", &manifest) {
            assert!(allowed.contains(&used.as_str()), "{folder} uses rosemary-{used}");
        }
        assert_eq!(manifest.contains("rusqlite"), folder == "crates/vault", "only the vault has SQL, unlike {folder}");
    }
}

#[test]
fn every_crate_is_listed() {
    for entry in fs::read_dir(root().join("crates")).unwrap() {
        let folder = format!("crates/{}", entry.unwrap().file_name().display());
        assert!(CRATES.iter().any(|(listed, _)| *listed == folder), "{folder} has no place among the arrows");
    }
}

#[test]
fn no_two_modules_of_a_crate_use_each_other() {
    let in_cycles = |(folder, _): (&str, _)| {
        let modules = in_a_cycle(&arrows(&root().join(folder).join("src")));
        (!modules.is_empty()).then(|| format!("{folder}: {modules:?}"))
    };
    assert_eq!(CRATES.into_iter().filter_map(in_cycles).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_cycle_is_found_through_a_re_export_a_group_and_a_parent() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("c")).unwrap();
    for (name, code) in [
        ("lib.rs", "pub use b::{Other, Thing};"),
        ("a.rs", "use crate::{d::{One, Two}, Thing};"),
        ("b.rs", "fn f() { super::c::g() }"),
        ("c/inner.rs", "use super::super::a;"),
        ("d.rs", "// crate::a\n#[cfg(test)]\nmod tests { use crate::a; }"),
    ] {
        fs::write(folder.path().join(name), code).unwrap();
    }
    assert_eq!(in_a_cycle(&arrows(folder.path())).into_keys().collect::<Vec<_>>(), ["a", "b", "c"]);
}

/// Tests are left out, and a name that the crate's root re-exports counts as its module's.
fn arrows(source: &Path) -> Arrows {
    let crate_root = ["lib.rs", "main.rs"].map(|name| source.join(name)).into_iter().find(|it| it.exists()).unwrap();
    let mut homes = BTreeMap::new();
    for path in captures(r"(?m)^(?:pub\S* )?use ([^;]+);", &read(&crate_root)) {
        let names = captures(r"(\w+)", path.trim_start_matches("crate::"));
        homes.extend(names[1..].iter().map(|name| (name.clone(), names[0].clone())));
    }
    let comment = Regex::new(r"(?m)^\s*//.*").unwrap();
    let mut arrows = Arrows::new();
    for entry in WalkDir::new(source) {
        let file = entry.unwrap().into_path();
        let relative = file.strip_prefix(source).unwrap().with_extension("");
        let parts: Vec<&str> =
            relative.iter().map(|part| part.to_str().unwrap()).filter(|part| *part != "mod").collect();
        if file == crate_root || file.extension().is_none_or(|it| it != "rs") || parts.contains(&"tests") {
            continue;
        }
        let code = read(&file);
        let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let code = comment.replace_all(code, "");
        let from_root = Regex::new(&format!(r"\bcrate::|(?:\bsuper::){{{}}}", parts.len())).unwrap();
        let used = from_root.find_iter(&code).flat_map(|start| first_names(&code[start.end()..]));
        let used = used.map(|name| homes.get(&name).cloned().unwrap_or(name)).filter(|name| name != parts[0]);
        arrows.entry(parts[0].to_owned()).or_default().extend(used);
    }
    arrows
}

/// The first name of a path, or of each path in a `{group}`.
fn first_names(path: &str) -> Vec<String> {
    let name = |rest: &str| rest.trim_start().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    if !path.starts_with('{') {
        return vec![name(path)];
    }
    let mut names = Vec::new();
    let mut depth = 0;
    for (at, letter) in path.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        match (depth, letter) {
            (0, _) => break,
            (1, '{' | ',') => names.push(name(&path[at + 1..])),
            _ => {}
        }
    }
    names
}

/// The arrows that lead, in any number of steps, back to where they start.
fn in_a_cycle(arrows: &Arrows) -> Arrows {
    let reaches = |from: &String, to: &String| {
        let mut seen = BTreeSet::new();
        let mut open = vec![from];
        while let Some(module) = open.pop() {
            open.extend(arrows.get(module).into_iter().flatten().filter(|next| seen.insert(*next)));
        }
        seen.contains(to)
    };
    let mut cyclic = arrows.clone();
    cyclic.iter_mut().for_each(|(module, used)| used.retain(|other| reaches(other, module)));
    cyclic.retain(|_, used| !used.is_empty());
    cyclic
}

fn captures(pattern: &str, text: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

fn read(file: &Path) -> String {
    fs::read_to_string(file).unwrap()
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}
