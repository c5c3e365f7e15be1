//! Each architecture gives the logits that candle's own model of it gives.

use std::fs::File;
use std::path::Path;

use candle_core::quantized::GgmlDType;
use candle_core::quantized::gguf_file::{Content, Value};
use candle_core::{Device, Tensor};
use candle_transformers::models::{quantized_llama, quantized_phi3, quantized_qwen2, quantized_qwen3};
use rosemary_models::Cancel;
use rosemary_models::llama::{Llama, Step};

use super::tiny::Tiny;
use crate::forward_pass::{candles_smollm3, distance};

const TOKENS: u32 = 40;
/// These are read in one pass, and the others one at a time.
const PROMPT: usize = 33;
/// Both sides round the inputs of a product to 8 bits, each in its own way.
const TOLERANCE: f32 = 0.1;

#[test]
fn every_architecture_agrees_with_candle_in_every_quantization() {
    use GgmlDType::*;
    let quantizations: [(_, &[_]); 5] = [
        ("llama", &[F32, F16, BF16, Q4_0, Q4_1, Q5_0, Q5_1, Q8_0, Q2K, Q3K, Q4K, Q5K, Q6K]),
        ("phi3", &[F16, Q4K, Q5K, Q8_0]),
        ("qwen2", &[F16, Q4K, Q6K]),
        ("qwen3", &[F16, Q4K, Q8_0]),
        ("smollm3", &[F16, Q4K, Q8_0]),
    ];
    for (architecture, quantizations) in quantizations {
        for &quantization in quantizations {
            let file = Tiny::random(architecture, quantization).written();
            let apart = furthest(&ours(file.path()), &candles(architecture, file.path()));
            assert!(apart < TOLERANCE, "{architecture} in {quantization:?} is {apart} from candle's");
        }
    }
}

/// candle does not read Llama 3's factors, but these ones come to the same as another base.
#[test]
fn rotations_are_slowed_by_the_files_factors() {
    let [mut slowed, mut rebased] = [(); 2].map(|()| Tiny::random("llama", GgmlDType::Q8_0));
    let plain = slowed.written();
    let factors: Vec<f32> = (0..32).map(|pair| 100f32.powf(pair as f32 / 32.0)).collect();
    slowed.tensors.insert("rope_freqs".into(), Tensor::new(factors, &Device::Cpu).unwrap());
    rebased.set("llama.rope.freq_base", Value::F32(1e6));

    let expected = candles("llama", rebased.written().path());
    assert!(furthest(&ours(slowed.written().path()), &expected) < TOLERANCE);
    assert!(furthest(&ours(plain.path()), &expected) > 2.0 * TOLERANCE);
}

/// The logits after each pass.
fn passes(mut forward: impl FnMut(&[u32], usize) -> Vec<f32>) -> Vec<Vec<f32>> {
    let tokens: Vec<u32> = (0..TOKENS).map(|at| at * 37 % 256).collect();
    let first = forward(&tokens[..PROMPT], 0);
    [first].into_iter().chain((PROMPT..tokens.len()).map(|at| forward(&tokens[at..=at], at))).collect()
}

fn ours(file: &Path) -> Vec<Vec<f32>> {
    let model = Llama::load(file).unwrap();
    let mut cache = model.cache(TOKENS as usize);
    passes(|tokens, _| {
        let states =
            model.forward(&mut [Step { tokens, prefixes: &[], cache: &mut cache }], &Cancel::default()).unwrap();
        model.logits(&states, tokens.len() - 1..tokens.len()).unwrap().concat()
    })
}

fn candles(architecture: &str, path: &Path) -> Vec<Vec<f32>> {
    let (file, cpu) = (&mut File::open(path).unwrap(), &Device::Cpu);
    let content = Content::read(file).unwrap();
    let run = |forward: &mut dyn FnMut(&Tensor, usize) -> candle_core::Result<Tensor>| {
        passes(|tokens, at| {
            let logits = forward(&Tensor::from_slice(tokens, (1, tokens.len()), cpu).unwrap(), at).unwrap();
            logits.flatten_all().unwrap().to_vec1().unwrap()
        })
    };
    match architecture {
        "llama" => {
            let mut model = quantized_llama::ModelWeights::from_gguf(content, file, cpu).unwrap();
            run(&mut |tokens, at| model.forward(tokens, at))
        }
        "phi3" => {
            let mut model = quantized_phi3::ModelWeights::from_gguf(false, content, file, cpu).unwrap();
            run(&mut |tokens, at| model.forward(tokens, at))
        }
        "qwen2" => {
            let mut model = quantized_qwen2::ModelWeights::from_gguf(content, file, cpu).unwrap();
            run(&mut |tokens, at| model.forward(tokens, at))
        }
        "smollm3" => {
            let mut model = candles_smollm3(path);
            run(&mut |tokens, at| model.forward(tokens, at))
        }
        _ => {
            let mut model = quantized_qwen3::ModelWeights::from_gguf(content, file, cpu).unwrap();
            run(&mut |tokens, at| model.forward(tokens, at))
        }
    }
}

fn furthest(ours: &[Vec<f32>], theirs: &[Vec<f32>]) -> f32 {
    ours.iter().zip(theirs).map(|(ours, theirs)| distance(ours, theirs).abs()).max_by(f32::total_cmp).unwrap()
}
