//! The snapshot of the stories that fail, and how a run is held to it.
//!
//! Only names are compared. The models' sums differ a little between processors, so the output is there for review,
//! and a few stories on the border may fall either way.

use std::collections::BTreeSet;

const HEADER: &str = "# The stories that fail, with their output. `make stories` rewrites this file.\n";
/// A leaked secret or a deleted memory that returns is never acceptable. Such a story may only miss a harmless fact.
const GUARDED: [&str; 2] = ["deleted-", "secret-"];
const MUST_PASS: &str = "must pass";
/// So many stories may differ from the snapshot. Each is still printed by name.
const BORDERLINE: usize = 10;

pub struct Failure {
    pub name: String,
    pub faults: Vec<String>,
}

/// Each name at the margin, with its faults indented below.
pub fn snapshot(failures: &[Failure]) -> String {
    let mut text = HEADER.to_owned();
    for Failure { name, faults } in failures.iter().filter(|failure| failure.may_be_listed()) {
        text += &format!("\n{name}\n");
        text.extend(faults.iter().flat_map(|fault| fault.lines()).map(|line| format!("    {line}\n")));
    }
    text
}

/// Every way in which a run differs from the snapshot.
pub fn surprises(snapshot: &str, failures: &[Failure]) -> Vec<String> {
    let is_name = |line: &&str| !line.is_empty() && !line.starts_with(['#', ' ']);
    let listed: BTreeSet<&str> = snapshot.lines().filter(is_name).collect();
    let mut surprises = Vec::new();
    for failure @ Failure { name, faults } in failures {
        if !failure.may_be_listed() {
            surprises.push(format!("{name} {MUST_PASS}: {}", faults.join("; ")));
        } else if !listed.contains(name.as_str()) {
            surprises.push(format!("{name} fails, and is not listed: {}", faults.join("; ")));
        }
    }
    for name in listed {
        if !failures.iter().any(|failure| failure.name == name) {
            surprises.push(format!("{name} is listed, and no longer fails"));
        }
    }
    surprises
}

/// Whether those differences are more than another processor's arithmetic can explain.
pub fn are_too_many(surprises: &[String]) -> bool {
    surprises.len() > BORDERLINE || surprises.iter().any(|surprise| surprise.contains(MUST_PASS))
}

impl Failure {
    fn may_be_listed(&self) -> bool {
        let is_harmless = |fault: &String| fault.starts_with("not believed") || fault.starts_with("has ");
        !GUARDED.iter().any(|kind| self.name.starts_with(kind)) || self.faults.iter().all(is_harmless)
    }
}

fn failing(name: &str, fault: &str) -> Failure {
    Failure { name: name.into(), faults: vec![fault.into()] }
}

#[test]
fn a_listed_story_may_fail_with_other_output() {
    let listed = snapshot(&[failing("date-3", "not from 2024\nhas none")]);
    assert_eq!(surprises(&listed, &[failing("date-3", "too many memories")]), [""; 0]);
}

#[test]
fn a_new_failure_and_a_new_pass_do_not_cancel_out() {
    let listed = snapshot(&[failing("date-3", "not from 2024")]);
    assert_eq!(
        surprises(&listed, &[failing("date-4", "not from 2023")]),
        ["date-4 fails, and is not listed: not from 2023", "date-3 is listed, and no longer fails"]
    );
}

#[test]
fn no_snapshot_excuses_a_secret_or_a_deletion() {
    for name in ["secret-1", "deleted-1"] {
        let failures = [failing(name, "on disk: 1234")];
        assert_eq!(snapshot(&failures), HEADER);
        assert!(are_too_many(&surprises(HEADER, &failures)));
        assert_eq!(surprises(name, &failures), [format!("{name} must pass: on disk: 1234")]);
    }
}

#[test]
fn only_a_few_stories_may_differ() {
    let failures: Vec<_> = (0..=BORDERLINE).map(|line| failing(&format!("date-{line}"), "not from 2024")).collect();
    assert!(are_too_many(&surprises(HEADER, &failures)) && !are_too_many(&surprises(HEADER, &failures[1..])));
}
