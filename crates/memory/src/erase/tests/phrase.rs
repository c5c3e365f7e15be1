//! Erasing a phrase, or everything about a name.

use rosemary_core::{ErrorCode, Message, Scope};
use rosemary_vault::{Job, Subject};
use serde_json::json;

use super::{agent, me};
use crate::erase::ErasureTarget;
use crate::tests::Fixture;

fn text(phrase: &str) -> ErasureTarget {
    ErasureTarget::Text(phrase.into())
}

#[test]
fn only_the_sentences_and_memories_that_hold_it_go() {
    let f = Fixture::new();
    let said = f.converse(&me(), &["I row, but I owe Tarnwick money. Money is tight.", "Pay TARNWICK. Rowing is fun."]);
    let row = f.quote(&said[0], "I row", "User rows.");
    f.quote(&said[0], "I owe Tarnwick money", "User owes Tarnwick money.");
    let renamed = f.remember("User met Tarnwick.");
    f.app.correct(renamed.id, "User met someone.").unwrap();

    assert_eq!(f.erase(text("tarnWICK"), None).memories, 2);
    assert!(!f.files_hold("tarnwick"));
    assert_eq!(f.contents(said[0].conversation_id), ["I row, [erased] Money is tight.", "[erased] Rowing is fun."]);
    assert_eq!(f.quotes(&row), ["I row"]);
    assert_eq!(f.admitted("me", "Hello. I owe Tarnwick money. Pay Tarnwick!"), "Hello. [erased]. [erased]!");
}

#[test]
fn every_column_that_holds_it_is_cleared() {
    let f = Fixture::new();
    let said = f.converse(&me(), &["I play the oboe."]);
    let named = Message { name: Some("Tarnwick".into()), external_id: Some("tarnwick-1".into()), ..said[0].clone() };
    let metadata =
        json!({"tarnwick": 1, "from": [{"who": "Mr Tarnwick"}], "app": "notes"}).as_object().unwrap().clone();
    let job = Job::new(Subject::Message(named.id), false);
    let job = Job { metadata: metadata.clone(), error: Some("Cannot read Tarnwick".into()), ..job };
    f.engine.vault.write(|db| db.rewrite_message(&named).and_then(|()| db.put_job(&job))).unwrap();
    let oboe = f.quote(&named, "I play the oboe", "User plays the oboe.");
    f.rewrite(oboe.id, |memory| (memory.metadata, memory.attributed_to) = (metadata, "Tarnwick".into()));

    assert_eq!(f.erase(text("Tarnwick"), None).memories, 0);
    assert!(!f.files_hold("tarnwick"));
    let left = json!({"from": [{"who": "[erased]"}], "app": "notes"});
    assert_eq!(json!(f.app.memory(oboe.id).unwrap().metadata), left);
    assert_eq!(json!(f.engine.vault.read(|db| db.job(job.subject)).unwrap().unwrap().metadata), left);
}

#[test]
fn a_job_stays_queued_only_if_its_message_still_says_something() {
    let f = Fixture::new();
    let said = ["I owe Tarnwick.", "I owe Tarnwick. I row."].map(|text| f.converse(&me(), &[text]).remove(0));
    let [emptied, shortened] = said.map(|message| Subject::Message(message.id));
    f.engine.vault.write(|db| [emptied, shortened].iter().try_for_each(|s| db.put_job(&Job::new(*s, false)))).unwrap();
    f.erase(text("Tarnwick"), None);
    let jobs = f.engine.vault.read(|db| db.jobs(None)).unwrap();
    assert_eq!(jobs.iter().map(|job| job.subject).collect::<Vec<_>>(), [shortened]);
}

#[test]
fn a_phrase_across_two_kept_quotes_still_goes() {
    let f = Fixture::new();
    let said = f.converse(&me(), &["I row Tarn Wick is my club"]);
    let row = f.quote(&said[0], "I row Tarn", "User rows.");
    f.quote(&said[0], "Wick is my club", "User has a club.");
    f.erase(text("tarn wick"), None);
    assert!(!f.files_hold("tarn wick"));
    assert_eq!(f.quotes(&row), ["[erased]"]);
}

#[test]
fn a_deleted_memory_does_not_give_its_quote_back_to_recall() {
    let f = Fixture::new();
    let said = f.converse(&me(), &["Ilka is my sister. She is a nurse."]);
    let nurse = f.quote(&said[0], "She is a nurse.", "Ilka is a nurse.");
    f.app.delete(nurse.id).unwrap();
    f.erase(text("Ilka"), None);
    assert!(!f.files_hold("nurse"));
}

#[test]
fn a_name_takes_its_memories_with_their_quotes_and_echoes() {
    let f = Fixture::new();
    let said = f.converse(&me(), &["Marlo is my sister. She is a midwife. I read Marlowe.", "Midwife is a fine job."]);
    f.quote(&said[0], "She is a midwife.", "User's sister Marlo is a midwife.");
    let reads = f.quote(&said[0], "I read Marlowe", "User reads Marlowe.");
    let target = ErasureTarget::Entity("marlo".into());
    assert_eq!(f.app.preview_erasure(&target, None).unwrap().kept_memories, [f.app.memory(reads.id).unwrap()]);
    f.erase(target, None);
    assert_eq!(f.contents(said[0].conversation_id), ["[erased] I read Marlowe.", "[erased]"]);
    assert!(!f.files_hold("midwife"));
}

#[test]
fn a_phrase_stays_within_its_scope() {
    let f = Fixture::new();
    let scopes = [agent("coach"), me(), Scope::of_user("guest")];
    let stored = scopes.each_ref().map(|scope| {
        let said = f.converse(scope, &["I owe Tarnwick."]);
        f.quote(&said[0], "I owe Tarnwick", "User owes Tarnwick.")
    });
    let left =
        || stored.each_ref().map(|memory| f.app.memory(memory.id).is_ok_and(|now| now.sources == memory.sources));
    assert_eq!(f.erase(text("Tarnwick"), Some(&scopes[0])).messages, 1);
    assert_eq!(left(), [false, true, true]);
    assert_eq!(f.erase(text("Tarnwick"), None).messages, 1);
    assert_eq!(left(), [false, false, true]);
}

#[test]
fn a_phrase_without_words_or_end_is_refused() {
    let f = Fixture::new();
    let memory = f.remember("User rows.");
    for phrase in ["", " \n", ".", &"x".repeat(5_000)] {
        assert_eq!(f.app.erase(&text(phrase), None).unwrap_err().code, ErrorCode::InvalidInput);
    }
    assert_eq!(f.app.memory(memory.id).unwrap(), memory);
}

#[test]
fn a_memory_is_found_by_the_words_that_the_window_shows() {
    let f = Fixture::new();
    f.remember("User lives in Tarnwick.");
    assert_eq!(f.erase(text("you live in Tarnwick"), None).memories, 1);
    assert!(!f.files_hold("tarnwick"));
}
