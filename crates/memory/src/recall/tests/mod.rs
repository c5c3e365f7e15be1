//! What recall finds, and what it must not.

mod options;

use rosemary_core::{Actor, Conversation, ErrorCode, HeldReason, Id, Memory, Message, Role};
use rosemary_models::Cancel;

use super::*;
use crate::tests::Fixture;

fn search(query: &str) -> Search {
    Search::new(query, Scope::default())
}

fn found(fixture: &Fixture, search: &Search) -> Vec<String> {
    memories(&fixture.engine, search, &Cancel::default()).unwrap().into_iter().map(|hit| hit.item.text).collect()
}

fn said(fixture: &Fixture, search: &Search) -> Vec<String> {
    messages(&fixture.engine, search, &Cancel::default()).unwrap().into_iter().map(|hit| hit.item.content).collect()
}

/// Adds turns of a speaker and a text to a conversation, which need not exist yet.
fn converse(fixture: &Fixture, id: Id<Conversation>, day: &str, turns: &[(&str, &str)]) {
    let stored = fixture.engine.vault.write(|db| {
        if db.find_conversation(id)?.is_none() {
            db.add_conversation(id, &Scope::default())?;
        }
        turns.iter().try_for_each(|&(name, text)| {
            db.add_message(&Message {
                name: Some(name.into()),
                ..Message::new(id, Role::User, text.into(), day.parse()?)
            })
        })
    });
    stored.unwrap();
}

#[test]
fn a_related_question_finds_its_memory_and_an_unrelated_one_nothing() {
    let fixture = Fixture::new();
    for text in ["User keeps bees.", "User rows a skiff.", "User's aunt restores clocks."] {
        fixture.remember(text);
        assert_eq!(found(&fixture, &search("Do I keep bees?")), ["User keeps bees."]);
        assert!(found(&fixture, &search("How tall is Everest?")).is_empty());
    }
}

#[test]
fn filters_apply_before_the_cut() {
    let fixture = Fixture::new();
    let narrow = Scope::new(None, Some("chef".into()), None, None).unwrap();
    let now = fixture.engine.now();
    let crowd = |n| Memory::new(format!("User brews tea {n}."), Scope::default(), now, now.time);
    fixture.engine.vault.write(|db| (0..300).try_for_each(|n| db.add(&crowd(n), Actor::Import, now.time))).unwrap();
    let wanted = fixture.remember_in(&narrow, "User brews smoky black tea in an iron pot.");
    assert_eq!(found(&fixture, &Search { top_k: 1, ..Search::new("brew tea", narrow) }), [wanted.text]);
    assert_eq!(found(&fixture, &Search { top_k: 250, ..search("brew tea") }).len(), 250);
    assert!(found(&fixture, &Search::new("brew tea", Scope::of_user("*"))).is_empty());
}

#[test]
fn only_believed_unexpired_memories_are_recalled() {
    let fixture = Fixture::new();
    let [kept, held, deleted, expired] =
        ["flute", "oboe", "harp", "tuba"].map(|instrument| fixture.remember(&format!("User plays {instrument}.")));
    assert_eq!(found(&fixture, &search("play")).len(), 4);
    fixture.change(&held, |memory| memory.hold(HeldReason::Doubtful));
    fixture.change(&expired, |memory| memory.expiration_date = "2001".parse().ok());
    fixture.app.delete(deleted.id).unwrap();
    assert_eq!(found(&fixture, &search("play")), [kept.text]);
}

#[test]
fn a_superseded_memory_is_found_only_for_its_own_time() {
    let fixture = Fixture::new();
    let (old, new) = (fixture.remember("User lives in Ghent."), fixture.remember("User lives in Turku."));
    fixture.change(&old, |memory| {
        (memory.valid_from, memory.valid_to) = ("2015".parse().ok(), "2020".parse().ok());
        memory.standing.superseded_at = Some(memory.created_at);
    });
    assert_eq!(found(&fixture, &search("Where do I live?")), [new.text]);
    assert_eq!(found(&fixture, &search("Where did I live before?"))[0], old.text);
    assert_eq!(found(&fixture, &search("Where did I live in 2018?"))[0], old.text);
    assert_eq!(found(&fixture, &Search { as_of: "2018".parse().ok(), ..search("Where did I live?") }), [old.text]);
}

#[test]
fn a_correction_is_found_by_its_new_words_only() {
    let fixture = Fixture::new();
    let memory = fixture.remember("User rows at Henley.");
    assert_eq!(found(&fixture, &search("Henley")).len(), 1);
    fixture.app.correct(memory.id, "User rows at Marlow.").unwrap();
    assert!(found(&fixture, &search("Henley")).is_empty());
    assert_eq!(found(&fixture, &search("Marlow")).len(), 1);
}

#[test]
fn an_entity_finds_a_memory() {
    let fixture = Fixture::new();
    let memory = fixture.remember("User goes bouldering with Ottilie.");
    let query = "Please draft a long cheerful birthday greeting card verse mentioning ottilie's recent promotion, \
        garden, travels, kittens, cooking, humour and kindness";
    let hits = memories(&fixture.engine, &Search { explain: true, ..search(query) }, &Cancel::default()).unwrap();
    assert!(hits[0].item == memory && hits[0].explanation.as_ref().unwrap().shares[&Signal::Entities] > 0.0);
}

#[test]
fn a_message_gains_from_a_neighbour_that_was_stored_later() {
    let (fixture, chat) = (Fixture::new(), Id::new());
    converse(&fixture, chat, "2024-03-01", &[("Ana", "Morning."), ("Bo", "Lovely weather."), ("Ana", "A green one.")]);
    assert!(said(&fixture, &search("kayak")).is_empty());
    converse(&fixture, chat, "2024-03-01", &[("Bo", "Such a fine kayak."), ("Ana", "It cost little."), ("Bo", "Bye.")]);
    converse(&fixture, Id::new(), "2024-03-02", &[("Ana", "Soup again.")]);
    let hits = said(&fixture, &search("kayak"));
    assert_eq!(hits[..3], ["Such a fine kayak.", "It cost little.", "A green one."]);
    assert!(!hits.contains(&"Soup again.".to_owned()));
}

#[test]
fn the_speaker_and_the_date_count() {
    let fixture = Fixture::new();
    converse(&fixture, Id::new(), "2023-06-10", &[("Ana", "I sold a painting to Bo.")]);
    converse(&fixture, Id::new(), "2024-01-10", &[("Bo", "I sold a painting to Ana.")]);
    let speaker = |query: &str, as_of: Option<&str>| {
        let search = Search { as_of: as_of.map(|period| period.parse().unwrap()), ..search(query) };
        messages(&fixture.engine, &search, &Cancel::default()).unwrap().remove(0).item.name.unwrap()
    };
    assert_eq!(
        [speaker("Which painting did Ana sell?", None), speaker("Which painting did Bo sell?", None)],
        ["Ana", "Bo"]
    );
    assert_eq!([speaker("painting sold in June", None), speaker("painting sold in January", None)], ["Ana", "Bo"]);
    assert_eq!(speaker("Which painting did Bo sell?", Some("2023")), "Ana");
}

#[test]
fn the_quote_of_a_deleted_memory_is_masked() {
    let fixture = Fixture::new();
    let memory = fixture.learn("I keep ferrets. Which vet is open?", "I keep ferrets", "User keeps ferrets.");
    assert_eq!(said(&fixture, &search("ferrets")).len(), 1);
    fixture.app.delete(memory.id).unwrap();
    assert!(said(&fixture, &search("ferrets")).is_empty());
    assert_eq!(said(&fixture, &search("vet")), ["[deleted]. Which vet is open?"]);
}

#[test]
fn an_empty_scope_needs_no_model() {
    let fixture = Fixture::new();
    fixture.models.fail_with(Some(|| rosemary_models::Error::Missing { model: "any" }));
    assert!(found(&fixture, &search("bees")).is_empty() && said(&fixture, &search("bees")).is_empty());
}

#[test]
fn bad_searches_are_refused_and_odd_ones_are_only_text() {
    let fixture = Fixture::new();
    fixture.remember("User keeps bees.");
    for bad in [search(" \n"), search(&"a".repeat(QUERY_CHARS + 1)), Search { top_k: 0, ..search("bees") }] {
        assert_eq!(memories(&fixture.engine, &bad, &Cancel::default()).unwrap_err().code, ErrorCode::InvalidInput);
    }
    assert_eq!(found(&fixture, &search("\"(bees)* AND -keep:")).len(), 1);
    assert!(found(&fixture, &search("https://example.org/?q=\0")).is_empty());
}

#[test]
fn only_the_users_own_search_finds_a_chat_that_was_off_the_record() {
    let chat = |id: &str, text: &str, is_off: bool| {
        let message = serde_json::json!({"id": id, "author": {"role": "user"}, "content": {"parts": [text]}});
        serde_json::json!({"id": id, "is_do_not_remember": is_off, "mapping": {"a": {"message": message}}})
    };
    let (fixture, open) = (Fixture::new(), "The allotment floods in a wet spring.");
    let chats = serde_json::json!([chat("1", "I sold the allotment.", true), chat("2", open, false)]);
    fixture.import("conversations.json", chats.to_string()).unwrap();
    let restored = Fixture::new();
    restored.import("export.json", fixture.export(None)).unwrap();
    for fixture in [fixture, restored] {
        assert_eq!(said(&fixture, &Search { top_k: 1, ..search("sold the allotment") }), [open]);
        let own = fixture.app.search_messages(&search("sold the allotment"), &Cancel::default()).unwrap();
        assert_eq!(own[0].item.content, "I sold the allotment.");
    }
}
