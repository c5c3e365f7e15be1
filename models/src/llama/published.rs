//! Reads a Llama from the safetensors file that it was published in, by describing that as a GGUF's header would.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use candle_core::quantized::GgmlDType;
use candle_core::quantized::gguf_file::{Content, TensorInfo, Value, VersionedMagic};
use serde::Deserialize;

use super::{Architecture, Llama};
use crate::{Error, Result};

/// The name of each tensor of a layer: in GGUF, and as published.
pub const LAYER_TENSORS: [(&str, &str); 9] = [
    ("attn_norm", "input_layernorm"),
    ("attn_q", "self_attn.q_proj"),
    ("attn_k", "self_attn.k_proj"),
    ("attn_v", "self_attn.v_proj"),
    ("attn_output", "self_attn.o_proj"),
    ("ffn_norm", "post_attention_layernorm"),
    ("ffn_gate", "mlp.gate_proj"),
    ("ffn_up", "mlp.up_proj"),
    ("ffn_down", "mlp.down_proj"),
];
/// Published weights rotate each dimension with the one half a head on. In GGUF, that is Qwen's way and not Llama's.
const ARCHITECTURE: Architecture = Architecture::Qwen2;

#[derive(Deserialize)]
pub struct Config {
    hidden_size: u32,
    intermediate_size: u32,
    num_hidden_layers: u32,
    num_attention_heads: u32,
    num_key_value_heads: u32,
    rms_norm_eps: f32,
    rope_theta: f32,
}

#[derive(Deserialize)]
struct Place {
    dtype: String,
    shape: Vec<usize>,
    data_offsets: [u64; 2],
}

impl Llama {
    /// `root` starts the names of all its tensors but the output layer's.
    pub(crate) fn published(path: &Path, root: &str, config: &Config, end_token: u32) -> Result<Self> {
        let mut reader = BufReader::new(File::open(path).map_err(Error::file(path))?);
        let mut length = [0; 8];
        reader.read_exact(&mut length).map_err(Error::file(path))?;
        let header_bytes = u64::from_le_bytes(length);
        let header: serde_json::Value = serde_json::from_reader(reader.by_ref().take(header_bytes))
            .map_err(|cause| Error::Inference(format!("its header is damaged ({cause})")))?;

        let mut names = vec![
            ("token_embd".to_owned(), format!("{root}embed_tokens")),
            ("output_norm".into(), format!("{root}norm")),
            ("output".into(), "lm_head".into()),
        ];
        for depth in 0..config.num_hidden_layers {
            let named = |(ours, theirs)| (format!("blk.{depth}.{ours}"), format!("{root}layers.{depth}.{theirs}"));
            names.extend(LAYER_TENSORS.map(named));
        }
        let info = |(ours, theirs): (String, String)| match Place::deserialize(&header[format!("{theirs}.weight")]) {
            Ok(Place { dtype, shape, data_offsets: [offset, _] }) if dtype == "BF16" => {
                Ok((format!("{ours}.weight"), TensorInfo { ggml_dtype: GgmlDType::BF16, shape: shape.into(), offset }))
            }
            _ => Err(Error::Inference(format!("it has no `{theirs}` of 16-bit floats"))),
        };
        let content = Content {
            magic: VersionedMagic::GgufV3,
            metadata: config.metadata(end_token),
            tensor_infos: names.into_iter().map(info).collect::<Result<_>>()?,
            tensor_data_offset: header_bytes.saturating_add(8),
        };
        Self::laid_out(path, content, reader)
    }
}

impl Config {
    fn metadata(&self, end_token: u32) -> HashMap<String, Value> {
        let settings = [
            ("embedding_length", Value::U32(self.hidden_size)),
            ("feed_forward_length", Value::U32(self.intermediate_size)),
            ("block_count", Value::U32(self.num_hidden_layers)),
            ("attention.head_count", Value::U32(self.num_attention_heads)),
            ("attention.head_count_kv", Value::U32(self.num_key_value_heads)),
            ("attention.layer_norm_rms_epsilon", Value::F32(self.rms_norm_eps)),
            ("rope.freq_base", Value::F32(self.rope_theta)),
        ];
        let mut metadata = HashMap::from(settings.map(|(key, value)| (ARCHITECTURE.key(key), value)));
        metadata.insert("general.architecture".into(), Value::String(ARCHITECTURE.name().into()));
        metadata.insert("tokenizer.ggml.eos_token_id".into(), Value::U32(end_token));
        metadata
    }
}
