//! Tells what people write from code, logs, markup and tables, and how its lines hang together.

use std::sync::LazyLock;

use regex::Regex;

use super::{Dated, pattern};
use crate::importer::Head;

/// A shorter line was not ended by a margin.
const WRAPPED_AT: usize = 40;

static BULLET: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:(?:[-*+–—]|\(?\d{1,5}[.)])(?:\s+|$)|[•◦▪‣·●・]\s*)(?:\[[ xX]\]\s+)?"));
/// Markdown's headings, rules, tables and images, which other files have too.
static STRUCTURE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:#+(?:\s|$)|[-=_*+\s]{3,}$|\|.*\|$|!\[|<!--)"));
/// Signs of a log or of a row of a table, however much of a sentence is in it.
static MACHINE_MADE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) \b(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|FATAL)\b | \d:\d\d:\d\d | ^\[\s*\d+\.\d+\]
            | ^[^.!?]{0,12}\[(?i:debug|info|warn|error)\] | \S\t+\S | [\p{Cc}&&[^\t\x0c]]",
    )
});
static SENTENCE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^["“*_]*\p{Lu}[\pL'’,]*\s+\S+\s.*[.!?…]["”)*_]*$"#));
/// Signs of JSON, markup, code or settings.
static CODE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?x) ^(?:[{}<|%\])$@]|\[\s*(?:$|[\[{"])|\[[\w.]+\]$|//|/\*|\#\w|""")
            | [{}(\[;\\]$ | ^.{0,30},$ | ": | = | \S\|\S | ;\S | \D,\S | ,[^\s\d] | \w\(.*\) | \w_\w | ::
            | && | \s--?[a-z]
            | ^[a-z_-]+:(?:\s+\S+){0,3}$ | ^[a-z].*:$ | \w/\w+/\w
            | ^(?:import|from\s\S+\simport|package|return|raise|echo|cd|export|def|SELECT|FROM|WHERE|RUN|COPY)\s"#,
    )
});
static INLINE_FIELD: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\w*]::(?:\s|$)"));
static FIELD: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\pL[\w -]*:(?:\s+\S+){0,3}$"));
static LINK_TARGET: LazyLock<Regex> = LazyLock::new(|| pattern(r"\]\([^)]*\)|\[\[\pL[^\]]*\]\]|https?://\S+|`[^`]*`"));
/// An assistant's words must not be taken for the user's.
static ASSISTANTS_TURN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^[#*>\s]*(?:assistant|ai|bot|chatgpt|claude|gemini)(?: said)?\**:|^[#*]+\s*(?:assistant|chatgpt)\**$")
});
static USERS_TURN: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^[#*>\s]*(?:user|human|you|me)(?: said)?\**(?::|$)"));
static DATED_TURN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^[^:]{0,12}[0-9][^:]{0,24}[\s,][0-9]{1,2}(?:[:.]|\sh\s)[0-9]{2}[^:]{0,8}[-–\]]\s(?<name>[^:]{1,40}):\s")
});
static OWN_VOICE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) \b(?: I | i | [Mm]y | me | myself | [Ww]e | [Oo]ur | [Tt]oday | [Tt]onight | [Yy]esterday | [Tt]omorrow
            | [Ii]ch | [Mm]eine? | [Jj]e | [Jj](?:['’]ai) | [Yy]o | [Mm]is? | [Tt]engo | [Ss]oy | [Ee]stoy
            | [Яя] | мен[яе] | мне | [Мм]о[йяеи] | [Jj]eg | [Ii]k ) \b | 我 | 私[はのが]",
    )
});

/// The line that opened a block of code.
pub struct Fence(String);

impl Fence {
    pub fn opened_by(line: &str) -> Option<Self> {
        let line = line.trim();
        let mark = line.chars().next().filter(|mark| ['`', '~'].contains(mark))?;
        let label = line.trim_start_matches(mark);
        let marks = &line[..line.len() - label.len()];
        (marks.len() >= 3 && !label.contains(mark)).then(|| Self(marks.to_owned()))
    }

    pub fn is_closed_by(&self, line: &str) -> bool {
        line.trim().strip_prefix(&self.0).is_some_and(|rest| rest.chars().all(|mark| self.0.starts_with(mark)))
    }

    pub fn marks(&self) -> &str {
        &self.0
    }
}

/// Whether these lines of a file, which are trimmed and not blank, are mostly words for people.
pub fn is_prose(head: &Head, lines: &[&str]) -> bool {
    let is_named_so = head.has_extension(&["txt", "text", "md", "markdown"]);
    let start = head.text.trim_start();
    let has_signature = ["{\"", "{\n", "{\r", "[{", "%", "#!", "<?", "<!DOCTYPE", "<!doctype", "<html", "{\\rtf"];
    let is_markup = start.starts_with('<') && !head.has_extension(&["md", "markdown"]);
    if is_markup || has_signature.iter().any(|one| start.starts_with(one)) || is_transcript(lines) || is_chat(lines) {
        return false;
    }
    // A diary's fields say nothing of whether it is one, however many there are.
    let is_field = |line: &str| is_inline_field(line) || is_named_so && FIELD.is_match(&line[bullet_end(line)..]);
    let judged = |line: &&str| is_line_prose(line).filter(|&is_prose| is_prose || !is_field(line));
    let verdicts: Vec<bool> = lines.iter().filter_map(judged).collect();
    let prose = verdicts.iter().filter(|is_prose| **is_prose).count();
    prose > (verdicts.len() - prose) * if is_named_so { 1 } else { 3 }
}

/// Whether a user and an assistant take turns in these lines.
pub fn is_transcript(lines: &[&str]) -> bool {
    [&ASSISTANTS_TURN, &USERS_TURN].iter().all(|turn| lines.iter().any(|line| turn.is_match(line)))
}

/// Whether several people speak in dated turns, as in a messenger's export that no importer knows.
fn is_chat(lines: &[&str]) -> bool {
    let speakers: Vec<&str> =
        lines.iter().filter_map(|line| Some(DATED_TURN.captures(line)?.name("name")?.as_str())).collect();
    2 * speakers.len() >= lines.len() && speakers.iter().any(|name| *name != speakers[0])
}

/// As Obsidian and Logseq write them: `sleep:: 7h`.
pub fn is_inline_field(line: &str) -> bool {
    INLINE_FIELD.is_match(line)
}

/// Nothing for a line that any kind of file could have.
fn is_line_prose(line: &str) -> Option<bool> {
    let item = &line[bullet_end(line)..];
    let text = Dated::leading(item).map_or(item, |dated| dated.rest);
    if text.is_empty() || STRUCTURE.is_match(line) {
        return None;
    }
    let text = LINK_TARGET.replace_all(text, "");
    if MACHINE_MADE.is_match(&text) || !SENTENCE.is_match(&text) && !is_own_sentence(&text) && CODE.is_match(&text) {
        return Some(false);
    }
    (is_worded(&text) || item.len() < line.len() && text.contains(char::is_alphabetic)).then_some(true)
}

/// A diary need not mind its capitals and full stops.
fn is_own_sentence(text: &str) -> bool {
    let says_i = text.starts_with("I ") || text.starts_with(char::is_alphabetic) && text.contains(" I ");
    says_i && text.split_whitespace().count() >= 5
}

/// Whether it has several words, in any script.
pub fn is_worded(text: &str) -> bool {
    static WORDS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\pL.*\s.*\pL|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}]{3}"));
    WORDS.is_match(text)
}

/// Whether it speaks as "I", or of "today".
pub fn is_own_voice(text: &str) -> bool {
    OWN_VOICE.is_match(text)
}

/// Where the words of a trimmed line start, past its bullet or number and its tick box.
pub fn bullet_end(line: &str) -> usize {
    BULLET.find(line).map_or(0, |bullet| bullet.end())
}

pub fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '”', ')', '*']).ends_with(['.', '!', '?', '。', '！', '？'])
}

/// Whether a margin, rather than the writer, ended `line`.
pub fn wraps(line: &str, next: &str) -> bool {
    const UNFINISHED: &str =
        "a an the and or but of to in on at by for from with as is was my his her their named called";
    let last_word = line.rsplit(' ').next().unwrap_or_default();
    let is_unfinished = line.ends_with(',') || UNFINISHED.split(' ').any(|word| word == last_word);
    line.len() >= WRAPPED_AT && !ends_sentence(line) && (is_unfinished || next.starts_with(char::is_lowercase))
}
