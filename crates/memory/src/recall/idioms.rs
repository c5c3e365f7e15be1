//! The embedder and the keywords take an idiom by its words: to both, "my other half" is about halves.

use std::sync::LazyLock;

use regex::Regex;
use rosemary_core::text;

/// The idioms in which people ask about their own lives, each with its plain words.
const IDIOMS: [(&str, &str); 18] = [
    (r"for (?:a )?(?:living|crust)", "for work"),
    (r"(?:make|earn) (?:a|my|his|her|our|their) (?:living|keep|livelihood)", "work"),
    (r"line of (?:work|business)|day job|nine[ -]to[ -]five", "job"),
    (r"(?:other|better) half|significant other", "partner"),
    (r"(?:tied?|tying) the knot", "marry"),
    (r"little ones", "children"),
    (r"my folks", "my parents"),
    (r"my old man", "my father"),
    (r"(?:four[ -]legged|furry) friends?|fur bab(?:y|ies)", "pet"),
    (r"call home|hang my hat|put down roots", "live"),
    (r"neck of the woods|stomping grounds?", "neighbourhood"),
    (r"hail from", "come from"),
    (r"mother tongue", "native language"),
    (r"alma mater", "university"),
    (r"nest egg|rainy[ -]day fund", "savings"),
    (r"under the weather", "ill"),
    (r"pet (?:hate|peeve)s?", "dislike"),
    (r"(?:set of wheels|daily driver)", "car"),
];

pub fn in_plain_words(query: &str) -> String {
    static PATTERNS: LazyLock<[Regex; IDIOMS.len()]> =
        LazyLock::new(|| IDIOMS.map(|(idiom, _)| text::pattern(&format!(r"(?i-u)\b(?:{idiom})\b"))));
    let rewrite =
        |query: String, (pattern, (_, plain)): (&Regex, (&str, &str))| pattern.replace_all(&query, plain).into_owned();
    PATTERNS.iter().zip(IDIOMS).fold(query.to_owned(), rewrite)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_idiom_is_put_plainly() {
        assert_eq!(in_plain_words("Did my Other Half like my alma mater?"), "Did my partner like my university?");
        assert_eq!(in_plain_words("Where is another halfpenny?"), "Where is another halfpenny?");
    }
}
