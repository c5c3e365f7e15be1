//! Cuts a sentence into clauses that may each hold one fact.

use std::sync::LazyLock;

use regex::Regex;

use super::grammar::{self, has_verb, is_own_possessive, is_own_subject, verb_of};
use crate::text::{self, Span, Word, english};

const CONJUNCTIONS: [&str; 10] = ["and", "but", "so", "because", "since", "though", "although", "while", "plus", "as"];
/// A clause that opens with one of these is incomplete without the next.
const SUBORDINATORS: [&str; 10] =
    ["when", "whenever", "after", "before", "if", "unless", "until", "once", "ever", "every"];
const REQUESTS: [&str; 15] = [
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
    "whats",
    "how",
    "keep",
    "don't",
];

#[derive(Clone, Debug)]
pub struct Clause {
    pub span: Span,
    /// The words that it shares with the clause before it: "I ", "I have " and the like, or none.
    pub shared: &'static str,
}

impl Clause {
    /// Its words, with the subject that it shares.
    pub fn reading(&self, content: &str) -> String {
        format!("{}{}", self.shared, &content[self.span.clone()])
    }
}

pub fn readings(sentence: &str) -> Vec<String> {
    clauses(sentence, 0..sentence.len()).iter().map(|clause| clause.reading(sentence)).collect()
}

pub fn clauses(content: &str, sentence: Span) -> Vec<Clause> {
    let text = &content[sentence.clone()];
    let mut clauses = if english::is_english(text) { in_english(text) } else { around_cuts(text) };
    let is_edge = |c: char| c.is_whitespace() || ",;:-–—(".contains(c);
    let is_split = clauses.len() > 1;
    for clause in &mut clauses {
        let span = sentence.start + clause.span.start..sentence.start + clause.span.end;
        clause.span = text::trim(content, span, |c| is_edge(c) || is_split && c == '.');
    }
    clauses
}

/// In other languages a sentence is cut only to save what stands beside a credential.
fn around_cuts(text: &str) -> Vec<Clause> {
    static JOINT: LazyLock<Regex> =
        LazyLock::new(|| text::pattern(r"[,;]? (?:und|aber|y|pero|et|mais|и|но) |[,;] |[，；、]"));
    let joints = JOINT.find_iter(text).map(|joint| joint.range()).filter(|_| text.contains(text::SECRET));
    let mut start = 0;
    (joints.chain(std::iter::once(text.len()..text.len())))
        .map(|joint| Clause { span: std::mem::replace(&mut start, joint.end)..joint.start, shared: "" })
        .collect()
}

fn in_english(text: &str) -> Vec<Clause> {
    let (words, quoted) = (text::words(text), grammar::quoted(text));
    let mut clauses = vec![Clause { span: 0..text.len(), shared: "" }];
    let is_conditional = words.iter().take(3).any(|word| word.folded == "if");
    let mut first = 0;
    for at in (1..words.len()).filter(|_| !is_conditional) {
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
        let shared = match () {
            () if joint.shares_subject(clauses.last().is_some_and(|clause| !clause.shared.is_empty())) => "I ",
            () => joint.shared_verb(),
        };
        // What stands before a credential may hold a fact, whatever the grammar.
        let is_before_secret = || {
            let mut next = text[words[end - 1].span.end..].split_whitespace().take(4);
            joint.is_marked() && next.any(|it| it.contains(text::SECRET)) && joint.left_is_whole()
        };
        if !shared.is_empty()
            || is_before_secret()
            || joint.starts_statement()
            || joint.turns_to_another()
            || joint.starts_standing_order()
            || joint.starts_request(grammar::is_question(text))
        {
            if let Some(last) = clauses.last_mut() {
                last.span.end = words[end].span.start;
            }
            clauses.push(Clause { span: words[at].span.start..text.len(), shared });
            first = at;
        }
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
        self.conjunction.is_some() || self.gap.contains([',', ';']) || self.is_break()
    }

    fn is_break(&self) -> bool {
        self.gap.contains(['–', '—']) || self.gap.contains(" - ") || self.gap.contains(": ")
    }

    fn left_is_whole(&self) -> bool {
        let introduces = self.left.last().is_some_and(|last| last.folded == "here");
        (has_verb(self.left) || introduces) && !SUBORDINATORS.contains(&self.left[0].folded.as_str())
    }

    /// "…, and my dog is called Pico".
    fn starts_statement(&self) -> bool {
        let skipped = usize::from(self.right.len() > 2 && matches!(&*self.right[0].folded, "now" | "then"));
        let opening = self.right[skipped].folded.as_str();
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
        let needs_the_left = self.right.len() <= 4 && self.right.last().is_some_and(|last| last.folded == "allergic");
        // Speech turned into text has no punctuation between its clauses.
        let runs_on = self.left.len() > 3
            && self.right.len() > 2
            && self.gap == " "
            && matches!(opening, "um" | "uh" | "anyway" | "oh" | "also" | "btw" | "basically")
            && self.right[1..3].iter().any(|word| is_own_subject(&word.folded) || is_own_possessive(&word.folded));
        runs_on && self.left_is_whole()
            || self.is_marked()
                && (self.left_is_whole() || self.is_break() && self.left.len() > 2)
                && !is_pair
                && !compares
                && self.right.len() > 1
                && !needs_the_left
                && (is_own_subject(opening) || is_own_possessive(opening) && has_own_verb)
    }

    /// "Ida rows, while Max fences".
    fn turns_to_another(&self) -> bool {
        matches!(self.conjunction, Some("while" | "but" | "and"))
            && grammar::opens_with_name(self.left)
            && grammar::opens_with_name(self.right)
    }

    /// "…, can you suggest a route?"
    fn starts_request(&self, is_question: bool) -> bool {
        let opening = self.right[0].folded.as_str();
        let next = self.right.get(1).map_or("", |word| word.folded.as_str());
        let inverts = english::is_auxiliary(opening) && matches!(next, "you" | "i" | "we" | "it" | "there" | "that");
        let asks = matches!(opening, "which" | "where" | "when" | "why") && next != "is" && english::is_auxiliary(next);
        let requests = REQUESTS.contains(&opening) && self.conjunction.is_none_or(|word| word == "so" || is_question);
        self.is_marked()
            && self.left_is_whole()
            && (requests || inverts && (is_question || next == "you") || asks && is_question)
    }

    /// "Shorten this, and from now on skip the greeting".
    fn starts_standing_order(&self) -> bool {
        let opening: Vec<&str> = self.right.iter().take(3).map(|word| word.folded.as_str()).collect();
        self.conjunction.is_some()
            && matches!(
                opening[..],
                ["from", "now", "on"] | ["in", "future", _] | ["in", "the", "future"] | ["going", "forward", _]
            )
    }

    /// "I have a hen called Dot and a goat".
    fn shared_verb(&self) -> &'static str {
        let is_thing = |words: &[Word]| {
            words.len() <= 6
                && !words
                    .iter()
                    .any(|word| has_verb(std::slice::from_ref(word)) && !matches!(&*word.folded, "called" | "named"))
        };
        let opening: Vec<&str> = self.left.iter().take(3).map(|word| word.folded.as_str()).collect();
        let is_next =
            self.conjunction == Some("and") && matches!(&*self.right[0].folded, "a" | "an") && self.right.len() > 1;
        match opening[..] {
            [_, _, _]
                if !is_next
                    || !is_thing(&self.left[2..])
                    || !is_thing(self.right)
                    || self.right[1].folded == "half" =>
            {
                ""
            }
            ["i" | "we", "have", _] | ["i've" | "we've", "got", _] => "I have ",
            ["i" | "we", "own", _] => "I own ",
            _ => "",
        }
    }

    /// "I teach, coach a team, and run". After a lone comma, a verb is more often an order.
    fn is_in_series(&self) -> bool {
        let goes_on = |pair: &[Word]| pair[0].folded == "and" && english::is_finite_verb(&pair[1].folded);
        self.conjunction.is_none()
            && self.gap == ", "
            && !REQUESTS.contains(&self.right[0].folded.as_str())
            && self.right.windows(2).take(12).any(goes_on)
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
        (matches!(self.conjunction, Some("and" | "but")) || self.is_in_series())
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

    use super::readings as cut;

    #[test]
    fn each_statement_is_a_clause() {
        assert_eq!(cut("I live in Porto and my dog is called Pico."), ["I live in Porto", "my dog is called Pico"]);
        assert_eq!(cut("I teach maths and ride a tandem"), ["I teach maths", "I ride a tandem"]);
        assert_eq!(cut("I teach art, grow figs, and ride a tandem"), ["I teach art", "I grow figs", "I ride a tandem"]);
        assert_eq!(cut("Ida rows, while Max fences"), ["Ida rows", "Max fences"]);
        assert_eq!(cut("One more thing: I keep bees"), ["One more thing", "I keep bees"]);
        assert_eq!(cut("I have a hen called Dot and a goat called Pip")[1], "I have a goat called Pip");
        assert_eq!(cut("Mein Passwort ist [secret] und ich wohne in Graz.")[1], "ich wohne in Graz");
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
