//! Which words of earlier chats a question about the user is given, and which it never is.

use super::*;
use crate::extract::Purpose;
use crate::{About, Handling, Rule};

const QUESTION: &str = "Where do my ferrets sleep?";
const SAID: &str = "My ferrets sleep in a hammock";

fn recalling() -> Fixture {
    let fixture = Fixture::new();
    fixture.models.read_messages_as(Purpose::Recall);
    fixture
}

/// The notes for a question, which is asked in private.
fn given(fixture: &Fixture, question: &str) -> Vec<String> {
    let (request, mut texts) = (ChatRequest { private: true, ..ask(question) }, Vec::new());
    let mut collect = |event| {
        if let ChatEvent::Started { memories, excerpts, .. } = event {
            texts.extend(memories.into_iter().map(|it| it.text).chain(excerpts.into_iter().map(|it| it.content)));
        }
    };
    reply(&fixture.engine, &request, &mut collect, &Cancel::default()).unwrap();
    texts
}

/// Leaves the message unread by extraction.
fn tell(fixture: &Fixture, text: &str) {
    fixture.models.read_messages_as(Purpose::Talk);
    send(fixture, &ask(text)).unwrap();
    fixture.models.read_messages_as(Purpose::Recall);
}

#[test]
fn what_was_just_said_in_another_chat_is_given_as_one_sentence_and_recorded() {
    let fixture = recalling();
    tell(&fixture, &format!("Good morning. {SAID}. Nice day."));
    assert_eq!(given(&fixture, QUESTION), [format!("{SAID}.")]);
    let answer = send(&fixture, &ask(QUESTION)).unwrap();
    let turn = transcript(&fixture.engine, answer.conversation_id.unwrap()).unwrap().remove(1);
    assert_eq!(answer.used, [Used::Message { id: turn.excerpted[0].id }]);
}

#[test]
fn a_held_deleted_expired_or_corrected_memory_does_not_return_as_an_excerpt() {
    let withdrawals: [fn(&Fixture, &Memory); 4] = [
        |fixture, memory| fixture.change(memory, |it| it.hold(HeldReason::Doubtful)),
        |fixture, memory| fixture.change(memory, |it| it.expiration_date = "2001".parse().ok()),
        |fixture, memory| drop(fixture.app.delete(memory.id).unwrap()),
        |fixture, memory| drop(fixture.app.correct(memory.id, "User's ferrets sleep in a drawer.").unwrap()),
    ];
    for withdraw in withdrawals {
        let fixture = recalling();
        let memory = fixture.learn(&format!("{SAID}."), SAID, "User's ferrets sleep in a hammock.");
        tell(&fixture, "Last night the ferrets went to sleep in their hammock.");
        assert!(given(&fixture, QUESTION).iter().any(|text| text.contains("Last night")));
        withdraw(&fixture, &memory);
        assert!(!given(&fixture, QUESTION).concat().contains("hammock"), "{:?}", given(&fixture, QUESTION));
    }
}

#[test]
fn a_rule_or_a_forbidden_name_bars_words_that_extraction_has_not_read() {
    let bars: [fn(&Fixture); 2] = [
        |fixture| drop(fixture.app.forbid(&Scope::default(), "Ottilie").unwrap()),
        |fixture| {
            let rule =
                Rule { about: About::Category(Category::ALL[0]), handling: Handling::Never, lifetime_days: None };
            fixture.app.set_rule(&Scope::default(), rule).unwrap();
        },
    ];
    for bar in bars {
        let fixture = recalling();
        tell(&fixture, "My ferrets sleep at Ottilie's.");
        assert_eq!(given(&fixture, QUESTION).len(), 1);
        bar(&fixture);
        assert!(given(&fixture, QUESTION).is_empty());
    }
}

#[test]
fn fiction_pasted_text_and_the_assistants_words_are_no_evidence_of_the_user() {
    let fixture = recalling();
    fixture.models.reply_with("Your ferrets sleep in a boot.");
    tell(&fixture, &format!("Imagine this. {SAID}."));
    tell(&fixture, &format!("Translate this: {SAID}."));
    assert!(given(&fixture, QUESTION).is_empty());
    fixture.models.read_messages_as(Purpose::Reply);
    assert!(given(&fixture, "Where did you say ferrets sleep?")[0].contains("boot"));
}

#[test]
fn a_general_question_is_given_no_memory() {
    let fixture = Fixture::new();
    fixture.remember("User's ferrets sleep all day.");
    assert_eq!(given(&fixture, "How long do ferrets sleep?").len(), 1);
    fixture.models.read_messages_as(Purpose::General);
    assert!(given(&fixture, "How long do ferrets sleep?").is_empty());
}

#[test]
fn a_question_of_what_is_known_lists_the_memories_in_their_own_words() {
    let fixture = Fixture::new();
    let overview = || send(&fixture, &ask("What do you know about me?")).unwrap().reply;
    assert_eq!(overview(), "I have no memories of you yet.");
    fixture.remember("User mends their own nets.");
    assert!(overview().ends_with("\n- User mends their own nets."));
}

#[test]
fn an_answer_that_the_notes_do_not_bear_out_is_not_shown() {
    let fixture = recalling();
    fixture.models.reply_with("They sleep in a drawer.");
    assert!(send(&fixture, &ask(QUESTION)).unwrap().reply.starts_with("I don't know"));
    tell(&fixture, &format!("{SAID}."));
    let answer = send(&fixture, &ask(QUESTION)).unwrap().reply;
    assert!(!answer.contains("drawer"), "{answer}");
}

#[test]
fn erasing_a_memory_takes_the_reply_that_was_given_its_excerpt() {
    let fixture = recalling();
    let memory = fixture.learn(&format!("{SAID}."), SAID, "User owns a hammock.");
    fixture.models.reply_with("Your ferrets sleep in a hammock.");
    assert!(send(&fixture, &ask(QUESTION)).unwrap().reply.contains("hammock"));
    fixture.app.erase(&ErasureTarget::Memory(memory.id), None).unwrap();
    assert!(!stored(&fixture).concat().contains("hammock"), "{:?}", stored(&fixture));
}

#[test]
fn a_question_that_reads_as_general_is_answered_from_memory_if_it_is_about_the_user_or_a_relative() {
    let fixture = Fixture::new();
    fixture.learn("My sister Ida rows.", "My sister Ida rows.", "User's sister Ida rows.");
    fixture.models.read_messages_as(Purpose::General);
    fixture.models.reply_with("It is in Valparaiso.");
    let is_refused = |question| send(&fixture, &ask(question)).unwrap().reply.starts_with("I don't know");
    assert!(is_refused("Where does Ida work?") && is_refused("Am I tall?"));
    assert!(!is_refused("Where did Ida Lupino work?") && !is_refused("Am I allowed to fish here?"));
}
