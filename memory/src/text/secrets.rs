//! Masks credentials before any text is stored.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{SECRET, Span, english, pattern, replace, sentences, trim, words};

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
        // One client must not find another's token in a memory.
        pattern: r"(?-u)\brosemary_[0-9a-f]{32,}",
        accepts: |_, _| true,
        example: (
            "I pasted rosemary_0123456789abcdef0123456789abcdef there",
            "rosemary_0123456789abcdef0123456789abcdef",
        ),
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
            | (?:security|verification|recovery|backup|access|door|alarm|gate|garage|safe|lock|unlock|2fa|entry|key)\ code
            | code\ (?:for|to)\ (?:the|my|our)\ (?:\w+\ )?(?:door|gate|garage|safe|alarm|lock|locker|building|phone|keypad) )\b
            [^\n.!?\d]{0,40}?(?:\b(?:is|was|to)\b|[:=\#]|\b)\s*(?<value>[A-Z]{0,2}\d(?:[\ -]?\d){2,})\b",
        accepts: |_, _| true,
        example: ("My PIN for the debit card is 4096.", "4096"),
    },
    Secret {
        pattern: r"(?i)\b(?<value>\d{4,8}) (?:opens|unlocks|disarms|is (?:my|the|our) (?:\w+ ){0,2}(?:pin|code|passcode))\b",
        accepts: |_, _| true,
        example: ("2580 unlocks the shed.", "2580"),
    },
    Secret {
        pattern: r"(?-u)\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?\b",
        accepts: |_, value| value.bytes().filter(u8::is_ascii_digit).count() >= 12,
        example: ("Pay it to GB00 TEST 0000 1111 2222 33, please.", "0000 1111 2222 33"),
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

static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:pass(?:word|phrase|code|wort)|pwd?|pin|(?:log|sign)[ -]?in|credentials|api key|access token|(?:door|alarm|security) code|contraseña|mot de passe|пароль)\b|密码|パスワード",
    )
});
/// How many bytes after a word such as "password" anything that looks like one is masked.
const MENTION_REACH: usize = 80;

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
    let mut scanned = 0;
    for mention in CREDENTIAL.find_iter(text) {
        let start = mention.end().max(scanned);
        let reach = text.ceil_char_boundary(mention.end() + MENTION_REACH).max(start);
        scanned = text[reach..].find(char::is_whitespace).map_or(text.len(), |rest| reach + rest);
        spans.extend(tokens(text, start..scanned).filter(|span| looks_generated(&text[span.clone()])));
    }
    replace(text, spans, SECRET)
}

/// Masks what only the turn before shows to be a credential: the answer to "What is the password?", or its echo.
pub fn mask_answer(before: &str, text: &str) -> String {
    static ONLY_ABOUT: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?i)^(?:did|do|have|is|was|shall|should|would|why|when|where|how)\b|\bmanager|\bto pin\b")
    });
    let asks = |it: &str| it.ends_with(['?', ':']) && CREDENTIAL.is_match(it) && !ONLY_ABOUT.is_match(it);
    let is_asked = sentences(before).into_iter().rev().take(2).any(|span| asks(&before[span]));
    if !is_asked && !before.contains(SECRET) {
        return text.to_owned();
    }
    let is_telling = |span: &Span| !words(&text[span.clone()]).iter().all(|word| english::is_commonplace(word.bare()));
    let is_bare =
        is_asked && tokens(text, 0..text.len()).filter(is_telling).take(2).count() == 1 && !english::is_assent(text);
    let is_secret = |span: &Span| {
        let token = &text[span.clone()];
        let is_pin = token.len() >= 4 && token.bytes().all(|byte| byte.is_ascii_digit());
        looks_generated(token) || is_asked && is_pin || is_bare && is_telling(span) && token.len() >= 5
    };
    replace(text, tokens(text, 0..text.len()).filter(is_secret).collect(), SECRET)
}

fn tokens(text: &str, within: Span) -> impl Iterator<Item = Span> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"[!-~]+"));
    let spans =
        TOKEN.find_iter(&text[within.clone()]).map(move |it| within.start + it.start()..within.start + it.end());
    spans.map(|span| trim(text, span, |c| ".,;:?\"'`()".contains(c))).filter(|span| !span.is_empty())
}

/// Letters and digits, mixed as no word, address or version number mixes them.
fn looks_generated(token: &str) -> bool {
    let count = |is: fn(&u8) -> bool| token.bytes().filter(is).count();
    let (digits, letters) = (count(u8::is_ascii_digit), count(u8::is_ascii_alphabetic));
    let is_mixed = token.contains(['!', '#', '$', '%', '&', '*', '_']) || digits > 1;
    token.len() >= 8 && digits > 0 && letters > 2 && is_mixed && !token.contains(['/', '.', '[', '=', '('])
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
            ("Is my password any good? I went with Moth#Lamp88.", "Is my password any good? I went with [secret]."),
            ("Mein Passwort lautet Igel2020.", "Mein Passwort lautet [secret]."),
        ] {
            assert_eq!(mask_secrets(text), masked);
        }
    }

    #[test]
    fn the_turn_before_can_show_that_an_answer_is_a_credential() {
        assert_eq!(mask_answer("What is your PIN?", "it's 8812"), "it's [secret]");
        assert_eq!(mask_answer("And the wifi password?", "marmalade"), "[secret]");
        assert_eq!(mask_answer("My password is [secret].", "Moth#Lamp88 is weak."), "[secret] is weak.");
        assert_eq!(mask_answer("Did you reset the password?", "Yes, yesterday."), "Yes, yesterday.");
        assert_eq!(mask_answer("Which password manager is it?", "KeePass"), "KeePass");
        assert_eq!(mask_answer("When were you born?", "1988"), "1988");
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
