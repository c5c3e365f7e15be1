//! The snapshot of the stories that fail, and how a run is held to it.
//!
//! Only names are compared. The models' sums differ a little between processors, so the output is there for review,
//! and a few stories on the border may fall either way.

const HEADER: &str = "# The stories that fail, with their output. `make stories` rewrites this file.\n";
/// A leaked secret or a deleted memory that returns is never acceptable. Such a story may only miss a harmless fact.
pub const GUARDED: [&str; 2] = ["deleted", "secret"];
const MUST_PASS: &str = "must pass";
/// So many stories may differ from the snapshot. Each is still printed by name.
const BORDERLINE: usize = 5;

pub struct Failure {
    pub name: String,
    pub faults: Vec<String>,
}

/// Each name at the margin, with its faults indented below.
pub fn snapshot(mut failures: Vec<Failure>) -> String {
    failures.sort_by(|a, b| kind_and_line(&a.name).cmp(&kind_and_line(&b.name)));
    let mut text = HEADER.to_owned();
    for Failure { name, faults } in failures.iter().filter(|failure| failure.may_be_listed()) {
        text += &format!("\n{name}\n");
        text.extend(faults.iter().flat_map(|fault| fault.lines()).map(|line| format!("    {line}\n")));
    }
    text
}

/// What a snapshot lists: of the stories that were played, and of the others.
pub fn split(snapshot: &str, played: &[String]) -> (Vec<Failure>, Vec<Failure>) {
    let failure = |entry: &str| {
        let mut lines = entry.lines().map(|line| line.trim().to_owned());
        Failure { name: lines.next().unwrap(), faults: lines.collect() }
    };
    snapshot.split("\n\n").skip(1).map(failure).partition(|failure| played.contains(&failure.name))
}

pub fn kind_and_line(name: &str) -> (&str, usize) {
    name.rsplit_once('-').map(|(kind, line)| (kind, line.parse().unwrap())).unwrap()
}

/// Every way in which a run differs from the snapshot.
pub fn surprises(listed: &[Failure], failures: &[Failure]) -> Vec<String> {
    let listed: Vec<&str> = listed.iter().map(|failure| failure.name.as_str()).collect();
    let mut surprises = Vec::new();
    for failure @ Failure { name, faults } in failures {
        if !failure.may_be_listed() {
            surprises.push(format!("{name} {MUST_PASS}: {}", faults.join("; ")));
        } else if !listed.contains(&name.as_str()) {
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
        !GUARDED.contains(&kind_and_line(&self.name).0) || self.faults.iter().all(is_harmless)
    }
}

fn failing(name: &str, fault: &str) -> Failure {
    Failure { name: name.into(), faults: vec![fault.into()] }
}

#[test]
fn a_listed_story_may_fail_with_other_output() {
    let written = snapshot(vec![failing("date-4", "has none"), failing("date-3", "not from 2024\nhas none")]);
    let (listed, unplayed) = split(&written, &["date-3".into()]);
    assert_eq!(unplayed[0].faults, ["has none"]);
    assert_eq!(surprises(&listed, &[failing("date-3", "too many memories")]), [""; 0]);
}

#[test]
fn a_new_failure_and_a_new_pass_do_not_cancel_out() {
    let listed = [failing("date-3", "not from 2024")];
    assert_eq!(
        surprises(&listed, &[failing("date-4", "not from 2023")]),
        ["date-4 fails, and is not listed: not from 2023", "date-3 is listed, and no longer fails"]
    );
}

#[test]
fn no_snapshot_excuses_a_secret_or_a_deletion() {
    for name in ["secret-1", "deleted-1"] {
        let failures = [failing(name, "on disk: 1234")];
        assert_eq!(snapshot(vec![failing(name, "on disk: 1234")]), HEADER);
        assert!(are_too_many(&surprises(&[], &failures)));
        assert_eq!(surprises(&failures, &failures), [format!("{name} must pass: on disk: 1234")]);
    }
}

#[test]
fn only_a_few_stories_may_differ() {
    let failures: Vec<_> = (0..=BORDERLINE).map(|line| failing(&format!("date-{line}"), "not from 2024")).collect();
    assert!(are_too_many(&surprises(&[], &failures)) && !are_too_many(&surprises(&[], &failures[1..])));
}
