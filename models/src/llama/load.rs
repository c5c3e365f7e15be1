//! Reads a Llama model from a GGUF file.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::Arc;

use candle_core::Device;
use candle_core::quantized::{QMatMul, QTensor, gguf_file};
use candle_nn::RmsNorm;

use super::{Heads, Layer, Llama};
use crate::{Error, Result};

impl Llama {
    pub fn load(path: &Path) -> Result<Self> {
        let mut reader = BufReader::new(File::open(path).map_err(Error::file(path))?);
        let mut file = Gguf { content: gguf_file::Content::read(&mut reader)?, reader };

        let queries = file.count("llama.attention.head_count")?;
        let heads = Heads {
            queries,
            keys: file.count("llama.attention.head_count_kv")?,
            width: file.count("llama.rope.dimension_count")?,
            rope_base: file.value("llama.rope.freq_base")?.to_f32()?,
        };
        let embeddings = Arc::new(file.tensor("token_embd")?);
        let tied = !file.content.tensor_infos.contains_key("output.weight");
        Ok(Self {
            layers: (0..file.count("llama.block_count")?).map(|depth| file.layer(depth)).collect::<Result<_>>()?,
            output_norm: file.norm("output_norm")?,
            output: if tied { embeddings.clone() } else { Arc::new(file.tensor("output")?) },
            embeddings,
            heads,
            start_token: file.value("tokenizer.ggml.bos_token_id")?.to_u32()?,
            end_token: file.value("tokenizer.ggml.eos_token_id")?.to_u32()?,
        })
    }
}

struct Gguf {
    content: gguf_file::Content,
    reader: BufReader<File>,
}

impl Gguf {
    fn layer(&mut self, depth: usize) -> Result<Layer> {
        let name = |part: &str| format!("blk.{depth}.{part}");
        Ok(Layer {
            attention_norm: self.norm(&name("attn_norm"))?,
            query: self.matrix(&name("attn_q"))?,
            key: self.matrix(&name("attn_k"))?,
            value: self.matrix(&name("attn_v"))?,
            attention_output: self.matrix(&name("attn_output"))?,
            feed_forward_norm: self.norm(&name("ffn_norm"))?,
            gate: self.matrix(&name("ffn_gate"))?,
            up: self.matrix(&name("ffn_up"))?,
            down: self.matrix(&name("ffn_down"))?,
        })
    }

    fn value(&self, key: &str) -> Result<&gguf_file::Value> {
        self.content.metadata.get(key).ok_or_else(|| Error::Inference(format!("its GGUF file has no `{key}`")))
    }

    fn count(&self, key: &str) -> Result<usize> {
        Ok(self.value(key)?.to_u32()? as usize)
    }

    fn tensor(&mut self, name: &str) -> Result<QTensor> {
        Ok(self.content.tensor(&mut self.reader, &format!("{name}.weight"), &Device::Cpu)?)
    }

    fn matrix(&mut self, name: &str) -> Result<QMatMul> {
        Ok(QMatMul::from_qtensor(self.tensor(name)?)?)
    }

    fn norm(&mut self, name: &str) -> Result<RmsNorm> {
        let epsilon = self.value("llama.attention.layer_norm_rms_epsilon")?.to_f32()?;
        Ok(RmsNorm::new(self.tensor(name)?.dequantize(&Device::Cpu)?, epsilon.into()))
    }
}
