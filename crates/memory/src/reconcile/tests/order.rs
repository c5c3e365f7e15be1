//! The order in which things arrive makes no difference to what is believed.

use proptest::prelude::*;

use super::*;
use crate::erase::ErasureTarget;
use crate::tests::seeded;

const SMOKES: &str = "User smokes.";
const QUIT: &str = "No smoke since the wedding.";
const GONE: &str = "The house is sold.";
const JOKING: &str = "Only joking.";
const FACTS: [&str; 5] = [LEEDS, YORK, GHENT, SMOKES, "User keeps bees."];
/// The conversations of which a life is made.
const CHATS: [&[&str]; 8] = [&[LEEDS], &[YORK], &[GHENT], &[SMOKES], &[FACTS[4]], &[QUIT], &[GONE], &[MOON, JOKING]];
const MOON: &str = "User lives in Tycho.";

fn scripted() -> Fixture {
    let f = with_homes(Relation::Ends);
    FACTS.iter().chain([&MOON]).for_each(|fact| f.script_fact(fact));
    f.models.describe_as(MOON, filling(Slot::Residence, ClaimKind::State));
    [QUIT, GONE].iter().for_each(|it| f.models.read_as(it, Told { tells_change: true, ..Told::default() }));
    f.models.read_as(JOKING, Told { takes_back: true, ..Told::default() });
    f.models.judge_with(|later, earlier| match (later, earlier) {
        (JOKING, MOON) => Relation::Retracts,
        (QUIT, SMOKES) => Relation::Ends,
        _ if later == earlier => Relation::Same,
        _ if is_home(earlier) && (is_home(later) || later == GONE) => Relation::Ends,
        _ => Relation::BothHold,
    });
    f
}

fn is_home(text: &str) -> bool {
    text.contains("lives in")
}

/// What is true at the end of a life, worked out with no vault.
fn truth(life: &[usize]) -> Vec<&'static str> {
    let mut true_now: Vec<&str> = Vec::new();
    for said in life.iter().map(|&chat| CHATS[chat][0]).filter(|&said| said != MOON) {
        let moves_out = is_home(said) || said == GONE;
        true_now.retain(|&fact| !(fact == said || moves_out && is_home(fact) || (said, fact) == (QUIT, SMOKES)));
        true_now.extend(FACTS.contains(&said).then_some(said));
    }
    true_now.sort_unstable();
    true_now
}

/// A life, and the order in which its chats arrive.
fn lives() -> impl Strategy<Value = (Vec<usize>, Vec<usize>)> {
    prop::collection::vec(0..CHATS.len(), 2..8)
        .prop_flat_map(|life| (Just(life.clone()), Just((0..life.len()).collect::<Vec<_>>()).prop_shuffle()))
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_order_of_arrival_leaves_the_same_beliefs((life, arrivals) in lives()) {
        let f = scripted();
        for at in arrivals {
            f.converse_on(&format!("20{:02}-06-01", 10 + at), CHATS[life[at]]);
        }
        prop_assert_eq!(f.beliefs(), truth(&life));
    }
}

#[test]
fn an_old_fact_is_born_superseded_by_an_ending_that_came_through_an_export() {
    let (first, f) = (scripted(), scripted());
    first.converse_on("2024-01-01", &[QUIT]);
    f.import("export.json", first.export(None)).unwrap();
    f.converse_on("2020-01-01", &[SMOKES]);
    let old = f.saying(SMOKES);
    assert_eq!((old.state, old.superseded_by, old.valid_to), (State::Superseded, None, "2024-01-01".parse().ok()));
}

#[test]
fn an_ending_goes_when_words_of_its_message_are_erased() {
    let f = scripted();
    f.converse_on("2024-01-01", &[&format!("Ottoline called. {QUIT}")]);
    f.app.erase(&ErasureTarget::Text("Ottoline".into()), None).unwrap();
    f.converse_on("2020-01-01", &[SMOKES]);
    assert_eq!((f.beliefs(), f.app.check().unwrap().faults), (vec![SMOKES.into()], Vec::new()));
}

#[test]
fn a_restored_memory_is_still_tied_to_the_message_that_ended_it() {
    let (first, f) = (scripted(), scripted());
    first.converse_on("2020-01-01", &[SMOKES]);
    first.converse_on("2024-01-01", &[QUIT]);
    f.import("export.json", first.export(None)).unwrap();
    let quit = f.engine.vault.read(|db| db.messages(None)).unwrap().into_iter().find(|it| it.content == QUIT).unwrap();
    let ended = f.engine.vault.read(|db| db.memories_ended_by(quit.id)).unwrap();
    assert_eq!(ended.iter().map(|it| it.id).collect::<Vec<_>>(), [f.saying(SMOKES).id]);
}
