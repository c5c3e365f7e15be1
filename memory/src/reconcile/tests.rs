//! The rules of reconciling. Attributes are given here, so that no model is needed.

use super::{Outcome, learn};
use crate::category::Attribute::{self, *};
use crate::extract::Correction;
use crate::tests::Fixture;
use crate::{Cancel, HeldReason, Id, Memory, Scope, Source, State, View};

fn fact(fixture: &Fixture, day: &str, text: &str, attribute: Option<Attribute>) -> Memory {
    let mut fact = Memory::new(text.into(), Scope::default(), day.parse().unwrap(), fixture.engine.now().time);
    fact.standing.attribute = attribute;
    fact.sources.push(Source { message_id: Id::new(), quote: text.into(), extractor: 1 });
    fact
}

fn commit(fixture: &Fixture, fact: Memory, correction: &Correction) -> Outcome {
    learn(&fixture.engine, fact, correction, 0, &Cancel::default()).unwrap()
}

fn say(fixture: &Fixture, day: &str, text: &str, attribute: Option<Attribute>) -> Outcome {
    commit(fixture, fact(fixture, day, text, attribute), &Correction::default())
}

fn all(fixture: &Fixture) -> Vec<Memory> {
    fixture.app.list(&Scope::default(), View { all: true, ..View::default() }).unwrap()
}

fn believed(fixture: &Fixture) -> Vec<String> {
    all(fixture).into_iter().filter(|memory| memory.state.is_believed()).map(|memory| memory.text).collect()
}

#[test]
fn the_later_fact_wins_in_whichever_order_they_arrive() {
    for (earlier, later, attributes) in [
        ("User lives in Ghent.", "User moved from Ghent to Leeds.", [Some(Residence); 2]),
        ("User's sister Ida works at Maersk.", "Ida works at Lego.", [Some(Employer); 2]),
        ("User plays squash on Sundays.", "User doesn't play squash anymore.", [None; 2]),
        ("User drives a Saab.", "User sold their car.", [Some(Vehicle), None]),
        ("User has two hens.", "User has five hens now.", [None; 2]),
        ("User likes olives.", "User doesn't like olives.", [None; 2]),
        ("User is a welder.", "User was laid off.", [Some(Occupation), None]),
        ("User is a welder.", "User started as a pilot at Widerøe.", [Some(Occupation), Some(Employer)]),
        ("User prefers window seats.", "User prefers aisle seats these days.", [None; 2]),
        ("User is writing a thesis.", "User finished their thesis.", [None; 2]),
        ("User acts with a mime troupe.", "User left the troupe.", [None; 2]),
        ("User's uncle Bo lives in Lund.", "User's uncle Bo passed away.", [Some(Residence), None]),
        ("User's girlfriend is Noor.", "Noor and User split up.", [Some(Partner), None]),
        ("User's girlfriend is Noor.", "User broke up with Noor.", [Some(Partner), None]),
    ] {
        let said = [("2023-01-10", earlier, attributes[0]), ("2024-05-01", later, attributes[1])];
        for order in [[0, 1], [1, 0]] {
            let fixture = Fixture::new();
            for (day, text, attribute) in order.map(|at| said[at]) {
                say(&fixture, day, text, attribute);
            }
            assert_eq!(believed(&fixture), [later]);
            let then = fixture.app.list(&Scope::default(), View { as_of: "2023-06".parse().ok(), ..View::default() });
            assert_eq!(then.unwrap().into_iter().map(|memory| memory.text).collect::<Vec<_>>(), [earlier]);
        }
    }
}

#[test]
fn facts_that_can_both_be_true_both_stay() {
    for (earlier, later, attribute) in [
        ("User speaks Basque.", "User speaks German.", None),
        ("User lives in Ghent.", "User's brother lives in Leeds.", Some(Residence)),
        ("User lives in Ghent.", "User is moving to Leeds.", Some(Residence)),
        ("User works at Lego.", "User also works at Tivoli.", Some(Employer)),
        ("User's favourite colour is ochre.", "User's favourite fruit is quince.", Some(Favourite)),
        ("User lives in Ghent.", "User lives in Belgium.", Some(Residence)),
        ("User loves coffee.", "User finished their coffee.", None),
        ("User has a bike.", "User left their bike at the station.", None),
        ("User's son is two.", "User had to put their son to sleep early.", None),
        ("User smokes.", "User hasn't quit smoking.", None),
        ("User loves painting.", "User sold their painting.", None),
    ] {
        let fixture = Fixture::new();
        say(&fixture, "2023-01-10", earlier, attribute);
        say(&fixture, "2024-05-01", later, attribute);
        assert_eq!(believed(&fixture), [earlier, later]);
    }
}

#[test]
fn a_repeat_gains_a_source_but_a_return_is_a_new_memory() {
    let fixture = Fixture::new();
    say(&fixture, "2020-01-01", "User lives in Ghent.", Some(Residence));
    assert!(matches!(say(&fixture, "2021-01-01", "User still lives in Ghent.", Some(Residence)), Outcome::Repeats(_)));
    assert_eq!(all(&fixture)[0].sources.len(), 2);
    say(&fixture, "2022-01-01", "User lives in Leeds.", Some(Residence));
    assert!(matches!(say(&fixture, "2023-01-01", "User lives in Ghent.", Some(Residence)), Outcome::New(_)));
    assert_eq!(believed(&fixture), ["User lives in Ghent."]);
}

#[test]
fn an_unclear_pair_is_a_conflict_unless_it_is_a_correction() {
    let fixture = Fixture::new();
    say(&fixture, "2024-01-01", "User's dog is called Pico.", Some(Name));
    say(&fixture, "2024-01-02", "User's dog is called Nico.", Some(Name));
    let memories = all(&fixture);
    assert_eq!((believed(&fixture).len(), &memories[0].conflicts_with[..]), (2, &[memories[1].id][..]));

    let correction = Correction { is_stated: true, denied: vec!["nico".into()] };
    commit(&fixture, fact(&fixture, "2024-01-03", "User's dog is called Rico.", Some(Name)), &correction);
    assert_eq!(fixture.app.memory(memories[1].id).unwrap().state, State::Superseded);
    assert_eq!(fixture.app.restore(memories[1].id).unwrap().state, State::Unreviewed);
}

#[test]
fn a_deleted_fact_is_dropped_and_its_paraphrase_is_held() {
    let fixture = Fixture::new();
    say(&fixture, "2024-01-01", "User lives in Ghent.", Some(Residence));
    fixture.app.delete(all(&fixture)[0].id).unwrap();
    assert_eq!(say(&fixture, "2024-02-01", "User lives in Ghent.", Some(Residence)), Outcome::Buried);
    say(&fixture, "2024-03-01", "User is based in Ghent.", Some(Residence));
    assert_eq!(all(&fixture)[1].held_reason, Some(HeldReason::LikeDeleted));
}

#[test]
fn nothing_crosses_scopes_or_an_erasure() {
    let fixture = Fixture::new();
    say(&fixture, "2023-01-01", "User lives in Ghent.", Some(Residence));
    let elsewhere = fact(&fixture, "2024-01-01", "User lives in Leeds.", Some(Residence));
    commit(&fixture, Memory { scope: Scope::of_user("ida"), ..elsewhere }, &Correction::default());
    let stale = fact(&fixture, "2024-01-01", "User lives in Oslo.", Some(Residence));
    assert_eq!(learn(&fixture.engine, stale, &Correction::default(), -1, &Cancel::default()).unwrap(), Outcome::Void);
    assert_eq!(believed(&fixture), ["User lives in Ghent."]);
}
