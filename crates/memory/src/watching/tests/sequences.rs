//! However a folder came to be as it is, a sync leaves the beliefs that a new vault would get from it.

use std::fs;

use proptest::prelude::*;

use super::{THINGS, Watched, fixture};
use crate::tests::seeded;

const NAMES: [&str; 4] = ["a.md", "b.md", "2024-03-03.md", "in/c.md"];
/// What may stand before a sentence: so it joins a paragraph or a list, or starts one, or a section.
const JOINTS: [&str; 4] = [" ", "\n- ", "\n\n", "\n\n# Later\n\n"];

#[derive(Clone, Debug)]
enum Step {
    Write(usize, Vec<(usize, usize)>),
    Append(usize, (usize, usize)),
    Copy(usize, usize),
    Rename(usize, usize),
    Remove(usize),
    /// Stores what has changed, and leaves it unread.
    Store,
    Sync,
}

fn step() -> impl Strategy<Value = Step> {
    let (name, sentence) = (|| 0..NAMES.len(), || (0..JOINTS.len(), 0..THINGS.len()));
    prop_oneof![
        4 => (name(), prop::collection::vec(sentence(), 0..3)).prop_map(|(name, text)| Step::Write(name, text)),
        2 => (name(), sentence()).prop_map(|(name, more)| Step::Append(name, more)),
        2 => (name(), name()).prop_map(|(from, to)| Step::Copy(from, to)),
        2 => (name(), name()).prop_map(|(from, to)| Step::Rename(from, to)),
        3 => name().prop_map(Step::Remove),
        3 => Just(Step::Store),
        4 => Just(Step::Sync),
    ]
}

fn take(w: &Watched, step: &Step) {
    let text = |name: usize| fs::read_to_string(w.root.join(NAMES[name])).ok();
    let sentence = |&(joint, thing): &(usize, usize)| format!("{}I keep {}.", JOINTS[joint], THINGS[thing]);
    match *step {
        Step::Write(name, ref sentences) => w.write(NAMES[name], sentences.iter().map(sentence).collect::<String>()),
        Step::Append(name, more) => w.write(NAMES[name], text(name).unwrap_or_default() + &sentence(&more)),
        Step::Copy(from, to) => text(from).into_iter().for_each(|text| w.write(NAMES[to], text)),
        Step::Rename(from, to) if text(from).is_some() => w.rename(NAMES[from], NAMES[to]),
        Step::Remove(name) if text(name).is_some() => w.remove(NAMES[name]),
        Step::Rename(..) | Step::Remove(_) => {}
        Step::Store => drop(w.store()),
        Step::Sync => drop(w.sync()),
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_changes_end_in_the_beliefs_of_a_fresh_sync(steps in prop::collection::vec(step(), 8..28)) {
        let mut w = Watched::new();
        fs::create_dir(w.root.join("in")).unwrap();
        steps.iter().for_each(|step| take(&w, step));
        w.sync();
        let followed = w.kept();
        let texts: String = NAMES.iter().filter_map(|name| fs::read_to_string(w.root.join(name)).ok()).collect();
        w.f = fixture();
        w.add();
        prop_assert_eq!(&followed, &w.kept());
        prop_assert_eq!(followed, THINGS.into_iter().filter(|thing| texts.contains(thing)).collect::<Vec<_>>());
    }
}
