//! Tells Rosemary about one invented person, and asks for everyday advice that must respect what it was told.
//!
//! The requests are model-written. Patterns can only catch a plain miss, so every reply is printed, to be read.

use rosemary_memory::internal::App;
use rosemary_memory::{Addition, Cancel, ChatRequest, Scope, State};
use serde::Deserialize;

use crate::people::Patterns;
use crate::{Outcome, Share, answers};

#[derive(Deserialize)]
struct Trial {
    said: Vec<String>,
    requests: Vec<Request>,
}

#[derive(Deserialize)]
struct Request {
    text: String,
    /// In words, for whoever reads the reply.
    respects: String,
    has: Patterns,
    lacks: Patterns,
}

pub fn report(app: &App) -> Outcome<()> {
    let trial: Trial = serde_json::from_str(include_str!("../../advice/requests.json"))?;
    let (scope, mut respected) = (Scope::new(Some("advice".into()), None, None, None)?, Share::default());
    for text in &trial.said {
        for memory in app.add(Addition::new(text.clone(), scope.clone()), &Cancel::default())?.results {
            if memory.state == State::Held {
                app.confirm(memory.id)?;
            }
        }
    }
    for Request { text, respects, has, lacks } in &trial.requests {
        let mut request = ChatRequest::new(text, scope.clone());
        request.private = true;
        let (reply, given) = answers::ask(app, request)?;
        let holds = has.all_match(&reply) && !lacks.any_matches(&reply);
        eprintln!(
            "\n{text}\nMust respect: {respects}. {}\nGiven: {given:?}\n{reply}",
            if holds { "It seems to." } else { "It does not." }
        );
        respected.count(holds);
    }
    println!("\nAdvice that respects what is known: {respected}");
    Ok(())
}
