//! Tells a prompt from other activity, and takes off the words that Takeout puts before it in the account's language.

use std::collections::{HashMap, HashSet};

const KNOWN: &[&str] = &[
    "Prompted",
    "Asked",
    "Said",
    "Submitted query",
    "Eingegebener Prompt:",
    "Has dicho:",
    "Hiciste la petición",
    "Υποβλήθηκε το ερώτημα",
    "送信したメッセージ:",
];
/// Other activity that may have something like a reply.
const OTHER_ACTIVITY: &[&str] = &["Created ", "Gave feedback", "Selected ", "Used ", "Cleared ", "Added ", "Answered "];
const LONGEST_CHARS: usize = 40;
const MOST_WORDS: usize = 5;
/// Fewer titles may start alike by chance.
const FEWEST_TITLES: usize = 3;
/// Enough titles to learn from.
const SAMPLE: usize = 5_000;

/// What the titles that got a reply show about a language that is not known.
#[derive(Default)]
pub struct Prefixes<'a> {
    /// How nearly all of them start.
    usual: Option<&'a str>,
    /// Starts that end in a colon.
    labels: HashSet<&'a str>,
}

impl<'a> Prefixes<'a> {
    pub fn learn(answered: impl Iterator<Item = &'a str>) -> Self {
        let is_unknown = |title: &&str| Self::default().strip_known(title).is_none() && !is_other_activity(title);
        let titles: Vec<&str> = answered.filter(is_unknown).take(SAMPLE).collect();
        let mut counts = HashMap::<&str, usize>::new();
        titles.iter().flat_map(|title| starts(title)).for_each(|start| *counts.entry(start).or_default() += 1);
        let is_usual = |count: usize| count >= FEWEST_TITLES && 5 * count >= 4 * titles.len();
        let usual = counts.into_iter().filter(|(_, count)| is_usual(*count)).map(|(start, _)| start);
        Self { usual: usual.max_by_key(|start| start.len()), labels: titles.into_iter().filter_map(label).collect() }
    }

    pub fn strip_known<'t>(&self, title: &'t str) -> Option<&'t str> {
        KNOWN.iter().chain(&self.usual).find_map(|prefix| {
            let rest = title.strip_prefix(prefix)?;
            let is_whole =
                prefix.ends_with(is_colon) || !rest.starts_with(|c: char| !c.is_whitespace() && !is_colon(c));
            is_whole.then(|| rest.strip_prefix(is_colon).unwrap_or(rest))
        })
    }

    /// Nothing if the title is of other activity, such as feedback.
    pub fn prompt<'t>(&self, title: &'t str, is_answered: bool) -> Option<&'t str> {
        if is_other_activity(title) {
            return None;
        }
        let labelled = || label(title).filter(|label| self.labels.contains(label)).map(|label| &title[label.len()..]);
        self.strip_known(title).or_else(labelled).or(is_answered.then_some(title))
    }
}

fn is_other_activity(title: &str) -> bool {
    OTHER_ACTIVITY.iter().any(|start| title.starts_with(start))
}

fn is_colon(sign: char) -> bool {
    matches!(sign, ':' | '：')
}

/// The title's first word, its first two and so on, up to a colon.
fn starts(title: &str) -> Vec<&str> {
    let mut starts = Vec::new();
    for (at, sign) in title.char_indices().take(LONGEST_CHARS) {
        if is_colon(sign) {
            starts.push(&title[..at + sign.len_utf8()]);
            break;
        } else if sign.is_whitespace() {
            starts.push(&title[..at]);
        }
    }
    starts.truncate(MOST_WORDS);
    starts
}

fn label(title: &str) -> Option<&str> {
    starts(title).pop().filter(|start| start.ends_with(is_colon) && !title[start.len()..].starts_with("//"))
}
