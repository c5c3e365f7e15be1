//! Takes the Markdown out of a line, leaving what its writer said.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::plain::pattern;

/// Emphasis inside a link inside emphasis is as deep as people go.
const DEEPEST: usize = 3;

static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) (?<kept> `[^`]+` | https?://[^\s<>]+ )
        | \\(?<escaped>[\\`*_\[\]()\#+.!|>~-]) | <(?<address>https?://[^\s<>]+)>
        | (?<image> !\[\[[^\[\]]*\]\] | !\[[^\[\]]*\](?:\([^()]*\)|\[[^\[\]]*\]) | <img\s[^<>]*> )
        | (?<linked_image> \[!\[[^\[\]]*\]\([^()]*\)\]\([^()]*\) )
        | \[\[(?:[^\[\]|]*\|)?(?<page>[^\[\]]+)\]\]
        | \[(?<link>[^\[\]]+)\]\((?:[^()]|\([^()]*\))*\)
        | \B\*{1,3}(?<starred>[^*\s](?:[^*]*[^*\s])?)\*{1,3}\B
        | \b_{1,3}(?<underscored>[^_\s](?:[^_]*[^_\s])?)_{1,3}\b
        | \B==(?<highlighted>[^=\s][^=]*)==\B
        | (?<gap> <br\s*/?> | &nbsp; )
        | ~~[^~]+~~ | \[\^[^\[\]]+\]:?
        | </?(?:a|b|i|u|p|em|strong|span|div|mark|sup|sub|details|summary)(?:\s[^<>]*)?>",
    )
});

#[derive(Default)]
pub struct Speech {
    /// How many were left out so far.
    pub images: usize,
    is_in_comment: bool,
}

impl Speech {
    /// A comment may span lines, but only if it starts one: a stray `<!--` must not hide the rest of the file.
    pub fn without_comments(&mut self, line: &str) -> String {
        let (mut kept, mut rest) = (String::new(), line);
        loop {
            if self.is_in_comment {
                let Some((_, after)) = rest.split_once("-->") else { return kept };
                (self.is_in_comment, rest) = (false, after);
            }
            let opens = |(before, after): &(&str, &str)| after.contains("-->") || before.trim().is_empty();
            let Some((before, after)) = rest.split_once("<!--").filter(opens) else { return kept + rest };
            kept.push_str(before);
            (self.is_in_comment, rest) = (true, after);
        }
    }

    /// Words that were struck out are taken back, so they go too.
    pub fn of(&mut self, text: &str) -> String {
        self.at_depth(text, 0).trim().to_owned()
    }

    fn at_depth(&mut self, text: &str, depth: usize) -> String {
        let replace = |found: &Captures| {
            let part = |names: &[&str]| names.iter().find_map(|name| found.name(name)).map(|part| part.as_str());
            self.images += usize::from(part(&["image", "linked_image"]).is_some());
            match part(&["link", "starred", "underscored", "highlighted"]) {
                Some(inner) if depth < DEEPEST => self.at_depth(inner, depth + 1),
                Some(inner) => inner.to_owned(),
                None if part(&["gap"]).is_some() => " ".to_owned(),
                None => part(&["kept", "escaped", "address", "page"]).unwrap_or_default().to_owned(),
            }
        };
        MARKUP.replace_all(text, replace).into_owned()
    }
}
