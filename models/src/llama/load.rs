//! Puts a model together from a GGUF file, as its architecture has it.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::OnceLock;

use candle_core::quantized::gguf_file::{Content, Value};

use super::Architecture::{Gemma3, Phi3, Qwen3, SmolLm3};
use super::gguf::{Gguf, header, unfit};
use super::{Activation, Heads, Layer, Llama, Rotary};
use crate::{Error, Result};

/// SmolLM3 leaves out the rotary positions in the last of every so many layers. Its GGUF does not say so.
const UNROTATED_EVERY: usize = 4;
/// Gemma 3 sees past its window in the last of every so many layers, unless its GGUF says otherwise.
const UNWINDOWED_EVERY: usize = 6;
/// The largest Gemma 3 scales its attention unlike the others, and in GGUF only its depth tells it from them.
const GEMMA_27B_LAYERS: usize = 62;

impl Llama {
    pub fn load(path: &Path) -> Result<Self> {
        let mut reader = BufReader::new(File::open(path).map_err(Error::file(path))?);
        Self::laid_out(path, header(&mut reader)?, reader)
    }

    /// `content` says where each tensor lies in the file.
    pub(super) fn laid_out(path: &Path, content: Content, reader: BufReader<File>) -> Result<Self> {
        let file = &mut Gguf::new(content, reader)?;
        if file.optional_count("expert_count")?.is_some_and(|experts| experts > 1) {
            return Err(unfit("it is a mixture of experts"));
        }
        let (width, layers) = (file.count("embedding_length")?, file.count("block_count")?);
        let heads = heads(file, width, layers)?;
        let is_gemma = file.architecture == Gemma3;
        let output = if file.has("output.weight") { "output.weight" } else { "token_embd.weight" };
        Ok(Self {
            embeddings: file.table(path, "token_embd.weight", width)?,
            embedding_scale: if is_gemma { (width as f32).sqrt() } else { 1.0 },
            output: file.table(path, output, width)?,
            logit_limit: file.optional_number("final_logit_softcapping")?,
            end_token: file.value("tokenizer.ggml.eos_token_id")?.to_u32()?,
            rotary: Rotary::scaled(file, heads.width)?,
            window_rotary: is_gemma.then(|| Rotary::within_window(file, heads.width)).transpose()?,
            layers: (0..layers).map(|depth| layer(file, depth, &heads, width)).collect::<Result<_>>()?,
            output_norm: file.norm("output_norm", width)?,
            vocabulary: OnceLock::new(),
            width,
            heads,
        })
    }
}

fn heads(file: &Gguf, state_width: usize, layers: usize) -> Result<Heads> {
    let queries = file.count("attention.head_count")?;
    let keys = file.optional_count("attention.head_count_kv")?.unwrap_or(queries);
    let width = file.optional_count("attention.key_length")?.unwrap_or(state_width / queries);
    if !queries.is_multiple_of(keys) || !(2..=1024).contains(&width) || !width.is_multiple_of(2) {
        return Err(unfit(format!("its {queries} heads of {width} cannot share {keys} sets of keys")));
    }
    let is_gemma_27b = file.architecture == Gemma3 && layers == GEMMA_27B_LAYERS;
    let scaling_width = if is_gemma_27b { state_width / queries } else { width };
    Ok(Heads { queries, keys, width, scale: (scaling_width as f32).sqrt().recip() })
}

fn layer(file: &mut Gguf, depth: usize, heads: &Heads, width: usize) -> Result<Layer> {
    let name = |part: &str| format!("blk.{depth}.{part}");
    let (queries, keys) = (heads.queries * heads.width, heads.keys * heads.width);
    let (architecture, inner) = (file.architecture, file.count("feed_forward_length")?);
    let ([query, key, value], [gate, up]) = if architecture == Phi3 {
        (file.fused(&name("attn_qkv"), [queries, keys, keys], width), file.fused(&name("ffn_up"), [inner; 2], width))
    } else {
        let mut matrix = |(part, outputs)| file.matrix(&name(part), outputs, width);
        let attention = [("attn_q", queries), ("attn_k", keys), ("attn_v", keys)].map(&mut matrix);
        (attention, [("ffn_gate", inner), ("ffn_up", inner)].map(matrix))
    };
    let (is_gemma, norms_heads) = (architecture == Gemma3, matches!(architecture, Gemma3 | Qwen3));
    Ok(Layer {
        rotates: architecture != SmolLm3 || !(depth + 1).is_multiple_of(UNROTATED_EVERY),
        window: window(file, depth)?,
        attention_norm: file.norm(&name("attn_norm"), width)?,
        query: query?,
        key: key?,
        value: value?,
        query_norm: norms_heads.then(|| file.norm(&name("attn_q_norm"), heads.width)).transpose()?,
        key_norm: norms_heads.then(|| file.norm(&name("attn_k_norm"), heads.width)).transpose()?,
        attention_output: file.matrix(&name("attn_output"), width, queries)?,
        after_attention: is_gemma.then(|| file.norm(&name("post_attention_norm"), width)).transpose()?,
        feed_forward_norm: file.norm(&name("ffn_norm"), width)?,
        gate: gate?,
        activation: if is_gemma { Activation::Gelu } else { Activation::Silu },
        up: up?,
        down: file.matrix(&name("ffn_down"), width, inner)?,
        after_feed_forward: is_gemma.then(|| file.norm(&name("post_ffw_norm"), width)).transpose()?,
    })
}

fn window(file: &Gguf, depth: usize) -> Result<Option<usize>> {
    const PATTERN: &str = "attention.sliding_window_pattern";
    let has_window = match (file.architecture, file.setting(PATTERN)) {
        (Gemma3, Some(Value::Array(layers))) => {
            let flag = layers.get(depth).and_then(|flag| flag.to_bool().ok());
            flag.ok_or_else(|| unfit(format!("its `{PATTERN}` says nothing of layer {depth}")))?
        }
        (Gemma3, _) => !(depth + 1).is_multiple_of(file.optional_count(PATTERN)?.unwrap_or(UNWINDOWED_EVERY)),
        (architecture, _) => architecture == Phi3,
    };
    if has_window { file.optional_count("attention.sliding_window") } else { Ok(None) }
}
