//! What a message needs from memory. The heads judge that, and a few wordings settle it where they are known to err.

use std::sync::LazyLock;

use regex::Regex;

use crate::Role;
use crate::extract::{Intent, Purpose};
use crate::text::{self, english};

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
        /// Nor what they are like or have.
        static OWN_STATE: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(
                r"(?i)^\W*(?:(?:am|was|did|have) I|do I (?:still )?(?:have|own|like|know|eat|drink|speak|play))\b[^.?!,\n]{1,50}\W*$",
            )
        });
        static PUTS_A_CASE: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(
                r"(?i)\b(?:allowed|supposed|entitled|eligible|liable|right|correctly|being|too|enough|if|this|that|it|have to)\b",
            )
        });
        static WAS_TOLD: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(
                r"(?i)\bdid you (?:recommend|suggest|advise)\b|\byou (?:recommended|suggested|advised|told me)\b",
            )
        });
        static SEEKS_HELP: LazyLock<Regex> = LazyLock::new(|| {
            text::pattern(r"(?i)\b(?:wrong|miss(?:ed)?|forg[eo]t\w*|should|overlook\w*|mess(?:ed)? up)\b")
        });
        let is_own = OWN_PAST.is_match(message) || OWN_STATE.is_match(message) && !PUTS_A_CASE.is_match(message);
        match intent.purpose() {
            _ if OVERVIEW.is_match(message) => Self::Overview,
            Purpose::Reply => Self::Answer(Role::Assistant),
            Purpose::Recall if WAS_TOLD.is_match(message) => Self::Answer(Role::Assistant),
            Purpose::Recall => Self::Answer(Role::User),
            _ if is_own && !SEEKS_HELP.is_match(message) => Self::Answer(Role::User),
            Purpose::Advice | Purpose::Talk => Self::Background,
            Purpose::General => Self::Nothing,
        }
    }
}

pub fn is_short_question(message: &str) -> bool {
    const LONGEST: usize = 200;
    message.len() <= LONGEST && crate::extract::is_question(message)
}

/// Whatever the heads made of it, a note may answer a short question in the first person, or one as bare as "Gate code?".
pub fn may_ask_of_the_user(message: &str) -> bool {
    static OWN: LazyLock<Regex> = LazyLock::new(|| text::pattern(r"(?i)\b(?:my|our|(?:do|am|can|was) I)\b"));
    let is_bare = || !text::words(message).iter().any(|word| english::is_function_word(word.bare()));
    is_short_question(message) && (OWN.is_match(message) || is_bare())
}
