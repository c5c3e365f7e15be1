//! Times replies while the background is at work, as it is in the window.

use std::sync::mpsc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rosemary_memory::{Cancel, ChatEvent, ChatRequest, Scope};
use rosemary_models::own::{OwnFormat, OwnModel};
use rosemary_models::{CHAT, Format, Store, Turn};

use crate::report::Samples;
use crate::{Bench, Outcome, data, wait_until};

pub const REPLY_TOKENS: usize = 24;
const CONVERSATIONS: usize = 4;
const TURNS: usize = 3;
const QUESTIONS: usize = 5;
const INTERRUPTIONS: usize = 8;
/// Each interruption comes this much later in a batch than the one before, so that they meet different models.
const LATER: Duration = Duration::from_millis(300);

impl Bench {
    pub fn time_conversations(&self) -> Outcome<()> {
        let file = Store::new(&self.folders.models).open(&CHAT)?.join("model.gguf");
        let format = OwnModel { name: CHAT.name.into(), file }.format()?;
        let [mut first, mut follow_up, mut answer, mut whole, mut new, mut noted] = <[Samples; 6]>::default();
        for conversation in 0..CONVERSATIONS {
            let mut request = ChatRequest::new("", Scope::default());
            for turn in 0..TURNS {
                request.text = data::request_for_advice(conversation * TURNS + turn);
                let time = self.time_to_text(&mut request)?;
                // As while the user reads the reply and writes the next message.
                wait_until("the reading ahead", || self.watched.record().has_read_ahead)?;
                let record = self.watched.record();
                noted.add_count(record.size.tokens - tokens_without_notes(&format, &record.prompt)?);
                if turn == 0 {
                    first.add_time(time);
                } else {
                    follow_up.add_time(time);
                    whole.add_count(record.size.tokens);
                    new.add_count(record.size.new_tokens);
                }
            }
        }
        for question in 0..QUESTIONS {
            answer.add_time(self.time_to_text(&mut private(data::question(question)))?);
        }
        first.print("Time to first token, first turn", "ms");
        follow_up.print("Time to first token, follow-up turn", "ms");
        answer.print("Time to a whole checked answer", "ms");
        noted.print("Prompt tokens added by memory", "tokens");
        whole.print("Prompt of a follow-up turn", "tokens");
        new.print("Read for a follow-up turn", "tokens");
        Ok(())
    }

    /// From the sending of a message to the return of the background's last call of a model.
    pub fn time_interruptions(&self) -> Outcome<()> {
        let mut delays = Samples::default();
        for interruption in 0..INTERRUPTIONS {
            wait_until("extraction", || self.watched.record().is_background_busy)?;
            sleep(LATER * interruption as u32);
            wait_until("extraction", || self.watched.record().is_background_busy)?;
            let (sent, watched, cancel) = (Instant::now(), self.watched.clone(), Cancel::default());
            let ((sender, ended), stop) = (mpsc::channel(), cancel.clone());
            let on_event = move |_| {
                // The background may go on as soon as the chat has ended, so the chat waits here.
                let is_stopped = wait_until("the interruption", || !watched.record().is_background_busy).is_ok();
                sender.send(watched.record().background_ended.filter(|_| is_stopped)).unwrap_or_default();
                stop.cancel();
            };
            self.runtime.block_on(self.app.chat(private(data::request_for_advice(interruption)), on_event, cancel))?;
            delays.add_time(ended.recv()?.ok_or("Extraction did not stop.")?.saturating_duration_since(sent));
        }
        delays.print("Chat interrupts extraction", "ms");
        Ok(())
    }

    /// Leaves `request` ready for the next turn.
    pub fn time_to_text(&self, request: &mut ChatRequest) -> Outcome<Duration> {
        let (sent, (sender, times)) = (Instant::now(), mpsc::channel());
        let on_event = move |event| {
            if matches!(event, ChatEvent::Text { .. }) {
                sender.send(sent.elapsed()).unwrap_or_default();
            }
        };
        let reply = self.runtime.block_on(self.app.chat(request.clone(), on_event, Cancel::default()))?;
        request.follow(&reply);
        Ok(times.recv()?)
    }
}

pub fn private(text: String) -> ChatRequest {
    let mut request = ChatRequest::new(text, Scope::default());
    request.private = true;
    request
}

fn tokens_without_notes(format: &OwnFormat, prompt: &[Turn]) -> Outcome<usize> {
    let bare = |turn: &Turn| match turn.text.split_once("Notes:\n").zip(turn.text.split_once("End of notes.")) {
        Some(((before, _), (_, after))) => Turn::new(turn.speaker, [before, after].concat()),
        None => turn.clone(),
    };
    Ok(format.prompt(&prompt.iter().map(bare).collect::<Vec<_>>())?.len())
}
