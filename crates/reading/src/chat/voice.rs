//! Messages speak of "I", and answers of "you".

use std::sync::LazyLock;

use regex::{Captures, Regex};
use rosemary_core::text;

/// The model often answers a question in the first person in the same voice. A quotation stays as it is.
pub fn turned(answer: &str) -> String {
    static OWN: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(r#"["“][^"”]*["”]|\b(?:I (?:am|was)\b|I['’]m\b|(?:I|^We|we)['’ ]|(?:^My|^Our|my|our|me|us)\b)"#)
    });
    let rewritten = OWN.replace_all(answer, |found: &Captures| {
        let said = &found[0];
        let rest = match said.to_lowercase().as_str() {
            _ if said.starts_with(['"', '“']) => return said.to_owned(),
            "i am" | "i'm" | "i’m" => " are",
            "i was" => " were",
            "my" | "our" => "r",
            _ => said.trim_start_matches(char::is_alphabetic),
        };
        format!("{}{rest}", if found.get_match().start() == 0 { "You" } else { "you" })
    });
    rewritten.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_in_the_askers_voice_is_turned_to_them() {
        assert_eq!(turned("No, I am sure that my aunt taught me."), "No, you are sure that your aunt taught you.");
        assert_eq!(turned("We've read My Brilliant Friend."), "You've read My Brilliant Friend.");
        assert_eq!(turned("Our song is \"I got my eyes on you\"."), "Your song is \"I got my eyes on you\".");
    }
}
