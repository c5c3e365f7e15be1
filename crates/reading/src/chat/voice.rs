//! Memories speak of "User", messages of "I", and answers of "you".

use std::sync::LazyLock;

use regex::{Captures, Regex};
use rosemary_core::text;

/// "User lives in Ghent" as it is said to the user.
pub fn addressed(text: &str) -> String {
    static USER: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?x)\b(?:[Tt]he\ user|User)\b(?: (?<owns>['’]s)
              | (?<adverbs>(?:\ (?:\w{3,}ly|also|still|now|never|always|often|sometimes|just|no\ longer))*)\ (?<verb>[\w']+) )?",
        )
    });
    let rewritten = USER.replace_all(text, |found: &Captures| {
        let before = &text[..found.get_match().start()];
        let you = if before.is_empty() || before.ends_with(". ") { "You" } else { "you" };
        match found.name("verb") {
            Some(verb) => format!("{you}{} {}", &found["adverbs"], plain_form(verb.as_str())),
            None if found.name("owns").is_some() => format!("{you}r"),
            None => you.to_owned(),
        }
    });
    // A memory names the user once, and has "their" after that.
    let is_subject =
        USER.captures(text).is_some_and(|found| found.get_match().start() == 0 && found.name("verb").is_some());
    if is_subject { rewritten.replace(" their ", " your ") } else { rewritten.into_owned() }
}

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

fn plain_form(verb: &str) -> String {
    let irregular = [("is", "are"), ("was", "were"), ("has", "have")];
    let (word, negation) = verb.strip_suffix("n't").map_or((verb, ""), |word| (word, "n't"));
    if let Some((_, plain)) = irregular.iter().find(|(form, _)| *form == word) {
        return format!("{plain}{negation}");
    }
    let plain = match word.strip_suffix("ies").filter(|stem| stem.len() > 1) {
        Some(stem) => format!("{stem}y"),
        None if ["sses", "shes", "ches", "xes", "zzes", "oes"].iter().any(|it| word.ends_with(it)) => {
            word[..word.len() - 2].into()
        }
        None => word.strip_suffix('s').unwrap_or(word).into(),
    };
    plain + negation
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_user_is_addressed() {
        assert_eq!(addressed("User was taught by User's aunt."), "You were taught by your aunt.");
        assert_eq!(addressed("The user lives with their aunt."), "You live with your aunt.");
        assert_eq!(addressed("User usually watches owls."), "You usually watch owls.");
        assert_eq!(addressed("User doesn't ski. User studies Thai."), "You don't ski. You study Thai.");
        assert_eq!(addressed("Ida rows with User."), "Ida rows with you.");
    }

    #[test]
    fn an_answer_in_the_askers_voice_is_turned_to_them() {
        assert_eq!(turned("No, I am sure that my aunt taught me."), "No, you are sure that your aunt taught you.");
        assert_eq!(turned("We've read My Brilliant Friend."), "You've read My Brilliant Friend.");
        assert_eq!(turned("Our song is \"I got my eyes on you\"."), "Your song is \"I got my eyes on you\".");
    }
}
