//! A text as its folded letters and what parts them, so that a name is found through markup, escapes and punctuation.

use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::char::is_combining_mark;

use super::folding::{fold_letter, is_accent, is_invisible};
use super::{DELETED, ERASED, SECRET, Span, pattern};

/// The most that an escape or a tag takes.
const ESCAPE_BYTES: usize = 12;

#[derive(Clone, Debug)]
pub struct Letter {
    pub folded: char,
    /// What follows it where a keyboard lacks its accent: "ü" is also written "ue".
    pub spelt_with: Option<char>,
    /// Of the character that it came from.
    pub span: Span,
    pub is_capital: bool,
    /// What lies between it and the letter before.
    pub gap: Gap,
    /// After a gap, and also at the capitals of "#PicoTheDog", at a digit, and at each Han character.
    pub starts_word: bool,
    /// It is in the address of a Markdown link, which a reader does not see.
    pub is_hidden: bool,
}

/// From the narrowest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    /// Emphasis, or a hyphen at the end of a line.
    Markup,
    /// Punctuation with no space, as in an address.
    Mark,
    Space,
    Comma,
    /// The end of a sentence.
    Stop,
}

/// The `symbols` count as letters, for a phrase such as "C++".
pub fn letters(text: &str, symbols: &[char]) -> Vec<Letter> {
    let mut letters: Vec<Letter> = Vec::with_capacity(text.len());
    let (mut between, mut is_hidden, mut at) = (String::new(), false, 0);
    while let Some((character, length)) = decode(&text[at..]) {
        let span = at..at + length;
        at = span.end;
        if is_accent(character) || is_invisible(character) {
            if let Some(last) = letters.last_mut().filter(|_| character == '\u{308}') {
                last.spelt_with = Some('e');
            }
            continue;
        }
        let is_letter = character.is_alphanumeric() && !"ʼʻ".contains(character) || is_combining_mark(character);
        if !is_letter && !symbols.contains(&character) {
            between.push(character);
            is_hidden = between.ends_with("](") || is_hidden && character != ')' && !character.is_whitespace();
            continue;
        }
        let (mut gap, mut is_first) = (Gap::of(&between), true);
        between.clear();
        fold_letter(character, |folded| {
            let (spelt_with, is_capital) = (spelt_with(character), character.is_uppercase());
            let mut letter =
                Letter { folded, spelt_with, span: span.clone(), is_capital, gap, starts_word: false, is_hidden };
            letter.starts_word = is_first && starts_word(&letters, &letter);
            letters.push(letter);
            (gap, is_first) = (Gap::None, false);
        });
    }
    letters
}

/// The words of a text with a space between each two, folded but for their capitals: "#InêsVarga" is "Ines Varga".
pub fn spread(text: &str) -> String {
    let mut spread = String::new();
    for letter in letters(text, &[]) {
        if letter.starts_word {
            spread += if letter.gap >= Gap::Comma { ". " } else { " " };
        }
        if letter.is_capital { spread.extend(letter.folded.to_uppercase()) } else { spread.push(letter.folded) }
    }
    spread
}

impl Gap {
    fn of(between: &str) -> Self {
        if between.is_empty() {
            return Self::None;
        }
        let bare = between.trim_matches(['*', '_', '~', '`']);
        let has_space = between.contains(char::is_whitespace);
        if bare.is_empty() || matches!(bare, "-\n" | "-\r\n") {
            Self::Markup
        } else if between.contains(['。', '！', '？']) || has_space && between.contains(['.', '!', '?', '…']) {
            Self::Stop
        } else if between.contains(['、', '，']) || has_space && between.contains([',', ';', ':']) {
            Self::Comma
        } else if has_space {
            Self::Space
        } else {
            Self::Mark
        }
    }
}

fn starts_word(before: &[Letter], letter: &Letter) -> bool {
    let Some(last) = before.last().filter(|_| letter.gap == Gap::None) else { return true };
    let is_katakana = |it: &Letter| matches!(it.folded, '\u{30a1}'..='\u{30ff}' | '\u{3099}' | '\u{309a}');
    if is_combining_mark(letter.folded)
        || matches!(letter.folded, '\u{1160}'..='\u{11ff}')
        || is_katakana(last) && matches!(letter.folded, '\u{30a1}'..='\u{30ff}')
    {
        return false;
    }
    let stands_alone =
        |it: &Letter| is_unspaced(it.folded) || !it.folded.is_alphanumeric() && !is_combining_mark(it.folded);
    if stands_alone(last) || stands_alone(letter) || last.folded.is_numeric() != letter.folded.is_numeric() {
        return true;
    }
    letter.is_capital && !last.is_capital && !ends_in_name_prefix(before)
}

/// Of a script that puts no space between words, or between a word and its particles.
fn is_unspaced(letter: char) -> bool {
    matches!(letter,
        '\u{e00}'..='\u{109f}' | '\u{1100}'..='\u{11ff}' | '\u{1780}'..='\u{17ff}' | '\u{3005}'..='\u{9fff}'
        | '\u{20000}'..='\u{3ffff}')
}

/// As "Mc", "Mac" and "De" are: McDonald is not Donald.
fn ends_in_name_prefix(letters: &[Letter]) -> bool {
    let is_capital_start = |letter: &Letter| letter.starts_word && letter.is_capital;
    match letters {
        [.., first, _] if is_capital_start(first) => true,
        [.., m, a, c] => is_capital_start(m) && [m.folded, a.folded, c.folded] == ['m', 'a', 'c'],
        _ => false,
    }
}

fn spelt_with(letter: char) -> Option<char> {
    match letter {
        'ä' | 'ö' | 'ü' | 'ø' | 'Ä' | 'Ö' | 'Ü' | 'Ø' => Some('e'),
        'å' | 'Å' => Some('a'),
        _ => None,
    }
}

/// The character that a reader sees first, and how many bytes stand for it.
fn decode(text: &str) -> Option<(char, usize)> {
    static TAG: LazyLock<Regex> =
        LazyLock::new(|| pattern("^(?i-u)</?(?:[abisu]|em|strong|span|mark|code|wbr|br) ?/?>"));
    let first = text.chars().next()?;
    let near = || &text[..text.floor_char_boundary(ESCAPE_BYTES)];
    let escaped = match first {
        '%' => percent_escape(text),
        '&' => near().find(';').and_then(|end| only_character(&htmlescape::decode_html(&text[..=end]).ok()?, end + 1)),
        '\\' => (text.get(..6).and_then(|escape| escape.strip_prefix("\\u")))
            .and_then(|digits| Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, 6))),
        // A tag with an attribute may hold words of its own, so only a bare one is passed over.
        '<' => TAG.find(near()).map(|tag| ('*', tag.end())),
        '[' => [SECRET, ERASED, DELETED].iter().find(|marker| text.starts_with(**marker)).map(|it| ('。', it.len())),
        _ => None,
    };
    escaped.or(Some((first, first.len_utf8())))
}

fn percent_escape(text: &str) -> Option<(char, usize)> {
    let mut bytes = Vec::new();
    for start in [0, 3, 6, 9] {
        let digits = text.get(start..start + 3)?.strip_prefix('%').filter(|digits| !digits.starts_with('+'))?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        if let Ok(decoded) = std::str::from_utf8(&bytes) {
            return only_character(decoded, start + 3);
        }
    }
    None
}

fn only_character(decoded: &str, length: usize) -> Option<(char, usize)> {
    decoded.parse().ok().map(|character| (character, length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_markup_and_capitals_part_words() {
        for (text, words) in [
            ("#OttilieVey2024", "Ottilie Vey 2024"),
            ("J%C3%BCrgen%20Vey, 50%de", "Jurgen Vey. 50 de"),
            (r"Ren&eacute;e&nbsp;<b>Vey</b> Zo\u00eb R&D;", "Renee Vey Zoe R D"),
            ("Tarn\u{ad}wick McBride [erased] x", "Tarnwick McBride. x"),
            ("私はアンです", "私 は アン て\u{3099} す"),
        ] {
            assert_eq!(spread(text).trim(), words);
        }
    }
}
