//! Random sequences of a user's decisions, in two scopes, against a simple map.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rosemary_core::{Id, Memory, Scope, State};
use rosemary_models::Cancel;

use super::Fixture;
use crate::erase::ErasureTarget;
use crate::facade::View;
use crate::recall::Search;
use crate::write::{Author, Kept, Screening, Writer};

const USERS: [&str; 2] = ["home", "work"];
/// Few, so that steps meet; and unlike anything else in a vault, so that a byte scan is exact.
const WORDS: [Word; 5] = ["quokkas", "narwhals", "axolotls", "wombats", "pangolins"];

type Word = &'static str;

#[derive(Clone, Debug)]
enum Step {
    Add(Word),
    Correct(Index, Word),
    Confirm(Index),
    Delete(Index),
    Restore(Index),
    Erase(Index),
    EraseText(Word),
    EraseEverything,
    Reopen,
}

/// What one user's part of the vault should be.
#[derive(Default)]
struct Expected {
    memories: Vec<Known>,
    erased: BTreeSet<Word>,
}

struct Known {
    id: Id<Memory>,
    word: Word,
    revisions: BTreeSet<Word>,
    buried: BTreeSet<Word>,
    confirmed: bool,
    deleted: bool,
}

proptest! {
    #![proptest_config(super::seeded(24))]

    #[test]
    fn the_vault_follows_a_simple_map(steps in prop::collection::vec((0..USERS.len(), step()), 20..40)) {
        let (mut f, mut expected) = (Fixture::new(), [Expected::default(), Expected::default()]);
        for (user, step) in steps {
            match step {
                Step::Reopen => f = f.reopen(),
                _ => expected[user].take(&step, &f, &Scope::of_user(USERS[user])),
            }
            for (user, expected) in USERS.iter().zip(&expected) {
                expected.compare(&f, &Scope::of_user(user));
            }
            if matches!(step, Step::Erase(_) | Step::EraseText(_) | Step::EraseEverything) {
                for word in WORDS {
                    let is_kept = expected.iter().flat_map(|user| &user.memories).any(|m| m.revisions.contains(word));
                    prop_assert_eq!(f.files_hold(word), is_kept, "{}", word);
                }
            }
        }
        prop_assert_eq!(f.app.check().unwrap().faults, [""; 0]);
    }
}

fn step() -> impl Strategy<Value = Step> {
    let (word, index) = (|| select(&WORDS[..]), any::<Index>);
    prop_oneof![
        10 => word().prop_map(Step::Add),
        4 => (index(), word()).prop_map(|(index, word)| Step::Correct(index, word)),
        2 => index().prop_map(Step::Confirm),
        4 => index().prop_map(Step::Delete),
        3 => index().prop_map(Step::Restore),
        2 => index().prop_map(Step::Erase),
        1 => word().prop_map(Step::EraseText),
        1 => Just(Step::EraseEverything),
        1 => Just(Step::Reopen),
    ]
}

fn sentence(word: Word) -> String {
    format!("User studies {word}.")
}

impl Expected {
    fn take(&mut self, step: &Step, f: &Fixture, scope: &Scope) {
        let erase = |target| f.app.erase(&target, Some(scope)).unwrap().memories;
        match *step {
            Step::Add(word) => self.add(word, f, scope),
            Step::EraseText(word) => {
                assert_eq!(erase(ErasureTarget::Text(word.into())), self.erase(|known| known.revisions.contains(word)));
            }
            Step::EraseEverything => assert_eq!(erase(ErasureTarget::Everything), std::mem::take(self).memories.len()),
            _ if self.memories.is_empty() => {}
            Step::Erase(index) => {
                let id = index.get(&self.memories).id;
                assert_eq!(erase(ErasureTarget::Memory(id)), self.erase(|known| known.id == id));
            }
            Step::Correct(index, word) => {
                let known = index.get_mut(&mut self.memories);
                let is_allowed = !known.deleted && !self.erased.contains(word);
                assert_eq!(f.app.correct(known.id, &sentence(word)).is_ok(), is_allowed);
                if is_allowed {
                    known.buried.insert(known.word);
                    known.buried.remove(word);
                    known.revisions.insert(word);
                    (known.word, known.confirmed) = (word, true);
                }
            }
            Step::Confirm(index) => {
                let known = index.get_mut(&mut self.memories);
                assert_eq!(f.app.confirm(known.id).is_ok(), !known.deleted);
                known.confirmed |= !known.deleted;
            }
            Step::Delete(index) => {
                let known = index.get_mut(&mut self.memories);
                f.app.delete(known.id).unwrap();
                known.buried.insert(known.word);
                known.deleted = true;
            }
            Step::Restore(index) => {
                let known = index.get_mut(&mut self.memories);
                f.app.restore(known.id).unwrap();
                known.buried.remove(known.word);
                known.deleted = false;
            }
            Step::Reopen => unreachable!("reopening replaces the fixture"),
        }
    }

    /// As an imported list does, so that the memory starts unreviewed.
    fn add(&mut self, word: Word, f: &Fixture, scope: &Scope) {
        let now = f.engine.now();
        let mut memory = Memory::new(sentence(word), scope.clone(), now, now.time);
        let kept = f
            .engine
            .vault
            .write(|db| Writer::new(db, Author::Import, None, now.time)?.add(&mut memory, &Screening::default()));
        let stands_in_way = |known: &Known| known.word == word || known.buried.contains(word);
        let is_new = !self.erased.contains(word) && !self.memories.iter().any(stands_in_way);
        assert_eq!(matches!(kept.unwrap(), Kept::New), is_new);
        if is_new {
            let (revisions, buried) = ([word].into(), BTreeSet::new());
            self.memories.push(Known { id: memory.id, word, revisions, buried, confirmed: false, deleted: false });
        }
    }

    fn erase(&mut self, goes: impl Fn(&Known) -> bool) -> usize {
        let gone: Vec<Known> = self.memories.extract_if(.., |known| goes(known)).collect();
        self.erased.extend(gone.iter().flat_map(|known| &known.revisions));
        gone.len()
    }

    fn compare(&self, f: &Fixture, scope: &Scope) {
        let listed = f.app.list(scope, View { all: true, ..View::default() }).unwrap();
        let listed: Vec<_> = listed.into_iter().map(|memory| (memory.id, memory.text, memory.state)).collect();
        let expected: Vec<_> =
            self.memories.iter().map(|known| (known.id, sentence(known.word), known.state())).collect();
        assert_eq!(listed, expected);
        for known in &self.memories {
            let texts: BTreeSet<_> =
                f.app.history(known.id).unwrap().into_iter().map(|event| event.after.text).collect();
            assert_eq!(texts, known.revisions.iter().copied().map(sentence).collect());
        }
        for word in WORDS {
            let hits = f.app.search_memories(&Search::new(word, scope.clone()), &Cancel::default()).unwrap();
            let found: BTreeSet<_> =
                hits.iter().filter(|hit| hit.item.text.contains(word)).map(|hit| hit.item.id).collect();
            let believed = self.memories.iter().filter(|known| known.word == word && !known.deleted);
            assert_eq!(found, believed.map(|known| known.id).collect());
        }
    }
}

impl Known {
    fn state(&self) -> State {
        match self {
            Self { deleted: true, .. } => State::Deleted,
            Self { confirmed: true, .. } => State::Confirmed,
            _ => State::Unreviewed,
        }
    }
}
