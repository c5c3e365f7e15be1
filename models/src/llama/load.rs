//! Reads a model from a GGUF file, and refuses one whose parts do not fit together.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::sync::OnceLock;

use candle_core::Device;
use candle_core::quantized::{QTensor, gguf_file};

use super::{Heads, Layer, Llama, Table};
use crate::kernel::Matrix;
use crate::kernel::floats::Norm;
use crate::{Error, Result};

pub(crate) const ARCHITECTURES: [&str; 4] = ["llama", "qwen2", "qwen3", "smollm3"];
/// SmolLM3 leaves out the rotary positions in the last of every so many layers. Its GGUF does not say so.
const UNROTATED_EVERY: usize = 4;

impl Llama {
    pub fn load(path: &Path) -> Result<Self> {
        let mut reader = BufReader::new(File::open(path).map_err(Error::file(path))?);
        Self::laid_out(path, header(&mut reader)?, reader)
    }

    /// `content` says where each tensor lies in the file.
    pub(super) fn laid_out(path: &Path, content: gguf_file::Content, reader: BufReader<File>) -> Result<Self> {
        let mut file = Gguf::new(content, reader)?;
        let (width, inner) = (file.count("embedding_length")?, file.count("feed_forward_length")?);
        let heads = file.heads(width)?;
        let tokens = file.content.tensor_infos.get("token_embd.weight").and_then(|it| it.shape.dims().first().copied());
        let table =
            |name| Table::open(path, file.info(name, &[tokens.unwrap_or(0), width])?, file.content.tensor_data_offset);
        let embeddings = table("token_embd.weight")?;
        let output = table(if file.has("output.weight") { "output.weight" } else { "token_embd.weight" })?;
        let end_token = file.value("tokenizer.ggml.eos_token_id")?.to_u32()?;
        let layers = 0..file.count("block_count")?;
        Ok(Self {
            layers: layers.map(|depth| file.layer(depth, &heads, width, inner)).collect::<Result<_>>()?,
            output_norm: file.norm("output_norm", width)?,
            output,
            vocabulary: OnceLock::new(),
            embeddings,
            width,
            heads,
            end_token,
        })
    }
}

struct Gguf {
    content: gguf_file::Content,
    reader: BufReader<File>,
    architecture: String,
}

impl Gguf {
    fn new(content: gguf_file::Content, reader: BufReader<File>) -> Result<Self> {
        let mut file = Self { content, reader, architecture: String::new() };
        file.architecture = file.value("general.architecture")?.to_string()?.clone();
        if !ARCHITECTURES.contains(&file.architecture.as_str()) {
            return Err(unfit(format!(
                "its architecture is {:?}, not {}",
                file.architecture,
                ARCHITECTURES.join(", ")
            )));
        }
        if file.setting("expert_count").is_some_and(|count| count.to_u32().is_ok_and(|count| count > 1)) {
            return Err(unfit("it is a mixture of experts"));
        }
        Ok(file)
    }

    fn heads(&mut self, state_width: usize) -> Result<Heads> {
        let queries = self.count("attention.head_count")?;
        let keys = self.count_or("attention.head_count_kv", queries)?;
        let width = self.count_or("attention.key_length", state_width / queries)?;
        if !queries.is_multiple_of(keys) || !(2..=1024).contains(&width) || !width.is_multiple_of(2) {
            return Err(unfit(format!("its {queries} heads of {width} cannot share {keys} sets of keys")));
        }
        let scaling = self.setting("rope.scaling.type").map(|kind| kind.to_string()).transpose()?;
        if self.count_or("rope.dimension_count", width)? != width || scaling.is_some_and(|kind| kind != "none") {
            return Err(unfit("its rotary positions are partial or scaled"));
        }
        let base = self.setting("rope.freq_base").map_or(Ok(10_000.0), |base| base.to_f32())?;
        // Llama 3 slows some pairs down, to read longer texts.
        let slowing = self.optional_floats("rope_freqs.weight", width / 2)?.unwrap_or(vec![1.0; width / 2]);
        let rate = |(pair, slowing): (usize, f32)| base.powf(-2.0 * pair as f32 / width as f32) / slowing;
        let rates = slowing.into_iter().enumerate().map(rate).collect();
        Ok(Heads { queries, keys, width, rates, pairs_halves: self.architecture.starts_with("qwen") })
    }

    fn layer(&mut self, depth: usize, heads: &Heads, width: usize, inner: usize) -> Result<Layer> {
        let name = |part: &str| format!("blk.{depth}.{part}");
        let (queries, keys) = (heads.queries * heads.width, heads.keys * heads.width);
        let norms_heads = self.architecture == "qwen3";
        Ok(Layer {
            rotates: self.architecture != "smollm3" || !(depth + 1).is_multiple_of(UNROTATED_EVERY),
            attention_norm: self.norm(&name("attn_norm"), width)?,
            query: self.matrix(&name("attn_q"), queries, width)?,
            key: self.matrix(&name("attn_k"), keys, width)?,
            value: self.matrix(&name("attn_v"), keys, width)?,
            query_norm: norms_heads.then(|| self.norm(&name("attn_q_norm"), heads.width)).transpose()?,
            key_norm: norms_heads.then(|| self.norm(&name("attn_k_norm"), heads.width)).transpose()?,
            attention_output: self.matrix(&name("attn_output"), width, queries)?,
            feed_forward_norm: self.norm(&name("ffn_norm"), width)?,
            gate: self.matrix(&name("ffn_gate"), inner, width)?,
            up: self.matrix(&name("ffn_up"), inner, width)?,
            down: self.matrix(&name("ffn_down"), width, inner)?,
        })
    }

    fn value(&self, key: &str) -> Result<&gguf_file::Value> {
        self.content.metadata.get(key).ok_or_else(|| unfit(format!("its GGUF file has no `{key}`")))
    }

    /// A value under the architecture's name.
    fn setting(&self, key: &str) -> Option<&gguf_file::Value> {
        self.content.metadata.get(&format!("{}.{key}", self.architecture))
    }

    /// At least one.
    fn count(&self, key: &str) -> Result<usize> {
        match self.value(&format!("{}.{key}", self.architecture))?.to_u32()? {
            0 => Err(unfit(format!("its `{key}` is 0"))),
            count => Ok(count as usize),
        }
    }

    fn count_or(&self, key: &str, default: usize) -> Result<usize> {
        self.setting(key).map_or(Ok(default), |_| self.count(key))
    }

    fn has(&self, name: &str) -> bool {
        self.content.tensor_infos.contains_key(name)
    }

    fn info(&self, name: &str, shape: &[usize]) -> Result<&gguf_file::TensorInfo> {
        let found = self.content.tensor_infos.get(name).ok_or_else(|| unfit(format!("it has no `{name}`")))?;
        // No weight takes less than a bit, so a larger count is a lie, and might overflow.
        let bits = self.reader.get_ref().metadata().map_or(0, |file| file.len() as u128 * 8);
        if found.shape.dims() != shape || !(1..=bits).contains(&shape.iter().map(|&side| side as u128).product()) {
            return Err(unfit(format!("its `{name}` of {:?} does not fit the rest of the file", found.shape)));
        }
        Ok(found)
    }

    fn tensor(&mut self, name: &str, shape: &[usize]) -> Result<QTensor> {
        self.info(name, shape)?;
        Ok(self.content.tensor(&mut self.reader, name, &Device::Cpu)?)
    }

    fn floats(&mut self, name: &str, count: usize) -> Result<Vec<f32>> {
        Ok(self.tensor(name, &[count])?.dequantize(&Device::Cpu)?.to_vec1()?)
    }

    fn optional_floats(&mut self, name: &str, count: usize) -> Result<Option<Vec<f32>>> {
        self.has(name).then(|| self.floats(name, count)).transpose()
    }

    fn matrix(&mut self, name: &str, outputs: usize, inputs: usize) -> Result<Matrix> {
        let weights = self.tensor(&format!("{name}.weight"), &[outputs, inputs])?;
        Matrix::new(weights, self.optional_floats(&format!("{name}.bias"), outputs)?)
    }

    fn norm(&mut self, name: &str, width: usize) -> Result<Norm> {
        let epsilon = self.value(&format!("{}.attention.layer_norm_rms_epsilon", self.architecture))?.to_f32()?;
        Ok(Norm { weights: self.floats(&format!("{name}.weight"), width)?, epsilon })
    }
}

/// candle divides by the file's own alignment, and so panics on one of 0.
pub(crate) fn header(reader: &mut BufReader<File>) -> Result<gguf_file::Content> {
    let read = std::panic::AssertUnwindSafe(|| gguf_file::Content::read(reader));
    Ok(std::panic::catch_unwind(read).map_err(|_| unfit("its GGUF header is damaged"))??)
}

fn unfit(cause: impl Into<String>) -> Error {
    Error::Inference(cause.into())
}
