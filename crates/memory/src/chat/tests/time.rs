//! Plans that have lapsed, and ages that have grown.

use jiff::ToSpan;
use rosemary_core::{Claim, ClaimKind, Moment, Period, Slot, State, Weight, Whom};
use rosemary_reading::chat::Working;

use super::evidence::{given, recalling, tell};
use super::*;
use crate::chat::note::Note;

const STATE: Claim =
    Claim { subject: Whom::User, kind: ClaimKind::State, slot: None, weight: Weight::Notable, time: None, born: None };

fn answer(fixture: &Fixture, question: &str, draft: &str) -> String {
    fixture.models.reply_with(draft);
    send(fixture, &ChatRequest { private: true, ..ask(question) }).unwrap().reply
}

fn plan_a_flight(fixture: &Fixture, year: &str) -> Memory {
    let said = format!("I fly to Rome in {year}");
    let plan = fixture.learn(&format!("{said}, with two cases."), &said, &format!("User will fly to Rome in {year}."));
    let claim = Claim { kind: ClaimKind::Plan, time: year.parse().ok(), ..STATE };
    fixture.change(&plan, |it| (it.claim, it.valid_from) = (Some(claim), claim.time));
    plan
}

#[test]
fn a_lapsed_plan_is_given_neither_as_upcoming_nor_as_having_happened() {
    let fixture = recalling();
    plan_a_flight(&fixture, "2020");
    for (question, draft) in
        [("When do I fly to Rome?", "You fly to Rome in 2020."), ("When did I fly to Rome?", "You flew there in 2020.")]
    {
        let reply = answer(&fixture, question, draft);
        assert!(reply.starts_with("I don't know") && reply.contains("Was planned; the date has passed"), "{reply}");
    }
    assert_eq!(given(&fixture, "Do I fly to Rome with two cases?"), ["User will fly to Rome in 2020."]);
}

#[test]
fn a_lapsed_plan_is_left_out_of_the_overview_and_marked_when_it_is_pinned() {
    let fixture = Fixture::new();
    let plan = plan_a_flight(&fixture, "2020");
    fixture.models.mean_by("Who am I?", Meant { purpose: Purpose::Overview, ..Meant::default() });
    assert!(!answer(&fixture, "Who am I?", "").contains("Rome"));
    fixture.app.pin(plan.id, true).unwrap();
    answer(&fixture, "Good day.", "Hello.");
    assert!(fixture.models.last_prompt()[0].text.contains("Was planned; the date has passed"));
}

#[test]
fn a_plan_that_lies_ahead_is_given_as_it_is() {
    let fixture = recalling();
    plan_a_flight(&fixture, "2099");
    assert_eq!(answer(&fixture, "When do I fly to Rome?", "You fly to Rome in 2099."), "You fly to Rome in 2099.");
    assert!(!prompt(&fixture).contains("Was planned"));
}

#[test]
fn an_age_from_two_years_ago_is_answered_as_of_today_and_the_old_one_is_not() {
    let fixture = recalling();
    let then = fixture.engine.now().day - 2.years().days(2);
    let born = then.year() - 6;
    let text = format!("User's son is 6 (born about {born}).");
    let memory = fixture.learn("My son is 6 years old.", "My son is 6", &text);
    let claim = Claim { slot: Some(Slot::Age), born: Some(born), ..STATE };
    fixture.change(&memory, |it| (it.claim, it.valid_from) = (Some(claim), Some(Period::day(then))));

    assert_eq!(answer(&fixture, "How old is my son?", "Your son is 8."), "Your son is 8.");
    let day = Period::day(fixture.engine.now().day).in_words();
    assert!(
        prompt(&fixture).contains(&format!("###\nToday is {day}.\n* User's son is 8 (born about {born}).\nQuestion"))
    );
    assert!(answer(&fixture, "How old is my son?", "Your son is 6.").starts_with("I don't know"));
}

#[test]
fn an_age_grows_on_its_anniversary_and_a_dated_or_superseded_one_keeps_its_words() {
    let said: Moment = "2025-12-20T12:00".parse().unwrap();
    let aged = |text: &str, time: Option<Period>| {
        let mut memory = Memory::new(text.into(), Scope::default(), said, said.time);
        memory.claim = Some(Claim { slot: Some(Slot::Age), born: Some(2019), time, ..STATE });
        memory
    };
    let on = |day: &str, memory: &Memory| Note::of_memory(memory.clone(), day.parse().unwrap()).text;
    let mut six = aged("User's son is six.", None);
    assert_eq!(on("2026-12-19", &six), "User's son is six.");
    assert_eq!(on("2026-12-20", &six), "User's son is 7.");
    assert_eq!(on("2028-01-01", &aged("Mein Sohn ist sechs.", None)), "Mein Sohn ist sechs. Age today: 8.");
    let turned = aged("Ida turned 6 on 6 May 2025.", "2025-05-06".parse().ok());
    assert_eq!(on("2027-06-01", &turned), "Ida turned 6 on 6 May 2025. Age today: 8.");
    six.state = State::Superseded;
    assert_eq!(on("2030-01-01", &six), six.text);
}

#[test]
fn a_deleted_age_does_not_return_in_the_words_of_another_chat() {
    let fixture = recalling();
    let memory = fixture.learn("My son is 6.", "My son is 6", "User's son is 6 (born about 2019).");
    fixture.change(&memory, |it| it.claim = Some(Claim { born: Some(2019), ..STATE }));
    tell(&fixture, "My son is 6 years old.");
    fixture.app.delete(memory.id).unwrap();
    assert_eq!(given(&fixture, "How old is my son?"), [""; 0]);
}

#[test]
fn an_answer_about_last_month_is_judged_with_that_month_spelled_out() {
    let fixture = recalling();
    let month = Period::month(fixture.engine.now().day - 1.month()).in_words();
    fixture.remember(&format!("User built a coracle in {month}."));
    fixture.models.doubt_answers_with("last month", 0.05);
    let draft = "You built a coracle last month.";
    assert_eq!(answer(&fixture, "What was built last month?", draft), draft);
    assert!(answer(&fixture, "What was built?", draft).starts_with("I don't know"));
}

#[test]
fn how_long_a_thing_has_lasted_is_counted_from_the_latest_word_on_it() {
    let fixture = recalling();
    let now = fixture.engine.now();
    for (years, days_ago) in [(2, 9), (5, 1), (3, 5)] {
        let memory = fixture.remember(&format!("User has kept bees for {years} years."));
        let said: Moment = format!("{}T12:00", now.day - days_ago.days()).parse().unwrap();
        fixture.change(&memory, |it| it.standing.said_at = Some(said.time));
    }
    let question = "How long have I kept bees?";
    fixture.models.mean_by(question, Meant { purpose: Purpose::Time, working: Working::Since, ..Meant::default() });
    let reply = answer(&fixture, question, "");
    assert!(reply.contains("kept bees for 5 years"), "{reply}");
}
