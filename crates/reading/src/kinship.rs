//! Takes out of a line a relation that the writer has guessed: "User's friend Joel", where the source has only "Joel".

use rosemary_core::text::{self, english};
use rosemary_core::{Mention, Result};
use rosemary_models::{Cancel, Models};

use crate::scene::{Relative, Scene};
use crate::{appraisal, companions};

/// The verifier's, that the user has such a relation of that name.
const TOLD_CHANCE: f32 = 0.4;

/// The line with only the name, if its relation is a guess.
pub fn without_guess(
    models: &dyn Models,
    (scene, sentence): (&Scene, &str),
    line: &str,
    mentions: &[Mention],
    cancel: &Cancel,
) -> Result<Option<String>> {
    let mut plainest = None;
    for mention in mentions.iter().filter(|mention| !is_told(mention, sentence)) {
        let Some(plain) = plain(plainest.as_deref().unwrap_or(line), mention) else { continue };
        let is_guess = match companions::line(mention).filter(|_| is_told(mention, &scene.passage().text)) {
            // Another sentence has the relation, but perhaps as someone else's. Asked that alone, the verifier can tell.
            Some(claim) => (appraisal::appraise(models, &[(scene.inquiry(Vec::new()), vec![&claim])], cancel)?.iter())
                .flatten()
                .any(|it| it.is_supported < TOLD_CHANCE),
            None => true,
        };
        if is_guess {
            plainest = Some(plain);
        }
    }
    Ok(plainest)
}

/// The writer is told who `people` are only to get its subjects right. What it has from that alone would outlive the
/// memory that it came from, so it is taken out. `None` if the line cannot do without it.
pub fn without_known(line: &str, people: &[Relative], source: &str) -> Option<String> {
    let mut line = line.to_owned();
    for Relative { name, relation } in people {
        if tells(source, relation) {
            continue;
        }
        for owner in ["User's", "their"] {
            line = line.replace(&format!("{owner} {relation} {name}"), name);
            if !line.contains(name) {
                line = line.replace(&format!("{owner} {relation} "), &format!("{name} "));
            }
        }
        if tells(&line, relation) {
            return None;
        }
    }
    Some(line)
}

fn plain(line: &str, Mention { name, relation, .. }: &Mention) -> Option<String> {
    let relation = relation.as_ref()?;
    let (before, rest) = ["User's", "their"].iter().find_map(|it| line.split_once(&format!("{it} {relation}")))?;
    let (between, after) = rest.split_once(name.as_str())?;
    // The name may stand between commas, and after a title.
    let title = between.trim_start_matches([',', ' ']);
    let after = after.strip_prefix(',').filter(|_| between.starts_with(',')).unwrap_or(after);
    let is_title = matches!(&text::words(title)[..], [word] if word.is_capitalised());
    (title.is_empty() || is_title).then(|| format!("{before}{title}{name}{after}"))
}

pub fn is_told(mention: &Mention, source: &str) -> bool {
    let (words, name) = (text::words(source), text::fold(&mention.name));
    // "Edda's sister" is someone else, and does not make Edda the user's.
    let is_theirs = |run: &&[text::Word]| run[0].bare() == name && run[0].folded != name;
    let source =
        &text::replace(source, words.windows(2).filter(is_theirs).map(|run| run[1].span.clone()).collect(), "");
    // "My hubby Tom" tells a relation, whatever the writer calls it.
    words.windows(3).any(|run| run[0].bare() == "my" && name.starts_with(run[2].bare()))
        || mention.relation.as_ref().is_some_and(|relation| tells(source, relation))
}

/// Any word of the relation will do: "mate" tells "best mate".
fn tells(source: &str, relation: &str) -> bool {
    let told = text::words(source);
    text::words(relation)
        .iter()
        .any(|word| told.iter().any(|it| english::relation(it.bare()) == english::relation(word.bare())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relation_that_only_an_earlier_memory_gave_does_not_enter_a_fact() {
        let people = [Relative { name: "Edda".into(), relation: "landlady".into() }];
        let kept = |line, source| without_known(line, &people, source);
        for line in ["User's landlady Edda rows.", "User's landlady rows.", "Edda rows."] {
            assert_eq!(kept(line, "edda rows").as_deref(), Some("Edda rows."));
        }
        assert_eq!(kept("Edda is User's landlady.", "edda rows"), None);
        assert!(kept("Edda is User's landlady.", "my landlady edda rows").is_some());
    }

    #[test]
    fn a_relation_before_a_name_must_have_been_told() {
        let edda = Mention { relation: Some("mother".into()), ..Mention::bare("Edda") };
        assert_eq!(plain("User's mother Edda rows.", &edda).as_deref(), Some("Edda rows."));
        assert_eq!(plain("User's mother, Dr Edda, rows.", &edda).as_deref(), Some("Dr Edda rows."));
        assert_eq!(plain("User's mother rang Edda.", &edda), None);
        assert_eq!(
            ["Edda rows", "Mum (Edda) rows", "my ma Edda rows", "Edda's mother rows"].map(|it| is_told(&edda, it)),
            [false, true, true, false]
        );
    }
}
