//! Telegram Desktop's `result.json`, of one chat or of all.

use std::io::BufRead;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};

use crate::days::Days;
use crate::importer::{Head, Importer, Out};
use crate::json::{Json, Piece, Records, is_named, keys};
use crate::{Error, Result, Role, Said, Stated};

const NAME: &str = "Telegram";
const CHAT_TYPES: [&str; 8] = [
    "personal_chat",
    "bot_chat",
    "saved_messages",
    "private_group",
    "private_supergroup",
    "public_supergroup",
    "private_channel",
    "public_channel",
];

pub struct Telegram;

impl Importer for Telegram {
    fn name(&self) -> &'static str {
        NAME
    }

    fn description(&self) -> &'static str {
        "Telegram's export as JSON"
    }

    fn is_vendors(&self) -> bool {
        true
    }

    /// An export of all chats starts with the account and its contacts, which may fill the head.
    fn recognises(&self, head: &Head) -> bool {
        let fields: Vec<_> = keys(head.text.as_bytes()).collect();
        let value = |name| fields.iter().find(|key| is_named(key.name, name)).map(|key| key.value);
        let has_any = |names: &[&'static str]| names.iter().any(|name| value(name).is_some());
        let text_of = |name| {
            let text = value(name).and_then(|value| value.split(|&byte| byte == b'"').nth(1));
            String::from_utf8_lossy(text.unwrap_or_default())
        };
        let has_messages = ["\"from_id\"", "\"date\"", "\"text\""].iter().all(|field| head.text.contains(field));
        has_any(&["messages"]) && CHAT_TYPES.contains(&&*text_of("type"))
            || has_any(&["messages", "chats"]) && has_messages
            || has_any(&["personal_information", "contacts", "chats"]) && text_of("about").contains(NAME)
    }

    fn read(&self, _: &Head, mut text: &mut dyn BufRead, out: &mut Out) -> Result<()> {
        out.announce(NAME)?;
        let (mut records, mut days) = (Records::in_lists_named(&mut text, "messages"), Days::new(NAME));
        let (mut notices, mut attachments) = (0, 0);
        let read = loop {
            match records.next_piece() {
                Ok(Some(Piece::Record(_, Ok(tree)))) if tree.root().get("type").is("service") => notices += 1,
                Ok(Some(Piece::Record(place, tree))) => {
                    let pushed = tree.and_then(|tree| {
                        attachments += usize::from(
                            tree.root()
                                .first_of(&["photo", "file", "poll", "location_information", "contact_information"])
                                .exists(),
                        );
                        days.push(&place, said(tree.root())?, out)
                    });
                    out.report(&place, pushed)?;
                }
                Ok(Some(_)) => days.end(out)?,
                ended => break ended.map(drop),
            }
        };
        days.end(out)?;
        out.give_left_out(NAME, notices, attachments).and(read)
    }
}

fn said(message: Json) -> Result<Said> {
    if !message.is_object() {
        return Err(Error::of("It is not a message. Export the chat again."));
    }
    let named = |field| message.get(field).label().unwrap_or_else(|| "Deleted Account".into());
    // Whoever forwards a message did not write it. The field is null where its author has left Telegram.
    let is_forwarded = message.fields().any(|(key, _)| key.is("forwarded_from"));
    let name = if is_forwarded { format!("{} (forwarded)", named("forwarded_from")) } else { named("from") };
    let said = Said::new(Role::Other, words(message.get("text")), message.get("id").label(), time(message));
    Ok(Said { name: Some(name), ..said })
}

/// Text with links or emphasis is a list of its runs.
fn words(text: Json) -> String {
    let run = |run: Json| {
        let words = run.get("text").or(run).text().unwrap_or_default();
        if run.get("type").is("blockquote") {
            format!("> {}\n", words.replace('\n', "\n> "))
        } else {
            words.into_owned()
        }
    };
    if text.is_list() { text.items().map(run).collect() } else { run(text) }
}

/// `date` is on the clock of the computer that exported it, and newer exports have the instant too.
fn time(message: Json) -> Option<Stated> {
    let exact = || {
        let written = message.get("date_unixtime").label()?;
        let instant = Timestamp::from_second(written.parse().ok()?).ok()?;
        let clock: DateTime = message.get("date").label()?.parse().ok()?;
        let ahead = clock.duration_since(Offset::UTC.to_datetime(instant)).as_secs();
        let offset = Offset::from_seconds(ahead.try_into().ok()?).ok()?;
        Some(Stated { time: instant.to_zoned_datetime(TimeZone::fixed(offset)), written })
    };
    exact().or_else(|| message.time())
}
