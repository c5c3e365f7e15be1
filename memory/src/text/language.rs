//! Tells whether a sentence is in a language that the selector was trained on.

use whatlang::{Detector, Lang};

use super::english;

const TRAINED: [Lang; 7] = [Lang::Eng, Lang::Deu, Lang::Spa, Lang::Fra, Lang::Rus, Lang::Cmn, Lang::Jpn];
/// How clearly another language must beat the likeliest trained one. Short sentences are often close.
const CONFIDENCE: f64 = 0.5;

/// The English name of the sentence's language, if that is clearly none of the trained ones.
pub fn untrained(sentence: &str) -> Option<&'static str> {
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
            [include_str!("../../training/languages.tsv"), include_str!("../../training/plain.tsv")].concat();
        let mistaken: Vec<_> = sentences
            .lines()
            .filter_map(|line| line.rsplit('\t').next())
            .filter(|it| untrained(it).is_some())
            .collect();
        assert!(mistaken.len() * 200 < sentences.lines().count(), "{mistaken:?}");
    }
}
