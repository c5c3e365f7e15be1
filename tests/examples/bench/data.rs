//! Generated memories, messages and questions: the same at every run, and each unlike the others.

use rosemary_memory::{Category, Memory, Moment, Scope};
use serde_json::json;

use crate::Outcome;

const PEOPLE: [&str; 10] =
    ["sister", "brother", "neighbour", "cousin", "manager", "aunt", "dentist", "landlord", "niece", "teacher"];
const PASTIMES: [&str; 10] =
    ["chess", "pottery", "rowing", "archery", "baking", "fencing", "sewing", "climbing", "sailing", "painting"];
const TOWNS: [&str; 10] = ["Porto", "Leeds", "Ghent", "Turin", "Lyon", "Bergen", "Krakow", "Malmo", "Graz", "Bilbao"];
const THINGS: [&str; 7] = ["bicycle", "kettle", "violin", "tent", "camera", "telescope", "canoe"];

/// The `number`th of a thousand combinations.
fn parts(number: usize) -> (&'static str, &'static str, &'static str) {
    (PEOPLE[number % 10], PASTIMES[number / 10 % 10], TOWNS[number / 100 % 10])
}

/// Neighbouring numbers share no part.
fn scattered(number: usize) -> (&'static str, &'static str, &'static str) {
    parts(number * 137)
}

pub fn memories(count: usize) -> Outcome<Vec<Memory>> {
    let claim = Some(serde_json::from_value(json!({"subject": "other", "kind": "event", "weight": "detail"}))?);
    let memory = |(person, pastime, town)| {
        let (text, now) = (format!("User's {person} once tried {pastime} in {town}."), Moment::now());
        let mut memory = Memory::new(text, Scope::default(), now, now.time);
        (memory.claim, memory.categories, memory.entities) = (claim, vec![Category::Hobbies], vec![String::from(town)]);
        memory
    };
    Ok((0..count).map(parts).map(memory).collect())
}

/// One conversation a line, each of one statement.
pub fn conversations(numbers: std::ops::Range<usize>) -> String {
    numbers
        .map(|number| json!({"messages": [{"role": "user", "content": statement(number)}]}).to_string() + "\n")
        .collect()
}

pub fn note(number: usize) -> String {
    let (person, _, town) = scattered(number);
    format!("User lent a {} to their {person} in {town}.", THINGS[number % THINGS.len()])
}

pub fn statement(number: usize) -> String {
    let ((person, pastime, town), thing) = (scattered(number), THINGS[number % THINGS.len()]);
    match number % 3 {
        0 => format!("I bought a {thing} in {town} last week, and my {person} already wants to borrow it."),
        1 => format!("My {person} teaches {pastime} in {town} now. Any tips for a first lesson?"),
        _ => format!("I started {pastime} lessons in {town} yesterday."),
    }
}

pub fn question(number: usize) -> String {
    let (person, pastime, _) = scattered(number);
    format!("Where did my {person} try {pastime}?")
}

/// It recalls memories, and its reply streams.
pub fn request_for_advice(number: usize) -> String {
    let (person, pastime, _) = scattered(number);
    format!("Suggest a birthday present for my {person}, who enjoys {pastime}.")
}
