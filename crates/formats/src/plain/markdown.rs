//! Takes the Markdown out of a line, leaving what its writer said.
//!
//! The parser only finds the marks. The words are copied as written, since a second import knows a text by them.

use std::ops::Range;
use std::sync::LazyLock;

use pulldown_cmark::{BrokenLink, Event, LinkType, Options, Parser, Tag, TagEnd};
use regex::{Captures, Regex};

use super::pattern;

/// Put before a line, it keeps a `>`, a number or a tag at the start from opening a block.
const LEAD: &str = "a ";
/// Other words in angle brackets are the writer's own, as in `Vec<String>`.
const HTML_TAGS: [&str; 14] =
    ["a", "b", "i", "u", "p", "em", "strong", "span", "div", "mark", "sup", "sub", "details", "summary"];

/// What note programs add to CommonMark: highlights, footnotes, spaces in a link's target, and striking out, which
/// may start with a space.
static EXTENSIONS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) (?<kept> `[^`]+` | https?://[^\s<>)]+ | \\. )
        | \B==(?<highlighted>[^=\s][^=]*)==\B | ~~[^~]+~~ | \[\^[^\[\]]+\]:?
        | (?<before_target>\[[^\[\]]*\]) \([^()\s]*\s[^()]*\)",
    )
});
/// CommonMark does not close bold between punctuation and a letter, which is where Chinese and Japanese close it.
static TIGHT_BOLD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\B\*\*(\pL[^*]*[\pP--*])\*\*\b"));
/// The marks that open one, and code, in which they do not.
static COMMENT: LazyLock<Regex> = LazyLock::new(|| pattern("`[^`]*`|<!--|%%"));

#[derive(Default)]
pub struct Speech {
    /// How many were left out so far.
    pub images: usize,
    /// What will close the comment that is open.
    comment_end: Option<&'static str>,
}

impl Speech {
    pub fn is_in_comment(&self) -> bool {
        self.comment_end.is_some()
    }

    pub fn without_comments(&mut self, line: &str) -> String {
        let (mut kept, mut rest) = (String::new(), line);
        loop {
            if let Some(end) = self.comment_end {
                let Some((_, after)) = rest.split_once(end) else { return kept };
                (self.comment_end, rest) = (None, after);
            }
            let Some((before, after, end)) = next_comment(rest) else { return kept + rest };
            kept.push_str(before);
            (self.comment_end, rest) = (Some(end), after);
        }
    }

    /// Words that were struck out are taken back, so they go too. Code keeps its backticks.
    pub fn of(&mut self, text: &str) -> String {
        let line = format!("{LEAD}{}", TIGHT_BOLD.replace_all(&without_extensions(text), "$1"));
        let mut words = String::new();
        let mut open_images = 0;
        for (event, place) in events(&line) {
            let written = &line[place.clone()];
            match event {
                Event::Start(Tag::Image { .. }) => {
                    self.images += 1;
                    open_images += 1;
                }
                Event::End(TagEnd::Image) => open_images -= 1,
                _ if open_images > 0 => {}
                Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if is_literal(&line, &place) => {
                    words.push_str(&written[..1]);
                }
                Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) if is_literal(&line, &place) => {
                    words.push_str(&written[..2]);
                }
                Event::Text(_) if written == "&nbsp;" => words.push(' '),
                Event::Text(_) | Event::Code(_) => words.push_str(written),
                Event::InlineHtml(_) => words.push_str(self.in_place_of_tag(written)),
                _ => {}
            }
        }
        words.strip_prefix(LEAD.trim_end()).unwrap_or(&words).trim().to_owned()
    }

    fn in_place_of_tag<'a>(&mut self, tag: &'a str) -> &'a str {
        match tag.trim_start_matches(['<', '/']).split([' ', '\t', '/', '>']).next().unwrap_or_default() {
            "br" => " ",
            "img" => {
                self.images += 1;
                ""
            }
            name if HTML_TAGS.contains(&name) => "",
            _ => tag,
        }
    }
}

/// What stands before HTML's or Obsidian's first comment, what follows its opening, and what closes it. A stray mark
/// must not hide the rest of the file, so to span lines `<!--` must start one, and `%%` a word.
fn next_comment(line: &str) -> Option<(&str, &str, &'static str)> {
    let found = COMMENT.find_iter(line).find(|found| !found.as_str().starts_with('`'))?;
    let (before, after) = (&line[..found.start()], &line[found.end()..]);
    let (end, may_span) = match found.as_str() {
        "%%" => ("%%", before.chars().next_back().is_none_or(char::is_whitespace)),
        _ => ("-->", before.trim().is_empty()),
    };
    (may_span || after.contains(end)).then_some((before, after, end))
}

/// For a memory, in which any other mark may be part of what is remembered.
pub fn without_bold(text: &str) -> String {
    if !text.contains("**") {
        return text.to_owned();
    }
    let line = format!("{LEAD}{}", TIGHT_BOLD.replace_all(text, "$1"));
    let mut words = String::new();
    let mut copied = LEAD.len();
    for (event, place) in events(&line) {
        let mark = match event {
            Event::Start(Tag::Strong) => place.start..place.start + 2,
            Event::End(TagEnd::Strong) => place.end - 2..place.end,
            _ => continue,
        };
        if line.get(mark.clone()) == Some("**")
            && !is_literal(&line, &place)
            && let Some(before) = line.get(copied..mark.start)
        {
            words.push_str(before);
            copied = mark.end;
        }
    }
    words + &line[copied..]
}

fn events(line: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    // The definition that `![hull][1]` refers to is on another line.
    let resolve = |link: BrokenLink| {
        let is_image = link.link_type != LinkType::Shortcut && line[link.span].starts_with('!');
        is_image.then(|| ("".into(), "".into()))
    };
    Parser::new_with_broken_link_callback(line, Options::ENABLE_WIKILINKS, Some(resolve)).into_offset_iter()
}

/// Whether what CommonMark takes for emphasis is part of a sum, as in `2*3*4`, or of an address.
fn is_literal(line: &str, emphasis: &Range<usize>) -> bool {
    let before = &line[..emphasis.start];
    let is_in_path = before.ends_with(['/', '=']) && line[emphasis.start..].starts_with('_');
    is_in_path || before.ends_with(|last: char| last.is_ascii_alphanumeric())
}

fn without_extensions(text: &str) -> String {
    let replace = |found: &Captures| {
        if let Some(highlighted) = found.name("highlighted") {
            without_extensions(highlighted.as_str())
        } else if let Some(label) = found.name("before_target") {
            format!("{}()", without_extensions(label.as_str()))
        } else {
            found.name("kept").map_or("", |kept| kept.as_str()).to_owned()
        }
    };
    EXTENSIONS.replace_all(text, replace).into_owned()
}
