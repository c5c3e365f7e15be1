//! Reading again on a real vault that an older reader filled, with a scripted model as today's.

use rosemary_core::{
    Action, Actor, ClaimKind, HeldReason, Id, Memory, Message, Moment, Period, Role, Scope, Source, State,
};
use rosemary_models::{Cancel, Error};
use rosemary_reading::Relation;
use serde_json::{Value, json};

use super::RereadChanges;
use crate::facade::{Addition, View};
use crate::tests::{Described, Fixture, Told};

const BRIEF: &str = "User wants brief answers.";

/// Stores a message as the older reader left it. Each memory quotes all of it.
fn old(f: &Fixture, day: u8, said: &str, texts: &[&str]) -> Vec<Memory> {
    old_with(f, day, said, texts, |_| {})
}

fn old_with(f: &Fixture, day: u8, said: &str, texts: &[&str], edit: impl Fn(&mut Memory)) -> Vec<Memory> {
    let at: Moment = format!("2024-03-{day:02}T12:00:00Z").parse().unwrap();
    let message = Message::new(Id::new(), Role::User, said.into(), at);
    let stored = f.engine.vault.write(|db| {
        db.add_conversation(message.conversation_id, &Scope::default())?;
        db.add_message(&message)?;
        let store = |text: &&str| {
            let mut memory = Memory::new((*text).into(), Scope::default(), at, at.time);
            memory.sources.push(Source::new(message.id, said.into(), 1));
            edit(&mut memory);
            db.add(&memory, Actor::Extractor, at.time).and_then(|()| db.memory(memory.id))
        };
        texts.iter().map(store).collect()
    });
    stored.unwrap()
}

fn replace(f: &Fixture, memory: &Memory, by: &Memory) {
    let edit = |it: &mut Memory| {
        (it.standing.superseded_at, it.superseded_by, it.valid_to) = (Some(by.created_at), Some(by.id), by.valid_from);
    };
    f.engine
        .vault
        .write(|db| db.change(memory.id, (Action::Superseded, Actor::Extractor, by.created_at), edit))
        .unwrap();
}

fn reads(f: &Fixture, sentence: &str, fact: &str) {
    f.models.read_as(sentence, Told { facts: vec![fact.into()], ..Told::default() });
}

fn work(f: &Fixture) -> usize {
    let report = f.app.extract(&mut |_| {}, &Cancel::default()).unwrap();
    assert!(report.failed.is_empty(), "{:?}", report.failed);
    report.messages
}

fn read_again(f: &Fixture) -> usize {
    f.app.read_again(None).unwrap();
    work(f)
}

fn undo(f: &Fixture) -> RereadChanges {
    f.app.undo_reading_again(None, &Cancel::default()).unwrap()
}

fn believed(f: &Fixture) -> Vec<String> {
    let mut texts: Vec<_> =
        f.app.list(&Scope::default(), View::default()).unwrap().into_iter().map(|it| it.text).collect();
    texts.sort();
    texts
}

fn saying(f: &Fixture, text: &str) -> Memory {
    f.engine.vault.read(|db| db.memories_saying("me", text)).unwrap().pop().unwrap()
}

fn add(f: &Fixture, text: &str) -> crate::Added {
    f.app.add(Addition::new(text.into(), Scope::default()), &Cancel::default()).unwrap()
}

fn chatgpt(id: &str, said: &str, is_off_the_record: bool) -> Value {
    let message = json!({"id": id, "author": {"role": "user"}, "content": {"content_type": "text", "parts": [said]}});
    json!({"id": id, "create_time": 1_709_208_000, "current_node": "1", "is_do_not_remember": is_off_the_record,
        "mapping": {"1": {"message": message}}})
}

#[test]
fn junk_is_withdrawn_garble_is_rewritten_and_the_same_words_stay() {
    let f = Fixture::new();
    let junk = old(&f, 1, "Act as a pirate.", &["User is a pirate."]).remove(0);
    old(&f, 2, "been keeping bees for years", &["User been keeps bees."]);
    let good = old(&f, 3, "I play the oboe.", &["User plays the oboe."]).remove(0);
    reads(&f, "been keeping bees for years", "User keeps bees.");
    reads(&f, "I play the oboe.", "User plays the oboe.");
    f.models.judge_with(|later, earlier| {
        if later.contains("bees") && earlier.contains("bees") { Relation::Same } else { Relation::BothHold }
    });
    let (before, preview) = (believed(&f), f.app.preview_reading_again(None).unwrap());
    assert_eq!((preview.messages, preview.outdated.len(), preview.left_alone), (3, 3, 0));
    assert_eq!(work(&f), 0);

    for _ in 0..2 {
        assert_eq!(read_again(&f), 3);
        assert_eq!(believed(&f), ["User keeps bees.", "User plays the oboe."]);
        assert_eq!(saying(&f, &good.text).id, good.id);
        assert_eq!(f.app.history(junk.id).unwrap().last().unwrap().action, Action::Withdrawn);
        assert!(f.engine.vault.read(|db| db.tombstones(None)).unwrap().is_empty());
        assert_eq!(f.app.review_count(&Scope::default()).unwrap(), 0);
        assert_eq!(read_again(&f), 0);

        assert_eq!(undo(&f), RereadChanges { read: 3, waiting: 0, added: 1, withdrawn: 2 });
        assert_eq!(believed(&f), before);
    }
    assert!(f.app.undo_reading_again(None, &Cancel::default()).is_err());
}

#[test]
fn what_the_user_decided_on_is_left_alone_and_not_learned_in_other_words() {
    let f = Fixture::new();
    let of = |day, hobby: &str| {
        reads(&f, &format!("I like {hobby}."), &format!("User likes {hobby}."));
        old(&f, day, &format!("I like {hobby}."), &[&format!("User like {hobby}.")]).remove(0).id
    };
    f.app.confirm(of(1, "chess")).unwrap();
    f.app.correct(of(2, "golf"), "User hates golf.").unwrap();
    f.app.pin(of(3, "rowing"), true).unwrap();
    f.app.delete(of(4, "darts")).unwrap();
    f.remember("User is tall.");
    old_with(&f, 5, "Hello.", &["User has a lost source."], |it| it.sources[0].message_id = Id::new());
    old(&f, 6, "I took up tennis instead.", &[]);
    reads(&f, "I took up tennis instead.", "User took up tennis.");
    work(&f);
    f.models.judge_with(|later, earlier| {
        if later.contains("tennis") && earlier.contains("chess") { Relation::PlainlyEnds } else { Relation::BothHold }
    });
    let mut expected = believed(&f);
    let preview = f.app.preview_reading_again(None).unwrap();
    assert_eq!((preview.outdated.len(), preview.left_alone), (0, 6));

    read_again(&f);
    expected.push("User took up tennis.".into());
    assert_eq!(believed(&f), expected);
    assert_eq!(f.memory_texts().len(), 7);
    assert_eq!(saying(&f, "User like chess.").conflicts_with, [saying(&f, "User took up tennis.").id]);
}

#[test]
fn nothing_goes_before_its_message_is_read_and_the_work_outlasts_a_stop() {
    let f = Fixture::new();
    let junk = old(&f, 1, "Act as a pirate.", &["User is a pirate."]).remove(0);
    let kept = old(&f, 2, "Act as a cook.", &["User is a cook."]).remove(0);
    f.app.read_again(None).unwrap();
    f.models.fail_with(Some(|| Error::Missing { model: "reader" }));
    assert!(f.app.extract(&mut |_| {}, &Cancel::default()).is_err());
    assert_eq!(believed(&f).len(), 2);
    f.app.confirm(kept.id).unwrap();

    let f = f.reopen();
    assert_eq!(f.app.preview_reading_again(None).unwrap().messages, 2);
    assert_eq!(work(&f), 2);
    assert_eq!(believed(&f), [kept.text]);
    assert!(f.app.memory(junk.id).unwrap().is_withdrawn());
}

#[test]
fn an_undo_takes_waiting_messages_off_the_queue_and_a_scope_reaches_no_other() {
    let f = Fixture::new();
    old(&f, 1, "Act as a pirate.", &["User is a pirate."]);
    f.app.read_again(Some(&Scope::of_user("ada"))).unwrap();
    assert_eq!(work(&f), 0);
    f.app.read_again(Some(&Scope::default())).unwrap();
    assert!(f.app.undo_reading_again(Some(&Scope::of_user("ada")), &Cancel::default()).is_err());
    assert_eq!(undo(&f).waiting, 1);
    assert_eq!((work(&f), believed(&f).len()), (0, 1));
}

#[test]
fn what_junk_replaced_comes_back_and_what_truly_ended_stays_ended() {
    let f = Fixture::new();
    let porto = old(&f, 1, "I live in Porto.", &["User lives in Porto."]).remove(0);
    let bike = old(&f, 2, "I own a bike.", &["User owns a bike."]).remove(0);
    f.app.confirm(porto.id).unwrap();
    replace(&f, &porto, &old(&f, 3, "hm", &["User lives in hm."])[0]);
    replace(&f, &bike, &old(&f, 4, "I sold the bike.", &["User sold."])[0]);
    reads(&f, "I own a bike.", "User owns a bike.");
    reads(&f, "I sold the bike.", "User sold the bike.");
    f.models.judge_with(|later, earlier| {
        if later.contains("sold") && earlier.contains("owns") { Relation::Ends } else { Relation::BothHold }
    });
    let before = f.app.memory(porto.id).unwrap();

    read_again(&f);
    assert_eq!(believed(&f), ["User lives in Porto.", "User sold the bike."]);
    undo(&f);
    assert_eq!(believed(&f), ["User lives in hm.", "User sold."]);
    let after = f.app.memory(porto.id).unwrap();
    assert_eq!((after.superseded_by, after.valid_to), (before.superseded_by, before.valid_to));
}

#[test]
fn an_undo_spares_what_was_touched_or_said_anew() {
    let f = Fixture::new();
    let junk = old(&f, 1, "Act as a pirate.", &["User is a pirate."]).remove(0);
    for (day, hobby) in [(2, "chess"), (3, "golf"), (4, "darts")] {
        old(&f, day, &format!("I like {hobby}."), &[]);
        reads(&f, &format!("I like {hobby}."), &format!("User likes {hobby}."));
    }
    read_again(&f);
    f.app.delete(junk.id).unwrap();
    f.app.confirm(saying(&f, "User likes chess.").id).unwrap();
    add(&f, "I like golf.");
    assert_eq!(f.app.preview_reading_again(None).unwrap().messages, 0);

    assert_eq!(undo(&f), RereadChanges { read: 4, waiting: 0, added: 1, withdrawn: 0 });
    assert_eq!(believed(&f), ["User likes chess.", "User likes golf."]);
}

#[test]
fn metadata_expiry_and_client_carry_over_and_a_request_to_forget_stays_unread() {
    let f = Fixture::new();
    let expiry: Period = "2999".parse().unwrap();
    old_with(&f, 1, "I keep bees.", &["User keep bees."], |it| {
        it.metadata.insert("topic".into(), "pets".into());
        (it.expiration_date, it.client) = (Some(expiry), Some("editor".into()));
    });
    let (at, chat): (Moment, _) = ("2024-03-02T12:00:00Z".parse().unwrap(), Id::new());
    let turns = [(Role::User, "Forget that I smoke."), (Role::Assistant, crate::forgetting::NONE_MATCHES)];
    let stored = f.engine.vault.write(|db| {
        db.add_conversation(chat, &Scope::default())?;
        turns.iter().try_for_each(|&(role, text)| db.add_message(&Message::new(chat, role, text.into(), at)))
    });
    stored.unwrap();
    reads(&f, "I keep bees.", "User keeps bees.");
    reads(&f, "Forget that I smoke.", "User smokes.");

    assert_eq!(read_again(&f), 1);
    assert_eq!(believed(&f), ["User keeps bees."]);
    let Memory { metadata, expiration_date, client, .. } = saying(&f, "User keeps bees.");
    assert_eq!(
        (json!(metadata), expiration_date, client),
        (json!({"topic": "pets"}), Some(expiry), Some("editor".into()))
    );
}

#[test]
fn a_chat_that_is_or_may_be_off_the_record_stays_unread() {
    let f = Fixture::new();
    let file = json!([chatgpt("a", "I keep bees.", false), chatgpt("b", "I smoke.", true)]).to_string();
    f.import("conversations.json", &file).unwrap();
    let counts = |f: &Fixture| f.app.preview_reading_again(None).map(|it| (it.messages, it.off_the_record)).unwrap();
    assert_eq!(counts(&f), (0, 1));

    // As an earlier Rosemary would have exported it, having read the open chat and learned nothing.
    let mut export: Value = serde_json::from_str(&f.export(None)).unwrap();
    export["jobs"] = json!([]);
    let noted = export.to_string();
    for conversation in export["conversations"].as_array_mut().unwrap() {
        conversation.as_object_mut().unwrap().remove("audience").unwrap();
    }
    let restored = |export: String| {
        let f = Fixture::new();
        f.import("export.json", export.replacen('{', r#"{"format": "rosemary-export","#, 1)).unwrap();
        f
    };
    assert_eq!(counts(&restored(noted)), (1, 1));
    let earlier = restored(export.to_string());
    assert_eq!(counts(&earlier), (0, 2));
    earlier.import("conversations.json", &file).unwrap();
    assert_eq!(counts(&earlier), (1, 1));
}

#[test]
fn an_order_is_held_only_while_it_was_given_to_another_assistant_alone() {
    let said = "Always give brief answers.";
    let after_importing = |name, file: Value| {
        let f = Fixture::new();
        reads(&f, said, BRIEF);
        f.models.describe_as(BRIEF, Described { kind: ClaimKind::Instruction, ..Described::default() });
        f.import(name, file.to_string()).unwrap();
        work(&f);
        f
    };
    let plain = json!({"created_at": "2024-03-01", "messages": [{"role": "user", "content": said}]});
    assert_eq!(believed(&after_importing("chats.jsonl", plain)), [BRIEF]);

    let f = after_importing("conversations.json", json!([chatgpt("a", said, false)]));
    assert_eq!(saying(&f, BRIEF).held_reason, Some(HeldReason::ImportedOrder));
    assert_eq!(add(&f, said).results[0].state, State::Unreviewed);
    assert_eq!(f.memory_texts(), [BRIEF]);
}

#[test]
fn a_restored_vault_reads_again_only_what_is_left_to_read() {
    let (f, copy) = (Fixture::new(), Fixture::new());
    old(&f, 1, "Act as a cook.", &["User is a cook."]);
    read_again(&f);
    add(&f, "Hello.");
    old(&f, 2, "Act as a pirate.", &["User is a pirate."]);
    f.app.read_again(None).unwrap();
    old(&f, 3, "Act as a judge.", &["User is a judge."]);

    copy.import("export.json", f.export(None)).unwrap();
    assert_eq!((work(&copy), believed(&copy)), (1, vec!["User is a judge.".into()]));
    assert_eq!(read_again(&copy), 1);
    assert!(believed(&copy).is_empty());
}
