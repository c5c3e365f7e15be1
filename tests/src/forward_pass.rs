//! Our forward pass gives the logits that candle's own SmolLM3 gives, however a text is split or shared.

use std::path::Path;

use candle_core::quantized::GgmlDType;
use candle_core::{Device, Tensor};
use candle_transformers::models::smol::quantized_smollm3::QuantizedModelForCausalLM;
use rosemary_models::llama::{Cache, Llama, States, Step};
use rosemary_models::{CHAT, Cancel, Store};
use tokenizers::Tokenizer;

use crate::harness::{alone, installed_models};
use crate::own_model::Tiny;

const PREFIX: &str = "Lisbon is the capital of Portugal.";
const ENDINGS: [&str; 2] = [" The capital of France is", " One, two"];

/// Quantized products round their inputs to 8 bits, so a sum in another order moves the result.
/// That of any other position lies further away, which `assert_agrees` checks too.
const TOLERANCE: f32 = 0.25;

/// candle multiplies these in floats, and we in 8 bits.
#[test]
fn with_16_bit_weights_every_way_of_reading_a_text_agrees_with_candle() {
    let file = Tiny::random("smollm3", GgmlDType::F16).written();
    let bytes = |text: &str| text.bytes().map(u32::from).collect::<Vec<_>>();
    compare(file.path(), &bytes(PREFIX), ["abcde", "xyz"].map(bytes), 0.1);
}

#[test]
fn with_4_bit_weights_every_way_of_reading_a_text_agrees_with_candle() {
    let _alone = alone();
    let folder = Store::new(installed_models()).open(&CHAT).unwrap();
    let tokenizer = Tokenizer::from_file(folder.join("tokenizer.json")).unwrap();
    let encode = |text: &str| tokenizer.encode(text, false).unwrap().get_ids().to_vec();
    let likeliest = compare(&folder.join("model.gguf"), &encode(PREFIX), ENDINGS.map(encode), TOLERANCE);
    assert_eq!(tokenizer.decode(&[likeliest], true).unwrap(), " Paris");
}

/// The judges read a question after a message, and the message after a primer.
#[test]
fn a_half_pass_after_shared_prefixes_gives_the_states_of_a_plain_one() {
    let _alone = alone();
    let folder = Store::new(installed_models()).open(&CHAT).unwrap();
    let tokenizer = Tokenizer::from_file(folder.join("tokenizer.json")).unwrap();
    let encode = |text: &str| tokenizer.encode(text, false).unwrap().get_ids().to_vec();
    let (primer, message, questions) = (encode(PREFIX), encode(" I keep bees."), ENDINGS.map(encode));
    let model = Llama::load(&folder.join("model.gguf")).unwrap();

    let [after_primer, after_message, a, b] = &mut [(); 4].map(|()| model.shallow_cache(18, 64));
    read(&model, &primer, after_primer);
    let step = Step { tokens: &message, prefixes: &[after_primer], cache: after_message };
    model.forward(&mut [step], &Cancel::default()).unwrap();
    let prefixes = &[&*after_primer, &*after_message];
    let mut batch =
        [Step { tokens: &questions[0], prefixes, cache: a }, Step { tokens: &questions[1], prefixes, cache: b }];
    let shared = model.forward(&mut batch, &Cancel::default()).unwrap();

    let rows = |states: &States, first: usize, count: usize| -> Vec<Vec<f32>> {
        (first..first + count).map(|row| states.row(row).to_vec()).collect()
    };
    let mut first_row = 0;
    for question in &questions {
        let plain = read(&model, &[&primer[..], &message, question].concat(), &mut model.shallow_cache(18, 64));
        let expected = rows(&plain, primer.len() + message.len(), question.len());
        assert_agrees("after prefixes", &rows(&shared, first_row, question.len()), &expected, 0.15);
        first_row += question.len();
    }
}

/// Returns the likeliest token after the first ending.
fn compare(file: &Path, prefix: &[u32], endings: [Vec<u32>; 2], tolerance: f32) -> u32 {
    let [first, second] = &Reference::of(file, prefix, endings);
    let model = Llama::load(file).unwrap();

    // One pass gives the logits at several positions.
    let mut cache = model.cache(64);
    let whole = [prefix, &first.ending].concat();
    let logits = model.logits(&read(&model, &whole, &mut cache), prefix.len()..whole.len()).unwrap();
    assert_agrees("one pass", &logits, &first.logits, tolerance);

    // A cache that is cut back goes on with another ending, a token at a time.
    cache.truncate(prefix.len());
    let decode = |token: &[u32]| model.logits(&read(&model, token, &mut cache), 0..1).unwrap();
    let decoded: Vec<_> = second.ending.chunks(1).flat_map(decode).collect();
    assert_agrees("token by token", &decoded, &second.logits, tolerance);

    // In a batch, two sequences of different lengths share a prefix, and a third reads it for itself.
    cache.truncate(prefix.len());
    let [a, b, c] = &mut [(); 3].map(|()| model.cache(64));
    let mut batch = [
        Step { tokens: &second.ending, prefixes: &[&cache], cache: a },
        Step { tokens: &first.ending, prefixes: &[&cache], cache: b },
        Step { tokens: &whole, prefixes: &[], cache: c },
    ];
    let states = model.forward(&mut batch, &Cancel::default()).unwrap();
    let mut end = 0;
    for (step, reference) in batch.iter().zip([second, first, first]) {
        end += step.tokens.len();
        let batched = model.logits(&states, end - reference.ending.len()..end).unwrap();
        assert_agrees("in a batch", &batched, &reference.logits, tolerance);
    }
    let last = logits.last().unwrap();
    (0..last.len()).max_by(|&a, &b| last[a].total_cmp(&last[b])).unwrap() as u32
}

fn read(model: &Llama, tokens: &[u32], cache: &mut Cache) -> States {
    model.forward(&mut [Step { tokens, prefixes: &[], cache }], &Cancel::default()).unwrap()
}

/// candle's logits after each token of an ending.
struct Reference {
    ending: Vec<u32>,
    logits: Vec<Vec<f32>>,
}

impl Reference {
    fn of(file: &Path, prefix: &[u32], endings: [Vec<u32>; 2]) -> [Self; 2] {
        let mut model = candles_smollm3(file);
        endings.map(|ending| {
            model.clear_kv_cache();
            let mut forward = |tokens: &[u32], position| {
                let tokens = Tensor::from_slice(tokens, (1, tokens.len()), &Device::Cpu).unwrap();
                model.forward(&tokens, position).unwrap().flatten_all().unwrap().to_vec1().unwrap()
            };
            forward(prefix, 0);
            let logits = ending.chunks(1).zip(prefix.len()..).map(|(token, at)| forward(token, at)).collect();
            Self { ending, logits }
        })
    }
}

/// With flash attention, candle takes queries and keys in llama.cpp's order. Without, it reorders and requantizes them.
pub fn candles_smollm3(file: &Path) -> QuantizedModelForCausalLM {
    QuantizedModelForCausalLM::from_gguf(file, &Device::Cpu, true).unwrap()
}

/// Each row is near the expected one at its position, and near no other.
#[track_caller]
fn assert_agrees(way: &str, actual: &[Vec<f32>], expected: &[Vec<f32>], tolerance: f32) {
    assert_eq!(actual.len(), expected.len());
    for (position, actual) in actual.iter().enumerate() {
        for (other, expected) in expected.iter().enumerate() {
            let distance = distance(actual, expected);
            assert_eq!(distance < tolerance, position == other, "{way}: {position} is {distance} from {other}");
        }
    }
}

/// The size of the difference, as a share of the spread of the expected values.
pub fn distance(actual: &[f32], expected: &[f32]) -> f32 {
    let mean = expected.iter().sum::<f32>() / expected.len() as f32;
    let spread: f32 = expected.iter().map(|logit| (logit - mean).powi(2)).sum();
    let difference: f32 = actual.iter().zip(expected).map(|(a, b)| (a - b).powi(2)).sum();
    (difference / spread).sqrt()
}
