//! Our forward pass gives the logits that candle's own Llama gives, on the installed GGUF files.

use std::fs::File;
use std::path::Path;

use candle_core::quantized::gguf_file::Content;
use candle_core::{Device, Tensor};
use candle_transformers::models::quantized_llama::ModelWeights;
use rosemary_models::llama::{Cache, Llama, States, Step};
use rosemary_models::{CHAT, Cancel, Entry, SELECTOR, Store};
use tokenizers::Tokenizer;

use crate::harness::{alone, installed_models};

const PREFIX: &str = "Lisbon is the capital of Portugal.";
const ENDINGS: [&str; 2] = [" The capital of France is", " One, two, three, four, five, six,"];

/// candle multiplies these in floats, and we in 8 bits.
#[test]
fn with_16_bit_weights_every_way_of_reading_a_text_agrees_with_candle() {
    compare(&SELECTOR, 0.05);
}

/// Quantized products round their inputs to 8 bits, so a sum in another order moves the logits.
/// Those of any other position lie further apart than the tolerance, which `assert_agrees` checks too.
#[test]
fn with_4_bit_weights_every_way_of_reading_a_text_agrees_with_candle() {
    assert_eq!(compare(&CHAT, 0.25), " Paris");
}

/// Returns the likeliest token after the first ending.
fn compare(entry: &'static Entry, tolerance: f32) -> String {
    let _alone = alone();
    let folder = Store::new(installed_models()).open(entry).unwrap();
    let tokenizer = Tokenizer::from_file(folder.join("tokenizer.json")).unwrap();
    let encode = |text: &str| tokenizer.encode(text, false).unwrap().get_ids().to_vec();
    let prefix = encode(PREFIX);
    let file = folder.join("model.gguf");
    let [first, second] = &Reference::of(&file, &prefix, ENDINGS.map(encode), tolerance);
    let model = Llama::load(&file).unwrap();

    // One pass gives the logits at several positions.
    let mut cache = model.cache(64);
    let whole = [&prefix[..], &first.ending].concat();
    let states = read(&model, &whole, &mut cache);
    let logits = model.logits(&states, prefix.len()..whole.len()).unwrap();
    first.assert_agrees("one pass", &logits);
    let last = logits.last().unwrap();
    let likeliest = (0..last.len()).max_by(|&a, &b| last[a].total_cmp(&last[b])).unwrap();

    // A mask gives the logits of the tokens that it allows, in its own order. A few would have too small a spread.
    let allowed: Vec<u32> = (0..last.len() as u32).rev().step_by(16).collect();
    let masked = model.logits_among(&states, whole.len() - 1, &allowed).unwrap();
    let expected: Vec<f32> = allowed.iter().map(|&token| first.logits.last().unwrap()[token as usize]).collect();
    assert_eq!(masked.len(), allowed.len());
    let apart = distance(&masked, &expected);
    assert!(apart < tolerance, "with a mask: {apart}");

    // A cache that is cut back goes on with another ending, a token at a time.
    cache.truncate(prefix.len());
    let decode = |token: &[u32]| model.logits(&read(&model, token, &mut cache), 0..1).unwrap();
    second.assert_agrees("token by token", &second.ending.chunks(1).flat_map(decode).collect::<Vec<_>>());

    // In a batch, two sequences of different lengths share a prefix, and a third reads it for itself.
    cache.truncate(prefix.len());
    let [a, b, c] = &mut [(); 3].map(|()| model.cache(64));
    let mut batch = [
        Step { tokens: &second.ending, prefix: Some(&cache), cache: a },
        Step { tokens: &first.ending, prefix: Some(&cache), cache: b },
        Step { tokens: &whole, prefix: None, cache: c },
    ];
    let states = model.forward(&mut batch, &Cancel::default()).unwrap();
    let mut end = 0;
    for (step, reference) in batch.iter().zip([second, first, first]) {
        end += step.tokens.len();
        reference.assert_agrees("in a batch", &model.logits(&states, end - reference.ending.len()..end).unwrap());
    }
    tokenizer.decode(&[likeliest as u32], true).unwrap()
}

fn read(model: &Llama, tokens: &[u32], cache: &mut Cache) -> States {
    model.forward(&mut [Step { tokens, prefix: None, cache }], &Cancel::default()).unwrap()
}

/// candle's logits after each token of an ending.
struct Reference {
    ending: Vec<u32>,
    logits: Vec<Vec<f32>>,
    tolerance: f32,
}

impl Reference {
    fn of(file: &Path, prefix: &[u32], endings: [Vec<u32>; 2], tolerance: f32) -> [Self; 2] {
        let mut file = File::open(file).unwrap();
        let mut model = ModelWeights::from_gguf(Content::read(&mut file).unwrap(), &mut file, &Device::Cpu).unwrap();
        let mut forward = |tokens: &[u32], position| {
            let tokens = Tensor::from_slice(tokens, (1, tokens.len()), &Device::Cpu).unwrap();
            model.forward(&tokens, position).unwrap().squeeze(0).unwrap().to_vec1().unwrap()
        };
        endings.map(|ending| {
            forward(prefix, 0);
            let logits = ending.chunks(1).zip(prefix.len()..).map(|(token, at)| forward(token, at)).collect();
            Self { ending, logits, tolerance }
        })
    }

    #[track_caller]
    fn assert_agrees(&self, way: &str, ours: &[Vec<f32>]) {
        assert_eq!(ours.len(), self.logits.len());
        for (position, ours) in ours.iter().enumerate() {
            for (other, theirs) in self.logits.iter().enumerate() {
                let distance = distance(ours, theirs);
                assert_eq!(
                    distance < self.tolerance,
                    position == other,
                    "{way}: {position} is {distance} from {other}"
                );
            }
        }
    }
}

/// The size of the difference, as a share of the spread of the expected logits.
pub fn distance(actual: &[f32], expected: &[f32]) -> f32 {
    let mean = expected.iter().sum::<f32>() / expected.len() as f32;
    let spread: f32 = expected.iter().map(|logit| (logit - mean).powi(2)).sum();
    let difference: f32 = actual.iter().zip(expected).map(|(a, b)| (a - b).powi(2)).sum();
    (difference / spread).sqrt()
}
