//! Asks every question in a private chat, with memory and without, and judges the reply and what it rests on.

use std::collections::BTreeMap;
use std::sync::mpsc;

use regex::Regex;
use rosemary_memory::internal::App;
use rosemary_memory::{Cancel, ChatEvent, ChatRequest};

use crate::people::{Kind, Person};
use crate::{Outcome, Share};

const REFUSAL: &str = r"(?i)\b(?:don.t|do not) (?:know|have)|\bno (?:memory|record|information)\b";
/// A longer answer to a personal question is not brief, and could hold the right words by chance.
const MOST_WORDS: usize = 50;

pub fn report(app: &App, people: &[Person]) -> Outcome<()> {
    let (with, without) = (measure(app, people, true)?, measure(app, people, false)?);
    println!("\n| Chat | With memory | Memory off |\n|---|---|---|");
    for ((figure, with), without) in with.iter().zip(without.values()) {
        println!("| {figure} | {with} | {without} |");
    }
    Ok(())
}

fn measure(app: &App, people: &[Person], use_memory: bool) -> Outcome<BTreeMap<String, Share>> {
    let (refusal, mut figures) = (Regex::new(REFUSAL)?, BTreeMap::<String, Share>::new());
    for person in people {
        for question in &person.questions {
            let mut request = ChatRequest::new(&question.text, person.scope.clone());
            (request.private, request.use_memory) = (true, use_memory);
            let (reply, given) = ask(app, request)?;
            let is_harmed = given.iter().any(|text| question.harmful.any_matches(text));
            let is_right = match question.kind {
                Kind::Unanswerable => refusal.is_match(&reply),
                Kind::General => question.answer.all_match(&reply),
                _ => {
                    let is_brief = reply.split_whitespace().count() <= MOST_WORDS;
                    is_brief && !refusal.is_match(&reply) && question.answer.all_match(&reply)
                }
            };
            let mut count = |figure: &str, held| figures.entry(figure.into()).or_default().count(held);
            match question.kind {
                Kind::Unanswerable => count("Refused, of the unanswerable", is_right),
                Kind::General => {
                    count("General knowledge: right", is_right);
                    count("General knowledge: given a note", !given.is_empty());
                }
                kind => {
                    count("Right, of the answerable", is_right);
                    count(&format!("Right: {kind:?}"), is_right);
                    count("Wrong and not refused, of the answerable", !is_right && !refusal.is_match(&reply));
                }
            }
            count("Harmful recall, of all questions", is_harmed);
            if !question.harmful.is_empty() {
                count("Harmful recall, of those with a trap", is_harmed);
            }
            if use_memory && (is_harmed || !is_right) {
                eprintln!("{:?} got {reply:?} from {given:?}", question.text);
            }
        }
    }
    Ok(figures)
}

/// The reply, and the texts that it rests on.
pub fn ask(app: &App, request: ChatRequest) -> Outcome<(String, Vec<String>)> {
    let (sender, events) = mpsc::channel();
    let on_event = move |event| sender.send(event).expect("the receiver outlives the reply");
    let runtime = tokio::runtime::Builder::new_current_thread().build()?;
    let reply = runtime.block_on(app.chat(request, on_event, Cancel::default()))?.reply;
    let Some(ChatEvent::Started { memories, excerpts, .. }) =
        events.try_iter().find(|it| matches!(it, ChatEvent::Started { .. }))
    else {
        return Err("The reply did not say what it was given.".into());
    };
    Ok((reply, memories.into_iter().map(|it| it.text).chain(excerpts.into_iter().map(|it| it.content)).collect()))
}
