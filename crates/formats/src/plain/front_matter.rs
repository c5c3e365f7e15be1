//! The settings between two rules at the top of a Markdown file.

use std::io::BufRead;
use std::sync::LazyLock;

use regex::Regex;

use super::{Lines, pattern};
use crate::Result;

/// A rule that is not closed within this much only looked like the start of front matter.
const MOST_BYTES: usize = 32 << 10;

static SETTING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?<key>[\w -]{1,40}?)\s*(?::(?:\s|$)|=)(?<value>.*)"));

/// Reads past the front matter, if there is any, and gives its keys in lower case with their values. The items
/// of a list are joined with commas.
pub fn take_front_matter(lines: &mut Lines<impl BufRead>) -> Result<Vec<(String, String)>> {
    let (mut taken, mut settings, mut size, mut is_open) = (Vec::new(), Vec::<(String, String)>::new(), 0, false);
    while size < MOST_BYTES
        && let Some(line) = lines.read()?
    {
        let text = line.text.trim_end();
        let is_rule = ["---", "+++"].contains(&text);
        if is_open && (is_rule || text == "...") {
            return Ok(settings);
        }
        if let Some(setting) = SETTING.captures(text).filter(|_| is_open) {
            settings.push((setting["key"].to_lowercase(), bare(&setting["value"]).to_owned()));
        } else if let (Some(item), Some((_, list))) = (text.trim_start().strip_prefix("- "), settings.last_mut()) {
            list.extend([if list.is_empty() { "" } else { ", " }, bare(item)]);
        }
        is_open |= is_rule;
        let may_belong = !line.is_too_long && (is_rule || text.is_empty() || !settings.is_empty());
        size += text.len() + 1;
        taken.push(line);
        if !may_belong {
            break;
        }
    }
    lines.put_back(taken);
    Ok(Vec::new())
}

fn bare(value: &str) -> &str {
    value.trim().trim_matches(['"', '\'', '[', ']'])
}
