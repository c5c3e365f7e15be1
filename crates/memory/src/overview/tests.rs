use rosemary_core::{Category, Claim, Moment, Slot, State, Weight, Whom};

use super::*;
use crate::tests::Fixture;

fn memory(text: &str, category: Category, kind: ClaimKind, slot: Option<Slot>, time: &str) -> Memory {
    let said: Moment = "2026-01-10T12:00".parse().unwrap();
    let mut memory = Memory::new(text.into(), Scope::default(), said, said.time);
    let time = time.parse().ok();
    memory.claim = Some(Claim { subject: Whom::User, kind, slot, weight: Weight::Notable, time, born: None });
    (memory.categories, memory.valid_from) = (vec![category], time);
    memory
}

#[test]
fn it_holds_nothing_stale_held_or_trivial() {
    let mut held = memory("User has gout.", Category::Health, ClaimKind::State, None, "");
    held.state = State::Held;
    let mut trivial = memory("User owns a whisk.", Category::Possessions, ClaimKind::State, None, "");
    trivial.claim = trivial.claim.map(|claim| Claim { weight: Weight::Detail, ..claim });
    let memories = vec![
        held,
        trivial,
        memory("User moved to Ghent in 2019.", Category::Home, ClaimKind::Event, Some(Slot::Residence), "2019"),
        memory("User moved to Turku in 2023.", Category::Home, ClaimKind::Event, Some(Slot::Residence), "2023"),
        memory("User will fly to Rome in 2025.", Category::Travel, ClaimKind::Plan, None, "2025"),
        memory("User will fly to Lima in 2027.", Category::Travel, ClaimKind::Plan, None, "2027"),
        memory("User cannot eat sesame.", Category::Diet, ClaimKind::State, None, ""),
    ];
    assert_eq!(
        lines(&Overview::of(memories, "2026-02-01".parse().unwrap())),
        [
            "Home: User moved to Turku in 2023.",
            "Health and diet: User cannot eat sesame.",
            "Coming up: User will fly to Lima in 2027."
        ]
    );
}

#[test]
fn a_move_outdates_a_home_that_nothing_retired_and_a_later_detail_does_not_hide_it() {
    let home = |text, kind, time, place: Option<&str>| Memory {
        entities: place.into_iter().map(String::from).collect(),
        ..memory(text, Category::Home, kind, Some(Slot::Residence), time)
    };
    let memories = vec![
        home("User lives in Ghent.", ClaimKind::State, "2019", Some("Ghent")),
        home("User moved to Turku.", ClaimKind::Event, "2023", Some("Turku")),
        home("User lives in an attic.", ClaimKind::State, "2024", None),
    ];
    assert_eq!(
        lines(&Overview::of(memories, "2026-02-01".parse().unwrap())),
        ["Home: User lives in an attic.", "Home: User moved to Turku."]
    );
}

/// The memories that the real reader made of `samples/journal.md`, with its faults. Remaking them changes these lines.
#[test]
fn the_sample_journals_writer_is_described_as_a_friend_would() {
    let f = Fixture::with_journal();
    let overview = f.engine.vault.read(|db| Overview::read(db, &Scope::default(), "2026-12-31".parse().unwrap()));
    assert_eq!(
        lines(&overview.unwrap()),
        [
            "Who you are: User's name is Tess Adeyemi.",
            "Who you are: User is 34 (born about 1992).",
            "Home: User moved to Glasgow on 27 June 2026.",
            "Work and study: User started a new job at Clydeside Sports Clinic on 13 July 2026.",
            "Work and study: User cycles to work now.",
            "Work and study: User's manager is Priya.",
            "Work and study: User has been learning Spanish since September 2026.",
            "People and animals: Joel and User got engaged on 14 November 2026.",
            "People and animals: User's sister Bea lives in Cardiff.",
            "People and animals: User's mum lives in Whitby.",
            "Health and diet: User is allergic to peanuts.",
            "Health and diet: User stopped eating meat.",
            "Interests: User joined a choir.",
            "Interests: User is an alto in the choir.",
            "Interests: User swims every Saturday now.",
            "Coming up: User's mum turns 70 on 6 March 2027.",
            "Coming up: User is going to take their mum to Seville in April 2027.",
            "Coming up: User signed up for a triathlon on 16 May 2027.",
            "Coming up: User's wedding will be in September 2027.",
            "Lately: User's friend Sam opened his own restaurant in Leeds.",
        ]
    );
}

fn lines(overview: &Overview) -> Vec<String> {
    let sections = overview.sections.iter();
    sections.flat_map(|it| it.memories.iter().map(|memory| format!("{}: {}", it.title, memory.text))).collect()
}
