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
