//! Search and chat, through the command and with the real models.

use serde_json::Value;

use crate::harness::{Home, alone};

fn home_with(memories: &[&str]) -> Home {
    let home = Home::new();
    memories.iter().for_each(|memory| drop(home.run(&["add", "--verbatim", memory])));
    home
}

fn best(home: &Home, query: &str) -> Value {
    home.results(&["search", query]).first().map_or(Value::Null, |hit| hit["memory"].clone())
}

fn ask(home: &Home, question: &str) -> (String, usize) {
    let answer = home.run(&["chat", "--private", question]);
    (answer["reply"].as_str().unwrap().to_owned(), answer["used"].as_array().unwrap().len())
}

#[test]
fn a_question_finds_its_memory_by_meaning_or_by_a_code_and_an_unrelated_one_finds_nothing() {
    let memories =
        ["User plays the oboe.", "User works as a welder.", "User's booking is ZK-40913.", "User has a cat."];
    let home = home_with(&memories);
    for (query, memory) in ["Which instrument?", "What is my job?", "zk-40913", "Do I have pets?"].iter().zip(memories)
    {
        assert_eq!(best(&home, query), memory, "{query}");
    }
    for query in ["Why is the sky blue?", "site:https://example.org \"NOT\" (a OR b)* 🙂"] {
        assert_eq!(best(&home, query), Value::Null, "{query}");
    }
    let reranked = home.results(&["search", "--rerank", "--explain", "--threshold", "0", "What do I work as?"]);
    assert!(reranked[0]["explanation"]["shares"]["rerank"].as_f64().unwrap() > 0.0);
    assert_eq!(reranked[0]["memory"], memories[1]);
    home.refuses(&["search", " "], &["query"]);
    home.refuses(&["search", "cat", "--filter", r#"{"memory": {"like": "cat"}}"#], &["like"]);
}

#[test]
fn the_multilingual_embedder_finds_a_memory_across_languages() {
    let home = home_with(&["User plays the violin.", "User works as a dentist."]);
    home.run(&["models", "use", "multilingual"]);
    assert_eq!(best(&home, "Spiele ich Geige?"), "User plays the violin.");
    assert_eq!(best(&home, "Soy dentista"), "User works as a dentist.");
}

#[test]
fn the_chat_gives_the_current_fact_the_past_one_on_request_and_no_guess() {
    let (_alone, home) = (alone(), Home::new());
    home.run(&["add", "--at", "2019-04-02", "I live in Ghent. My sister is called Ottilie."]);
    home.run(&["add", "--at", "2024-06-10", "I live in Turku now."]);
    let (now, before) = (ask(&home, "Where do I live?").0, ask(&home, "Where did I live before?").0);
    assert!(now.contains("Turku") && !now.contains("Ghent"), "{now}");
    assert!(before.contains("Ghent"), "{before}");
    let then = ask(&home, "Where did I live in 2021?").0;
    assert!(then.contains("Ghent") && !then.contains("Turku"), "{then}");
    for question in ["What is my blood group?", "What is my brother's name?"] {
        let reply = ask(&home, question).0;
        assert!(reply.starts_with("I don't know"), "{question} {reply}");
    }
    let (general, used) = ask(&home, "What is the capital of Belgium?");
    assert!(general.contains("Brussels") && used == 0, "{general}");
}

#[test]
fn what_is_dictated_is_confirmed_and_what_is_to_be_forgotten_is_only_offered() {
    let (_alone, home) = (alone(), Home::new());
    home.run(&["chat", "Remember that my bike lock hangs behind the boiler."]);
    let memory = home.results(&["list"]).remove(0);
    assert_eq!(memory["state"], "confirmed");
    assert!(ask(&home, "Where is my bike lock?").0.contains("boiler"));
    assert_eq!(home.run(&["chat", "Forget what I said about my bike lock."])["offered"][0]["id"], memory["id"]);
    assert_eq!(home.results(&["list"]), [memory]);
}
