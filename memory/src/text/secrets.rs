//! Masks credentials before any text is stored.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{SECRET, Span, english, pattern, replace, trim};

/// A pattern masks its group `value`, or else its whole match.
struct Secret {
    pattern: &'static str,
    accepts: fn(&Captures, &str) -> bool,
    /// A text, and the part of it that must go.
    #[cfg_attr(not(test), expect(dead_code))]
    example: (&'static str, &'static str),
}

const SECRETS: &[Secret] = &[
    Secret {
        pattern: r"(?s)-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|\z)",
        accepts: |_, _| true,
        example: ("-----BEGIN EC PRIVATE KEY-----\nbm90IGEga2V5\n-----END EC PRIVATE KEY-----", "bm90IGEga2V5"),
    },
    Secret {
        pattern: r"(?x-u)\b(?: (?:sk|pk|rk|gh[pousr]|github_pat|glpat|hf|npm|xox[a-z]|whsec)[-_][\w-]{12,}
            | (?:AKIA|ASIA)[A-Z0-9]{12,} | AIza[\w-]{20,} | eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]* )",
        accepts: |_, value| value.contains(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase()),
        example: ("Why is sk-example00example00 refused?", "sk-example00example00"),
    },
    Secret {
        pattern: r"://[^\s/:@]*:(?<value>[^\s/]+)@",
        accepts: |_, _| true,
        example: ("postgres://shop:t3a@p0t@db.example/orders", "t3a@p0t"),
    },
    Secret {
        pattern: r"(?i-u)\bbearer\s+(?<value>[\w.~+/=-]{16,})",
        accepts: |_, _| true,
        example: ("Authorization: Bearer c2FtcGxlLXRva2VuLTAx", "c2FtcGxlLXRva2VuLTAx"),
    },
    Secret {
        pattern: r#"(?xi)(?: \b|_ )(?<name> pass(?:word|wd|phrase|code|wort)|pwd?|kennwort|contraseña|mot\ de\ passe|пароль )\b
            (?: (?:\ (?:for|to|of|on|at|from|de|für|от)\ [^\n:=,]{1,40}?)??
                (?<link> ["']?\ ?[:=]\s* | (?:'s|’s|\ (?:is|was|to|ist|lautet|es|est|[—-])):?\ (?:(?:now|still|just)\ )? ) | \ )
            (?<value> "[^"\n]+" | '[^'\n]+' | “[^”\n]+” | `[^`\n]+` | \S+ )(?<more>(?:\ \p{L}+){0,7})"#,
        accepts: is_password,
        example: ("The wifi password at the cabin is Otter!Lamp7, if you need it.", "Otter!Lamp7"),
    },
    Secret {
        pattern: r"(?:密码|パスワード|暗証番号)\s*[是为は:：]\s*(?<value>[!-~]{4,})",
        accepts: |_, _| true,
        example: ("我的密码是tea4two。", "tea4two"),
    },
    Secret {
        pattern: r#"(?xi)(?: \b|_ )(?: key|token|secret|credentials?|login )\b
            (?:\ (?:for|to|of)\ [^\n:=,]{1,40}?)?? (?: ["']?\ ?[:=]\s* | \ (?:is|was):?\ | \ ) ["'`]?(?<value>[\w./+=!@\#$%^&*-]{8,})"#,
        accepts: |_, value| value.contains(char::is_numeric) && value.contains(char::is_alphabetic),
        example: ("export WEATHER_API_KEY=9f8e7d6c5b4a", "9f8e7d6c5b4a"),
    },
    Secret {
        pattern: r"(?xi)\b(?: pin|cvv2?|cvc|otp|passcode|ssn|combination|(?:social\ security|passport|account|routing)\ number
            | (?:security|verification|recovery|backup|access|door|alarm|gate|garage|safe|lock|unlock|2fa)\ code )\b
            [^\n.!?\d]{0,40}?(?:\b(?:is|was|to)\b|[:=\#]|\b)\s*(?<value>[A-Z]{0,2}\d(?:[\ -]?\d){2,})\b",
        accepts: |_, _| true,
        example: ("My PIN for the debit card is 4096.", "4096"),
    },
    Secret {
        pattern: r"(?i)\b(?:seed|recovery|mnemonic) (?:phrase|words)(?: is| are)?:? (?<value>(?:[a-z]+,? ){11,23}[a-z]+)",
        accepts: |_, _| true,
        example: ("Seed phrase: oak elm ash fir yew box bay fig gum lime pear plum", "elm ash fir yew box bay fig gum"),
    },
    Secret {
        pattern: r"(?-u)\b(?:\d{13,19}|\d{4}(?:[ -]\d{4}){3}|\d{4}[ -]\d{6}[ -]\d{4,5})\b",
        accepts: |_, value| value.contains([' ', '-']) || passes_luhn(value),
        example: ("Charge 4242424242424242 please", "4242424242424242"),
    },
    Secret {
        pattern: r"(?-u)\b\d{3}-\d{2}-\d{4}\b",
        accepts: |_, _| true,
        example: ("It is 000-12-3456.", "000-12-3456"),
    },
];

static COMPILED: LazyLock<Vec<Regex>> =
    LazyLock::new(|| SECRETS.iter().map(|secret| pattern(secret.pattern)).collect());

pub fn mask_secrets(text: &str) -> String {
    let mut spans = Vec::new();
    for (secret, regex) in SECRETS.iter().zip(COMPILED.iter()) {
        let mut from = 0;
        while let Some(found) = regex.captures_at(text, from) {
            let value = found.name("value").unwrap_or(found.get_match());
            let span = without_sentence_marks(text, value.range());
            if !span.is_empty() && (secret.accepts)(&found, &text[span.clone()]) {
                spans.push(span.start..passphrase_end(&found).unwrap_or(span.end));
                from = value.end();
            } else {
                // What was taken for a value may name the real one: "password manager password is…".
                from = found.name("name").map_or(value.end(), |name| name.end());
            }
        }
    }
    replace(text, spans, SECRET)
}

fn without_sentence_marks(text: &str, span: Span) -> Span {
    span.start..trim(text, span, |c| ".,;".contains(c)).end
}

/// A passphrase is several words, up to the next punctuation.
fn passphrase_end(found: &Captures) -> Option<usize> {
    let more = found.name("more")?;
    let whole_word = found["value"].ends_with(char::is_alphabetic).then_some(more.end());
    whole_word.filter(|_| found["name"].eq_ignore_ascii_case("passphrase"))
}

/// "My password is swordfish" gives one; "my password is too weak" and "a password manager" do not.
fn is_password(found: &Captures, value: &str) -> bool {
    const REMARKS: &str = "weak strong wrong incorrect correct invalid valid expired secure insecure safe required \
        stored saved hashed encrypted leaked compromised stolen reset forgotten missing empty working enough";
    let word = value.trim_end_matches(['!', '?', ')', ':']).to_lowercase();
    let is_plain_word = word.chars().all(|c| c.is_alphabetic() || "'’-".contains(c));
    match found.name("link").map(|link| link.as_str()) {
        _ if value == SECRET => false,
        None => word.contains(char::is_numeric) && word.len() >= 4,
        Some(link) if link.contains([':', '=']) || !is_plain_word => true,
        Some(_) if found["name"].eq_ignore_ascii_case("passphrase") && !english::is_function_word(&word) => true,
        Some(link) => {
            let is_remark = english::is_commonplace(&word) || REMARKS.split(' ').any(|remark| remark == word);
            !is_remark && (link != " to " || found["more"].is_empty())
        }
    }
}

fn passes_luhn(number: &str) -> bool {
    let digits = number.chars().rev().filter_map(|c| c.to_digit(10)).enumerate();
    digits.map(|(place, digit)| if place % 2 == 1 { digit * 2 % 10 + digit / 5 } else { digit }).sum::<u32>() % 10 == 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pattern_masks_its_own_example() {
        for (secret, regex) in SECRETS.iter().zip(COMPILED.iter()) {
            let (text, value) = secret.example;
            let masked = mask_secrets(text);
            assert!(regex.is_match(text) && !masked.contains(value) && masked.contains(SECRET), "{masked}");
            assert_eq!(mask_secrets(&masked), masked);
        }
    }

    #[test]
    fn passwords_go_however_they_are_introduced() {
        for (text, masked) in [
            ("my password is swordfish.", "my password is [secret]."),
            ("I changed my password to Fern#22 today", "I changed my password to [secret] today"),
            ("DB_PASSWORD=\"two words\"", "DB_PASSWORD=[secret]"),
            ("login anna, password t0ast99", "login anna, password [secret]"),
            ("My password manager password is Gull-88", "My password manager password is [secret]"),
            ("The passphrase is brisk maple canoe. Keep it.", "The passphrase is [secret]. Keep it."),
            ("Mein Passwort lautet Igel2020.", "Mein Passwort lautet [secret]."),
        ] {
            assert_eq!(mask_secrets(text), masked);
        }
    }

    #[test]
    fn ordinary_text_stays() {
        for text in [
            "My password is too weak, so I want a password manager.",
            "I need the password to unlock my laptop.",
            "The key is consistency. I ran 1500 m in 2019.",
            "Order 1234567890123 ships to postcode 10115.",
            "I use sk-learn-style-pipelines at work.",
        ] {
            assert_eq!(mask_secrets(text), text);
        }
    }
}
