//! What a GGUF file says of itself, once that has been found to be a chat model which Rosemary can run.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use candle_core::quantized::gguf_file::{Content, Value};

use super::Checked;
use super::pieces::Scheme;
use crate::Error;
use crate::llama::{self, Architecture, ORIGINAL_CONTEXT, SHORT_FACTORS};

/// The instructions and one short exchange need this many tokens.
const LEAST_CONTEXT: usize = 256;

pub struct Header {
    content: Content,
    pub architecture: Architecture,
}

impl Header {
    pub fn read(path: &Path) -> Checked<Self> {
        let (mut magic, unreadable) = (Vec::new(), |error| format!("it cannot be read ({error})"));
        let file = File::open(path).map_err(unreadable)?;
        let bytes = file.metadata().map_err(unreadable)?.len();
        file.take(4).read_to_end(&mut magic).map_err(unreadable)?;
        if magic != b"GGUF" {
            return Err("it is not a GGUF file".into());
        }
        let content = llama::header(&mut BufReader::new(File::open(path).map_err(unreadable)?));
        let content = content.map_err(|error| match error {
            Error::Inference(cause) => unreadable_header(&cause),
            other => other.to_string(),
        })?;
        let name = content.metadata.get("general.architecture").and_then(|name| name.to_string().ok());
        let architecture = Architecture::named(name.ok_or("it names no architecture")?)?;
        let header = Self { content, architecture };
        header.check_kind()?;
        header.check_tensors(bytes)?;
        Ok(header)
    }

    fn check_kind(&self) -> Checked<()> {
        if self.count(&self.architecture.key("expert_count")).is_some_and(|experts| experts > 1) {
            return Err("it is a mixture of experts, which Rosemary does not run".into());
        }
        if self.count("split.count").is_some_and(|parts| parts > 1) {
            return Err("it is one part of a model in several files, which `llama-gguf-split --merge` joins".into());
        }
        if self.context() < LEAST_CONTEXT {
            return Err(format!("it reads {} tokens, and a chat needs {LEAST_CONTEXT}", self.context()));
        }
        Scheme::of(self)?;
        self.template().map(drop)
    }

    fn check_tensors(&self, bytes: u64) -> Checked<()> {
        for (name, tensor) in &self.content.tensor_infos {
            let values = tensor.shape.dims().iter().fold(1u64, |values, &side| values.saturating_mul(side as u64));
            let size =
                (values / tensor.ggml_dtype.block_size() as u64).saturating_mul(tensor.ggml_dtype.type_size() as u64);
            if self.content.tensor_data_offset.saturating_add(tensor.offset).saturating_add(size) > bytes {
                return Err(format!("the file ends before {name} does, as after a download that was cut short"));
            }
        }
        let rows = self.content.tensor_infos.get("token_embd.weight").and_then(|it| it.shape.dims().first());
        if rows.ok_or("it has no token_embd.weight")? < &self.list("tokenizer.ggml.tokens").len() {
            return Err("it has more tokens than embeddings".into());
        }
        Ok(())
    }

    pub fn context(&self) -> usize {
        let count = |setting| self.count(&self.architecture.key(setting));
        let original = count(ORIGINAL_CONTEXT).filter(|_| self.content.tensor_infos.contains_key(SHORT_FACTORS));
        original.or(count("context_length")).unwrap_or(usize::MAX)
    }

    pub fn template(&self) -> Checked<&str> {
        let missing = "it has no chat template, as with a base model, or one that Ollama converted for itself";
        Ok(self.text("tokenizer.chat_template").ok_or(missing)?)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.content.metadata.get(key)?.to_string().ok().map(String::as_str)
    }

    pub fn count(&self, key: &str) -> Option<usize> {
        llama::count(self.content.metadata.get(key)?)
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.content.metadata.get(key)?.to_bool().ok()
    }

    pub fn list(&self, key: &str) -> &[Value] {
        self.content.metadata.get(key).and_then(|value| value.to_vec().ok()).map_or(&[], Vec::as_slice)
    }

    pub fn texts(&self, key: &str) -> Checked<Vec<&str>> {
        let texts: Option<_> = self.list(key).iter().map(|text| text.to_string().ok().map(String::as_str)).collect();
        texts.ok_or_else(|| format!("its {key} is damaged"))
    }

    #[cfg(test)]
    pub fn of(architecture: Architecture, metadata: Vec<(&str, Value)>) -> Self {
        let content = Content {
            magic: candle_core::quantized::gguf_file::VersionedMagic::GgufV3,
            metadata: metadata.into_iter().map(|(key, value)| (key.to_owned(), value)).collect(),
            tensor_infos: Default::default(),
            tensor_data_offset: 0,
        };
        Self { content, architecture }
    }
}

/// candle gives only the number of a quantization that it does not know.
fn unreadable_header(cause: &str) -> String {
    let family = match cause.strip_prefix("unknown dtype for tensor ").map(str::parse::<u32>) {
        Some(Ok(19 | 29)) => "IQ1".into(),
        Some(Ok(16 | 17 | 22)) => "IQ2".into(),
        Some(Ok(18 | 21)) => "IQ3".into(),
        Some(Ok(20 | 23)) => "IQ4".into(),
        Some(Ok(34 | 35)) => "TQ".into(),
        Some(Ok(39)) => "MXFP4".into(),
        Some(Ok(number)) => format!("type {number}"),
        _ => return format!("it is damaged ({cause})"),
    };
    format!("it has weights quantized as {family}, and Rosemary reads such kinds as Q4_K_M and Q8_0")
}
