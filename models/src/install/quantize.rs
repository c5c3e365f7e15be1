//! Converts the published SmolLM3 to a GGUF file with llama.cpp's names, order and metadata.

use std::collections::HashMap;
use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use candle_core::quantized::gguf_file::{self, Value};
use candle_core::quantized::{GgmlDType, QTensor};
use candle_core::{DType, Device, Tensor};
use rayon::prelude::*;
use serde::Deserialize;

use super::{Report, Stage};
use crate::catalog::{CHAT_TEMPLATE, CONFIG, TOKENIZER};
use crate::llama::LAYER_TENSORS;
use crate::{Entry, Error, Result, weights};

// llama.cpp's `llama_ftype` and `llama_token_type`.
const MOSTLY_Q4_K_S: u32 = 14;
const NORMAL_TOKEN: i32 = 1;
const CONTROL_TOKEN: i32 = 3;
const USER_DEFINED_TOKEN: i32 = 4;

#[derive(Deserialize)]
struct Config {
    hidden_size: u32,
    intermediate_size: u32,
    num_hidden_layers: u32,
    num_attention_heads: u32,
    num_key_value_heads: u32,
    max_position_embeddings: u32,
    rms_norm_eps: f32,
    rope_theta: f32,
    vocab_size: u32,
    bos_token_id: u32,
    eos_token_id: u32,
}

pub fn write_gguf(entry: &Entry, published: &Path, target: &Path, report: Report) -> Result<()> {
    let config: Config = weights::read_json(&published.join(CONFIG))?;
    let mut names = vec![("token_embd".to_owned(), "embed_tokens".to_owned()), ("output_norm".into(), "norm".into())];
    for depth in 0..config.num_hidden_layers {
        names.extend(LAYER_TENSORS.map(|(to, from)| (format!("blk.{depth}.{to}"), format!("layers.{depth}.{from}"))));
    }

    let shards = entry.files.iter().filter(|file| file.name.ends_with(".safetensors"));
    let source = weights::map_tensors(&shards.map(|file| published.join(file.name)).collect::<Vec<_>>())?;
    let convert = |(name, published_name): &(String, String)| {
        let tensor = source.load(&format!("model.{published_name}.weight"), &Device::Cpu)?.to_dtype(DType::F32)?;
        let (tensor, dtype) = match name.rsplit('.').next() {
            _ if tensor.rank() == 1 => (tensor, GgmlDType::F32),
            // The embeddings are also the output layer, where 4 bits cost the most accuracy.
            Some("token_embd") => (tensor, GgmlDType::Q8_0),
            Some("attn_q") => (interleave(&tensor, config.num_attention_heads)?, GgmlDType::Q4K),
            Some("attn_k") => (interleave(&tensor, config.num_key_value_heads)?, GgmlDType::Q4K),
            _ => (tensor, GgmlDType::Q4K),
        };
        Ok((format!("{name}.weight"), QTensor::quantize(&tensor, dtype)?))
    };
    let mut tensors = Vec::new();
    for some in names.chunks(LAYER_TENSORS.len()) {
        report(Stage::Quantizing, tensors.len() as u64, names.len() as u64)?;
        tensors.extend(some.par_iter().map(convert).collect::<Result<Vec<_>>>()?);
    }

    let metadata = [model_metadata(entry, &config), tokenizer_metadata(published, &config)?].concat();
    let metadata: Vec<(&str, &Value)> = metadata.iter().map(|(key, value)| (*key, value)).collect();
    let tensors: Vec<(&str, &QTensor)> = tensors.iter().map(|(name, tensor)| (name.as_str(), tensor)).collect();
    let mut file = BufWriter::new(File::create(target).map_err(Error::file(target))?);
    gguf_file::write(&mut file, &metadata, &tensors).map_err(|error| match error {
        candle_core::Error::Io(source) => Error::file(target)(source),
        other => other.into(),
    })?;
    file.into_inner().map_err(Into::into).and_then(|file| file.sync_all()).map_err(Error::file(target))
}

/// Published weights rotate dimension `i` of a head with `i + half`; GGUF rotates neighbours.
fn interleave(weights: &Tensor, heads: u32) -> Result<Tensor> {
    let (rows, columns) = weights.dims2()?;
    Ok(weights.reshape((heads as usize, 2, (), columns))?.transpose(1, 2)?.reshape((rows, columns))?)
}

fn model_metadata(entry: &Entry, config: &Config) -> Vec<(&'static str, Value)> {
    vec![
        ("general.architecture", Value::String("smollm3".into())),
        ("general.name", Value::String(entry.name.into())),
        ("general.license", Value::String(entry.licence.into())),
        ("general.file_type", Value::U32(MOSTLY_Q4_K_S)),
        ("general.quantization_version", Value::U32(2)),
        ("smollm3.vocab_size", Value::U32(config.vocab_size)),
        ("smollm3.context_length", Value::U32(config.max_position_embeddings)),
        ("smollm3.embedding_length", Value::U32(config.hidden_size)),
        ("smollm3.feed_forward_length", Value::U32(config.intermediate_size)),
        ("smollm3.block_count", Value::U32(config.num_hidden_layers)),
        ("smollm3.attention.head_count", Value::U32(config.num_attention_heads)),
        ("smollm3.attention.head_count_kv", Value::U32(config.num_key_value_heads)),
        ("smollm3.attention.layer_norm_rms_epsilon", Value::F32(config.rms_norm_eps)),
        ("smollm3.rope.dimension_count", Value::U32(config.hidden_size / config.num_attention_heads)),
        ("smollm3.rope.freq_base", Value::F32(config.rope_theta)),
    ]
}

fn tokenizer_metadata(published: &Path, config: &Config) -> Result<Vec<(&'static str, Value)>> {
    #[derive(Deserialize)]
    struct TokenizerFile {
        model: Pairs,
        added_tokens: Vec<AddedToken>,
    }
    #[derive(Deserialize)]
    struct Pairs {
        vocab: HashMap<String, usize>,
        merges: Vec<[String; 2]>,
    }
    #[derive(Deserialize)]
    struct AddedToken {
        id: usize,
        content: String,
        special: bool,
    }

    let file: TokenizerFile = weights::read_json(&published.join(TOKENIZER))?;
    let template = published.join(CHAT_TEMPLATE);
    let chat_template = std::fs::read_to_string(&template).map_err(Error::file(&template))?;
    let plain = file.model.vocab.into_iter().map(|(token, id)| (id, token, NORMAL_TOKEN));
    let added = (file.added_tokens.into_iter())
        .map(|it| (it.id, it.content, if it.special { CONTROL_TOKEN } else { USER_DEFINED_TOKEN }));
    let mut tokens: Vec<(usize, String, i32)> = plain.chain(added).collect();
    tokens.sort_unstable();
    let merges = file.model.merges.iter().map(|pair| Value::String(pair.join(" ")));
    Ok(vec![
        ("tokenizer.ggml.model", Value::String("gpt2".into())),
        ("tokenizer.ggml.pre", Value::String("llama-bpe".into())),
        ("tokenizer.ggml.token_type", Value::Array(tokens.iter().map(|token| Value::I32(token.2)).collect())),
        ("tokenizer.ggml.tokens", Value::Array(tokens.into_iter().map(|token| Value::String(token.1)).collect())),
        ("tokenizer.ggml.merges", Value::Array(merges.collect())),
        ("tokenizer.ggml.bos_token_id", Value::U32(config.bos_token_id)),
        ("tokenizer.ggml.eos_token_id", Value::U32(config.eos_token_id)),
        ("tokenizer.ggml.add_bos_token", Value::Bool(false)),
        ("tokenizer.chat_template", Value::String(chat_template)),
    ])
}
