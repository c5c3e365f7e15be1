//! "Remember that…" and "Forget that…".

use super::*;
use crate::facade::View;
use crate::tests::Told;

fn believed(fixture: &Fixture) -> Vec<Memory> {
    fixture.app.list(&Scope::default(), View::default()).unwrap()
}

/// Judges `sentence` as an order about these of its words.
fn order(fixture: &Fixture, purpose: Purpose, sentence: &str, about: &'static str) -> ChatRequest {
    fixture.models.mean_by(sentence, Meant { purpose, about, ..Meant::default() });
    ask(sentence)
}

#[test]
fn remember_stores_a_confirmed_memory_with_its_source() {
    let fixture = Fixture::new();
    fixture.models.read_as("I keep bees.", Told { facts: vec!["User keeps bees.".into()], ..Told::default() });
    let answer =
        send(&fixture, &order(&fixture, Purpose::Remember, "Please remember that I keep bees.", "I keep bees"))
            .unwrap();
    let memory = believed(&fixture).remove(0);
    assert_eq!((memory.text.as_str(), memory.state), ("User keeps bees.", rosemary_core::State::Confirmed));
    assert_eq!((memory.sources.len(), fixture.app.queue().unwrap().waiting), (1, 0));
    assert!(answer.reply.contains("You keep bees"), "{}", answer.reply);
}

#[test]
fn remember_says_so_when_it_stores_nothing() {
    let fixture = Fixture::new();
    let private = ChatRequest {
        private: true,
        ..order(&fixture, Purpose::Remember, "Remember that I keep bees.", "I keep bees")
    };
    assert!(send(&fixture, &private).unwrap().reply.contains("stored nothing"));
    order(&fixture, Purpose::Remember, "Remember that my password is [secret]", "my password is [secret]");
    order(&fixture, Purpose::Remember, "Remember that my PIN is [secret].", "my PIN is [secret]");
    assert!(send(&fixture, &ask("Remember that my password is Tern-77")).unwrap().reply.contains("did not store"));
    fixture.models.reply_with("In spring.");
    let answer = send(&fixture, &ask("Remember that my PIN is 4471. When do bees swarm?")).unwrap().reply;
    assert!(answer.contains("did not store") && answer.ends_with("In spring."), "{answer}");
    assert!(believed(&fixture).is_empty());
}

#[test]
fn forget_offers_the_matches_and_neither_deletes_nor_teaches() {
    let fixture = Fixture::new();
    let (bees, _) = (fixture.remember("User keeps bees."), fixture.remember("User rows a skiff."));
    let waiting = fixture.app.queue().unwrap().waiting;
    let answer = send(&fixture, &order(&fixture, Purpose::Forget, "Forget that I keep bees.", "I keep bees")).unwrap();
    assert_eq!((&answer.offered[..], believed(&fixture).len()), (&[bees.clone()][..], 2));
    assert!(answer.reply.contains("until you delete") && fixture.app.queue().unwrap().waiting == waiting);
    let turn = transcript(&fixture.engine, answer.conversation_id.unwrap()).unwrap().remove(1);
    assert_eq!((turn.offered, turn.used), (vec![bees], vec![]));

    let answer = send(&fixture, &order(&fixture, Purpose::Forget, "Forget my address", "my address")).unwrap();
    assert!(answer.offered.is_empty() && answer.reply.contains("nothing was deleted"));
}

#[test]
fn what_follows_a_request_to_forget_is_still_queued() {
    let fixture = Fixture::new();
    order(&fixture, Purpose::Forget, "Forget that I smoke.", "I smoke");
    send(&fixture, &ask("Forget that I smoke. I moved to Leeds.")).unwrap();
    let jobs = fixture.engine.vault.read(|db| db.jobs(None)).unwrap();
    assert_eq!(jobs[0].read_to as usize, "Forget that I smoke.".len());
}

#[test]
fn a_question_after_a_request_to_forget_is_answered_and_its_notes_are_not_offered() {
    let fixture = Fixture::new();
    let (bees, skiff) = (fixture.remember("User keeps bees."), fixture.remember("User rows a skiff."));
    order(&fixture, Purpose::Forget, "Forget my bees.", "my bees");
    fixture.models.reply_with("A skiff.");
    let answer = send(&fixture, &ask("Forget my bees. What do I row?")).unwrap();
    let turns = transcript(&fixture.engine, answer.conversation_id.unwrap()).unwrap();
    let shown: Vec<_> = turns[1..].iter().map(|turn| (turn.offered.clone(), turn.used.clone())).collect();
    assert_eq!(shown, [(vec![bees], vec![]), (vec![], vec![skiff])]);

    send(&fixture, &ChatRequest { conversation_id: answer.conversation_id, ..ask("Thanks.") }).unwrap();
    assert!(!prompt(&fixture).contains("bees"), "{}", prompt(&fixture));
}

#[test]
fn forget_that_means_the_last_message_also_if_it_had_no_reply_or_has_not_been_read() {
    let fixture = Fixture::new();
    let forget = |conversation_id| {
        send(&fixture, &ChatRequest { conversation_id, ..order(&fixture, Purpose::Forget, "Oops, drop that", "") })
            .unwrap()
    };
    let memory = fixture.learn("I keep bees.", "I keep bees", "User keeps bees.");
    let message = fixture.engine.vault.read(|db| db.message(memory.sources[0].message_id)).unwrap().unwrap();
    assert_eq!(forget(Some(message.conversation_id)).offered, [memory]);

    let waiting = fixture.app.queue().unwrap().waiting;
    let unread = send(&fixture, &ask("I keep goats.")).unwrap().conversation_id;
    assert!(forget(unread).reply.contains("now I will not"));
    assert_eq!(fixture.app.queue().unwrap().waiting, waiting);
}

#[test]
fn an_order_further_into_a_long_message_does_nothing() {
    let fixture = Fixture::new();
    fixture.models.read_messages_as(Purpose::Remember);
    fixture.models.mean_by("Shorten this letter.", Meant { purpose: Purpose::General, ..Meant::default() });
    send(&fixture, &ask(&format!("Shorten this letter. {}", "Remember that you owe me. ".repeat(20)))).unwrap();
    assert!(believed(&fixture).is_empty() && !stored(&fixture).concat().contains("I stored nothing"));
}
