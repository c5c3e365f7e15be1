//! One way to write a name or a phrase, and the places where a text has it.

use std::ops::Range;

use rosemary_core::text::{self, Gap, Letter};
use rosemary_reading::is_common_word;

/// A number this long is the same however its digits are grouped.
const LONG_NUMBER: usize = 7;

#[derive(Clone)]
pub struct Spelling {
    words: Vec<Word>,
    /// Each word has a capital.
    is_name: bool,
    /// It is the name only where it is written as one: "Door, Blue" is no reason to take "paint the door blue".
    pub needs_capitals: bool,
}

#[derive(Clone)]
struct Word {
    /// It is found in any of these. The first is as it was given.
    forms: Vec<Vec<char>>,
    /// The widest that may come before it.
    gap: Gap,
}

impl Spelling {
    /// `None` if the phrase has no letter.
    pub fn new(phrase: &str, symbols: &[char]) -> Option<Self> {
        let letters = text::letters(phrase, symbols);
        let pieces: Vec<&[Letter]> = letters.chunk_by(|_, next| !next.starts_word).collect();
        let mut words: Vec<Word> = Vec::new();
        for piece in &pieces {
            let plain = piece.iter().map(|letter| letter.folded).collect();
            let spelt_out = piece.iter().flat_map(|letter| [letter.folded].into_iter().chain(letter.spelt_with));
            let mut forms = vec![plain, spelt_out.collect()];
            forms.dedup();
            // Two words may meet by chance across a sentence's end. Three do not, and "Dr." ends none.
            let is_sure = pieces.len() > 2 || words.last().is_some_and(|before| before.forms[0].len() <= 2);
            let is_cased = piece[0].folded.is_lowercase();
            words.push(Word { forms, gap: if is_sure && is_cased { Gap::Stop } else { piece[0].gap.max(Gap::Space) } });
        }
        let is_name = pieces.iter().all(|piece| piece[0].is_capital);
        (!words.is_empty()).then_some(Self { words, is_name, needs_capitals: false })
    }

    /// Itself and, for a name, the other ways to write it: "Varga, Ines", "I. Varga", and the cases of Russian and Greek.
    pub fn with_variants(self) -> Vec<Self> {
        let mut variants = Vec::new();
        if self.is_name {
            if let [first, last] = &self.words[..]
                && first.forms[0].len() > 2
            {
                variants.push(vec![last.clone(), Word { gap: Gap::Comma, ..first.clone() }]);
                let initial = Word { forms: vec![first.forms[0][..1].to_vec()], gap: Gap::Space };
                variants.push(vec![initial, Word { gap: Gap::Stop, ..last.clone() }]);
            }
            let declined: Vec<Word> =
                self.words.iter().map(|word| Word { forms: cases(&word.forms[0]), gap: word.gap }).collect();
            if declined.iter().any(|word| word.forms.len() > 1) {
                variants.push(declined);
            }
        }
        let variants = variants.into_iter().map(|words| Self { words, is_name: true, needs_capitals: true });
        variants.chain([self]).collect()
    }

    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    /// Where its letters stand, inside other words too.
    pub fn places<'a>(&'a self, letters: &'a [Letter]) -> impl Iterator<Item = Range<usize>> + 'a {
        let opening = self.words[0].forms[0][0];
        let starts = (0..letters.len()).filter(move |&start| letters[start].folded == opening);
        starts.flat_map(move |start| self.ends(letters, start).into_iter().map(move |end| start..end))
    }

    fn ends(&self, letters: &[Letter], start: usize) -> Vec<usize> {
        let mut ends: Vec<usize> = self.word_ends(&self.words[0], letters, start).collect();
        for word in &self.words[1..] {
            if ends.is_empty() {
                break;
            }
            let starts = ends.iter().flat_map(|&end| self.next_starts(word, letters, start..end));
            ends = starts.flat_map(|at| self.word_ends(word, letters, at)).collect();
            ends.sort_unstable();
            ends.dedup();
        }
        ends
    }

    /// Where `word` may start after the letters that have matched: at once, after a link's address, or after a middle name.
    fn next_starts(&self, word: &Word, letters: &[Letter], matched: Range<usize>) -> Vec<usize> {
        let Some(next) = letters.get(matched.end) else { return Vec::new() };
        let first_after = |is: fn(&Letter) -> bool| (matched.end + 1..letters.len()).find(|&at| is(&letters[at]));
        let last = &letters[matched.end - 1];
        let joins_numbers = next.gap == Gap::None && next.folded.is_numeric() && last.folded.is_numeric();
        if next.gap > word.gap || joins_numbers && !self.is_long_number() {
            return Vec::new();
        }
        let mut starts = vec![matched.end];
        if next.is_hidden && !last.is_hidden {
            starts.extend(first_after(|letter| !letter.is_hidden).filter(|&at| letters[at].gap <= word.gap));
        }
        let is_full_name = self.is_name && !self.needs_capitals && self.words.len() == 2;
        if is_full_name && letters[matched.start].is_capital && next.is_capital && next.gap == Gap::Space {
            let follows =
                |&at: &usize| letters[at].is_capital && (letters[at].gap <= Gap::Space || at == matched.end + 1);
            starts.extend(first_after(|letter| letter.starts_word).filter(follows));
        }
        starts
    }

    fn word_ends<'a>(
        &'a self,
        word: &'a Word,
        letters: &'a [Letter],
        start: usize,
    ) -> impl Iterator<Item = usize> + 'a {
        word.forms.iter().filter_map(move |form| self.form_end(form, letters, start))
    }

    fn form_end(&self, form: &[char], letters: &[Letter], start: usize) -> Option<usize> {
        let (mut wanted, mut at) = (form.iter().copied().peekable(), start);
        while let Some(folded) = wanted.next() {
            let letter = letters.get(at).filter(|letter| letter.folded == folded)?;
            let is_joined = match letter.gap {
                Gap::None | Gap::Markup => true,
                // "O'Brien" is OBrien, but "she'll" is no shell.
                Gap::Mark if letter.is_capital => true,
                gap => gap <= Gap::Space && self.is_long_number(),
            };
            if at > start && !is_joined {
                return None;
            }
            at += 1;
            if letters.get(at).map(|next| next.folded) != letter.spelt_with {
                wanted.next_if(|&next| Some(next) == letter.spelt_with);
            }
        }
        Some(at)
    }

    fn is_long_number(&self) -> bool {
        let letters = || self.words.iter().flat_map(|word| &word.forms[0]);
        letters().all(|letter| !letter.is_alphabetic()) && letters().count() >= LONG_NUMBER
    }

    /// Whether it is one word, and an everyday one, as Mark is.
    pub fn is_everyday_word(&self) -> bool {
        matches!(&self.words[..], [only] if is_common_word(&only.forms[0].iter().collect::<String>()))
    }
}

/// A folded name, and its forms in the other cases if its script declines names.
fn cases(name: &[char]) -> Vec<Vec<char>> {
    let (stem, endings): (&[char], &str) = match name {
        [] | [_] | [_, _] => (name, ""),
        [stem @ .., 'а' | 'я'] => (stem, "ы и е у ю ои еи"),
        [stem @ .., 'и' | 'ь'] => (stem, "я ю е ем и"),
        [.., 'б'..='щ'] => (name, "а у е ом ем ым"),
        [stem @ .., 'ο', 'σ'] => (stem, "ο ου ε"),
        [stem @ .., 'α', 'σ'] => (stem, "α"),
        [stem @ .., 'η', 'σ'] => (stem, "η"),
        [.., 'α' | 'η'] => (name, "σ"),
        _ => (name, ""),
    };
    let declined = endings.split_whitespace().map(|ending| stem.iter().copied().chain(ending.chars()).collect());
    [name.to_vec()].into_iter().chain(declined).collect()
}
