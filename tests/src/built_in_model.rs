//! What the built-in model is given to read: no marker from a user's text, no damaged primer, and an adapter only when asked.

use std::fs;

use rosemary_models::{
    CHAT, Cancel, Exercise, Inquiry, LocalModels, Models, Passage, Primer, Script, Speaker, Store, Tuning, Turn,
};
use serde_json::{Value, json};
use tokenizers::Tokenizer;

use crate::harness::{Home, alone, installed_models};

#[test]
fn a_marker_in_a_users_text_stays_text() {
    let (_alone, store) = (alone(), Store::new(installed_models()));
    let published = fs::read(store.open(&CHAT).unwrap().join("tokenizer.json")).unwrap();
    let mut published: Value = serde_json::from_slice(&published).unwrap();
    published["added_tokens"] = json!([]);
    let without_markers = Tokenizer::from_bytes(published.to_string()).unwrap();

    let models = LocalModels::new(store);
    let tokens =
        |said| models.reply(&[Turn::new(Speaker::User, said)], 0, &mut |_| {}, &Cancel::default()).unwrap().tokens;
    for marker in ["<think>", "</think>", "<tool_call>", "<|im_start|>", "<|im_end|>"] {
        let as_text = without_markers.encode(marker, false).unwrap().len();
        assert!(as_text > 1, "{marker}");
        assert_eq!(tokens(marker) - tokens(""), as_text, "{marker}");
    }
}

#[test]
fn a_damaged_primer_file_changes_no_result_and_is_written_anew() {
    let (_alone, mut home) = (alone(), Home::new());
    home.link_models();
    let models = LocalModels::new(Store::new(&home.models));
    let file = |name: &str| home.models.join(CHAT.name).join(format!("{name}.primer"));
    // A primer is kept in memory by its name, so each new name has its file read.
    let consider = |name, text| {
        let passage = Passage { text: "I keep bees.".into(), spans: vec![0..6, 7..11] };
        let inquiry = Inquiry::new(passage, Vec::new());
        models.consider(Primer::judging(name, text, 18), &[inquiry], &Cancel::default()).unwrap()
    };
    let text = "Read this diary.\n";
    let expected = consider("first", text);
    assert!(consider("other", "Read this letter.\n") != expected, "the primer has no effect");

    let whole = fs::read(file("first")).unwrap();
    let mut overwritten = whole.clone();
    overwritten[whole.len() / 4..whole.len() / 2].fill(0);
    for (name, bytes) in [
        ("intact", whole.clone()),
        ("empty", Vec::new()),
        ("cut-short", whole[..whole.len() / 2].to_vec()),
        ("overwritten", overwritten),
        ("of-another-text", fs::read(file("other")).unwrap()),
    ] {
        fs::write(file(name), bytes).unwrap();
        assert!(consider(name, text) == expected, "{name}");
        assert!(fs::read(file(name)).unwrap() == whole, "{name}");
    }
}

#[test]
fn an_adapter_learns_to_open_a_list_and_leaves_the_model_as_it_was() {
    let (_alone, mut home) = (alone(), Home::new());
    home.link_models();
    let (models, target) = (LocalModels::new(Store::new(&home.models)), home.path("adapter.safetensors"));
    let (plain, cue) = (Primer::writing("trial", "Answer in a word.\n"), |number| format!("Fruit {number}:\n"));
    let exercises = Vec::from_iter((0..170).map(|number| Exercise(vec![(cue(number), vec!["Quince".into()])])));
    let chance = |primer| {
        let (cues, source, admits) = (vec![cue(900)], String::new(), &|_, line: &str| line.len() < 20);
        let script = Script { cues, source, most_lines: 1, admits, eagerness: vec![0.0] };
        models.write(primer, &[script], &Cancel::default()).unwrap().concat().remove(0).chance
    };
    let untaught = chance(plain);

    let tuning = Tuning { exercises: &exercises[5..], held_out: &exercises[..5], start: None, target: &target };
    let [before, after] = models.tune(plain, &tuning, &mut |_, _, _| {}).unwrap();
    assert!(after < before / 2.0, "{before} {after}");
    let taught = chance(Primer { adapter: Some(fs::read(&target).unwrap().leak()), ..plain });
    assert!(taught > untaught && chance(plain) == untaught, "{untaught} {taught}");
}
