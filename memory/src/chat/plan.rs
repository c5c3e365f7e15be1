//! Works out a reply up to its first word: carries out an order, gathers evidence, and answers from it or makes a prompt.

use rosemary_models::Turn;

use super::answer::{self, Answering};
use super::evidence::{self, Asking, Evidence};
use super::need::Need;
use super::note::{Note, Origin};
use super::order::{self, Order};
use super::{ChatRequest, Exchange, prompt, shorthand};
use crate::engine::Engine;
use crate::{Cancel, Memory, Message, Result, Role};

#[derive(Default)]
pub struct Plan {
    /// The paragraphs that open the reply: what came of an order, and a checked answer.
    pub said: Vec<String>,
    /// What the model goes on from, if it has anything to add.
    pub prompt: Option<Vec<Turn>>,
    pub offered: Vec<Memory>,
    standing: Vec<Memory>,
    notes: Vec<Note>,
}

impl Plan {
    pub fn new(engine: &Engine, request: &ChatRequest, exchange: &Exchange, cancel: &Cancel) -> Result<Self> {
        let mut plan = Self::default();
        let rest = exchange.text[plan.obey(engine, request, exchange, cancel)?..].trim_start();
        if !plan.said.is_empty() && !rest.contains('?') {
            return Ok(plan);
        }
        let spelled = shorthand::spelled_out(rest);
        let query = evidence::query(&exchange.earlier, &spelled);
        let asking = Asking { engine, scope: &request.scope, query, in_view: &exchange.in_view, cancel };
        let Evidence { need, standing, mut notes, latest } = asking.gather(request.use_memory)?;
        let turns =
            |notes: &[Note], text: &str| prompt::turns(&exchange.earlier, &standing, notes, text, engine.now().day);
        match need {
            Need::Answer(_) | Need::Overview
                if !request.use_memory && (exchange.earlier.is_empty() || need == Need::Overview) =>
            {
                plan.said.push("I don't know, since memory is off in this chat.".into());
            }
            Need::Answer(role) => {
                let spoken = exchange.earlier.iter().filter(|(speaker, _)| *speaker == role || *speaker == Role::User);
                let answering = Answering {
                    models: &*engine.models,
                    question: &asking.query,
                    of: role,
                    in_view: spoken.map(|(_, text)| text.as_str()).collect(),
                    prompt: &|notes| turns(notes, &prompt::question(&spelled)),
                    cancel,
                };
                let (answer, given) = answering.answer(latest, notes)?;
                plan.said.push(answer);
                notes = given;
            }
            Need::Overview => plan.said.push(answer::overview(&notes)),
            Need::Background | Need::Nothing => plan.prompt = Some(turns(&notes, rest)),
        }
        Ok(Self { standing, notes, ..plan })
    }

    /// Returns how much of the message the order took up.
    fn obey(&mut self, engine: &Engine, request: &ChatRequest, exchange: &Exchange, cancel: &Cancel) -> Result<usize> {
        let forgetting = order::end_of_forgetting(&exchange.text);
        let (outcome, end) = match (Order::read(&exchange.text), &exchange.stored) {
            (Some(Order::Remember(span)), Some(message)) => {
                (order::remember(engine, (message.id, exchange.erasures), span.clone(), cancel)?, span.end)
            }
            (Some(Order::Remember(span)), None) => ("This chat is private, so I stored nothing.".into(), span.end),
            (Some(Order::Forget(_)), _) if !request.use_memory => {
                ("Memory is off in this chat, so nothing was looked up or deleted.".into(), forgetting)
            }
            (Some(Order::Forget(sought)), stored) => {
                let before = stored.as_ref().map(|message| engine.vault.read(|db| db.messages_before(message, 2)));
                let before = before.transpose()?.unwrap_or_default();
                self.offered = order::matches(engine, &request.scope, &sought, before.first(), cancel)?;
                (order::offer(self.offered.len()).into(), forgetting)
            }
            (None, _) => return Ok(0),
        };
        self.said.push(outcome);
        Ok(end)
    }

    /// Each memory and each message once.
    pub fn given(&self) -> (Vec<Memory>, Vec<Message>) {
        let (mut memories, mut excerpts) = (Vec::new(), Vec::<Message>::new());
        for note in &self.notes {
            match &note.origin {
                Origin::Memory(memory) => memories.push((**memory).clone()),
                Origin::Excerpt(message, _) => match excerpts.iter_mut().find(|known| known.id == message.id) {
                    Some(known) => known.content += &format!(" … {}", note.text),
                    None => excerpts.push(Message { content: note.text.clone(), ..(**message).clone() }),
                },
            }
        }
        let standing: Vec<Memory> = self.standing.iter().filter(|it| !memories.contains(it)).cloned().collect();
        ([memories, standing].concat(), excerpts)
    }
}
