//! The models take "wat do u kno" for noise, so a question is spelled out before they read it.

use crate::text;

const SPELLINGS: &str = "wat:what wot:what wut:what whats:what's wats:what's whos:who's wheres:where's whens:when's
    hows:how's wen:when wer:where wich:which u:you ur:your r:are hav:have kno:know abt:about b4:before bday:birthday
    fav:favourite fave:favourite nite:night yr:year yrs:years wk:week ppl:people bf:boyfriend gf:girlfriend bro:brother
    sis:sister hubby:husband appt:appointment im:I'm ive:I've dont:don't didnt:didn't cant:can't";

/// Only words in lower case change, so "R" and "Wen" stay names.
pub fn spelled_out(question: &str) -> String {
    let mut spelled = question.to_owned();
    if text::english::is_english(question) {
        for word in text::words(question).into_iter().rev() {
            let mut pairs = SPELLINGS.split_whitespace().filter_map(|pair| pair.split_once(':'));
            let is_joined = question[word.span.end..].starts_with('-') || question[..word.span.start].ends_with('-');
            if let Some((_, full)) = pairs.find(|&(short, _)| short == word.text && !is_joined) {
                spelled.replace_range(word.span, full);
            }
        }
    }
    spelled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shorthand_is_spelled_out_and_names_and_other_languages_are_not() {
        assert_eq!(spelled_out("wen is my sis back, do u kno"), "when is my sister back, do you know");
        assert_eq!(spelled_out("wat colour is okra"), "what colour is okra");
        for same in ["Did Wen teach me R on the u-bahn?", "wer ist das Kind im Garten"] {
            assert_eq!(spelled_out(same), same);
        }
    }
}
