//! Has the generator put each chosen sentence's facts into words, one fact a line.

use rosemary_core::Result;
use rosemary_core::text::{self, Span, english};
use rosemary_models::{Cancel, Models, Primer, Script, Written};

use crate::copying::{Copying, has_first_person};
use crate::error::model_error;
use crate::kinship;
use crate::scene::{Relative, Scene, shortened};

pub(crate) const PRIMER: Primer = Primer {
    adapter: Some(include_bytes!("../heads/writer.safetensors")),
    ..Primer::writing("writer", include_str!("primers/writer.txt"))
};
/// In logits, for a sentence of which the gate is certain. A line too many may yet be dropped, and one too few is lost.
const MOST_EAGERNESS: f32 = 2.5;
/// Of the sentences that were passed over, since a pronoun may point back to them.
const CONTEXT_BYTES: usize = 320;
/// Sentences further into a message than this seldom lean on the turns before it.
const LEANING_BYTES: usize = 60;

/// A scene, and the sentences that were chosen from it.
pub struct Assignment<'a> {
    pub scene: &'a Scene<'a>,
    pub sentences: Vec<Span>,
    /// The gate's, that each holds a fact. With none, the writer may not pass over any.
    pub chances: Vec<f32>,
}

/// For each assignment, a list for each of its sentences. An empty one means that there is nothing to keep.
pub fn write(models: &dyn Models, assignments: &[Assignment], cancel: &Cancel) -> Result<Vec<Vec<Written>>> {
    let plans: Vec<_> = assignments.iter().map(|it| cues(it.scene, &it.sentences)).collect();
    let guards: Vec<_> = plans.iter().map(|(_, copying)| |at: usize, start: &str| copying[at].admits(start)).collect();
    let scripts: Vec<Script> = (assignments.iter().zip(&plans).zip(&guards))
        .map(|((Assignment { scene, sentences, chances }, (cues, _)), admits)| {
            let words = sentences.iter().flat_map(|span| text::words(&scene.content()[span.clone()]));
            let telling = words.filter(|word| !english::is_function_word(word.bare()));
            // "User" is the copy of "I", and must not lose to a name for want of the same favour.
            let user = sentences.iter().any(|span| has_first_person(&scene.content()[span.clone()])).then_some("User");
            let source = telling.map(|word| word.text).chain(user).collect::<Vec<_>>().join(" ");
            let eagerness = chances.iter().map(|chance| MOST_EAGERNESS * chance).collect();
            Script { cues: cues.clone(), source, most_lines: usize::MAX, admits, eagerness }
        })
        .collect();
    let mut written = models.write(PRIMER, &scripts, cancel).map_err(model_error)?;
    for (Assignment { scene, .. }, lists) in assignments.iter().zip(&mut written) {
        let (people, source) = (&scene.utterance.people, scene.passage().text);
        for list in lists {
            list.lines = list.lines.iter().filter_map(|line| kinship::without_known(line, people, &source)).collect();
        }
    }
    Ok(written)
}

pub(crate) fn cues(scene: &Scene, sentences: &[Span]) -> (Vec<String>, Vec<Copying>) {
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
        copying.push(Copying::new(&source, is_english(scene, span)));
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
