//! The options of a search, the walk from an entity, and the change of embedder.

use rosemary_core::{Claim, ClaimKind, Weight, Whom};

use super::*;
use crate::facade::{Addition, Keeping};

#[test]
fn a_filter_narrows_memories_and_messages() {
    let fixture = Fixture::new();
    let (green, _) = (fixture.remember("User brews green tea."), fixture.remember("User brews tea."));
    fixture.app.pin(green.id, true).unwrap();
    converse(&fixture, Id::new(), "2024-03-01", &[("Ana", "Tea at four."), ("Bo", "Tea at five.")]);
    let filtered = |filter: &str| Search { filter: Some(filter.parse().unwrap()), ..search("tea") };
    assert_eq!(found(&fixture, &filtered(r#"{"pinned": true}"#)), [green.text]);
    assert_eq!(said(&fixture, &filtered(r#"{"NOT": [{"name": "Ana"}]}"#)), ["Tea at five."]);
    let refused = messages(&fixture.engine, &filtered(r#"{"pinned": true}"#), &Cancel::default()).unwrap_err();
    assert!(refused.message.contains("pinned"), "{refused}");
}

#[test]
fn known_at_gives_the_words_and_the_memories_of_that_time() {
    let fixture = Fixture::new();
    let (now, then) = (fixture.engine.now(), "2020-05-01".parse::<Moment>().unwrap());
    let memory = Memory::new("User rows at Henley.".into(), Scope::default(), then, then.time);
    fixture.engine.vault.write(|db| db.add(&memory, Actor::User, then.time)).unwrap();
    fixture.app.correct(memory.id, "User rows at Marlow.").unwrap();
    fixture.remember("User rows on Sundays.");
    let known = |at| found(&fixture, &Search { known_at: Some(at), ..search("row") });
    assert_eq!(known("2021-01-01".parse().unwrap()), ["User rows at Henley."]);
    assert!(known("2019-01-01".parse().unwrap()).is_empty());
    assert_eq!(known(Moment { time: fixture.engine.now().time, ..now }).len(), 2);
}

#[test]
fn the_threshold_and_show_expired_widen_a_search() {
    let fixture = Fixture::new();
    let (bees, _) = (fixture.remember("User keeps bees."), fixture.remember("User rows a skiff."));
    assert_eq!(found(&fixture, &Search { threshold: 0.0, ..search("bees") }).len(), 2);
    fixture.change(&bees, |memory| memory.expiration_date = "2001".parse().ok());
    assert!(found(&fixture, &search("bees")).is_empty());
    assert_eq!(found(&fixture, &Search { show_expired: true, ..search("bees") }), [bees.text]);
    assert!(memories(&fixture.engine, &Search { threshold: 1.5, ..search("bees") }, &Cancel::default()).is_err());
}

#[test]
fn standing_breaks_ties_and_does_not_outweigh_relevance() {
    let fixture = Fixture::new();
    let said = |text: &str, day: &str| {
        let addition = Addition::new(text.into(), Scope::default());
        let addition = Addition { keeping: Keeping::Verbatim, at: day.parse().ok(), ..addition };
        fixture.app.add(addition, &Cancel::default()).unwrap().results.remove(0)
    };
    let (recent, old) = (fixture.remember("User plays oboe."), said("User plays harp.", "2010-01-01"));
    let (older, plan) = (said("User plays flute.", "2009-01-01"), said("User plays tuba.", "2011-01-01"));
    fixture.app.pin(older.id, true).unwrap();
    fixture.change(&plan, |memory| {
        memory.claim = Some(Claim {
            kind: ClaimKind::Plan,
            time: "2012".parse().ok(),
            subject: Whom::User,
            slot: None,
            weight: Weight::Detail,
            born: None,
        })
    });
    assert_eq!(found(&fixture, &search("play"))[2..], [old.text.clone(), plan.text.clone()]);
    fixture.app.pin(recent.id, true).unwrap();
    assert_eq!(found(&fixture, &search("play"))[0], recent.text);
    assert_eq!(found(&fixture, &search("play tuba"))[0], plan.text);
}

#[test]
fn an_explanation_has_shares_that_make_a_whole_and_shows_the_reranker() {
    let fixture = Fixture::new();
    fixture.remember("User keeps bees.");
    fixture.remember("User keeps hens.");
    let best = |rerank| {
        let search = Search { explain: true, rerank, threshold: 0.0, ..search("keep bees") };
        memories(&fixture.engine, &search, &Cancel::default()).unwrap().remove(0).explanation.unwrap().shares
    };
    assert!(best(false)[&Signal::Rerank] == 0.0 && best(true)[&Signal::Rerank] > 0.0);
    assert!((best(true).values().map(|share| share.abs()).sum::<f32>() - 1.0).abs() < 1e-5);
}

#[test]
fn a_code_and_a_word_of_chinese_or_japanese_are_found_by_keyword() {
    let fixture = Fixture::new();
    let texts = ["User's locker is QX-7741.", "我每天在图书馆学习", "私は京都に住んでいます"];
    texts.iter().for_each(|text| drop(fixture.remember(text)));
    for (query, text) in ["qx-7741", "图书馆", "京都"].into_iter().zip(texts) {
        assert_eq!(found(&fixture, &Search { without: Some(Signal::Meaning), ..search(query) }), [text]);
    }
}

#[test]
fn related_walks_one_hop_at_a_time_over_believed_memories() {
    let fixture = Fixture::new();
    let [_, second, _] = ["User sails with Ottilie and Bram.", "User met Bram in Ghent.", "User visited Turku."]
        .map(|text| fixture.remember(text));
    let walk = |hops| -> Vec<Vec<String>> {
        let steps = related(&fixture.engine, &Scope::default(), "ottilie", hops).unwrap();
        steps.into_iter().map(|step| step.entities.into_iter().map(|entity| entity.name).collect()).collect()
    };
    assert_eq!(walk(1), [["Ottilie"], ["Bram"]]);
    assert_eq!(walk(5), [["Ottilie"], ["Bram"], ["Ghent"]]);
    fixture.app.delete(second.id).unwrap();
    assert_eq!(walk(5), [["Ottilie"], ["Bram"]]);
    assert_eq!(related(&fixture.engine, &Scope::default(), "Ghent", 1).unwrap_err().code, ErrorCode::NotFound);
    assert_eq!(related(&fixture.engine, &Scope::default(), "Bram", 0).unwrap_err().code, ErrorCode::InvalidInput);
}

#[test]
fn a_change_of_embedder_survives_a_restart_and_search_works_meanwhile() {
    let fixture = Fixture::new();
    for n in 0..300 {
        converse(&fixture, Id::new(), "2024-03-01", &[("Ana", &format!("Parcel {n} came."))]);
    }
    fixture.remember("User keeps bees.");
    let before = fixture.app.embedder().unwrap().embedder;
    fixture.app.choose_embedder("Multilingual").unwrap();
    let cancel = Cancel::default();
    let stopped = fixture.app.reembed(
        &mut |progress| {
            if progress.done > 0 {
                cancel.cancel();
            }
        },
        &cancel,
    );
    assert!(stopped.is_err());

    let fixture = fixture.reopen();
    let status = fixture.app.embedder().unwrap();
    assert!(status.embedder == before && status.next.is_some());
    fixture.remember("User sells bees.");
    assert_eq!(found(&fixture, &search("bees")).len(), 2);
    fixture.app.reembed(&mut |_| {}, &Cancel::default()).unwrap();
    let done = fixture.app.embedder().unwrap();
    assert_eq!((Some(done.embedder), done.next), (status.next, None));
    assert_eq!(found(&fixture, &search("bees")).len(), 2);
    assert_eq!(said(&fixture, &search("parcel 217"))[0], "Parcel 217 came.");
    assert_eq!(fixture.app.choose_embedder("klingon").unwrap_err().code, ErrorCode::InvalidInput);
}
