//! The pages about people and imports, on what the real reader made of `samples/journal.md`.

use rosemary_core::{EntitySummary, ErrorCode, Scope};

use super::Fixture;
use crate::browse::Lines;

impl Fixture {
    pub fn with_journal() -> Self {
        let f = Self::new();
        f.import("journal.json", include_str!("../../../../samples/journal.json")).unwrap();
        f
    }

    fn called(&self, name: &str) -> Vec<EntitySummary> {
        let rows = self.app.browse_entities(&Scope::default(), name, None, 0, 10).unwrap().rows;
        rows.into_iter().filter(|it| it.name == name).collect()
    }
}

fn texts(lines: &Lines) -> Vec<&str> {
    lines.rows.iter().map(|row| row.memory.text.as_str()).collect()
}

#[test]
fn each_memory_of_a_person_is_under_one_heading_and_no_other_profile_sees_them() {
    let (f, me) = (Fixture::with_journal(), Scope::default());
    let mum = f.called("mum").remove(0);
    let story = f.app.entity_story(&me, mum.id, 2).unwrap();
    assert_eq!(story.iter().map(|it| it.total).sum::<usize>(), mum.memories);
    assert_eq!((story[0].title.as_str(), story[0].rows.len(), story[0].total), ("True now", 2, 3));
    let unused = story.last().unwrap();
    assert!(unused.title == "Not in use" && texts(unused)[0].contains("hip"), "{unused:?}");

    let guest = Scope::of_user("guest");
    assert_eq!(f.app.entity_story(&guest, mum.id, 2).unwrap_err().code, ErrorCode::NotFound);
    assert_eq!(f.app.entity_mentions(&guest, mum.id).unwrap_err().code, ErrorCode::NotFound);
    assert!(f.app.about_you(&guest).unwrap().people.is_empty());
}

#[test]
fn a_name_is_sought_in_messages_as_a_whole_word_and_only_while_nobody_shares_it() {
    let (f, me) = (Fixture::with_journal(), Scope::default());
    f.app.capture_thought(&me, "same samosas as ever").unwrap();
    let sam = f.called("Sam").remove(0);
    // No memory quotes the entry about the colleague.
    assert_eq!((sam.namesake.is_none(), f.app.entity_mentions(&me, sam.id).unwrap().len()), (true, 3));

    let chef = f.engine.vault.read(|db| db.memories_saying("me", "Sam is a chef.")).unwrap().remove(0);
    f.app.split_entity(&me, sam.id, &[chef.id]).unwrap();
    for sam in f.called("Sam") {
        let hint = sam.namesake.unwrap().memory;
        assert_eq!(hint, sam.relation.is_none().then(|| chef.text.clone()));
        assert_eq!(f.app.entity_mentions(&me, sam.id).unwrap().len(), 1);
    }
}

#[test]
fn what_an_import_taught_starts_with_what_matters_most() {
    let (f, me) = (Fixture::with_journal(), Scope::default());
    let import = f.app.latest_import(Some(&me)).unwrap().id;
    let learned = f.app.learned_by_import(&me, import, 100).unwrap();
    let place = |words: &str| texts(&learned).iter().position(|text| text.contains(words));
    for words in ["peanuts", "Tess Adeyemi", "moved to Glasgow", "Clydeside"] {
        assert!(place(words).unwrap() < 8, "{words}: {:#?}", texts(&learned));
    }
    assert!(place("notebook").unwrap() > 20 && place("seagulls").unwrap() > 20);
    assert_eq!((place("still in Sheffield"), place("hip replaced")), (None, None));
    assert_eq!(f.app.learned_by_import(&Scope::of_user("guest"), import, 100).unwrap().total, 0);
}
