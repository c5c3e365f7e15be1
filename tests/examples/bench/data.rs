//! Generated memories, messages and questions: the same at every run, and each unlike the others.

use serde_json::json;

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

/// A list in the form that Mem0 exports.
pub fn memories(count: usize) -> String {
    let memory =
        |(person, pastime, town)| json!({"memory": format!("User's {person} once tried {pastime} in {town}.")});
    json!({"results": (0..count).map(parts).map(memory).collect::<Vec<_>>()}).to_string()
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
