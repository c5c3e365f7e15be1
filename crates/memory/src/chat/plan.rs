//! Works out a reply up to its first word: carries out an order, gathers notes, and answers from them or makes a prompt.

use rosemary_core::{Memory, Message, Result, Role, text};
use rosemary_models::{Cancel, Turn};
use rosemary_reading::chat::{Asked, BEARS, LIKELY, Order, Purpose, SURE, period_recalled, restated};
use rosemary_reading::has_first_person;

use super::answer::{Answer, Answerer};
use super::gather::{Breadth, Gatherer};
use super::note::{Note, Origin, best_bearing};
use super::reckoning::Reckoner;
use super::{Exchange, attached, items, lookup, order, prompt, standing};
use crate::dialogue::ChatRequest;
use crate::engine::Engine;
use crate::overview;
use crate::relatives::Introduction;

#[derive(Default)]
pub struct ReplyPlan {
    /// The paragraphs that open the reply: what came of an order, and a checked answer.
    pub said: Vec<String>,
    /// What the model goes on from, if it has anything to add.
    pub prompt: Option<Vec<Turn>>,
    pub offered: Vec<Memory>,
    /// What the reply rests on.
    notes: Vec<Note>,
}

impl ReplyPlan {
    /// `on_work` is told of a step that takes more than a few seconds.
    pub fn new(
        engine: &Engine,
        request: &ChatRequest,
        exchange: &Exchange,
        on_work: &mut dyn FnMut(&'static str),
        cancel: &Cancel,
    ) -> Result<Self> {
        let (models, mut plan, mut message) = (&*engine.models, Self::default(), exchange.text.as_str());
        let Exchange { in_view, earlier, .. } = exchange;
        if message.is_empty() {
            plan.said.push(if request.private { attached::NOT_KEPT } else { attached::KEPT }.into());
            return Ok(plan);
        }
        let asked = Asked::read(models, message, cancel)?;
        let mut gatherer = Gatherer { engine, scope: &request.scope, asked, in_view, earlier, cancel };
        if let Some(order) = Order::read(models, message, &asked, cancel)? {
            let outcome = order::obey(&gatherer, request, exchange, &order)?;
            (plan.said, plan.offered, message) =
                (vec![outcome.reply], outcome.offered, message[order.end..].trim_start());
            if !text::says_something(message) {
                return Ok(plan);
            }
            gatherer.asked = Asked::read(models, message, cancel)?;
            if gatherer.asked.purpose == Purpose::Talk || gatherer.asked.purpose.is_order() {
                return Ok(plan);
            }
        }

        // "What is this?" is about the photo, which only a free reply has in view.
        if !exchange.photos.is_empty() && gatherer.asked.purpose.asks_memory() {
            gatherer.asked.purpose = Purpose::Advice;
        }
        let (purpose, today) = (gatherer.asked.purpose, engine.now().day);
        let standing = if request.use_memory { standing::memories(engine, &request.scope)? } else { Vec::new() };
        let standing_notes = Vec::from_iter(standing.iter().map(|memory| Note::of_memory(memory.clone(), today)));
        if !request.use_memory && purpose.asks_memory() && (earlier.is_empty() || purpose == Purpose::Overview) {
            plan.said.push("I don't know, since memory is off in this chat.".into());
        } else if request.use_memory
            && exchange.photos.is_empty()
            && let Some(Answer { text, notes }) = from_memory(gatherer, message, &standing_notes, on_work)?
        {
            plan.said.push(text);
            plan.notes = notes;
        } else {
            let question =
                if gatherer.asked.follows_up { after_last_exchange(earlier, message) } else { message.to_owned() };
            if request.use_memory && purpose != Purpose::General {
                plan.notes = gatherer.background(&question)?;
            }
            if request.use_memory && purpose != Purpose::Talk {
                plan.notes.extend(gatherer.others_behind(&question)?);
            }
            let text = prompt::request(message, purpose, !plan.notes.is_empty());
            let turns = prompt::turns(earlier, &standing, &plan.notes, &text, today);
            plan.prompt = Some(prompt::again(turns, exchange.rejected.as_deref()));
            let stored = exchange.photos.iter().filter(|_| !request.private);
            plan.notes.extend(stored.map(|photo| Note::of_excerpt(photo, 0..photo.content.len())));
            plan.notes.extend(standing_notes);
        }
        Ok(plan)
    }

    /// Each memory and each message once.
    pub fn given(&self) -> (Vec<Memory>, Vec<Message>) {
        let (mut memories, mut excerpts) = (Vec::<Memory>::new(), Vec::<Message>::new());
        for note in &self.notes {
            match &note.origin {
                Origin::Memory(memory) if memories.iter().all(|known| known.id != memory.id) => {
                    memories.push((**memory).clone())
                }
                Origin::Excerpt(message, _) => match excerpts.iter_mut().find(|known| known.id == message.id) {
                    Some(known) => known.content += &format!(" … {}", note.text),
                    None => excerpts.push(Message { content: note.text.clone(), ..(**message).clone() }),
                },
                Origin::Memory(_) | Origin::InView(_) => {}
            }
        }
        // A reply that may say who someone is must go with the memory that told it.
        let said = text::fold(&self.said.concat());
        for note in &self.notes {
            let is_added = |words: &String| said.contains(&text::fold(words)) && !note.text.contains(words);
            for Introduction { relative, memory } in &note.introductions {
                let is_used = self.prompt.is_some() || is_added(&relative.name) || is_added(&relative.relation);
                if is_used && memories.iter().all(|known| known.id != memory.id) {
                    memories.push(memory.clone());
                }
            }
        }
        (memories, excerpts)
    }
}

/// `None` if the message is no question for memory. "What does Ida do?" reads like one for general knowledge, so such a
/// question is tried on memory first.
fn from_memory(
    mut gatherer: Gatherer,
    message: &str,
    standing: &[Note],
    on_work: &mut dyn FnMut(&'static str),
) -> Result<Option<Answer>> {
    let Gatherer { engine, asked, earlier, cancel, .. } = gatherer;
    let (models, today) = (&*engine.models, engine.now().day);
    let least = match asked.purpose {
        purpose if purpose.asks_memory() => 0.0,
        Purpose::General if asked.may_ask_memory => LIKELY,
        // With no notes, the model would make up an answer to "what do I pay the sweep".
        Purpose::General if has_first_person(message) && gatherer.has_related(message)? => SURE,
        _ => return Ok(None),
    };
    // The head misses many a "her" that points back, so the last exchange is always shown.
    let turns = if asked.follows_up { 4 } else { 2 };
    let question = match asked.purpose {
        Purpose::Overview => message.to_owned(),
        _ => restated(models, message, &earlier[earlier.len().saturating_sub(turns)..], cancel)?,
    };
    if question != message && asked.purpose != Purpose::Reply {
        let again = Asked::read(models, &question, cancel)?;
        gatherer.asked = if again.purpose.asks_memory() && again.purpose != Purpose::Reply { again } else { asked };
    }
    let answerer = Answerer { models, question: &question, standing, today, cancel };
    let answer = answer(gatherer, &answerer, on_work)?;
    Ok(Some(answer).filter(|it| it.chance() >= least))
}

/// What the user said goes first. A document or another person answers only where that bears less on the question.
fn answer(gatherer: Gatherer, answerer: &Answerer, on_work: &mut dyn FnMut(&'static str)) -> Result<Answer> {
    const SETTLED: f32 = 0.9;
    let own = own_answer(gatherer, answerer, on_work)?;
    if gatherer.asked.purpose == Purpose::Overview || own.chance() >= SETTLED {
        return Ok(own);
    }
    if own.notes.is_empty() && gatherer.asked.purpose == Purpose::Lookup && gatherer.asked.may_ask_reply {
        let gatherer = Gatherer { asked: Asked { purpose: Purpose::Reply, ..gatherer.asked }, ..gatherer };
        let Answer { text, notes } = own_answer(gatherer, answerer, on_work)?;
        if best_bearing(&notes) >= BEARS {
            return Ok(Answer { text: format!("From an earlier reply of mine: {text}"), notes });
        }
    }
    // "What did I tell you about it?" reads like a question about a reply.
    if own.notes.is_empty() && gatherer.asked.purpose == Purpose::Reply {
        let gatherer = Gatherer { asked: Asked { purpose: Purpose::Lookup, ..gatherer.asked }, ..gatherer };
        let answer = own_answer(gatherer, answerer, on_work)?;
        if answer.chance() >= LIKELY {
            return Ok(answer);
        }
    }
    let others = gatherer.others_answering(answerer.question)?;
    Ok(if best_bearing(&others) > own.chance() { answerer.cite(others)?.unwrap_or(own) } else { own })
}

fn own_answer(gatherer: Gatherer, answerer: &Answerer, on_work: &mut dyn FnMut(&'static str)) -> Result<Answer> {
    let Gatherer { engine, scope, .. } = gatherer;
    match gatherer.asked.purpose {
        Purpose::Overview => {
            let Some(period) = period_recalled(answerer.question, engine.now().day) else {
                return Ok(Answer::overview(overview::of_user(engine, scope)?, engine.now().day));
            };
            let (notes, period) = (gatherer.recap(period)?, period.in_words());
            Ok(match notes.is_empty() {
                true => Answer { text: format!("I don't know. I have no memory of {period}."), notes },
                false => Answer::listing(format!("This is what I have of {period}:"), notes),
            })
        }
        Purpose::Amount | Purpose::Time => {
            on_work("Working it out from your memories");
            Reckoner { gatherer, answerer }.answer()
        }
        Purpose::List => {
            on_work("Gathering every match");
            items::list(&gatherer, answerer)
        }
        Purpose::Reply => answerer.repeat(gatherer.answering(answerer.question, Breadth::BEST)?),
        _ => lookup::answer(&gatherer, answerer),
    }
}

/// "And how old is she?" is searched for and judged after the question and the answer before it.
fn after_last_exchange(earlier: &[(Role, String)], message: &str) -> String {
    const TURN_CHARS: usize = 140;
    let turns =
        earlier[earlier.len().saturating_sub(2)..].iter().map(|(_, turn)| turn.chars().take(TURN_CHARS).collect());
    turns.chain([message.to_owned()]).collect::<Vec<String>>().join(" ")
}
