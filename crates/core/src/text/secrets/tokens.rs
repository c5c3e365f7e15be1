//! Cuts prose, code and tables alike into the tokens that the tagger judges, and describes the form of each.

use super::hash::{hash, mix};
use super::lexicon::{self, Class, Role};
use crate::text::{DELETED, ERASED, SECRET, fold};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Punctuation,
    /// A line's end, a turn's end, or either end of the text.
    Break,
    Masked,
    Lower,
    Capitalised,
    Upper,
    /// From a script that puts no spaces between words, or none before their endings.
    Unspaced,
    /// `blue-heron-lake`
    Hyphenated,
    /// `dbPassword`, `API_KEY`, `config.token`
    Identifier,
    Email,
    /// One or two digits.
    Count,
    /// `4821`, `12-30-7`
    Number,
    /// `otter77`
    Mixed,
    /// `Otter!Lamp`, `a+b`
    Punctuated,
    /// `Otter!Lamp7`
    Symbolic,
    /// Long, and changing between letters and digits as no word does.
    Random,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    None,
    Space,
    /// A tab or several spaces.
    Wide,
}

#[derive(Clone, Copy)]
pub struct Token {
    pub start: usize,
    pub end: usize,
    pub kind: Kind,
    pub gap: Gap,
    /// The quotation mark that opens just before it. Such marks are no tokens, so they add no distance.
    pub quote: Option<char>,
    pub role: Option<Role>,
    /// What it is in outline: its class in the lexicon, its punctuation, or else its kind.
    pub outline: u32,
    /// The word, or the last one of an identifier.
    pub word: u32,
    pub stem: u32,
    /// In an identifier, the word and the outline of the part before a credential's name: the `api` of `api_key`.
    pub qualifier: Option<(u32, u32)>,
    /// In a table, what heads its column.
    pub column: Option<u32>,
}

impl Token {
    pub const fn sign(kind: Kind, sign: &str) -> Self {
        let id = hash(sign);
        let (quote, role, qualifier, column) = (None, None, None, None);
        Self {
            start: 0,
            end: 0,
            kind,
            gap: Gap::Space,
            quote,
            role,
            outline: id,
            word: id,
            stem: id,
            qualifier,
            column,
        }
    }

    pub fn is_name(&self) -> bool {
        matches!(self.role, Some(Role::Name))
    }

    /// Whether it could be a secret, or a part of one.
    pub fn is_text(&self) -> bool {
        !matches!(self.kind, Kind::Punctuation | Kind::Break | Kind::Masked)
    }

    /// Whether it is a number, or mixes letters with digits or symbols.
    pub fn is_odd(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Mixed | Kind::Punctuated | Kind::Symbolic | Kind::Random)
    }
}

pub const QUOTES: &str = "\"'`*“”„‘’«»「」『』\\";
/// What a password may hold, and what seldom separates a name from its value.
const INNER: &str = "!@#$%^*_-+.~€£";
/// Signs of several characters, and what each is read as.
const OPERATORS: [(&str, &str); 8] =
    [("://", "://"), ("::", "::"), ("===", "=="), ("==", "=="), ("=>", "="), (":=", "="), ("<-", "="), ("->", "->")];
const LONGEST_UNSPACED_WORD: usize = 8;
/// No name is longer, and a blob is described as well by its start.
const DESCRIBED_BYTES: usize = 96;

pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut gap = Gap::Space;
    let mut quote = None;
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        if first.is_whitespace() && first != '\n' {
            gap = if first == '\t' || gap != Gap::None && text[..at].ends_with(' ') { Gap::Wide } else { Gap::Space };
            quote = None;
            at += first.len_utf8();
        } else if !first.is_alphanumeric() && QUOTES.contains(first) {
            let is_apostrophe = text[..at].ends_with(|c: char| c.is_alphanumeric() && !is_unspaced(c));
            quote = (!is_apostrophe).then_some(first);
            at += first.len_utf8();
        } else {
            let (length, token) = next_token(rest, first);
            tokens.push(Token { start: at, end: at + length, gap, quote: quote.take(), ..token });
            gap = if token.kind == Kind::Break { Gap::Space } else { Gap::None };
            at += length;
        }
    }
    tokens
}

fn next_token(rest: &str, first: char) -> (usize, Token) {
    if first == '\n' {
        let blank = &rest[..rest.len() - rest.trim_start().len()];
        return (blank.len(), Token::sign(Kind::Break, if blank[1..].contains('\n') { "\n\n" } else { "\n" }));
    }
    if first == '['
        && let Some(marker) = [SECRET, ERASED, DELETED].into_iter().find(|marker| rest.starts_with(marker))
    {
        return (marker.len(), Token::sign(Kind::Masked, marker));
    }
    if first.is_ascii_punctuation()
        && let Some((operator, plain)) = OPERATORS.into_iter().find(|(operator, _)| rest.starts_with(operator))
    {
        return (operator.len(), Token::sign(Kind::Punctuation, plain));
    }
    if is_unspaced(first) {
        let ends = rest.char_indices().take(LONGEST_UNSPACED_WORD).take_while(|(_, c)| is_unspaced(*c));
        let words = ends.map(|(at, c)| &rest[..at + c.len_utf8()]);
        let known = words.filter_map(|word| Some((word, Some(lexicon::exactly(word)?)))).last();
        let (word, class) = known.unwrap_or((&rest[..first.len_utf8()], None));
        return (word.len(), classed(Kind::Unspaced, word, class));
    }
    let run = &rest[..rest.find(|c| !is_inner(c)).unwrap_or(rest.len())];
    if !run.contains(char::is_alphanumeric) {
        let sign = if run.is_empty() { &rest[..first.len_utf8()] } else { run };
        let plain = match first {
            '。' | '!' | '！' | '।' => ".",
            '，' | '、' | '،' => ",",
            '：' => ":",
            '？' | '؟' => "?",
            '—' | '–' | '•' | '→' => "-",
            _ => &rest[..first.len_utf8()],
        };
        return (sign.len(), Token::sign(Kind::Punctuation, plain));
    }
    // An exclamation mark ends a sentence after a word, and belongs to a password after anything else.
    let bare = run.trim_end_matches(['.', '*', '!', '-']);
    let is_password_like = bare.contains(char::is_alphabetic) && bare.contains(|c: char| c.is_ascii_digit());
    let word = if is_password_like { run.trim_end_matches(['.', '*']) } else { bare };
    (word.len(), described(&word[..word.floor_char_boundary(DESCRIBED_BYTES)]))
}

fn is_inner(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_alphanumeric() || INNER.contains(c);
    }
    !is_unspaced(c) && (c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c) || INNER.contains(c))
}

/// Thai, kana, Han and Hangul.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e01}'..='\u{e4e}' | '\u{3041}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}')
}

fn classed(kind: Kind, folded: &str, class: Option<Class>) -> Token {
    let unlisted = match kind {
        Kind::Capitalised | Kind::Upper | Kind::Unspaced => Kind::Lower,
        Kind::Punctuated | Kind::Symbolic | Kind::Random => Kind::Mixed,
        other => other,
    };
    let outline = class.map_or(unlisted as u32, |class| class.id);
    let token = Token { role: class.map(|class| class.role), outline, ..Token::sign(kind, folded) };
    if token.is_odd() && class.is_none() || kind == Kind::Count {
        // One value says nothing about the next.
        return Token { word: outline, stem: outline, ..token };
    }
    Token { stem: hash(&folded[..folded.char_indices().nth(5).map_or(folded.len(), |(at, _)| at)]), ..token }
}

fn described(word: &str) -> Token {
    let kind = kind_of(word);
    let folded = fold(word);
    let may_be_compound = match kind {
        Kind::Hyphenated | Kind::Identifier => true,
        Kind::Mixed => word.bytes().filter(u8::is_ascii_digit).count() == 1 || word.contains('_'),
        Kind::Lower | Kind::Capitalised | Kind::Upper => return classed(kind, &folded, lexicon::class_of(&folded)),
        _ => false,
    };
    let whole = lexicon::exactly(&folded);
    if whole.is_some() || !may_be_compound {
        return classed(kind, &folded, whole);
    }
    let parts: Vec<Token> =
        parts(word).into_iter().map(fold).map(|part| classed(Kind::Lower, &part, lexicon::class_of(&part))).collect();
    let Some(&last) = parts.last() else { return classed(kind, &folded, None) };
    match parts.iter().rposition(Token::is_name) {
        Some(name) => Token {
            kind,
            role: Some(Role::Name),
            // `password_hint` names something else than `password` does.
            outline: if name + 1 == parts.len() { last.outline } else { mix(parts[name].outline, 1) },
            qualifier: name.checked_sub(1).map(|before| (parts[before].word, parts[before].outline)),
            ..last
        },
        None if kind == Kind::Mixed => classed(kind, &folded, None),
        None if matches!(last.role, Some(Role::Topic | Role::Other)) => Token { kind, ..last },
        None => Token { kind, role: None, outline: kind as u32, ..last },
    }
}

/// The words of an identifier.
pub fn parts(word: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for letters in word.split(|c: char| !c.is_alphabetic()).filter(|letters| !letters.is_empty()) {
        let mut start = 0;
        for (at, c) in letters.char_indices() {
            if c.is_uppercase() && letters[..at].ends_with(char::is_lowercase) {
                parts.push(&letters[std::mem::replace(&mut start, at)..at]);
            }
        }
        parts.push(&letters[start..]);
    }
    parts
}

/// `a` for a small letter, `A` for a capital, `9` for a digit, and anything else as it is.
pub fn sort_of(c: char) -> char {
    match c {
        c if c.is_numeric() => '9',
        c if c.is_uppercase() => 'A',
        c if c.is_ascii_punctuation() || c == '€' || c == '£' => c,
        _ => 'a',
    }
}

pub fn kind_of(word: &str) -> Kind {
    let [mut small, mut capitals, mut digits, mut symbols, mut joints, mut changes] = [0usize; 6];
    let mut previous = ' ';
    // A variable's sigil is no symbol of a password.
    for sort in word.trim_start_matches(['$', '@', '#']).chars().map(sort_of) {
        match sort {
            'a' => small += 1,
            'A' => capitals += 1,
            '9' => digits += 1,
            '-' | '_' | '.' => joints += 1,
            _ => symbols += 1,
        }
        changes += usize::from(sort != previous && (previous, sort) != ('A', 'a'));
        previous = sort;
    }
    let letters = small + capitals;
    let is_email = || word.split_once('@').is_some_and(|(name, host)| !name.is_empty() && is_host(host));
    if letters == 0 {
        if digits <= 2 { Kind::Count } else { Kind::Number }
    } else if symbols == 1 && is_email() {
        Kind::Email
    } else if letters + digits >= 16 && symbols <= 2 && changes * 5 >= (letters + digits) * 2 + joints * 5 {
        Kind::Random
    } else if symbols > 0 && digits == 0 {
        Kind::Punctuated
    } else if symbols > 0 {
        Kind::Symbolic
    } else if digits > 0 {
        Kind::Mixed
    } else if joints > 0 && word.split('-').all(|part| !part.is_empty() && part.chars().all(char::is_alphabetic)) {
        Kind::Hyphenated
    } else if joints > 0 || word.starts_with(['$', '@', '#']) {
        Kind::Identifier
    } else if capitals == 0 {
        Kind::Lower
    } else if capitals == 1 && word.starts_with(char::is_uppercase) {
        Kind::Capitalised
    } else if small == 0 {
        Kind::Upper
    } else {
        Kind::Identifier
    }
}

fn is_host(host: &str) -> bool {
    host.rsplit_once('.').is_some_and(|(_, top)| top.len() >= 2 && top.bytes().all(|byte| byte.is_ascii_lowercase()))
}
