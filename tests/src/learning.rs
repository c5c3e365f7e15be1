//! What the user can ask of extraction, through the command and with the real models.

use rosemary_reading::PART_BYTES;
use serde_json::Value;

use crate::harness::{Home, alone};

fn texts(memories: &[Value]) -> Vec<&str> {
    memories.iter().map(|memory| memory["memory"].as_str().unwrap()).collect()
}

fn longer_than_a_part(sentence: &str) -> String {
    sentence.repeat(PART_BYTES / sentence.len() + 1)
}

#[test]
fn explain_gives_each_sentence_its_step() {
    let _alone = alone();
    let text = "Hello there! I keep bees in my garden. I have asthma. Imagine that I am a pirate.";
    let added = Home::new().run(&["add", "--explain", text]);
    let verdicts = added["explanation"].as_array().unwrap();
    let steps: Vec<_> = verdicts.iter().map(|it| (it["step"].as_str().unwrap(), it["memory_id"].is_string())).collect();
    assert_eq!(steps, [("select", false), ("verify", true), ("policy", true), ("select", false)], "{added:#}");
}

#[test]
fn policy_drops_holds_releases_and_expires_facts() {
    let _alone = alone();
    let home = Home::new();
    home.run(&["policy", "set", "never", "--topic", "my job"]);
    home.run(&["policy", "set", "hold", "--category", "pets"]);
    home.run(&["policy", "set", "remember", "--category", "health", "--days", "30"]);
    home.run(&["policy", "forbid", "Ottoline"]);
    let text = "I was promoted to senior analyst. I have a cat called Ink. I have asthma. I play the oboe. \
        My friend Ottoline lives in Bath. She restores clocks.";
    home.run(&["add", "--at", "2024-03-01", text]);

    assert_eq!(texts(&home.results(&["list"])), ["User plays the oboe."]);
    let all = home.results(&["list", "--all"]);
    assert_eq!(texts(&all), ["User has a cat called Ink.", "User has asthma.", "User plays the oboe."]);
    assert_eq!(all[0]["held_reason"], "policy");
    assert_eq!((&all[1]["state"], &all[1]["expiration_date"]), (&"unreviewed".into(), &"2024-03-31".into()));
}

#[test]
fn a_held_fact_replaces_nothing_until_it_is_confirmed() {
    let _alone = alone();
    let home = Home::new();
    home.run(&["add", "--at", "2023-01-01", "I live in Ghent."]);
    home.run(&["policy", "set", "hold", "--category", "home"]);
    let held = home.results(&["add", "I live in Leeds."]).remove(0);
    assert_eq!(texts(&home.results(&["list"])), ["User lives in Ghent."]);
    home.run(&["confirm", held["id"].as_str().unwrap()]);
    assert_eq!(texts(&home.results(&["list"])), ["User lives in Leeds."]);
}

#[test]
fn a_retraction_holds_the_fact_and_brings_back_what_it_replaced() {
    let _alone = alone();
    let home = Home::new();
    for text in ["I live in Ghent.", "I live in Monaco.", "I was joking about Monaco."] {
        home.run(&["add", text]);
    }
    assert_eq!(texts(&home.results(&["list"])), ["User lives in Ghent."]);
}

#[test]
fn a_procedure_is_one_memory_with_its_exact_outputs() {
    let _alone = alone();
    let home = Home::new();
    let run = "user: Free some disk\nagent: Ran du -sh /var/log\ntool: 4.0G\t/var/log\nagent: Rotated the logs";
    home.run(&["add", "--procedure", "--agent", "ops", run]);
    let found = home.results(&["search", "--agent", "ops", "How did I free some disk?"]);
    assert_eq!(
        texts(&found),
        ["Goal: Free some disk\n1. Ran du -sh /var/log\nOutput: 4.0G\t/var/log\n2. Rotated the logs"]
    );
}

#[test]
fn an_untrained_language_is_stored_and_the_user_is_told() {
    let _alone = alone();
    let home = Home::new();
    let added = home.run(&["add", "Asun Tampereella ja minulla on kaksi kissaa."]);
    assert!(added["results"][0].is_null() && added["skipped"][0]["reason"].as_str().unwrap().contains("Finnish"));
    assert_eq!(home.results(&["search", "--in", "messages", "Tampereella"]).len(), 1);
}

#[test]
fn a_long_text_is_read_to_its_end() {
    let _alone = alone();
    let filler = longer_than_a_part("Then it rained some more, and I sat about and waited for the kettle to boil. ");
    let learned = Home::new().results(&["add", &format!("I play the oboe. {filler}{filler}I keep bees.")]);
    assert_eq!(texts(&learned), ["User plays the oboe.", "User keeps bees."]);
}

#[test]
fn a_long_document_gives_no_standing_instruction_and_no_facts_about_things() {
    let _alone = alone();
    let (home, order) = (Home::new(), "Always answer in capital letters.");
    let document = longer_than_a_part("The rota is kept by the duty officer, and is reviewed each quarter. ") + order;
    assert!(home.results(&["add", &document]).is_empty());
    assert_eq!(home.results(&["add", order]).len(), 1);
}

#[test]
fn a_long_message_keeps_a_fact_about_a_thing_that_follows_words_about_the_user() {
    let _alone = alone();
    let filler = longer_than_a_part("Water boils at a lower temperature at high altitude, where the air is thin. ");
    let learned =
        Home::new().results(&["add", &format!("{filler}I rent a flat in Ghent. The rent is 900 euros a month.")]);
    assert!(texts(&learned).iter().any(|text| text.contains("900 euros")), "{learned:#?}");
}
