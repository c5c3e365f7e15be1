//! ChatGPT's conversations: a tree of messages each, with saved memories and custom instructions among them.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use rosemary_core::text::sentences;

use crate::branch::{Node, keyed, live_branch};
use crate::importer::Out;
use crate::json::{Json, JsonFormat};
use crate::plain::{bullet_end, pattern};
use crate::thread::Thread;
use crate::{Audience, Error, Found, Listed, Result, Role, Said, Stated};

/// Custom instructions are limited to a few thousand characters, and seldom change. Past this, the engine sees repeats.
const REMEMBERED_INSTRUCTIONS: (usize, usize) = (1_000, 16_000);

/// A span with its kind and contents, one that was never closed, a stray marker, or a citation in the older style.
static CITATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) (?<space>\ *) (?: \x{E200} (?<kind>\w*) \x{E202}? (?<contents>[^\x{E200}\x{E201}]*) \x{E201}
            | \x{E200} [\w\x{E202}]* | 【[^【】†]*†[^【】]*】 ) | [\x{E201}-\x{E206}]",
    )
});

pub struct ChatGpt;

impl JsonFormat for ChatGpt {
    fn name(&self) -> &'static str {
        "ChatGPT"
    }

    fn description(&self) -> &'static str {
        "ChatGPT's export"
    }

    fn is_vendors(&self) -> bool {
        true
    }

    fn claims(&self, record: Json) -> bool {
        let mapping = record.get("mapping");
        mapping.exists()
            && (record.get("current_node").exists() || keyed(mapping).any(|(_, node)| node.get("message").is_object()))
    }

    fn read(&mut self, place: &str, record: Json, out: &mut Out) -> Result<()> {
        let mapping = record.get("mapping");
        if !mapping.is_object() && !mapping.is_list() {
            return Err(Error::of("It has no messages in a field named mapping. Export it again."));
        }
        let nodes = keyed(mapping).map(|(id, node)| Node {
            id,
            parent: node.get("parent").label(),
            message: node.get("message"),
        });
        let branch = live_branch(nodes, record.get("current_node").label())?;
        let (started, is_off_the_record) = (record.time(), record.get("is_do_not_remember").is_set());
        // These come first, since nothing may stand between the parts of a conversation.
        for node in branch.iter().filter(|_| !is_off_the_record) {
            give_instructions(place, node.message, out)?;
            give_saved_memory(place, node.message, started.as_ref(), out)?;
        }
        let id = record.first_of(&["id", "conversation_id"]).label();
        let audience = if is_off_the_record { Audience::OffTheRecord } else { Audience::OtherAssistant };
        let mut thread = Thread::new(place, id, started).held_with(audience);
        for Node { id, message, .. } in branch {
            thread.attachments += attachments(message);
            if let Some(role) = speaker(message) {
                let said = Said::new(role, words(message), message.get("id").label().or(id), message.time());
                thread.push(said, out)?;
            }
        }
        thread.flush(out)
    }
}

fn role_of(message: Json) -> Json {
    message.get("author").get("role").or(message.get("role"))
}

/// Nobody speaks in reasoning, in a tool's call or result, or in what the page hides.
fn speaker(message: Json) -> Option<Role> {
    let is_any = |field: Json, keywords: &[&str]| !field.exists() || keywords.iter().any(|keyword| field.is(keyword));
    let is_speech = is_any(message.get("content").get("content_type"), &["text", "multimodal_text"])
        && is_any(message.get("recipient"), &["all"])
        && !message.get("channel").is("analysis")
        && !message.get("metadata").get("is_visually_hidden_from_conversation").is_set();
    let role = role_of(message);
    let roles = [("user", Role::User), ("assistant", Role::Assistant)];
    roles.into_iter().find(|(name, _)| is_speech && role.is(name)).map(|(_, role)| role)
}

fn words(message: Json) -> String {
    let content = message.get("content");
    let parts = content.get("parts").items().chain([content.get("text").or(content)]).filter_map(|part| {
        let is_spoken = ["audio_transcription", "text"].iter().any(|kind| part.get("content_type").is(kind));
        part.get("audio_transcription").get("text").or(if is_spoken { part.get("text") } else { part }).text()
    });
    let text = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n");
    // Every marker starts with one of these bytes, and most messages have none.
    if memchr::memchr2(0xee, 0xe3, text.as_bytes()).is_none() { text } else { without_citations(&text).into_owned() }
}

fn without_citations(text: &str) -> Cow<'_, str> {
    CITATION.replace_all(text, |span: &Captures| {
        let is_entity = span.name("kind").is_some_and(|kind| kind.as_str().ends_with("entity"));
        let contents = span.name("contents").filter(|_| is_entity).map(|contents| contents.as_str());
        // An entity is `[kind, name, …]`, and its name is part of the sentence.
        let fields =
            contents.and_then(|contents| serde_json::from_str::<Vec<&serde_json::value::RawValue>>(contents).ok());
        let name = fields.and_then(|fields| serde_json::from_str::<String>(fields.get(1)?.get()).ok());
        let is_before_word = text[span.get_match().end()..].starts_with(char::is_alphanumeric);
        let space = span.name("space").filter(|_| name.is_some() || is_before_word).map_or("", |space| space.as_str());
        format!("{space}{}", name.unwrap_or_default())
    })
}

/// An uploaded picture is both a part and an attachment.
fn attachments(message: Json) -> usize {
    let is_media = |part: &Json| part.get("content_type").text().is_some_and(|kind| kind.ends_with("asset_pointer"));
    let media = message.get("content").get("parts").items().filter(is_media).count();
    media.max(message.get("metadata").get("attachments").items().count())
}

/// What the user says of themselves is read as any of their words are. How to respond is kept sentence by sentence,
/// since a reader would drop those that are no facts.
fn give_instructions(place: &str, message: Json, out: &mut Out) -> Result<()> {
    let place = || format!("{place}, custom instructions");
    if let Some(about_user) = new_instructions(message, ("about_user_message", "user_profile"), out) {
        let mut thread = Thread::new(&place(), None, None);
        thread.push(Said::new(Role::User, about_user, None, None), out)?;
        thread.flush(out)?;
    }
    let how_to_respond = new_instructions(message, ("about_model_message", "user_instructions"), out);
    for line in how_to_respond.iter().flat_map(|text| text.lines()).map(str::trim) {
        let line = &line[bullet_end(line)..];
        for sentence in sentences(line).into_iter().map(|span| &line[span]) {
            if sentence.contains(char::is_alphanumeric) {
                out.give(&place(), Found::Memory(Listed { text: sentence.to_owned(), ..Listed::default() }))?;
            }
        }
    }
    Ok(())
}

/// One of the two texts, unless it has been given already.
fn new_instructions(message: Json, (field, wrapped): (&str, &str), out: &mut Out) -> Option<String> {
    let own = message.get("metadata").get("user_context_message_data");
    // Where the metadata is missing, the user's words are fenced inside the boilerplate.
    let fenced = || {
        let boilerplate = message.get("content").get(wrapped).text().filter(|_| !own.exists())?;
        Some(boilerplate.split_once("```")?.1.rsplit_once("```")?.0.to_owned())
    };
    let text = own.get(field).text().map(Cow::into_owned).or_else(fenced)?;
    let key = format!("{field}: {text}");
    if out.repeated.contains(&key) {
        return None;
    }
    if out.repeated.len() < REMEMBERED_INSTRUCTIONS.0 && text.len() < REMEMBERED_INSTRUCTIONS.1 {
        out.repeated.insert(key);
    }
    Some(text)
}

fn give_saved_memory(place: &str, message: Json, started: Option<&Stated>, out: &mut Out) -> Result<()> {
    if !message.get("recipient").is("bio") || !role_of(message).is("assistant") {
        return Ok(());
    }
    let text = words(message).trim().to_owned();
    // The same tool takes the order to drop a memory.
    if text.is_empty() || text.starts_with("Forget ") {
        return Ok(());
    }
    let created = message.time().or(started.cloned());
    out.give(place, Found::Memory(Listed { text, created, is_held: true, ..Listed::default() }))
}
