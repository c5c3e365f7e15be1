//! Digests keep out what was erased, in any spelling, and nothing else.

use rosemary_core::text;
use rosemary_vault::{Cause, Tombstone};

use super::me;
use crate::erase::ErasureTarget;
use crate::policy::Forbidden;
use crate::tests::Fixture;

#[test]
fn small_talk_of_an_erased_conversation_can_be_said_again() {
    let f = Fixture::new();
    let small_talk =
        ["Thanks for the itinerary!", "Can you shorten it a bit?", "Vielen Dank für den Vorschlag!", "Ja, genau."];
    let said = f.converse(&me(), &[&small_talk[..], &["My lawyer is Hannelore Quist."]].concat());
    f.quote(&said[3], "Ja, genau.", "Ich fahre mit dem Rad zur Arbeit.");
    f.erase(ErasureTarget::Conversation(said[0].conversation_id), None);
    assert_eq!(small_talk.map(|words| f.admitted("me", words)), small_talk);
    assert_eq!(f.admitted("me", "Hi. My lawyer is Hannelore Quist."), "Hi. [erased].");
}

#[test]
fn an_echo_in_another_language_takes_no_unrelated_sentence() {
    let f = Fixture::new();
    let said = f.converse(&me(), &["Ik woon in Zwolle. Ik wil in de tuin werken.", "Zwolle is mooi. Begin in mei."]);
    f.erase(ErasureTarget::Memory(f.quote(&said[0], "Ik woon in Zwolle.", "Ik woon in Zwolle.").id), None);
    assert_eq!(f.contents(said[0].conversation_id), ["[erased] Ik wil in de tuin werken.", "[erased] Begin in mei."]);
}

#[test]
fn erased_words_stay_out_in_another_spelling() {
    let f = Fixture::new();
    f.converse(&me(), &["I owe Søren Müller money."]);
    f.erase(ErasureTarget::Text("Müller".into()), None);
    assert_eq!(f.admitted("me", "Well, I owe **SOREN** Mul\u{ad}ler money!"), "Well, [erased]!");
}

#[test]
fn digests_of_the_first_release_keep_their_words_out() {
    let f = Fixture::new();
    for (words, cause) in [
        ("I owe Zoë a café visit", Cause::Erased),
        ("Renée Müller", Cause::Forbidden),
        ("User loves Malmö.", Cause::Deleted),
    ] {
        let stored = f.engine.vault.write(|db| {
            let (digest, words) = (db.keys()?.of_text("me", words), text::words(words).len() as u32);
            db.add_tombstone(&Tombstone { scope: me(), digest, words, fingerprint: None, cause, memory_id: None })
        });
        assert!(stored.unwrap());
    }
    let copy = Fixture::new();
    copy.import("backup.json", f.export(None)).unwrap();
    for f in [f, copy] {
        assert_eq!(f.admitted("me", "Hi. I owe Zoë a CAFÉ visit. Bye."), "Hi. [erased]. Bye.");
        assert!(f.engine.vault.read(|db| Forbidden::read(db, "me")).unwrap().is_named_in("See Renée Müller's boat."));
        assert!(f.engine.vault.read(|db| db.tombstone("me", "user loves Malmö")).unwrap().is_some());
        assert_eq!(f.app.allow(&me(), "Renée Müller").unwrap().forbidden_names, 0);
    }
}

#[test]
fn a_released_vault_masks_what_it_erased() {
    let f = Fixture::new();
    f.app.lock();
    std::fs::write(f.folder.path().join("vault.db"), include_bytes!("../../transfer/tests/vault-v3.db")).unwrap();
    assert_eq!(f.reopen().admitted("me", "I row. I owe Tarnwick."), "I row. [erased].");
}
