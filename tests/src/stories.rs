//! Plays the regression stories in `tests/stories` through the real models. Its README gives their format.

mod failing;

use std::fs;
use std::io::Write;

use regex::Regex;
use rosemary_memory::internal::App;
use rosemary_memory::{Cancel, Folders, Import, Memory, Scope, State, View};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::harness::{Home, alone, repository};
use failing::Failure;

/// Patterns that are all found in one memory, in lower case.
type Matcher = Vec<String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Story {
    steps: Vec<Step>,
    believed: Vec<Matcher>,
    not_believed: Vec<Matcher>,
    superseded: Vec<Matcher>,
    held: Vec<Matcher>,
    at_most: Option<usize>,
    repeated: bool,
    nowhere: Vec<String>,
    dated: Vec<Dated>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Step {
    Say { at: String, messages: Value },
    Delete { delete: Matcher },
}

#[derive(Deserialize)]
struct Dated {
    matching: Matcher,
    from: String,
}

/// A story in a scope of its own.
struct Told {
    /// Its file and line, such as `update-3`.
    name: String,
    scope: Scope,
    story: Story,
    faults: Vec<String>,
}

#[test]
fn the_stories_end_as_they_should() {
    let _alone = alone();
    let home = Home::new();
    let app = App::open(&Folders { home: home.vault(), models: home.models.clone() }).unwrap();
    let mut stories = read();
    stories.retain(is_chosen);
    let played: Vec<String> = stories.iter().map(|told| told.name.clone()).collect();
    // One step of every story at a time lets the models run full.
    for step in 0..stories.iter().map(|told| told.story.steps.len()).max().unwrap() {
        stories.iter_mut().for_each(|told| told.play(step, &app, &home));
        assert!(app.extract(&mut |_| {}, &Cancel::default()).unwrap().failed.is_empty());
    }
    stories.iter_mut().for_each(|told| told.judge(&app));
    assert_eq!(app.check().unwrap().faults, [""; 0]);

    let total = stories.len();
    let mut failures = Vec::new();
    for Told { name, story, mut faults, .. } in stories {
        let leaked = story.nowhere.iter().filter(|text| !home.files_holding(text).is_empty());
        faults.extend(leaked.map(|text| format!("on disk: {text}")));
        if !faults.is_empty() {
            failures.push(Failure { name, faults });
        }
    }
    println!("{} of {total} stories pass", total - failures.len());

    let path = repository().join("tests/stories/failing.txt");
    let (listed, mut others) = failing::split(&fs::read_to_string(&path).unwrap(), &played);
    let surprises = failing::surprises(&listed, &failures);
    // The test runner would hide what `eprintln` writes.
    surprises.iter().for_each(|surprise| writeln!(std::io::stderr(), "{surprise}").unwrap());
    if std::env::var_os("WRITE_STORIES").is_some() {
        others.extend(failures);
        return fs::write(&path, failing::snapshot(others)).unwrap();
    }
    assert!(!failing::are_too_many(&surprises), "Mend those stories, or run `make stories` and review its diff.");
}

/// `STORIES` is `all`, or kinds and names with commas between. All of them take too long for every run of the tests.
fn is_chosen(told: &Told) -> bool {
    const ONE_IN: usize = 7;
    let (kind, line) = failing::kind_and_line(&told.name);
    match std::env::var("STORIES") {
        Ok(chosen) => chosen.split(',').any(|it| ["all", kind, &told.name].contains(&it)),
        Err(_) => failing::GUARDED.contains(&kind) || line % ONE_IN == 2,
    }
}

fn read() -> Vec<Told> {
    let mut stories = Vec::new();
    let files = walkdir::WalkDir::new(repository().join("tests/stories")).sort_by_file_name();
    for path in files.into_iter().map(|entry| entry.unwrap().into_path()) {
        let Some(kind) = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".jsonl")) else { continue };
        for (line, json) in (1..).zip(fs::read_to_string(&path).unwrap().lines()) {
            let scope = Scope::new(Some(format!("{kind}:{line}")), None, None, None).unwrap();
            stories.push(Told {
                name: format!("{kind}-{line}"),
                scope,
                story: serde_json::from_str(json).unwrap(),
                faults: Vec::new(),
            });
        }
    }
    stories
}

impl Told {
    fn play(&mut self, step: usize, app: &App, home: &Home) {
        match self.story.steps.get(step) {
            Some(Step::Say { at, messages }) => {
                let file = home.path("chat.jsonl");
                fs::write(&file, json!({"created_at": at, "messages": messages}).to_string()).unwrap();
                app.import(&Import::new(vec![file.clone()], self.scope.clone()), &mut |_| {}, &Cancel::default())
                    .unwrap();
                fs::remove_file(file).unwrap();
            }
            Some(Step::Delete { delete }) => {
                let known = self.known(app);
                let deleted: Vec<_> = matching(delete, &known).map(|memory| app.delete(memory.id).unwrap()).collect();
                self.faults.extend(deleted.is_empty().then(|| format!("nothing to delete for {delete:?}")));
            }
            None => {}
        }
    }

    fn judge(&mut self, app: &App) {
        let (known, story) = (self.known(app), &self.story);
        type Test = fn(State) -> bool;
        let expectations: [(_, _, Test, _); 4] = [
            ("believed", &story.believed, State::is_believed, true),
            ("left unbelieved", &story.not_believed, State::is_believed, false),
            ("superseded", &story.superseded, |state| state == State::Superseded, true),
            ("held", &story.held, |state| state == State::Held, true),
        ];
        for (name, matchers, is_in_state, is_wanted) in expectations {
            let fails =
                |matcher: &&Matcher| matching(matcher, &known).any(|memory| is_in_state(memory.state)) != is_wanted;
            self.faults.extend(matchers.iter().filter(fails).map(|matcher| format!("not {name}: {matcher:?}")));
        }
        for Dated { matching: matcher, from } in &story.dated {
            let mut dates = matching(matcher, &known).filter_map(|memory| memory.valid_from);
            self.faults
                .extend((!dates.any(|date| date.to_string().starts_with(from))).then(|| format!("not from {from}")));
        }
        if story.at_most.is_some_and(|most| known.len() > most) {
            self.faults.push("too many memories".into());
        }
        if story.repeated && known.iter().all(|memory| memory.sources.len() < 2) {
            self.faults.push("the repeat added no source".into());
        }
        if !self.faults.is_empty() {
            let mut had: Vec<_> =
                known.iter().map(|memory| format!("has {:?} ({:?})", memory.text, memory.state)).collect();
            // In an order that no clock or id decides, so that the snapshot's diff shows only what changed.
            had.sort();
            self.faults.extend(had);
        }
    }

    fn known(&self, app: &App) -> Vec<Memory> {
        let mut view = View::default();
        view.all = true;
        let all = app.list(&self.scope, view).unwrap();
        all.into_iter().filter(|memory| memory.state != State::Deleted).collect()
    }
}

fn matching<'a>(matcher: &Matcher, memories: &'a [Memory]) -> impl Iterator<Item = &'a Memory> {
    let patterns: Vec<Regex> = matcher.iter().map(|pattern| Regex::new(pattern).unwrap()).collect();
    memories.iter().filter(move |memory| patterns.iter().all(|pattern| pattern.is_match(&memory.text.to_lowercase())))
}
