//! Cuts a sentence into clauses that may each hold one fact.

use super::grammar::{self, has_verb, is_own_possessive, is_own_subject, verb_of};
use crate::text::{self, Span, Word, english};

const CONJUNCTIONS: [&str; 10] = ["and", "but", "so", "because", "since", "though", "although", "while", "plus", "as"];
/// A clause that opens with one of these is incomplete without the next.
const SUBORDINATORS: [&str; 10] =
    ["when", "whenever", "after", "before", "if", "unless", "until", "once", "ever", "every"];
const REQUESTS: [&str; 14] = [
    "please",
    "help",
    "suggest",
    "recommend",
    "give",
    "tell",
    "show",
    "explain",
    "any",
    "what",
    "what's",
    "how",
    "keep",
    "don't",
];

#[derive(Clone, Debug)]
pub struct Clause {
    pub span: Span,
    /// It shares the "I" of the clause before it.
    pub lacks_subject: bool,
}

impl Clause {
    /// Its words, with the subject that it shares.
    pub fn reading(&self, content: &str) -> String {
        format!("{}{}", if self.lacks_subject { "I " } else { "" }, &content[self.span.clone()])
    }
}

pub fn clauses(content: &str, sentence: Span) -> Vec<Clause> {
    let text = &content[sentence.clone()];
    let (words, quoted) = (text::words(text), grammar::quoted(text));
    let mut clauses = vec![Clause { span: 0..text.len(), lacks_subject: false }];
    let is_conditional = words.iter().take(3).any(|word| word.folded == "if");
    let mut first = 0;
    for at in (1..words.len()).filter(|_| !is_conditional && english::is_english(text)) {
        let is_conjunction = |word: &&Word| CONJUNCTIONS.contains(&word.folded.as_str());
        let end = at - words[first..at].iter().rev().take_while(is_conjunction).count();
        if end == first || grammar::is_inside(&quoted, words[at].span.start) {
            continue;
        }
        let joint = Joint {
            left: &words[first..end],
            conjunction: words[end..at].last().map(|word| word.folded.as_str()),
            gap: &text[words[end - 1].span.end..words[end].span.start],
            right: &words[at..],
        };
        let shares_subject = joint.shares_subject(clauses.last().is_some_and(|clause| clause.lacks_subject));
        if shares_subject || joint.starts_statement() || joint.starts_request(grammar::is_question(text)) {
            if let Some(last) = clauses.last_mut() {
                last.span.end = words[end].span.start;
            }
            clauses.push(Clause { span: words[at].span.start..text.len(), lacks_subject: shares_subject });
            first = at;
        }
    }
    let is_edge = |c: char| c.is_whitespace() || ",;:-–—(".contains(c);
    let is_split = clauses.len() > 1;
    for clause in &mut clauses {
        let span = sentence.start + clause.span.start..sentence.start + clause.span.end;
        clause.span = text::trim(content, span, |c| is_edge(c) || is_split && c == '.');
    }
    clauses
}

/// A place between two words at which a clause may end.
struct Joint<'a> {
    left: &'a [Word<'a>],
    conjunction: Option<&'a str>,
    /// The punctuation after `left`.
    gap: &'a str,
    right: &'a [Word<'a>],
}

impl Joint<'_> {
    fn is_marked(&self) -> bool {
        self.conjunction.is_some() || self.gap.contains([',', ';', '–', '—']) || self.gap.contains(" - ")
    }

    fn left_is_whole(&self) -> bool {
        has_verb(self.left) && !SUBORDINATORS.contains(&self.left[0].folded.as_str())
    }

    /// "…, and my dog is called Pico".
    fn starts_statement(&self) -> bool {
        let opening = self.right[0].folded.as_str();
        let subject = &self.right[..self.right.len().min(6)];
        let subject = subject
            .split(|word| is_own_subject(&word.folded) || matches!(&*word.folded, "who" | "which" | "that" | "and"));
        let has_own_verb = subject.take(1).any(|words| words.len() > 2 && has_verb(&words[2..]));
        let is_pair = match self.left {
            [.., before, my, relation] if self.conjunction == Some("and") && self.gap.trim().is_empty() => {
                is_own_possessive(&my.folded)
                    && english::is_relation(&relation.folded)
                    && !grammar::is_preposition(&before.folded)
            }
            _ => false,
        };
        let compares = self.conjunction == Some("as") && !self.gap.contains(',');
        self.is_marked()
            && self.left_is_whole()
            && !is_pair
            && !compares
            && self.right.len() > 1
            && (is_own_subject(opening) || is_own_possessive(opening) && has_own_verb)
    }

    /// "…, can you suggest a route?"
    fn starts_request(&self, is_question: bool) -> bool {
        let opening = self.right[0].folded.as_str();
        let next = self.right.get(1).map_or("", |word| word.folded.as_str());
        let inverts = english::is_auxiliary(opening) && matches!(next, "you" | "i" | "we" | "it" | "there" | "that");
        let asks = matches!(opening, "which" | "where" | "when" | "why") && next != "is" && english::is_auxiliary(next);
        let requests = REQUESTS.contains(&opening) && self.conjunction.is_none_or(|word| word == "so" || is_question);
        self.is_marked() && self.left_is_whole() && (requests || is_question && (inverts || asks))
    }

    /// "I live in Porto and work in Braga", but not "I like to cook and eat well".
    fn shares_subject(&self, left_lacks_subject: bool) -> bool {
        let subject = self.left.iter().rposition(|word| is_own_subject(&word.folded));
        let is_own = subject.is_none_or(|at| at == 0 || self.left[at - 1].folded != "and");
        let Some(predicate) = subject.map(|at| &self.left[at + 1..]).or(left_lacks_subject.then_some(self.left)) else {
            return false;
        };
        let adverbs = self.right.iter().take_while(|word| english::is_adverb(&word.folded)).count();
        let (Some(ours), [theirs, object, ..]) = (verb_of(predicate), &self.right[adverbs..]) else { return false };
        let (ours, verb) = (ours.folded.as_str(), theirs.folded.as_str());
        let governs = |word: &Word| {
            matches!(&*word.folded, "to" | "can" | "will" | "would" | "could" | "should" | "who" | "that" | "which")
                || english::is_negation(&word.folded)
        };
        let is_governed =
            predicate.iter().any(governs) || subject.is_some_and(|at| matches!(&*self.left[at].folded, "i'll" | "i'd"));
        let takes_object = grammar::is_determiner(&object.folded) || grammar::is_preposition(&object.folded);
        let fits = match verb {
            "am" | "don't" | "haven't" | "can't" | "was" => true,
            _ if english::is_past_tense(verb) => takes_object || english::is_past_tense(ours) && !verb.ends_with("ed"),
            _ => english::is_plain_verb(verb) && (!is_governed || english::is_past_tense(ours)),
        };
        matches!(self.conjunction, Some("and" | "but"))
            && is_own
            && fits
            && !theirs.is_capitalised()
            && !is_own_subject(&object.folded)
            && object.folded != "you"
            && predicate.last().is_some_and(|last| last.folded != ours || ours.ends_with("ed") && self.left.len() == 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(text: &str) -> Vec<String> {
        clauses(text, 0..text.len()).iter().map(|clause| clause.reading(text)).collect()
    }

    #[test]
    fn each_statement_is_a_clause() {
        assert_eq!(cut("I live in Porto and my dog is called Pico."), ["I live in Porto", "my dog is called Pico"]);
        assert_eq!(cut("I teach maths and ride a tandem"), ["I teach maths", "I ride a tandem"]);
        assert_eq!(cut("I'm coeliac, so can you check this menu?"), ["I'm coeliac", "can you check this menu?"]);
    }

    #[test]
    fn what_belongs_together_stays_together() {
        for text in [
            "Last May my wife and I walked to Santiago.",
            "I live and work in Ghent.",
            "I like to cook and eat with friends.",
            "When I was nine, I broke my arm.",
            "If I had a boat, I would sail and my wife would fish.",
            "I love my cat and my two dogs.",
            r#"Dad said "I am tired and I am leaving"."#,
        ] {
            assert_eq!(cut(text), [text]);
        }
    }
}
