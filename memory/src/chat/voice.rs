//! Memories speak of "User", messages of "I", and answers of "you".

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::text::{self, english};

/// "User lives in Ghent" as it is said to the user. Where the verb is not a known one, it stays as it is.
pub fn addressed(text: &str) -> String {
    static USER: LazyLock<Regex> =
        LazyLock::new(|| text::pattern(r"\b(?:[Tt]he user|User)(?:(?<owns>['’]s)| (?<verb>[\w']+))"));
    let rewritten = USER.replace_all(text, |found: &Captures| {
        let you = if found.get_match().start() == 0 { "You" } else { "you" };
        match found.name("verb").map(|verb| plain_form(verb.as_str())) {
            None => format!("{you}r"),
            Some(Some(verb)) => format!("{you} {verb}"),
            Some(None) => found[0].to_owned(),
        }
    });
    // A memory names the user once, and has "their" after that.
    let is_subject = USER.captures(text).and_then(|found| plain_form(found.name("verb")?.as_str())).is_some();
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

fn plain_form(verb: &str) -> Option<&str> {
    match verb {
        "is" => Some("are"),
        "was" => Some("were"),
        "has" => Some("have"),
        "does" => Some("do"),
        "doesn't" => Some("don't"),
        _ if english::is_past_tense(verb) || matches!(verb, "had" | "did" | "will" | "can" | "cannot") => Some(verb),
        _ => [verb.strip_suffix('s'), verb.strip_suffix("es")]
            .into_iter()
            .flatten()
            .find(|it| english::is_plain_verb(it)),
    }
}

/// All three as "I", so that the entailment model sees one person.
pub fn as_one_person(text: &str) -> String {
    static PERSON: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?ix)\b(?: (?<my>your|our|(?:the\ )?user['’]s) | (?<am>you\ are|you['’]re|(?:the\ )?user\ is) | (?<was>you\ were)
              | (?<before>(?:with|to|for|gave|told)\ )(?:you|user)(?<theirs>['’]s)?
              | you | we | (?:the\ )?user )\b",
        )
    });
    let rewritten = PERSON.replace_all(text, |found: &Captures| {
        let forms = [("my", "my"), ("am", "I am"), ("was", "I was")];
        let form = forms.into_iter().find(|(group, _)| found.name(group).is_some()).map_or("I", |(_, form)| form);
        let object = if found.name("theirs").is_some() { "my" } else { "me" };
        found.name("before").map_or(form.to_owned(), |before| format!("{}{object}", before.as_str()))
    });
    rewritten.into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_user_is_addressed() {
        assert_eq!(addressed("User was taught by User's aunt."), "You were taught by your aunt.");
        assert_eq!(addressed("The user lives with their aunt."), "You live with your aunt.");
        assert_eq!(addressed("User juggles."), "User juggles.");
    }

    #[test]
    fn an_answer_in_the_askers_voice_is_turned_to_them() {
        assert_eq!(turned("No, I am sure that my aunt taught me."), "No, you are sure that your aunt taught you.");
        assert_eq!(turned("We've read My Brilliant Friend."), "You've read My Brilliant Friend.");
        assert_eq!(turned("Our song is \"I got my eyes on you\"."), "Your song is \"I got my eyes on you\".");
    }

    #[test]
    fn every_voice_becomes_the_first_person() {
        assert_eq!(
            as_one_person("You are sure that Ida came with you to User's hut."),
            "I am sure that Ida came with me to my hut."
        );
    }
}
