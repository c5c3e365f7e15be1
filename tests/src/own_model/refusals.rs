//! A file that asks for what Rosemary does not do is refused with the cause, and not run wrongly.

use std::fs;
use std::path::Path;

use candle_core::quantized::gguf_file::Value;
use rosemary_models::own::OwnModel;

use super::tiny::Tiny;

fn refusal(file: &Path) -> String {
    OwnModel { name: "tiny".into(), file: file.into() }.try_out().unwrap_err().to_string()
}

#[test]
fn a_setting_that_is_unknown_or_does_not_fit_is_named() {
    for (architecture, key, value, cause) in [
        ("llama", "rope.scaling.type", Value::String("dynamic".into()), "scaled by dynamic"),
        ("llama", "rope.scaling.factor", Value::F32(f32::NAN), "`rope.scaling.factor` is not a positive number"),
        ("phi3", "rope.dimension_count", Value::U32(66), "cannot turn 66 of a head's 64"),
        ("phi3", "rope.dimension_count", Value::U32(47), "cannot turn 47"),
        ("phi3", "attention.head_count_kv", Value::U32(4), "`blk.0.attn_qkv.weight` of [512, 256] does not fit"),
        ("gemma3", "attention.sliding_window", Value::I32(-1), "`attention.sliding_window` is not a whole number"),
        ("gemma3", "attention.sliding_window_pattern", Value::Array(vec![Value::Bool(true)]), "nothing of layer 1"),
    ] {
        let mut tiny = Tiny::greeter(architecture);
        tiny.set(&format!("{architecture}.{key}"), value);
        let refusal = refusal(tiny.written().path());
        assert!(refusal.contains(cause) && refusal.starts_with("Cannot chat with tiny"), "{refusal}");
    }
}

#[test]
fn a_quantization_that_candle_cannot_read_is_named() {
    let file = Tiny::greeter("llama").written();
    let (mut bytes, name) = (fs::read(file.path()).unwrap(), b"token_embd.weight");
    // Its rank and its two sides lie between a tensor's name and its type.
    let kind = bytes.windows(name.len()).position(|it| it == name).unwrap() + name.len() + 4 + 2 * 8;
    for (number, cause) in [(23, "quantized as IQ4"), (99, "quantized as type 99")] {
        bytes[kind] = number;
        fs::write(file.path(), &bytes).unwrap();
        assert!(refusal(file.path()).contains(cause), "{}", refusal(file.path()));
    }
}
