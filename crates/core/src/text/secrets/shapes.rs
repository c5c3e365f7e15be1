//! Credentials that their shape alone gives away.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::{Span, pattern};

/// A pattern masks its group `value`, or else its whole match, if that passes the check.
#[cfg_attr(not(test), expect(dead_code))]
struct Shape {
    name: &'static str,
    pattern: &'static str,
    check: fn(&str) -> bool,
    /// What must go stands between `«` and `»`. Here and below, `{24}` stands for so many letters and digits, and
    /// `{24x}` for hexadecimal ones, so that this file holds nothing that a scanner takes for a live key.
    example: &'static str,
    counter_example: &'static str,
}

const SHAPES: &[Shape] = &[
    Shape {
        name: "private key",
        // A key that was cut short ends with its last line of Base64, and spares the question after it.
        pattern: r"(?x)-----\ ?BEGIN\ [A-Z0-9\ ]*PRIVATE\ KEY[A-Z\ ]*-----
            (?: (?:[A-Za-z0-9\s+/=:,._…\\>]|-[A-Za-z0-9])+ -----\ ?END\ [A-Z0-9\ ]*-----
              | (?: (?:\s|\\[rn])* (?:Proc-Type|DEK-Info|Version|Comment):[^\n\\]* )*
                (?: (?:\s|\\[rn]|[>.…])* [A-Za-z0-9+/=]{12,} )+ )",
        check: |_| true,
        example: "«-----BEGIN EC PRIVATE KEY-----\n{64}\n{6}==\n-----END EC PRIVATE KEY-----» is refused",
        counter_example: "The file starts with -----BEGIN RSA PRIVATE KEY----- and ssh wants another format.",
    },
    Shape {
        name: "PuTTY private key",
        pattern: r"Private-Lines: \d+\s+(?<value>[A-Za-z0-9+/=]{16,}(?:\s+[A-Za-z0-9+/=]{16,})*)",
        check: |_| true,
        example: "Private-Lines: 2\n«{64}\n{20}»\nPrivate-MAC",
        counter_example: "Public-Lines: 1\n{64}",
    },
    Shape {
        // One client must not find another's token in a memory.
        name: "Rosemary token",
        pattern: r"(?-u)\brosemary_[0-9a-f]{32,}",
        check: |_| true,
        example: "I pasted «rosemary_{64x}» there",
        counter_example: "rosemary_focaccia_2024.pdf",
    },
    Shape {
        name: "OpenAI or Anthropic key",
        pattern: r"(?-u)\bsk-[\w-]{16,}",
        check: is_generated,
        example: "Why is «sk-proj-{40}» refused?",
        counter_example: "I use sk-learn-style-pipelines-v2 at work.",
    },
    Shape {
        name: "Stripe key",
        pattern: r"(?-u)\b(?:[sr]k_(?:live|test)|whsec)_\w{10,}",
        check: is_generated,
        example: "Stripe(«sk_live_{24}»)",
        counter_example: "sk_test_your_key_goes_here",
    },
    Shape {
        name: "GitHub or GitLab token",
        pattern: r"(?-u)\b(?:gh[pousr]_|github_pat_|gl(?:pat|dt|rt|ptt)-)[\w-]{16,}",
        check: is_generated,
        example: "git push takes «ghp_{36}» now",
        counter_example: "github_pat_rotation_reminder",
    },
    Shape {
        name: "Slack token",
        pattern: r"(?-u)\b(?:xox[a-z]|xapp)-[\w-]{12,}",
        check: is_generated,
        example: "the bot has «xoxb-{12}-{24}»",
        counter_example: "xoxo-gossip-girl-rewatch",
    },
    Shape {
        name: "AWS access key",
        pattern: r"(?-u)\b(?:AKIA|ASIA)[A-Z0-9]{16}\b",
        check: |key| key.starts_with("AKIA") || key.contains(|c: char| c.is_ascii_digit()),
        example: "«AKIA{16X}» is disabled",
        counter_example: "ASIAPACIFICMARKETING",
    },
    Shape {
        name: "Google key or token",
        pattern: r"(?-u)\b(?:AIza|GOCSPX-|ya29\.)[\w-]{20,}",
        check: is_generated,
        example: "maps.js?k=«AIza{35}»&v=3",
        counter_example: "AIzawl is in Mizoram",
    },
    Shape {
        name: "token of another service, by its prefix",
        pattern: r"(?x-u)\b(?: (?:hf|npm|gsk|r8|do[opr]_v1|shp(?:at|ss|ca)|lin_api|ntn|dckr_pat|sbp|glsa|figd|pul|nfp)_
            | (?:pypi|xai|pplx|tskey|xkeysib|sq0atp|sq0csp|PMAK|AGE-SECRET-KEY)- | hv[sb]\. | dp\.(?:pt|st)\. | ATATT | SG\.[\w-]{16,}\. )
            [\w-]{20,}",
        check: is_generated,
        example: "it rejects «hf_{34}» today",
        counter_example: "npm_config_registry_timeout_ms and hf_hub_download_with_retry_v2",
    },
    Shape {
        name: "Telegram bot token",
        pattern: r"(?-u)\d{8,10}:AA[\w-]{30,}",
        check: |_| true,
        example: "/bot«123456789:AA{33}»/getMe",
        counter_example: "20240131:AAPL closed higher",
    },
    Shape {
        name: "JSON Web Token",
        pattern: r"(?-u)\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*",
        check: |_| true,
        example: "it sends «eyJ{20}.{40}.{43}» back",
        counter_example: "They all start with eyJhbGciOi, which is Base64.",
    },
    Shape {
        name: "chat webhook",
        pattern: r"(?-u)(?:hooks\.slack\.com/(?:services|workflows)|discord(?:app)?\.com/api/webhooks)/(?<value>[\w/-]{20,})",
        check: is_generated,
        example: "https://hooks.slack.com/services/«{9}/{9}/{24}»",
        counter_example: "https://discord.com/api/webhooks/your-id/your-token-here",
    },
    Shape {
        name: "password in a URL",
        pattern: r#"://[^\s/:@"']*:(?<value>[^\s/"]+)@[\w\[]"#,
        check: is_filled_in,
        example: "postgres://shop:«t3a@p0t»@db.example/orders",
        counter_example: "postgres://user:${DB_PASSWORD}@db/orders or http://localhost:8080/@me",
    },
    Shape {
        name: "Authorization header",
        pattern: r#"(?i-u)(?:authorization["']?\s*[:=,]\s*["']?(?:basic|token|bot)|\bbearer)\s+(?<value>[\w.~+/-]{12,}=*)"#,
        check: is_generated,
        example: "Authorization: Basic «{22}==»",
        counter_example: "She was the flag bearer notwithstanding. Authorization: Bearer YOUR_ACCESS_TOKEN",
    },
    Shape {
        name: "password in curl's arguments",
        pattern: r#"(?-u:\b)curl (?:[^\n]|\\\n){0,300}?(?:-u|--user)[ =]?["']?[\w.@-]+:(?<value>[^\s"']+)"#,
        check: is_filled_in,
        example: "curl -s -u mira:«plum» https://example.com",
        counter_example: "curl -u mira:$TOKEN https://example.com; docker run -u 1000:1000 app",
    },
    Shape {
        name: "password in an archiver's or MySQL's arguments",
        pattern: r#"(?-u:\b)(?:mysql[a-z]*|mariadb|7za?|unrar|rar) (?:[^\n|;&]{0,200}? )?-p["']?(?<value>[^\s"'`]{3,})"#,
        check: is_filled_in,
        example: "mysqldump -u root -p«plum» shop",
        counter_example: "mysql -u root -p shop --port 3306",
    },
    Shape {
        name: "hashed password",
        pattern: r"(?-u)\$(?:2[abxy]|[156y]|apr1|argon2i?d?|scrypt|pbkdf2[\w-]*)\$[\w./+=,$]{24,}",
        check: is_generated,
        example: "mira:«$2b$12${53}»:19000",
        counter_example: "echo $1$2 costs $5$6",
    },
    Shape {
        name: "payment card",
        pattern: r"(?x-u)(?:^|(?u:[^0-9A-Za-z_./=\#-])) (?<value> (?:4\d{3}|5[1-5]\d\d|2[2-7]\d\d|6[0245]\d\d|35\d\d)(?:[\ -]?\d{4}){3}
            | 3[47]\d\d[\ -]?\d{6}[\ -]?\d{5} )\b",
        check: passes_luhn,
        example: "Charge «4242 4242 4242 4242» please",
        counter_example: "We won in 2012 2016 2020 2024, and parcel 4242424242424241 is late.",
    },
    Shape {
        name: "IBAN",
        pattern: r"(?-u)\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4})(?: ?[A-Z\d]{3}\d| ?\d[A-Z\d]{3}){1,6}(?: ?\d{1,3})?\b",
        check: passes_mod_97,
        example: "Pay it to «GB82 WEST 1234 5698 7654 32», please.",
        counter_example: "Parcel JD01 4600 0034 5678 9012 is late.",
    },
];

static COMPILED: LazyLock<Vec<Regex>> = LazyLock::new(|| SHAPES.iter().map(|shape| pattern(shape.pattern)).collect());

pub fn find(text: &str) -> Vec<Span> {
    SHAPES.iter().zip(COMPILED.iter()).flat_map(|(shape, regex)| shape.find(regex, text)).collect()
}

impl Shape {
    fn find(&self, regex: &Regex, text: &str) -> Vec<Span> {
        if !regex.is_match(text) {
            return Vec::new();
        }
        let values = regex.captures_iter(text).map(|found| found.name("value").unwrap_or(found.get_match()));
        values.filter(|value| (self.check)(value.as_str())).map(|value| value.range()).collect()
    }
}

/// Whether some long part mixes digits or letter cases as no word does, unlike `sk-learn-tips` or `YOUR_KEY_HERE`.
fn is_generated(key: &str) -> bool {
    key.split(['-', '_', '.', '/']).filter(|part| part.len() >= 8).any(|part| {
        let count = |is: fn(&u8) -> bool| part.bytes().skip(1).filter(is).count();
        count(u8::is_ascii_digit) > 0 || count(u8::is_ascii_uppercase) > 2 && count(u8::is_ascii_lowercase) > 2
    })
}

/// Whether it is more than a variable, a blank or the name of its own place.
fn is_filled_in(value: &str) -> bool {
    static BLANK: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?x)^(?: \$[A-Za-z_]+ | [$\#]?[{(<\[].* | %s | %\w+% | [*xX.…]+
            | (?i:(?:your|my|db)?[_-]?(?:pass(?:word|wd)?|pwd?|token|secret)) )$",
        )
    });
    !BLANK.is_match(value)
}

fn passes_luhn(number: &str) -> bool {
    let digits = number.chars().rev().filter_map(|c| c.to_digit(10)).enumerate();
    digits.map(|(place, digit)| if place % 2 == 1 { digit * 2 % 10 + digit / 5 } else { digit }).sum::<u32>() % 10 == 0
}

fn passes_mod_97(iban: &str) -> bool {
    let values = iban.chars().skip(4).chain(iban.chars().take(4)).filter_map(|c| c.to_digit(36));
    iban.len() >= 15 && values.fold(0, |rest, value| (rest * if value < 10 { 10 } else { 100 } + value) % 97) == 1
}

#[cfg(test)]
mod tests {
    use regex::Captures;

    use super::*;
    use crate::text::{SECRET, mask_secrets, replace};

    fn filled(example: &str) -> String {
        let fill = |blank: &Captures| -> String {
            let letters = match &blank[2] {
                "x" => "0f1e2d3c",
                "X" => "N0TREAL1",
                _ => "n0tReAl1",
            };
            letters.chars().cycle().take(blank[1].parse().unwrap()).collect()
        };
        pattern(r"\{(\d+)([xX]?)\}").replace_all(example, fill).into_owned()
    }

    #[test]
    fn each_shape_masks_just_the_secret_of_its_example() {
        for (shape, regex) in SHAPES.iter().zip(COMPILED.iter()) {
            let marked = filled(shape.example);
            let text = marked.replace(['«', '»'], "");
            let masked = pattern("«[^»]+»").replace(&marked, SECRET);
            assert_eq!(replace(&text, shape.find(regex, &text), SECRET), masked, "{}", shape.name);
            assert_eq!(mask_secrets(&text), masked, "{}", shape.name);
            assert_eq!(mask_secrets(&masked), masked, "{}", shape.name);
        }
    }

    #[test]
    fn no_shape_is_found_in_a_counter_example() {
        for shape in SHAPES {
            assert!(find(&filled(shape.counter_example)).is_empty(), "{}", shape.name);
        }
    }

    #[test]
    fn a_private_key_that_was_cut_short_spares_the_words_after_it() {
        let text = filled("-----BEGIN OPENSSH PRIVATE KEY-----\n{70}\n{70}\nwhy does this fail?");
        assert_eq!(mask_secrets(&text), "[secret]\nwhy does this fail?");
    }
}
