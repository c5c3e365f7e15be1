//! "Remember that…" and "Forget that…".

use super::*;
use crate::View;

fn believed(fixture: &Fixture) -> Vec<Memory> {
    fixture.app.list(&Scope::default(), View::default()).unwrap()
}

#[test]
fn remember_stores_a_confirmed_memory_with_its_source() {
    let fixture = Fixture::new();
    let answer = send(&fixture, &ask("Please remember that I keep bees.")).unwrap();
    let memory = believed(&fixture).remove(0);
    assert_eq!((memory.text.as_str(), memory.state), ("User keeps bees.", crate::State::Confirmed));
    assert_eq!((memory.sources.len(), fixture.app.queue().unwrap().waiting), (1, 0));
    assert!(answer.reply.contains("keeps bees"), "{}", answer.reply);
}

#[test]
fn remember_says_so_when_it_stores_nothing() {
    let fixture = Fixture::new();
    let private = ChatRequest { private: true, ..ask("Remember that I keep bees.") };
    assert!(send(&fixture, &private).unwrap().reply.contains("stored nothing"));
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
    let answer = send(&fixture, &ask("Forget that I keep bees.")).unwrap();
    assert_eq!((&answer.offered[..], believed(&fixture).len()), (&[bees.clone()][..], 2));
    assert!(answer.reply.contains("until you delete") && fixture.app.queue().unwrap().waiting == 0);
    let turn = transcript(&fixture.engine, answer.conversation_id.unwrap()).unwrap().remove(1);
    assert_eq!((turn.offered, turn.used), (vec![bees], vec![]));

    let answer = send(&fixture, &ask("Forget my address")).unwrap();
    assert!(answer.offered.is_empty() && answer.reply.contains("nothing was deleted"));
}

#[test]
fn what_follows_a_request_to_forget_is_still_queued() {
    let fixture = Fixture::new();
    send(&fixture, &ask("Forget that I smoke. I moved to Leeds.")).unwrap();
    let jobs = fixture.engine.vault.read(|db| db.jobs(None)).unwrap();
    assert_eq!(jobs[0].read_to as usize, "Forget that I smoke.".len());
}
