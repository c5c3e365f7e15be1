//! Judges each sentence of a scene: does it tell anything real about its sender's life?

use rosemary_core::Result;
use rosemary_core::text::Span;
use rosemary_models::{Cancel, Impression, Inquiry, Models, Passage};

use crate::copying::has_first_person;
use crate::error::model_error;
use crate::heads::Heads;
use crate::scene::{self, PRIMER, Scene, Utterance};
use crate::topic;

/// The primer spells it out. It is short, since it is read again after every message.
const QUESTION: &str = "Fact about user?";

/// The gate is lenient, since what is written must still be verified.
pub(crate) const GATE_CHANCE: f32 = 0.07;
/// For a second look: the first's chance of another's word, the topic head's of a fact, and its own.
const OWN_WORD: f32 = 0.3;
const WORTH_A_LOOK: f32 = 0.3;
const PLAIN: f32 = 0.6;

/// Chances.
#[derive(Clone, Copy, Debug)]
pub struct Gated {
    pub holds_fact: f32,
    /// It is pasted, played, supposed or sarcastic.
    pub is_borrowed: f32,
    pub tells_change: f32,
    pub takes_back: f32,
}

/// One for each sentence of each scene.
pub fn judge(models: &dyn Models, scenes: &[&Scene], cancel: &Cancel) -> Result<Vec<Vec<Gated>>> {
    let inquiries: Vec<Inquiry> = scenes.iter().map(|scene| scene.inquiry(vec![question()])).collect();
    let judge = |impressions: &Vec<Impression>| {
        let chances = Heads::Gate.chances(models, &features(impressions))?;
        let gated = |it: &Vec<Vec<f32>>| Gated {
            holds_fact: it[0][1],
            is_borrowed: it[1][1],
            tells_change: it[2][1],
            takes_back: it[3][1],
        };
        Ok(chances.iter().map(gated).collect())
    };
    models.consider(PRIMER, &inquiries, cancel).map_err(model_error)?.iter().map(judge).collect()
}

/// Among requests, the gate passes over what is said in passing. So a sentence about "I" that it doubts, and does not
/// take for another's word, is read again by itself. Gives that scene if it then plainly holds a fact.
pub fn second_look<'a>(
    models: &dyn Models,
    scene: &Scene<'a>,
    sentence: &Span,
    first: Gated,
    cancel: &Cancel,
) -> Result<Option<(Scene<'a>, Gated)>> {
    let words = &scene.content()[sentence.clone()];
    let is_open = first.holds_fact < GATE_CHANCE && first.is_borrowed < OWN_WORD && has_first_person(words);
    let Some(alone) = is_open.then(|| scene.alone(sentence)).flatten() else { return Ok(None) };
    let topic = topic::chances(models, &[words], cancel)?.iter().map(|chances| chances[0][1]).sum::<f32>();
    if topic < WORTH_A_LOOK {
        return Ok(None);
    }
    let second = judge(models, &[&alone], cancel)?.concat().pop();
    let holds_fact = second.map_or(0.0, |second| second.holds_fact);
    Ok((holds_fact >= PLAIN).then_some((alone, Gated { holds_fact: (first.holds_fact + holds_fact) / 2.0, ..first })))
}

/// Whether each of these sentences of a message is the user's own, said in earnest: not pasted, played, supposed, or
/// taken back by the next. They are in order and close together, and share one reading.
pub fn own_words(models: &dyn Models, utterance: &Utterance, asked: &[Span], cancel: &Cancel) -> Result<Vec<bool>> {
    let content = &utterance.message.content;
    let mut sentences = Vec::new();
    for (at, span) in asked.iter().enumerate() {
        let reach = content.ceil_char_boundary(span.end + scene::SENTENCE_BYTES);
        let between = span.end..asked.get(at + 1).map_or(reach, |next| next.start);
        sentences.extend([span.clone()].into_iter().chain(scene::sentences(content, between).into_iter().take(1)));
    }
    let scene = Scene::new(utterance, sentences);
    let gated = judge(models, &[&scene], cancel)?.concat();
    let is_own = |at: usize| {
        let Gated { is_borrowed, holds_fact, takes_back, .. } = gated[at];
        // Without what it takes back, "Just kidding" would seem to be about the sentence before that.
        let doubt = is_borrowed.max(takes_back);
        (doubt < 0.5 || holds_fact > doubt) && gated.get(at + 1).is_none_or(|next| next.takes_back < 0.5)
    };
    Ok((0..gated.len()).filter(|&at| asked.contains(&scene.sentences[at])).map(is_own).collect())
}

pub(crate) fn question() -> Passage {
    let answer = QUESTION.len() - 1..QUESTION.len();
    Passage { text: QUESTION.into(), spans: vec![answer] }
}

/// A sentence's states cannot see what follows it, but the answer's can.
pub(crate) fn features(impressions: &[Impression]) -> Vec<Vec<f32>> {
    impressions[0].chunks(2).map(|sentence| [sentence.concat(), impressions[1].concat()].concat()).collect()
}
