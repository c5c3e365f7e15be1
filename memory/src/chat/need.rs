//! What a message needs from memory. The heads judge that, and a few wordings settle it where they are known to err.

use std::sync::LazyLock;

use regex::Regex;

use crate::extract::{Intent, Purpose};
use crate::{Role, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Only what this speaker once said can answer it.
    Answer(Role),
    /// It asks what is known of the user at all.
    Overview,
    /// It is better for knowing the user.
    Background,
    Nothing,
}

impl Need {
    pub fn of(message: &str, intent: &Intent) -> Self {
        static OVERVIEW: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(
                r"(?ix)^\W*(?:(?:so|and|ok|tell\ me)\W+)* (?: (?:what|everything|all)\ (?:\w+\ ){0,2}you\ (?:know|remember|learned)
                  (?:\ (?:about|of)\ me)?(?:\ so\ far)? | about\ (?:me|myself) )\W*$",
            )
        });
        /// Nobody else can know what the user did or has done.
        static OWN_PAST: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(
                r"(?i)^\W*(?:\w+ )?(?:what|which|when|where|who|how (?:many|much|long|often))\b[^.?!,\n]*\b(?:(?:did|have) (?:I|we)|did \w+ take (?:me|us))\b[^.?!\n]*\W*$",
            )
        });
        static SEEKS_HELP: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(r"(?i)\b(?:wrong|miss(?:ed)?|forg[eo]t\w*|should|overlook\w*|mess(?:ed)? up)\b")
        });
        match intent.purpose() {
            _ if OVERVIEW.is_match(message) => Self::Overview,
            Purpose::Reply => Self::Answer(Role::Assistant),
            Purpose::Recall => Self::Answer(Role::User),
            _ if OWN_PAST.is_match(message) && !SEEKS_HELP.is_match(message) => Self::Answer(Role::User),
            Purpose::Advice | Purpose::Talk => Self::Background,
            Purpose::General => Self::Nothing,
        }
    }
}

/// Whatever the heads made of it, a short question in the first person may be one that a note answers.
pub fn may_ask_of_the_user(message: &str) -> bool {
    const LONGEST: usize = 200;
    static OWN: LazyLock<Regex> = LazyLock::new(|| text::pattern(r"(?i)\b(?:my|our|(?:do|am|can|was) I)\b"));
    message.len() <= LONGEST && crate::extract::is_question(message) && OWN.is_match(message)
}
