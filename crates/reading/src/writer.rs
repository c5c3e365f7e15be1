//! Has the generator put each chosen sentence's facts into words, one fact a line.

use rosemary_core::Result;
use rosemary_core::text::{self, Span, english};
use rosemary_models::{Cancel, Models, Primer, Script, Written};

use crate::copying::{Copying, has_first_person, has_relation};
use crate::error::model_error;
use crate::kinship;
use crate::scene::{Relative, Scene, shortened};

const PRIMER: Primer = Primer { name: "writer", text: include_str!("primers/writer.txt"), layers: usize::MAX };
/// Of the sentences that were passed over, since a pronoun may point back to them.
const CONTEXT_BYTES: usize = 320;
/// Sentences further into a message than this seldom lean on the turns before it.
const LEANING_BYTES: usize = 60;

/// For each scene and the sentences chosen from it, a list for each of those.
pub fn write(models: &dyn Models, chosen: &[(&Scene, Vec<Span>)], cancel: &Cancel) -> Result<Vec<Vec<Written>>> {
    write_from(models, chosen, (&[""], usize::MAX), cancel)
}

/// What the user has, by a sentence that says "my", and what they are, if the gate is sure of it. Left to itself, the
/// writer often restates only the request around that: "User wants a logo for their bakery."
pub fn asides(
    models: &dyn Models,
    scene: &Scene,
    sentence: &Span,
    is_sure: bool,
    cancel: &Cancel,
) -> Result<Vec<String>> {
    let words = &scene.content()[sentence.clone()];
    let opening_with = |openings: &[&str]| -> Result<Vec<String>> {
        let written = write_from(models, &[(scene, vec![sentence.clone()])], (openings, 1), cancel)?;
        Ok(written.into_iter().flatten().flat_map(|list| list.lines).collect())
    };
    let (owned, mut lines) = (owned(words), Vec::new());
    if !owned.is_empty() {
        lines = opening_with(&["User has a ", "User has an "])?;
        // Made to start so, the writer invents a thing where the sentence has none.
        lines.retain(|line| is_of(line, &owned));
    }
    if is_sure && has_first_person(words) {
        lines.extend(opening_with(&["User is "])?);
    }
    Ok(lines)
}

/// The few words after each "my" or "our".
fn owned(sentence: &str) -> String {
    const REACH: usize = 4;
    let words = text::words(sentence);
    let owners = (0..words.len()).filter(|&at| matches!(words[at].bare(), "my" | "our"));
    owners.flat_map(|at| words[at + 1..].iter().take(REACH)).map(|word| word.text).collect::<Vec<_>>().join(" ")
}

fn is_of(line: &str, owned: &str) -> bool {
    let terms = text::terms(owned);
    let is_kin = |word: &text::Word| english::is_relation(word.bare()) && has_relation(owned, word.bare());
    text::terms(line).iter().any(|term| terms.contains(term)) || text::words(line).iter().any(is_kin)
}

/// Each line starts with one of `openings`.
fn write_from(
    models: &dyn Models,
    chosen: &[(&Scene, Vec<Span>)],
    (openings, most_lines): (&[&str], usize),
    cancel: &Cancel,
) -> Result<Vec<Vec<Written>>> {
    let opens = |start: &str| openings.iter().any(|opening| start.starts_with(opening) || opening.starts_with(start));
    let plans: Vec<_> = chosen.iter().map(|(scene, sentences)| cues(scene, sentences)).collect();
    let guards: Vec<_> =
        plans.iter().map(|(_, copying)| |at: usize, start: &str| opens(start) && copying[at].admits(start)).collect();
    let gaps: Vec<_> =
        plans.iter().map(|(_, copying)| |at: usize, lines: &[String]| copying[at].lacks(lines)).collect();
    let scripts: Vec<Script> = (chosen.iter().zip(&plans).zip(guards.iter().zip(&gaps)))
        .map(|(((scene, sentences), (cues, _)), (admits, lacks))| {
            let words = sentences.iter().flat_map(|span| text::words(&scene.content()[span.clone()]));
            let telling = words.filter(|word| !english::is_function_word(word.bare()));
            // "User" is the copy of "I", and must not lose to a name for want of the same favour.
            let user = sentences.iter().any(|span| has_first_person(&scene.content()[span.clone()])).then_some("User");
            let source = telling.map(|word| word.text).chain(user).collect::<Vec<_>>().join(" ");
            Script { cues: cues.clone(), source, most_lines, admits, lacks }
        })
        .collect();
    let mut written = models.write(PRIMER, &scripts, cancel).map_err(model_error)?;
    for ((scene, _), lists) in chosen.iter().zip(&mut written) {
        let (people, source) = (&scene.utterance.people, scene.passage().text);
        for list in lists {
            list.lines = list.lines.iter().filter_map(|line| kinship::without_known(line, people, &source)).collect();
        }
    }
    Ok(written)
}

fn cues(scene: &Scene, sentences: &[Span]) -> (Vec<String>, Vec<Copying>) {
    let (content, mut cues, mut copying) = (scene.content(), Vec::new(), Vec::new());
    let (mut shown_to, mut source) = (0, String::new());
    for span in sentences {
        let mut context = Vec::new();
        if cues.is_empty() && span.start <= LEANING_BYTES {
            context = scene.utterance.turns_before();
        }
        let passed =
            &content[shown_to.max(content.ceil_char_boundary(span.start.saturating_sub(CONTEXT_BYTES)))..span.start];
        if text::says_something(passed) {
            let speaker = if context.is_empty() { "" } else { "User: " };
            context.push(format!("{speaker}{}", shortened(passed, CONTEXT_BYTES)));
        }
        if is_english(scene, span) {
            let is_new = |person: &&Relative| {
                let is_named =
                    |text: &str| text::words(text).iter().any(|word| word.bare() == text::fold(&person.name));
                (is_named(passed) || is_named(&content[span.clone()])) && !is_named(&source)
            };
            let people = scene.utterance.people.iter().filter(is_new);
            context.splice(0..0, people.map(|it| format!("{} is my {}.", it.name, it.relation)));
        }
        let (context, sentence) = (context.join(" "), &content[span.clone()]);
        source += &format!("{context} {sentence} ");
        let opening = if cues.is_empty() { "###\n" } else { "" };
        let context = if context.is_empty() { context } else { format!("Context: {context}\n") };
        cues.push(format!("{opening}{context}Sentence: \"{sentence}\"\n"));
        copying.push(Copying::new(&source, sentence, is_english(scene, span)));
        shown_to = span.end;
    }
    (cues, copying)
}

/// A few words alone do not show their language.
pub fn is_english(scene: &Scene, sentence: &Span) -> bool {
    const TELLING_WORDS: usize = 6;
    let (content, sentences) = (scene.content(), &scene.sentences);
    let sentence = &content[sentence.clone()];
    let whole = &content[sentences[0].start..sentences[sentences.len() - 1].end];
    english::is_english(if text::words(sentence).len() < TELLING_WORDS { whole } else { sentence })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_user_is_said_to_have_must_be_what_they_called_theirs() {
        let is_kept = |line, sentence| is_of(line, &owned(sentence));
        assert!(is_kept("User has a pet axolotl.", "what do I feed my axolotls?"));
        assert!(is_kept("User has a mother.", "flowers for my mum?"));
        assert!(!is_kept("User has a horse called Bo.", "Bo kicked the gate, just my luck."));
    }
}
