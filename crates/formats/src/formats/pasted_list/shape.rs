//! Judges from the start of a text how it is laid out, and whether it lists memories or is somebody's notes.
//!
//! A list is believed as written, while notes are only extracted from. So what is in doubt counts as notes.

use std::sync::LazyLock;

use regex::Regex;

use super::items::{Item, Items};
use crate::Result;
use crate::importer::Head;
use crate::plain::{Dated, ends_sentence, is_inline_field, is_own_voice, is_prose, is_worded, pattern};

/// Enough of a file to judge it by.
const SAMPLE_ITEMS: usize = 400;
/// More lines than this around a fence are no chatter.
const CHATTER_LINES: usize = 6;
/// A longer item is no terse statement.
const TERSE_BYTES: usize = 200;

/// A statement about someone who goes without saying.
static SUBJECTLESS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi)^(?: Is | Has | Does(?:n['’]t)? | Likes | Loves | Dislikes | Hates | Prefers | Enjoys | Wants
            | Needs | Lives | Works | Owns | Keeps | Uses | Speaks | Studies | Plays | Avoids | Drives | Goes
            | Plans\ to | Name\ is | Allergic | Interested | Born | Married | Favou?rite ) \b [^?]*$",
    )
});
static TASK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi)^(?: to-?do | buy | call | book | email | send | pay | fix | finish | get | pick\ up | ask
            | check | clean | renew | order | write | read | take | add | mix | go | make | find | cancel
            | remember\ to | need\ to ) \b | \?$",
    )
});
static NOTES_HEADING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)\b(?:to[- ]?dos?|tasks|shopping|groceries|packing|agenda|meeting|diary|journal|ideas|ingredients)\b")
});
/// What an assistant says before and after a list.
static CHATTER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi)^(?: (?:sure|certainly|of\ course|absolutely|okay)[,.!] | here(?:['’]s|\ is|\ are)\b
            | below\ (?:is|are)\b | would\ you\ like\b | if\ you\b
            | (?:that['’]s|that\ is|this\ is)\ (?:all|everything|the\ (?:complete|full))\b )
        | \blet\ me\ know\b | \bI\ (?:\w+\ )?(?:remember|know|stored|saved)\ about\ you\b",
    )
});
/// A second sentence, a fragment, a request, or a reference to something else.
static NO_STATEMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\p{Ll}{3}[.!?]\s+\p{Lu}|[。！？].|^[\p{Ll}\W&&[^*\x22“]]|\b[Pp]lease\b|://|[`\[<@_#]|\s\s")
});

#[derive(Default)]
pub struct Shape {
    pub is_list: bool,
    /// Its items have bullets, numbers or dates.
    pub is_marked: bool,
    /// Blank lines part its items, whose own lines are wrapped.
    pub is_in_paragraphs: bool,
    /// The number of the line that is one.
    pub title: Option<usize>,
    is_fenced: bool,
}

impl Shape {
    pub fn of(head: &Head) -> Result<Self> {
        let mut items = sample(head, false)?;
        let is_in_paragraphs = items.iter().any(|item| item.is_wrapped && !item.is_marked)
            && items.iter().skip(1).any(|item| item.follows_blank);
        if is_in_paragraphs {
            items = sample(head, true)?;
        }
        let outside = items.iter().filter(|item| !item.is_fenced).count();
        let is_fenced = outside < items.len() && outside <= CHATTER_LINES;
        let mut shape = Self { is_in_paragraphs, is_fenced, ..Self::default() };
        let body: Vec<&Item> = items.iter().filter(|item| shape.holds(item)).collect();
        shape.title = title(&body);
        let body = &body[usize::from(shape.title.is_some())..];
        // One bullet under a line that names the user does not make that line chatter.
        shape.is_marked = 2 * count(body, |item| item.is_marked)
            >= body.len() + count(body, |item| !item.is_marked && item.names_user());
        let texts: Vec<&str> = body.iter().map(|item| item.text.as_str()).collect();
        let others: Vec<&Item> =
            items.iter().filter(|item| !shape.holds(item) && shape.title != Some(item.number)).collect();
        let listed: Vec<&Item> = body.iter().copied().filter(|item| shape.holds(item)).collect();
        shape.is_list = is_prose(head, &texts) && lists_memories(head, &listed, &others, shape.title);
        Ok(shape)
    }

    pub fn holds(&self, item: &Item) -> bool {
        item.is_fenced == self.is_fenced && (item.is_marked || !self.is_marked && !CHATTER.is_match(&item.text))
    }
}

fn sample(head: &Head, is_in_paragraphs: bool) -> Result<Vec<Item>> {
    let mut items = Items::new(head.text.as_bytes(), is_in_paragraphs)?;
    std::iter::from_fn(|| items.read().transpose()).take(SAMPLE_ITEMS).collect()
}

fn count(items: &[&Item], is: impl Fn(&Item) -> bool) -> usize {
    items.iter().filter(|item| is(item)).count()
}

/// A title is no sentence, and is unlike the lines under it.
fn title(items: &[&Item]) -> Option<usize> {
    let [first, rest @ ..] = items else { return None };
    let (second, others) = rest.split_first()?;
    let stands_apart = second.follows_blank && others.first().is_some_and(|third| !third.follows_blank);
    let is_unlike = second.is_marked || stands_apart || rest.iter().all(|item| ends_sentence(&item.text));
    let is_title = !first.is_marked && !ends_sentence(&first.text) && !SUBJECTLESS.is_match(&first.text);
    (is_title && is_unlike).then_some(first.number)
}

/// `others` are the lines around the list.
fn lists_memories(head: &Head, listed: &[&Item], others: &[&Item], title: Option<usize>) -> bool {
    let is_explicit = |item: &Item| item.names_user() || item.is_stamped && !is_own_voice(&item.text);
    let is_note = |item: &Item| {
        let is_long = item.text.len() > TERSE_BYTES || item.is_wrapped;
        let is_doubtful = (is_long || NO_STATEMENT.is_match(&item.text) || TASK.is_match(&item.text))
            && !SUBJECTLESS.is_match(&item.text);
        !is_explicit(item) && (item.has_tick_box || is_own_voice(&item.text) || is_doubtful)
    };
    let (explicit, notes) = (count(listed, is_explicit), count(listed, is_note));
    let writing = count(others, |item| !CHATTER.is_match(&item.text) && (is_note(item) || ends_sentence(&item.text)));
    if explicit > 0 && explicit >= notes && 2 * explicit >= writing && 4 * explicit >= listed.len() {
        return true;
    }
    // A column is a list whatever its voice.
    if head.has_extension(&["csv", "tsv"]) {
        return true;
    }
    if listed.iter().any(|item| is_inline_field(&item.text)) {
        return false;
    }
    let subjectless = count(listed, |item| SUBJECTLESS.is_match(&item.text) && !is_note(item));
    let is_terse = 2 * count(listed, |item| is_worded(&item.text)) > listed.len();
    writing == 0 && is_terse && 3 * notes <= subjectless + explicit && !is_headed_as_notes(head, title)
}

/// Whether the file's name, its title or a heading speaks of tasks, or is dated as a diary's are.
fn is_headed_as_notes(head: &Head, title: Option<usize>) -> bool {
    let is_diary =
        |line: &str| Dated::leading(line.trim_start_matches(['#', ' '])).is_some_and(|one| one.rest.is_empty());
    let mut lines = head.text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()).enumerate();
    NOTES_HEADING.is_match(&head.name.replace('_', " "))
        || Dated::leading(head.name.rsplit_once('.').map_or(head.name, |(stem, _)| stem)).is_some()
        || lines.any(|(at, line)| {
            let is_heading = line.starts_with('#') || line.ends_with(':') || at == 0 && title.is_some();
            is_diary(line) || is_heading && NOTES_HEADING.is_match(line)
        })
}
