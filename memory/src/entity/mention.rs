//! Reads what a name stands for from the words around it.

use std::sync::LazyLock;

use regex::Regex;

use super::{EntityKind, Mention};
use crate::text::{self, english};

/// How much on each side of a name can describe it.
const NEAR_WORDS: usize = 8;

/// Each pattern is tried on the folded words around a name, in which `@` is the name and `=` repeats it.
static CUES: LazyLock<[(EntityKind, Regex); 5]> = LazyLock::new(|| {
    [
        (
            EntityKind::Organisation,
            r"(?:(?:work\w*|job|intern\w*|stud\w+|teach\w*|volunteer\w*|role|position) (?:\w+ ){0,4}(?:at|for)|joined|hired by
            |graduated from|employer is|company(?: is| called)?|member of(?: the)?) @
            |=.*\b(?:university|college|school|institute|bank|hospital|club|inc|ltd|llc|gmbh|corp|labs?|foundation)\b",
        ),
        (
            EntityKind::Place,
            r"\b(?:in|near|around|(?:mov|travel|fl[iey]|went|go|trip|relocat|dr[io]v)\w* (?:back )?(?:to|from)|is from)(?: the)? @
            |=.*\b(?:park|street|road|lake|river|island|mount|beach|valley|city|county)\b",
        ),
        (EntityKind::Title, r"\b(?:read\w*|watch\w*|book|novel|film|movie|album|song|series|podcast)(?: is| called)? @"),
        (EntityKind::Product, r"\b(?:bought|owns?|drives?|rides?|uses?|using|ordered|sold|has)(?: an?| the| their)(?: new| used| \d+)? @"),
        (
            EntityKind::Person,
            r"\b(?:dr|mr|mrs|ms|prof|met|married(?: to)?|dating|engaged to|name is|goes by) @
            |^@ (?:\w+ ){0,1}(?:lives|works|studies|teaches|likes|loves|hates|said|says|told|moved)\b",
        ),
    ]
    .map(|(kind, cue)| (kind, text::pattern(&cue.replace("\n            ", ""))))
});

/// The words between a name and another name of the same bearer.
static ALSO_CALLED: LazyLock<Regex> = LazyLock::new(|| {
    text::pattern(
        r"^(?:(?:who|but|and|is|also|usually|mostly|now|he|she|they) )*(?:goes by|go by|aka|a\.k\.a|known as|nicknamed|nickname is|is short for|short for|(?:everyone|everybody|user|friends) calls?(?: him| her| them| it)?)$",
    )
});

/// One for each name, with the position of an earlier name that it is given as another name for.
pub fn mentions(memory: &str, names: &[String]) -> Vec<(Mention, Option<usize>)> {
    if names.is_empty() {
        return Vec::new();
    }
    let words = text::words(memory);
    let bare: Vec<&str> = words.iter().map(text::Word::bare).collect();
    let (mut read, mut previous_end) = (Vec::new(), None);
    for name in names {
        let own = text::words(name);
        let own: Vec<&str> = own.iter().map(text::Word::bare).collect();
        let mut mention = Mention { name: name.clone(), kind: EntityKind::Other, relation: None };
        let Some(start) = bare.windows(own.len().max(1)).position(|run| run == own) else {
            read.push((mention, None));
            previous_end = None;
            continue;
        };
        let end = start + own.len();
        let (before, after) =
            (&bare[start.saturating_sub(NEAR_WORDS)..start], &bare[end..bare.len().min(end + NEAR_WORDS)]);
        mention.relation = relation(before, after);
        mention.kind = match &mention.relation {
            Some(relation) if english::is_animal(relation) => EntityKind::Animal,
            Some(_) => EntityKind::Person,
            None if memory[..words[start].span.start].ends_with(['"', '“', '\'', '‘']) => EntityKind::Title,
            None => kind(before, &own, after),
        };
        if let (Some(relation), Some(owner)) = (&mut mention.relation, owner(&words[..start])) {
            *relation = format!("{owner} {relation}");
        }
        let between = previous_end.replace(end).and_then(|previous| bare.get(previous..start));
        let is_alias = between.is_some_and(|between| ALSO_CALLED.is_match(&between.join(" ")));
        read.push((mention, is_alias.then(|| read.len() - 1)));
    }
    read
}

/// "User's sister Ana", "a dog called Pico", "Ana is User's sister".
fn relation(before: &[&str], after: &[&str]) -> Option<String> {
    let stated_after = match after {
        ["is", "user", rest @ ..] | ["user", rest @ ..] => rest.iter().take(2).find(|word| english::is_relation(word)),
        _ => None,
    };
    let stated_before = before.iter().rev().find(|word| !is_filler(word)).filter(|word| english::is_relation(word));
    stated_before.or(stated_after).filter(|word| **word != "team").map(|word| english::relation(word).to_owned())
}

/// Whose relation it is, if not the user's: "Ana Silva's" before "mother Rosa", or "sister's" before "dog Pico".
fn owner(before: &[text::Word]) -> Option<String> {
    let is_owner = |word: &text::Word| word.bare() != word.folded && word.bare() != "user";
    let at = before.iter().rposition(|word| !is_filler(word.bare()))?;
    let [earlier @ .., owner] = &before[..at] else { return None };
    let is_first_name =
        |word: &&text::Word| word.is_capitalised() && word.bare() == word.folded && owner.is_capitalised();
    let first_name = earlier.last().filter(is_first_name).map(|word| format!("{} ", word.text));
    (english::is_relation(before[at].bare()) && is_owner(owner)).then(|| first_name.unwrap_or_default() + owner.text)
}

fn is_filler(word: &str) -> bool {
    matches!(word, "is" | "name" | "named" | "called" | "dr" | "mr" | "mrs" | "ms")
}

fn kind(before: &[&str], own: &[&str], after: &[&str]) -> EntityKind {
    let around = format!("{} @ {} ={}", before.join(" "), after.join(" "), own.join(" "));
    let cued = CUES.iter().find(|(_, cue)| cue.is_match(around.trim_start())).map(|&(kind, _)| kind);
    let has_digit = own.iter().any(|word| word.contains(char::is_numeric));
    cued.unwrap_or(match own.len() {
        _ if !has_digit => EntityKind::Other,
        1 => EntityKind::Code,
        _ => EntityKind::Product,
    })
}
