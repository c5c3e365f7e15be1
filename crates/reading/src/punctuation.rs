//! What a sentence's marks and word order show: a question, or a quotation.

use std::sync::LazyLock;

use regex::Regex;
use rosemary_core::text::{self, Span};

pub fn is_question(sentence: &str) -> bool {
    static OPENING: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(
            r"(?ix)^\W*(?: (?:can|could|would|will|should|do|does|did|is|are)\ (?:you|i|we|it|there)\b
              | (?:what|how|why|where|which|who)(?:'?s|\ (?:is|are|do|does|can|could|should|would|much|many|long))\b )
              | ,\ (?:how|what|where)\ (?:do|can|should)\ i\b",
        )
    });
    sentence.trim_end_matches(['!', ' ']).ends_with(['?', '？']) || OPENING.is_match(sentence)
}

/// The sentence, or what it states before it asks: "I sold my oboe in May, so what should I learn now?" Only word order
/// shows where the asking starts, so only in English.
pub fn statement_in(sentence: &str) -> Option<&str> {
    /// Fewer are a greeting or a lead-in.
    const STATING_WORDS: usize = 6;
    const ASKING: [&str; 22] = [
        "am", "is", "are", "was", "were", "do", "does", "did", "have", "has", "can", "could", "will", "would",
        "should", "if", "what", "when", "where", "who", "why", "how",
    ];
    if !is_question(sentence) {
        return Some(sentence);
    }
    let states = |clause: &&str| {
        let opening = text::words(clause).into_iter().find(|word| !matches!(word.bare(), "and" | "but" | "so" | "or"));
        opening.is_some_and(|word| !ASKING.contains(&word.bare())) && !is_question(clause)
    };
    let length: usize = sentence.split_inclusive(", ").take_while(states).map(str::len).sum();
    let start = sentence[..length].strip_suffix(", ")?;
    (text::words(start).len() >= STATING_WORDS && text::english::is_english(start)).then_some(start)
}

/// The spans in quotation marks, with their marks. An apostrophe opens none.
pub fn quoted(text: &str) -> Vec<Span> {
    static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
        text::pattern(r#"\B"\S[^"]*"|“[^”]*”|„[^“”]*[“”]|«[^»]*»|「[^」]*」|\B['‘]\w(?:[^'‘’\n]|\w['’]\w)*['’]\B"#)
    });
    QUOTED.find_iter(text).map(|found| found.range()).collect()
}

/// Whether an offset is inside one of `spans`, which are in order.
pub fn is_inside(spans: &[Span], offset: usize) -> bool {
    spans.get(spans.partition_point(|span| span.end <= offset)).is_some_and(|span| span.start < offset)
}
