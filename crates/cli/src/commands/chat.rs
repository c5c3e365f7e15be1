//! `chat` and `conversations`: replies stream as they are written, and the message is learned from after.

use anyhow::Result;
use rosemary_memory::{ChatEvent, ChatRequest, Conversation, Message, Reply, Scope};

use super::Invocation;
use super::memories::memories;
use super::queue::report_leftovers;
use crate::arguments::Chat;
use crate::terminal::{Meter, count, note, one_line, stop_if_cancelled, table, write};

impl Invocation {
    pub fn chat(&self, Chat { text, photos, private, no_memory, scope }: Chat) -> Result<()> {
        let mut request = ChatRequest::new(String::new(), scope.or_default()?);
        (request.private, request.use_memory) = (private, !no_memory);
        request.photos = photos;
        match text.or((!request.photos.is_empty()).then(String::new)) {
            Some(text) => self.take_turn(&mut request, text),
            None => self.each_line(
                |text| {
                    if !text.is_empty() {
                        self.take_turn(&mut request, text)?;
                        let app = self.app.clone();
                        std::thread::spawn(move || app.read_ahead());
                    }
                    Ok(())
                },
                |_| Ok(()),
            ),
        }
    }

    pub fn conversations(&self, scope: &Scope) -> Result<()> {
        let row = |each: &Conversation| vec![each.id.to_string(), each.updated_at.local(), one_line(&each.title)];
        self.output.print_all(&self.app.conversations(scope)?, |all| {
            table(&["id", "updated", "title"], all.iter().map(row), "No conversations.")
        })
    }

    /// Leaves `request` ready for the conversation's next turn.
    fn take_turn(&self, request: &mut ChatRequest, text: String) -> Result<()> {
        request.text = text;
        let reply = self.reply(request.clone())?;
        request.follow(&reply);
        if request.private {
            return Ok(stop_if_cancelled(&self.cancel)?);
        }
        let extracted = Meter::spinner("Learning")?.during(|_| self.app.extract_urgent(&self.cancel));
        if let Ok(report) = &extracted
            && report.memories > 0
            && !self.output.json
        {
            note(&format!("Learned {}.", count(report.memories, "memory")));
        }
        report_leftovers(extracted.map_err(Into::into))?;
        Ok(stop_if_cancelled(&self.cancel)?)
    }

    fn reply(&self, request: ChatRequest) -> Result<Reply> {
        let (events, received) = std::sync::mpsc::channel();
        let runtime = tokio::runtime::Builder::new_current_thread().build()?;
        let cancel = self.cancel.clone();
        let forward = move |event| {
            // Nobody is left to read the reply.
            if events.send(event).is_err() {
                cancel.cancel();
            }
        };
        let (reply, streamed) = std::thread::scope(|threads| {
            let printer = threads.spawn(|| self.stream(received));
            let reply = runtime.block_on(self.app.chat(request, forward, self.cancel.clone()));
            (reply, printer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        streamed?;
        let reply = reply?;
        if self.output.json {
            self.output.print(&reply, |_| String::new())?;
        } else if !reply.offered.is_empty() {
            write(&format!("{}\nRun `rosemary delete ID` to delete one.\n", memories(&reply.offered, "")))?;
        }
        Ok(reply)
    }

    /// Prints a reply's text as it comes, and then what the model was given.
    fn stream(&self, events: impl IntoIterator<Item = ChatEvent>) -> Result<()> {
        let mut waiting = Some(Meter::spinner("Thinking")?);
        let mut given = Vec::new();
        for event in events {
            match event {
                ChatEvent::Started { memories, excerpts, .. } => {
                    given.extend(memories.into_iter().map(|memory| format!("recalled: {}", memory.text)));
                    given.extend(excerpts.iter().map(cited));
                }
                ChatEvent::Working { step } => {
                    drop(waiting.take());
                    waiting = Some(Meter::spinner(step)?);
                }
                ChatEvent::Described { photos } if !self.output.json => {
                    drop(waiting.take());
                    for photo in photos {
                        note(&one_line(&format!("{}: {}", photo.source().unwrap_or_default(), photo.content)));
                    }
                    waiting = Some(Meter::spinner("Thinking")?);
                }
                ChatEvent::Text { text } if !self.output.json => {
                    waiting = None;
                    write(&text)?;
                }
                _ => {}
            }
        }
        if waiting.is_none() {
            write("\n")?;
            for text in given {
                note(&format!("  {}", one_line(&text)));
            }
        }
        Ok(())
    }
}

fn cited(excerpt: &Message) -> String {
    match excerpt.source() {
        Some(name) => format!("source: {name}: “{}”", excerpt.content),
        None => format!("recalled: “{}” ({})", excerpt.content, excerpt.created_at.local()),
    }
}
