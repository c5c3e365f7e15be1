//! Gemma 3, Phi-4-mini and scaled positions give the logits of a plain forward pass, and not those of one that is
//! slightly wrong.

use std::path::Path;

use candle_core::quantized::GgmlDType::Q8_0;
use candle_core::quantized::gguf_file::Value::{self, F32, U32};
use candle_core::{Device, Tensor};
use rosemary_models::llama::{Llama, Step};
use rosemary_models::own::OwnModel;
use rosemary_models::{Cancel, Format};

use super::plain::{Attention, Design, gelu, silu};
use super::tiny::Tiny;
use crate::forward_pass::distance;

/// We round the inputs of each product to 8 bits.
const TOLERANCE: f32 = 0.055;
const WINDOW: usize = 8;

type Mistake = fn(&mut Design);

#[test]
fn gemma_3_sees_far_and_slowed_down_only_in_every_sixth_layer() {
    let mut tiny = gemma();
    tiny.set("gemma3.rope.scaling.type", text("linear"));
    tiny.set("gemma3.rope.scaling.factor", F32(8.0));
    let mut design = gemmas_design(7, |depth| depth == 5);
    design.layers[5].rates.iter_mut().for_each(|rate| *rate /= 8.0);
    let mistakes: [Mistake; 6] = [
        |it| it.activation = silu,
        |it| it.embedding_scale = 1.0,
        |it| it.layers[0].window += 1,
        |it| it.layers[5].window = WINDOW,
        |it| it.layers[5].rates = rates(1e6, 64),
        |it| it.layers[0].rates = rates(1e6, 64),
    ];
    assert_agrees(&tiny, &design, &mistakes);
}

#[test]
fn gemma_3_follows_a_files_own_pattern_base_and_limit() {
    for pattern in [U32(2), Value::Array((0..7).map(|depth| Value::Bool(depth % 2 == 0)).collect())] {
        let mut tiny = gemma();
        tiny.set("gemma3.attention.sliding_window_pattern", pattern);
        tiny.set("gemma3.rope.freq_base_swa", F32(100.0));
        tiny.set("gemma3.final_logit_softcapping", F32(8.0));
        let mut design = Design { logit_limit: Some(8.0), ..gemmas_design(7, |depth| depth % 2 == 1) };
        design.layers.iter_mut().step_by(2).for_each(|layer| layer.rates = rates(100.0, 64));
        assert_agrees(&tiny, &design, &[|it| it.logit_limit = None, |it| it.layers[0].rates = rates(1e4, 64)]);
    }
}

#[test]
fn the_gemma_of_62_layers_scales_its_scores_by_a_heads_share_of_the_state() {
    let mut tiny = gemma();
    tiny.set("gemma3.block_count", U32(62));
    let first = tiny.tensors.iter().filter_map(|(name, tensor)| Some((name.strip_prefix("blk.0.")?, tensor)));
    // The added layers add nothing, so that rounding does not pile up.
    let idle = |(part, tensor): (&str, &Tensor)| {
        let tensor = if part.starts_with("post_") { tensor.zeros_like().unwrap() } else { tensor.clone() };
        (7..62).map(|depth| (format!("blk.{depth}.{part}"), tensor.clone())).collect::<Vec<_>>()
    };
    let added: Vec<_> = first.flat_map(idle).collect();
    tiny.tensors.extend(added);
    let mut design = gemmas_design(7, |depth| depth == 5);
    design.layers.iter_mut().for_each(|layer| layer.scaling_width = 64.0);
    assert_agrees(&tiny, &design, &[|it| it.layers.iter_mut().for_each(|layer| layer.scaling_width = 128.0)]);
}

#[test]
fn phi_4_mini_turns_a_part_of_each_head_by_its_short_factors_and_chats_within_their_reach() {
    let mut tiny = Tiny::random("phi3", Q8_0);
    let short: Vec<f32> = (0..24).map(|pair| 1.0 + pair as f32 / 4.0).collect();
    tiny.tensors.remove("output");
    tiny.tensors.insert("rope_factors_short".into(), Tensor::new(&short[..], &Device::Cpu).unwrap());
    tiny.tensors.insert("rope_factors_long".into(), Tensor::new(&[30f32; 24], &Device::Cpu).unwrap());
    tiny.set("phi3.rope.dimension_count", U32(48));
    tiny.set("phi3.rope.scaling.attn_factor", F32(1.19));
    tiny.set("phi3.rope.scaling.original_context_length", U32(512));
    tiny.set("phi3.attention.sliding_window", U32(0));
    let slowed = rates(1e4, 24).iter().zip(short).map(|(rate, factor)| rate / factor).collect();
    let design = two_layers(Attention { rates: slowed, magnitude: 1.19, ..attention(64) });
    assert_agrees(&tiny, &design, &[|it| it.layers[0].magnitude = 1.0, |it| it.layers[0].rates = rates(1e4, 24)]);

    let file = tiny.written();
    assert_eq!(OwnModel { name: "phi".into(), file: file.path().into() }.format().unwrap().context(), 512);
}

#[test]
fn phi_3_has_its_window_in_every_layer() {
    let mut tiny = Tiny::random("phi3", Q8_0);
    tiny.set("phi3.attention.sliding_window", U32(WINDOW as u32));
    assert_agrees(&tiny, &two_layers(Attention { window: WINDOW, ..attention(64) }), &[|it| it.layers[1].window += 1]);
}

#[test]
fn linear_scaling_slows_every_pair_alike_unless_it_is_turned_off() {
    for (kind, key, slowing) in
        [(Some("linear"), "scaling.factor", 4.0), (None, "scale_linear", 4.0), (Some("none"), "scaling.factor", 1.0)]
    {
        let mut tiny = Tiny::random("llama", Q8_0);
        tiny.set(&format!("llama.rope.{key}"), F32(4.0));
        tiny.metadata.extend(kind.map(|kind| ("llama.rope.scaling.type".into(), text(kind))));
        let rates = rates(1e4, 32).iter().map(|rate| rate / slowing).collect();
        let design = two_layers(Attention { rates, pairs_neighbours: true, ..attention(64) });
        assert_agrees(&tiny, &design, &[|it| it.layers[0].rates.iter_mut().for_each(|rate| *rate /= 2.0)]);
    }
}

#[test]
fn yarn_slows_the_slow_pairs_and_sharpens_attention() {
    // In 512 positions, pair 1.7 turns 64 times, pair 6.5 32 times, pair 16.1 8 times, and pair 30.6 once.
    for (turns, first, last) in [(None, 6.0, 31.0), (Some([64.0, 8.0]), 1.0, 17.0)] {
        let mut tiny = Tiny::random("qwen3", Q8_0);
        tiny.set("qwen3.rope.scaling.type", text("yarn"));
        tiny.set("qwen3.rope.scaling.factor", F32(4.0));
        tiny.set("qwen3.rope.scaling.original_context_length", U32(512));
        for (name, turns) in ["fast", "slow"].into_iter().zip(turns.into_iter().flatten()) {
            tiny.set(&format!("qwen3.rope.scaling.yarn_beta_{name}"), F32(turns));
        }
        let blend = |(pair, rate): (usize, f32)| {
            let kept = ((last - pair as f32) / (last - first)).clamp(0.0, 1.0);
            kept * rate + (1.0 - kept) * rate / 4.0
        };
        let blended = rates(1e4, 64).into_iter().enumerate().map(blend).collect();
        let design = two_layers(Attention { rates: blended, magnitude: 1.1386, ..attention(128) });
        assert_agrees(&tiny, &design, &[|it| it.layers[0].magnitude = 1.0, |it| it.layers[0].rates = rates(1e4, 64)]);
    }
}

fn gemma() -> Tiny {
    let mut tiny = Tiny::random("gemma3", Q8_0);
    tiny.set("gemma3.rope.freq_base", F32(1e6));
    tiny.set("gemma3.attention.sliding_window", U32(WINDOW as u32));
    tiny
}

fn gemmas_design(layers: usize, sees_far: fn(usize) -> bool) -> Design {
    let far = Attention { rates: rates(1e6, 64), ..attention(128) };
    let near = Attention { window: WINDOW, ..attention(128) };
    let layers = (0..layers).map(|depth| if sees_far(depth) { far.clone() } else { near.clone() }).collect();
    Design { layers, embedding_scale: 16.0, activation: gelu, logit_limit: None }
}

fn two_layers(attention: Attention) -> Design {
    Design { layers: vec![attention; 2], embedding_scale: 1.0, activation: silu, logit_limit: None }
}

fn attention(head: usize) -> Attention {
    let rates = rates(1e4, head / 2);
    Attention { rates, magnitude: 1.0, pairs_neighbours: false, window: usize::MAX, scaling_width: head as f32 }
}

fn rates(base: f32, pairs: usize) -> Vec<f32> {
    (0..pairs).map(|pair| 1.0 / base.powf(pair as f32 / pairs as f32)).collect()
}

fn text(text: &str) -> Value {
    Value::String(text.into())
}

#[track_caller]
fn assert_agrees(tiny: &Tiny, design: &Design, mistakes: &[Mistake]) {
    let (file, tokens) = (tiny.written(), (0..40).map(|at| at * 37 % 256).collect::<Vec<u32>>());
    let ours = ours(file.path(), &tokens);
    let apart = |design: &Design| {
        let plain = design.logits(file.path(), &tokens);
        ours.iter().zip(&plain).map(|(ours, plain)| distance(ours, plain).abs()).max_by(f32::total_cmp).unwrap()
    };
    let right = apart(design);
    assert!(right < TOLERANCE, "it is {right} from the plain pass");
    for (number, mistake) in mistakes.iter().enumerate() {
        let mut mistaken = design.clone();
        mistake(&mut mistaken);
        let wrong = apart(&mistaken);
        assert!(wrong > TOLERANCE, "mistake {number} is only {wrong} away, and would go unseen");
    }
}

/// At every position: of a shared prefix, of a pass after it, and then of one token at a time.
fn ours(file: &Path, tokens: &[u32]) -> Vec<Vec<f32>> {
    let model = Llama::load(file).unwrap();
    let read = |step: Step| {
        let rows = 0..step.tokens.len();
        model.logits(&model.forward(&mut [step], &Cancel::default()).unwrap(), rows).unwrap()
    };
    let [prefix, cache] = &mut [(); 2].map(|()| model.cache(tokens.len()));
    let mut logits = read(Step { tokens: &tokens[..20], prefixes: &[], cache: prefix });
    for tokens in [&tokens[20..33]].into_iter().chain(tokens[33..].chunks(1)) {
        logits.extend(read(Step { tokens, prefixes: &[prefix], cache }));
    }
    logits
}
