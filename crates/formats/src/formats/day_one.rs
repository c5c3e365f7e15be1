//! Day One's journal as JSON: the user's own words, a note for each entry.

use std::io::BufRead;

use jiff::tz::TimeZone;

use crate::importer::{Head, Importer, Out};
use crate::json::{Json, Piece, Records, is_named, keys};
use crate::plain::{Fence, Speech, bullet_end};
use crate::thread::Thread;
use crate::{Error, Found, Result, Role, Said, Stated};

const MEDIA: [&str; 4] = ["photos", "videos", "audios", "pdfAttachments"];

pub struct DayOne;

impl Importer for DayOne {
    fn name(&self) -> &'static str {
        "Day One"
    }

    fn description(&self) -> &'static str {
        "Day One's journal as JSON"
    }

    fn is_vendors(&self) -> bool {
        true
    }

    fn recognises(&self, head: &Head) -> bool {
        ["\"creationDate\"", "\"richText\""].iter().any(|field| head.text.contains(field))
            && keys(head.text.as_bytes()).any(|key| is_named(key.name, "entries") && key.value.starts_with(b"["))
    }

    fn read(&self, _: &Head, mut text: &mut dyn BufRead, out: &mut Out) -> Result<()> {
        // Its attachments are never text, so the files beside it may be read too.
        if out.takes_vendors_only {
            out.is_declined = true;
            return Ok(());
        }
        let mut records = Records::in_lists_named(&mut text, "entries");
        while let Some(piece) = records.next_piece()? {
            if let Piece::Record(place, tree) = piece {
                let given = tree.and_then(|tree| give(&place, tree.root(), out));
                out.report(&place, given)?;
            }
        }
        Ok(())
    }
}

fn give(place: &str, entry: Json, out: &mut Out) -> Result<()> {
    let text = entry.get("text").text().filter(|text| !text.trim().is_empty());
    let paragraphs = paragraphs(&text.map_or_else(|| rich_text(entry), |text| text.into_owned()));
    let mut thread = Thread::new(place, None, time(entry));
    thread.attachments = MEDIA.iter().flat_map(|list| entry.get(list).items()).count();
    if paragraphs.is_empty() && thread.attachments == 0 {
        return Err(Error::of("The entry has no text."));
    }
    let id = entry.get("uuid").label();
    let has_id = id.is_some();
    if has_id {
        out.give(place, Found::Note(id))?;
    }
    paragraphs.into_iter().try_for_each(|text| thread.push(Said::new(Role::User, text, None, None), out))?;
    thread.flush(out)?;
    if has_id { out.give(place, Found::EndOfNote) } else { Ok(()) }
}

/// It is in UTC, and the entry's day is that of the place where it was written.
fn time(entry: Json) -> Option<Stated> {
    let stated = entry.get("creationDate").as_time()?;
    let zone = entry.get("timeZone").label().and_then(|name| TimeZone::get(&name).ok());
    Some(Stated { time: stated.time.timestamp().to_zoned_datetime(zone.unwrap_or_else(TimeZone::system)), ..stated })
}

/// A second copy of the text, as JSON inside a string.
fn rich_text(entry: Json) -> String {
    #[derive(Default, serde::Deserialize)]
    #[serde(default)]
    struct Rich {
        contents: Vec<Run>,
    }
    #[derive(Default, serde::Deserialize)]
    #[serde(default)]
    struct Run {
        text: String,
    }
    let rich = entry.get("richText").text().and_then(|json| serde_json::from_str::<Rich>(&json).ok());
    rich.unwrap_or_default().contents.into_iter().map(|run| run.text).collect()
}

/// Day One makes a heading of any first line, so a heading is speech like the rest.
fn paragraphs(markdown: &str) -> Vec<String> {
    let (mut all, mut open, mut speech, mut fence) = (Vec::new(), String::new(), Speech::default(), None::<Fence>);
    for line in markdown.lines() {
        let words = if fence.is_some() {
            fence.take_if(|open| open.is_closed_by(line));
            line.to_owned()
        } else if let Some(opened) = Fence::opened_by(line) {
            fence = Some(opened);
            line.to_owned()
        } else {
            let line = line.trim();
            let line = line.trim_start_matches('#').strip_prefix(' ').unwrap_or(line);
            speech.of(&line[bullet_end(line)..])
        };
        if words.is_empty() && fence.is_none() {
            all.push(std::mem::take(&mut open));
        } else {
            open.extend([&words, "\n"]);
        }
    }
    all.into_iter().chain([open]).filter(|text| !text.trim().is_empty()).collect()
}
