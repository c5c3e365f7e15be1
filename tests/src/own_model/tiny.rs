//! Writes GGUF files of a few small layers, with a token for each byte.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::Path;

use candle_core::quantized::gguf_file::{self, Value};
use candle_core::quantized::{GgmlDType, QTensor};
use candle_core::{Device, Tensor};
use tempfile::NamedTempFile;
use tokenizers::pre_tokenizers::byte_level::ByteLevel;

const WIDTH: usize = 256;
const HIDDEN: usize = 512;
pub const QUERY_HEADS: usize = 4;
pub const KEY_HEADS: usize = 2;
pub const EPSILON: f32 = 1e-6;
const MARKERS: [&str; 5] = ["<|im_start|>", "<|im_end|>", "<|endoftext|>", "<think>", "</think>"];
const TEMPLATE: &str = "{% for m in messages %}<|im_start|>{{ m.role }}:{{ m.content }}<|im_end|>{% endfor %}\
    {% if add_generation_prompt %}<|im_start|>assistant:{% endif %}";

pub struct Tiny {
    pub metadata: BTreeMap<String, Value>,
    /// Without `.weight`, unless it is a bias.
    pub tensors: BTreeMap<String, Tensor>,
    pub quantization: GgmlDType,
}

impl Tiny {
    /// The same weights every time.
    pub fn random(architecture: &str, quantization: GgmlDType) -> Self {
        // These two have heads that are wider than their share of the state.
        let head = if matches!(architecture, "gemma3" | "qwen3") { 128 } else { WIDTH / QUERY_HEADS };
        let layers = match architecture {
            // Its fourth layer has no rotary positions.
            "smollm3" => 4,
            // Its sixth has no window.
            "gemma3" => 7,
            _ => 2,
        };
        let (queries, keys, tokens) = (QUERY_HEADS * head, KEY_HEADS * head, tokens());
        let mut shapes =
            vec![("token_embd".to_owned(), vec![tokens.len(), WIDTH]), ("output_norm".into(), vec![WIDTH])];
        let mut layer = vec![
            ("attn_norm", vec![WIDTH]),
            ("attn_q", vec![queries, WIDTH]),
            ("attn_k", vec![keys, WIDTH]),
            ("attn_v", vec![keys, WIDTH]),
            ("attn_output", vec![WIDTH, queries]),
            ("ffn_norm", vec![WIDTH]),
            ("ffn_gate", vec![HIDDEN, WIDTH]),
            ("ffn_up", vec![HIDDEN, WIDTH]),
            ("ffn_down", vec![WIDTH, HIDDEN]),
        ];
        match architecture {
            "qwen2" => {
                layer.extend([("attn_q.bias", vec![queries]), ("attn_k.bias", vec![keys]), ("attn_v.bias", vec![keys])])
            }
            "qwen3" => layer.extend([("attn_q_norm", vec![head]), ("attn_k_norm", vec![head])]),
            "gemma3" => layer.extend([
                ("attn_q_norm", vec![head]),
                ("attn_k_norm", vec![head]),
                ("post_attention_norm", vec![WIDTH]),
                ("post_ffw_norm", vec![WIDTH]),
            ]),
            // Its embeddings are also its output layer.
            "smollm3" => {}
            _ => shapes.push(("output".into(), vec![tokens.len(), WIDTH])),
        }
        if architecture == "phi3" {
            layer.retain(|(name, _)| !["attn_q", "attn_k", "attn_v", "ffn_gate", "ffn_up"].contains(name));
            layer.extend([("attn_qkv", vec![queries + 2 * keys, WIDTH]), ("ffn_up", vec![2 * HIDDEN, WIDTH])]);
        }
        for depth in 0..layers {
            shapes.extend(layer.iter().map(|(name, shape)| (format!("blk.{depth}.{name}"), shape.clone())));
        }

        let mut state = 1u64;
        let mut next = move || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            (state >> 40) as f32 / (1 << 23) as f32 - 1.0
        };
        let tensor = |(name, shape): (String, Vec<usize>)| {
            let (middle, spread) = match shape[..] {
                [_] => (if name.ends_with("norm") { 1.0 } else { 0.0 }, 0.5),
                _ if name == "token_embd" => (0.0, 0.5),
                _ => (0.0, 2.0 / (shape[1] as f32).sqrt()),
            };
            let values: Vec<f32> = (0..shape.iter().product()).map(|_: usize| middle + spread * next()).collect();
            (name, Tensor::from_vec(values, shape, &Device::Cpu).unwrap())
        };
        let mut tiny =
            Self { metadata: BTreeMap::new(), tensors: shapes.into_iter().map(tensor).collect(), quantization };

        let count = |count: usize| Value::U32(count as u32);
        for (key, value) in [
            ("vocab_size", count(tokens.len())),
            ("context_length", count(2048)),
            ("embedding_length", count(WIDTH)),
            ("feed_forward_length", count(HIDDEN)),
            ("block_count", count(layers)),
            ("attention.head_count", count(QUERY_HEADS)),
            ("attention.head_count_kv", count(KEY_HEADS)),
            ("attention.layer_norm_rms_epsilon", Value::F32(EPSILON)),
            ("rope.freq_base", Value::F32(1e4)),
        ] {
            tiny.set(&format!("{architecture}.{key}"), value);
        }
        match architecture {
            "llama" | "phi3" | "smollm3" => tiny.set(&format!("{architecture}.rope.dimension_count"), count(head)),
            "gemma3" | "qwen3" => {
                for part in ["key", "value"] {
                    tiny.set(&format!("{architecture}.attention.{part}_length"), count(head));
                }
            }
            _ => {}
        }
        for (key, text) in [
            ("general.architecture", architecture),
            ("tokenizer.ggml.model", "gpt2"),
            ("tokenizer.ggml.pre", "qwen2"),
            ("tokenizer.chat_template", TEMPLATE),
        ] {
            tiny.set(key, Value::String(text.into()));
        }
        tiny.set("tokenizer.ggml.eos_token_id", count(id("<|endoftext|>")));
        tiny.set("tokenizer.ggml.tokens", Value::Array(tokens.into_iter().map(Value::String).collect()));
        tiny
    }

    /// It begins a thought, and after that says "Hi!": each token depends on the one before it alone.
    pub fn greeter(architecture: &str) -> Self {
        let mut tiny = Self::random(architecture, GgmlDType::Q8_0);
        for (_, tensor) in
            tiny.tensors.iter_mut().filter(|(name, _)| name.ends_with("attn_output") || name.ends_with("ffn_down"))
        {
            *tensor = tensor.zeros_like().unwrap();
        }
        let embeddings: Vec<Vec<f32>> = tiny.tensors["token_embd"].to_vec2().unwrap();
        let mut output = vec![vec![0.0; WIDTH]; embeddings.len()];
        // `Ċ` is a line break.
        for (token, next) in
            [(":", "<think>"), ("Ċ", "H"), ("H", "i"), ("i", "!"), ("!", "<|im_end|>"), ("<think>", "?")]
        {
            output[id(next)].clone_from(&embeddings[id(token)]);
        }
        tiny.tensors.insert("output".into(), Tensor::new(output, &Device::Cpu).unwrap());
        tiny
    }

    pub fn set(&mut self, key: &str, value: Value) {
        self.metadata.insert(key.into(), value);
    }

    pub fn written(&self) -> NamedTempFile {
        let file = NamedTempFile::new().unwrap();
        self.write(file.path());
        file
    }

    pub fn write(&self, path: &Path) {
        let quantize = |(name, tensor): (&String, &Tensor)| {
            let quantization = if tensor.rank() == 1 { GgmlDType::F32 } else { self.quantization };
            let name = if name.ends_with(".bias") { name.clone() } else { format!("{name}.weight") };
            (name, QTensor::quantize(tensor, quantization).unwrap())
        };
        let tensors: Vec<_> = self.tensors.iter().map(quantize).collect();
        let tensors: Vec<_> = tensors.iter().map(|(name, tensor)| (name.as_str(), tensor)).collect();
        let metadata: Vec<_> = self.metadata.iter().map(|(key, value)| (key.as_str(), value)).collect();
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        gguf_file::write(&mut BufWriter::new(File::create(path).unwrap()), &metadata, &tensors).unwrap();
    }
}

fn tokens() -> Vec<String> {
    let mut bytes: Vec<String> = ByteLevel::alphabet().into_iter().map(String::from).collect();
    bytes.sort();
    bytes.into_iter().chain(MARKERS.map(String::from)).collect()
}

fn id(token: &str) -> usize {
    tokens().iter().position(|known| known == token).unwrap()
}
