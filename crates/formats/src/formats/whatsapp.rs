//! A WhatsApp chat, as Android and iPhones export it. It does not say which of its speakers is the user.

mod entries;
mod stamp;

use std::collections::HashMap;
use std::io::BufRead;

use entries::{Entries, Entry};
use jiff::tz::TimeZone;
use rosemary_core::DateOrder;
use stamp::Stamp;

use crate::days::Days;
use crate::importer::{Head, Importer, Out};
use crate::plain::{Line, intact};
use crate::{Error, Found, Result, Role, Said, Stated};

const NAME: &str = "WhatsApp";
/// So much waits for a date that settles the order of day and month.
const WAITING_BYTES: usize = 64 << 20;
/// So many files that chats carried are told from the user's own.
const MOST_ATTACHED: usize = 250_000;
/// A log's lines can have the form of a chat's.
const LOG_LEVELS: [&str; 8] = ["trace", "debug", "info", "notice", "warn", "warning", "error", "fatal"];

pub struct WhatsApp;

struct Chat {
    days: Days,
    order: DateOrder,
    waiting: Vec<Entry>,
    waiting_bytes: usize,
    /// The latest time, and how often each speaker has said each text at it.
    latest: (String, HashMap<(String, String), usize>),
    notices: usize,
    attachments: usize,
}

impl Importer for WhatsApp {
    fn name(&self) -> &'static str {
        NAME
    }

    fn description(&self) -> &'static str {
        "a WhatsApp chat"
    }

    fn is_vendors(&self) -> bool {
        true
    }

    fn recognises(&self, head: &Head) -> bool {
        const TITLE_LINES: usize = 5;
        const SAMPLE: usize = 200;
        let top: Vec<&str> = head.text.split(['\n', '\r']).filter(|line| !line.is_empty()).take(TITLE_LINES).collect();
        let top = top.join("\n");
        if !Entries::new(top.as_bytes()).read().is_ok_and(|first| first.is_some()) {
            return false;
        }
        let mut entries = Entries::new(head.text.as_bytes());
        let sample: Vec<Entry> = std::iter::from_fn(|| entries.read().ok().flatten()).take(SAMPLE).collect();
        let speakers = sample.iter().filter_map(|entry| entry.speaker.as_ref());
        let spoken = speakers.filter(|name| !LOG_LEVELS.contains(&name.to_lowercase().as_str())).count();
        // A group may open with little but notices.
        let is_named_so =
            head.name.contains(NAME) || head.name.starts_with("_chat") || spoken > 0 && top.contains(NAME);
        // A note may have a line or two of the same form, under its title.
        is_named_so || 2 * spoken >= sample.len() && (entries.stray_line.is_none() || spoken > 2)
    }

    fn read(&self, _: &Head, text: &mut dyn BufRead, out: &mut Out) -> Result<()> {
        let mut entries = Entries::new(text);
        if out.takes_vendors_only {
            // A chat may lie among the user's notes, so only the files that it names are its attachments.
            out.is_declined = true;
            while let Some(entry) = entries.read()? {
                let has_room = out.attached.len() < MOST_ATTACHED;
                out.attached.extend(entry.attachment.filter(|name| has_room && name.len() <= 256));
            }
            return Ok(());
        }
        out.announce(NAME)?;
        let mut chat = Chat::new();
        let read = loop {
            match entries.read() {
                Ok(Some(entry)) => chat.add(entry, out)?,
                ended => break ended.map(drop),
            }
        };
        chat.finish(out)?;
        if let Some(line) = entries.stray_line {
            out.give_line(line, Err(Error::of("It comes before the first message, and has no speaker.")))?;
        }
        read
    }
}

impl Chat {
    fn new() -> Self {
        let (order, waiting, waiting_bytes, latest, notices, attachments) = Default::default();
        Self { days: Days::new(NAME), order, waiting, waiting_bytes, latest, notices, attachments }
    }

    fn add(&mut self, entry: Entry, out: &mut Out) -> Result<()> {
        if self.order == DateOrder::Unsettled {
            self.order = entry.stamp.order();
        }
        self.waiting_bytes += entry.text.len() + size_of::<Entry>();
        self.waiting.push(entry);
        if self.order == DateOrder::Unsettled && self.waiting_bytes <= WAITING_BYTES {
            Ok(())
        } else {
            self.release(out)
        }
    }

    fn release(&mut self, out: &mut Out) -> Result<()> {
        if self.order == DateOrder::Unsettled {
            let stamps: Vec<Stamp> = self.waiting.iter().map(|entry| entry.stamp).collect();
            if let Some(order) = Stamp::likelier_order(&stamps) {
                self.order = order;
                let first = if order == DateOrder::MonthFirst { "month" } else { "day" };
                let remark =
                    format!("No date in it shows whether the day or the month is first. It was read {first} first.");
                out.give("", Found::Remark(remark))?;
            }
        }
        self.waiting_bytes = 0;
        for entry in std::mem::take(&mut self.waiting) {
            let place = format!("line {}", entry.line);
            let given = self.give(&place, entry, out);
            out.report(&place, given)?;
        }
        Ok(())
    }

    fn give(&mut self, place: &str, entry: Entry, out: &mut Out) -> Result<()> {
        self.attachments += usize::from(entry.attachment.is_some());
        let Some(speaker) = entry.speaker else {
            self.notices += 1;
            return Ok(());
        };
        if entry.is_too_long {
            return Err(Line::too_long());
        }
        intact(&entry.text).and(intact(&speaker))?;
        let time = entry.stamp.read(self.order).and_then(|time| time.to_zoned_datetime(TimeZone::system()).ok());
        let time =
            time.ok_or_else(|| Error::of("Its date is not in the calendar, or not in the order of the others."))?;
        let written = entry.stamp.read(self.order).map(|time| time.to_string()).unwrap_or_default();
        if self.latest.0 != written {
            self.latest = (written.clone(), HashMap::new());
        }
        // A message has no id of its own, and the same words may come twice in a minute.
        let repeats = self.latest.1.entry((speaker.clone(), entry.text.clone())).or_default();
        *repeats += 1;
        let id = Some(format!("{written}#{repeats}"));
        let said = Said::new(Role::Other, entry.text, id, Some(Stated { time, written }));
        self.days.push(place, Said { name: Some(speaker), ..said }, out)
    }

    fn finish(mut self, out: &mut Out) -> Result<()> {
        self.release(out)?;
        self.days.end(out)?;
        out.give_left_out(NAME, self.notices, self.attachments)
    }
}
