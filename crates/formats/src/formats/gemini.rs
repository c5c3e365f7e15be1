//! Gemini's activity from Google Takeout: a flat list of prompts with their replies, newest first.
//!
//! No conversation is complete before the file ends, so the plain text of all of them is held until then.

mod prefixes;

use std::collections::HashMap;
use std::sync::LazyLock;

use jiff::{SignedDuration, Timestamp};
use prefixes::Prefixes;
use regex::{Captures, Regex};

use crate::importer::Out;
use crate::json::{Json, JsonFormat};
use crate::plain::pattern;
use crate::thread::Thread;
use crate::{Audience, Error, Result, Role, Said};

const HELD_BYTES: usize = 200 << 20;
/// What a turn takes beside its text.
const TURN_BYTES: usize = 400;
/// Among prompts that name no conversation, a longer pause starts a new one.
const PAUSE: SignedDuration = SignedDuration::from_mins(30);

static CODE_BLOCK: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?is)<pre\b[^>]*>(.*?)</pre>"));
static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"</?[a-zA-Z][^>]*>"));
/// A whole tag, or a `<` that starts none.
static BRACKET: LazyLock<Regex> = LazyLock::new(|| pattern(r#"<(?:(?:[^<>"']|"[^"<]*"|'[^'<]*')*>)?"#));

#[derive(Default)]
pub struct Gemini {
    turns: Vec<Turn>,
    bytes: usize,
}

struct Turn {
    place: Box<str>,
    title: Box<str>,
    reply: Box<str>,
    url: Option<String>,
    time: Option<(Timestamp, Box<str>)>,
    attachments: usize,
}

impl JsonFormat for Gemini {
    fn name(&self) -> &'static str {
        "Gemini"
    }

    fn description(&self) -> &'static str {
        "Gemini's activity from Google Takeout, as JSON"
    }

    fn is_vendors(&self) -> bool {
        true
    }

    /// The product's name survives translation, and other products' activity has the same shape.
    fn claims(&self, record: Json) -> bool {
        let products = || record.get("products").items().chain([record.get("header")]).filter_map(Json::text);
        let is_ours = match products().next() {
            Some(_) => products().any(|product| product.contains("Gemini") || product == "Bard"),
            None => record.get("time").exists() && Prefixes::default().strip_known(&title(record)).is_some(),
        };
        record.get("title").is_text() && (is_ours || record.get("safeHtmlItem").exists() && products().next().is_none())
    }

    fn read(&mut self, place: &str, record: Json, _: &mut Out) -> Result<()> {
        if self.bytes > HELD_BYTES || !self.claims(record) && !record.get("safeHtmlItem").exists() {
            return Ok(());
        }
        let replies = record.get("safeHtmlItem").items().filter_map(|item| item.get("html").text());
        let reply = replies.map(|html| plain_text(&html)).collect::<Vec<_>>().join("\n\n");
        let link = record.get("titleUrl").label().filter(|url| url.contains("/app/"));
        let named = record.get("attachedFiles").items().count();
        let media = record.get("audioFiles").items().count() + usize::from(record.get("imageFile").exists());
        let turn = Turn {
            place: place.into(),
            title: title(record).into(),
            reply: reply.trim().into(),
            url: record.get("details").items().find_map(|detail| detail.get("url").label()).or(link),
            time: record.get("time").as_time().map(|stated| (stated.time.timestamp(), stated.written.into())),
            attachments: named.max(media),
        };
        self.bytes += TURN_BYTES + turn.title.len() + turn.reply.len();
        self.turns.push(turn);
        if self.bytes > HELD_BYTES {
            return Err(Error::of(
                "The activity after this is past the limit of 200 MiB of text. Split the file here.",
            ));
        }
        Ok(())
    }

    fn end_file(&mut self, out: &mut Out) -> Result<()> {
        let prefixes =
            Prefixes::learn(self.turns.iter().filter(|turn| !turn.reply.is_empty()).map(|turn| &*turn.title));
        let mut prompts: Vec<(&Turn, &str)> = self
            .turns
            .iter()
            .rev()
            .filter_map(|turn| Some((turn, prefixes.prompt(&turn.title, !turn.reply.is_empty())?)))
            .collect();
        prompts.sort_by_key(|(turn, _)| turn.instant());
        for turns in group(prompts) {
            let Some((first, _)) = turns.first() else { continue };
            let mut thread = Thread::new(&first.place, first.url.clone(), None).held_with(Audience::OtherAssistant);
            for (turn, prompt) in turns {
                let time = turn.time.as_ref().map(|(_, written)| written.parse()).transpose()?;
                thread.attachments += turn.attachments;
                thread.push(Said::new(Role::User, prompt.to_owned(), turn.id("prompt"), time), out)?;
                thread.push(Said::new(Role::Assistant, turn.reply.to_string(), turn.id("reply"), None), out)?;
            }
            thread.flush(out)?;
        }
        Ok(())
    }
}

impl Turn {
    fn instant(&self) -> Option<Timestamp> {
        self.time.as_ref().map(|(instant, _)| *instant)
    }

    /// Takeout gives no ids, but a prompt's time is exact to the millisecond and the same in every export.
    fn id(&self, kind: &str) -> Option<String> {
        self.instant().map(|instant| format!("{kind}-{instant}"))
    }
}

fn title(record: Json) -> String {
    record.get("title").text().unwrap_or_default().trim_start().to_owned()
}

fn group<'a>(prompts: Vec<(&'a Turn, &'a str)>) -> Vec<Vec<(&'a Turn, &'a str)>> {
    let (mut groups, mut open) = (Vec::<Vec<(&Turn, &str)>>::new(), HashMap::new());
    for (turn, prompt) in prompts {
        let at = open.entry(turn.url.as_deref()).or_insert(groups.len());
        let last = groups.get(*at).and_then(|group| group.last()?.0.instant());
        if turn.url.is_none() && last.zip(turn.instant()).is_some_and(|(last, now)| now.duration_since(last) > PAUSE) {
            *at = groups.len();
        }
        match groups.get_mut(*at) {
            Some(group) => group.push((turn, prompt)),
            None => groups.push(vec![(turn, prompt)]),
        }
    }
    groups
}

fn plain_text(html: &str) -> String {
    // The library leaves tags and entities in a `pre`. In a `textarea` it decodes them, and keeps the indentation too.
    let html = CODE_BLOCK.replace_all(html, |code: &Captures| {
        format!("<p><textarea>{}</textarea></p>", TAG.replace_all(&code[1], "").trim_end())
    });
    // From each stray `<`, it would search all the rest for the tag's end.
    let html = BRACKET.replace_all(&html, |tag: &Captures| if &tag[0] == "<" { "&lt;" } else { &tag[0] }.to_owned());
    nanohtml2text::html2text(&html).replace("\r\n", "\n")
}
