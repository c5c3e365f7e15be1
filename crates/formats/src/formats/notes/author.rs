//! Tells from a note's header that somebody else wrote it: a clipped article, or a saved email.

use std::sync::LazyLock;

use regex::Regex;

use crate::importer::Head;
use crate::plain::{Lines, pattern, take_front_matter};

/// The keys under which clippers note the page that a text is from.
const ADDRESS_KEYS: [&str; 8] =
    ["source", "url", "link", "source_url", "source url", "source-url", "original_url", "site"];
const LONGEST_NAME: usize = 100;

static MAIL_HEADER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?<key>[A-Za-z-]+):\s+(?<value>[^<]*)"));

/// The name under which its words are kept, unless they are the user's own. An `author` alone does not decide, since
/// the user's notes on a book name its author too.
pub fn other_author(head: &Head) -> Option<String> {
    let settings = take_front_matter(&mut Lines::new(head.text.as_bytes())).ok()?;
    let value = |key: &str| {
        settings.iter().find(|(own, value)| own == key && !value.is_empty()).map(|(_, value)| value.as_str())
    };
    let is_tagged = ["tags", "tag", "category", "categories"]
        .into_iter()
        .filter_map(value)
        .any(|tags| tags.split(|sign: char| !sign.is_alphanumeric()).any(|tag| tag.eq_ignore_ascii_case("clippings")));
    let has_address =
        ADDRESS_KEYS.into_iter().filter_map(value).any(|it| it.contains("http://") || it.contains("https://"));
    let name = if is_tagged || has_address {
        ["author", "authors", "title"].into_iter().find_map(value).unwrap_or(head.name)
    } else {
        sender(head)?
    };
    Some(name.chars().take(LONGEST_NAME).collect())
}

fn sender<'a>(head: &Head<'a>) -> Option<&'a str> {
    let lines = head.text.split(['\n', '\r']).filter(|line| !line.is_empty());
    let headers: Vec<_> = lines.map_while(|line| MAIL_HEADER.captures(line)).collect();
    let value = |key: &str| headers.iter().find(|it| it["key"].eq_ignore_ascii_case(key))?.name("value");
    value("subject")?;
    let name = value("from")?.as_str().trim().trim_matches('"');
    Some(if name.is_empty() { head.name } else { name })
}
