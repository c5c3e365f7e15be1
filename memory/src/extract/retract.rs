//! Recognises a sentence that takes back something said before.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::{self, english};

#[derive(Debug, PartialEq)]
pub enum Retraction {
    /// Of whatever was said just before.
    Last,
    /// Of the fact that has these terms.
    About(Vec<String>),
}

impl Retraction {
    pub(super) fn read(sentence: &str) -> Option<Self> {
        static TAKES_BACK: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(
                r"(?ix)^\W*(?:(?:ok(?:ay)?|sorry|actually|no|nah|oh|wait|(?:ha)+h?|lol|btw|well|and|but)\W+)*
                  (?: (?:i(?:'m|\ am|\ was)\ )?(?:just\ |only\ )?(?:kidding|joking|messing\ with\ you|pulling\ your\ leg) | jk | i\ (?:lied|was\ lying) | i\ take\ (?:that|it)\ back
                    | (?:that|it|this)\ was\ (?:just\ |only\ )?(?:a\ joke|a\ lie|made\ up|sarcasm) | i\ made\ (?:that|it)\ (?:all\ )?up
                    | (?:please\ )?(?:ignore|disregard|scratch)\ (?:that\ last\ (?:one|bit|part)|that|what\ i\ (?:just\ )?said|my\ last\ message)
                    | (?:none\ of\ that|what\ i\ (?:just\ )?said)\ (?:was|is)(?:n't|\ not)?\ true )
                  (?: \ (?:earlier|before) )? (?: \ (?:about|when\ i\ said)\ (?<about>[^,;]+) | (?:\ (?:lol|(?:ha)+|of\ course|obviously))?\s*(?:[^\w\s]|$) )",
            )
        });
        let plain = sentence.replace('’', "'");
        let found = TAKES_BACK.captures(&plain)?;
        // "Scratch that, I meant Ghent" corrects.
        if found[0].to_lowercase().contains("scratch that,") {
            return None;
        }
        let about = found.name("about").map(|about| text::terms(about.as_str()));
        let about: Vec<String> = about.into_iter().flatten().filter(|term| !english::is_commonplace(term)).collect();
        Some(if about.is_empty() { Self::Last } else { Self::About(about) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_retraction_may_say_what_it_takes_back() {
        assert_eq!(Retraction::read("Haha, just kidding!"), Some(Retraction::Last));
        assert_eq!(Retraction::read("I was joking about the yacht."), Some(Retraction::About(vec!["yacht".into()])));
        assert_eq!(Retraction::read("I was joking with my brother all night."), None);
        assert_eq!(Retraction::read("Ignore that warning for now."), None);
    }
}
