//! Recall@k and the mean reciprocal rank, with every signal, with the reranker, and with each signal off.

use std::collections::HashMap;

use rosemary_memory::internal::{App, Signal};
use rosemary_memory::{Cancel, Id, Message, Search};

use crate::Outcome;
use crate::people::{Kind, Person};

const CUTS: [usize; 3] = [1, 3, 10];
const SIGNALS: [Signal; 6] =
    [Signal::Meaning, Signal::Keywords, Signal::Entities, Signal::Context, Signal::Time, Signal::Standing];

pub fn report(app: &App, people: &[Person]) -> Outcome<()> {
    let ways = [(None, false), (None, true)].into_iter().chain(SIGNALS.map(|signal| (Some(signal), false)));
    println!("| Search | Messages: recall@1 | @3 | @10 | MRR | Memories: recall@1 | @3 | @10 | MRR |");
    println!("{}|", "|---".repeat(9));
    for (without, rerank) in ways {
        let (mut messages, mut memories) = (Vec::new(), Vec::new());
        for person in people {
            let names = names(app, person)?;
            for question in person.questions.iter().filter(|question| !question.evidence.is_empty()) {
                let (mut search, cancel) = (Search::new(&question.text, person.scope.clone()), Cancel::default());
                (search.without, search.rerank) = (without, rerank);
                let answers = |id| names.get(&id).is_some_and(|name| question.evidence.contains(name));
                messages.push(app.search_messages(&search, &cancel)?.iter().position(|hit| answers(hit.item.id)));
                // The assistant's words become no memory.
                if question.kind != Kind::Assistant {
                    let hits = app.search_memories(&search, &cancel)?;
                    memories.push(hits.iter().position(|hit| hit.item.sources.iter().any(|it| answers(it.message_id))));
                }
            }
        }
        let usual = if rerank { "Reranked" } else { "Default" };
        let way = without.map_or(usual.into(), |signal| format!("Without {signal:?}"));
        println!("| {way} | {} | {} |", figures(&messages), figures(&memories));
    }
    Ok(())
}

/// What the person's file calls each message.
fn names(app: &App, person: &Person) -> Outcome<HashMap<Id<Message>, String>> {
    let mut names = HashMap::new();
    for conversation in app.conversations(&person.scope)? {
        let messages = app.transcript(&person.scope, conversation.id)?.into_iter().map(|turn| turn.message);
        names.extend(messages.filter_map(|message| Some((message.id, message.external_id?))));
    }
    Ok(names)
}

/// `places` has, for each question, the place of the first hit that answers it.
fn figures(places: &[Option<usize>]) -> String {
    let mean = |worth: &dyn Fn(usize) -> f64| {
        format!("{:.2}", places.iter().flatten().map(|&place| worth(place)).sum::<f64>() / places.len() as f64)
    };
    let recall = CUTS.map(|cut| mean(&|place| f64::from(place < cut)));
    format!("{} | {}", recall.join(" | "), mean(&|place| 1.0 / (place + 1) as f64))
}
