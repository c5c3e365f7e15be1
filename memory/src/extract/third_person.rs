//! Rewrites a first-person statement about its speaker. It changes pronouns and their verbs, and no other word.

use super::grammar::{self, is_own_possessive, is_own_subject};
use crate::text::{self, Span, Word, english};

/// The speaker is named once and is "they" after that. Where the statement opens with "my", "they" could be
/// someone else, so the name is used throughout.
pub fn rewrite(statement: &str, name: &str) -> String {
    let quoted = grammar::quoted(statement);
    let mut words = text::words(statement);
    words.retain(|word| !grammar::is_inside(&quoted, word.span.start));
    let mut writer = Writer { statement, name, words: &words, edits: Vec::new(), is_they: None };
    let mut at = 0;
    while at < words.len() {
        at += writer.pair(at).unwrap_or_else(|| writer.pronoun(at));
    }
    writer.edits.sort_by_key(|(span, _)| span.start);
    let (mut result, mut copied) = (String::new(), 0);
    for (span, replacement) in &writer.edits {
        if span.start >= copied {
            result.extend([&statement[copied..span.start], replacement]);
            copied = span.end;
        }
    }
    grammar::capitalise(&(result + &statement[copied..]))
}

struct Writer<'a> {
    statement: &'a str,
    name: &'a str,
    words: &'a [Word<'a>],
    edits: Vec<(Span, String)>,
    /// `None` until the speaker has been named.
    is_they: Option<bool>,
}

impl Writer<'_> {
    fn folded(&self, at: usize) -> &str {
        self.words.get(at).map_or("", |word| word.folded.as_str())
    }

    fn put(&mut self, at: usize, text: impl Into<String>) {
        self.edits.push((self.words[at].span.clone(), text.into()));
    }

    /// "My wife and I" becomes "User and their wife". Returns the number of words read.
    fn pair(&mut self, at: usize) -> Option<usize> {
        let opens_clause = !grammar::has_verb(&self.words[..at]);
        if !(self.is_they.is_none() && opens_clause && is_own_possessive(self.folded(at))) {
            return None;
        }
        let and = (at + 2..at + 5).find(|&and| self.folded(and) == "and" && self.folded(and + 1) == "i")?;
        if grammar::has_verb(&self.words[at + 2..and]) {
            return None;
        }
        let other = &self.statement[self.words[at + 1].span.start..self.words[and - 1].span.end];
        self.edits.push((
            self.words[at].span.start..self.words[and + 1].span.end,
            format!("{} and their {other}", self.name),
        ));
        self.is_they = Some(true);
        Some(and + 2 - at)
    }

    fn pronoun(&mut self, at: usize) -> usize {
        let (word, name) = (&self.words[at], self.name);
        let folded = word.folded.as_str();
        // "World War I", "My Brilliant Friend" and "the US" are names.
        let follows_name = at > 1 && self.words[at - 1].is_capitalised();
        let is_in_name = match folded {
            "i" => follows_name && (at + 1 == self.words.len() || grammar::is_preposition(self.folded(at + 1))),
            _ => at > 0 && word.is_capitalised() && !folded.starts_with("i'"),
        };
        let is_noun =
            folded == "mine" && at > 0 && !grammar::is_preposition(self.folded(at - 1)) && at + 1 < self.words.len();
        if is_in_name || is_noun || !(grammar::is_first_person(folded) || folded == "ourselves") {
            return 1;
        }
        let is_they = self.is_they == Some(true);
        match folded {
            _ if is_own_subject(folded) => self.subject(at, is_they),
            "my" | "our" => self.put(at, if is_they { "their".into() } else { format!("{name}'s") }),
            "mine" | "ours" => self.put(at, if is_they { "theirs".into() } else { format!("{name}'s") }),
            "myself" | "ourselves" => self.put(at, "themselves"),
            _ => self.put(at, if is_they { "them" } else { name }),
        }
        self.is_they.get_or_insert(is_own_subject(folded));
        1
    }

    fn subject(&mut self, at: usize, is_they: bool) {
        let word = self.words[at].folded.as_str();
        let verb = (at + 1..self.words.len()).find(|&verb| !english::is_adverb(self.folded(verb)));
        let next = verb.map_or("", |verb| self.folded(verb));
        let is_perfect = next == "been" || english::is_past_tense(next);
        let contracted = match (word.trim_start_matches(['i', 'w']).trim_start_matches(['e', '\'']), is_they) {
            ("m" | "re", false) => " is",
            ("m" | "re", true) => " are",
            ("ve", false) => " has",
            ("ve", true) => " have",
            ("d", _) if is_perfect => " had",
            ("d", _) => " would",
            ("ll", _) => " will",
            _ => "",
        };
        let is_paired = at > 0 && self.folded(at - 1) == "and" && !grammar::has_verb(&self.words[..at]);
        self.put(at, format!("{}{contracted}", if is_they { "they" } else { self.name }));
        if is_paired {
            return;
        }
        // The subject is singular now.
        if let Some(both) =
            (at + 1..at + 3).find(|&both| word.starts_with("we") && matches!(self.folded(both), "both" | "all"))
        {
            self.edits.push((self.words[both - 1].span.end..self.words[both].span.end, String::new()));
        }
        let Some(verb) = verb else { return };
        if contracted.is_empty() {
            self.agree(verb, is_they);
        }
        // Verbs joined to it by "and" agree too, until another subject or an infinitive takes them over.
        let takes_over = |word: &str| {
            is_own_subject(word) || matches!(word, "to" | "can" | "will" | "would" | "who" | "that" | "don't")
        };
        let end = (verb..self.words.len()).find(|&end| takes_over(self.folded(end))).unwrap_or(self.words.len());
        for joint in (verb..end).filter(|_| !matches!(contracted, " would" | " will")) {
            let joined = (joint + 1..end).find(|&joined| !english::is_adverb(self.folded(joined)));
            let is_verb = |&joined: &usize| {
                english::is_plain_verb(self.folded(joined)) && joined + 1 < self.words.len()
                    || self.folded(joined) == "am"
            };
            if let Some(joined) = joined.filter(is_verb).filter(|_| matches!(self.folded(joint), "and" | "but")) {
                self.agree(joined, is_they);
            }
        }
    }

    fn agree(&mut self, at: usize, is_they: bool) {
        let verb = self.folded(at);
        let is_dated = || self.statement != super::without_dates(self.statement);
        let agreed = match (verb, is_they) {
            ("am", true) => "are",
            ("was", true) => "were",
            ("wasn't", true) => "weren't",
            (_, true) => return,
            ("am" | "are", _) => "is",
            ("aren't", _) => "isn't",
            ("were", _) => "was",
            ("have", _) => "has",
            ("haven't" | "havent", _) => "hasn't",
            ("do", _) => "does",
            ("don't" | "dont", _) => "doesn't",
            ("own", _) => "owns",
            ("read", _) if is_dated() => return,
            _ if english::is_function_word(verb)
                || english::is_past_tense(verb)
                || !verb.chars().all(char::is_alphabetic) =>
            {
                return;
            }
            _ => return self.put(at, english::third_person(verb)),
        };
        self.put(at, agreed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pronouns_and_their_verbs_change() {
        for (first, third) in [
            ("I usually cycle to my office.", "User usually cycles to their office."),
            ("I'm a vet and I'm proud of it.", "User is a vet and they are proud of it."),
            ("I've never liked olives.", "User has never liked olives."),
            ("I don't drive.", "User doesn't drive."),
            ("I live and work in Ghent.", "User lives and works in Ghent."),
            ("My sister lives near me.", "User's sister lives near User."),
            ("My wife and I have two cats.", "User and their wife have two cats."),
            ("We both love opera.", "User loves opera."),
            ("I want to sing and teach music.", "User wants to sing and teach music."),
        ] {
            assert_eq!(rewrite(first, "User"), third);
        }
    }

    #[test]
    fn names_and_quotations_do_not() {
        assert_eq!(
            rewrite("I loved My Brilliant Friend in the US.", "Ana"),
            "Ana loved My Brilliant Friend in the US."
        );
        assert_eq!(rewrite(r#"My dad said "I am off"."#, "User"), r#"User's dad said "I am off"."#);
    }
}
