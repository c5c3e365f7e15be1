//! The one folding by which search, erasure, digests and receipts tell that two spellings are the same word.
//!
//! Stored digests depend on it, so it must never change.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::decompose_compatible;

/// Without letter case, accents or invisible characters, and with one form for each letter and apostrophe.
pub fn fold_accents(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::new();
    text.chars().for_each(|letter| fold_letter(letter, |plain| folded.push(plain)));
    folded.nfc().collect()
}

/// Gives no character, one or several. A Korean syllable comes in its parts.
pub(super) fn fold_letter(letter: char, mut take: impl FnMut(char)) {
    if letter.is_ascii() {
        return take(letter.to_ascii_lowercase());
    }
    decompose_compatible(letter, |part| {
        for lower in part.to_lowercase().filter(|&lower| !is_accent(lower) && !is_invisible(lower)) {
            match plain_form(lower) {
                Some(plain) => plain.chars().for_each(&mut take),
                None => take(lower),
            }
        }
    });
}

/// The letters that Unicode does not take apart.
fn plain_form(lower: char) -> Option<&'static str> {
    Some(match lower {
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'þ' => "th",
        'ø' => "o",
        'ł' => "l",
        'đ' | 'ð' => "d",
        'ħ' => "h",
        'ı' => "i",
        'ς' => "σ",
        '’' | 'ʼ' | 'ʻ' => "'",
        _ => return None,
    })
}

/// The marks that writers leave out. The vowel signs of Indic scripts and the voicing of kana are parts of letters.
pub(super) fn is_accent(mark: char) -> bool {
    matches!(mark,
        '\u{300}'..='\u{36f}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{1dff}' | '\u{20d0}'..='\u{20ff}'
        | '\u{591}'..='\u{5bd}' | '\u{5bf}' | '\u{5c1}' | '\u{5c2}' | '\u{5c7}'
        | '\u{640}' | '\u{64b}'..='\u{65f}' | '\u{670}')
}

/// Soft hyphens, joiners, marks of direction and variation selectors.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(character,
        '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e01ef}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_folded_form_is_fixed() {
        for (text, folded) in [
            ("CAFÉ Cafe\u{301} Ｗｉｄｅ", "cafe cafe wide"),
            ("Straße Tromsø Łódź İzmir Işık", "strasse tromso lodz izmir isik"),
            ("ΝΊΚΟΣ Νίκος", "νικοσ νικοσ"),
            ("Tarn\u{ad}wick\u{200d}’s", "tarnwick's"),
            ("がっこう 부산 किताब", "がっこう 부산 किताब"),
        ] {
            assert_eq!(fold_accents(text), folded);
        }
    }
}
