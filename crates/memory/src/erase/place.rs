//! Some letters of a text, and whether what surrounds them lets them be a word of their own.

use std::ops::Range;

use rosemary_core::text::{Gap, Letter, Span, english};
use rosemary_reading::is_common_word;

/// How far an address is looked for on each side, in bytes, and the longest run of words that is taken apart.
const REACH: usize = 64;
/// A shorter name is too often a part of another word to be sought where nothing marks its ends.
const FEWEST_LETTERS: usize = 4;
/// Arabic and Hebrew write "and", "to", "in" and the like as a letter at the start of the next word.
const PREFIX_WORDS: &str = "وفبلكובלהשמכ";

#[derive(Clone, Copy)]
pub struct Place<'a> {
    text: &'a str,
    letters: &'a [Letter],
    start: usize,
    end: usize,
}

impl<'a> Place<'a> {
    pub fn new(text: &'a str, letters: &'a [Letter], Range { start, end }: Range<usize>) -> Self {
        Self { text, letters, start, end }
    }

    pub fn span(self) -> Span {
        self.letters[self.start].span.start..self.letters[self.end - 1].span.end
    }

    /// Whether the letters of a phrase of so many words are that phrase here, and no part of another word.
    pub fn stands_alone(self, words: usize) -> bool {
        let after = &self.text[self.span().end..];
        let is_negation = (after.starts_with("'t") || after.starts_with("’t")) && self.is_edge(self.end + 1);
        // Al Bum is in no album.
        let is_other_word = words > 1
            && self.letters[self.start + 1..self.end].iter().all(|letter| !letter.starts_word)
            && is_common_word(&self.folded(self.start..self.end));
        let opens = self.is_edge(self.start)
            || self.is_edge(self.start - 1) && PREFIX_WORDS.contains(self.letters[self.start - 1].folded);
        let closes = self.is_edge(self.end) || self.takes_an_s(words);
        !is_negation && !is_other_word && (opens && closes || self.is_among_joined_words(words))
    }

    /// Addresses and tags have no capitals to show a name by.
    pub fn is_written_as_name(self, words: usize) -> bool {
        let capitals = self.letters[self.start..self.end].iter().filter(|letter| letter.is_capital);
        self.letters[self.start].is_capital && capitals.count() >= words || self.is_in_address()
    }

    /// As "will" and "may" are.
    pub fn is_grammar(self) -> bool {
        english::is_function_word(&self.folded(self.start..self.end))
    }

    /// It opens a sentence, as a verb does in "Mark the date".
    pub fn may_be_verb(self) -> bool {
        let opens_sentence = self.start == 0 || self.letters[self.start].gap == Gap::Stop;
        let is_object = |word: &str| english::is_function_word(word) && !english::is_auxiliary(word) && word != "and";
        opens_sentence && self.next_word().is_some_and(|next| is_object(&self.folded(next)))
    }

    pub fn is_followed_by_name(self) -> bool {
        self.next_word().is_some_and(|next| next.len() > 1 && self.letters[next.start].is_capital)
    }

    fn next_word(self) -> Option<Range<usize>> {
        self.letters.get(self.end).filter(|next| next.gap == Gap::Space)?;
        let is_own_line = self.text[self.span().end..self.letters[self.end].span.start].contains('\n');
        (!is_own_line).then(|| self.end..self.edge_after(self.end + 1))
    }

    /// A plural, or a possessive without its apostrophe. But Andreas is not Andrea, nor Robin Williams a William.
    fn takes_an_s(self, words: usize) -> bool {
        let has_s = self.letters[self.end].folded == 's' && self.is_edge(self.end + 1);
        let (first, last) = (&self.letters[self.start], &self.letters[self.end - 1]);
        let is_surname = || {
            let before = self.edge_before(self.start.saturating_sub(1));
            let is_inside = before > 0 && self.letters[before].gap < Gap::Stop;
            first.gap == Gap::Space && is_inside && self.letters[before].is_capital
        };
        let is_other_name = || first.is_capital && words == 1 && ("aeiou".contains(last.folded) || is_surname());
        has_s && self.end - self.start >= FEWEST_LETTERS && !is_other_name()
    }

    /// In an address or a tag, words are run together: "#picothedog" has Pico, but "#christmas" has no Chris.
    fn is_among_joined_words(self, words: usize) -> bool {
        let (from, to, length) = (self.edge_before(self.start), self.edge_after(self.end), self.end - self.start);
        if length < FEWEST_LETTERS || to - from > REACH || !self.is_in_address() {
            return false;
        }
        let is_full_name = words > 1 && length >= 2 * FEWEST_LETTERS;
        is_full_name
            || !is_common_word(&self.folded(from..to))
                && self.are_words(from..self.start)
                && self.are_words(self.end..to)
    }

    fn are_words(self, run: Range<usize>) -> bool {
        let is_word = |piece: Range<usize>| {
            let word = self.folded(piece.clone());
            match piece.len() {
                1 => word == "i" && self.is_edge(piece.start) && run.len() > 1,
                2 => english::is_function_word(&word) && (run.len() > 2 || self.is_edge(piece.start)),
                _ => is_common_word(&word),
            }
        };
        let mut reached = vec![run.start];
        for end in run.start + 1..=run.end {
            if reached.iter().any(|&start| is_word(start..end)) {
                reached.push(end);
            }
        }
        reached.last() == Some(&run.end)
    }

    fn is_in_address(self) -> bool {
        let (text, span) = (self.text, self.span());
        let before = &text[text.floor_char_boundary(span.start.saturating_sub(REACH))..span.start];
        let after = &text[span.end..text.floor_char_boundary(span.end + REACH)];
        let before = before.rsplit(char::is_whitespace).next().unwrap_or_default();
        let after = after.split(char::is_whitespace).next().unwrap_or_default();
        let has_extension = after.split('.').skip(1).any(|part| part.starts_with(|c: char| c.is_ascii_lowercase()));
        before.contains(['#', '@', '/']) || after.contains('@') || has_extension
    }

    fn is_edge(self, at: usize) -> bool {
        self.letters.get(at).is_none_or(|letter| letter.starts_word)
    }

    /// Neither looks further than a run of words can reach.
    fn edge_before(self, at: usize) -> usize {
        let furthest = at.saturating_sub(REACH);
        (furthest..=at).rfind(|&at| self.is_edge(at)).unwrap_or(furthest)
    }

    fn edge_after(self, at: usize) -> usize {
        (at..at + REACH).find(|&at| self.is_edge(at)).unwrap_or(at + REACH)
    }

    fn folded(self, run: Range<usize>) -> String {
        self.letters[run].iter().map(|letter| letter.folded).collect()
    }
}
