//! Lists, sums and spans of time, given what the model writes on its worksheet.

use rosemary_reading::chat::Working;

use super::*;

fn reckon(facts: &[&str], (purpose, working): (Purpose, Working), question: &str, worksheet: &[&str]) -> Reply {
    let fixture = Fixture::new();
    facts.iter().for_each(|fact| drop(fixture.remember(fact)));
    fixture.models.mean_by(question, Meant { purpose, working, ..Meant::default() });
    fixture.models.fill_worksheet_with(worksheet);
    send(&fixture, &ask(question)).unwrap()
}

#[test]
fn a_sum_leaves_out_repeats_and_what_no_note_bears_out() {
    let facts = ["User paid $40 for a chisel.", "User paid $12.50 for a mallet.", "User paid for lunch."];
    let worksheet = ["chisel | $40", "the chisel | $40", "mallet | $12.50", "saw | $30", "lunch | $9"];
    let answer = reckon(&facts, (Purpose::Amount, Working::Sum), "What have I paid?", &worksheet);
    assert_eq!((answer.reply.as_str(), answer.used.len()), ("$52.50 in all: chisel ($40) and mallet ($12.50).", 2));
}

#[test]
fn two_events_are_compared_only_if_both_are_known() {
    let facts = ["User bought a kayak on 3 March 2024.", "User pitched a tent on 20 February 2024."];
    let parts = ["the kayak | When was the kayak?", "the tent | When was the tent?"];
    let reply = |facts, working| reckon(facts, (Purpose::Time, working), "The kayak and the tent?", &parts).reply;
    assert!(reply(&facts[..], Working::Between).starts_with("12 days, from 20 February 2024 to 3 March 2024."));
    assert!(reply(&facts[..], Working::First).starts_with("First was the tent"));
    assert!(reply(&facts[..], Working::Last).starts_with("Last was the kayak"));
    assert_eq!(reply(&facts[..1], Working::Between), "I don't know. I have no memory of the tent.");
}

#[test]
fn a_list_has_every_match_however_many() {
    let facts: Vec<String> = (1..=18).map(|number| format!("User climbed peak {number}.")).collect();
    let facts: Vec<&str> = facts.iter().map(String::as_str).chain(["User rows a skiff."]).collect();
    let answer = reckon(&facts, (Purpose::List, Working::Sum), "What have I climbed?", &[]);
    assert_eq!((answer.reply.matches("- You climbed").count(), answer.used.len()), (18, 18));
}

#[test]
fn a_sum_with_a_part_that_was_never_told_of_is_declined_by_name() {
    let fixture = Fixture::new();
    fixture.remember("User paid $40 for a chisel.");
    fixture.models.read_messages_as(Purpose::Amount);
    fixture.models.fill_worksheet_with(&["chisel | $40"]);
    fixture.models.take_as_untold("lathe");
    let reply = send(&fixture, &ask("What did the chisel and the lathe cost?")).unwrap().reply;
    assert!(reply.starts_with("I don't know. I have nothing about “lathe”.") && reply.contains("$40"), "{reply}");
}

#[test]
fn a_list_for_a_period_has_each_memory_once() {
    let answer = reckon(
        &["User climbed Tryfan.", "User climbed Snowdon.", "User climbed Cnicht."],
        (Purpose::List, Working::Sum),
        "What have I climbed this year?",
        &[],
    );
    assert_eq!(answer.reply.matches("- You climbed").count(), 3, "{}", answer.reply);
}

#[test]
fn an_item_that_the_judge_rejects_is_not_added() {
    let fixture = Fixture::new();
    for fact in ["User paid $40 for a chisel.", "User paid $12 for a mallet.", "User paid $9 for lunch."] {
        fixture.remember(fact);
    }
    fixture.models.read_messages_as(Purpose::Amount);
    fixture.models.fill_worksheet_with(&["chisel | $40", "mallet | $12", "lunch | $9"]);
    fixture.models.doubt_answers_with("lunch", 0.05);
    let answer = send(&fixture, &ask("What have I paid for tools?")).unwrap();
    assert_eq!((answer.reply.as_str(), answer.used.len()), ("$52 in all: chisel ($40) and mallet ($12).", 2));
}

#[test]
fn two_amounts_that_the_question_does_not_name_are_taken_from_one_worksheet() {
    let facts = ["User's dog weighed 34 kg.", "User's dog is down to 29 kg."];
    let reply = |worksheet| reckon(&facts, (Purpose::Amount, Working::Difference), "What has the dog lost?", worksheet);
    let answer = reply(&["dog then | 34 kg", "dog now | 29 kg"]);
    assert_eq!(answer.reply, "The difference is 5 kg: dog then (34 kg) against dog now (29 kg).");
    assert_eq!(answer.used.len(), 2);
    assert!(reply(&["dog then | 34 kg", "dog now | 25 kg"]).reply.starts_with("I don't know"));
}

#[test]
fn a_difference_is_not_made_up_from_the_amount_of_another_thing() {
    let facts = ["User paid $40 for a chisel.", "User paid $12 for a mallet."];
    let worksheet = ["chisel | $40", "lathe | $12"];
    let answer =
        reckon(&facts, (Purpose::Amount, Working::Difference), "What more was paid for the lathe?", &worksheet);
    assert!(answer.reply.starts_with("I don't know"), "{}", answer.reply);
}
