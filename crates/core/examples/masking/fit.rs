//! Logistic regression by stochastic gradient descent, over the questions that the tagger meets in labelled texts.

use fastrand::Rng;
use rosemary_core::text::Span;
use rosemary_core::text::secrets::{BUCKETS, Tagger, walk};

use crate::corpus::{Origin, Sample};

const EPOCHS: usize = 8;
const RATE: f32 = 0.08;
/// A feature learns at the full rate only if so many templates have it. Otherwise each would be learned by heart.
const SHARED: f32 = 20.0;
/// Of 256 features, so many are hidden at each step, so that no decision rests on one word.
const HIDDEN: u8 = 90;
/// Few tokens are secrets, so each counts for more.
const SECRET_WEIGHT: f32 = 2.0;
/// A smaller error teaches nothing, and leaving it out keeps the weights few.
const SETTLED: f32 = 0.004;
/// Most words are this plainly no secret, and need not be read again and again.
const PLAIN: f32 = 1e-5;

pub struct Lessons(Vec<Lesson>);

struct Lesson {
    origin: Origin,
    features: Box<[u32]>,
    is_secret: bool,
}

impl Lessons {
    pub fn of(samples: &[Sample]) -> Self {
        let mut lessons = Vec::new();
        for sample in samples {
            walk(&sample.before, &sample.text, |features, token: Span, since| {
                let secret = sample.secrets.iter().find(|secret| secret.start < token.end && token.start < secret.end);
                // The next secret of a list does not continue this one.
                let is_secret = secret.is_some_and(|secret| since.is_none_or(|start| secret.start <= start + 1));
                lessons.push(Lesson { origin: sample.origin, features: features.into(), is_secret });
                is_secret
            });
        }
        Self(lessons)
    }

    pub fn fit(&self, without_fold: Option<usize>) -> Tagger {
        let mut lessons: Vec<&Lesson> =
            self.0.iter().filter(|lesson| Some(lesson.origin.fold) != without_fold).collect();
        let rates: Box<[f32]> = spread(&lessons).into_iter().map(|it| RATE * (it.min(SHARED) / SHARED)).collect();
        let mut weights: Box<[f32]> = vec![0.0; BUCKETS].into();
        let mut rng = Rng::with_seed(3);
        let mut dice = vec![0; 1 << 16];
        rng.fill(&mut dice);
        let mut shown = Vec::new();
        for epoch in 0..EPOCHS {
            rng.shuffle(&mut lessons);
            let pace = 1.0 - epoch as f32 / EPOCHS as f32;
            lessons.retain(|lesson| {
                let throws = &dice[rng.usize(..dice.len() - lesson.features.len())..];
                let mut score = 0.0;
                shown.clear();
                for (&feature, &throw) in lesson.features.iter().zip(throws) {
                    if throw >= HIDDEN {
                        shown.push(feature as usize);
                        score += weights[feature as usize];
                    }
                }
                let chance = 1.0 / (1.0 + f32::exp(-score));
                let error = if lesson.is_secret { (chance - 1.0) * SECRET_WEIGHT } else { chance };
                if error.abs() > SETTLED {
                    for &feature in &shown {
                        weights[feature] -= pace * rates[feature] * error;
                    }
                }
                epoch == 0 || error > PLAIN || lesson.is_secret
            });
        }
        Tagger::new(&weights)
    }
}

/// In how many templates each feature occurs. The lessons of a template are next to each other.
fn spread(lessons: &[&Lesson]) -> Vec<f32> {
    let mut templates = vec![0.0; BUCKETS];
    let mut latest = vec![usize::MAX; BUCKETS].into_boxed_slice();
    for lesson in lessons {
        for &feature in &lesson.features {
            if latest[feature as usize] != lesson.origin.template {
                latest[feature as usize] = lesson.origin.template;
                templates[feature as usize] += 1.0;
            }
        }
    }
    templates
}
