//! Tells whether a sentence is in a language that the judges were trained on.

use rosemary_core::text::{self, Span, english};
use whatlang::{Detector, Lang};

const TRAINED: [Lang; 9] =
    [Lang::Eng, Lang::Deu, Lang::Spa, Lang::Fra, Lang::Rus, Lang::Cmn, Lang::Jpn, Lang::Por, Lang::Ita];
/// How clearly another language must beat the likeliest trained one. Short sentences are often close.
const CONFIDENCE: f64 = 0.5;

/// What to tell the user, if some of a message is in a language that cannot be judged.
pub fn unread_language(content: &str) -> Option<String> {
    let language = text::sentences(content).into_iter().find_map(|span| untrained_in(content, &span))?;
    Some(format!("Rosemary cannot draw facts from what looks like {language}. The text is stored and searchable."))
}

/// The English name of the sentence's language, if that is clearly none of the trained ones. A diary's few words
/// can look like anything, so the text around them must agree.
pub fn untrained_in(content: &str, sentence: &Span) -> Option<&'static str> {
    const AROUND_BYTES: usize = 200;
    const TELLING_WORDS: usize = 5;
    let start = content.floor_char_boundary(sentence.start.saturating_sub(AROUND_BYTES));
    let around = &content[start..content.ceil_char_boundary(sentence.end + AROUND_BYTES)];
    let sentence = &content[sentence.clone()];
    let is_confirmed = || text::words(around).len() >= TELLING_WORDS && untrained(around).is_some();
    untrained(sentence).filter(|_| !sentence.is_ascii() || is_confirmed())
}

fn untrained(sentence: &str) -> Option<&'static str> {
    // Code and markup are in no language.
    if sentence.contains(['{', '}', '<', '=', '_', '`', '\\']) {
        return None;
    }
    // The detector takes short Russian for its neighbours, and Japanese for the Latin name in it.
    let has_telling_letters = sentence.contains(|c| matches!(c, 'ぁ'..='ヿ'))
        || sentence.to_lowercase().chars().all(|c| !c.is_alphabetic() || matches!(c, 'а'..='я' | 'ё'));
    let likeliest =
        whatlang::detect_lang(sentence).filter(|language| !TRAINED.contains(language) && !has_telling_letters)?;
    let rival = Detector::with_allowlist(TRAINED.into()).detect_lang(sentence).filter(|rival| TRAINED.contains(rival));
    let is_clear = rival.is_none_or(|rival| {
        let duel = Detector::with_allowlist(vec![likeliest, rival]).detect(sentence);
        duel.is_some_and(|duel| duel.confidence() >= CONFIDENCE) && !english::has_english_words(sentence)
    });
    is_clear.then(|| likeliest.eng_name())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_languages_are_named() {
        assert_eq!(untrained("Asun Tampereella ja minulla on kaksi kissaa."), Some("Finnish"));
        assert_eq!(untrained("저는 부산에 살고 있어요."), Some("Korean"));
        assert_eq!(untrained("Mieszkam w Krakowie i pracuję jako nauczycielka."), Some("Polish"));
    }

    #[test]
    fn trained_languages_are_not_mistaken_for_others() {
        let sentences =
            [include_str!("../training/sentences/languages.tsv"), include_str!("../training/sentences/plain.tsv")]
                .concat();
        let mistaken: Vec<_> = sentences
            .lines()
            .filter_map(|line| line.rsplit('\t').next())
            .filter(|it| untrained(it).is_some())
            .collect();
        assert!(mistaken.len() * 200 < sentences.lines().count(), "{mistaken:?}");
    }
}
