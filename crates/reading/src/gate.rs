//! Judges each sentence of a scene: does it tell anything real about its sender's life?

use rosemary_core::Result;
use rosemary_core::text::Span;
use rosemary_models::{Cancel, Impression, Inquiry, Models, Passage};

use crate::error::model_error;
use crate::heads::Heads;
use crate::scene::{self, PRIMER, Scene, Utterance};

/// The primer spells it out. It is short, since it is read again after every message.
const QUESTION: &str = "Fact about user?";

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

/// Whether these words of a message are the user's own, said in earnest: not pasted, played, supposed, or
/// taken back by the next sentence.
pub fn is_own_word(models: &dyn Models, utterance: &Utterance, words: Span, cancel: &Cancel) -> Result<bool> {
    let content = &utterance.message.content;
    let next = scene::sentences(content, words.end..content.ceil_char_boundary(words.end + scene::SENTENCE_BYTES));
    let sentences = [words].into_iter().chain(next.into_iter().take(1)).collect();
    let gated = judge(models, &[&Scene::new(utterance, sentences)], cancel)?.concat();
    let is_own = gated.first().is_some_and(|it| it.is_borrowed < 0.5 || it.holds_fact > it.is_borrowed);
    Ok(is_own && gated.get(1).is_none_or(|next| next.takes_back < 0.5))
}

pub(crate) fn question() -> Passage {
    let answer = QUESTION.len() - 1..QUESTION.len();
    Passage { text: QUESTION.into(), spans: vec![answer] }
}

/// A sentence's states cannot see what follows it, but the answer's can.
pub(crate) fn features(impressions: &[Impression]) -> Vec<Vec<f32>> {
    impressions[0].chunks(2).map(|sentence| [sentence.concat(), impressions[1].concat()].concat()).collect()
}
