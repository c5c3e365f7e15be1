//! Clients that send their history again with each turn. Here a turn that starts with a dash is the assistant's.

use proptest::prelude::*;
use rosemary_models::Cancel;
use rosemary_reading::Relation;

use super::*;
use crate::erase::ErasureTarget;
use crate::tests::{Told, seeded};

const OBOE: &str = "I play the oboe.";
const HARP: &str = "I play the harp.";

fn turns(texts: &[&str]) -> Vec<Said> {
    let role = |text: &str| if text.starts_with('-') { Role::Assistant } else { Role::User };
    texts.iter().map(|text| Said { role: role(text), ..said(text) }).collect()
}

fn tell(session: &Session, texts: &[&str]) -> Taken {
    session.add(Offer::new(Offering::Messages(turns(texts)), Within::default())).unwrap()
}

fn stored(f: &Fixture) -> Vec<String> {
    f.engine.vault.read(|db| db.messages(None)).unwrap().into_iter().map(|message| message.content).collect()
}

fn stored_after(requests: &[&[&str]]) -> Vec<String> {
    let f = Fixture::new();
    let editor = f.editor();
    requests.iter().for_each(|request| drop(tell(&editor, request)));
    stored(&f)
}

/// Each instrument replaces the other.
fn musician() -> Fixture {
    let f = Fixture::new();
    for (said, fact) in [(OBOE, "User plays the oboe."), (HARP, "User plays the harp.")] {
        f.models.read_as(said, Told { facts: vec![fact.into()], ..Told::default() });
    }
    f.models.judge_with(|_, _| Relation::PlainlyEnds);
    f
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_chat_is_stored_once_and_in_order_however_much_of_it_is_sent_again(
        says_yes in prop::collection::vec(any::<bool>(), 1..7),
        window in 3usize..14,
        also_after_reply in any::<bool>(),
    ) {
        let turn = |(number, is_yes): (usize, &bool)| {
            [if *is_yes { "Yes.".into() } else { format!("Point {number}.") }, format!("- Question {number}?")]
        };
        let chat: Vec<String> = says_yes.iter().enumerate().flat_map(turn).collect();
        let chat: Vec<&str> = chat.iter().map(String::as_str).collect();
        let f = Fixture::new();
        let editor = f.editor();
        for end in (1..chat.len()).filter(|end| also_after_reply || end % 2 == 1) {
            tell(&editor, &chat[end.saturating_sub(window)..end]);
        }
        prop_assert_eq!(stored(&f), &chat[..chat.len() - 1]);
        prop_assert_eq!(f.app.conversations(&Scope::default()).unwrap().len(), 1);
    }
}

#[test]
fn a_history_brings_back_nothing_that_was_replaced_and_its_event_has_only_what_is_new() {
    let f = musician();
    let editor = f.editor();
    let learn = |texts: &[&str]| {
        let taken = tell(&editor, texts);
        f.app.extract_urgent(&Cancel::default()).unwrap();
        (taken.resent, editor.outcome(taken.visit).unwrap().memories.len())
    };
    assert_eq!(learn(&["Hello.", "- Hello!", OBOE]), (0, 1));
    assert_eq!(learn(&["Hello.", "- Hello!", OBOE, "- Since when?", "Ages."]), (3, 0));
    assert_eq!(learn(&["Guess what.", "- What?", HARP]), (0, 1));
    assert_eq!(learn(&["Hello.", "- Hello!", OBOE, "- Since when?", "Ages.", "- Good.", "Bye."]), (5, 0));
    assert_eq!(learn(&["Hello.", "- Hello!", OBOE]), (3, 0));
    assert_eq!(editor.texts(), ["User plays the harp."]);

    assert_eq!(learn(&[OBOE]), (0, 1));
    assert_eq!(editor.texts(), ["User plays the oboe."]);
}

#[test]
fn words_that_are_said_anew_are_stored_and_a_retry_is_not() {
    assert_eq!(stored_after(&[&["A"], &["A"], &["B"], &["A"]]), ["A", "B", "A"]);
    assert_eq!(stored_after(&[&["A", "- a"], &["B", "- b"], &["A", "- a"]]), ["A", "- a", "B", "- b"]);
    assert_eq!(stored_after(&[&["A", "- a"], &["B"], &["A", "- again?"]]), ["A", "- a", "B", "A", "- again?"]);
    assert_eq!(stored_after(&[&["A"], &["B"], &["B", "- b", "A"]]), ["A", "B", "- b", "A"]);
    let sessions: [&[&str]; 2] = [&["A", "- More?", "No."], &["B", "- More?", "No."]];
    assert_eq!(stored_after(&sessions), sessions.concat());
}

#[test]
fn a_history_is_known_though_it_is_pieced_together_or_has_a_turn_put_in() {
    assert_eq!(stored_after(&[&["A"], &["B"], &["A", "- a", "B", "- b", "C"]]), ["A", "B", "- b", "C"]);
    let noted = stored_after(&[&["A", "- a", "B"], &["Notes", "A", "- a", "B", "- b", "C"]]);
    assert_eq!(noted, ["A", "- a", "B", "Notes", "- b", "C"]);
}

#[test]
fn an_answer_is_stored_after_its_question_though_the_chat_has_branched() {
    let branched = stored_after(&[&["A", "- Why?", "B"], &["A", "- Why?", "C"]]);
    assert_eq!(branched, ["A", "- Why?", "B", "- Why?", "C"]);
    let greeted = stored_after(&[&["- Hello?"], &["- Hello?", "A"], &["- Hello?", "B"]]);
    assert_eq!(greeted, ["- Hello?", "A", "- Hello?", "B"]);
}

#[test]
fn a_history_is_one_clients_in_one_scope() {
    let f = Fixture::new();
    let (editor, other) = (f.editor(), f.client("other", Rights::of_profile(&Scope::default())));
    let history = ["A", "- a", "B"];
    tell(&editor, &history);
    let run = Within { run_id: Some("2".into()), ..Within::default() };
    assert_eq!(editor.add(Offer::new(Offering::Messages(turns(&history)), run)).unwrap().resent, 0);
    assert_eq!(tell(&other, &history).resent, 0);
}

#[test]
fn a_history_does_not_bring_back_an_erased_conversation() {
    let f = Fixture::new();
    let editor = f.editor();
    tell(&editor, &["Quillon", "- Who?"]);
    let id = f.app.conversations(&Scope::default()).unwrap()[0].id;
    f.app.erase(&ErasureTarget::Conversation(id), None).unwrap();
    tell(&editor, &["Quillon", "- Who?", "Never mind."]);
    assert_eq!(stored(&f), ["Never mind."]);

    f.app.erase(&ErasureTarget::Everything, None).unwrap();
    assert_eq!(f.engine.vault.read(|db| db.last_telling("me")), Ok(None));
    assert_eq!(f.app.check().unwrap().faults, [""; 0]);
}

#[test]
fn a_history_that_is_kept_as_written_brings_back_nothing_that_was_replaced() {
    let f = Fixture::new();
    let editor = f.editor();
    let oboe = f.app.memory(editor.remember(OBOE)).unwrap();
    f.change(&oboe, |memory| memory.standing.superseded_at = Some(memory.created_at));
    let taken = editor.add(Offer::new(Offering::Verbatim(turns(&[OBOE, HARP])), Within::default())).unwrap();
    assert_eq!((taken.withheld[0].0, editor.texts()), (0, vec![HARP.to_owned()]));
    editor.remember(OBOE);
    assert_eq!(editor.texts(), [HARP, OBOE]);
}
